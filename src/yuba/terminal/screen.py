"""Adds finished lines to the terminal's own scrollback, and redraws a few live ones beneath them."""

import os
from collections.abc import Sequence
from typing import TextIO

from yuba.terminal.layout import cells, clipped
from yuba.terminal.text import Lines, is_screen, takes_colour, unpainted

# From the second column, because tmux takes an erasure from the corner for a new page, and keeps the old one.
_ERASE_DOWN = "\x1b[2K\x1b[C\x1b[J\r"
_BEGIN, _END = "\x1b[?2026h\x1b[?25l", "\x1b[?25h\x1b[?2026l"
"""The terminal shows what comes between them all at once."""


class Screen:
    """On a pipe or a dumb terminal, only finished lines are written."""

    def __init__(self, stream: TextIO) -> None:
        self._stream, self._coloured = stream, takes_colour(stream)
        self.is_live = is_screen(stream)
        self._drawn: Lines = []
        self._cursor = (0, 0)
        self._size = self.size
        # Nearly every terminal wraps its lines anew when it gets narrower. These two cut them.
        self._reflows = "TMUX" in os.environ or not ("XTERM_VERSION" in os.environ or os.environ.get("TERM") == "linux")

    @property
    def size(self) -> os.terminal_size:
        try:
            columns, rows = os.get_terminal_size(self._stream.fileno())
        except OSError:
            columns, rows = 1000, 24  # a file or a pipe has no edge
        return os.terminal_size((columns or 80, rows or 24))

    @property
    def width(self) -> int:
        """The last column is left empty, since terminals disagree on where the cursor is once it is filled."""
        return self.size.columns - 1

    def draw(self, finished: Sequence[str], live: Sequence[str] = (), cursor: tuple[int, int] | None = None) -> None:
        """`cursor` is a row of `live` and a column. Live rows that do not fit are dropped from the top."""
        if not self.is_live or not (live or self._drawn):
            self.write("".join(f"{line}\n" for line in finished))
            return
        size, (row, column) = self.size, cursor or (max(0, len(live) - 1), 0)
        dropped = min(row, max(0, len(live) - size.lines))
        rows = [clipped(line, size.columns - 1) for line in live[dropped : dropped + size.lines]]
        row -= dropped
        if not finished and size == self._size and len(rows) == len(self._drawn):
            if (rows, (row, column)) == (self._drawn, self._cursor):
                return
            out, at = "", self._cursor[0]
            for number, (old, new) in enumerate(zip(self._drawn, rows, strict=True)):
                if old != new:
                    out, at = f"{out}{_down(number - at)}\r\x1b[2K{_unwrapped(new)}", number
        else:
            out = f"{_down(-self._rows_above(size.columns))}\r{_ERASE_DOWN}"
            out += "".join(f"{line}\r\n" for line in finished) + _unwrapped("\r\n".join(rows))
            at = max(0, len(rows) - 1)
        self._drawn, self._cursor, self._size = rows, (row, column), size
        self.write(_BEGIN + out + _down(row - at) + "\r" + (f"\x1b[{column}C" if column else "") + _END)

    def clear(self) -> None:
        if self.is_live:
            self.draw([])
            self.write("\x1b[H\x1b[2J")

    def write(self, text: str) -> None:
        self._stream.write(text if self._coloured else unpainted(text))
        self._stream.flush()

    def _rows_above(self, columns: int) -> int:
        row, column = self._cursor
        if columns >= self._size.columns or not self._reflows:
            return row
        return sum(max(1, -(-cells(line) // columns)) for line in self._drawn[:row]) + column // columns


def keep_blocking(keyboard: TextIO) -> None:
    """uvloop makes what it watches non-blocking. The screen shares that state, and a long write to it would fail."""
    os.set_blocking(keyboard.fileno(), True)


def _down(rows: int) -> str:
    return f"\x1b[{abs(rows)}{'B' if rows > 0 else 'A'}" if rows else ""


def _unwrapped(text: str) -> str:
    """A terminal that draws some emoji wider than we count it must not add a row that we do not know of."""
    return f"\x1b[?7l{text}\x1b[?7h"
