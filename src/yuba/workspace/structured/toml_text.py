"""TOML as text. tomlkit would not do: it moves tables that are out of order, and puts keys under the wrong comment."""

import json
import re
import textwrap
import tomllib
from collections import Counter
from typing import Any

from msgspec import Struct

from yuba.core.errors import BadInput
from yuba.workspace.structured import brackets
from yuba.workspace.structured.brackets import Entry, indent_at, line_end, line_start, matched, without_lines
from yuba.workspace.structured.keys import Keys, Malformed

_STRING = r'''"""(?:[^\\]|\\(?s:.))*?"{3,5}|\'\'\'(?s:.*?)'{3,5}|"(?:[^"\\]|\\.)*+"|'[^']*\''''
_NAME = r""""(?:[^"\\]|\\.)*+"|'[^']*'|[\w-]+"""
_KEY = rf"(?:{_NAME})(?:[ \t]*\.[ \t]*(?:{_NAME}))*"
_DATE = r"\d{4}-\d\d-\d\d"
WIDTH = 100


def _names(key: str) -> tuple[str, ...]:
    return tuple(tomllib.loads(f"_={name}")["_"] if name[0] in "\"'" else name for name in re.findall(_NAME, key))


_SCANNER = brackets.Scanner(r"#[^\n]*", _STRING, _KEY, lambda key: "\0".join(_names(key)))


class _Section(Struct):
    """A header and the entries under it, each by its whole path. The first section has no header."""

    path: Keys
    start: int
    end: int
    entries: dict[Keys, Entry]


def load(text: str) -> Any:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        why, _, place = str(error).rpartition(" (at ")
        line = re.match(r"line (\d+)", place)
        raise Malformed(int(line[1]) if line else text.rstrip("\n").count("\n") + 1, why) from None


def show(text: str, path: Keys) -> str:
    sections = _sections(text)
    if entry := _entry(text, sections, path):
        return textwrap.dedent(indent_at(text, entry.start) + text[entry.value_start : entry.end])
    parts = (text[start : line_end(text, end)] for start, end in _stretches(sections, path))
    return "\n".join(parts)


def put(text: str, path: Keys, value: Any, adding: bool) -> str:
    sections = _sections(text)
    if not path:
        if not isinstance(value, dict):
            raise BadInput("The top level of a TOML file is a table, so its value must be an object.")
        return f"{text}\n{_table((), value)}\n".lstrip("\n")
    if not adding:
        if not (entry := _entry(text, sections, path)):
            return put(drop(text, path), path, value, True)
        new = _spelled(value, indent_at(text, entry.start), like=text[entry.value_start : entry.end])
        return text[: entry.value_start] + new + text[entry.end :]
    if not (outer := _entry(text, sections, path[:-1])):
        return _add(text, sections, path, value)
    holder = _SCANNER.brackets(text, outer.value_start)
    last = text[holder.entries[-1].value_start : holder.entries[-1].end] if holder.entries else ""
    new = _spelled(value, like=last) if isinstance(path[-1], int) else f"{_key(path[-1:])} = {_spelled(value)}"
    padded = f" {new} " if not holder.entries and isinstance(path[-1], str) else new
    return brackets.add(text, holder, path[-1], lambda _: padded)


def drop(text: str, path: Keys) -> str:
    sections = _sections(text)
    if outer := _entry(text, sections, path[:-1]):
        return brackets.remove(text, _SCANNER.brackets(text, outer.value_start), path[-1])
    for start, end in reversed(_stretches(sections, path)):
        text = without_lines(text, start, end)
    return text


def _add(text: str, sections: list[_Section], path: Keys, value: Any) -> str:
    parent, name = path[:-1], path[-1]
    family = [each for each in sections if _under(each.path, parent)]
    if isinstance(name, int):
        if later := next((each for each in sections if each.path == path), None):
            return f"{text[: later.start]}{_table(path, value)}\n\n{text[later.start :]}"
        return _after(text, family[-1].end, f"\n\n{_table(path, value)}")

    kin = [(each, inner) for each in sections for inner in each.entries if _under(inner, parent)]
    kin = [(each, inner) for each, inner in kin if len(each.path) <= len(parent)]
    home = kin[-1][0] if kin else next((each for each in family if each.path == parent), None)
    inline = any(text[each.entries[inner].value_start] == "{" for each, inner in kin) and len(family) < 2 and parent
    if family and _is_table(value) and not inline:
        return _after(text, family[-1].end, f"\n\n{_table(path, value)}")
    if not home:
        return _after(text, family[-1].end if family else len(text), f"\n\n{_table(parent, {name: value})}")
    last = home.entries[kin[-1][1]] if kin else None
    indent = indent_at(text, last.start if last else home.start)
    equals = "=" if last and text[last.value_start - 1] == "=" else " = "
    line = f"{indent}{_key(path[len(home.path) :])}{equals}{_spelled(value, indent)}"
    if last or home.path:
        return _after(text, last.end if last else home.end, f"\n{line}")
    start = matched(r"(?:(?:#[^\n]*\n)+(?:\n|\Z))?", text, 0).end()
    return f"{text[:start]}{line}\n" + (f"\n{text[start:]}" if text[start:].strip() else "")


