"""Yuba inside another Python program: the same home, settings, sandbox and undo, with no server."""

import asyncio
import contextlib
import inspect
import os
from collections.abc import AsyncGenerator, Awaitable, Callable, Sequence
from pathlib import Path
from typing import Any, Self

from msgspec import Struct

from yuba.accounts import ledger
from yuba.accounts.users import OWNER
from yuba.app import open_yuba
from yuba.config.layers import Config
from yuba.core.commands import Answer, Cancel, Send
from yuba.core.errors import Conflict, RunStopped
from yuba.core.events import (
    FINISHED,
    ApprovalAsked,
    AssistantMessage,
    Frame,
    Live,
    Mode,
    QuestionAsked,
    StatusChanged,
    Translated,
)
from yuba.core.messages import Usage, text_of
from yuba.core.tasks import uninterrupted
from yuba.runtime.files.selection import Selection
from yuba.runtime.files.undo import Restored, undo
from yuba.runtime.uploads import upload_local

Approve = Callable[[ApprovalAsked], bool | Awaitable[bool]]
Paths = Sequence[str | os.PathLike[str]]


class Result(Struct, frozen=True):
    text: str
    usage: Usage
    cost_micro: int | None
    """A billion to the dollar. None if a price is unknown."""
    conversation_id: str
    run_id: str


class Agent:
    """One conversation, open inside `async with`. With no `approve`, a call that needs approval is denied."""

    def __init__(
        self,
        *,
        workspace: str | os.PathLike[str] = ".",
        mode: Mode | None = None,
        model: str | None = None,
        name: str | None = None,
        approve: Approve | None = None,
    ) -> None:
        """`name` is as with `yuba run -s`: it names the conversation, or goes back to one."""
        given = {"workspace": os.fspath(workspace), "mode": mode, "model": model}
        self._settings: dict[str, Any] = {setting: value for setting, value in given.items() if value}
        self._name, self._approve = name, approve

    async def __aenter__(self) -> Self:
        async with contextlib.AsyncExitStack() as stack:
            runtime = await stack.enter_async_context(open_yuba(Config(), "terminal", attended=bool(self._approve)))
            runtime.config.current().usable_model(self._settings.get("model"))
            found = await runtime.open_conversation(OWNER, name=self._name, **self._settings)
            self._conversation = await runtime.configure(OWNER, found.id, for_new_run=True, **self._settings)
            self._runtime, self._stack = runtime, stack.pop_all()
        return self

    async def __aexit__(self, *error: object) -> None:
        await self._stack.aclose()

    async def stream(
        self, message: str, *, schema: dict[str, Any] | None = None, attachments: Paths = ()
    ) -> AsyncGenerator[Frame, None]:
        """The run's events, and its reply as it is written. Closing this early stops the run."""
        runtime, paths = self._runtime, [attachments] if isinstance(attachments, str) else attachments
        ids = tuple(each.id for each in await upload_local(runtime.services, OWNER, [*map(Path, paths)]))
        run, is_over = await runtime.submit(OWNER, Send(self._conversation.id, message, False, schema, ids)), False
        try:
            conversation = await runtime.conversation(OWNER, self._conversation.id)
            async with contextlib.aclosing(runtime.follow(conversation, run.first_seq - 1)) as batches:
                async for frames in batches:
                    for frame in (each for each in frames if isinstance(each, Live) or each.run_id == run.id):
                        is_over = isinstance(frame, StatusChanged) and frame.status in FINISHED
                        yield frame
                        if is_over:
                            return
                        if isinstance(frame, ApprovalAsked | QuestionAsked):
                            await self._settle(run.id, frame)
        finally:
            if not is_over:
                await uninterrupted(runtime.submit(OWNER, Cancel(run.id)))

    async def ask(self, message: str, *, schema: dict[str, Any] | None = None, attachments: Paths = ()) -> Result:
        """Raises a `YubaError` if the run fails."""
        text, reply, ending = "", 0, None
        async with contextlib.aclosing(self.stream(message, schema=schema, attachments=attachments)) as frames:
            async for frame in frames:
                if isinstance(frame, AssistantMessage):
                    text, reply = text_of(frame.parts), frame.seq
                elif isinstance(frame, Translated) and frame.message == reply:
                    text = frame.text or text
                ending = frame if isinstance(frame, StatusChanged) else ending
        if not (ending and ending.status == "done" and (run_id := ending.run_id)):
            error = ending.error if ending else None
            raise RunStopped(error.message, error.kind) if error else RunStopped("The run was stopped.", "cancelled")
        total = await self._runtime.database.read(OWNER, lambda tx: ledger.total(tx, run_id))
        return Result(text, total.usage, total.cost_micro, self._conversation.id, run_id)

    async def undo(self) -> Restored:
        """The last run's changes to files."""
        return await undo(self._runtime, self._conversation, Selection(last=True))

    async def _settle(self, run_id: str, request: ApprovalAsked | QuestionAsked) -> None:
        answer = Answer(
            run_id, request.call_id, text="Nobody can answer. Use your best judgement, and say what you assumed."
        )
        if isinstance(request, ApprovalAsked) and self._approve:
            verdict = self._approve(request)
            is_allowed = await verdict if inspect.isawaitable(verdict) else verdict
            answer = Answer(run_id, request.call_id, "once" if is_allowed else "deny")
        with contextlib.suppress(Conflict):  # it was answered in the web app
            await self._runtime.submit(OWNER, answer)


def run(
    message: str,
    *,
    workspace: str | os.PathLike[str] = ".",
    mode: Mode | None = None,
    model: str | None = None,
    name: str | None = None,
    approve: Approve | None = None,
    schema: dict[str, Any] | None = None,
    attachments: Paths = (),
) -> Result:
    """Do one task. Inside an event loop, use `Agent`."""

    async def once() -> Result:
        async with Agent(workspace=workspace, mode=mode, model=model, name=name, approve=approve) as agent:
            return await agent.ask(message, schema=schema, attachments=attachments)

    return asyncio.run(once())
