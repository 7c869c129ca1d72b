"""Tools that get, set and remove one value in a JSON, YAML or TOML file."""

import contextlib
import json
import math
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from msgspec import Meta

from yuba.agent.tools import Change, Output, ToolContext
from yuba.core.errors import BadInput
from yuba.core.text import readable
from yuba.features.coding.changes import EMPTY, MAX_REVISED_BYTES, Draft, change_of, read_text, revised
from yuba.features.coding.fenced import tool
from yuba.workspace.edits import editable

if TYPE_CHECKING:
    from yuba.workspace.structured import Format

Key = Annotated[str, Meta(description='Such as a.b[0].c, or a["b.c"]')]
# Some providers refuse a parameter with no type, and some models send the value itself all the same.
Value = Annotated[
    Any, Meta(description='As JSON: "text", 1, true, [1], {"a": 1}', extra_json_schema={"type": "string"})
]


@tool("read")
def get_value(context: ToolContext, path: str, key: Key) -> Output:
    """Get a value from a JSON, YAML or TOML file, as the file spells it."""
    from yuba.workspace import structured

    target = context.workspace.resolve(path)
    text = read_text(context, target, MAX_REVISED_BYTES).file.plain
    with _format_of(target, path) as form:
        return Output(structured.get(form, text, key) or "(The file is empty.)")


@tool("edit")
def set_value(context: ToolContext, path: str, key: Key, value: Value) -> Change | Output:
    """Set a value in a JSON, YAML or TOML file, keeping its comments and layout. What is missing on the way is
    created, and a key that ends in [] adds to a list."""
    from yuba.workspace import structured

    target = context.workspace.resolve(path, writing=True)
    before = read_text(context, target, MAX_REVISED_BYTES) if target.exists() else None
    old = editable((before or EMPTY).file)
    with _format_of(target, path) as form:
        text, remark = structured.put(form, old, key, _meant(value))
    if text == old:
        return Output(f"{key} already has that value, so nothing was changed.")
    draft = Draft(target, before, revised(before or EMPTY, text), "Edited" if before else "Created", remark)
    return change_of(context, [draft])


@tool("edit")
def remove_value(context: ToolContext, path: str, key: Key) -> Change:
    """Remove a key or a list's item from a JSON, YAML or TOML file, keeping its other comments and layout."""
    from yuba.workspace import structured

    target = context.workspace.resolve(path, writing=True)
    before = read_text(context, target, MAX_REVISED_BYTES)
    with _format_of(target, path) as form:
        text = structured.drop(form, editable(before.file), key)
    return change_of(context, [Draft(target, before, revised(before, text))])


@contextlib.contextmanager
def _format_of(target: Path, given: str) -> "Iterator[Format]":
    from yuba.workspace.structured import format_of
    from yuba.workspace.structured.keys import Malformed

    if not (form := format_of(target.name) or format_of(Path(given).name)):
        raise BadInput(f"{given} is not named .json, .yaml, .yml or .toml. Use read_file and edit_file.")
    try:
        yield form
    except Malformed as error:
        raise BadInput(f"{given} has a syntax error at {error}. Mend it with edit_file first.") from None
    except RecursionError:
        raise BadInput(f"{given} is nested too deeply. Use read_file and edit_file.") from None
    except (LookupError, ValueError):
        raise BadInput(f"This part of {given} is in a form that only read_file and edit_file handle.") from None


def _meant(value: Any) -> Any:
    """Text that is not JSON, and does not look as if it was meant to be, is a string."""
    if not isinstance(value, str):
        return value
    try:
        meant = json.loads(value, parse_constant=_not_a_number, parse_float=_finite)
    except ValueError as error:
        if value.lstrip().startswith(("{", "[", '"')):
            raise BadInput(f"The value is not valid JSON: {error}. Put a string in double quotes.") from None
        return value
    if isinstance(meant, float) and value.strip().endswith("0") and "e" not in value and str(meant) != value.strip():
        raise BadInput(f'As a number, {value} is {meant}. Give that, or "{value}" in double quotes for a string.')
    if readable(spelled := json.dumps(meant, ensure_ascii=False)) != spelled:
        raise BadInput("The value holds half of a surrogate pair, which is no character.")
    return meant


def _not_a_number(word: str) -> float:
    raise ValueError(f"{word} is not a number")


def _finite(digits: str) -> float:
    return number if math.isfinite(number := float(digits)) else _not_a_number(digits)
