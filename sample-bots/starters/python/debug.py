"""Shows what your bot thinks in the replay. It is sent with the next reply."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from game import Cell, Rules, as_cell

# With these limits a reply always fits on the 64 KiB that a line may take.
MAX_FIGURES, MAX_NAME, MAX_TEXT = 32, 40, 2000

_heat: dict[Cell, float] = {}
_figures: dict[str, float] = {}
_lines: list[str] = []


def heat(values: Mapping[Cell, float]) -> None:
    """Colours the enemy's board: a number for each cell, such as its chance."""
    if not hasattr(values, "items"):
        raise TypeError("debug.heat takes a dict, such as {Cell(0, 0): 0.25}")
    for key, value in values.items():
        cell = as_cell(key)
        if cell is None:
            raise TypeError(f"debug.heat takes cells as its keys, not {key!r}")
        _heat[cell] = value


def figure(name: str, value: float) -> None:
    """A number that the report charts turn by turn, such as a count of samples."""
    _figures[str(name)[:MAX_NAME]] = value


def text(*values: object) -> None:
    """A line of text, written as print would."""
    _lines.append(" ".join(map(str, values)))


def take(rules: Rules) -> dict[str, Any]:
    """All that was shown since the last reply. main.py calls this."""
    figures = [(name, float(x)) for name, x in _figures.items() if _is_number(x)]
    shown = {
        "heat": {
            str(cell): float(f"{float(x):.4g}")
            for cell, x in _heat.items()
            if rules.contains(cell) and _is_number(x)
        },
        "figures": dict(figures[:MAX_FIGURES]),
        "text": "\n".join(_lines)[:MAX_TEXT],
    }
    for kept in (_heat, _figures, _lines):
        kept.clear()
    return {key: value for key, value in shown.items() if value}


def _is_number(value: Any) -> bool:
    """False for NaN and infinity too, which JSON cannot hold."""
    try:
        return abs(float(value)) < 1e300
    except (TypeError, ValueError, OverflowError):
        return False
