"""Collects finished lines for a screen, with one empty line between things."""

from yuba.terminal.layout import paragraph
from yuba.terminal.screen import Screen
from yuba.terminal.text import Colour, Lines


class Page:
    def __init__(self, screen: Screen) -> None:
        self.screen = screen
        self._finished: Lines = []
        self._spaced = True

    @property
    def width(self) -> int:
        return self.screen.width

    def print(self, lines: Lines, *, apart: bool = True) -> None:
        """`apart` puts an empty line before them."""
        if lines:
            self._finished += ["", *lines] if apart and not self._spaced and lines[0] else lines
            self._spaced = not lines[-1]
            self.refresh()

    def note(self, text: str, colour: Colour = "dim") -> None:
        self.print(paragraph(text, self.width, colour))

    def refresh(self) -> None:
        finished, self._finished = self._finished, []
        self.screen.draw(finished)
