"""JSON as text, with the comments and trailing commas that tsconfig.json and its like allow."""

import json
import re
import textwrap
from typing import Any

from yuba.workspace.structured import brackets
from yuba.workspace.structured.brackets import Entry, indent_at
from yuba.workspace.structured.keys import Keys, Malformed

_COMMENT = r"//[^\n]*|/\*(?s:.*?)\*/"
_STRING = r'"(?:[^"\\\n]++|\\.)*+"'
_EXTRAS = re.compile(rf"{_STRING}|({_COMMENT}|,(?=(?:\s|{_COMMENT})*+[\]}}]))")
_SCANNER = brackets.Scanner(_COMMENT, _STRING, _STRING, json.loads)


def load_strictly(text: str) -> Any:
    try:
        return json.loads(text) if text.strip() else None
    except json.JSONDecodeError as error:
        raise Malformed(error.lineno, error.msg) from None


def load(text: str) -> Any:
    try:
        return load_strictly(text)
    except Malformed:
        return load_strictly(_EXTRAS.sub(lambda match: re.sub(".", " ", match[0]) if match[1] else match[0], text))


def has_comments(text: str) -> bool:
    return any(extra.startswith("/") for extra in _EXTRAS.findall(text))


def show(text: str, path: Keys) -> str:
    entry = _entry(text, path)
    return textwrap.dedent(indent_at(text, entry.start) + text[entry.value_start : entry.end])


def put(text: str, path: Keys, value: Any, adding: bool) -> str:
    if _SCANNER.after_gap(text, 0) == len(text):
        return f"{text}\n{_spelled(value, '', '  ')}\n".lstrip()
    unit = found[1] if (found := re.search(r"^([ \t]+)[^\s*/]", text, re.MULTILINE)) else "  "
    entry = _entry(text, path[:-1] if adding else path)
    old = text[entry.value_start : entry.end]
    if adding and (holder := _SCANNER.brackets(text, entry.value_start)).entries:
        last = holder.entries[-1]
        colon = re.search(r"\s?:\s?$", text[last.start : last.value_start])
        name = "" if isinstance(path[-1], int) else _spelled(path[-1], None, unit) + (colon[0] if colon else ": ")
        return brackets.add(text, holder, path[-1], lambda indent: name + _spelled(value, indent, unit))

    remarks = old[1:-1].rstrip() if adding else ""
    if adding:
        value = [value] if isinstance(path[-1], int) else {path[-1]: value}
    was_on_one_line = old[0] in "[{" and "\n" not in old and old[1:-1].strip()
    roomy = brackets.opens_line(text, entry.start) and not was_on_one_line
    new = _spelled(value, indent_at(text, entry.start) if roomy or remarks else None, unit)
    return text[: entry.value_start] + new[0] + remarks + new[1:] + text[entry.end :]


def drop(text: str, path: Keys) -> str:
    return brackets.remove(text, _SCANNER.brackets(text, _entry(text, path[:-1]).value_start), path[-1])


def _entry(text: str, path: Keys) -> Entry:
    start = _SCANNER.after_gap(text, 0)
    if not path:
        return _SCANNER.entry(text, start, 0)
    for key in path:
        entry = _SCANNER.brackets(text, start).find(key)
        start = entry.value_start
    return entry


def _spelled(value: Any, indent: str | None, unit: str) -> str:
    """With no indent, on one line."""
    return json.dumps(value, ensure_ascii=False, indent=None if indent is None else unit).replace("\n", f"\n{indent}")
