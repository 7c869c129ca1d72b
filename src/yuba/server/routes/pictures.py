"""The pictures that tools have made or read."""

import asyncio

from litestar import Response, get

from yuba.core.errors import NotFound
from yuba.server.routes.calls import Call, Id, runtime_of
from yuba.workspace.documents import formats


@get("/pictures/{picture_id:str}", media_type="application/octet-stream")
async def get_picture(request: Call, picture_id: Id) -> Response[bytes]:
    """By the `blob` of a result's media."""
    runtime = runtime_of(request)
    path = await runtime.database.read(request.user, lambda tx: runtime.services.blobs.locate(tx, picture_id))
    data = await asyncio.to_thread(path.read_bytes)
    if not (media_type := formats.identify(picture_id, data)).startswith("image/"):
        raise NotFound(f"{picture_id} is not a picture.")
    return Response(data, media_type=media_type, headers={"cache-control": "private, max-age=86400"})


ROUTES = (get_picture,)
