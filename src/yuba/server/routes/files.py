"""A workspace's files, to look at: its folders, what a file holds, and the paths that `@` can complete."""

import contextlib
import os
import re
import stat
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Literal, TypeAlias

from litestar import Response, get
from litestar.params import QueryParameter
from msgspec import Struct

from yuba.core.errors import BadInput, NotFound, TooLarge
from yuba.core.text import readable
from yuba.server.routes.calls import Call, Id, runtime_of, workspace_of
from yuba.server.shapes import Page
from yuba.workspace import files
from yuba.workspace.paths import Workspace

MAX_ENTRIES = 2000
MAX_TEXT_BYTES = 2 * 1024 * 1024
MAX_IMAGE_BYTES = 20 * 1024 * 1024
_RASTERS = {
    "image/png": rb"\x89PNG\r\n\x1a\n",
    "image/jpeg": rb"\xff\xd8\xff",
    "image/gif": rb"GIF8[79]a",
    "image/webp": rb"RIFF....WEBP",
    "image/avif": rb"....ftypavi[fs]",
}
"""Told by content and never by name, so that nothing that can hold a script is served from Yuba's origin."""
_CONVERSATION = "/conversations/{conversation_id:str}"
Given: TypeAlias = Annotated[str, QueryParameter(max_length=4096)]


class FolderEntry(Struct):
    name: str
    path: str
    """As tools take it."""
    is_folder: bool


class Listing(Struct):
    items: list[FolderEntry]
    """Folders first."""
    total: int
    """Only the first 2,000 are listed."""


class FileView(Struct):
    kind: Literal["text", "image", "binary", "huge"]
    """Text over 2 MB and images over 20 MB are `huge`."""
    size: int
    modified_at: int
    text: str = ""
    encoding: str = ""


@get(f"{_CONVERSATION}/files")
async def list_folder(request: Call, conversation_id: Id, path: Given = "") -> Listing:
    """It leaves out `.git` and what is protected. `name:` is the top of a named root."""
    workspace = await workspace_of(request, conversation_id)
    return await workspace.in_thread(_list, workspace, path)


@get(f"{_CONVERSATION}/file")
async def view_file(request: Call, conversation_id: Id, path: Given) -> FileView:
    workspace = await workspace_of(request, conversation_id)
    return await workspace.in_thread(_view, workspace, path)


@get(f"{_CONVERSATION}/image", media_type="image/*")
async def get_image(request: Call, conversation_id: Id, path: Given) -> Response[bytes]:
    """A PNG, JPEG, GIF, WebP or AVIF file."""
    workspace = await workspace_of(request, conversation_id)
    return await workspace.in_thread(_image, workspace, path)


@get("/path-completions")
async def complete_path(
    request: Call,
    q: Annotated[str, QueryParameter(max_length=500)] = "",
    conversation_id: Annotated[str, QueryParameter(pattern=r"^[\w-]*$", max_length=200)] = "",
    workspace: Given = "",
) -> Page[str]:
    """The best 20 in a conversation's roots or, before there is one, in the folder `workspace`."""
    runtime = runtime_of(request)
    if conversation_id:
        place = await workspace_of(request, conversation_id)
    else:
        await runtime.services.is_member(request.user)
        folder = runtime.existing_folder(request.user, workspace or runtime.default_workspace(request.user))
        place = runtime.services.workspace(request.user, folder, {})
    with _opening(place, "") as root:
        root.stat()
    return Page([readable(path) for path in await runtime.services.completer.complete(place, q)], None)


@contextlib.contextmanager
def _opening(workspace: Workspace, given: str) -> Iterator[Path]:
    try:
        yield workspace.resolve(given)
    except FileNotFoundError:
        raise NotFound(f"There is no {given or workspace.root}. It may have been moved or removed.") from None
    except OSError as error:
        raise BadInput(f"Cannot open {given or workspace.root}: {error.strerror}.") from None


def _list(workspace: Workspace, given: str) -> Listing:
    with _opening(workspace, given) as folder, os.scandir(folder) as entries:
        found = [
            (each.name, workspace.is_folder(Path(each)) if each.is_symlink() else each.is_dir())
            for each in entries
            if each.name != ".git"
        ]
    found.sort(key=lambda each: (not each[1], each[0].casefold(), each[0]))
    # Built on the path as given, so that a link or a root inside another keeps its place in the tree.
    is_top = not given or (given.endswith(":") and given[:-1] in workspace.others)
    prefix = given if is_top else f"{given.rstrip('/')}/"

    def path_of(name: str) -> str:
        is_ambiguous = not prefix and (name.startswith("~") or (":" in name and name.split(":")[0] in workspace.others))
        return readable(f"./{name}" if is_ambiguous else prefix + name)

    items = [
        FolderEntry(readable(name), path_of(name), is_folder)
        for name, is_folder in found[:MAX_ENTRIES]
        if not workspace.is_secret(folder / name)
    ]
    return Listing(items, len(items) + len(found[MAX_ENTRIES:]))


def _view(workspace: Workspace, given: str) -> FileView:
    with _opening(workspace, given) as path:
        data, status = _start_of(path, MAX_TEXT_BYTES)
    view = FileView("huge", status.st_size, status.st_mtime_ns // 10**6)
    if _raster_type(data):
        view.kind = "image" if view.size <= MAX_IMAGE_BYTES else "huge"
    elif view.size <= MAX_TEXT_BYTES:
        try:
            decoded = files.as_text(path, data)
            view.kind, view.text, view.encoding = "text", decoded.plain, decoded.encoding
        except BadInput:
            view.kind = "binary"
    return view


def _image(workspace: Workspace, given: str) -> Response[bytes]:
    with _opening(workspace, given) as path:
        data, status = _start_of(path, MAX_IMAGE_BYTES)
    if not (media_type := _raster_type(data)):
        raise BadInput(f"{given} is not a PNG, JPEG, GIF, WebP or AVIF image. Open it as a file.")
    if status.st_size > MAX_IMAGE_BYTES:
        raise TooLarge(f"{given} is over the limit of 20 MB. Open it with another program.")
    return Response(data, media_type=media_type, headers={"cache-control": "no-store"})


def _start_of(path: Path, limit: int) -> tuple[bytes, os.stat_result]:
    if not stat.S_ISREG((status := path.stat()).st_mode):
        raise BadInput(f"{readable(path.name)} is a folder, pipe, socket or device, not a file.")
    with files.opened(path) as file:
        return file.read(limit), status


def _raster_type(data: bytes) -> str | None:
    return next((name for name, start in _RASTERS.items() if re.match(start, data, re.DOTALL)), None)


ROUTES = (list_folder, view_file, get_image, complete_path)
