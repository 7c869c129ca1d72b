"""Reads a key such as `jobs.test.steps[0].run`, and follows it through a file's data."""

import difflib
import json
import re
from typing import Any

from yuba.core.errors import BadInput

Keys = tuple[str | int, ...]
END = 2**62
"""What `[]` stands for: the place after a list's last item."""
_QUOTED = r""""(?:[^"\\]|\\["\\])*"|'[^']*'"""
_PART = re.compile(
    rf"\.?\[(?:(?P<index>-?\d{{0,9}})|(?P<held>{_QUOTED}))\]|\.?(?P<quoted>{_QUOTED})|\.?(?P<bare>[^.[\]]+)"
)


class Malformed(BadInput):
    def __init__(self, line: int, why: str) -> None:
        super().__init__(f"line {line}: {why}")
        self.line, self.why = line, why


class Alias(str):
    """A YAML alias. It can be read through, but a change to what it stands for would show in other places too."""

    target: Any = None


def follow(data: Any, key: str, *, inherited: bool = False) -> tuple[Keys, Keys]:
    """The part of the key that leads to something, and the rest. `inherited` looks through YAML's aliases."""
    rest = _parts(key)
    path: list[str | int] = []
    while rest:
        if isinstance(data, Alias) and not inherited:
            raise BadInput(f"{spelled(tuple(path))} is the alias {data}. Change its anchor, or set all of it.")
        data = members(data) if inherited else data
        step, used = rest[0], 1
        if isinstance(data, dict):
            step, used = _member(data, rest)
            found = step in data
        elif isinstance(data, list) and re.fullmatch(r"-?[0-9]+", str(step)):
            step = int(step) + len(data) * (-len(data) <= int(step) < 0)
            found = 0 <= step < len(data)
        else:
            found = False
        if not found:
            return tuple(path), (step, *rest[used:])
        data, rest = data[step], rest[used:]
        path.append(step)
    return tuple(path), ()


def existing(data: Any, key: str, *, inherited: bool = False) -> Keys:
    path, missing = follow(data, key, inherited=inherited)
    if missing:
        raise BadInput(
            f"There is no {spelled((*path, missing[0]))}. {_what_is(value_at(data, path), path, missing[0])}"
        )
    return path


def addable(holder: Any, path: Keys, step: str | int) -> str | int:
    if isinstance(holder, list) and step in (END, len(holder)):
        return len(holder)
    if isinstance(holder, dict) and isinstance(step, str):
        return step
    raise BadInput(f"Cannot set {spelled((*path, step))}. {_what_is(holder, path, step)}")


def value_at(data: Any, path: Keys) -> Any:
    step: Any
    for step in path:
        data = (
            data[step] if isinstance(data, list) or (isinstance(data, dict) and step in data) else members(data)[step]
        )
    return data


def members(data: Any) -> Any:
    """With an alias followed, and what YAML's `<<` brings in."""
    data = data.target if isinstance(data, Alias) else data
    if not (isinstance(data, dict) and "<<" in data):
        return data
    return {name: value for base in reversed(lineage(data)) for name, value in base.items()}


def lineage(data: Any) -> list[Any]:
    """A value, then each object that it merges, the one that wins first."""
    found: dict[int, Any] = {}
    waiting = [data]
    while waiting:
        each = waiting.pop()
        each = each.target if isinstance(each, Alias) else each
        if id(each) not in found and (isinstance(each, dict) or not found):
            found[id(each)] = each
            bases = each.get("<<", []) if isinstance(each, dict) else []
            waiting += reversed(bases) if isinstance(bases, list) else [bases]
    return list(found.values())


def kind(value: Any) -> str:
    names = {dict: "an object", list: "a list", str: "a string", bool: "a boolean", int: "a number", float: "a number"}
    return names.get(type(value), "null" if value is None else "an alias" if isinstance(value, Alias) else "a date")


def spelled(path: Keys) -> str:
    def one(step: str | int) -> str:
        if isinstance(step, int):
            return "[]" if step == END else f"[{step}]"
        return f".{step}" if re.fullmatch(r"""[^.[\]"']+""", step) else f"[{json.dumps(step, ensure_ascii=False)}]"

    return "".join(map(one, path)).removeprefix(".") or "The top level"


def _parts(key: str) -> list[str | int]:
    parts: list[str | int] = []
    key = re.sub(r"^\$(?=[.[]|$)|^\.$", "", key.strip())
    position = 0
    while position < len(key):
        if not (match := _PART.match(key, position)):
            raise BadInput(f'Cannot read the key {key}. Write it like a.b[0].c, or a["b.c"] if a name holds a dot.')
        position = match.end()
        if match["index"] is not None:
            parts.append(int(match["index"]) if match["index"].strip("-") else END)
        elif quoted := match["held"] or match["quoted"]:
            parts.append(re.sub(r"\\(.)", r"\1", quoted[1:-1]) if quoted[0] == '"' else quoted[1:-1])
        else:
            parts.append(match["bare"])
    return parts


def _member(data: dict[str, Any], rest: list[str | int]) -> tuple[str | int, int]:
    """A name and how many parts it takes up: settings files have names with dots, such as `editor.tabSize`."""
    names = []
    for part in rest:
        if isinstance(part, int):
            break
        names.append(part)
    if not names:
        return str(rest[0]) if str(rest[0]) in data else rest[0], 1
    for used in range(len(names), 0, -1):
        if (name := ".".join(names[:used])) in data:
            return name, used
    flat = any(name.startswith(f"{names[0]}.") for name in data)
    return (".".join(names), len(names)) if flat else (names[0], 1)


def _what_is(value: Any, path: Keys, wanted: str | int) -> str:
    value = members(value)
    if isinstance(value, dict) and value:
        names = difflib.get_close_matches(str(wanted), value, 3) + list(value)
        return f"{spelled(path)} has: {', '.join(list(dict.fromkeys(names))[:30])}{', …' * (len(value) > 30)}."
    if isinstance(value, list):
        return f"{spelled(path)} is a list of {len(value)}, counted from [0]; [] adds an item."
    return f"{spelled(path)} is {'empty' if value in (None, {}) else kind(value)}."
