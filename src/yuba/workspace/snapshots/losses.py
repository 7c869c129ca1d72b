"""What an undo cannot bring back, and so which of the files that it would remove may be all that is left of it."""

import contextlib
import os
from pathlib import Path

from yuba.core.changes import PathChange, State, by_path, kind_of, uncopied_moves
from yuba.workspace.snapshots.objects import Objects
from yuba.workspace.snapshots.replay import state_of
from yuba.workspace.snapshots.trees import LEFT_OUT

Timed = tuple[int, PathChange]
"""A change, with the number of its step."""


def last_traces(objects: Objects, made: list[Timed], began_ns: int) -> set[Path]:
    """`made` is in the order in which it happened, the first of it after `began_ns`."""
    chains = by_path([change for _, change in made])
    net = [PathChange(path, chain[0].before, chain[-1].after) for path, chain in chains.items() if chain]
    moved, step_of = uncopied_moves(chains), {change.path: step for step, change in made}
    first_step_of = {change.path: step for step, change in reversed(made)}
    new = {each.path: each.after for each in net if each.after and _has_new_contents(each)}
    present = {state.digest for state in new.values()}
    last_lost_file, lost_folders, returning, displaced = -1, set[int](), set[str](), set[str]()
    for change in net:
        if (old := change.before) is None or change.path in moved:
            continue
        if old == LEFT_OUT:
            lost_folders |= set() if change.after == LEFT_OUT else {step_of[change.path]}
        elif _is_lost(objects, old, change.after):
            last_lost_file = max(last_lost_file, step_of[change.path])
        elif old.digest in present:
            (displaced if _is_taken(change, chains) else returning).add(old.digest)
    dug_into = any(each.before == each.after == LEFT_OUT and each.path.name != ".git" for each in net)
    return {
        path
        for path, state in new.items()
        if state.digest not in returning
        and (
            state.digest in displaced
            or first_step_of[path] <= last_lost_file
            or first_step_of[path] in lost_folders
            or (dug_into and _is_older(path, began_ns))
        )
    }


def _has_new_contents(change: PathChange) -> bool:
    old, new = change.before, change.after
    return change.is_covered and bool(new and new.kind == "file" and new.size) and kind_of(old) != "file"


def _is_lost(objects: Objects, old: State, new: State | None) -> bool:
    if old.kind == "uncovered":
        return new is None or new.size < old.size
    return old.kind == "file" and not (new and new.digest == old.digest) and not objects.has(old.digest)


def _is_taken(change: PathChange, chains: dict[Path, list[PathChange]]) -> bool:
    """Whether something else has since been put where this is to return to."""
    if os.path.realpath(change.path.parent) != str(change.path.parent):
        return not any(parent in chains for parent in change.path.parents)
    with contextlib.suppress(OSError):
        now = state_of(change.path)
        return now is not None and now.digest not in [state.digest for state in (change.before, change.after) if state]
    return True


def _is_older(path: Path, than_ns: int) -> bool:
    """A file that was moved keeps its time."""
    with contextlib.suppress(OSError):
        return path.lstat().st_mtime_ns < than_ns
    return False
