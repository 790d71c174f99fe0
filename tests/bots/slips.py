"""Plays properly but for one slip: slips.py SLIP [GAMES], where GAMES is like 1,3."""

import json
import os
import sys
import time

from plain import play, send

SLIP = sys.argv[1]
GAMES = [int(game) for game in sys.argv[2].split(",")] if len(sys.argv) > 2 else None


def act(bot, message, reply):
    kind = message["type"]
    second_turn = kind == "turn" and message["turn"] == 2
    if GAMES and bot.start["game"] not in GAMES:
        send(reply)
    elif SLIP == "crash" and second_turn:
        raise RuntimeError("the bilge is full")
    elif (SLIP == "hang" and second_turn) or (SLIP == "hang-at-once" and kind == "place"):
        time.sleep(60)
    elif SLIP == "babble" and second_turn:
        print("{oops", flush=True)
    elif SLIP == "off-board" and second_turn:
        send({"fire": ["k1"]})
    elif SLIP == "no-fleet" and kind == "place":
        send({"ships": []})
    elif SLIP in ("leave", "leave-badly") and kind == "end":
        sys.exit(SLIP == "leave-badly")
    elif SLIP == "sloppy" and reply:
        text = json.dumps({"mood": ["calm"], "move": None, **reply})
        for cell in reply.get("fire", []):
            text = text.replace(f'"{cell}"', f'"{cell[0].upper()}0{cell[1:]}"')
        os.write(1, f"thinking\n\n\ufeff  {text.replace('cruiser', 'CRUISER')} \r\n".encode())
    elif SLIP == "last-words" and kind == "place":
        os.write(1, json.dumps(reply).encode())
        sys.exit()
    else:
        send(reply)


play(act)
