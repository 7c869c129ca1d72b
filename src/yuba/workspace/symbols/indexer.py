"""Parses the files that wait in an index. It is a process of its own, since a parse holds the interpreter's lock.

It may be ended at any moment, and the next one carries on from its last batch.
"""

import contextlib
import fcntl
import os
import shutil
import signal
import sys
import time
from pathlib import Path

from yuba.core.text import decode
from yuba.workspace import files
from yuba.workspace.languages import MAX_SOURCE_BYTES, language_of
from yuba.workspace.symbols import index
from yuba.workspace.symbols.definitions import Definition, definitions

BATCH_S = 0.25
SLOWEST_PARSE_S = 20
KEPT_DAYS = 30
KEPT_BYTES = 1_000_000_000
MINIFIED_LINE = 1000
_MINOR = ("macro", "variable", "constant", "field")
"""The first to go from a file that defines too much."""


def parse_waiting(folder: Path, root: Path) -> None:
    with (folder / "lock").open("ab") as lock, index.opened(folder) as stored:
        fcntl.flock(lock, fcntl.LOCK_EX)
        room = index.MAX_SYMBOLS - stored.counts()[1]
        batch: list[tuple[int, list[Definition]]] = []
        due = time.monotonic() + BATCH_S
        current = os.open(folder / "current", os.O_WRONLY | os.O_CREAT, 0o600)
        for file, name in stored.waiting():
            if room <= 0:
                break
            # If a grammar crashes or hangs on this file, Yuba learns here which one to pass over.
            os.pwrite(current, file.to_bytes(8), 0)
            signal.alarm(SLOWEST_PARSE_S)
            batch.append((file, _defined_in(root / name)))
            signal.alarm(0)
            room -= len(batch[-1][1])
            if time.monotonic() > due:
                stored.store(batch)
                batch, due = [], time.monotonic() + BATCH_S
        stored.store(batch)


def _defined_in(path: Path) -> list[Definition]:
    try:
        with files.opened(path) as file:
            decoded = decode(file.read(MAX_SOURCE_BYTES))
    except OSError:
        return []
    text, language = decoded.plain, language_of(path.name)
    minified = language != "markdown" and len(text) > MINIFIED_LINE * (text.count("\n") + 1)
    if not language or decoded.is_binary or minified:
        return []
    found = [each for each in definitions(language, text) if each.kind != "impl"]
    return sorted(found, key=lambda each: each.kind in _MINOR)[: index.MAX_SYMBOLS_IN_FILE]


def drop_old(in_use: Path) -> None:
    """Drop the indexes of roots that have gone or lain unused, and then the least recently used until the rest fit."""
    others = []
    for folder in in_use.parent.iterdir():
        with contextlib.suppress(OSError):
            note = folder / index.ROOT_NOTE
            size = sum(path.stat().st_size for path in folder.iterdir())
            others.append((note.stat().st_mtime, size, Path(os.fsdecode(note.read_bytes())).is_dir(), folder))
    total = 0
    for used, size, exists, folder in sorted(others, reverse=True):
        idle_s = time.time() - used
        if folder != in_use and (
            not exists or idle_s > KEPT_DAYS * 86400 or (total + size > KEPT_BYTES and idle_s > 600)
        ):
            shutil.rmtree(folder, ignore_errors=True)
        else:
            total += size


if __name__ == "__main__":
    os.nice(5)
    drop_old(Path(sys.argv[1]))
    parse_waiting(Path(sys.argv[1]), Path(sys.argv[2]))
