"""Talks to the referee, and asks strategy.py what to do. You need not read this."""

from __future__ import annotations

from typing import Any

import debug
import replies
from game import Cell, OwnShip, Report, Rules, Salvo, Ship, current_turn
from referee import Referee

# This comes first, since a strategy may print or read its arguments as it is imported.
referee = Referee()

from strategy import Strategy  # noqa: E402


def read_rules(rules: dict[str, Any]) -> Rules:
    return Rules(
        columns=rules["columns"],
        rows=rules["rows"],
        fleet=[read_ship(ship) for ship in rules["fleet"]],
        touching=rules.get("touching", True),
        end_on=rules.get("frame") == "end-on",
        identify=rules["identify"],
        range=rules.get("range", 0),
        max_turns=rules["max_turns"],
    )


def read_ship(ship: dict[str, Any]) -> Ship:
    steps, shots, hull = (ship.get(key, 0) for key in ("steps", "shots", "hull"))
    return Ship(ship["class"], ship["size"], steps, shots, hull)


def read_salvo(message: dict[str, Any]) -> Salvo:
    return Salvo(
        cells=[Cell.named(name) for name in message["cells"]],
        reports=[Report(r["result"], r.get("class")) for r in message["reports"]],
        ship=message.get("ship"),
    )


def send(reply: dict[str, Any], rules: Rules) -> None:
    shown = debug.take(rules)
    referee.send({**reply, "debug": shown} if shown else reply)


def turn(message: dict[str, Any], rules: Rules, strategy: Strategy) -> dict[str, Any]:
    if "ships" not in message:
        return {"fire": replies.names("fire", strategy.fire(message["shots"]))}
    kinds = {kind.name: kind for kind in rules.fleet}
    ships = [
        OwnShip(kinds[ship["class"]], Cell.named(ship["cell"]), ship["hits"])
        for ship in message["ships"]
    ]
    return replies.order(strategy.sail(ships, message["must_fire"]))


def main() -> None:
    for message in referee.messages():
        kind = message["type"]
        if kind in ("place", "turn", "identify"):
            current_turn.ms = message.get("ms", 0)
        if kind == "start":
            rules, secret = read_rules(message["rules"]), message["secret"]
            current_turn.number, current_turn.free_ms = 0, message.get("turn_ms", 0)
            strategy = Strategy(rules, message["seed"])
        elif kind == "place":
            send(replies.fleet(rules, strategy.place(secret)), rules)
        elif kind == "turn":
            current_turn.number = message["turn"]
            send(turn(message, rules, strategy), rules)
        elif kind == "identify":
            send({"cells": replies.names("identify", strategy.identify())}, rules)
        elif kind == "result":
            strategy.on_result(read_salvo(message))
        elif kind == "enemy_fire":
            strategy.on_enemy_fire(read_salvo(message))
        elif kind == "enemy_move":
            strategy.on_enemy_move(message["ship"], message["move"])
        elif kind == "end" and hasattr(strategy, "on_end"):
            strategy.on_end(message["outcome"], message["reason"])


if __name__ == "__main__":
    main()
