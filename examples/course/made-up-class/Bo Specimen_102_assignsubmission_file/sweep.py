"""A made-up submission for `classic`: always the same fleet, and every cell in order."""

import json
import sys

for message in map(json.loads, sys.stdin):
    if message["type"] == "start":
        cells = (f"{column}{row}" for row in range(1, 11) for column in "abcdefghij")
        ships = [
            {"class": ship["class"], "cells": [f"{column}{row}" for column in "abcde"[: ship["size"]]]}
            for row, ship in enumerate(message["rules"]["fleet"], 1)
        ]
    elif message["type"] == "place":
        print(json.dumps({"ships": ships}), flush=True)
    elif message["type"] == "turn":
        print(json.dumps({"fire": [next(cells)]}), flush=True)
