"""A small bot for the example leagues. It fires at every STRIDEth cell first: sweeper.py [STRIDE]."""

import json
import sys

STRIDE = int(sys.argv[1]) if len(sys.argv) > 1 else 1


def cell(column: int, row: int) -> str:
    return f"{chr(ord('a') + column)}{row + 1}"


for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        rules = message["rules"]
        board = [(column, row) for row in range(rules["rows"]) for column in range(rules["columns"])]
        targets = sorted(board, key=lambda place: sum(place) % STRIDE)
    elif message["type"] == "place":
        ships = [
            {"class": ship["class"], "cells": [cell(column, 2 * index) for column in range(ship["size"])]}
            for index, ship in enumerate(rules["fleet"])
        ]
        print(json.dumps({"ships": ships}), flush=True)
    elif message["type"] == "turn":
        print(json.dumps({"fire": [cell(*targets.pop(0))]}), flush=True)
