"""Turns new contents for files into what an `edit` tool returns: the writes, their diff and a report."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from yuba.agent.tools import Change, Output, ToolContext, Write
from yuba.core.errors import BadInput
from yuba.core.events import Seen
from yuba.core.text import Decoded, readable
from yuba.features.coding.reading import missing
from yuba.workspace import diffs, files
from yuba.workspace.edits import revise

MAX_REVISED_BYTES = 8 * 1024 * 1024
"""For the tools that work through a whole file line by line."""


class Text(Struct, frozen=True):
    """One state of a file."""

    data: bytes
    file: Decoded


class Draft(Struct, frozen=True):
    path: Path
    before: Text | None
    after: Text
    verb: str = "Edited"
    remark: str = ""
    dictated: bool = False
    """Whether the model gave all of the new content, and so knows it."""


EMPTY = Text(b"", Decoded("", "utf-8"))


def read_text(context: ToolContext, path: Path, limit: int = files.MAX_FILE_BYTES) -> Text:
    if (data := files.read(path)) is None:
        raise missing(context.workspace, path)
    if len(data) > limit:
        raise BadInput(f"{path.name} is over this tool's limit of {limit >> 20} MB. Use edit_file or run_command.")
    return Text(data, files.as_text(path, data))


def revised(before: Text, text: str) -> Text:
    return Text(*revise(before.data, before.file, text))


def has_seen(context: ToolContext, path: Path, data: bytes) -> bool:
    return context.seen.get(str(path)) == Seen(str(path), files.digest(data))


def change_of(context: ToolContext, drafts: Sequence[Draft]) -> Change:
    from yuba.workspace.syntax import break_in

    writes, shown, reports, seen = [], [], [], []
    for draft in drafts:
        path, before, after = draft.path, draft.before, draft.after
        name = readable(context.workspace.name_of(path))
        writes.append(Write(path, files.digest(before.data) if before else None, after.data))
        shown.append(diffs.unified(name, before.file.readable if before else None, after.file.readable))
        added, removed = (shown[-1].count(f"\n{sign}") for sign in "+-")
        reports.append(f"{draft.verb} {name} (+{added - 1} -{removed} lines). {draft.remark}".rstrip())
        if fault := break_in(name, before.file if before else None, after.file):
            reports.append(f"Warning: {name} now has a syntax error at line {fault.line}: {fault.why}")
        if draft.dictated or (before and has_seen(context, path, before.data)):
            seen.append(Seen(str(path), files.digest(after.data)))
    return Change(tuple(writes), "\n".join(shown), Output("\n".join(reports), seen=tuple(seen)))
