"""Brings the index of one root up to date."""

import asyncio
import signal
import sys
from pathlib import Path

from yuba.core.errors import BadInput
from yuba.workspace.languages import language_of
from yuba.workspace.paths import Workspace
from yuba.workspace.processes import Launcher
from yuba.workspace.search import Search
from yuba.workspace.symbols import IndexReport, index

MAX_FILES = 50_000
_CRASHES = (signal.SIGSEGV, signal.SIGBUS, signal.SIGABRT, signal.SIGALRM)
_DEPENDENCIES = ("node_modules", ".venv", ".tox", "__pycache__")


async def update_root(launcher: Launcher, workspace: Workspace, root: Path, folder: Path) -> IndexReport:
    search = Search(launcher, workspace, root, root, skipping=_DEPENDENCIES)
    listed, warning = await search.relative_names()
    code, waiting = await asyncio.to_thread(_queue, folder, root, listed)
    if code is None:
        return IndexReport(0, 0, 0, warning)
    if waiting:
        await _parse(launcher, folder, root)
    files, symbols, left = await asyncio.to_thread(_counts, folder)
    if code > MAX_FILES:
        warning = f"{root} has {code:,} source files, and only the {MAX_FILES:,} nearest its top are indexed."
    elif left and symbols >= index.MAX_SYMBOLS:
        warning = f"The index of {root} is full at {index.MAX_SYMBOLS:,} symbols, so {left:,} files are left out."
    return IndexReport(files, symbols, max(0, waiting - left), warning)


def _queue(folder: Path, root: Path, listed: list[str]) -> tuple[int | None, int]:
    """Returns how many source files there are (None if no index is needed), and how many wait to be parsed."""
    code = [name for name in listed if language_of(name)]
    if not code and not folder.exists():
        return None, 0
    chosen = sorted(code, key=lambda name: (name.count("/"), name))[:MAX_FILES] if len(code) > MAX_FILES else code
    stamps = {name: stamp for name in chosen if (stamp := index.stamp_of(f"{root}/{name}"))}

    def reconcile() -> tuple[int, int]:
        index.create(folder, root)
        with index.opened(folder) as stored:
            stored.reconcile(stamps)
            return len(code), len(stored.waiting())

    try:
        return reconcile()
    except BadInput:
        return reconcile()  # a damaged index has been thrown away by now


def _counts(folder: Path) -> tuple[int, int, int]:
    with index.opened(folder) as stored:
        return *stored.counts(), len(stored.waiting())


async def _parse(launcher: Launcher, folder: Path, root: Path) -> None:
    command = [sys.executable, "-P", "-m", f"{__package__}.indexer", str(folder), str(root)]
    for _ in range(10):
        child = launcher.start(command, folder)
        try:
            await child.wait(None)
        finally:
            await child.stop()
        if (status := child.finished.result()) == 0:
            return
        if -status not in _CRASHES or not await asyncio.to_thread(_pass_over, folder):
            break
    cause = child.output.text().strip().rpartition("\n")[2] or f"status {status}"
    raise BadInput(f"Indexing {root} stopped ({cause}). Try again, or use grep.", "index")


def _pass_over(folder: Path) -> bool:
    if not (folder / "current").exists():
        return False
    with index.opened(folder) as stored:
        stored.store([(int.from_bytes((folder / "current").read_bytes()), [])])
    return True
