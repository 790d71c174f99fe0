"""A made-up submission for `classic`: fires on a chequerboard, and around each hit."""

import json
import random
import sys

Cell = tuple[int, int]


def name(cell: Cell) -> str:
    return f"{chr(ord('a') + cell[0])}{cell[1] + 1}"


untried: list[Cell] = []
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        fleet, chance = message["rules"]["fleet"], random.Random(message["secret"])
        untried = chance.sample([(x, y) for x in range(10) for y in range(10)], 100)
        untried.sort(key=lambda cell: sum(cell) % 2)
    elif message["type"] == "place":
        ships = []
        for ship, row in zip(fleet, chance.sample(range(10), len(fleet))):
            west = chance.randint(0, 10 - ship["size"])
            ships.append({"class": ship["class"], "cells": [name((west + i, row)) for i in range(ship["size"])]})
        print(json.dumps({"ships": ships}), flush=True)
    elif message["type"] == "turn":
        x, y = untried.pop()
        print(json.dumps({"fire": [name((x, y))]}), flush=True)
    elif message["type"] == "result" and message["reports"][0]["result"] == "hit":
        untried.sort(key=lambda cell: abs(cell[0] - x) + abs(cell[1] - y) == 1)
