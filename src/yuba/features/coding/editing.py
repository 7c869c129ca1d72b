"""Tools that work out a change to a file."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta, Struct

from yuba.agent.tools import Change, Output, ToolContext, Write, tool
from yuba.core.errors import BadInput
from yuba.core.events import Seen
from yuba.core.text import BOM, readable
from yuba.features.coding.reading import missing
from yuba.workspace import diffs, files
from yuba.workspace.edits import replace, rewrite


class Edit(Struct, forbid_unknown_fields=True):
    old: str
    new: str


@tool("edit")
def write_file(context: ToolContext, path: str, content: str) -> Change:
    """Create a file and its folders, or replace a file that you have read in full."""
    target = context.workspace.resolve(path, writing=True)
    name, before = context.workspace.name_of(target), files.read(target)
    if before is None:
        return _change(context, target, "Created", None, content.encode(), None, content)
    if before and not _has_seen(context, target, before):
        earlier = context.seen.get(str(target))
        why = "has changed since you read it" if earlier and earlier.digest != files.digest(before) else "exists"
        raise BadInput(
            f"{name} {why}, so it was not overwritten. "
            "Read all of it first. If it has a line too long to be shown whole, use edit_file."
        )
    file = files.as_text(target, before)
    after = rewrite(file, content)
    return _change(context, target, "Replaced", before, after, file.readable, after.decode(file.encoding))


@tool("edit")
def edit_file(context: ToolContext, path: str, edits: Annotated[list[Edit], Meta(min_length=1)]) -> Change:
    """Replace passages of a file. Each `old` must match exactly one place, so include enough nearby lines.
    The edits apply in order, and either all do or none."""
    target = context.workspace.resolve(path, writing=True)
    before = files.read(target)
    if before is None:
        raise missing(context.workspace, target)
    original = file = files.as_text(target, before)
    after = before
    for number, edit in enumerate(edits, 1):
        try:
            after, file = replace(after, file, edit.old, edit.new)
        except BadInput as error:
            raise BadInput(f"Nothing was changed. Edit {number} of {len(edits)}: {error}") from None
    known = _has_seen(context, target, before)
    return _change(context, target, "Edited", before, after, original.readable, file.readable, known)


def _has_seen(context: ToolContext, path: Path, data: bytes) -> bool:
    return context.seen.get(str(path)) == Seen(str(path), files.digest(data))


def _change(
    context: ToolContext,
    path: Path,
    verb: str,
    before: bytes | None,
    after: bytes,
    old_text: str | None,
    new_text: str,
    known: bool = True,
) -> Change:
    name = readable(context.workspace.name_of(path))
    diff = diffs.unified(name, old_text, new_text.removeprefix(BOM))
    added, removed = (diff.count(f"\n{sign}") for sign in "+-")
    seen = (Seen(str(path), files.digest(after)),) if known else ()
    output = Output(f"{verb} {name} (+{added - 1} -{removed} lines).", seen=seen)
    return Change((Write(path, None if before is None else files.digest(before), after),), diff, output)
