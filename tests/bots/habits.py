"""Fires at random and then around each hit, with the bad habit that its argument names."""

import sys

from plain import name, play, position, send

habit = sys.argv[1]


def act(bot, message, reply):
    if message["type"] == "place" and habit == "same-fleet":
        rows = enumerate(bot.rules["fleet"])
        reply = {"ships": [{"class": s["class"], "cells": [name(c, r) for c in range(s["size"])]} for r, s in rows]}
    elif message["type"] == "result" and message["reports"][0]["result"] == "hit" and habit != "forgets":
        column, row = position(message["cells"][0])
        around = [(column - 1, row), (column + 1, row), (column, row - 1), (column, row + 1)]
        bot.untried.sort(key=lambda cell: cell not in around)
    elif message["type"] == "turn" and habit == "repeats":
        if message["turn"] % 2 == 0:
            bot.untried.insert(0, position(reply["fire"][0]))
            reply = bot.previous
        bot.previous = reply
    elif message["type"] == "turn" and habit == "one-shot":
        bot.untried += map(position, reply["fire"][1:])
        reply = {"fire": reply["fire"][:1]}
    send(reply)


play(act)
