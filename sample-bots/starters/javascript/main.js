// Talks to the referee, and asks strategy.js what to do. You need not read this.

import process from "node:process";
import { createInterface } from "node:readline";

import { cellName, cellNamed } from "./game.js";
import { Strategy } from "./strategy.js";

/** @import { OwnShip, Rules } from "./game.js" */

/** @param {object} reply */
function send(reply) {
  console.log(JSON.stringify(reply));
}

/** @param {any} message @param {{ rules: Rules, secret: string }} start @param {Strategy} strategy */
function handle(message, { rules, secret }, strategy) {
  switch (message.type) {
    case "place": {
      const fleet = strategy.place(secret);
      return send({ ships: fleet.map((cells, i) => ({ class: rules.fleet[i].class, cells: cells.map(cellName) })) });
    }
    case "turn": {
      if (!message.ships) return send({ fire: strategy.fire(message.shots).map(cellName) });
      const ships = message.ships.map((/** @type {any} */ ship) => ownShip(ship, rules));
      const order = strategy.sail(ships, message.must_fire);
      return send({ ship: order.ship.class, move: order.move, fire: order.fire?.map(cellName) });
    }
    case "identify":
      return send({ cells: strategy.identify().map(cellName) });
    case "result":
      return strategy.onResult({ ...message, cells: message.cells.map(cellNamed) });
    case "enemy_fire":
      return strategy.onEnemyFire({ ...message, cells: message.cells.map(cellNamed) });
    case "enemy_move":
      return strategy.onEnemyMove(message.ship, message.move);
  }
}

/** @param {any} ship @param {Rules} rules @returns {OwnShip} */
function ownShip(ship, rules) {
  const kind = rules.fleet.find((other) => other.class === ship.class);
  return { ...kind, ...ship, cell: cellNamed(ship.cell) };
}

let start;
let strategy;
for await (const line of createInterface({ input: process.stdin })) {
  const message = JSON.parse(line);
  if (message.type === "start") {
    start = message;
    strategy = new Strategy(start.rules, start.seed);
  } else if (strategy) {
    handle(message, start, strategy);
  }
}
