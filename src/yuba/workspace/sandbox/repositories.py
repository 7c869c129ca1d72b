"""Finds the git repositories of a workspace, and the files through which each could make git run a program."""

import functools
import os
import stat
import subprocess
from collections import deque
from collections.abc import Iterable, Iterator
from pathlib import Path

from msgspec import Struct

from yuba.workspace.sandbox.toolchains import program

MAX_FOLDERS, MAX_DEPTH = 400, 3
MAX_UNTRACKED = 300
_NOT_SEARCHED = frozenset({".git", "node_modules", ".venv", "venv", "__pycache__", "target", ".cache"})
_SUBMODULE_MODE = (0o160000).to_bytes(4)
Entries = list[tuple[str, str]]


def git(*arguments: str, folder: Path | str = "/") -> list[str]:
    """The NUL-separated answer of a git command that only reads, and runs nothing of the repository's."""
    if (found := program("git")) is None:
        return []
    kept = ("HOME", "XDG_CONFIG_HOME", "GIT_CONFIG_GLOBAL", "GIT_CONFIG_SYSTEM")
    try:
        done = subprocess.run(
            [found, "-c", "core.fsmonitor=false", "-c", "protocol.allow=never", *arguments],
            cwd=folder,
            env={name: os.environ[name] for name in kept if name in os.environ},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            timeout=10,
        )
    except (OSError, subprocess.TimeoutExpired):
        return []
    return os.fsdecode(done.stdout).split("\0")[:-1]


def git_config(*source: str, folder: Path | str = "/") -> Entries:
    split = (entry.partition("\n") for entry in git("config", *source, "--list", "-z", folder=folder))
    return [(key, value if has_value else "true") for key, has_value, value in split]


def config_text(entries: Entries) -> str:
    def quoted(text: str) -> str:
        return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("\n", "\\n") + '"'

    lines, last = [], None
    for key, value in entries:
        heading, _, name = key.rpartition(".")
        section, dot, subsection = heading.partition(".")
        if heading != last:
            lines.append(f"[{section} {quoted(subsection)}]" if dot else f"[{section}]")
        lines.append(f"\t{name} = {quoted(value)}")
        last = heading
    return "".join(f"{line}\n" for line in lines)


def stamp(path: str) -> tuple[int, ...] | None:
    """Changes whenever the file does."""
    try:
        about = os.lstat(path)
    except OSError:
        return None
    return about.st_ino, about.st_ctime_ns, about.st_size, about.st_mode


def content(path: str) -> bytes:
    """Empty for anything but a plain file: a pipe in its place would hang the reader."""
    try:
        with open(os.open(path, os.O_RDONLY | os.O_NONBLOCK), "rb") as file:
            return file.read(1 << 28) if stat.S_ISREG(os.fstat(file.fileno()).st_mode) else b""
    except OSError:
        return b""


def entries_of(config: str) -> Entries:
    return _entries_of(config, stamp(os.path.realpath(config)))


@functools.lru_cache(256)
def _entries_of(config: str, _stamp: object) -> Entries:
    return git_config("--file", config) if os.path.isfile(config) else []


def pointed_to(file: str) -> str | None:
    """The real path that a `.git`, `commondir` or `gitdir` file names."""
    named = os.fsdecode(content(file)).removeprefix("gitdir: ").rstrip("\r\n")
    return os.path.realpath(os.path.join(os.path.dirname(file), named)) if named and "\0" not in named else None


def checkouts(root: str) -> list[str]:
    """The folders that hold a `.git`: those near the top, and at any depth those that another has in its index."""
    found, waiting = [], deque([(root, 0)])
    for _ in range(MAX_FOLDERS):
        if not waiting:
            break
        folder, depth = waiting.popleft()
        has_git, inside = _listing(folder, stamp(folder))
        if has_git:
            found.append(folder)
        if depth < MAX_DEPTH:
            waiting.extend((each, depth + 1) for each in inside[:MAX_FOLDERS])
    for checkout in found:
        found += [each for each in submodules(checkout) if each not in found and os.path.lexists(f"{each}/.git")]
    return found


