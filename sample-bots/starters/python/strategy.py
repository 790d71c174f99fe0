"""Your bot. This is the file to edit.

What you print goes to the log, which `broadside replay` shows. Also at hand:

    from game import current_turn  # current_turn.number, and .ms: the time it may take
    from options import option     # option("--spread", 0.5), from the command line
    import debug                   # For the replay: debug.heat({cell: 0.25}),
                                   # debug.figure("samples", 1200), debug.text("hunt")
"""

from __future__ import annotations

import random

from fleet import random_fleet
from game import Cell, Fire, Move, OwnShip, Rules, Salvo


class Strategy:
    """Plays at random. Each game gets a new one."""

    def __init__(self, rules: Rules, seed: int) -> None:
        self.rules = rules
        # Take all chance from here, and the same --seed replays the same game.
        self.random = random.Random(seed)
        self.untried = rules.cells()
        self.random.shuffle(self.untried)
        self.hits: set[Cell] = set()

    def place(self, secret: str) -> list[list[Cell]]:
        """The cells of each ship, in the order of rules.fleet."""
        return random_fleet(self.rules, secret)

    def fire(self, shots: int) -> list[Cell]:
        """A turn with moored fleets: from 1 to `shots` cells."""
        if self.rules.identify:
            shots = 1  # Slow, but then we know which cell each hit was.
        salvo, self.untried = self.untried[:shots], self.untried[shots:]
        return salvo or [Cell(0, 0)]

    def on_result(self, salvo: Salvo) -> None:
        """What our own salvo did.

        CAREFUL: the reports are sorted and do not line up with the cells.
        salvo.reports[0] need not be about salvo.cells[0].
        """
        if all(report.result in ("hit", "sunk") for report in salvo.reports):
            self.hits.update(salvo.cells)

    def identify(self) -> list[Cell]:
        """Where the sunk enemy fleet lies. Only some rules ask."""
        return sorted(self.hits)

    def sail(self, ships: list[OwnShip], must_fire: bool) -> Move | Fire:
        """A turn with moving fleets: move one ship, or fire from one."""
        ship = self.random.choice(ships)
        moves = self.rules.moves(ship, ships)
        if moves and not must_fire and self.random.random() < 0.5:
            return Move(ship, self.random.choice(moves))
        shots = 1 if self.rules.identify else ship.kind.shots
        return Fire(ship, self.random.choices(self.rules.targets(ship), k=shots))

    def on_enemy_fire(self, salvo: Salvo) -> None:
        """What the enemy's salvo did to us."""

    def on_enemy_move(self, ship: str, steps: str) -> None:
        """An enemy ship of that class moved, as in "SSE"."""

    def on_end(self, outcome: str, reason: str) -> None:
        """The game ended in a "win", "draw" or "loss", for a reason such as "sunk"."""
