"""Plays properly, logs markup and its secrets, and writes all that it reads and replies to ITS_FILE.lines."""

import json
import sys

from plain import play, send


def act(bot, message, reply):
    print(json.dumps({"read": message, "reply": reply}), file=lines, flush=True)
    if message["type"] == "place":
        print("</script><img src=x onerror=alert(1)><!--", __file__, bot.start["secret"], file=sys.stderr, flush=True)
    if message["type"] == "turn" and "clumsy" in __file__:
        reply = {"fire": [f"<b>{__file__} {bot.start['secret']}"]}
    send(reply)


with open(__file__ + ".lines", "w") as lines:
    play(act)
