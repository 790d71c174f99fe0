// The things that a game is made of.

/** Counted from 0: column 0, row 0 is a1, in the north-west, and column 1, row 5 is b6. */
export interface Cell {
  column: number;
  row: number;
}

/** One ship of the fleet. Only moving ships have steps, shots and hull. */
export interface Ship {
  class: string;
  size: number;
  steps: number;
  shots: number;
  hull: number;
}

/** One of our moving ships, as it is now. */
export interface OwnShip extends Ship {
  cell: Cell;
  hits: number;
}

export interface Rules {
  columns: number;
  rows: number;
  fleet: Ship[];
  /** False if ships may not touch. */
  touching?: boolean;
  /** "end-on": a ship meets the frame with one side of one cell only. */
  frame?: "end-on" | "free";
  /** Whether the winner must also say where the enemy fleet is. */
  identify: boolean;
  /** How far a moving ship fires. */
  range?: number;
  /** The game ends after this many turns each. */
  max_turns: number;
}

export interface Report {
  result: "sunk" | "hit" | "sighted" | "miss" | "repeat";
  /** The class that was struck, if the rules tell it. */
  class?: string;
}

export interface Salvo {
  cells: Cell[];
  /** Sorted, so NOT in the order of the cells. */
  reports: Report[];
  /** The class that fired, if fleets move. */
  ship?: string;
}

/** What a moving ship does on its turn: either `move` or `fire`. */
export interface Order {
  ship: OwnShip;
  move?: string;
  fire?: Cell[];
}

/** The request that is being answered. main.ts keeps this up to date. */
export const currentTurn = {
  /** From 1 to rules.max_turns, and 0 while placing. */
  number: 0,
  /** The most milliseconds that this reply may take, using up the bank. */
  ms: 0,
  /** What every reply may take without drawing on the bank. */
  freeMs: 0,
};

export function cellName({ column, row }: Cell): string {
  return String.fromCharCode(97 + column) + (row + 1);
}

export function cellNamed(name: string): Cell {
  return { column: name.charCodeAt(0) - 97, row: Number(name.slice(1)) - 1 };
}

/** The cell meant by a Cell, a pair such as [1, 5], or a name such as "b6". */
export function asCell(value: unknown): Cell | undefined {
  if (typeof value === "string") return /^[a-z]\d+$/i.test(value) ? cellNamed(value.toLowerCase()) : undefined;
  const [column, row] = Array.isArray(value) && value.length === 2 ? value : [Object(value).column, Object(value).row];
  return Number.isInteger(column) && Number.isInteger(row) ? { column, row } : undefined;
}

export function contains(rules: Rules, { column, row }: Cell): boolean {
  return column >= 0 && column < rules.columns && row >= 0 && row < rules.rows;
}

export function allCells(rules: Rules): Cell[] {
  return around(rules, { column: 0, row: 0 }, Infinity);
}

/** `cell` and those within `distance` of it, diagonals included. */
export function around(rules: Rules, cell: Cell, distance: number): Cell[] {
  const lastColumn = Math.min(cell.column + distance, rules.columns - 1);
  const lastRow = Math.min(cell.row + distance, rules.rows - 1);
  const cells = [];
  for (let row = Math.max(cell.row - distance, 0); row <= lastRow; row++) {
    for (let column = Math.max(cell.column - distance, 0); column <= lastColumn; column++) {
      cells.push({ column, row });
    }
  }
  return cells;
}

/** The cells that a moving ship can fire at. */
export function targets(rules: Rules, ship: OwnShip): Cell[] {
  return around(rules, ship.cell, rules.range ?? 0);
}

/** The legal moves of `ship`, one of our `ships`. A damaged ship has none. */
export function moves(rules: Rules, ship: OwnShip, ships: OwnShip[]): string[] {
  if (ship.hits > 0) return [];
  const taken = new Set(ships.map((other) => cellName(other.cell)));
  return around(rules, ship.cell, ship.steps)
    .filter((cell) => !taken.has(cellName(cell)))
    .map(({ column, row }) => {
      const east = column - ship.cell.column;
      const south = row - ship.cell.row;
      return (south < 0 ? "N" : "S").repeat(Math.abs(south)) + (east < 0 ? "W" : "E").repeat(Math.abs(east));
    })
    .filter((move) => move.length === ship.steps);
}
