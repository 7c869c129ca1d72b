"""Adds to the store whatever it lacks of a tree. Nothing that is there already is changed."""

from msgspec import Struct, structs
from sqlalchemy import bindparam, or_, select

from yuba.core.events import AssistantMessage, Configured, Edited, Event, Rewound, Translated, UserMessage
from yuba.core.ids import now
from yuba.core.messages import text_of
from yuba.runtime.moving import own
from yuba.runtime.moving.tree import Node, Tree, children_of
from yuba.store import branches, conversations, log, runs, tables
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
_CHANGE = _TABLE.update().where(_TABLE.c.id == bindparam("conversation"))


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
    family = family_of(tx, tree)
    places = known(tx, family, tree)
    is_new, before = not family, len(places)
    if is_new:
        opening = structs.replace(settings, title=tree.title, at=tree.created_at)
        more = {"origin": tree.origin, "pinned": tree.pinned, "archived": tree.archived}
        root = conversations.create(tx, agent_id, None, opening, **more)
    else:
        root = conversations.get(tx, family[0].id, lock=True)
    children, made_at = children_of(tree.nodes), 0
    for node in tree.nodes:
        if node.id in places:
            continue
        parent = places[node.parent] if node.parent is not None else (root.id, 0)
        holder = root if is_new and not places else _holder(tx, parent)
        if holder.id != parent[0]:
            made_at = max(made_at + 1, _said(node).at)  # which puts the branches in order
            tx.connection.execute(_CHANGE, {"conversation": holder.id, "created_at": made_at})
        line = [node]
        while below := children.get(line[-1].id):
            line.append(below[0])
        places |= _append(tx, holder, line)
    if len(places) > before:
        _settle(tx, root, family, tree, places)
    return Placed(is_new, len(places) - before, places)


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


def _append(tx: Tx, holder: Conversation, line: list[Node]) -> dict[str, Place]:
    events, places = list[Event](), {}
    for node in line:
        seq, said = holder.last_seq + len(events) + 1, _said(node)
        places[node.id] = (holder.id, seq)
        events.append(said)
        for event, _ in node.after:
            event = structs.replace(event, at=said.at)
            events.append(structs.replace(event, message=seq) if isinstance(event, Translated) else event)
    log.append(tx, holder.id, None, *events)
    return places


def _settle(tx: Tx, root: Conversation, family: list[Conversation], tree: Tree, places: dict[str, Place]) -> None:
    """It keeps the export's date, and opens where the export does, unless it has been used in Yuba."""
    changes: dict[str, object] = {"updated_at": min(now(), tree.updated_at) or now(), "changed_at": now()}
    if family:
        changes["updated_at"] = max(root.updated_at, min(now(), tree.updated_at))
    if not any(runs.latest(tx, each.id) for each in family):
        newest = max(reversed(tree.nodes), key=lambda node: _said(node).at)
        current = places[tree.current or newest.id][0]
        changes["current_id"] = None if current == root.id else current
    if family or any(holder != root.id for holder, _ in places.values()):
        conversations.organise(tx, root, **changes)
    else:
        tx.connection.execute(_CHANGE, {"conversation": root.id, **changes})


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
