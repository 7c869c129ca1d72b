"""Draws the answer of `yuba run` on a terminal, as it streams."""

import asyncio
import sys

from yuba.terminal.screen import Screen
from yuba.terminal.stream import MarkdownStream

REDRAW_S = 0.04


class MarkdownWriter:
    def __init__(self) -> None:
        self._screen, self._stream = Screen(sys.stdout), MarkdownStream()
        self._due: asyncio.TimerHandle | None = None

    def write(self, text: str) -> None:
        self._stream.add(text)
        self._due = self._due or asyncio.get_running_loop().call_later(REDRAW_S, self._draw)

    def end(self) -> None:
        if self._due:
            self._due.cancel()
        self._screen.draw(self._stream.end(self._screen.width))
        self._stream, self._due = MarkdownStream(), None

    def _draw(self) -> None:
        width, self._due = self._screen.width, None
        self._screen.draw(self._stream.finished(width), [*self._stream.tail(width), ""])
