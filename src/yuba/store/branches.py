"""Branches: conversations that share another's start, and are listed with it as one."""

from typing import Any

import msgspec
from msgspec import Struct
from sqlalchemy import func, select

from yuba.core.errors import Conflict
from yuba.core.events import AssistantMessage, Edited, RunStatus, UserMessage
from yuba.core.ids import new_id, now
from yuba.store import conversations, log, runs, tables
from yuba.store.conversations import Conversation
from yuba.store.database import Tx

MOST_BRANCHES = 1000
PREVIEW = 200


class Way(Struct, frozen=True):
    """One of the ways in which a conversation goes on from a fork."""

    id: str
    """Of its conversation."""
    model: str | None
    """That of its first reply, or else the one that it is set to."""
    question: str
    """The start of its first message."""
    status: RunStatus | None


class Fork(Struct, frozen=True):
    after: int
    """The last message that the ways share, or 0."""
    ways: list[Way]
    taken: int
    """Which of them this conversation follows."""


def shared_with(tx: Tx, conversation_id: str, message: int) -> int:
    """The last message that a branch keeps: a reply itself, or what came before a message of the user's."""
    if isinstance(log.message(tx, conversation_id, message), AssistantMessage):
        return message
    earlier = log.last_of_type(tx, conversation_id, *log.MESSAGES, before=message)
    return earlier.seq if earlier else 0


def create(tx: Tx, source: Conversation, after: int, **settings: Any) -> Conversation:
    """It goes on from the message `after`, with its results, or from the very start if that is 0."""
    table = tables.conversations
    count = select(func.count()).where(tx.owns(table), table.c.root_id == source.root)
    if (tx.connection.scalar(count) or 0) >= MOST_BRANCHES:
        raise Conflict(f"This conversation has {MOST_BRANCHES:,} branches. Fork it into one of its own.")
    *earlier, parent = (each for each in log.stretches(tx, source.id) if each.first <= max(after, 1))
    following = log.first_of_type(tx, source.id, after + 1, *log.MESSAGES, standing=False)
    point = min(parent.last, following.seq - 1 if following else source.last_seq)
    lineage = [*((each.conversation_id, each.last) for each in earlier), (parent.conversation_id, point)]
    made = msgspec.structs.replace(
        source,
        id=new_id("conv"),
        name=None,
        origin=None,
        root_id=source.root,
        lineage=lineage,
        forked_after=after,
        last_seq=point,
        created_at=now(),
        **settings,
    )
    tx.insert(table, **msgspec.structs.asdict(made))
    kept = (each for each in log.edits(tx, source.id).values() if each.message <= point < each.seq)
    log.append(tx, made.id, None, conversations.settings_of(made), *(Edited(each.message, each.text) for each in kept))
    log.note_abandoned(tx, made.id)
    return conversations.get(tx, made.id)


def forks_of(tx: Tx, conversation: Conversation) -> list[Fork]:
    """Those along its own way, in order."""
    family = {each.id: each for each in conversations.family(tx, conversation.root)}
    reach = dict(conversation.lineage) | {conversation.id: log.END}
    at: dict[tuple[int, str], list[Conversation]] = {}
    for each in family.values():
        if each.lineage and each.forked_after <= reach.get(parent := each.lineage[-1][0], -1):
            at.setdefault((each.forked_after, parent), [family[parent]]).append(each)
    statuses = runs.statuses(tx, [each.id for ways in at.values() for each in ways])
    return [
        Fork(
            after,
            [_way(tx, each, after, statuses.get(each.id)) for each in ways],
            max(place for place, each in enumerate(ways) if each.id in reach),
        )
        for (after, _), ways in sorted(at.items())
    ]


def _way(tx: Tx, conversation: Conversation, after: int, status: RunStatus | None) -> Way:
    asked, reply = (log.first_of_type(tx, conversation.id, after + 1, kind) for kind in log.MESSAGES)
    model = reply.origin.model if isinstance(reply, AssistantMessage) else conversation.model
    return Way(conversation.id, model, asked.text[:PREVIEW] if isinstance(asked, UserMessage) else "", status)
