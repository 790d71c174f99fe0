"""Fires at random, and wastes a turn the more often the further its numbers are from 0.25 and 7.

Given `crash` too, it dies when the first number is above 0.6.
"""

import math
import sys

from plain import play, position, send

spread, depth = float(sys.argv[1]), int(sys.argv[2])
distance = math.hypot(spread - 0.25, (depth - 7) / 8)
if "crash" in sys.argv and spread > 0.6:
    sys.exit("too wide")


def act(bot, message, reply):
    if message["type"] == "turn" and bot.chance.random() < distance:
        bot.untried += map(position, reply["fire"])
        reply = {"fire": ["a1"]}
    send(reply)


play(act)
