"""Tools that move, copy and remove files, folders and links."""

import asyncio
import errno
import os
import shutil
import stat
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

from msgspec import Meta

from yuba.agent.tools import Operation, Output, ToolContext
from yuba.core.errors import BadInput, Refused
from yuba.features.coding.fenced import tool
from yuba.features.coding.reading import missing
from yuba.workspace import files
from yuba.workspace.paths import Workspace

Destination = Annotated[str, Meta(description="The whole new path, name included")]
Overwrite = Annotated[bool, Meta(description="Let a file replace a file")]


@tool("edit")
def move_path(context: ToolContext, source: str, destination: Destination, overwrite: Overwrite = False) -> Operation:
    """Move or rename a file, a folder or a link. Folders on the way are created."""
    workspace = context.workspace
    origin = _source(workspace, source, leaving=True)
    target = _destination(workspace, origin, destination, overwrite)

    def perform() -> Output:
        replaced = _prepare(workspace, origin, target, overwrite)
        try:
            origin.replace(target)
        except OSError as error:
            if error.errno != errno.EXDEV:
                raise
            _copy(origin, target)
            _remove(origin)
        return Output(f"Moved {workspace.name_of(origin)} to {workspace.name_of(target)}{replaced}.")

    return Operation((origin, target), perform)


@tool("edit")
async def copy_path(
    context: ToolContext, source: str, destination: Destination, overwrite: Overwrite = False
) -> Operation:
    """Copy a file or a folder. A link is copied as a link. Folders on the way are created."""
    workspace = context.workspace
    origin = await workspace.in_thread(_source, workspace, source, leaving=False)
    target = await workspace.in_thread(_destination, workspace, origin, destination, overwrite)
    if await workspace.in_thread(_same_entry, origin, target):
        raise BadInput(f"On this disk, {source} and {destination} are the same file.")
    if workspace.member:
        from yuba.workspace.usage import size_of_copy

        await asyncio.to_thread(workspace.member.check_room, await workspace.in_thread(size_of_copy, origin))

    def perform() -> Output:
        replaced = _prepare(workspace, origin, target, overwrite)
        _copy(origin, target)
        return Output(f"Copied {workspace.name_of(origin)} to {workspace.name_of(target)}{replaced}.")

    return Operation((target,), perform)


@tool("edit")
def remove_path(
    context: ToolContext, path: str, recursive: Annotated[bool, Meta(description="With all that it holds")] = False
) -> Operation:
    """Remove a file, a folder or a link, but never what a link points to."""
    target = _source(context.workspace, path, leaving=True)
    if _is_folder(target) and not recursive and any(target.iterdir()):
        raise BadInput(f"{path} is a folder that is not empty. To remove all that it holds, set recursive.")

    def perform() -> Output:
        _remove(target)
        return Output(f"Removed {context.workspace.name_of(target)}.")

    return Operation((target,), perform)


def _source(workspace: Workspace, given: str, *, leaving: bool) -> Path:
    """What is done to a folder is done to all that it holds, so none of that may be protected."""
    path = workspace.resolve(given, writing=leaving, follow=False)
    if not os.path.lexists(path):
        raise missing(workspace, path)
    if leaving and _holds(path, workspace.roots):
        raise Refused(f"{given} is, or holds, a root of the workspace. Only the user can move or remove one.")
    # Replacing a link on the way to a protected path would put something else in that path's place.
    real = Path(os.path.realpath(path)) if leaving and not workspace.member else path
    guarded = [each for each in _guarded(workspace) if os.path.lexists(each)]
    if _holds(real, guarded):
        raise Refused(f"{given} leads to credentials, git's settings or Yuba's own data. Take its other parts singly.")
    for folder, folders, names in os.walk(path, onerror=_fail) if _is_folder(path) else ():
        if any(name.lower() == ".git" for name in (*folders, *names)):
            inner = workspace.name_of(Path(folder, ".git"))
            raise Refused(f"{given} holds {inner}, which file tools leave alone. Use run_command, or ask the user.")
    return path


def _destination(workspace: Workspace, origin: Path, given: str, overwrite: bool) -> Path:
    path = workspace.resolve(given, writing=True, follow=False)
    if path == origin or (_is_folder(origin) and origin in path.parents):
        raise BadInput(f"{given} is the source itself, or lies inside it. Choose another place.")
    if _is_folder(path) or (given.endswith("/") and not _is_folder(origin)):
        if not _same_entry(origin, path):
            inside = workspace.name_of(path / origin.name)
            raise BadInput(f"{given} is a folder. To go inside it, give the whole new path, such as {inside}.")
    elif os.path.lexists(path) and not _same_entry(origin, path):
        if _is_folder(origin) or workspace.is_folder(path):
            raise BadInput(f"{given} exists. Choose another name, or remove it first.")
        if not overwrite:
            raise BadInput(f"{given} exists. Choose another name, or set overwrite.")
    if _holds(path, _guarded(workspace)):
        raise Refused(f"{given} is on the way to credentials, git's settings or Yuba's own data. Choose another.")
    return path


def _prepare(workspace: Workspace, origin: Path, target: Path, overwrite: bool) -> str:
    """Look once more, make the folders on the way, and say whether a file will be replaced."""
    _destination(workspace, origin, str(target), overwrite)
    target.parent.mkdir(parents=True, exist_ok=True)
    return ", in place of the file there" if os.path.lexists(target) and not _same_entry(origin, target) else ""


def _guarded(workspace: Workspace) -> list[Path]:
    return [*workspace.secret, *(each for each in workspace.read_only if each not in workspace.roots)]


def _holds(folder: Path, paths: Iterable[Path]) -> bool:
    # Letter case is ignored, as it is by the usual file systems of macOS and Windows.
    return any(f"{path}/".lower().startswith(f"{folder}/".lower()) for path in paths)


def _is_folder(path: Path) -> bool:
    return path.is_dir() and not path.is_symlink()


def _same_entry(one: Path, other: Path) -> bool:
    """Two spellings of one name, on a disk that ignores case."""
    listed = os.path.lexists(other) and other.name in {each.name for each in other.parent.iterdir()}
    return os.path.lexists(other) and not listed and os.path.samestat(one.lstat(), other.lstat())


def _copy(origin: Path, target: Path) -> None:
    """The copy gets its name only once it is whole."""
    draft = target.with_name(f".yuba-{os.urandom(6).hex()}.tmp")
    try:
        _copy_entry(origin, draft)
        draft.replace(target)
    finally:
        if os.path.lexists(draft):
            _remove(draft)


def _copy_entry(origin: Path, target: Path) -> None:
    if stat.S_ISDIR(mode := origin.lstat().st_mode):
        target.mkdir()
        for each in origin.iterdir():
            _copy_entry(each, target / each.name)
        files.set_mode(target, stat.S_IMODE(mode))
    elif stat.S_ISLNK(mode):
        os.symlink(os.readlink(origin), target)  # noqa: PTH115, PTH211 - Path's would tidy what it points to
    elif stat.S_ISREG(mode):
        files.copy(origin, target)
    else:
        raise BadInput(f"Nothing was copied: {origin.name} is a pipe, socket or device, not a file.")


def _remove(path: Path) -> None:
    if _is_folder(path):
        shutil.rmtree(path)
    else:
        path.unlink()


def _fail(error: OSError) -> None:
    raise error
