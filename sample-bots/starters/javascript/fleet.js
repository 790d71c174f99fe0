// Lays a legal fleet under any rules. You need not read this.

import { allCells, around } from "./game.js";
import { Random } from "./random.js";

/** @import { Cell, Rules } from "./game.js" */

// After this many failures the fleet must be a tight one, and we start to pack it.
const LOOSE_ATTEMPTS = 20;

// Listing berths is most of the work, and every game of a match has the same ones.
/** @type {Map<string, Cell[][]>} */
const berthsByRules = new Map();

/**
 * The cells of each ship. A rival could guess our `seed`, but not our `secret`.
 * @param {Rules} rules @param {string} secret @returns {Cell[][]}
 */
export function randomFleet(rules, secret) {
  const random = new Random(BigInt(`0x${secret}`));
  const berths = berthsByRules.get(JSON.stringify(rules)) ?? allBerths(rules);
  berthsByRules.set(JSON.stringify(rules), berths);
  /** @type {Cell[][]} */
  let best = [];
  for (let attempt = 0; best.length < rules.fleet.length; attempt++) {
    // Keep some of the best layout so far, and lay the other ships afresh.
    const share = random.fraction();
    const kept = best.filter(() => random.fraction() < share);
    const laid = lay(rules, kept.concat(shuffled(berths, random, attempt >= LOOSE_ATTEMPTS)));
    if (laid.flat().length >= best.flat().length) best = laid;
  }
  return rules.fleet.map((ship) => {
    const index = best.findIndex((berth) => berth.length === ship.size);
    return best.splice(index, 1)[0].map((cell) => ({ ...cell }));
  });
}

/**
 * Every line of cells where some ship could lie on an empty board.
 * @param {Rules} rules @returns {Cell[][]}
 */
export function allBerths(rules) {
  const berths = [];
  for (const length of new Set(rules.fleet.map((ship) => ship.size))) {
    for (const { column, row } of allCells(rules)) {
      berths.push(Array.from({ length }, (_, i) => ({ column: column + i, row })));
      berths.push(Array.from({ length }, (_, i) => ({ column, row: row + i })));
    }
  }
  return berths.filter((berth) => fitsFrame(rules, berth));
}

/** @param {Rules} rules @param {Cell[]} berth @returns {boolean} */
export function fitsFrame(rules, berth) {
  let sides = 0;
  for (const { column, row } of berth) {
    if (column >= rules.columns || row >= rules.rows) return false;
    if (column === 0 || column === rules.columns - 1) sides++;
    if (row === 0 || row === rules.rows - 1) sides++;
  }
  return rules.frame !== "end-on" || sides <= 1;
}

/**
 * Long berths first; if `packed`, leaning to one side and one direction.
 * @param {Cell[][]} berths @param {Random} random @param {boolean} packed @returns {Cell[][]}
 */
function shuffled(berths, random, packed) {
  const lean = () => (packed ? (random.fraction() * 2 - 1) ** 3 * 20 : 0);
  const [east, south, down] = [lean(), lean(), lean()];
  return random.shuffled(berths, (berth) => {
    const [bow, stern] = [berth[0], berth[berth.length - 1]];
    return east * bow.column + south * bow.row + (stern.row > bow.row ? down : 0) - 10 * berth.length;
  });
}

/**
 * Takes each berth in turn that is still free and that a ship is waiting for.
 * @param {Rules} rules @param {Cell[][]} berths @returns {Cell[][]}
 */
function lay(rules, berths) {
  const waiting = rules.fleet.map((ship) => ship.size);
  const margin = rules.touching === false ? 1 : 0;
  const taken = Array.from({ length: rules.rows }, () => Array(rules.columns).fill(false));
  const laid = [];
  for (const berth of berths) {
    const ship = waiting.indexOf(berth.length);
    if (ship < 0 || berth.some(({ column, row }) => taken[row][column])) continue;
    waiting.splice(ship, 1);
    laid.push(berth);
    for (const { column, row } of berth.flatMap((cell) => around(rules, cell, margin))) {
      taken[row][column] = true;
    }
  }
  return laid;
}
