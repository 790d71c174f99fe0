"""The lines to and from the referee. You need not read this."""

from __future__ import annotations

import codecs
import io
import json
import sys
import warnings
from collections.abc import Iterable, Iterator
from typing import Any, NoReturn

from options import take_input_file

HOW_TO_DEBUG = "To stop in a debugger, run main.py --input FILE, as README.md shows."
ENCODER = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))


class Referee:
    """Keeps stdin and stdout for itself, so that a strategy cannot disturb them."""

    def __init__(self) -> None:
        self.replies = sys.stdout.buffer
        sys.stdout = sys.stderr
        file = take_input_file()
        self.lines: Iterable[bytes]
        if file is not None:
            self.lines = read_lines(file)
            return
        self.lines = sys.stdin.buffer
        sys.stdin = NoKeyboard()
        # An IDE's debugger has a hook of its own, which needs no keyboard.
        if sys.breakpointhook is sys.__breakpointhook__:
            sys.breakpointhook = skip_breakpoint

    def messages(self) -> Iterator[dict[str, Any]]:
        return (json.loads(line.decode()) for line in self.lines if line.strip())

    def send(self, reply: dict[str, Any]) -> None:
        line = ENCODER.encode(reply) + "\n"
        self.replies.write(line.encode(errors="replace"))
        # Without the flush the reply would wait in a buffer, and time would run out.
        self.replies.flush()


def read_lines(file: str) -> list[bytes]:
    try:
        with open(file, "rb") as opened:
            data = opened.read()
    except OSError as error:
        sys.exit(f"cannot read {file}: {error.strerror}")
    # Windows PowerShell's > saves UTF-16.
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return data.decode("utf-16" if is_wide else "utf-8-sig").encode().splitlines()


class NoKeyboard(io.StringIO):
    def readline(self, size: int = -1, /) -> NoReturn:  # type: ignore[override]
        sys.exit(f"input() and pdb have no keyboard in a game. {HOW_TO_DEBUG}")


def skip_breakpoint(*_args: object, **_keywords: object) -> None:
    warnings.warn(f"breakpoint() is skipped in a game. {HOW_TO_DEBUG}", stacklevel=2)