@functools.lru_cache(8192)
def _listing(folder: str, _stamp: object) -> tuple[bool, list[str]]:
    try:
        with os.scandir(folder) as entries:
            inside = [
                each.path for each in entries if each.name not in _NOT_SEARCHED and each.is_dir(follow_symlinks=False)
            ]
    except OSError:
        inside = []
    return os.path.lexists(f"{folder}/.git"), sorted(inside)


def submodules(checkout: str) -> list[str]:
    index = f"{git_folder(checkout)}/index"
    return _submodules(checkout, index, stamp(index))


@functools.lru_cache(256)
def _submodules(checkout: str, index: str, _stamp: object) -> list[str]:
    listing = content(index)
    if _SUBMODULE_MODE not in listing and b"link" not in listing[-65536:]:  # a split index keeps entries elsewhere
        return []
    listed = git("ls-files", "--stage", "-z", folder=checkout)
    paths = [os.path.join(checkout, each.partition("\t")[2]) for each in listed if each.startswith("160000 ")]
    return [path for path in paths if os.path.realpath(path) == path]


def git_folder(checkout: str) -> str:
    return pointed_to(f"{checkout}/.git") or os.path.realpath(f"{checkout}/.git")


def common_folder(folder: str) -> str:
    return pointed_to(f"{folder}/commondir") or folder


def with_dependants(folder: str) -> Iterator[str]:
    """A git folder, with those of its worktrees and submodules."""
    yield folder
    for kind in ("worktrees", "modules"):
        for inner, folders, files in () if os.path.islink(f"{folder}/{kind}") else os.walk(f"{folder}/{kind}"):
            if "HEAD" in files:
                folders.clear()
                yield from with_dependants(inner)


def named_by(entries: Entries, config: str, checkout: str) -> Iterator[str]:
    """The hook folders and further settings that a config file points to."""
    for key, value in entries:
        if key == "core.hookspath" and value:
            hooks = os.path.normpath(os.path.join(checkout, os.path.expanduser(value)))
            # Husky's hooks, in `.husky/_`, only run the scripts of the same name one folder up.
            yield os.path.dirname(hooks) if hooks.endswith("/_") else hooks
        elif key.startswith(("include.", "includeif.")) and key.endswith(".path"):
            yield os.path.normpath(os.path.join(os.path.dirname(config), os.path.expanduser(value)))


class Outside(Struct, frozen=True):
    """The parts of a root's repository that lie outside it, and that committing needs."""

    checkout: str | None = None
    write: tuple[str, ...] = ()
    untracked: tuple[str, ...] = ()


def outside(root: Path, secret: Iterable[Path]) -> Outside:
    """A `.git` file counts only if its repository points back, as a command could have written one."""
    top = next((each for each in (root, *root.parents) if os.path.lexists(each / ".git")), None)
    if top is None or os.path.islink(top / ".git"):
        return Outside()
    folder = git_folder(str(top))
    if folder != str(top / ".git") and not _points_back(folder, str(top)):
        return Outside()
    common = common_folder(folder)
    write = (folder, common) if os.path.dirname(folder) == f"{common}/worktrees" else (folder,)
    if top == root:
        return Outside(None, write)
    if Path.home().resolve().is_relative_to(top) or any(map(root.is_relative_to, secret)):
        return Outside()
    # Git must see the other tracked files, or `commit -a` would record them as deleted. Its history shows them anyway.
    others = [top / name for name in git("ls-files", "--others", "--directory", "-z", folder=top)]
    untracked = tuple(str(path) for path in others if not path.is_relative_to(root) and not path.is_symlink())
    if len(untracked) > MAX_UNTRACKED or not git("ls-files", "-z", folder=root):
        return Outside()
    return Outside(str(top), write, untracked)


def _points_back(folder: str, checkout: str) -> bool:
    trees = [value for key, value in entries_of(f"{folder}/config") if key == "core.worktree"]
    named = [os.path.realpath(os.path.join(folder, tree)) for tree in trees]
    return checkout in named or pointed_to(f"{folder}/gitdir") == f"{checkout}/.git"
