"""Which folders a snapshot leaves out, and whether something changed in one all the same."""

import contextlib
import os
import time
from collections.abc import Collection
from pathlib import Path

from yuba.core.text import decode
from yuba.workspace import files

HISTORY = frozenset((b".git", b".hg", b".svn", b".jj"))
_ALWAYS = HISTORY | frozenset(
    b"node_modules bower_components __pycache__ .pytest_cache .mypy_cache .ruff_cache "
    b".tox .nox .gradle .terraform .pnpm-store".split()
)
_IF_IGNORED = frozenset(
    b"build _build dist out target obj vendor deps coverage htmlcov Pods DerivedData "
    b".build .cache .next .nuxt .output .parcel-cache .svelte-kit .turbo".split()
)
MARKERS = frozenset((b"pyvenv.cfg", b"conda-meta", b"CACHEDIR.TAG"))
"""A folder that holds one of these is an environment or a cache, whatever its name."""
_SYSTEM = (b"/proc", b"/sys", b"/dev")
# `git status` rewrites the index, which is no change worth reporting.
_GIT_HISTORY = (b"HEAD", b"refs", b"packed-refs", b"logs")
LOOK_FOR_S = 5


def is_left_out(root: bytes, path: bytes, name: bytes) -> bool:
    return name in _ALWAYS or path in _SYSTEM or (name in _IF_IGNORED and _is_ignored(root, path))


def _is_ignored(root: bytes, path: bytes) -> bool:
    """By the nearest .gitignore that has a say."""
    from pathspec import GitIgnoreSpec

    folder, top = Path(os.fsdecode(path)), Path(os.fsdecode(root))
    for parent in folder.parents:
        with contextlib.suppress(OSError, ValueError), files.opened(parent / ".gitignore") as rules:
            lines = decode(rules.read(files.MAX_FILE_BYTES)).plain.split("\n")
            verdict = GitIgnoreSpec.from_lines(lines).check_file(f"{folder.relative_to(parent)}/").include
            if verdict is not None:
                return verdict
        if parent == top:
            break
    return False


def changed_since(folder: Path, since_ns: int, secret: Collection[bytes]) -> bool:
    """A folder too large to look through counts as changed."""
    deadline, top = time.monotonic() + LOOK_FOR_S, bytes(folder)
    waiting = [top + b"/" + name for name in _GIT_HISTORY] if folder.name == ".git" else [top]
    if top in _SYSTEM:
        return False
    for path in waiting:
        with contextlib.suppress(OSError):
            if os.lstat(path).st_ctime_ns >= since_ns:
                return True
    while waiting:
        with contextlib.suppress(OSError), os.scandir(waiting.pop()) as entries:
            for entry in entries:
                if entry.path in secret:
                    continue
                if entry.stat(follow_symlinks=False).st_ctime_ns >= since_ns or time.monotonic() > deadline:
                    return True
                if entry.is_dir(follow_symlinks=False):
                    waiting.append(entry.path)
    return False
