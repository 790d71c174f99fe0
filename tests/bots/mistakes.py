"""Plays properly but for one beginner's mistake: mistakes.py MISTAKE."""

import json
import random
import sys
import time

from plain import Plain, position, send

MISTAKE = sys.argv[1]


def say(text, end="\n"):
    print(text, end=end, flush=True)


def each_cell(change):
    def write(reply):
        for ship in reply.get("ships", []):
            ship["cells"] = [change(cell) for cell in ship["cells"]]
        send(reply)

    return write


def each_ship(change):
    return lambda reply: send({"ships": [change(ship) for ship in reply["ships"]]})


def each_salvo(change):
    return lambda reply: send({"fire": change(reply["fire"])} if "fire" in reply else reply)


def one_behind():
    previous = sys.stdin.readline()
    for line in sys.stdin:
        yield previous
        previous = line


READERS = {
    "reads-all-first": lambda: sys.stdin.readlines(),
    "reads-ahead": one_behind,
    "prompts": lambda: iter(lambda: input("Message: "), None),
    "has-no-loop": lambda: [input()],
    "reads-past-the-end": lambda: iter(input, None),
}

PARSERS = {"uses-eval": eval, "does-not-parse": str}

WRITERS = {
    "does-not-flush": lambda reply: print(json.dumps(reply)),
    "flushes-only-fleets": lambda reply: print(json.dumps(reply), flush="ships" in reply),
    "prints-a-dict": say,
    "pretty-prints": lambda reply: say(json.dumps(reply, indent=2)),
    "omits-the-newline": lambda reply: say(json.dumps(reply), end=""),
    "mistypes-the-newline": lambda reply: say(json.dumps(reply), end="/n"),
    "encodes-twice": lambda reply: send(json.dumps(reply)),
    "prints-bytes": lambda reply: say(json.dumps(reply).encode()),
    "prints-a-list": lambda reply: send(reply["ships"]),
    "prints-cells": lambda reply: say(" ".join(reply["fire"])) if "fire" in reply else send(reply),
    "forgets-to-return": lambda reply: say(json.dumps(None)),
    "replies-on-stderr": lambda reply: print(json.dumps(reply), file=sys.stderr),
    "replies-twice": lambda reply: (send(reply), send(reply)),
    "misspells-a-key": lambda reply: send({"Ships": reply["ships"]}),
    "counts-rows-from-0": each_cell(lambda cell: f"{cell[0]}0"),
    "sends-coordinates": each_cell(position),
    "puts-the-row-first": each_cell(lambda cell: cell[1:] + cell[0]),
    "sends-only-ends": each_ship(lambda ship: {**ship, "cells": [ship["cells"][0], ship["cells"][-1]]}),
    "invents-a-class": each_ship(lambda ship: {**ship, "class": "carrier"}),
    "sends-a-string": each_salvo(lambda cells: cells[0]),
    "sends-a-set": each_salvo(set),
    "fires-too-many": each_salvo(lambda cells: cells + ["a1"]),
    "repeats-a-shot": each_salvo(lambda cells: ["a1"]),
    "prints-a-set": lambda reply: (say({1, 2}), send(reply)),
    "stops-at-a-breakpoint": lambda reply: (breakpoint(), send(reply)),  # noqa: T100
    "shows-nan": lambda reply: send({**reply, "debug": {"figures": {"odds": float("nan")}}}),
    "shows-c-s-nan": lambda reply: say(json.dumps(reply)[:-1] + ',"debug":{"heat":{"a1":-nan}}}'),
    "shows-too-much": lambda reply: send({**reply, "debug": {"text": "hunt " * 20000}}),
    "thinks-aloud": lambda reply: (say("thinking"), send(reply)),
}


class Mistaken(Plain):
    untried = None
    kept_ships = ()

    def hear(self, message):
        kind, untried = message["type"], self.untried
        reply = super().hear(message)
        if MISTAKE == "keeps-its-shots" and kind == "start" and untried is not None:
            self.untried = untried
        elif MISTAKE == "keeps-its-shots" and kind == "turn" and not untried:
            untried.pop()
        elif MISTAKE == "keeps-its-ships" and kind == "place":
            self.kept_ships = reply["ships"] = [*self.kept_ships, *reply["ships"]]
        elif MISTAKE == "lets-ships-touch" and kind == "start" and message["game"] > 2:
            self.rules["touching"] = True
        elif MISTAKE == "ignores-its-seed" and kind == "start":
            self.chance = random.Random()
        elif MISTAKE == "replies-to-news":
            return reply or {}
        elif MISTAKE == "echoes":
            say(message)
        elif MISTAKE == "expects-a-class" and kind == "result":
            return [report["class"] for report in message["reports"]] and None
        elif MISTAKE == "expects-a-field":
            message["ms"]
        elif MISTAKE == "imports-what-is-missing":
            __import__("battleship_helpers")
        elif MISTAKE == "loops-for-ever" and kind == "turn":
            deadline = time.monotonic() + 120
            while time.monotonic() < deadline:
                pass
        elif (MISTAKE.startswith("dies-on-turn-") and MISTAKE.endswith(f"-{message.get('turn')}")) or (
            MISTAKE == "dies-late-and-on-news" and (kind == "weather" or message.get("turn") == 9)
        ):
            sys.exit(1)
        elif MISTAKE == "hangs":
            time.sleep(120)
        elif MISTAKE == "skips-identify" and kind == "identify":
            return None
        elif MISTAKE == "never-sinks-nor-identifies" and kind in ("turn", "identify"):
            return {"fire": ["a1"]}
        elif MISTAKE == "stops-when-sunk" and message.get("mines"):
            sys.exit()
        elif MISTAKE == "always-moves" and kind == "turn":
            return self.sail({**message, "must_fire": False})
        elif MISTAKE == "assumes-seat-0" and kind == "start":
            assert message["seat"] == 0
        elif MISTAKE == "refuses-new-types" and kind == "weather":
            raise ValueError(kind)
        elif MISTAKE == "refuses-new-fields" and kind == "place":
            (_, _) = message
        return reply


bot = Mistaken()
for line in READERS.get(MISTAKE, lambda: sys.stdin)():
    reply = bot.hear(PARSERS.get(MISTAKE, json.loads)(line))
    if reply is not None:
        WRITERS.get(MISTAKE, send)(reply)
if MISTAKE == "lingers":
    time.sleep(120)
