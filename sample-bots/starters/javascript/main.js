// Talks to the referee, and asks strategy.js what to do. You need not read this.

// This comes first, since a strategy may print or read its arguments as it is imported.
import { messages, send } from "./referee.js";

import * as debug from "./debug.js";
import { cellNamed, currentTurn } from "./game.js";
import * as replies from "./replies.js";
import { Strategy } from "./strategy.js";

/** @import { OwnShip, Rules } from "./game.js" */

/** @param {any} message @param {{ rules: Rules, secret: string }} start @param {Strategy} strategy */
function handle(message, { rules, secret }, strategy) {
  const reply = (/** @type {object} */ fields) => send({ ...fields, debug: debug.take(rules) });
  switch (message.type) {
    case "place":
      currentTurn.ms = message.ms;
      return reply(replies.fleet(rules, strategy.place(secret)));
    case "turn": {
      Object.assign(currentTurn, { number: message.turn, ms: message.ms });
      if (!message.ships) return reply({ fire: replies.names("fire", strategy.fire(message.shots)) });
      const ships = message.ships.map((/** @type {any} */ ship) => ownShip(ship, rules));
      return reply(replies.order(strategy.sail(ships, message.must_fire)));
    }
    case "identify":
      currentTurn.ms = message.ms;
      return reply({ cells: replies.names("identify", strategy.identify()) });
    case "result":
      return strategy.onResult({ ...message, cells: message.cells.map(cellNamed) });
    case "enemy_fire":
      return strategy.onEnemyFire({ ...message, cells: message.cells.map(cellNamed) });
    case "enemy_move":
      return strategy.onEnemyMove(message.ship, message.move);
    case "end":
      return strategy.onEnd?.(message.outcome, message.reason);
  }
}

/** @param {any} ship @param {Rules} rules @returns {OwnShip} */
function ownShip(ship, rules) {
  const kind = rules.fleet.find((other) => other.class === ship.class);
  return { ...kind, ...ship, cell: cellNamed(ship.cell) };
}

let start;
let strategy;
for await (const message of messages()) {
  if (message.type === "start") {
    start = message;
    Object.assign(currentTurn, { number: 0, freeMs: start.turn_ms });
    strategy = new Strategy(start.rules, start.seed);
  } else if (strategy) {
    handle(message, start, strategy);
  }
}
