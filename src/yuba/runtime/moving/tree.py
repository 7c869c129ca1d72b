"""A conversation as any export gives it: a tree of messages."""

from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from typing import Any, TypeVar

from msgspec import Struct, structs

from yuba.core.events import AssistantMessage, Event, UserMessage
from yuba.core.messages import Origin, Reasoning, ReplyPart, Searched, Source, Text, Usage, spoken_parts, text_of

Json = dict[str, Any]
Carried = tuple[str | None, tuple[ReplyPart, ...]]
State = TypeVar("State")
WIRE = "import"
"""No provider speaks it, so every model takes an imported reply for another's."""
LONGEST_NAME = 200
_YEAR_3000_MS = 32_503_680_000_000


class File(Struct, frozen=True):
    name: str
    read: Callable[[], bytes] | None = None
    """None if the export only names it."""


class Node(Struct):
    id: str
    parent: str | None
    message: UserMessage | AssistantMessage | None
    """None for what its app never showed. Its children then follow its parent."""
    files: list[File] = []
    after: list[tuple[Event, list[File]]] = []
    """What belongs to the message, such as its calls' results."""


class Tree(Struct):
    origin: str
    """The app and its id for the conversation, which stay the same from one export to the next."""
    title: str
    created_at: int
    updated_at: int
    nodes: list[Node]
    current: str | None = None
    """The node at the end of the branch that was open."""
    pinned: bool = False
    archived: bool = False


def asked(text: str, at: int) -> UserMessage:
    return UserMessage(text, at=at)


def replied(model: str, at: int, reasoning: str, text: str, sources: Iterable[Source] = ()) -> AssistantMessage:
    parts = spoken_parts(reasoning, text)
    if cited := tuple({each.url: each for each in sources}.values()):
        parts.append(Searched((), cited))
    return AssistantMessage(tuple(parts), Origin("", WIRE, one_line(model)), "complete", Usage(), None, 0, at=at)


def role_of(given: str) -> str:
    """A message from an unknown sender is not dropped in silence."""
    if (role := given.strip().lower()) not in ("user", "human", "assistant", "system", "developer", "tool"):
        raise ValueError(f"a message is from {given!r}, which is neither the user nor the assistant")
    return "user" if role == "human" else role


def sources_in(found: Iterable[object]) -> list[Source]:
    return [
        Source(url, str(each.get("title") or url))
        for each in found
        if isinstance(each, dict) and (url := str(each.get("url"))).startswith(("https://", "http://"))
    ]


def one_line(text: object) -> str:
    if not (start := str(text or "")[:1000]).isprintable():
        start = "".join(each if each.isprintable() or each == "\u200d" else " " for each in start)
    return " ".join(start.split())[:LONGEST_NAME]


def moment(value: Any) -> int:
    """From ISO 8601, or a count of seconds or of any finer unit. It is 0 if there is none."""
    if isinstance(value, str) and value and not value.replace(".", "", 1).isdecimal():
        parsed = datetime.fromisoformat(value)
        value = parsed.replace(tzinfo=parsed.tzinfo or UTC).timestamp()
    at = round(float(value or 0) * 1000)
    while at > _YEAR_3000_MS:
        at //= 1000
    return max(at, 0)


def children_of(nodes: Iterable[Node]) -> dict[str | None, list[Node]]:
    """The oldest first. A node whose parent is missing starts the conversation."""
    by_id = {node.id: node for node in nodes}
    children: dict[str | None, list[Node]] = {}
    for node in by_id.values():
        children.setdefault(node.parent if node.parent in by_id else None, []).append(node)
    for siblings in children.values():
        if len(siblings) > 1:
            siblings.sort(key=lambda node: node.message.at if node.message else 0)
    return children


def walk(nodes: list[Node], start: State, step: Callable[[Node, list[Node], State], State]) -> None:
    """Each node after its parent, with its children and what `step` returned for that parent."""
    children, seen = children_of(nodes), 0
    waiting = [(node, start) for node in reversed(children.get(None, ()))]
    while waiting:
        node, state = waiting.pop()
        below = children.get(node.id, [])
        state, seen = step(node, below, state), seen + 1
        waiting += [(child, state) for child in reversed(below)]
    if seen < sum(map(len, children.values())):
        raise ValueError("its messages follow each other in a circle")


def tidied(tree: Tree) -> Tree:
    """With only what is worth showing, each parent before its children, every message dated, and replies whole."""
    shown: list[Node] = []
    current: str | None = None

    def keep(node: Node, _: list[Node], above: tuple[str | None, int]) -> tuple[str | None, int]:
        nonlocal current
        said = node.message
        if said and (node.files or (said.text.strip() if isinstance(said, UserMessage) else said.parts)):
            dated = said if said.at else structs.replace(said, at=above[1])
            shown.append(structs.replace(node, parent=above[0], message=dated))
            above = (node.id, dated.at)
        current = above[0] if node.id == tree.current else current
        return above

    start: tuple[str | None, int] = (None, tree.created_at)
    walk(tree.nodes, start, keep)
    whole: list[Node] = []

    def join(node: Node, below: list[Node], above: Carried) -> Carried:
        """Some models refuse two replies in a row, and ChatGPT stores each thought as a reply of its own."""
        nonlocal current
        (parent, carried), said = above, node.message
        if isinstance(said, AssistantMessage):
            said = structs.replace(said, parts=_joined((*carried, *said.parts))) if carried else said
            if below and not node.after and all(isinstance(each.message, AssistantMessage) for each in below):
                current = below[-1].id if current == node.id else current
                return parent, said.parts
            if not node.after and not text_of(said.parts):
                current = parent if current == node.id else current
                return parent, ()
        whole.append(structs.replace(node, parent=parent, message=said))
        return node.id, ()

    nothing: Carried = (None, ())
    walk(shown, nothing, join)
    times = [node.message.at for node in whole if node.message and node.message.at]
    began = tree.created_at or min(times, default=0)
    ended = max(tree.updated_at, began, *times)
    return structs.replace(tree, nodes=whole, current=current, created_at=began, updated_at=ended)


def _joined(parts: tuple[ReplyPart, ...]) -> tuple[ReplyPart, ...]:
    reasoning = "\n\n".join(part.text for part in parts if isinstance(part, Reasoning))
    others = (part for part in parts if not isinstance(part, Text | Reasoning))
    return (*spoken_parts(reasoning, text_of(parts)), *others)
