import json
import sys

for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        fleet = enumerate(message["rules"]["fleet"], 1)
        ships = [{"class": it["class"], "cells": [f"{c}{row}" for c in "abcde"[: it["size"]]]} for row, it in fleet]
        cells = (f"{'abcdefghij'[n % 10]}{n // 10 % 10 + 1}" for n in range(0, 9999, 7))
    elif message["type"] == "place":
        print(json.dumps({"ships": ships}), flush=True)
    elif message["type"] == "turn":
        print(json.dumps({"fire": [next(cells)]}), flush=True)
