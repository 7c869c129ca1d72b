"""A conversation as a file: Markdown to read, or JSON for programs."""

import re
from datetime import UTC, datetime
from typing import Literal

import msgspec

from yuba.core.events import AssistantMessage, Event, FilesRestored, StatusChanged, ToolFinished, UserMessage, UserRan
from yuba.core.messages import Searched, ToolCall, text_of
from yuba.store import conversations, log
from yuba.store.conversations import Conversation
from yuba.store.database import Tx

Format = Literal["markdown", "json"]
_TOLD = (UserMessage, AssistantMessage, ToolFinished, UserRan, FilesRestored, StatusChanged)


def export(tx: Tx, conversation_id: str, form: Format) -> str:
    """JSON has the whole log, also what was rewound. Markdown has the conversation as it stands."""
    conversation = conversations.get(tx, conversation_id)
    if form == "json":
        whole = {"conversation": conversation, "events": log.after(tx, conversation_id, 0)}
        return msgspec.json.encode(whole).decode() + "\n"
    return _as_markdown(conversation, log.standing(tx, conversation_id, *_TOLD))


def _as_markdown(conversation: Conversation, events: list[Event]) -> str:
    began = datetime.fromtimestamp(conversation.created_at / 1000, UTC)
    title = re.sub(r"([\\`*_<>\[\]#&])", r"\\\1", conversation.title or conversation.name or conversation.id)
    blocks = [f"# {title}", f"{began:%Y-%m-%d %H:%M} UTC, in {_code(conversation.workspace)}"]
    results = {event.call_id: event for event in events if isinstance(event, ToolFinished)}
    speaker = ""
    for event in events:
        now = (
            "You"
            if isinstance(event, UserMessage | UserRan)
            else "Yuba"
            if isinstance(event, AssistantMessage)
            else speaker
        )
        if now != speaker or isinstance(event, UserMessage):
            blocks.append(f"## {(speaker := now)}")
        match event:
            case UserMessage():
                blocks.append(_closed(event.text))
            case AssistantMessage():
                blocks.append(_closed(text_of(event.parts)))
                for part in event.parts:
                    if isinstance(part, ToolCall):
                        blocks += _call(part, results.get(part.id))
                    elif isinstance(part, Searched):
                        blocks.append(
                            "\n".join(f"- Source: {_code(each.title)} {_code(each.url)}" for each in part.sources)
                        )
            case UserRan():
                blocks.append(_fenced(f"$ {event.command}\n{event.output}[Exit code {event.status}.]", "console"))
            case FilesRestored(names=[_, *_]):
                blocks.append(f"*{'Redone' if event.redo else 'Undone'}:* {', '.join(map(_code, event.names))}")
            case StatusChanged(status="cancelled" | "failed"):
                blocks.append(f"*Failed:* {_code(event.error.message)}" if event.error else "*Stopped.*")
    return "\n\n".join(filter(None, blocks)) + "\n"


def _call(call: ToolCall, result: ToolFinished | None) -> list[str]:
    blocks = [
        f"**Tool** {_code(call.name)}: {result.outcome if result else 'no result'}",
        _fenced(call.arguments, "json"),
    ]
    if result:
        blocks += [_fenced(result.text, "text"), _fenced(result.diff, "diff") if result.diff else ""]
    return blocks


def _ticks(text: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", text))])


def _code(text: str) -> str:
    ticks, gap = _ticks(text, 1), " " if "`" in text else ""
    return f"{ticks}{gap}{' '.join(text.split())}{gap}{ticks}" if text.strip() else ""


def _fenced(text: str, language: str) -> str:
    return f"{_ticks(text, 3)}{language}\n{text.rstrip()}\n{_ticks(text, 3)}"


def _closed(text: str) -> str:
    """A message that ends inside a code block would take all that follows into it."""
    opened = ""
    for mark, rest in re.findall(r"^(`{3,}|~{3,})([^`\n]*)$", text, re.MULTILINE):
        opened = mark if not opened else "" if mark.startswith(opened) and not rest.strip() else opened
    return f"{text.strip()}\n{opened}".rstrip()
