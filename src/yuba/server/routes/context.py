"""What fills a conversation's window: seeing it, compacting it, pinning messages and revising the summary."""

from typing import Annotated, TypeAlias

from litestar import delete, get, post, put
from litestar.params import JSONBody, PathParameter

from yuba.agent import inspection
from yuba.agent.inspection import WindowReport
from yuba.agent.preview import Preview, preview
from yuba.core.commands import Compact
from yuba.server.routes.calls import Call, Id, IdempotencyKey, conversation_of, runtime_of
from yuba.server.shapes import Accepted, NewPreview, NewSummary

Seq: TypeAlias = Annotated[int, PathParameter(ge=1, le=10**9)]
_PIN = "/conversations/{conversation_id:str}/messages/{message_id:int}/pin"
_SUMMARY = "/conversations/{conversation_id:str}/summaries/{summary_id:int}"


@get("/conversations/{conversation_id:str}/context")
async def get_context(request: Call, conversation_id: Id) -> WindowReport:
    runtime = runtime_of(request)
    return await runtime.database.read(
        request.user, lambda tx: inspection.report(tx, runtime.services, conversation_id)
    )


@post("/conversations/{conversation_id:str}/preview", status_code=200)
async def preview_request(request: Call, conversation_id: Id, data: JSONBody[NewPreview]) -> Preview:
    """What the model would be sent with this message. Nothing is stored, and no model is called."""
    await conversation_of(request, conversation_id)
    return await preview(runtime_of(request).services, request.user, conversation_id, data.content)


@post("/conversations/{conversation_id:str}/compact", status_code=202)
async def compact(request: Call, conversation_id: Id, key: IdempotencyKey = None) -> Accepted:
    """Summarise all but the last round: in a run of its own, or at the next step of the run that is going."""
    return Accepted((await runtime_of(request).submit(request.user, Compact(conversation_id), key)).id)


@put(_PIN, status_code=204)
async def pin_message(request: Call, conversation_id: Id, message_id: Seq) -> None:
    """A pinned message is sent word for word, even if it had been compacted already."""
    await runtime_of(request).database.write(
        request.user, lambda tx: inspection.pin(tx, conversation_id, message_id, True)
    )


@delete(_PIN)
async def unpin_message(request: Call, conversation_id: Id, message_id: Seq) -> None:
    await runtime_of(request).database.write(
        request.user, lambda tx: inspection.pin(tx, conversation_id, message_id, False)
    )


@put(_SUMMARY, status_code=204)
async def edit_summary(request: Call, conversation_id: Id, summary_id: Seq, data: JSONBody[NewSummary]) -> None:
    await _revise(request, conversation_id, summary_id, data.text)


@delete(_SUMMARY)
async def revert_summary(request: Call, conversation_id: Id, summary_id: Seq) -> None:
    """The model is again sent what the summary stood for, until the window next fills."""
    await _revise(request, conversation_id, summary_id, None)


async def _revise(request: Call, conversation_id: str, summary_id: int, text: str | None) -> None:
    database = runtime_of(request).database
    await database.write(request.user, lambda tx: inspection.revise_summary(tx, conversation_id, summary_id, text))


ROUTES = (get_context, preview_request, compact, pin_message, unpin_message, edit_summary, revert_summary)
