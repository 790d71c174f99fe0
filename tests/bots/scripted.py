"""Answers requests with the lines of one file, and copies its input to another: scripted.py REPLIES HEARD."""

import json
import sys

with open(sys.argv[1], "rb") as replies, open(sys.argv[2], "wb", buffering=0) as heard:
    for line in sys.stdin.buffer:
        heard.write(line)
        if json.loads(line)["type"] in ("place", "turn", "identify"):
            reply = replies.readline()
            if not reply:
                break
            sys.stdout.buffer.write(reply)
            sys.stdout.flush()
