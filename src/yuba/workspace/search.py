"""Finds files and text with ripgrep, leaving out what is ignored or protected."""

import asyncio
import functools
import os
import re
import subprocess
import sysconfig
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable
from pathlib import Path

from msgspec import Struct

from yuba.core.errors import BadInput, NotConfigured
from yuba.core.text import decode, readable
from yuba.workspace import files
from yuba.workspace.capture import KEPT_BYTES, Capture
from yuba.workspace.paths import Workspace
from yuba.workspace.processes import Launcher

TIMEOUT_S = 60
MAX_LISTING_BYTES = 64 * 1024 * 1024
_ALWAYS = ("--no-config", "--hidden", "--no-require-git", "--null", "--color=never")
# ripgrep goes by the names that browsers use.
_BROWSER_NAMES = {"cp932": "shift_jis", "cp949": "euc-kr", "cp874": "windows-874", "big5hkscs": "big5"}


class Found(Struct):
    by_file: dict[str, str]
    warning: str
    """Says why the search may have missed something."""


class _Start(Capture):
    """Keeps only the start of the output."""

    def __init__(self, limit: int) -> None:
        super().__init__()
        self._limit = limit

    def add(self, chunk: bytes) -> None:
        self.size += len(chunk)
        self.head += chunk[: self._limit - len(self.head)]


class Search:
    """Of one file or folder, with `glob` taken from `root`. Files are named as `Workspace.name_of` does."""

    def __init__(
        self,
        launcher: Launcher,
        workspace: Workspace,
        root: Path,
        start: Path,
        glob: str = "",
        skipping: Iterable[str] = (),
    ) -> None:
        self._launcher, self._workspace, self._root = launcher, workspace, root
        self._start, self._one_file = f"./{start.relative_to(root)}".removesuffix("/."), start.is_file()
        self._selection, self._filters = _selecting(glob, root), [f"--glob=!{name}" for name in (".git", *skipping)]
        for path in workspace.secret:
            if str(path).startswith(str(root)) and path.is_relative_to(root):
                self._filters.append(f"--iglob=!/{_literal(path.relative_to(root).as_posix())}")

    async def names(self) -> Found:
        names, warning = await self.relative_names()
        return Found(self._named(await self._not_ignored(dict.fromkeys(names, ""))), warning)

    async def relative_names(self) -> tuple[list[str], str]:
        output, warning = await self._run("--files", "--", self._start)
        return _names(output), warning

    async def text(self, pattern: str, options: list[str]) -> Found:
        """For each file, its numbered lines, or with `--count` how many match."""
        asked = ["--crlf", "--with-filename", "--heading", "--line-number", *options, f"--regexp={pattern}"]
        asked += ["--text"] if self._one_file else []  # a log that was asked for by name may hold a NUL
        output, warning = await self._run(*asked, "--", self._start)
        found = _by_file(output) if _is_utf8(output) else await asyncio.to_thread(_by_file, output)
        if not pattern.isascii():
            for encoding, names in (await self._in_legacy_encodings()).items():
                output, _ = await self._run(f"--encoding={encoding}", *asked, "--", *names)
                found |= _by_file(output)
        return Found(self._named(await self._not_ignored(found)), warning)

    def _named(self, found: dict[str, str]) -> dict[str, str]:
        workspace, root = self._workspace, self._root
        if root == workspace.root:
            return found
        if any(root in other.parents for other in workspace.roots):
            return {workspace.name_of(root / name): text for name, text in found.items()}
        prefix = workspace.name_of(root / "_")[:-1]
        return {prefix + name: text for name, text in found.items()}

    async def _not_ignored(self, found: dict[str, str]) -> dict[str, str]:
        """A glob overrides .gitignore, so what it found is held against a listing that was made without it."""
        if not found or not any(each.startswith("--glob") for each in self._selection):
            return found
        output, warning = await self._run("--files", "--", self._start, selecting=False)
        listed = set(_names(output))
        return found if warning else {name: text for name, text in found.items() if name in listed}

    async def _in_legacy_encodings(self) -> dict[str, list[str]]:
        """`.` matches no byte that is not UTF-8, so these are the files where a non-ASCII pattern would miss."""
        output, _ = await self._run("--files-with-matches", "--invert-match", "--regexp=^.*$", "--", self._start)

        def group() -> dict[str, list[str]]:
            groups = defaultdict(list)
            for name in map(os.fsdecode, output.split(b"\0")[:-1]):
                with files.opened(self._root / name) as file:
                    encoding = decode(file.read(files.MAX_FILE_BYTES)).encoding
                groups[_BROWSER_NAMES.get(encoding, "euc-jp" if "euc_j" in encoding else encoding)].append(name)
            return groups

        return await self._workspace.in_thread(group)

    async def _run(self, *arguments: str, selecting: bool = True) -> tuple[bytes, str]:
        command = [_ripgrep(), *_ALWAYS, *(self._selection if selecting else ()), *self._filters, *arguments]
        popen: Callable[..., subprocess.Popen[bytes]] = subprocess.Popen
        spawn = functools.partial(self._workspace.fenced, popen)
        child = self._launcher.start(command, self._root, split_errors=True, spawn=spawn)
        child.output = _Start(MAX_LISTING_BYTES if "--files" in arguments else KEPT_BYTES)
        try:
            in_time = await child.wait(TIMEOUT_S)
        finally:
            await child.stop()
        complaint = child.errors.text().strip()[:600] if child.finished.result() == 2 else ""
        if complaint and not child.output.size and "(os error" not in complaint and "No files were" not in complaint:
            raise BadInput(complaint.removeprefix("rg: "))
        return bytes(child.output.head), _warning(child.output, in_time, complaint)


