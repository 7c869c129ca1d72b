"""A conversation's branches, and edits to its messages."""

from typing import Annotated

import msgspec
from litestar import get, post, put
from litestar.params import JSONBody, PathParameter
from msgspec import UNSET, Meta, Struct, UnsetType

from yuba.core.commands import Send
from yuba.core.events import Mode
from yuba.core.messages import Thinking
from yuba.runtime import branching
from yuba.runtime.branching import Started
from yuba.server.routes.calls import Call, Id, conversation_of, runtime_of
from yuba.server.shapes import Name, Page, UploadIds
from yuba.store import branches, conversations
from yuba.store.branches import Fork

MOST_AT_ONCE = 8


class BranchSettings(Struct, forbid_unknown_fields=True):
    """What is left out stays as it is."""

    model: Name | UnsetType | None = UNSET
    thinking: Thinking | UnsetType | None = UNSET
    search: bool | UnsetType = UNSET
    mode: Mode | UnsetType = UNSET


class NewBranches(Struct, forbid_unknown_fields=True):
    message: Annotated[int, Meta(ge=1, le=10**9)] | None = None
    """A message of the user's to replace, or a reply to follow. None is the end, where the first way is no branch."""
    content: str | None = None
    """None sends that message of the user's again, or the one that the reply answers."""
    attachments: UploadIds = ()
    ways: Annotated[tuple[BranchSettings, ...], Meta(min_length=1, max_length=MOST_AT_ONCE)] | None = None
    """A branch is started for each. By default there is one."""


class MessageEdit(Struct, forbid_unknown_fields=True):
    text: str


@post("/conversations/{conversation_id:str}/branches", status_code=202)
async def start_branches(request: Call, conversation_id: Id, data: JSONBody[NewBranches]) -> Page[Started]:
    """Edit, regenerate, or ask several models at once. A branch is a conversation, and shares the workspace."""
    send = None if data.content is None else Send(conversation_id, data.content, attachments=data.attachments)
    source, ways = await conversation_of(request, conversation_id), msgspec.to_builtins(data.ways or [{}])
    return Page(await branching.branch(runtime_of(request), source, data.message, send, ways), None)


@get("/conversations/{conversation_id:str}/branches")
async def list_forks(request: Call, conversation_id: Id) -> Page[Fork]:
    """Each place at which this conversation could have gone another way."""
    database = runtime_of(request).database
    forks = await database.read(request.user, lambda tx: branches.forks_of(tx, conversations.get(tx, conversation_id)))
    return Page(forks, None)


@put("/conversations/{conversation_id:str}/messages/{message_id:int}", status_code=204)
async def edit_message(
    request: Call,
    conversation_id: Id,
    message_id: Annotated[int, PathParameter(ge=1, le=10**9)],
    data: JSONBody[MessageEdit],
) -> None:
    """Change the text of a message of the user's or the model's where it stands. Nothing is sent."""
    runtime = runtime_of(request)
    await runtime.database.write(
        request.user, lambda tx: branching.edit(tx, runtime.host, conversation_id, message_id, data.text)
    )


ROUTES = (start_branches, list_forks, edit_message)
