"""Talks to the referee, and asks strategy.py what to do. You need not read this."""

from __future__ import annotations

import json
import sys
from typing import Any

from game import Cell, Move, OwnShip, Report, Rules, Salvo, Ship
from strategy import Strategy


def read_rules(rules: dict[str, Any]) -> Rules:
    return Rules(
        columns=rules["columns"],
        rows=rules["rows"],
        fleet=[read_ship(ship) for ship in rules["fleet"]],
        touching=rules.get("touching", True),
        end_on=rules.get("frame") == "end-on",
        identify=rules["identify"],
        range=rules.get("range", 0),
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


def names(cells: list[Cell]) -> list[str]:
    return [str(Cell(*cell)) for cell in cells]


def send(reply: dict[str, Any]) -> None:
    # Without the flush the reply would wait in a buffer, and time would run out.
    print(json.dumps(reply), flush=True)


def turn(message: dict[str, Any], rules: Rules, strategy: Strategy) -> dict[str, Any]:
    if "ships" not in message:
        return {"fire": names(strategy.fire(message["shots"]))}
    kinds = {kind.name: kind for kind in rules.fleet}
    ships = [
        OwnShip(kinds[ship["class"]], Cell.named(ship["cell"]), ship["hits"])
        for ship in message["ships"]
    ]
    order = strategy.sail(ships, message["must_fire"])
    if isinstance(order, Move):
        return {"ship": order.ship.kind.name, "move": order.steps}
    return {"ship": order.ship.kind.name, "fire": names(order.cells)}


def main() -> None:
    for line in sys.stdin.buffer:
        message = json.loads(line)
        kind = message["type"]
        if kind == "start":
            rules, secret = read_rules(message["rules"]), message["secret"]
            strategy = Strategy(rules, message["seed"])
        elif kind == "place":
            ships = zip(rules.fleet, strategy.place(secret))
            send({"ships": [{"class": s.name, "cells": names(c)} for s, c in ships]})
        elif kind == "turn":
            send(turn(message, rules, strategy))
        elif kind == "identify":
            send({"cells": names(strategy.identify())})
        elif kind == "result":
            strategy.on_result(read_salvo(message))
        elif kind == "enemy_fire":
            strategy.on_enemy_fire(read_salvo(message))
        elif kind == "enemy_move":
            strategy.on_enemy_move(message["ship"], message["move"])


if __name__ == "__main__":
    main()
