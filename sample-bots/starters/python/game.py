"""The things that a game is made of."""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple


class Cell(NamedTuple):
    """Counted from 0: Cell(0, 0) is a1, in the north-west, and Cell(1, 5) is b6."""

    column: int
    row: int

    @staticmethod
    def named(name: str) -> Cell:
        return Cell(ord(name[0]) - ord("a"), int(name[1:]) - 1)

    def __str__(self) -> str:
        return f"{chr(ord('a') + self.column)}{self.row + 1}"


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
