"""Adds to the store whatever it lacks of a tree. Nothing that is there already is changed."""

from collections.abc import Collection, Iterator
from typing import Any

from msgspec import Struct, structs
from sqlalchemy import bindparam, or_, select

from yuba.core.events import AssistantMessage, Configured, Edited, Event, Rewound, Translated, UserMessage
from yuba.core.ids import new_id, now
from yuba.core.messages import text_of
from yuba.runtime.moving import own
from yuba.runtime.moving.tree import Node, Tree, children_of
from yuba.store import branches, conversations, log, passages, runs, tables
from yuba.store.conversations import Conversation
from yuba.store.database import Tx

Place = tuple[str, int]
"""A message: the conversation that holds it, and its number."""
_TABLE = tables.conversations
_ORIGINAL = select(_TABLE.c.id).where(
    or_(
        _TABLE.c.id == bindparam("id"),
        (_TABLE.c.owner_id == bindparam("owner")) & (_TABLE.c.origin == bindparam("key")),
    ),
    _TABLE.c.owner_id.concat("") == bindparam("owner"),  # so that it is not looked up by its owner alone
)


class _Stored(Struct):
    place: Place
    message: UserMessage | AssistantMessage
    texts: set[str]
    """All that it has said, through any edits."""


class Placed(Struct, frozen=True):
    is_new: bool
    messages: int
    holders: dict[str, Place]
    """Where each node now is."""


def family_of(tx: Tx, tree: Tree) -> list[Conversation]:
    """What an earlier import made of it, or the conversation that it was exported from."""
    key = {"owner": tx.owner_id, "key": tree.origin, "id": tree.origin.removeprefix(own.PREFIX)}
    root = tx.connection.scalar(_ORIGINAL, key)
    return conversations.family(tx, root) if root else []


def known(tx: Tx, family: list[Conversation], tree: Tree) -> dict[str, Place]:
    """A node is known if a stored message follows the same one and says the same."""
    if not family:
        return {}
    following, children, found = _stored(tx, family), children_of(tree.nodes), dict[str, Place]()
    for parent in (None, *(node.id for node in tree.nodes)):
        if parent is not None and parent not in found:
            continue
        left = following.get(found[parent] if parent is not None else None, [])
        for alike in (_twin, _same_text):
            for node in children.get(parent, ()):
                if node.id not in found and (match := next((each for each in left if alike(node, each)), None)):
                    found[node.id] = match.place
                    left.remove(match)
    return found


def place(tx: Tx, tree: Tree, settings: Configured, agent_id: str) -> Placed:
    if family := family_of(tx, tree):
        return _grow(tx, family, tree)
    return Placed(True, len(tree.nodes), _plant(tx, tree, structs.replace(settings, title=tree.title), agent_id))


def _plant(tx: Tx, tree: Tree, settings: Configured, agent_id: str) -> dict[str, Place]:
    """A new conversation is laid out first and written once, which spares four statements in five."""
    root_id, began = new_id("conv"), tree.created_at or now()
    places, ends = dict[str, Place](), dict[str | None, Place]({None: (root_id, 1)})
    rows, logs = dict[str, dict[str, Any]](), dict[str, list[Event]]()
    for line in _lines(tree, ()):
        if rows:
            (parent_id, point), own_id, began = ends[line[0].parent], new_id("conv"), max(began + 1, _said(line[0]).at)
            shape = {"root_id": root_id, "lineage": [*rows[parent_id]["lineage"], (parent_id, point)], "origin": None}
            after = places[line[0].parent][1] if line[0].parent is not None else 0
        else:
            own_id, point, after, shape = root_id, 0, 0, {"root_id": None, "lineage": [], "origin": tree.origin}
        logs[own_id] = events = list[Event]([structs.replace(settings, seq=point + 1, parent=point, at=began)])
        for node in line:
            places[node.id] = (own_id, events[-1].seq + 1)
            events += _numbered(node, events[-1].seq + 1)
            ends[node.id] = (own_id, events[-1].seq)
        rows[own_id] = shape | {"id": own_id, "forked_after": after, "last_seq": events[-1].seq, "created_at": began}
    common = {name: getattr(settings, name) for name in ("title", "workspace", "mode", "search")}
    common |= {"agent_id": agent_id, "pinned": tree.pinned, "archived": tree.archived, "changed_at": now()}
    common |= {"updated_at": min(now(), tree.updated_at) or now(), "current_id": _current(tree, places, root_id)}
    for own_id, row in rows.items():
        tx.insert(_TABLE, **common, **row)
        log.insert(tx, own_id, logs[own_id])
    passages.retitle(tx, root_id, tree.title)
    return places


