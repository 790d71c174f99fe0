// Your bot. This is the file to edit.
// What you print goes to the log, which `broadside replay` shows. Also at hand:
//
//   import { currentTurn } from "./game.js";  currentTurn.number, and .ms: the time it may take
//   import { option } from "./options.js";    option("--spread", 0.5), from the command line
//   import * as debug from "./debug.js";      For the replay: debug.heat(cell, 0.25),
//                                             debug.figure("samples", 1200), debug.text("hunt")

import { randomFleet } from "./fleet.js";
import { allCells, moves, targets } from "./game.js";
import { Random } from "./random.js";

/** @import { Cell, Order, OwnShip, Rules, Salvo } from "./game.js" */

/** Plays at random. Each game gets a new one. */
export class Strategy {
  /** @param {Rules} rules @param {number} seed */
  constructor(rules, seed) {
    this.rules = rules;
    // Take all chance from here, not Math.random, and the same --seed replays the same game.
    this.random = new Random(BigInt(seed));
    this.untried = this.random.shuffled(allCells(rules));
    /** @type {Cell[]} */
    this.hits = [];
  }

  /**
   * The cells of each ship, in the order of rules.fleet.
   * @param {string} secret @returns {Cell[][]}
   */
  place(secret) {
    return randomFleet(this.rules, secret);
  }

  /**
   * A turn with moored fleets: from 1 to `shots` cells.
   * @param {number} shots @returns {Cell[]}
   */
  fire(shots) {
    // Single shots are slow, but then we know which cell each hit was.
    const salvo = this.untried.splice(0, this.rules.identify ? 1 : shots);
    return salvo.length > 0 ? salvo : [{ column: 0, row: 0 }];
  }

  /**
   * What our own salvo did.
   * CAREFUL: the reports are sorted and do not line up with the cells.
   * salvo.reports[0] need not be about salvo.cells[0].
   * @param {Salvo} salvo
   */
  onResult(salvo) {
    if (salvo.reports.every(({ result }) => result === "hit" || result === "sunk")) {
      this.hits.push(...salvo.cells);
    }
  }

  /**
   * Where the sunk enemy fleet lies. Only some rules ask.
   * @returns {Cell[]}
   */
  identify() {
    return this.hits;
  }

  /**
   * A turn with moving fleets: move one ship, or fire from one.
   * @param {OwnShip[]} ships @param {boolean} mustFire @returns {Order}
   */
  sail(ships, mustFire) {
    const ship = this.random.pick(ships);
    const legal = moves(this.rules, ship, ships);
    if (legal.length > 0 && !mustFire && this.random.fraction() < 0.5) {
      return { ship, move: this.random.pick(legal) };
    }
    const length = this.rules.identify ? 1 : ship.shots;
    const inRange = targets(this.rules, ship);
    return { ship, fire: Array.from({ length }, () => this.random.pick(inRange)) };
  }

  /** What the enemy's salvo did to us. @param {Salvo} _salvo */
  onEnemyFire(_salvo) {}

  /** An enemy ship of that class moved, as in "SSE". @param {string} _ship @param {string} _steps */
  onEnemyMove(_ship, _steps) {}

  /**
   * The game ended in a "win", "draw" or "loss", for a reason such as "sunk".
   * @param {string} _outcome @param {string} _reason
   */
  onEnd(_outcome, _reason) {}
}
