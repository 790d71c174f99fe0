"""Turns what a strategy returns into replies. You need not read this."""

from __future__ import annotations

import reprlib
import sys
from collections.abc import Iterable
from typing import Any, NoReturn

from game import Fire, Move, OwnShip, Rules, as_cell


def refuse(method: str, wanted: str, value: object) -> NoReturn:
    cause = ": is a `return` missing?" if value is None else ""
    sys.exit(f"{method}() must return {wanted}, but gave {reprlib.repr(value)}{cause}")


def names(method: str, cells: Any, wanted: str = "a list of cells") -> list[str]:
    """The names of some cells. One cell alone counts as a list of one."""
    wanted += ", such as [Cell(0, 0), Cell(1, 5)]"
    if as_cell(cells):
        cells = [cells]
    if isinstance(cells, str) or not isinstance(cells, Iterable):
        refuse(method, wanted, cells)
    return [str(as_cell(it) or refuse(method, wanted, [it])) for it in cells]


def fleet(rules: Rules, berths: Any) -> dict[str, Any]:
    wanted = "a list that has, for each ship, a list of cells"
    if not isinstance(berths, Iterable):
        refuse("place", wanted, berths)
    ships = []
    for ship, cells in zip(rules.fleet, berths):
        if ship.size > 1 and as_cell(cells):
            refuse("place", wanted, berths)
        ships.append({"class": ship.name, "cells": names("place", cells, wanted)})
    return {"ships": ships}


def order(given: Any) -> dict[str, Any]:
    if not isinstance(given, (Move, Fire)):
        refuse("sail", "Move(ship, steps) or Fire(ship, cells)", given)
    if not isinstance(given.ship, OwnShip):
        refuse("sail", "an order for one of its `ships`", given.ship)
    if isinstance(given, Fire):
        cells = names("sail", given.cells, "Fire with a list of cells")
        return {"ship": given.ship.kind.name, "fire": cells}
    if not isinstance(given.steps, str):
        refuse("sail", 'Move with steps such as "NE"', given.steps)
    return {"ship": given.ship.kind.name, "move": given.steps}
