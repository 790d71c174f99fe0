"""Fires round the cells that it believes were hits: follower.py BELIEF ORDER.

BELIEF is `pairs`, which wrongly pairs cells with reports in order, or `any`, which suspects every
cell of a salvo that hit. ORDER is `stack` or `queue`; either way a salvo's first cell comes first.
"""

import json
import random
import sys

from plain import Plain, position, send

BELIEF, ORDER = sys.argv[1:]


def beside(cell):
    column, row = position(cell)
    steps = [(1, 0), (-1, 0), (0, 1), (0, -1)]
    return [f"{chr(ord('a') + column + east)}{row + south + 1}" for east, south in steps]


def suspects(salvo):
    hits = [cell for cell, report in zip(salvo["cells"], salvo["reports"]) if report["result"] == "hit"]
    return salvo["cells"] if hits and BELIEF == "any" else hits


layer = Plain()
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        rules, leads = message["rules"], []
        untried = [f"{chr(ord('a') + x)}{y + 1}" for x in range(rules["columns"]) for y in range(rules["rows"])]
        random.Random(message["seed"]).shuffle(untried)
    if message["type"] == "turn":
        salvo = list(dict.fromkeys(cell for cell in leads + untried if cell in untried))[: message["shots"]]
        untried = [cell for cell in untried if cell not in salvo]
        send({"fire": salvo or ["a1"]})
    elif message["type"] == "result":
        fresh = [near for cell in suspects(message) for near in beside(cell)]
        leads = fresh + leads if ORDER == "stack" else leads + fresh
    elif reply := layer.hear(message):
        send(reply)
