"""Tools that work out a change to the text of files."""

from pathlib import Path
from typing import Annotated, Literal

from msgspec import Meta, Struct

from yuba.agent.tools import Change, ToolContext
from yuba.core.errors import BadInput, YubaError
from yuba.core.text import Decoded
from yuba.features.coding.changes import MAX_REVISED_BYTES, Draft, Text, change_of, has_seen, read_text, revised
from yuba.features.coding.fenced import tool
from yuba.workspace import files
from yuba.workspace.edits import editable, replace, rewrite, with_insertion


class Edit(Struct, forbid_unknown_fields=True):
    old: str
    new: str


Edits = Annotated[list[Edit], Meta(min_length=1)]


class FileEdits(Struct, forbid_unknown_fields=True):
    path: str
    edits: Edits


@tool("edit")
def write_file(context: ToolContext, path: str, content: str) -> Change:
    """Create a file and its folders, or replace a file that you have read in full."""
    return change_of(context, [written(context, path, content)])


def written(context: ToolContext, path: str, content: str) -> Draft:
    target = context.workspace.resolve(path, writing=True)
    name, before = context.workspace.name_of(target), files.read(target)
    if before is None:
        return Draft(target, None, Text(content.encode(), Decoded(content, "utf-8")), "Created", dictated=True)
    if before and not has_seen(context, target, before):
        earlier = context.seen.get(str(target))
        why = "has changed since you read it" if earlier and earlier.digest != files.digest(before) else "exists"
        raise BadInput(
            f"{name} {why}, so it was not overwritten. "
            "Read all of it first. If it has a line too long to be shown whole, use edit_file."
        )
    file = files.as_text(target, before)
    data = rewrite(file, content)
    after = Text(data, Decoded(data.decode(file.encoding), file.encoding))
    return Draft(target, Text(before, file), after, "Replaced", dictated=True)


@tool("edit")
def edit_file(context: ToolContext, path: str, edits: Edits) -> Change:
    """Replace passages of a file. Each `old` must match exactly one place, so include nearby lines.
    The edits apply in order, all or none."""
    target = context.workspace.resolve(path, writing=True)
    before = read_text(context, target)
    try:
        return change_of(context, [Draft(target, before, _edited(before, edits))])
    except BadInput as error:
        raise BadInput(f"Nothing was changed. {error}") from None


@tool("edit")
def edit_files(context: ToolContext, files: Annotated[list[FileEdits], Meta(min_length=1, max_length=200)]) -> Change:
    """Like edit_file, for several files. If any edit fails, no file is changed."""
    drafts: dict[Path, Draft] = {}
    for each in files:
        try:
            target = context.workspace.resolve(each.path, writing=True)
            earlier = drafts.get(target)
            present = earlier.after if earlier else read_text(context, target)
            drafts[target] = Draft(target, earlier.before if earlier else present, _edited(present, each.edits))
        except YubaError as error:
            raise type(error)(f"No file was changed. In {each.path}: {error}") from None
    return change_of(context, list(drafts.values()))


@tool("edit")
def insert_text(
    context: ToolContext, path: str, anchor: str, text: str, where: Literal["after", "before"] = "after"
) -> Change:
    """Insert whole lines, indented as you give them, after or before the line that holds `anchor`.
    The anchor must match exactly one place, and may span lines."""
    target = context.workspace.resolve(path, writing=True)
    before = read_text(context, target, MAX_REVISED_BYTES)
    after = revised(before, with_insertion(editable(before.file), anchor, text, after=where == "after"))
    return change_of(context, [Draft(target, before, after)])


def _edited(text: Text, edits: list[Edit]) -> Text:
    for number, edit in enumerate(edits, 1):
        try:
            text = Text(*replace(text.data, text.file, edit.old, edit.new))
        except BadInput as error:
            raise BadInput(f"Edit {number} of {len(edits)}: {error}") from None
    return text
