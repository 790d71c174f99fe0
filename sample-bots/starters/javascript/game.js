// The things that a game is made of.

/**
 * Counted from 0: column 0, row 0 is a1, in the north-west, and column 1, row 5 is b6.
 * @typedef {{ column: number, row: number }} Cell
 */

/**
 * One ship of the fleet. Only moving ships have steps, shots and hull.
 * @typedef {{ class: string, size: number, steps: number, shots: number, hull: number }} Ship
 */

/**
 * One of our moving ships, as it is now.
 * @typedef {Ship & { cell: Cell, hits: number }} OwnShip
 */

/**
 * @typedef {object} Rules
 * @property {number} columns
 * @property {number} rows
 * @property {Ship[]} fleet
 * @property {boolean} [touching] False if ships may not touch.
 * @property {"end-on" | "free"} [frame] "end-on": a ship meets the frame with one side of one cell only.
 * @property {boolean} identify Whether the winner must also say where the enemy fleet is.
 * @property {number} [range] How far a moving ship fires.
 * @property {number} max_turns The game ends after this many turns each.
 */

/**
 * @typedef {object} Report
 * @property {"sunk" | "hit" | "sighted" | "miss" | "repeat"} result
 * @property {string} [class] The class that was struck, if the rules tell it.
 */

/**
 * @typedef {object} Salvo
 * @property {Cell[]} cells
 * @property {Report[]} reports Sorted, so NOT in the order of the cells.
 * @property {string} [ship] The class that fired, if fleets move.
 */

/** @typedef {{ ship: OwnShip, move?: string, fire?: Cell[] }} Order */

/** The request that is being answered. main.js keeps this up to date. */
export const currentTurn = {
  /** From 1 to rules.max_turns, and 0 while placing. */
  number: 0,
  /** The most milliseconds that this reply may take, using up the bank. */
  ms: 0,
  /** What every reply may take without drawing on the bank. */
  freeMs: 0,
};

/** @param {Cell} cell @returns {string} */
export function cellName({ column, row }) {
  return String.fromCharCode(97 + column) + (row + 1);
}

/** @param {string} name @returns {Cell} */
export function cellNamed(name) {
  return { column: name.charCodeAt(0) - 97, row: Number(name.slice(1)) - 1 };
}

/**
 * The cell meant by a Cell, a pair such as [1, 5], or a name such as "b6".
 * @param {any} value @returns {Cell | undefined}
 */
export function asCell(value) {
  if (typeof value === "string") return /^[a-z]\d+$/i.test(value) ? cellNamed(value.toLowerCase()) : undefined;
  const [column, row] = Array.isArray(value) && value.length === 2 ? value : [value?.column, value?.row];
  return Number.isInteger(column) && Number.isInteger(row) ? { column, row } : undefined;
}

/** @param {Rules} rules @param {Cell} cell @returns {boolean} */
export function contains(rules, { column, row }) {
  return column >= 0 && column < rules.columns && row >= 0 && row < rules.rows;
}

/** @param {Rules} rules @returns {Cell[]} */
export function allCells(rules) {
  return around(rules, { column: 0, row: 0 }, Infinity);
}

/**
 * `cell` and those within `distance` of it, diagonals included.
 * @param {Rules} rules @param {Cell} cell @param {number} distance @returns {Cell[]}
 */
export function around(rules, cell, distance) {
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

/**
 * The cells that a moving ship can fire at.
 * @param {Rules} rules @param {OwnShip} ship @returns {Cell[]}
 */
export function targets(rules, ship) {
  return around(rules, ship.cell, rules.range ?? 0);
}

/**
 * The legal moves of `ship`, one of our `ships`. A damaged ship has none.
 * @param {Rules} rules @param {OwnShip} ship @param {OwnShip[]} ships @returns {string[]}
 */
export function moves(rules, ship, ships) {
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