def _after(text: str, position: int, lines: str) -> str:
    if not position:
        return f"{text.rstrip()}{lines}\n".lstrip("\n")
    return text[: line_end(text, position)] + lines + text[line_end(text, position) :]


def _under(path: Keys, outer: Keys) -> bool:
    return path[: len(outer)] == outer


def _sections(text: str) -> list[_Section]:
    sections = [_Section((), 0, 0, {})]
    counts: Counter[Keys] = Counter()
    while (start := _SCANNER.after_gap(text, sections[-1].end)) < len(text):
        if text[start] == "[":
            header = matched(rf"\[(\[?)[ \t]*({_KEY})[ \t]*\]\]?", text, start)
            path: Keys = ()
            for name in _names(header[2]):
                path = (*path, counts[path] - 1, name) if path in counts else (*path, name)
            if header[1]:
                counts[path] += 1
                path = (*path, counts[path] - 1)
            sections.append(_Section(path, line_start(text, start), header.end(), {}))
        else:
            entry = _SCANNER.entry(text, start)
            sections[-1].entries[(*sections[-1].path, *str(entry.key).split("\0"))] = entry
            sections[-1].end = entry.end
    return sections


def _entry(text: str, sections: list[_Section], path: Keys) -> Entry | None:
    """None if the path leads to a table that is made of headers or dotted keys."""
    for section in sections:
        for length in range(len(section.path) + 1, len(path) + 1):
            if entry := section.entries.get(path[:length]):
                for key in path[length:]:
                    entry = _SCANNER.brackets(text, entry.value_start).find(key)
                return entry
    return None


def _stretches(sections: list[_Section], path: Keys) -> list[tuple[int, int]]:
    found = []
    for section in sections:
        if _under(section.path, path):
            found.append((section.start, section.end))
        else:
            found += ((entry.start, entry.end) for inner, entry in section.entries.items() if _under(inner, path))
    return found


def _is_table(value: Any) -> bool:
    return isinstance(value, dict) or (isinstance(value, list) and {type(each) for each in value} == {dict})


def _table(path: Keys, value: Any) -> str:
    if not _is_table(value) or (isinstance(value, list) and isinstance(path[-1], int)):
        raise BadInput("Every item of this list is a table, so the value must be an object.")
    if isinstance(value, list):
        return "\n\n".join(_table((*path, 0), each) for each in value)
    lines = [f"{_key((name,))} = {_spelled(each, '')}" for name, each in value.items() if not _is_table(each)]
    tables = [_table((*path, name), each) for name, each in value.items() if _is_table(each)]
    if path and isinstance(path[-1], int):
        lines.insert(0, f"[[{_key(path)}]]")
    elif path and (lines or not tables):
        lines.insert(0, f"[{_key(path)}]")
    return "\n\n".join(filter(None, ["\n".join(lines), *tables]))


def _key(path: Keys) -> str:
    names = (name for name in path if isinstance(name, str))
    return ".".join(name if re.fullmatch(r"[\w-]+", name, re.ASCII) else _spelled(name) for name in names)


def _spelled(value: Any, indent: str | None = None, like: str = "") -> str:
    """With no indent, on one line. A string is quoted `like` the one before, if it can be."""
    if value is None:
        raise BadInput("TOML has no null. Remove the key with remove_value.")
    if isinstance(value, dict):
        inner = ", ".join(f"{_key((name,))} = {_spelled(each)}" for name, each in value.items())
        return f"{{ {inner} }}" if value else "{}"
    if isinstance(value, list):
        items = list(map(_spelled, value))
        line = f"[{', '.join(items)}]"
        fits = indent is None or not items or (len(line) <= WIDTH and "\n" not in like)
        return line if fits else brackets.spread("[]", items, indent or "", "    ", last_comma=True)
    if isinstance(value, str) and re.fullmatch(_DATE, like) and re.fullmatch(_DATE, value):
        return value
    if isinstance(value, str) and like.startswith("'") and value.isprintable() and "'" not in value:
        return f"'{value}'"
    return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
