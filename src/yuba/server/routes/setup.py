"""What the web app needs to start: whether Yuba is ready, and the folders that can be a workspace."""

import os
from pathlib import Path

from litestar import get
from litestar.params import FromQuery
from msgspec import Struct

from yuba import __version__
from yuba.core.errors import BadInput, Failure, NotConfigured
from yuba.core.events import Mode
from yuba.server.routes.calls import Call, runtime_of
from yuba.workspace.paths import existing_folder
from yuba.workspace.sandbox import SandboxStatus

MAX_FOLDERS = 2000


class Status(Struct):
    version: str
    providers: list[str]
    """The ids of those that are switched on."""
    model: str | None
    """The default model in force. None if it cannot be called."""
    problem: Failure | None
    """Why no model can be called yet (`no_provider`), or what is wrong with a file (`bad_settings`)."""
    mode: Mode
    """For new conversations, like `workspace`."""
    workspace: str
    sandbox: SandboxStatus
    """What confines commands, or why nothing does."""


class Folder(Struct):
    path: str
    parent: str | None
    folders: list[str]
    """The names of the folders inside it."""


@get("/status")
async def get_status(request: Call) -> Status:
    runtime = runtime_of(request)
    config = runtime.config.current()
    model, problem = None, runtime.config.problem
    try:
        model = config.usable_model(None)
        config.check_roles()
    except NotConfigured as error:
        problem = problem or error
    return Status(
        version=__version__,
        providers=[each.id for each in config.providers.values() if each.enabled],
        model=model,
        problem=problem.failure if problem else None,
        mode=config.settings.mode,
        workspace=runtime.default_workspace(request.user),
        sandbox=await runtime.services.sandbox.status(),
    )


@get("/folders", sync_to_thread=True)
def list_folders(path: FromQuery[str] = "~") -> Folder:
    """The folders inside one of the server's folders, hidden ones apart."""
    folder = existing_folder(path or "~")
    try:
        with os.scandir(folder) as entries:
            names = [each.name for each in entries if _is_listed(Path(each.path))]
    except OSError as error:
        raise BadInput(f"Cannot open {folder}: {error.strerror}. Choose another folder.") from None
    parent = None if folder.parent == folder else str(folder.parent)
    return Folder(str(folder), parent, sorted(names, key=str.casefold)[:MAX_FOLDERS])


def _is_listed(path: Path) -> bool:
    return not path.name.startswith(".") and path.name.isprintable() and os.path.isdir(path)  # noqa: PTH112 - never raises


ROUTES = (get_status, list_folders)
