"""Answers a client with a Yuba agent, which runs its own tools in a conversation of its own."""

import asyncio
import contextlib
import hashlib
from collections import OrderedDict

import msgspec

from yuba.accounts import ledger
from yuba.core.commands import Cancel, Send
from yuba.core.errors import BadInput, NotFound, RunStopped
from yuba.core.events import (
    FINISHED,
    ApprovalAsked,
    AssistantMessage,
    Delta,
    Event,
    Frame,
    Noted,
    Partial,
    QuestionAsked,
    StatusChanged,
    UserMessage,
)
from yuba.core.messages import Media, Message, Origin, Reply, Text, ToolCall, Usage, text_of
from yuba.relay.client import Client
from yuba.relay.protocols import Writer
from yuba.relay.translating import Streamer
from yuba.runtime.runtime import Runtime
from yuba.store import log
from yuba.store.agents import Agent
from yuba.store.conversations import Conversation
from yuba.store.runs import Run

PREFIX = "agent/"
REMEMBERED = 10_000


class Agents:
    """A client sends its whole history each time. If that is what a conversation here holds, it goes on there."""

    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._conversations: OrderedDict[bytes, tuple[str, int]] = OrderedDict()

    async def answer(self, client: Client, agent: Agent, writer: Writer) -> None:
        runtime, history, owner_id = self._runtime, writer.history, client.caller.user_id
        if history.messages[-1].role != "user" or any(
            isinstance(part, Media | ToolCall) for each in history.messages for part in each.parts
        ):
            raise BadInput("An agent takes text alone, and the last message must be the user's. It runs its own tools.")
        *earlier, last = history.messages
        conversation = await self._continued(_digest(agent, history.system, earlier), owner_id)
        conversation = conversation or await self._started(agent, history.system, earlier)
        run = await runtime.submit(owner_id, Send(conversation.id, text_of(last.parts), schema=history.options.schema))
        client.reply_headers += [(b"x-yuba-conversation", conversation.id.encode()), (b"x-yuba-run", run.id.encode())]
        streamer = Streamer(client, writer)
        try:
            answer, ending = await self._follow(conversation, run, streamer)
        except asyncio.CancelledError:
            await runtime.submit(owner_id, Cancel(run.id))
            raise
        if ending.status != "done":
            error = ending.error
            raise RunStopped(error.message, error.kind) if error else RunStopped("The run was stopped.", "cancelled")
        total = await runtime.database.read(owner_id, lambda tx: ledger.total(tx, run.id))
        said = [*history.messages, Message("assistant", (Text(answer),))]
        self._conversations[_digest(agent, history.system, said)] = (conversation.id, ending.seq)
        if len(self._conversations) > REMEMBERED:
            self._conversations.popitem(last=False)
        await streamer.finish(Reply((Text(answer),), "complete"), total.usage)

    async def _continued(self, digest: bytes, owner_id: str) -> Conversation | None:
        if known := self._conversations.pop(digest, None):
            with contextlib.suppress(NotFound):
                conversation = await self._runtime.conversation(owner_id, known[0])
                since = await self._runtime.database.read(
                    owner_id, lambda tx: log.last_of_type(tx, known[0], UserMessage)
                )
                return conversation if since and since.seq < known[1] else None
        return None

    async def _started(self, agent: Agent, system: list[str], earlier: list[Message]) -> Conversation:
        conversation = await self._runtime.open_conversation(agent.owner_id, agent=agent.id)
        events: list[Event] = [Noted("\n\n".join(["The client's instructions:", *system]))] if system else []
        for message in earlier:
            parts, origin = (Text(text_of(message.parts)),), Origin("client", "", "")
            events.append(
                UserMessage(parts[0].text)
                if message.role == "user"
                else AssistantMessage(parts, origin, "complete", Usage(), 0, 0)
            )
        if events:
            await self._runtime.database.write(
                agent.owner_id, lambda tx: log.append(tx, conversation.id, None, *events)
            )
        return conversation

    async def _follow(self, conversation: Conversation, run: Run, streamer: Streamer) -> tuple[str, StatusChanged]:
        """The answer is the run's last reply. What leads up to it is streamed as reasoning."""
        answer = ""
        async with contextlib.aclosing(self._runtime.follow(conversation, run.first_seq - 1)) as batches:
            async for frames in batches:
                for frame in frames:
                    if isinstance(frame, StatusChanged) and frame.run_id == run.id and frame.status in FINISHED:
                        return answer, frame
                    if isinstance(frame, AssistantMessage):
                        answer = text_of(frame.parts)
                if streamer.is_wanted:
                    await streamer.send("".join(map(_progress, frames)), "")
        raise RunStopped("Yuba is shutting down. The run will carry on in its conversation.", "interrupted")


def _progress(frame: Frame) -> str:
    match frame:
        case Delta() | Partial():
            return frame.reasoning
        case AssistantMessage() if calls := [part.name for part in frame.parts if isinstance(part, ToolCall)]:
            return f"\n{text_of(frame.parts)}\n[{', '.join(calls)}]\n".replace("\n\n[", "\n[")
        case ApprovalAsked() | QuestionAsked():
            return "[Waiting for your answer in Yuba.]\n"
    return ""


def _digest(agent: Agent, system: list[str], messages: list[Message]) -> bytes:
    said = [(message.role, text_of(message.parts).strip()) for message in messages]
    return hashlib.sha256(msgspec.msgpack.encode([agent.id, system, said])).digest()
