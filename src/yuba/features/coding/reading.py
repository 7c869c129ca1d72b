"""Tools that show a file or a folder."""

import asyncio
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
from yuba.core.text import readable
from yuba.features.coding.fenced import tool
from yuba.workspace import files
from yuba.workspace.documents import formats
from yuba.workspace.documents.shapes import spans
from yuba.workspace.paths import Workspace

MAX_MEDIA_BYTES = {"image": 3_750_000, "other": 15_000_000}
"""In base64, these are the 5 MB and 20 MB that providers allow."""
_PICTURE = re.compile(r"image/(png|jpeg|gif|webp)")
PAGE_LINES = 2000
EMPTY_FILE = "(The file is empty.)"
MAX_ENTRIES = 500
COUNT_LINES_UP_TO = 2 * 1024 * 1024


@tool("read")
async def read_file(
    context: ToolContext,
    path: str,
    offset: Annotated[int, Meta(ge=0, description="First line, from 1")] = 1,
    limit: Annotated[int, Meta(ge=1, description="Number of lines")] = PAGE_LINES,
    page: Annotated[int, Meta(ge=0, description="A PDF page to see as a picture")] = 0,
) -> Output:
    """Read text, PDF, Office, an image, audio or video. Each line's number and tab are not part of the file."""

    def look() -> Output | tuple[str, str, bytes]:
        target = context.workspace.resolve(path)
        if (data := files.read(target)) is None:
            raise missing(context.workspace, target)
        if (media_type := formats.identify(target.name, data)) == formats.TEXT:
            return _page(target, data, offset, limit, context.result_limit)
        name = readable(context.workspace.name_of(target))
        return _as_media(name, media_type, data) if formats.is_media(media_type) else (name, media_type, data)

    if isinstance(found := await context.workspace.in_thread(look), Output):
        return found
    from yuba.workspace.documents import reader

    name, media_type, data = found
    if page and media_type == formats.PDF:
        drawn = await reader.read(context.launcher, reader.Job(name, media_type, page=page), data)
        return _as_media(f"{name}, page {page}", "image/png", drawn.pictures[page])
    document = await reader.read(context.launcher, reader.Job(name, media_type), data)
    listed = spans(document.unreadable)
    flag = f"[Pages with no text: {listed}. To see one, read this file with page=N.]\n" if listed else ""
    room = context.result_limit - len(flag)
    return Output(flag + await asyncio.to_thread(lambda: _numbered(name, document.text, offset, limit, room)[0]))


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
    shown, lines = _numbered(target.name, files.as_text(target, data).plain, offset, limit, room)
    return Output(shown, seen=(Seen(str(target), files.digest(data), *lines),) if lines else ())


def _numbered(name: str, text: str, offset: int, limit: int, room: int) -> tuple[str, tuple[int, int | None] | None]:
    """With the first and last line that it shows, unless one is too long to be shown whole."""
    total = _count_lines(text)
    first = max(offset, 1)
    if first > max(total, 1):
        raise BadInput(f"There is no more: {name} ends at line {total:,}.")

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
    return "\n".join(shown) or EMPTY_FILE, (first, None if last == total else last) if size <= room else None


def _as_media(name: str, media_type: str, data: bytes) -> Output:
    if media_type.startswith("image/") and not _PICTURE.fullmatch(media_type):
        raise BadInput(f"{name} is a binary file, of the type {media_type}. Convert it to PNG or JPEG.")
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
