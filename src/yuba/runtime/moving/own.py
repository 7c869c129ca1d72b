"""Reads Yuba's own JSON export. Only what was said comes in: a file grants no folder, mode or approval."""

import base64
import functools
from collections.abc import Iterable

import msgspec
from msgspec.structs import replace

from yuba.core.events import AssistantMessage, Edited, Event, ToolFinished, Translated, UserMessage, as_edited
from yuba.core.messages import Media, Opaque, Origin, Searched
from yuba.runtime.moving.tree import WIRE, File, Json, Node, Tree, moment
from yuba.store.log import END

PREFIX = "yuba:"


def read(raw: Json) -> Tree:
    about, stored = raw["conversation"], raw.get("files") or {}
    members = [raw, *raw.get("branches", ())]
    logs = {each["conversation"]["id"]: _decoded(each["events"]) for each in members}
    nodes: dict[str, Node] = {}

    def files(media: Iterable[Media]) -> list[File]:
        given = ((each.name, stored.get(each.blob)) for each in media)
        return [File(name, functools.partial(base64.b64decode, data) if data else None) for name, data in given]

    ends = []
    for member in members:
        last: Node | None = None
        standing = _standing(member["conversation"], logs)
        edits = {each.message: each.text for _, each in standing if isinstance(each, Edited)}
        is_new = False
        for holder, event in standing:
            if isinstance(event, UserMessage | AssistantMessage):
                key, parent = f"{holder} {event.seq}", last.id if last else None
                is_new, last = key not in nodes, nodes.setdefault(key, Node(key, parent, None))
                if is_new:
                    last.message = _plain(as_edited(event, edits[event.seq]) if event.seq in edits else event)
                    last.files = files(each.media for each in getattr(event, "attachments", ()))
            elif last and is_new and isinstance(event, ToolFinished):
                result = ToolFinished(event.call_id, event.outcome, event.text, event.diff, at=event.at)
                last.after.append((result, files(event.media)))
            elif last and is_new and isinstance(event, Translated) and last.id.endswith(f" {event.message}"):
                last.after += [] if event.message in edits else [(event, [])]
        ends.append(last.id if last else None)
    return Tree(
        about.get("origin") or PREFIX + (about.get("root_id") or about["id"]),
        about["title"],
        min(moment(each["conversation"]["created_at"]) for each in members),
        0,
        list(nodes.values()),
        ends[0],
        bool(about.get("pinned")),
        bool(about.get("archived")),
    )


def _decoded(events: list[Json]) -> list[Event]:
    return msgspec.convert(events, list[Event])


def _standing(about: Json, logs: dict[str, list[Event]]) -> list[tuple[str, Event]]:
    """Its events that no rewind left behind, each with the conversation that first held it."""
    found, start, left = [], 0, about.get("abandoned") or ()
    for holder, end in (*about.get("lineage", ()), (about["id"], END)):
        found += [(holder, each) for each in logs.get(holder, logs[about["id"]]) if start < each.seq <= end]
        start = end
    return [each for each in found if not any(first <= each[1].seq <= last for first, last in left)]


def _plain(message: Event) -> UserMessage | AssistantMessage:
    """Without what only its provider and its account could use, such as signatures."""
    if isinstance(message, UserMessage):
        return UserMessage(message.text, at=moment(message.at / 1000))
    assert isinstance(message, AssistantMessage)
    kept = (part for part in message.parts if not isinstance(part, Opaque) and getattr(part, "text", True))
    return AssistantMessage(
        tuple(part if isinstance(part, Searched) else replace(part, native=None) for part in kept),
        Origin("", WIRE, message.origin.model),
        message.ending,
        replace(message.usage, estimated=True),  # so that no budget relies on a count from a file
        message.cost_micro,
        message.duration_ms,
        at=moment(message.at / 1000),
    )
