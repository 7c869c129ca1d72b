"""Editing, regenerating and comparing. Each is a message sent on a new branch, so nothing that was said is lost."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec import Struct

from yuba.core.commands import MAX_MESSAGE_BYTES, Send
from yuba.core.errors import BadInput, Conflict
from yuba.core.events import Edited, UserMessage
from yuba.runtime import commands
from yuba.runtime.line import Host, require_idle
from yuba.runtime.runtime import Runtime
from yuba.store import branches, conversations, log
from yuba.store.conversations import Conversation
from yuba.store.database import Tx


class Started(Struct, frozen=True):
    conversation_id: str
    run_id: str
    after: int
    """The last message that it shares, or 0."""


async def branch(
    runtime: Runtime, source: Conversation, message: int | None, send: Send | None, ways: Sequence[dict[str, Any]]
) -> list[Started]:
    """Start a branch for each set of settings: all of them, or none.

    They replace a `message` of the user's, or follow one of the model's. With no `send`, the user's is sent again.
    With no `message` they go on from the end, and the conversation itself is the first of them.
    """
    config, host, after = runtime.config.current(), runtime.acting_host(), 0

    def start(tx: Tx) -> list[commands.Applied]:
        nonlocal after
        found = conversations.get(tx, source.id, lock=True)
        if found.scratch:
            raise Conflict("A scratch copy cannot branch. Apply or discard it and leave it, or rewind.", "in_scratch")
        asked, place = (send, message) if send else _again(tx, found.id, message)
        if place:
            after, made = branches.shared_with(tx, found.id, place), []
        else:
            require_idle(tx, host, found.id)
            last = log.last_of_type(tx, found.id, *log.MESSAGES)
            after, made = last.seq if last else 0, [found]
        made += [branches.create(tx, found, after, **settings) for settings in ways[len(made) :]]
        if not message:
            conversations.configure(tx, found.id, **ways[0])
        after = branches.fork_place(tx, after, found.id)
        # The last to be sent to becomes the current one.
        sends = (msgspec.structs.replace(asked, conversation_id=each.id) for each in reversed(made))
        return [commands.apply(tx, host, config, each, None) for each in sends][::-1]

    applied = await runtime.commit(source.owner_id, start)
    return [Started(each.conversation.id, each.run.id, after) for each in applied]


def _again(tx: Tx, conversation_id: str, message: int | None) -> tuple[Send, int]:
    """The user's message that this is, or that this answers."""
    seq = log.message(tx, conversation_id, message).seq if message else 0
    said = log.last_of_type(tx, conversation_id, UserMessage, before=seq + 1)
    if not isinstance(said, UserMessage):
        raise BadInput("Give `content`, or name a message to be answered again.")
    text = log.edits(tx, conversation_id).get(said.seq, said).text
    return Send(conversation_id, text, False, said.schema, tuple(each.id for each in said.attachments)), said.seq


def edit(tx: Tx, host: Host, conversation_id: str, message: int, text: str) -> None:
    """Change what a message says, for the model and on every screen. The log keeps what it said before."""
    if not text.strip() or len(text.encode()) > MAX_MESSAGE_BYTES:
        raise BadInput("A message cannot be empty, or over 8 MB. To take it back, rewind.")
    conversations.get(tx, conversation_id, lock=True)
    require_idle(tx, host, conversation_id)
    log.append(tx, conversation_id, None, Edited(log.message(tx, conversation_id, message).seq, text))
