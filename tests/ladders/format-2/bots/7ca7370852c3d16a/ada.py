"""A legal player of every rule set, written from protocol.md. Other test bots build on it."""

import json
import random
import sys


def name(column, row):
    return chr(ord("a") + column) + str(row + 1)


def position(cell):
    return ord(cell[0]) - ord("a"), int(cell[1:]) - 1


class Plain:
    def hear(self, message):
        """Returns the reply to a request, and None to news."""
        kind = message["type"]
        if kind == "start":
            self.start = message
            self.rules = message["rules"]
            self.chance = random.Random(message["secret"])
            self.board = [(c, r) for c in range(self.rules["columns"]) for r in range(self.rules["rows"])]
            self.untried = self.chance.sample(self.board, len(self.board))
            self.struck = []
        elif kind == "place":
            return {"ships": self.fleet()}
        elif kind == "turn":
            return self.sail(message) if self.rules["moving"] else self.fire(message)
        elif kind == "result" and message["reports"][0]["result"] in ("sunk", "hit"):
            self.struck += message["cells"]
        elif kind == "identify":
            return {"cells": self.struck[-1:]}
        return None

    def fleet(self):
        while True:
            ships, taken = [], set()
            for ship in self.rules["fleet"]:
                tries = (self.line(ship["size"]) for _ in range(100))
                cells = next((cells for cells in tries if self.fits(cells, taken)), None)
                if cells is None:
                    break
                around = (0,) if self.rules.get("touching", True) else (-1, 0, 1)
                taken |= {(c + dc, r + dr) for c, r in cells for dc in around for dr in around}
                ships.append({"class": ship["class"], "cells": [name(*cell) for cell in cells]})
            else:
                return ships

    def line(self, size):
        column, row = self.chance.choice(self.board)
        across, down = self.chance.choice([(1, 0), (0, 1)])
        return [(column + across * i, row + down * i) for i in range(size)]

    def fits(self, cells, taken):
        east, south = self.rules["columns"] - 1, self.rules["rows"] - 1
        on_frame = sum((c in (0, east)) + (r in (0, south)) for c, r in cells)
        if self.rules.get("frame") == "end-on" and on_frame > 1:
            return False
        return all(c <= east and r <= south and (c, r) not in taken for c, r in cells)

    def fire(self, turn):
        cells, self.untried = self.untried[: turn["shots"]], self.untried[turn["shots"] :]
        return {"fire": [name(*cell) for cell in cells or self.board[:1]]}

    def sail(self, turn):
        ship = self.chance.choice(turn["ships"])
        column, row = position(ship["cell"])
        kind = next(kind for kind in self.rules["fleet"] if kind["class"] == ship["class"])
        letter, (east, south) = self.chance.choice([("N", (0, -1)), ("S", (0, 1)), ("E", (1, 0)), ("W", (-1, 0))])
        goal = (column + east * kind["steps"], row + south * kind["steps"])
        free = goal in self.board and all(position(own["cell"]) != goal for own in turn["ships"])
        if free and ship["hits"] == 0 and not turn["must_fire"] and self.chance.random() < 0.5:
            return {"ship": ship["class"], "move": letter * kind["steps"]}
        near = [(c, r) for c, r in self.board if max(abs(c - column), abs(r - row)) <= self.rules["range"]]
        return {"ship": ship["class"], "fire": [name(*self.chance.choice(near)) for _ in range(kind["shots"])]}


def send(reply):
    if reply is not None:
        print(json.dumps(reply), flush=True)


def play(act=lambda bot, message, reply: send(reply)):
    """Calls act with every message and the right reply to it."""
    bot = Plain()
    for line in sys.stdin:
        message = json.loads(line)
        act(bot, message, bot.hear(message))


if __name__ == "__main__":
    play()
# Ada