def _grow(tx: Tx, family: list[Conversation], tree: Tree) -> Placed:
    """It opens where the export does, unless it has been used in Yuba."""
    root, places = conversations.get(tx, family[0].id, lock=True), known(tx, family, tree)
    before = len(places)
    for line in _lines(tree, set(places)):
        holder, events = _holder(tx, (root.id, 0) if line[0].parent is None else places[line[0].parent]), list[Event]()
        for node in line:
            places[node.id] = (holder.id, holder.last_seq + len(events) + 1)
            events += _numbered(node, places[node.id][1])
        log.append(tx, holder.id, None, *events)
    if len(places) > before:
        is_used = any(runs.latest(tx, each.id) for each in family)
        current_id = root.current_id if is_used else _current(tree, places, root.id)
        conversations.organise(
            tx, root, updated_at=max(root.updated_at, min(now(), tree.updated_at)), current_id=current_id
        )
    return Placed(False, len(places) - before, places)


def _lines(tree: Tree, stored: Collection[str]) -> Iterator[list[Node]]:
    """The other nodes, in runs that each follow the oldest child to the end. A run's parent comes before it."""
    children, taken = children_of(tree.nodes), set(stored)
    for node in tree.nodes:
        if node.id not in taken:
            line = [node]
            while below := children.get(line[-1].id):
                line.append(below[0])
            taken.update(each.id for each in line)
            yield line


def _numbered(node: Node, seq: int) -> list[Event]:
    said = _said(node)
    after = (structs.replace(each, message=seq) if isinstance(each, Translated) else each for each, _ in node.after)
    return [
        structs.replace(event, seq=number, parent=number - 1, run_id=None, at=said.at or now())
        for number, event in enumerate((said, *after), seq)
    ]


def _current(tree: Tree, places: dict[str, Place], root_id: str) -> str | None:
    holder, _ = places[tree.current or max(reversed(tree.nodes), key=lambda node: _said(node).at).id]
    return None if holder == root_id else holder


def _holder(tx: Tx, parent: Place) -> Conversation:
    """The conversation that ends with this message, or else a new branch that does."""
    source, after = conversations.get(tx, parent[0], lock=True), parent[1]
    beyond = log.first_of_type(tx, source.id, after + 1, Rewound, *log.MESSAGES, standing=False)
    if beyond is None and not runs.unfinished(tx, source.id):
        return source
    made = branches.create(tx, source, after)
    if beyond and any(first <= after <= last for first, last in made.abandoned):
        log.rewind(tx, made.id, Rewound(parent=beyond.seq - 1, redo=True))
    return conversations.get(tx, made.id)


def _stored(tx: Tx, family: list[Conversation]) -> dict[Place | None, list[_Stored]]:
    """The messages that follow each message, in any branch, and whether or not they were rewound."""
    following: dict[Place | None, list[_Stored]] = {}
    latest: dict[Place, _Stored | None] = {}
    for member in sorted(family, key=lambda each: len(each.lineage)):
        holders = (*member.lineage, (member.id, log.END))
        for event in log.after(tx, member.id, member.lineage[-1][1] if member.lineage else 0):
            if isinstance(event, Edited) and (edited := latest.get(_place_of(holders, event.message))):
                edited.texts.add(event.text.strip())
            last = latest.get(_place_of(holders, event.parent))
            if isinstance(event, log.MESSAGES):
                stored = _Stored((member.id, event.seq), event, {_text_of(event)})
                following.setdefault(last.place if last else None, []).append(last := stored)
            latest[member.id, event.seq] = last
    return following


def _place_of(holders: tuple[tuple[str, int], ...], seq: int) -> Place:
    return next(holder for holder, last in holders if seq <= last), seq


def _said(node: Node) -> UserMessage | AssistantMessage:
    assert node.message
    return node.message


def _text_of(message: UserMessage | AssistantMessage) -> str:
    return (message.text if isinstance(message, UserMessage) else text_of(message.parts)).strip()


def _twin(node: Node, stored: _Stored) -> bool:
    return _said(node).at == stored.message.at and _same_text(node, stored)


def _same_text(node: Node, stored: _Stored) -> bool:
    if type(said := _said(node)) is not type(stored.message):
        return False
    text = _text_of(said)
    # A file that an export lacks is named after the text, and the next export may well hold it.
    return text in stored.texts or (bool(node.files) and any(each.startswith(text) for each in stored.texts))
