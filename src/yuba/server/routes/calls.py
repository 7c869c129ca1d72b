"""The request as routes see it, once the guard has let it in."""

from typing import Annotated, TypeAlias

from litestar import Request
from litestar.datastructures import State
from litestar.params import HeaderParameter, PathParameter

from yuba.accounts.access import Principal
from yuba.runtime.runtime import Runtime
from yuba.store.conversations import Conversation
from yuba.workspace.paths import Workspace

Call: TypeAlias = Request[str, Principal, State]
"""Its `user` is the id of the owner whose rows it may touch, and its `auth` says what else that caller may do."""
Id: TypeAlias = Annotated[str, PathParameter(pattern=r"^[\w-]+$", max_length=200)]
IdempotencyKey: TypeAlias = Annotated[str | None, HeaderParameter(name="Idempotency-Key", max_length=255)]


def runtime_of(request: Call) -> Runtime:
    runtime: Runtime = request.app.state.runtime
    return runtime


async def conversation_of(request: Call, conversation_id: str) -> Conversation:
    return await runtime_of(request).conversation(request.user, conversation_id)


async def workspace_of(request: Call, conversation_id: str) -> Workspace:
    conversation = await conversation_of(request, conversation_id)
    return runtime_of(request).services.workspace_of(request.user, conversation_id, conversation)
