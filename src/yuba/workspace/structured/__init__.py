"""Gets, sets and removes values in JSON, YAML and TOML, by changing only the text that spells them.

A library reads each format, before and after. An edit is kept only if the result holds just the data intended.
"""

import difflib
import json
from collections.abc import Iterator
from typing import Any, Protocol

from yuba.core.errors import BadInput
from yuba.workspace.structured import keys
from yuba.workspace.structured.keys import Keys

MOST_STEPS = 100
"""A new object or list that differs from the old in more places than this is written afresh."""
_JSON_NAMES = ("json", "jsonc", "webmanifest", "code-workspace", "babelrc", "swcrc", "ipynb")
Step = tuple[Keys, Any, bool]
"""Where, what, and whether it is added and not a replacement."""
_GONE = object()


class Format(Protocol):
    """Lines of `text` end in LF, and the keys lead through what is there, but for a last one that is added."""

    def load(self, text: str) -> Any:
        """Raises `Malformed`."""

    def show(self, text: str, path: Keys) -> str: ...

    def put(self, text: str, path: Keys, value: Any, adding: bool) -> str: ...

    def drop(self, text: str, path: Keys) -> str: ...


def format_of(name: str) -> Format | None:
    suffix = name.rpartition(".")[2].lower()
    if suffix in _JSON_NAMES:
        from yuba.workspace.structured import json_text

        return json_text
    if suffix in ("yaml", "yml"):
        from yuba.workspace.structured import yaml_text

        return yaml_text
    if suffix == "toml" or name in ("Pipfile", "Cargo.lock", "uv.lock", "poetry.lock"):
        from yuba.workspace.structured import toml_text

        return toml_text
    return None


def get(form: Format, text: str, key: str) -> str:
    """As the file spells it."""
    data = form.load(text)
    path = keys.existing(data, key, inherited=True)
    return form.show(text, path) if path else text.rstrip("\n")


def put(form: Format, text: str, key: str, value: Any) -> tuple[str, str]:
    """Returns the new text, and a remark if the value's type has changed. Missing objects on the way are made."""
    holder = [form.load(text)]
    path, missing = keys.follow(holder[0], key)
    old = keys.value_at(holder[0], path)
    adding = bool(missing) and old is not None
    if adding:
        path, missing = (*path, keys.addable(old, path, missing[0])), missing[1:]
    for part in reversed(missing):
        if part not in (0, keys.END) and not isinstance(part, str):
            raise BadInput(f"The list that would be made has no item {part}. Use [] to add one.")
        value = {part: value} if isinstance(part, str) else [value]

    steps = [(path, value, True)] if adding else list(_differences(path, old, value))
    *outer, last = (0, *path)
    parent = keys.value_at(holder, tuple(outer))
    if adding and isinstance(parent, list):
        parent.append(value)
    else:
        parent[last] = value
    try:
        text = _taken(form, text, steps if len(steps) <= MOST_STEPS else [(path, value, False)], holder[0])
    except (BadInput, LookupError):
        # A state halfway may be one that the format cannot spell, such as a TOML list of both tables and numbers.
        text = _taken(form, text, [(path, value, adding)], holder[0])
    retyped = not adding and old is not None and keys.kind(old) != keys.kind(value)
    return text, f"It was {keys.kind(old)} and is now {keys.kind(value)}." if retyped else ""


def drop(form: Format, text: str, key: str) -> str:
    data = form.load(text)
    if not (path := keys.existing(data, key)):
        raise BadInput("Give the key to remove. To remove the whole file, use remove_path.")
    del keys.value_at(data, path[:-1])[path[-1]]
    return _taken(form, text, [(path, _GONE, False)], data)


def _differences(path: Keys, old: Any, new: Any) -> Iterator[Step]:
    """Going inside objects and lists keeps the comments on whatever stays. Additions come before removals."""
    if isinstance(old, dict) and isinstance(new, dict) and old and (new or not path):
        for name, value in new.items():
            yield from _differences((*path, name), old[name], value) if name in old else [((*path, name), value, True)]
        yield from (((*path, name), _GONE, False) for name in old if name not in new)
    elif isinstance(old, list) and isinstance(new, list) and old and new:
        matcher = difflib.SequenceMatcher(None, list(map(_spelling, old)), list(map(_spelling, new)))
        for _, start, end, new_start, new_end in reversed(matcher.get_opcodes()):
            paired = min(end - start, new_end - new_start)
            yield from (((*path, at), _GONE, False) for at in reversed(range(start + paired, end)))
            yield from (((*path, start + at), new[new_start + at], True) for at in range(paired, new_end - new_start))
            for at in range(paired):
                yield from _differences((*path, start + at), old[start + at], new[new_start + at])
    elif _spelling(old) != _spelling(new):
        yield path, new, False


def _spelling(value: Any) -> str:
    """Unlike `==`, it tells 1 from true."""
    return json.dumps(value, sort_keys=True, default=str)


def _taken(form: Format, text: str, steps: list[Step], intended: Any) -> str:
    """The text after the steps, provided that it holds the intended data."""

    def filled(value: Any) -> Any:
        """In TOML, a table that only its keys implied goes with the last of them."""
        if isinstance(value, dict):
            return {name: inner for name, each in value.items() if (inner := filled(each)) not in ({}, [])}
        return list(map(filled, value)) if isinstance(value, list) else value

    for path, value, adding in steps:
        text = form.drop(text, path) if value is _GONE else form.put(text, path, value, adding)
    try:
        if _spelling(filled(form.load(text))) == _spelling(filled(intended)):
            return text
    except BadInput:
        pass
    raise BadInput("This cannot be changed without disturbing the data around it, so nothing was. Use edit_file.")
