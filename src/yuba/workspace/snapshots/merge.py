"""Makes a change to a file that someone has edited since, unless the two touch the same lines."""

from typing import NamedTuple


class _Hunk(NamedTuple):
    start: int
    end: int
    lines: list[bytes]


def merge(base: bytes, one: bytes, other: bytes) -> bytes | None:
    """`base` with the changes of both. None if they overlap, or if it is not text."""
    if any(b"\0" in data for data in (base, one, other)):
        return None
    lines = base.splitlines(keepends=True)
    merged: list[bytes] = []
    last = _Hunk(-1, 0, [])
    for hunk in sorted(_hunks(lines, one) + _hunks(lines, other)):
        if hunk == last:
            continue
        both_insert_here = hunk.start == hunk.end == last.start == last.end
        if hunk.start < last.end or both_insert_here:
            return None
        merged += lines[last.end : hunk.start] + hunk.lines
        last = hunk
    merged += lines[last.end :]
    # A last line with no line end, now followed by another, would run into it.
    return b"".join(merged) if all(line.endswith((b"\n", b"\r")) for line in merged[:-1]) else None


def _hunks(base: list[bytes], data: bytes) -> list[_Hunk]:
    from rapidfuzz.distance import Indel

    lines, numbers = data.splitlines(keepends=True), dict[bytes, int]()
    numbered = ([numbers.setdefault(line, len(numbers)) for line in side] for side in (base, lines))
    hunks, start, new_start = [], 0, 0
    for block in Indel.editops(*numbered).as_matching_blocks():
        if (block.a, block.b) != (start, new_start):
            hunks.append(_Hunk(start, block.a, lines[new_start : block.b]))
        start, new_start = block.a + block.size, block.b + block.size
    return hunks
