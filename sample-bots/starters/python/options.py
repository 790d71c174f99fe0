"""The bot's command line, as in: broadside score "my-bot --spread 0.3"."""

from __future__ import annotations

import sys
from typing import TypeVar

T = TypeVar("T", int, float, str)


def option(name: str, default: T) -> T:
    """The value after `name`, such as "--spread", as the same type as `default`."""
    if name not in sys.argv:
        return default
    try:
        return type(default)(sys.argv[sys.argv.index(name) + 1])
    except (IndexError, ValueError):
        sys.exit(f"{name} must be followed by a value like {default!r}")


def take_input_file() -> str | None:
    """Removes --input FILE, so that a strategy sees only its own arguments."""
    if "--input" not in sys.argv:
        return None
    file, at = option("--input", "input.jsonl"), sys.argv.index("--input")
    del sys.argv[at : at + 2]
    return file
