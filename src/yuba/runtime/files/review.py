"""Shows what was changed: each file, its diff, and how git now stands."""

import asyncio
from collections.abc import Collection
from pathlib import Path
from typing import Literal

from msgspec import Struct

from yuba.core.changes import PathChange, State, by_path, worth_naming
from yuba.core.text import decode
from yuba.runtime.files.selection import Names, Selection, select
from yuba.runtime.files.undo import can_redo
from yuba.runtime.runtime import Runtime
from yuba.store.conversations import Conversation
from yuba.workspace import diffs
from yuba.workspace.git import GitCounts, git_counts
from yuba.workspace.snapshots.objects import Objects

MAX_FILES = 1000
MAX_TEXT_BYTES = 2 * 1024 * 1024
READ_BUDGET_BYTES = 16 * 1024 * 1024


class ChangedFile(Struct, kw_only=True):
    path: str
    status: Literal["added", "changed", "removed"]
    kind: Literal["text", "binary", "link", "folder", "unread"]
    """An `unread` file is too large to compare, or its copies have been collected."""
    added: int = 0
    removed: int = 0
    """Lines."""
    modes: str | None = None
    """Such as `644 → 755`, if they differ."""
    moved_from: str | None = None
    """A removed file with the same content."""
    uncertain: bool = False
    undone: bool = False
    diff: str | None = None
    """Only when asked for."""


class Review(Struct, kw_only=True):
    files: list[ChangedFile]
    total: int
    """Only the first 1,000 are listed."""
    not_covered: list[str]
    git: GitCounts | None = None
    can_redo: bool = False
    version: str | None = None
    """For a scratch copy: pass it on when applying, so that only what was reviewed is applied."""


async def review(
    runtime: Runtime,
    conversation: Conversation,
    selection: Selection,
    *,
    with_diffs: bool = False,
    with_git: bool = True,
) -> Review:
    services, owner_id = runtime.services, conversation.owner_id
    names, tracker = Names(services, conversation), services.tracker(owner_id)
    await tracker.catch_up()
    found, redoable = await runtime.database.read(
        owner_id, lambda tx: (select(tx, conversation.id, selection, names), can_redo(tx, conversation.id))
    )
    standing = {each.change.path for each in found if each.undone_by is None}
    shown = [each for each in found if each.undone_by is None or each.change.path not in standing]
    result = await asyncio.to_thread(
        describe,
        tracker.snapshots.objects,
        [each.change for each in shown],
        names,
        with_diffs,
        uncertain={each.change.path for each in shown if each.uncertain},
        undone={each.change.path for each in shown} - standing,
    )
    result.can_redo = redoable
    if with_git and (workspace := services.workspace_of(owner_id, conversation.id, conversation)).root.is_dir():
        result.git = await git_counts(services.launcher, services.sandbox, workspace)
    return result


def describe(
    objects: Objects,
    changes: list[PathChange],
    names: Names,
    with_diffs: bool,
    *,
    uncertain: Collection[Path] = (),
    undone: Collection[Path] = (),
) -> Review:
    chains = {path: chain for path, chain in by_path(changes).items() if chain}
    overall = worth_naming(
        [PathChange(path, chain[0].before, chain[-1].after) for path, chain in sorted(chains.items())]
    )
    not_covered = {path for path, chain in chains.items() if not all(change.is_covered for change in chain)}
    covered = [change for change in overall if change.path not in not_covered]
    gone = {each.before.digest: each.path for each in covered if each.before and each.before.size and not each.after}
    files, budget = [], READ_BUDGET_BYTES
    for change in covered[:MAX_FILES]:
        before, after = change.before, change.after
        file = ChangedFile(
            path=names(change.path),
            status="changed" if before and after else "removed" if before else "added",
            kind="unread",
            uncertain=change.path in uncertain,
            undone=change.path in undone,
        )
        if before and after and before.kind == after.kind and before.mode != after.mode:
            file.modes = f"{before.mode:o} → {after.mode:o}"
        if after and not before and after.digest in gone:
            file.moved_from = names(gone.pop(after.digest))
        sizes = [state.size for each in chains[change.path] for state in (each.before, each.after) if state]
        if max(sizes) <= MAX_TEXT_BYTES and sum(sizes) <= budget:
            budget -= sum(sizes)
            _compare(objects, file, chains[change.path], with_diffs)
        files.append(file)
    return Review(
        files=files, total=len(covered), not_covered=[names(path) for path in sorted(not_covered)][:MAX_FILES]
    )


def _compare(objects: Objects, file: ChangedFile, chain: list[PathChange], with_diff: bool) -> None:
    """There are several changes if someone else edited the file between them, and their edit is not shown."""
    from rapidfuzz.distance import LCSseq

    def contents(state: State | None) -> bytes | None:
        return objects.get(state.digest) if state and state.kind != "folder" else b""

    parts = []
    for change in chain:
        old, new = contents(change.before), contents(change.after)
        if old is None or new is None:
            return
        if (before := decode(old)).is_binary | (after := decode(new)).is_binary:
            file.kind = "binary"
            return
        old_lines, new_lines = before.readable.splitlines(keepends=True), after.readable.splitlines(keepends=True)
        kept = LCSseq.similarity(old_lines, new_lines)
        file.added, file.removed = file.added + len(new_lines) - kept, file.removed + len(old_lines) - kept
        if with_diff and old_lines != new_lines:
            parts.append(diffs.unified(file.path, before.readable if change.before else None, after.readable))
    state = chain[-1].after or chain[0].before
    file.kind = state.kind if state and (state.kind == "link" or state.kind == "folder") else "text"
    file.diff = "\n".join(parts) or None
