"""Finding conversations, and filing them."""

from typing import Annotated

from litestar import delete, get, patch, post
from litestar.params import JSONBody, QueryParameter
from msgspec import Struct

from yuba.server.routes.calls import Call, Id, runtime_of
from yuba.server.shapes import Name, Page
from yuba.store import folders, search
from yuba.store.folders import ConversationFolder
from yuba.store.search import Hit


class FolderName(Struct, forbid_unknown_fields=True):
    name: Name


@get("/search")
async def search_conversations(
    request: Call,
    q: Annotated[str, QueryParameter(max_length=500)],
    cursor: Annotated[str | None, QueryParameter(pattern=r"^[1-4]?[0-9]{1,18}$")] = None,
    limit: Annotated[int, QueryParameter(ge=1, le=100)] = 20,
) -> Page[Hit]:
    """Titles and messages that have all the words, whatever their case, width and accents. Quotes make a phrase."""
    before = int(cursor) if cursor else None
    hits, following = await runtime_of(request).database.read(
        request.user, lambda tx: search.find(tx, q, before, limit)
    )
    return Page(hits, str(following) if following else None)


@get("/conversation-folders")
async def list_conversation_folders(request: Call) -> Page[ConversationFolder]:
    return Page(await runtime_of(request).database.read(request.user, folders.every), None)


@post("/conversation-folders")
async def create_folder(request: Call, data: JSONBody[FolderName]) -> ConversationFolder:
    return await runtime_of(request).database.write(request.user, lambda tx: folders.create(tx, data.name))


@patch("/conversation-folders/{folder_id:str}")
async def rename_folder(request: Call, folder_id: Id, data: JSONBody[FolderName]) -> ConversationFolder:
    return await runtime_of(request).database.write(request.user, lambda tx: folders.rename(tx, folder_id, data.name))


@delete("/conversation-folders/{folder_id:str}")
async def delete_folder(request: Call, folder_id: Id) -> None:
    """Its conversations go back to the list."""
    await runtime_of(request).database.write(request.user, lambda tx: folders.delete(tx, folder_id))


ROUTES = (search_conversations, list_conversation_folders, create_folder, rename_folder, delete_folder)