def searches(launcher: Launcher, workspace: Workspace, start: Path | None = None, glob: str = "") -> list[Search]:
    """With no `start`, one for each root, or for the one root that the glob names."""
    name, colon, rest = glob.partition(":")
    named = workspace.others.get(name) if colon else None
    glob = rest.lstrip("/") if named else glob
    if start:
        return [Search(launcher, workspace, workspace.root_of(start), start, glob)]
    if named:
        roots = [named]
    elif glob.startswith("/") and any(map(Path(glob).is_relative_to, workspace.roots)):
        roots = [workspace.root_of(Path(glob))]
    else:
        roots = list(dict.fromkeys(workspace.roots))
    searchable = (root for root in roots if root.is_dir() and not workspace.is_secret(root))
    return [Search(launcher, workspace, root, root, glob) for root in searchable]


async def merged(parts: Iterable[Awaitable[Found]]) -> Found:
    found = [await part for part in parts]
    by_file = {name: text for part in found for name, text in part.by_file.items()}
    return Found(by_file, " ".join(dict.fromkeys(part.warning for part in found if part.warning)))


async def list_files(launcher: Launcher, workspace: Workspace, glob: str = "") -> Found:
    return await merged(search.names() for search in searches(launcher, workspace, glob=glob))


def _warning(output: Capture, in_time: bool, complaint: str) -> str:
    if not in_time:
        return f"The search was stopped after {TIMEOUT_S} seconds. Narrow it."
    if output.size > len(output.head):
        return f"There were {output.size:,} bytes of results, and only the first were kept. Narrow the search."
    return f"Some places could not be searched: {complaint}" if "(os error" in complaint else ""


def _selecting(glob: str, root: Path) -> list[str]:
    if not glob:
        return []
    glob = glob.removeprefix(f"{root}/").removeprefix("./")
    # A real name that looks like a pattern, such as a route's [id], means itself.
    parts = glob.split("/")
    glob = "/".join(
        _literal(part) if os.path.lexists(root.joinpath(*parts[:end])) else part for end, part in enumerate(parts, 1)
    )
    # A file type respects .gitignore by itself, but cannot name folders.
    if "/" in (name := glob.removeprefix("**/")) or ":" in name or name.startswith("!"):
        return [f"--glob={glob}"]
    return [f"--type-add=wanted:{name}", "--type=wanted"]


def _literal(name: str) -> str:
    return re.sub(r"([][*?{}\\ ])", r"\\\1", name)


def _names(output: bytes) -> list[str]:
    return readable(os.fsdecode(b"\0" + output)).replace("\0./", "\0").split("\0")[1:-1]


def _by_file(output: bytes) -> dict[str, str]:
    """Each file's part is its name, a NUL, and lines that start with a number or are a `--` gap."""
    parts = re.findall(rb"([^\0]++)\0((?:[0-9-][^\n]*+\n)*+)(?:\r?\n)?", output)
    names = _names(b"".join(name + b"\0" for name, _ in parts))
    return {name: _plain(lines).rstrip("\n") for name, (_, lines) in zip(names, parts, strict=True)}


def _plain(lines: bytes) -> str:
    """ripgrep has matched them as UTF-8, so only those that are not need their encoding found."""
    if not _is_utf8(lines := lines.replace(b"\0", b"\\0")):
        return decode(lines).plain
    return (lines.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in lines else lines).decode()


def _is_utf8(data: bytes) -> bool:
    return data.isascii() or data.decode(errors="ignore").encode() == data


@functools.cache
def _ripgrep() -> str:
    for scheme in (sysconfig.get_default_scheme(), sysconfig.get_preferred_scheme("user")):
        if (path := Path(sysconfig.get_path("scripts", scheme)) / "rg").exists():
            return str(path)
    raise NotConfigured("ripgrep, which comes with Yuba, is missing. Install Yuba again.")
