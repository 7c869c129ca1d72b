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
    """Where each other branch parts from this one, as both now stand, in order."""
    family = conversations.family(tx, conversation.root)
    own, at = log.stretches(tx, conversation.id, standing=True), dict[int, list[Conversation]]()
    for each in family:
        if each.id != conversation.id:
            shared = _last_shared(own, log.stretches(tx, each.id, standing=True))
            last = log.last_of_type(tx, conversation.id, *log.MESSAGES, before=shared + 1)
            at.setdefault(fork_place(tx, last.seq if last else 0, conversation.id, each.id), []).append(each)
    statuses = runs.statuses(tx, [each.id for each in family]) if at else {}
    forks = [_fork(tx, after, [conversation, *others], statuses) for after, others in sorted(at.items())]
    return [fork for fork in forks if len(fork.ways) > 1]


def fork_place(tx: Tx, after: int, *conversation_ids: str) -> int:
    """Two answers to one question part before it, as they do when it has been asked again."""
    one = conversation_ids[0]
    following = (log.first_of_type(tx, each, after + 1, *log.MESSAGES) for each in conversation_ids)
    if isinstance(log.one(tx, one, after), UserMessage) and any(isinstance(e, AssistantMessage) for e in following):
        return shared_with(tx, one, after)
    return after


def _last_shared(ours: list[log.Stretch], theirs: list[log.Stretch]) -> int:
    shared = 0
    for one, other in zip(ours, theirs, strict=False):
        if (one.conversation_id, one.first) != (other.conversation_id, other.first):
            break
        shared = min(one.last, other.last)
        if one.last != other.last:
            break
    return shared


def _fork(tx: Tx, after: int, members: list[Conversation], statuses: dict[str, RunStatus]) -> Fork:
    """Those that go on alike are one way, and the first of them stands for it."""
    ways: dict[object, tuple[tuple[int, int], Way]] = {}
    for each in members:
        first = log.first_of_type(tx, each.id, after + 1, *log.MESSAGES)
        reply = log.first_of_type(tx, each.id, after + 1, AssistantMessage)
        places = tuple(log.stretches(tx, each.id, event.seq, event.seq)[0] for event in (first, reply) if event)
        model = reply.origin.model if isinstance(reply, AssistantMessage) else each.model
        way = Way(each.id, model, first.text[:PREVIEW] if isinstance(first, UserMessage) else "", statuses.get(each.id))
        holder = conversations.get(tx, places[-1].conversation_id) if places else None
        age = (holder.created_at if holder.root_id else 0, first.at) if holder and first else (0, 0)
        ways.setdefault(places, (age, way))
    in_order = [way for _, way in sorted(ways.values(), key=lambda pair: (pair[0], pair[1].id))]
    return Fork(after, in_order, [way.id for way in in_order].index(members[0].id))
