"""What the web app needs to start: whether Yuba is ready, and the folders that can be a workspace."""

import asyncio
import os
from pathlib import Path

from litestar import get
from litestar.params import FromQuery
from msgspec import Struct

from yuba import __version__
from yuba.agent.discretion import discreet
from yuba.core.errors import BadInput, Failure, NotConfigured
from yuba.core.events import Mode
from yuba.server.routes.calls import Call, runtime_of
from yuba.workspace.paths import Workspace
from yuba.workspace.sandbox import SandboxStatus

MAX_FOLDERS = 2000


class Status(Struct):
    version: str
    providers: list[str]
    """The ids of those that are switched on. A member is told of none."""
    model: str | None
    """The default model in force. None if it cannot be called."""
    problem: Failure | None
    """Why no model can be called yet (`no_provider`), or what is wrong with a file (`bad_settings`)."""
    mode: Mode
    """For new conversations, like `workspace`."""
    workspace: str
    sandbox: SandboxStatus
    """What confines commands, or why nothing does. With none, a member can run no commands."""


class Folder(Struct):
    path: str
    parent: str | None
    folders: list[str]
    """The names of the folders inside it."""


@get("/status", opt={"scope": "conversations"})
async def get_status(request: Call) -> Status:
    runtime = runtime_of(request)
    config = runtime.config.current()
    is_member = await runtime.services.is_member(request.user)
    model, problem = None, None if is_member else runtime.config.problem
    try:
        model = config.usable_model(None)
        if not is_member:
            config.check_roles()
    except NotConfigured as error:
        problem = problem or error
    return Status(
        version=__version__,
        providers=[each.id for each in config.providers.values() if each.enabled and not is_member],
        model=model,
        problem=(discreet(problem.failure) if is_member else problem.failure) if problem else None,
        mode=config.settings.mode,
        workspace=runtime.default_workspace(request.user),
        sandbox=await runtime.services.sandbox.status(for_member=is_member),
    )


@get("/folders", opt={"scope": "conversations"})
async def list_folders(request: Call, path: FromQuery[str] = "~") -> Folder:
    """The folders inside one of the server's folders, hidden ones apart. A member's `~` is their own, and the top."""
    runtime = runtime_of(request)
    if not await runtime.services.is_member(request.user):
        request.auth.require("admin")
    folder = await asyncio.to_thread(runtime.existing_folder, request.user, path or "~")
    workspace = runtime.services.workspace(request.user, folder, {})
    return await workspace.in_thread(_listed, workspace)


def _listed(workspace: Workspace) -> Folder:
    folder = workspace.root
    try:
        with os.scandir(folder) as entries:
            names = [each.name for each in entries if _is_listed(workspace, Path(each.path))]
    except OSError as error:
        raise BadInput(f"Cannot open {folder}: {error.strerror}. Choose another folder.") from None
    is_top = folder == (workspace.member.top if workspace.member else folder.parent)
    parent = None if is_top else str(folder.parent)
    return Folder(str(folder), parent, sorted(names, key=str.casefold)[:MAX_FOLDERS])


def _is_listed(workspace: Workspace, path: Path) -> bool:
    return not path.name.startswith(".") and path.name.isprintable() and workspace.is_folder(path)


ROUTES = (get_status, list_folders)
