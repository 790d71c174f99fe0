// Shows what your bot thinks in the replay. It is sent with the next reply.

import { format } from "node:util";

import { asCell, cellName, contains } from "./game.js";

/** @import { Cell, Rules } from "./game.js" */

// With these limits a reply always fits on the 64 KiB that a line may take.
const [MAX_FIGURES, MAX_NAME, MAX_TEXT] = [32, 40, 2000];

/** @type {[Cell, number][]} */
const heats = [];
/** @type {Map<string, number>} */
const figures = new Map();
/** @type {string[]} */
const lines = [];

/**
 * Colours a cell of the enemy's board by a number, such as its chance.
 * @param {Cell} cell @param {number} value
 */
export function heat(cell, value) {
  const meant = asCell(cell);
  if (!meant) throw new TypeError(format("debug.heat takes a cell and a number, not %O", cell));
  if (isNumber(value)) heats.push([meant, Number(value.toPrecision(4))]);
}

/**
 * A number that the report charts turn by turn, such as a count of samples.
 * @param {string} name @param {number} value
 */
export function figure(name, value) {
  if (isNumber(value)) figures.set(cut(String(name), MAX_NAME), value);
}

/** A line of text, written as console.log would. @param {unknown[]} values */
export function text(...values) {
  lines.push(format(...values));
}

/**
 * All that was shown since the last reply. main.js calls this.
 * @param {Rules} rules @returns {object | undefined}
 */
export function take(rules) {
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

/** False for NaN and infinity too, which JSON cannot hold. @param {unknown} value @returns {boolean} */
function isNumber(value) {
  return typeof value === "number" && Math.abs(value) < 1e300;
}

/** Leaves no half of an emoji behind. @param {string} words @param {number} length @returns {string} */
function cut(words, length) {
  return words.slice(0, length).replace(/\p{Surrogate}/gu, "?");
}
