"""Plays properly, and shows its thinking: thinker.py [BYTES], with so many more in each log and text."""

import sys

from plain import name, play, send

PADDING = "." * int(sys.argv[1]) if len(sys.argv) > 1 else ""
MARKUP = "</script><img src=x onerror=alert(1)>\x1b[2J"


def act(bot, message, reply):
    if message["type"] == "turn":
        turn, untried = message["turn"], bot.untried
        print(f"log of turn {turn}{PADDING}", file=sys.stderr, flush=True)
        reply["debug"] = {
            "heat": {"z26": 1, **{name(*cell): 0.25 for cell in untried[:5]}},
            "figures": {"turn": turn, "game": bot.start["game"], MARKUP: 0.5},
            "text": f"thought of turn {turn} {MARKUP}{PADDING}",
        }
    elif message["type"] == "place":
        reply["debug"] = "of another shape"
    send(reply)


play(act)
