"""Adds to and removes from a list or an object that is written in brackets, as all three formats allow."""

import re
from collections.abc import Callable, Iterator

from msgspec import Struct


class Entry(Struct, frozen=True):
    key: str | int
    start: int
    value_start: int
    end: int


class Brackets(Struct, frozen=True):
    start: int
    end: int
    entries: list[Entry]
    comment: str
    """The pattern of the format's comments."""

    def find(self, key: str | int) -> Entry:
        """Of two with one name, the later counts."""
        return next(each for each in reversed(self.entries) if each.key == key)

    def is_spread(self, text: str) -> bool:
        return any(opens_line(text, each.start) for each in self.entries)


class Scanner:
    """Finds where the parts of a text lie, once a library has found it well formed."""

    def __init__(self, comment: str, string: str, key: str, read_key: Callable[[str], str]) -> None:
        self._comment, self._read_key = comment, read_key
        self._gap = re.compile(rf"(?:[\s,]|{comment})*+")
        self._key = re.compile(rf"({key})(?:\s|{comment})*+[:=](?:\s|{comment})*+")
        self._plain = re.compile(rf"{string}|[^\s,\]}}#/]+(?: [0-9:.Zz+-]{{5,}})?")
        self._token = re.compile(rf"{string}|{comment}|([\[{{])|([\]}}])")

    def after_gap(self, text: str, position: int) -> int:
        return matched(self._gap, text, position).end()

    def end_of_value(self, text: str, start: int) -> int:
        if text[start] not in "[{":
            return matched(self._plain, text, start).end()
        depth = 0
        for token in self._token.finditer(text, start):
            if not (depth := depth + bool(token[1]) - bool(token[2])):
                break
        return token.end()

    def entry(self, text: str, start: int, index: int | None = None) -> Entry:
        if index is not None:
            return Entry(index, start, start, self.end_of_value(text, start))
        key = matched(self._key, text, start)
        return Entry(self._read_key(key[1]), start, key.end(), self.end_of_value(text, key.end()))

    def brackets(self, text: str, start: int) -> Brackets:
        entries: list[Entry] = []
        position = start + 1
        while text[position := self.after_gap(text, position)] not in "]}":
            entries.append(self.entry(text, position, len(entries) if text[start] == "[" else None))
            position = entries[-1].end
        return Brackets(start, position + 1, entries, self._comment)


def matched(pattern: str | re.Pattern[str], text: str, position: int) -> re.Match[str]:
    match = re.compile(pattern).match(text, position)
    if not match:
        raise LookupError(position)
    return match


def line_start(text: str, position: int) -> int:
    return text.rfind("\n", 0, position) + 1


def line_end(text: str, position: int) -> int:
    return end if (end := text.find("\n", position)) >= 0 else len(text)


def indent_at(text: str, position: int) -> str:
    return matched(r"[ \t]*", text, line_start(text, position))[0]


def opens_line(text: str, position: int) -> bool:
    return line_start(text, position) + len(indent_at(text, position)) == position


def without_lines(text: str, start: int, end: int) -> str:
    """Without the lines that this stretch touches, and with no more blank lines in a row than before."""
    before, after = text[: line_start(text, start)], text[line_end(text, end) :]
    if not after.strip("\n"):
        return before.rstrip("\n") + after if before else ""
    return before + (after.lstrip("\n") if before.endswith("\n\n") or not before else after[1:])


def add(text: str, holder: Brackets, key: str | int, spell: Callable[[str | None], str]) -> str:
    """`spell` is given the indent if the entry has a line to itself. Only a list's entry can go before another."""
    entries = holder.entries
    if not entries:
        return f"{text[: holder.start + 1]}{spell(None)}{text[holder.start + 1 :]}"
    indent = indent_at(text, entries[-1].start) if holder.is_spread(text) else None
    tight = len(entries) > 1 and text[entries[0].end : entries[1].start] == ","
    tight = tight or (len(entries) == 1 and text[entries[0].value_start - 1] == ":")
    space = f"\n{indent}" if indent is not None else "" if tight else " "
    if isinstance(key, int) and key < len(entries):
        return f"{text[: entries[key].start]}{spell(indent)},{space}{text[entries[key].start :]}"
    end = entries[-1].end
    comma = _comma_after(text, holder, end)
    after = comma + 1 if comma else end
    remark = matched(rf"(?:(?:[ \t]|{holder.comment})*+(?=\n))?", text, after).end() if indent is not None else after
    return (
        f"{text[:after]}{',' * (not comma)}{text[after:remark]}{space}{spell(indent)}{',' * bool(comma)}{text[remark:]}"
    )


def remove(text: str, holder: Brackets, key: str | int) -> str:
    entry = holder.find(key)
    comma = _comma_after(text, holder, entry.end)
    end = comma + 1 if comma else entry.end
    others = [each for each in holder.entries if each is not entry]
    if not others and not (text[holder.start + 1 : entry.start] + text[end : holder.end - 1]).strip():
        return text[: holder.start + 1] + text[holder.end - 1 :]
    earlier = _comma_after(text, holder, others[-1].end) if others and not comma else None
    rest = matched(rf"(?:[ \t]|{holder.comment})*+(\n)?", text, end)
    if opens_line(text, entry.start) and rest[1]:
        text = without_lines(text, entry.start, rest.end() - 1)
    elif comma and not rest[1]:
        text = text[: entry.start] + text[end:].lstrip(" \t")
    else:
        text = text[: entry.start].rstrip(" \t") + text[end:]
    return text[:earlier] + text[earlier + 1 :] if earlier else text


def spread(brackets: str, items: Iterator[str] | list[str], indent: str, unit: str, *, last_comma: bool = False) -> str:
    inner = ",".join(f"\n{indent}{unit}{item}" for item in items)
    return f"{brackets[0]}{inner}{',' * last_comma}\n{indent}{brackets[1]}"


def _comma_after(text: str, holder: Brackets, position: int) -> int | None:
    position = matched(rf"(?:\s|{holder.comment})*+", text, position).end()
    return position if text[position] == "," else None
