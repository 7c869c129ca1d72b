"""Lays unified diffs out with line numbers."""

import re
from collections.abc import Iterator
from itertools import islice

from yuba.terminal.layout import folded, more, verbatim
from yuba.terminal.text import Colour, Lines, exposed, paint

_HUNK = re.compile(r"@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@")
_COLOURS: dict[str, Colour] = {"+": "green", "-": "red"}


def diff_lines(diff: str, width: int, most: int | None = None, *, named: bool = True) -> Lines:
    """Invisible characters are spelled out. Without `named`, a diff of one file does not repeat its name."""
    entries = list(_entries(diff))
    if not named and sum(sign == "file" for sign, _, _ in entries) == 1:
        del entries[0]
    digits = len(str(max((number for _, number, _ in entries), default=0)))
    lines: Lines = []
    for place, (sign, number, text) in enumerate(entries):
        if most and len(lines) >= most and place < len(entries) - 1:
            return [*lines, more(len(entries) - place)]
        if sign == "file":
            lines += [*([""] if lines else []), *verbatim(exposed(text), width, "bold")]
        elif sign == "note":
            lines += verbatim(exposed(text), width, "dim", " " * (digits - 1))
        else:
            rows = folded(exposed(text).expandtabs(4), width - digits - 2)
            for row, part in enumerate(islice(rows, most)):
                gutter = paint(f"{'' if row else number:>{digits}} ", "dim")
                lines.append(gutter + paint((" " if row else sign) + part, _COLOURS.get(sign, "plain")))
    return lines


def _entries(diff: str) -> Iterator[tuple[str, int, str]]:
    """A line of a file may itself start with `++`, so only the counts of a hunk tell where it ends."""
    old = new = old_left = new_left = hunks = 0
    for line in diff.split("\n"):
        if (old_left or new_left) and (sign := line[:1] or " ") in "+- ":
            yield sign, old if sign == "-" else new, line[1:]
            if sign != "+":
                old, old_left = old + 1, max(0, old_left - 1)
            if sign != "-":
                new, new_left = new + 1, max(0, new_left - 1)
        elif hunk := _HUNK.match(line):
            old, old_left, new, new_left = (int(each or 1) for each in hunk.groups())
            if (hunks := hunks + 1) > 1:
                yield "note", 0, "⋮"
        elif line.startswith("+++ "):
            hunks = 0
            yield "file", 0, line.removeprefix("+++ ").removeprefix("b/")
        elif line and not line.startswith("--- "):
            yield "note", 0, line
