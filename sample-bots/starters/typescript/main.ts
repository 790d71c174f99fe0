// Talks to the referee, and asks strategy.ts what to do. You need not read this.

// This comes first, since a strategy may print or read its arguments as it is imported.
import { messages, send } from "./referee.ts";
import type { Message, SentShip, Start } from "./referee.ts";

import * as debug from "./debug.ts";
import { cellNamed, currentTurn } from "./game.ts";
import * as replies from "./replies.ts";
import { Strategy } from "./strategy.ts";
import type { OwnShip, Rules } from "./game.ts";

function handle(message: Message, { rules, secret }: Start, strategy: Strategy): void {
  const reply = (fields: object) => send({ ...fields, debug: debug.take(rules) });
  switch (message.type) {
    case "place":
      currentTurn.ms = message.ms;
      return reply(replies.fleet(rules, strategy.place(secret)));
    case "turn": {
      Object.assign(currentTurn, { number: message.turn, ms: message.ms });
      if (!message.ships) return reply({ fire: replies.names("fire", strategy.fire(message.shots)) });
      const ships = message.ships.map((ship) => ownShip(ship, rules));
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
      return strategy.onEnd(message.outcome, message.reason);
  }
}

function ownShip(ship: SentShip, rules: Rules): OwnShip {
  const kind = rules.fleet.find((other) => other.class === ship.class)!;
  return { ...kind, ...ship, cell: cellNamed(ship.cell) };
}

let start: Start | undefined;
let strategy: Strategy | undefined;
for await (const message of messages()) {
  if (message.type === "start") {
    start = message;
    Object.assign(currentTurn, { number: 0, freeMs: start.turn_ms });
    strategy = new Strategy(start.rules, start.seed);
  } else if (start && strategy) {
    handle(message, start, strategy);
  }
}
