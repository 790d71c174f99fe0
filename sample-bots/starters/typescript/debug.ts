// Shows what your bot thinks in the replay. It is sent with the next reply.

import { format } from "node:util";

import { asCell, cellName, contains } from "./game.ts";
import type { Cell, Rules } from "./game.ts";

// With these limits a reply always fits on the 64 KiB that a line may take.
const [MAX_FIGURES, MAX_NAME, MAX_TEXT] = [32, 40, 2000];

const heats: [Cell, number][] = [];
const figures: Map<string, number> = new Map();
const lines: string[] = [];

/** Colours a cell of the enemy's board by a number, such as its chance. */
export function heat(cell: Cell, value: number): void {
  const meant = asCell(cell);
  if (!meant) throw new TypeError(format("debug.heat takes a cell and a number, not %O", cell));
  if (isNumber(value)) heats.push([meant, Number(value.toPrecision(4))]);
}

/** A number that the report charts turn by turn, such as a count of samples. */
export function figure(name: string, value: number): void {
  if (isNumber(value)) figures.set(cut(String(name), MAX_NAME), value);
}

/** A line of text, written as console.log would. */
export function text(...values: unknown[]): void {
  lines.push(format(...values));
}

/** All that was shown since the last reply. main.ts calls this. */
export function take(rules: Rules): object | undefined {
  if (heats.length + figures.size + lines.length === 0) return undefined;
  const onBoard = heats.splice(0).filter(([cell]) => contains(rules, cell));
  const shown = {
    heat: Object.fromEntries(onBoard.map(([cell, value]) => [cellName(cell), value])),
    figures: Object.fromEntries([...figures].slice(0, MAX_FIGURES)),
    text: cut(lines.splice(0).join("\n"), MAX_TEXT),
  };
  figures.clear();
  return shown;
}

/** False for NaN and infinity too, which JSON cannot hold. */
function isNumber(value: unknown): boolean {
  return typeof value === "number" && Math.abs(value) < 1e300;
}

/** Leaves no half of an emoji behind. */
function cut(words: string, length: number): string {
  return words.slice(0, length).replace(/\p{Surrogate}/gu, "?");
}
