"""Lays out rows of text in columns."""

from collections.abc import Container, Sequence

from yuba.terminal.layout import cells, clipped
from yuba.terminal.text import inert

WIDEST = 60


def table(rows: Sequence[Sequence[str]], right: Container[int] = ()) -> str:
    """The columns whose numbers are in `right` are aligned to the right. Each cell is kept to one line."""
    texts = [[" ".join(inert(cell).split()) for cell in row] for row in rows]
    widths = [max(map(cells, column)) for column in zip(*texts, strict=True)]

    def padded(number: int, cell: str) -> str:
        padding = " " * (widths[number] - cells(cell))
        return padding + cell if number in right else cell + padding

    return "\n".join("  ".join(padded(*each) for each in enumerate(row)).rstrip() for row in texts)


def shortened(text: str) -> str:
    return clipped(inert(text), WIDEST)
