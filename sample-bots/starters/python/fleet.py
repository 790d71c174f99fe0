"""Lays a legal fleet under any rules. You need not read this."""

from __future__ import annotations

import random

from game import Cell, Rules

# After this many failures the fleet must be a tight one, and we start to pack it.
LOOSE_ATTEMPTS = 20

# Listing berths is most of the work, and every game of a match has the same ones.
berths_by_rules: dict[str, list[list[Cell]]] = {}


def random_fleet(rules: Rules, secret: str) -> list[list[Cell]]:
    """The cells of each ship. A rival could guess our `seed`, but not our `secret`."""
    chance = random.Random(secret)
    if repr(rules) not in berths_by_rules:
        berths_by_rules[repr(rules)] = all_berths(rules)
    berths = berths_by_rules[repr(rules)]
    best: list[list[Cell]] = []
    attempt = 0
    while len(best) < len(rules.fleet):
        # Keep some of the best layout so far, and lay the other ships afresh.
        share = chance.random()
        kept = [berth for berth in best if chance.random() < share]
        laid = lay(rules, kept + shuffled(berths, chance, attempt >= LOOSE_ATTEMPTS))
        if sum(map(len, laid)) >= sum(map(len, best)):
            best = laid
        attempt += 1
    sizes = [len(berth) for berth in best]
    fleet = []
    for ship in rules.fleet:
        index = sizes.index(ship.size)
        sizes[index] = 0
        fleet.append(list(best[index]))
    return fleet


def all_berths(rules: Rules) -> list[list[Cell]]:
    """Every line of cells where some ship could lie on an empty board."""
    berths = []
    for size in sorted({ship.size for ship in rules.fleet}):
        for x, y in rules.cells():
            berths.append([Cell(x + i, y) for i in range(size)])
            berths.append([Cell(x, y + i) for i in range(size)])
    return [berth for berth in berths if fits_frame(rules, berth)]


def fits_frame(rules: Rules, berth: list[Cell]) -> bool:
    if not rules.contains(berth[-1]):
        return False
    sides = 0
    for x, y in berth:
        sides += (x in (0, rules.columns - 1)) + (y in (0, rules.rows - 1))
    return not rules.end_on or sides <= 1


def shuffled(
    berths: list[list[Cell]], chance: random.Random, packed: bool
) -> list[list[Cell]]:
    """Long berths first; if `packed`, leaning to one side and one direction."""
    east, south, down = (chance.uniform(-1, 1) ** 3 * 20 * packed for _ in range(3))

    def rank(berth: list[Cell]) -> float:
        if not packed:
            return chance.random() - 10 * len(berth)
        bow, stern = berth[0], berth[-1]
        lean = east * bow.column + south * bow.row + down * (stern.row > bow.row)
        return lean - 10 * len(berth) + chance.random()

    return sorted(berths, key=rank)


def lay(rules: Rules, berths: list[list[Cell]]) -> list[list[Cell]]:
    """Takes each berth in turn that is still free and that a ship is waiting for."""
    waiting = [ship.size for ship in rules.fleet]
    taken: set[Cell] = set()
    laid = []
    for berth in berths:
        if len(berth) in waiting and taken.isdisjoint(berth):
            waiting.remove(len(berth))
            laid.append(berth)
            for cell in berth:
                taken.update(rules.around(cell, 0 if rules.touching else 1))
    return laid
