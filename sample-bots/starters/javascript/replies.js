// Turns what a strategy returns into replies. You need not read this.

import { inspect } from "node:util";

import { asCell, cellName } from "./game.js";
import { stop } from "./options.js";

/** @import { Cell, Order, Rules } from "./game.js" */

/** @param {string} method @param {string} wanted @param {unknown} value @returns {never} */
function refuse(method, wanted, value) {
  const shown = inspect(value, { breakLength: Infinity, compact: true, maxArrayLength: 3 });
  const cause = value === undefined ? ": is a `return` missing?" : "";
  return stop(`${method}() must return ${wanted}, but gave ${shown}${cause}`);
}

/**
 * The names of some cells. One cell alone counts as a list of one.
 * @param {string} method @param {Cell[]} cells @param {string} wanted @returns {string[]}
 */
export function names(method, cells, wanted = "an array of cells") {
  const example = `${wanted}, such as [{ column: 1, row: 5 }]`;
  const list = asCell(cells) ? [cells] : cells;
  if (!Array.isArray(list) && !(Object(list) instanceof Set)) refuse(method, example, list);
  return [...list].map((cell) => cellName(asCell(cell) ?? refuse(method, example, [cell])));
}

/** @param {Rules} rules @param {Cell[][]} berths @returns {object} */
export function fleet(rules, berths) {
  const wanted = `an array that has, for each of the ${rules.fleet.length} ships, an array of cells`;
  if (!Array.isArray(berths) || berths.length > rules.fleet.length) refuse("place", wanted, berths);
  return { ships: berths.map((cells, i) => ({ class: rules.fleet[i].class, cells: names("place", cells, wanted) })) };
}

/** @param {Order} given @returns {object} */
export function order(given) {
  const wanted = '{ ship, move: "NE" } or { ship, fire: cells }, with one of its `ships`';
  if (!given?.ship?.class || !given.move === !given.fire) refuse("sail", wanted, given);
  if (given.fire) return { ship: given.ship.class, fire: names("sail", given.fire, "in `fire` an array of cells") };
  if (typeof given.move !== "string") refuse("sail", wanted, given);
  return { ship: given.ship.class, move: given.move };
}
