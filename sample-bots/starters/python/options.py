"""The bot's command line, as in: broadside score "my-bot --spread 0.3"."""

from __future__ import annotations

import sys
from typing import TypeVar

T = TypeVar("T", int, float, str)


def option(name: str, default: T) -> T:
    """The value after `name`, such as "--spread", as the same type as `default`."""
    words = sys.argv[1:]
    if name not in words:
        return default
    try:
        return type(default)(words[words.index(name) + 1])
    except (IndexError, ValueError):
        sys.exit(f"{name} must be followed by a value like {default!r}")


def take_input_file() -> str | None:
    """Removes --input FILE, so that a strategy sees only its own arguments."""
    words = sys.argv[1:]
    if "--input" not in words:
        return None
    file, at = option("--input", "input.jsonl"), words.index("--input")
    sys.argv[1:] = words[:at] + words[at + 2 :]
    return file
