"""Files to attach to messages."""

import asyncio
import os
import re
from collections.abc import AsyncIterator
from pathlib import Path
from typing import Annotated
from urllib.parse import quote

from litestar import delete, get, post
from litestar.params import QueryParameter
from litestar.response import Stream

from yuba.agent.attachments import Fit
from yuba.core.commands import MAX_ATTACHMENTS
from yuba.core.errors import NotFound
from yuba.core.events import Attached
from yuba.runtime import uploads
from yuba.server.bodies import TakesFile, read_up_to
from yuba.server.routes import speech
from yuba.server.routes.calls import Call, Id, runtime_of
from yuba.server.shapes import Page
from yuba.store import uploads as stored
from yuba.workspace.documents.formats import is_media

PIECE_BYTES = 512 * 1024
_RANGE = re.compile(r"bytes=(?=\d|-\d)(\d{0,12})-(\d{0,12})")


@post("/uploads", request_max_body_size=None, operation_class=TakesFile)
async def upload_file(request: Call, name: Annotated[str, QueryParameter(min_length=1, max_length=1000)]) -> Attached:
    """The body is the file itself, of up to 64 MB. Its id goes in a message's `attachments`."""
    data = await read_up_to(request, uploads.MAX_UPLOAD_BYTES, uploads.too_large(name))
    return await uploads.upload(runtime_of(request).services, request.user, name, data)


@get("/upload-fits")
async def fit_uploads(
    request: Call,
    ids: Annotated[str, QueryParameter(pattern=r"^[\w,-]*$", max_length=100 * MAX_ATTACHMENTS)],
    model: Annotated[str | None, QueryParameter(max_length=500)] = None,
) -> Page[Fit]:
    """What the model would get of each, if they were sent together. `ids` has commas between them."""
    return Page(await uploads.fits(runtime_of(request).services, request.user, ids.split(","), model), None)


@get("/uploads/{upload_id:str}", media_type="application/octet-stream")
async def download_upload(request: Call, upload_id: Id) -> Stream:
    """Images, audio and video have their own type, and all else is a download. It honours one `Range`."""
    runtime = runtime_of(request)
    media = (await runtime.database.read(request.user, lambda tx: stored.get(tx, upload_id))).media
    path, is_shown = runtime.services.blobs.path_of(request.user, media.blob), is_media(media.media_type)
    if not await asyncio.to_thread(path.exists):
        raise NotFound(f"The stored copy of {media.name} has gone. Attach the file again.", "no_upload")
    headers = {
        "content-disposition": f"{'inline' if is_shown else 'attachment'}; filename*=UTF-8''{quote(media.name)}",
        "content-security-policy": "default-src 'none'; img-src 'self'; media-src 'self'; sandbox allow-same-origin",
        "cache-control": "private, max-age=86400",
        "content-type": media.media_type if is_shown else "application/octet-stream",
        "accept-ranges": "bytes",
    }
    start, end, status = 0, media.size, 200
    if asked := _RANGE.fullmatch(request.headers.get("range", "")):
        start = int(asked[1]) if asked[1] else max(0, end - int(asked[2]))
        end = max(start, min(end, int(asked[2]) + 1) if asked[1] and asked[2] else end)
        status, span = (206, f"{start}-{end - 1}") if start < end else (416, "*")
        headers["content-range"] = f"bytes {span}/{media.size}"
    return Stream(_pieces(path, start, end), status_code=status, headers=headers | {"content-length": str(end - start)})


@delete("/uploads/{upload_id:str}")
async def withdraw_upload(request: Call, upload_id: Id) -> None:
    """One that has been sent stays, for as long as a conversation has it."""
    await uploads.withdraw(runtime_of(request).services, request.user, upload_id)


async def _pieces(path: Path, start: int, end: int) -> AsyncIterator[bytes]:
    with await asyncio.to_thread(path.open, "rb") as file:
        for at in range(start, end, PIECE_BYTES):
            yield await asyncio.to_thread(os.pread, file.fileno(), min(PIECE_BYTES, end - at), at)


ROUTES = (upload_file, fit_uploads, download_upload, withdraw_upload, *speech.ROUTES)
