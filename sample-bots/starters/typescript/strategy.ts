// Your bot. This is the file to edit.
// What you print goes to the log, which `broadside replay` shows. Also at hand:
//
//   import { currentTurn } from "./game.ts";  currentTurn.number, and .ms: the time it may take
//   import { option } from "./options.ts";    option("--spread", 0.5), from the command line
//   import * as debug from "./debug.ts";      For the replay: debug.heat(cell, 0.25),
//                                             debug.figure("samples", 1200), debug.text("hunt")

import { randomFleet } from "./fleet.ts";
import { allCells, moves, targets } from "./game.ts";
import { Random } from "./random.ts";
import type { Cell, Order, OwnShip, Rules, Salvo } from "./game.ts";

/** Plays at random. Each game gets a new one. */
export class Strategy {
  rules: Rules;
  random: Random;
  untried: Cell[];
  hits: Cell[] = [];

  constructor(rules: Rules, seed: number) {
    this.rules = rules;
    // Take all chance from here, not Math.random, and the same --seed replays the same game.
    this.random = new Random(BigInt(seed));
    this.untried = this.random.shuffled(allCells(rules));
  }

  /** The cells of each ship, in the order of rules.fleet. */
  place(secret: string): Cell[][] {
    return randomFleet(this.rules, secret);
  }

  /** A turn with moored fleets: from 1 to `shots` cells. */
  fire(shots: number): Cell[] {
    // Single shots are slow, but then we know which cell each hit was.
    const salvo = this.untried.splice(0, this.rules.identify ? 1 : shots);
    return salvo.length > 0 ? salvo : [{ column: 0, row: 0 }];
  }

  /**
   * What our own salvo did.
   * CAREFUL: the reports are sorted and do not line up with the cells.
   * salvo.reports[0] need not be about salvo.cells[0].
   */
  onResult(salvo: Salvo): void {
    if (salvo.reports.every(({ result }) => result === "hit" || result === "sunk")) {
      this.hits.push(...salvo.cells);
    }
  }

  /** Where the sunk enemy fleet lies. Only some rules ask. */
  identify(): Cell[] {
    return this.hits;
  }

  /** A turn with moving fleets: move one ship, or fire from one. */
  sail(ships: OwnShip[], mustFire: boolean): Order {
    const ship = this.random.pick(ships);
    const legal = moves(this.rules, ship, ships);
    if (legal.length > 0 && !mustFire && this.random.fraction() < 0.5) {
      return { ship, move: this.random.pick(legal) };
    }
    const length = this.rules.identify ? 1 : ship.shots;
    const inRange = targets(this.rules, ship);
    return { ship, fire: Array.from({ length }, () => this.random.pick(inRange)) };
  }

  /** What the enemy's salvo did to us. */
  onEnemyFire(_salvo: Salvo): void {}

  /** An enemy ship of that class moved, as in "SSE". */
  onEnemyMove(_ship: string, _steps: string): void {}

  /** The game ended in a "win", "draw" or "loss", for a reason such as "sunk". */
  onEnd(_outcome: string, _reason: string): void {}
}
