"""Importing and exporting conversations."""

import asyncio
import logging
import shutil
import tempfile
from typing import IO, Annotated
from urllib.parse import quote

from litestar import Response, delete, get, post
from litestar.params import FromQuery, QueryParameter

from yuba.core.errors import Conflict, Failure, NotFound, StorageError
from yuba.runtime.moving.export import Format, Language, export, file_name
from yuba.runtime.moving.progress import ImportProgress
from yuba.server.routes.calls import Call, Id, conversation_of, runtime_of

_TYPES = {"markdown": "text/markdown", "json": "application/json", "html": "text/html"}
_tasks: set[asyncio.Task[None]] = set()
logger = logging.getLogger(__name__)


@get("/conversations/{conversation_id:str}/export")
async def export_conversation(
    request: Call,
    conversation_id: Id,
    form: Annotated[Format, QueryParameter(name="format")] = "markdown",
    language: FromQuery[Language] = "en",
) -> Response[bytes]:
    """A file to download. `language` is that of its few labels."""
    conversation = await conversation_of(request, conversation_id)
    text = await export(runtime_of(request), conversation, form, language)
    named = f"attachment; filename*=UTF-8''{quote(file_name(conversation, form))}"
    return Response(text.encode(), media_type=_TYPES[form], headers={"content-disposition": named})


@post("/imports", status_code=202, request_max_body_size=None)
async def start_import(request: Call) -> ImportProgress:
    """The body is the export itself: a zip or JSON. Once it has arrived, the import goes on in the background."""
    from yuba.runtime.moving.importing import Import, limit_for

    runtime, imports = runtime_of(request), _imports(request)
    limit = await limit_for(runtime, request.user)
    if (earlier := imports.get(request.user)) and earlier.status == "running":
        raise Conflict("An import is going already. Wait for it to end, or stop it.", "import_going")
    progress = imports[request.user] = ImportProgress()
    try:
        file = await _received(request, limit)
    except BaseException:
        del imports[request.user]
        raise

    def ended(task: asyncio.Task[None]) -> None:
        _tasks.discard(task)
        file.close()
        if not task.cancelled() and task.exception():
            logger.error("An import failed", exc_info=task.exception())
            progress.status = "failed"
            progress.error = Failure("internal", "A fault in Yuba stopped the import. The server's log has details.")

    _tasks.add(task := asyncio.create_task(Import(runtime, request.user, progress).run(file)))
    task.add_done_callback(ended)
    return progress


@get("/imports/latest")
async def get_import(request: Call) -> ImportProgress:
    """The caller's latest import since the server started."""
    return _latest(request)


@delete("/imports/latest")
async def stop_import(request: Call) -> None:
    """What has been imported stays."""
    _latest(request).stopping = True


def _imports(request: Call) -> dict[str, ImportProgress]:
    imports: dict[str, ImportProgress] = request.app.state.setdefault("imports", {})
    return imports


def _latest(request: Call) -> ImportProgress:
    if (found := _imports(request).get(request.user)) is None:
        raise NotFound("Nothing has been imported since the server started.", "no_import")
    return found


async def _received(request: Call, limit: int) -> IO[bytes]:
    """In a file with no name, so that not even a crash leaves it behind."""
    from yuba.runtime.moving.archive import too_large

    home, size, stated = runtime_of(request).config.home, 0, request.content_length or 0
    if stated > limit:
        raise too_large(limit)
    no_room = StorageError("The server's disk has no room for this export. Make room, and import it again.")
    if stated > shutil.disk_usage(home).free:
        raise no_room
    file = tempfile.TemporaryFile(dir=home)  # noqa: SIM115 - the import closes it
    try:
        async for chunk in request.stream():
            if (size := size + len(chunk)) > limit:
                raise too_large(limit)
            await asyncio.to_thread(file.write, chunk)
    except BaseException as error:
        file.close()
        if isinstance(error, OSError):
            raise no_room from None
        raise
    return file


ROUTES = (export_conversation, start_import, get_import, stop_import)
