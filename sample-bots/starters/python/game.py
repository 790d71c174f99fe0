"""The things that a game is made of."""

from __future__ import annotations

import functools
import operator
import re
from dataclasses import dataclass
from typing import Any, NamedTuple


class Cell(NamedTuple):
    """Counted from 0: Cell(0, 0) is a1, in the north-west, and Cell(1, 5) is b6."""

    column: int
    row: int

    @staticmethod
    @functools.lru_cache(maxsize=1024)
    def named(name: str) -> Cell:
        return Cell(ord(name[0]) - ord("a"), int(name[1:]) - 1)

    def __str__(self) -> str:
        return f"{chr(ord('a') + self.column)}{self.row + 1}"


def as_cell(value: Any) -> Cell | None:
    """The cell meant by a Cell, a pair such as (1, 5), or a name such as "b6"."""
    if type(value) is Cell and type(value.column) is type(value.row) is int:
        return value
    if isinstance(value, str):
        is_name = re.fullmatch("[a-zA-Z][0-9]+", value)
        return Cell.named(value.lower()) if is_name else None
    try:
        return Cell(*map(operator.index, value)) if len(value) == 2 else None
    except TypeError:
        return None


@dataclass
class Turn:
    """The request that is being answered."""

    number: int = 0  # From 1 to rules.max_turns, and 0 while placing.
    ms: int = 0  # The most milliseconds that this reply may take, using up the bank.
    free_ms: int = 0  # What every reply may take without drawing on the bank.


current_turn = Turn()  # main.py keeps this up to date.


@dataclass(frozen=True)
class Ship:
    """One ship of the fleet. Only moving ships have steps, shots and hull."""

    name: str  # Its class, such as "cruiser".
    size: int
    steps: int
    shots: int
    hull: int


@dataclass(frozen=True)
class OwnShip:
    """One of our moving ships, as it is now."""

    kind: Ship
    cell: Cell
    hits: int


@dataclass(frozen=True)
class Report:
    result: str  # "sunk", "hit", "sighted", "miss" or "repeat".
    ship: str | None  # The class that was struck, if the rules tell it.


@dataclass(frozen=True)
class Salvo:
    cells: list[Cell]
    reports: list[Report]  # Sorted, so NOT in the order of the cells.
    ship: str | None  # The class that fired, if fleets move.


@dataclass(frozen=True)
class Move:
    ship: OwnShip
    steps: str


@dataclass(frozen=True)
class Fire:
    ship: OwnShip
    cells: list[Cell]


@dataclass(frozen=True)
class Rules:
    columns: int
    rows: int
    fleet: list[Ship]
    touching: bool  # Whether ships may touch.
    end_on: bool  # Whether a ship may meet the frame with one side of one cell only.
    identify: bool  # Whether the winner must also say where the enemy fleet is.
    range: int  # How far a moving ship fires.
    max_turns: int  # The game ends after this many turns each.

    def cells(self) -> list[Cell]:
        return [Cell(x, y) for y in range(self.rows) for x in range(self.columns)]

    def contains(self, cell: Cell) -> bool:
        return 0 <= cell.column < self.columns and 0 <= cell.row < self.rows

    def around(self, cell: Cell, distance: int) -> list[Cell]:
        """`cell` and those within `distance` of it, diagonals included."""
        x, y = cell
        columns = range(max(x - distance, 0), min(x + distance + 1, self.columns))
        rows = range(max(y - distance, 0), min(y + distance + 1, self.rows))
        return [Cell(column, row) for row in rows for column in columns]

    def targets(self, ship: OwnShip) -> list[Cell]:
        """The cells that a moving ship can fire at."""
        return self.around(ship.cell, self.range)

    def moves(self, ship: OwnShip, ships: list[OwnShip]) -> list[str]:
        """The legal moves of `ship`, one of our `ships`. A damaged ship has none."""
        if ship.hits > 0:
            return []
        taken = {other.cell for other in ships}
        moves = []
        for cell in self.around(ship.cell, ship.kind.steps):
            east, south = cell.column - ship.cell.column, cell.row - ship.cell.row
            if abs(east) + abs(south) == ship.kind.steps and cell not in taken:
                moves.append("N" * -south + "S" * south + "E" * east + "W" * -east)
        return moves
