"""Tools that show a file or a folder."""

import contextlib
import difflib
import os
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from yuba.agent.tools import Attachment, Output, ToolContext
from yuba.core.errors import BadInput, YubaError
from yuba.core.events import Seen
from yuba.features.coding.fenced import tool
from yuba.workspace import files
from yuba.workspace.paths import Workspace

MAX_MEDIA_BYTES = {"image": 3_750_000, "other": 15_000_000}
"""In base64, these are the 5 MB and 20 MB that providers allow."""
_MEDIA = re.compile(r"image/(png|jpeg|gif|webp)|application/pdf|audio/.*|video/.*")
PAGE_LINES = 2000
EMPTY_FILE = "(The file is empty.)"
MAX_ENTRIES = 500
COUNT_LINES_UP_TO = 2 * 1024 * 1024


@tool("read")
def read_file(
    context: ToolContext,
    path: str,
    offset: Annotated[int, Meta(ge=0, description="First line, from 1")] = 1,
    limit: Annotated[int, Meta(ge=1, description="Number of lines")] = PAGE_LINES,
) -> Output:
    """Read a text file, image, PDF, audio or video. Each line's number and tab are not part of the file."""
    target = context.workspace.resolve(path)
    data = files.read(target)
    if data is None:
        raise missing(context.workspace, target)
    if media_type := _media_type(data):
        return _as_media(context.workspace.name_of(target), media_type, data)
    return _page(target, data, offset, limit, context.result_limit)


@tool("read")
def read_files(context: ToolContext, paths: Annotated[list[str], Meta(min_length=1, max_length=50)]) -> Output:
    """Read several text files, with line numbers. The long ones are cut to share the room, and say how to go on."""
    found: dict[str, tuple[Path, int]] = {}
    parts: dict[str, Output] = {}
    for path in paths:
        with _noting_failure(parts, path):
            target = context.workspace.resolve(path)
            if not target.exists():
                raise missing(context.workspace, target)
            found[path] = target, target.stat().st_size
    room = context.result_limit - sum(len(path) + 12 for path in paths) - sum(len(each.text) for each in parts.values())
    for done, (path, (target, _)) in enumerate(sorted(found.items(), key=lambda item: item[1][1])):
        with _noting_failure(parts, path):
            parts[path] = _page(target, files.read(target) or b"", 1, PAGE_LINES, room // (len(found) - done))
        room -= len(parts[path].text)
    text = "\n\n".join(f"==> {path} <==\n{parts[path].text}" for path in dict.fromkeys(paths))
    seen = tuple(each for part in parts.values() for each in part.seen) if len(text) <= context.result_limit else ()
    return Output(text, all(part.failed for part in parts.values()), seen)


@contextlib.contextmanager
def _noting_failure(parts: dict[str, Output], path: str) -> Iterator[None]:
    try:
        yield
    except (YubaError, OSError) as error:
        parts[path] = Output(f"[Not read: {error}]", failed=True)


def _page(target: Path, data: bytes, offset: int, limit: int, room: int) -> Output:
    text = files.as_text(target, data).plain
    total = _count_lines(text)
    first = max(offset, 1)
    if first > max(total, 1):
        raise BadInput(f"There is no more: {target.name} ends at line {total:,}.")

    shown: list[str] = []
    size, end = 0, min(total, first - 1 + limit)
    for number, line in enumerate(text.split("\n", end)[first - 1 : end], first):
        entry = f"{number}\t{line}"
        if shown and size + len(entry) > room - 200:
            break
        shown.append(entry)
        size += len(entry) + 1
    last = first + len(shown) - 1
    if last < total:
        shown.append(f"[Lines {first}-{last} of {total}. Go on with offset={last + 1}.]")
    elif len(shown) == limit:
        shown.append("[End of file.]")

    whole_lines = size <= room
    seen = (Seen(str(target), files.digest(data), first, None if last == total else last),) if whole_lines else ()
    return Output("\n".join(shown) or EMPTY_FILE, seen=seen)


def _media_type(data: bytes) -> str | None:
    """From the bytes, since a provider refuses an image whose stated type is wrong."""
    if b"\0" not in data[:8192] and not data.startswith(b"%PDF-"):
        return None  # text that only starts like one of these formats
    import filetype  # type: ignore[import-untyped]

    found: str | None = filetype.guess_mime(data[:8192])
    return found if found and _MEDIA.fullmatch(found) else None


def _as_media(name: str, media_type: str, data: bytes) -> Output:
    limit = MAX_MEDIA_BYTES["image" if media_type.startswith("image/") else "other"]
    if len(data) > limit:
        raise BadInput(f"{name} is {len(data):,} bytes, and a model can be sent {limit:,}. Make a smaller copy.")
    return Output(f"{name} ({media_type}, {len(data):,} bytes)", attachment=Attachment(name, media_type, data))


@tool("read")
def list_dir(context: ToolContext, path: str = ".") -> Output:
    """List a folder, with each file's size and line count."""
    target = context.workspace.resolve(path)
    if not target.exists():
        raise missing(context.workspace, target)
    if not target.is_dir():
        raise BadInput(f"{path} is a file. Use read_file to see what it holds.")
    with os.scandir(target) as scan:
        entries = sorted(scan, key=lambda entry: (not entry.is_dir(follow_symlinks=False), entry.name.casefold()))
    lines = [_describe(context.workspace, entry) for entry in entries[:MAX_ENTRIES]]
    if len(entries) > MAX_ENTRIES:
        lines.append(f"[{MAX_ENTRIES} of {len(entries):,} entries. Use find_files with a pattern for the others.]")
    if target == context.workspace.root and context.workspace.others:
        lines.append(f"[Other roots: {', '.join(f'{name}:/' for name in context.workspace.others)}]")
    return Output("\n".join(lines) or "(The folder is empty.)")


def _describe(workspace: Workspace, entry: os.DirEntry[str]) -> str:
    path = Path(entry.path)
    if entry.is_symlink():
        return f"{entry.name} -> {path.readlink()}"
    if entry.is_dir():
        return f"{entry.name}/"
    with contextlib.suppress(OSError):
        if entry.is_file() and not workspace.is_secret(path):
            size = entry.stat().st_size
            if size <= COUNT_LINES_UP_TO:
                with contextlib.suppress(BadInput):
                    count = _count_lines(files.as_text(path, files.read(path) or b"").plain)
                    return f"{entry.name} ({size:,} bytes, {count:,} line{'' if count == 1 else 's'})"
            return f"{entry.name} ({size:,} bytes)"
    return entry.name


def _count_lines(text: str) -> int:
    return text.count("\n") + (not text.endswith("\n")) if text else 0


def missing(workspace: Workspace, path: Path) -> BadInput:
    if "\ufffd" in str(path):
        return BadInput("This name is not valid UTF-8, so file tools cannot open it. Rename it with run_command.")
    siblings = {each.name.casefold(): each for each in path.parent.iterdir()} if path.parent.is_dir() else {}
    nearest = difflib.get_close_matches(path.name.casefold(), siblings, 1)
    hint = f"Did you mean {workspace.name_of(siblings[nearest[0]])}?" if nearest else "Look for it with find_files."
    return BadInput(f"{workspace.name_of(path)} does not exist. {hint}")
