"""Changes to files: reviewing, undoing, redoing and rewinding them, and applying a scratch copy."""

from typing import Annotated, TypeAlias

from litestar import delete, get, post
from litestar.params import FromQuery, JSONBody, QueryParameter
from msgspec import Meta, Struct

from yuba.runtime.files import undo
from yuba.runtime.files.review import Review, review
from yuba.runtime.files.scratch import Scratch
from yuba.runtime.files.selection import Selection
from yuba.runtime.files.undo import Restored
from yuba.server.routes.calls import Call, Id, conversation_of, runtime_of
from yuba.store import runs
from yuba.store.conversations import Conversation

Paths: TypeAlias = Annotated[list[str] | None, QueryParameter(name="path")]
Step: TypeAlias = Annotated[int | None, QueryParameter(ge=1, le=10**9)]
_CONVERSATION = "/conversations/{conversation_id:str}"


class RunUndo(Struct, forbid_unknown_fields=True):
    paths: tuple[str, ...] = ()
    """Only these files or folders."""
    uncertain: bool = False
    """Also undo what changed while something else was writing."""


class ConversationUndo(Struct, forbid_unknown_fields=True):
    selection: Selection = Selection()
    uncertain: bool = False


class NewRewind(Struct, forbid_unknown_fields=True):
    message: Annotated[int, Meta(ge=1, le=10**9)]
    files: bool = True
    uncertain: bool = False


class Application(Struct, forbid_unknown_fields=True):
    version: str | None = None
    """From the review. If the copy has changed since, nothing is applied."""
    paths: tuple[str, ...] = ()


@get("/runs/{run_id:str}/changes")
async def get_run_changes(
    request: Call, run_id: Id, paths: Paths = None, diffs: FromQuery[bool] = False, git: FromQuery[bool] = True
) -> Review:
    selection = Selection(run_id=run_id, paths=tuple(paths or ()))
    return await review(runtime_of(request), await _of_run(request, run_id), selection, with_diffs=diffs, with_git=git)


@post("/runs/{run_id:str}/undo", status_code=200)
async def undo_run(request: Call, run_id: Id, data: JSONBody[RunUndo | None] = None) -> Restored:
    """A later edit to a file is kept. If it overlaps the run's, the file is left alone as a conflict."""
    data = data or RunUndo()
    selection = Selection(run_id=run_id, paths=data.paths)
    return await undo.undo(runtime_of(request), await _of_run(request, run_id), selection, data.uncertain)


@get(f"{_CONVERSATION}/changes")
async def get_changes(
    request: Call,
    conversation_id: Id,
    step: Step = None,
    paths: Paths = None,
    diffs: FromQuery[bool] = False,
    git: FromQuery[bool] = True,
) -> Review:
    """Of the whole conversation, or of one `files_changed` event."""
    conversation, selection = (
        await conversation_of(request, conversation_id),
        Selection(step=step, paths=tuple(paths or ())),
    )
    return await review(runtime_of(request), conversation, selection, with_diffs=diffs, with_git=git)


@post(f"{_CONVERSATION}/undo", status_code=200)
async def undo_changes(request: Call, conversation_id: Id, data: JSONBody[ConversationUndo | None] = None) -> Restored:
    data = data or ConversationUndo()
    return await undo.undo(
        runtime_of(request), await conversation_of(request, conversation_id), data.selection, data.uncertain
    )


@post(f"{_CONVERSATION}/redo", status_code=200)
async def redo_changes(request: Call, conversation_id: Id) -> Restored:
    """Take back the latest undo or rewind."""
    return await undo.redo(runtime_of(request), await conversation_of(request, conversation_id))


@post(f"{_CONVERSATION}/rewind", status_code=200)
async def rewind(request: Call, conversation_id: Id, data: JSONBody[NewRewind]) -> Restored:
    """Take the chat and the files back to just before a message of the user's, or just after one of the model's."""
    conversation = await conversation_of(request, conversation_id)
    return await undo.rewind(
        runtime_of(request), conversation, data.message, files=data.files, uncertain=data.uncertain
    )


@get(f"{_CONVERSATION}/scratch")
async def review_scratch(
    request: Call, conversation_id: Id, paths: Paths = None, diffs: FromQuery[bool] = False
) -> Review:
    """What the scratch copy has that the project has not been given."""
    return await (await _scratch(request, conversation_id)).review(with_diffs=diffs, paths=tuple(paths or ()))


@post(f"{_CONVERSATION}/scratch/apply", status_code=200)
async def apply_scratch(request: Call, conversation_id: Id, data: JSONBody[Application | None] = None) -> Restored:
    """`restored` lists what was applied."""
    data = data or Application()
    return await (await _scratch(request, conversation_id)).apply(data.version, data.paths)


@delete(f"{_CONVERSATION}/scratch")
async def discard_scratch(request: Call, conversation_id: Id) -> None:
    await (await _scratch(request, conversation_id)).discard()


async def _of_run(request: Call, run_id: str) -> Conversation:
    run = await runtime_of(request).database.read(request.user, lambda tx: runs.get(tx, run_id))
    return await conversation_of(request, run.conversation_id)


async def _scratch(request: Call, conversation_id: str) -> Scratch:
    return Scratch(runtime_of(request), await conversation_of(request, conversation_id))


ROUTES = (
    get_run_changes,
    undo_run,
    get_changes,
    undo_changes,
    redo_changes,
    rewind,
    review_scratch,
    apply_scratch,
    discard_scratch,
)
