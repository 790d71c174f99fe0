"""Writes every line that it reads to FILE.PID: tapped.py FILE HABIT."""

import json
import os
import sys
import time

from plain import Plain, send

PATH, HABIT = f"{sys.argv[1]}.{os.getpid()}", sys.argv[2]

bot = Plain()
with open(PATH, "wb", buffering=0) as heard:
    for line in sys.stdin.buffer:
        heard.write(line)
        message = json.loads(line)
        reply = bot.hear(message)
        moment = (bot.start["game"], message.get("turn", message["type"]))
        if HABIT == "dawdles" and moment in ((1, 2), (3, "place")):
            time.sleep(0.15)
        elif HABIT == "forfeits" and moment in ((1, 2), (3, "place")):
            reply = {}
        elif HABIT == "leaves" and message["type"] == "end":
            break
        send(reply)
