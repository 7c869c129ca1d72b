"""Fits text to a number of columns, counting Chinese and emoji as the two that they take."""

from collections.abc import Sequence
from itertools import zip_longest

import wcwidth

from yuba.terminal.text import Colour, Lines, inert, paint, words

NARROWEST = 4
GAP = "  "


def cells(painted: str) -> int:
    return wcwidth.width(painted)


def clipped(painted: str, width: int) -> str:
    return painted if cells(painted) <= width else wcwidth.clip(painted, 0, max(0, width - 1)) + "…"


def padded(painted: str, width: int) -> str:
    return painted + " " * (width - cells(painted))


def wrapped(painted: str, width: int) -> Lines:
    """One line of text, broken between words."""
    if cells(painted := painted.expandtabs(4)) <= width:
        return [painted]
    return wcwidth.wrap(painted, max(NARROWEST, width), break_on_hyphens=False) or [""]


def folded(line: str, width: int) -> list[str]:
    """One line of plain text, broken at the edge, so that every character and space is kept."""
    width = max(NARROWEST, width)
    if line.isascii():
        return [line[start : start + width] for start in range(0, len(line) or 1, width)]
    rows, used = [""], 0
    for character in wcwidth.iter_graphemes(line):
        if (used := used + cells(character)) > width:
            rows.append("")
            used = cells(character)
        rows[-1] += character
    return rows


def hung(lines: Lines, first: str, rest: str | None = None) -> Lines:
    """With a mark before the first line, and the others indented to match."""
    rest = " " * cells(first) if rest is None else rest
    return [
        (rest if number else first) + line if line or not number else rest.rstrip() for number, line in enumerate(lines)
    ]


def paragraph(text: str, width: int, colour: Colour = "plain", mark: str = "") -> Lines:
    room = width - cells(mark)
    return hung([paint(row, colour) for line in inert(text).split("\n") for row in wrapped(line, room)], mark)


def verbatim(text: str, width: int, colour: Colour = "plain", mark: str = "") -> Lines:
    room, lines = width - cells(mark), inert(text).expandtabs(4).split("\n")
    return hung([paint(row, colour) for line in lines for row in folded(line, room)], mark)


def first_of(lines: Lines, most: int) -> Lines:
    return lines if len(lines) <= most + 1 else [*lines[:most], more(len(lines) - most)]


def more(count: int) -> str:
    return paint(words("… 1 more line") if count == 1 else words("… {count} more lines", count=f"{count:,}"), "dim")


def columns(rows: Sequence[Sequence[str]], width: int, *, headed: bool = False, right: Sequence[bool] = ()) -> Lines:
    """Painted cells in columns. The widest columns give way first, and their cells wrap."""
    widths = [max(map(cells, column)) for column in zip_longest(*rows, fillvalue="")]
    room = width - len(GAP) * (len(widths) - 1)
    for left, place in zip(range(len(widths), 0, -1), sorted(range(len(widths)), key=widths.__getitem__), strict=True):
        widths[place] = min(widths[place], max(NARROWEST, room // left))
        room -= widths[place]

    def aligned(place: int, cell: str) -> str:
        return (
            " " * (widths[place] - cells(cell)) + cell if any(right[place : place + 1]) else padded(cell, widths[place])
        )

    lines = []
    for number, row in enumerate(rows):
        for parts in zip_longest(*map(wrapped, row, widths), fillvalue=""):
            lines.append(GAP.join(aligned(*each) for each in enumerate(parts)).rstrip())
        if headed and not number:
            lines.append(paint(GAP.join("─" * each for each in widths), "dim"))
    return lines
