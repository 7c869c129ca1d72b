"""Unified diffs, for people to read."""

import difflib
import re
from typing import Any

CONTEXT = 3
DIFFLIB_UP_TO = 1000
"""Lines. Its diffs read best, but with many scattered changes its time grows with the square of the length."""
Opcode = tuple[str, int, int, int, int]


def unified(name: str, before: str | None, after: str, old_name: str | None = None) -> str:
    old, new = lines_of(before or ""), lines_of(after)
    matcher = difflib.SequenceMatcher()
    matcher.opcodes = compare(old, new)  # type: ignore[attr-defined]
    shown = [f"--- {'/dev/null' if before is None else f'a/{old_name or name}'}", f"+++ b/{name}"]
    for hunk in matcher.get_grouped_opcodes(CONTEXT):
        shown.append(f"@@ -{_range(hunk[0][1], hunk[-1][2])} +{_range(hunk[0][3], hunk[-1][4])} @@")
        for kind, start, end, new_start, new_end in hunk:
            signed = [(" " if kind == "equal" else "-") + line for line in old[start:end]]
            for line in signed if kind == "equal" else signed + [f"+{line}" for line in new[new_start:new_end]]:
                shown.append(line.removesuffix("\n").removesuffix("\r"))
                if not line.endswith(("\n", "\r")):
                    shown.append("\\ No newline at end of file")
    return "\n".join(shown)


def compare(old: list[str], new: list[str]) -> list[Opcode]:
    """As difflib's opcodes. Looking only between the common start and end keeps a small edit to a huge file quick."""
    start = _common(old, new)
    end = _common(old[start:][::-1], new[start:][::-1])
    left, right = old[start : len(old) - end], new[start : len(new) - end]
    found: Any
    if len(left) * len(right) <= DIFFLIB_UP_TO**2:
        found = difflib.SequenceMatcher(None, left, right).get_opcodes()
    else:
        from rapidfuzz.distance import Levenshtein

        numbers = {line: number for number, line in enumerate({*left, *right})}
        found = Levenshtein.opcodes([numbers[line] for line in left], [numbers[line] for line in right], score_hint=1)
    opcodes: list[Opcode] = [
        ("equal", 0, start, 0, start),
        *((kind, a + start, b + start, c + start, d + start) for kind, a, b, c, d in found),
        ("equal", len(old) - end, len(old), len(new) - end, len(new)),
    ]
    return [each for each in opcodes if each[1] < each[2] or each[3] < each[4]]


def lines_of(text: str) -> list[str]:
    """Each with its line end."""
    return re.findall(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text)


def _range(start: int, end: int) -> str:
    return str(end) if end - start == 1 else f"{start + (end > start)},{end - start}"


def _common(first: list[str], second: list[str]) -> int:
    differing = (number for number, (one, other) in enumerate(zip(first, second, strict=False)) if one != other)
    return next(differing, min(len(first), len(second)))
