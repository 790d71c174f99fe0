// Turns what a strategy returns into replies. You need not read this.

import { inspect } from "node:util";

import { asCell, cellName } from "./game.ts";
import { stop } from "./options.ts";
import type { Cell, Order, Rules } from "./game.ts";

function refuse(method: string, wanted: string, value: unknown): never {
  const shown = inspect(value, { breakLength: Infinity, compact: true, maxArrayLength: 3 });
  const cause = value === undefined ? ": is a `return` missing?" : "";
  return stop(`${method}() must return ${wanted}, but gave ${shown}${cause}`);
}

/** The names of some cells. One cell alone counts as a list of one. */
export function names(method: string, cells: Cell[], wanted = "an array of cells"): string[] {
  const example = `${wanted}, such as [{ column: 1, row: 5 }]`;
  const list = asCell(cells) ? [cells] : cells;
  if (!Array.isArray(list) && !(Object(list) instanceof Set)) refuse(method, example, list);
  return [...list].map((cell) => cellName(asCell(cell) ?? refuse(method, example, [cell])));
}

export function fleet(rules: Rules, berths: Cell[][]): object {
  const wanted = `an array that has, for each of the ${rules.fleet.length} ships, an array of cells`;
  if (!Array.isArray(berths) || berths.length > rules.fleet.length) refuse("place", wanted, berths);
  return { ships: berths.map((cells, i) => ({ class: rules.fleet[i].class, cells: names("place", cells, wanted) })) };
}

export function order(given: Order): object {
  const wanted = '{ ship, move: "NE" } or { ship, fire: cells }, with one of its `ships`';
  if (!given?.ship?.class || !given.move === !given.fire) refuse("sail", wanted, given);
  if (given.fire) return { ship: given.ship.class, fire: names("sail", given.fire, "in `fire` an array of cells") };
  if (typeof given.move !== "string") refuse("sail", wanted, given);
  return { ship: given.ship.class, move: given.move };
}
