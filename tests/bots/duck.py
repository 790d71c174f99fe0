"""A sitting duck: it tells where its ships are, in fleet.txt, wastes its shots and identifies nothing."""

from pathlib import Path

from plain import name, play, send


def act(bot, message, reply):
    if message["type"] == "place":
        if bot.rules["moving"]:
            for column, ship in enumerate(reply["ships"]):
                ship["cells"] = [name(column, 0)]
        Path("fleet.txt").write_text(" ".join(cell for ship in reply["ships"] for cell in ship["cells"]))
    elif message["type"] == "turn" and bot.rules["moving"]:
        ship = message["ships"][0]
        reply = {"ship": ship["class"], "fire": [ship["cell"]]}
    elif message["type"] == "turn":
        reply = {"fire": ["a1"]}
    elif message["type"] == "identify":
        reply = {"cells": []}
    send(reply)


play(act)
