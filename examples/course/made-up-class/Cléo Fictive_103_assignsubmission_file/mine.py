"""A made-up submission for `classic`: other code than Bo's, and the very same play."""

import json
import sys

shots = 0
for text in sys.stdin:
    news = json.loads(text)
    kind = news["type"]
    if kind == "start":
        shots, fleet = 0, news["rules"]["fleet"]
    if kind == "place":
        rows = [[f"{'abcde'[i]}{n + 1}" for i in range(ship["size"])] for n, ship in enumerate(fleet)]
        print(json.dumps({"ships": [{"class": ship["class"], "cells": row} for ship, row in zip(fleet, rows)]}))
    if kind == "turn":
        print(json.dumps({"fire": [f"{'abcdefghij'[shots % 10]}{shots // 10 + 1}"]}))
        shots += 1
    sys.stdout.flush()
