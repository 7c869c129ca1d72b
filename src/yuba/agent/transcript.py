"""The messages that the model is sent: what was said, as the compactions in the log have left it."""

import json
from collections.abc import Callable, Collection, Iterator
from typing import Any

import msgspec
from msgspec import Struct

from yuba.core.events import Compacted
from yuba.core.messages import (
    Extract,
    Media,
    Message,
    Part,
    Reasoning,
    Searched,
    Text,
    ToolCall,
    ToolResult,
    estimate_tokens,
    is_json_object,
)
from yuba.llm.wires.media import MAX_BYTES

SHORT = 240
"""Characters. A stub would save nothing on a shorter result or argument."""
FRAME_TOKENS = 8
"""For a part's role, id and punctuation."""
IMAGE_TOKENS = 1600
PAGE_TOKENS = 1000
"""Besides its text, for the picture that providers make of each page of a PDF."""
FILES_LISTED = 40


class Entry(Struct, frozen=True):
    seqs: tuple[int, ...]
    """The events behind it. Several from the user that go out together are one message."""
    run_id: str | None
    message: Message
    tokens: int
    from_user: bool = False
    """The user wrote in it. Otherwise a user message is only a note from Yuba."""


def tokens_of(part: Part) -> int:
    match part:
        case Text() | Reasoning():
            return FRAME_TOKENS + estimate_tokens(len(part.text.encode()))
        case ToolCall():
            return 2 * FRAME_TOKENS + estimate_tokens(len(part.name) + len(part.arguments.encode()))
        case ToolResult():
            return 2 * FRAME_TOKENS + estimate_tokens(len(part.text.encode())) + sum(map(tokens_of, part.media))
        case Media(extract=Extract() as extract):
            if extract.only:
                return 4 * FRAME_TOKENS + estimate_tokens(extract.shown) + len(extract.scans) * IMAGE_TOKENS
            return estimate_tokens(extract.size) + extract.pages * PAGE_TOKENS
        case Media() if part.barred or part.size > MAX_BYTES:
            return 4 * FRAME_TOKENS
        case Media():
            # Providers count pages and seconds, which only their own figure for the next call will reveal.
            return (
                IMAGE_TOKENS if part.media_type.startswith("image/") else min(50_000, IMAGE_TOKENS + part.size // 200)
            )
        case Searched():
            return 0
    return estimate_tokens(len(msgspec.json.encode(part.native)))


class Transcript:
    def __init__(self, pins: set[int]) -> None:
        self.pins = pins
        self.entries: list[Entry] = []
        self.summary: Compacted | None = None
        self.quoted: list[Entry] = []
        """What the summary covers, but is sent word for word with it: pins, and the request in hand."""
        self.messages: list[Message] = []
        """Only appended to. A compaction makes a new list."""
        self.tokens = 0
        self.compacted_through = 0
        self.documents: list[tuple[int, Media]] = []
        """Those that the user attached, each with its event. A summary is followed by how to read them again."""
        self.has_recordings = False

    def add(self, seq: int, run_id: str | None, message: Message, from_user: bool = False) -> None:
        self._append(Entry((seq,), run_id, message, sum(map(tokens_of, message.parts)), from_user))
        self._note_files(seq, message)

    def join_last(self, seq: int, parts: tuple[Part, ...], first: bool) -> None:
        """Add to the last message, which must not have been sent yet."""

        def joined(message: Message) -> Message:
            return Message("user", parts + message.parts if first else message.parts + parts)

        last, tokens = self.entries[-1], sum(map(tokens_of, parts))
        self.entries[-1] = Entry((*last.seqs, seq), last.run_id, joined(last.message), last.tokens + tokens, True)
        self.messages[-1] = joined(self.messages[-1])
        self.tokens += tokens
        self._note_files(seq, Message("user", parts))

    def reword_last(self, old: str, new: str) -> None:
        """Likewise, this is for a message that has not been sent yet."""

        def reworded(message: Message) -> Message:
            return Message(message.role, tuple(Text(new) if part == Text(old) else part for part in message.parts))

        last, message = self.entries[-1], reworded(self.entries[-1].message)
        self.entries[-1] = msgspec.structs.replace(last, message=message, tokens=sum(map(tokens_of, message.parts)))
        self.messages[-1] = reworded(self.messages[-1])
        self.tokens += self.entries[-1].tokens - last.tokens

    def cut_for(self, keep_tokens: int) -> int:
        """The last event to compact, leaving about this much, at least one round, and every call with its result."""
        kept, start = 0, len(self.entries)
        for place in range(len(self.entries) - 1, -1, -1):
            kept += self.entries[place].tokens
            if kept > keep_tokens and start < len(self.entries):
                break
            if self.entries[place].from_user or self.entries[place].message.role == "assistant":
                start = place
        return self.entries[start].seqs[0] - 1 if start < len(self.entries) else self.compacted_through

    def surely_sent(self) -> int:
        """The tokens of what every wire sends as text. Reasoning and media may be left out."""
        parts = (part for message in self.messages for part in message.parts)
        texts = (
            part.arguments if isinstance(part, ToolCall) else part.text
            for part in parts
            if isinstance(part, Text | ToolCall | ToolResult)
        )
        return estimate_tokens(sum(len(text.encode()) for text in texts))

    def covered_by(self, through: int) -> list[Entry]:
        return [*self.quoted, *(entry for entry in self.entries if entry.seqs[0] <= through)]

    def compacted(self, event: Compacted) -> "Transcript":
        """A new transcript, so that a compaction can be weighed before it is made."""
        if event.layer == "summary":
            entries = [entry for entry in self.entries if entry.seqs[0] > event.through]
            return self._remade(entries, event, list(self.to_quote(event.through)), event.through)
        lighten = _stubbed if event.layer == "stubs" else _trimmed
        entries = [
            _lightened(entry, lighten) if self._may_lighten(entry, event.through) else entry for entry in self.entries
        ]
        return self._remade(entries, self.summary, self.quoted, event.through)

    def without_recordings(self) -> "Transcript":
        """Audio and video are large, and each request would carry them again."""
        result = self._remade([_lightened(entry, _silenced) for entry in self.entries], self.summary, self.quoted, 0)
        result.has_recordings = False
        return result

    def _remade(
        self, entries: list[Entry], summary: Compacted | None, quoted: list[Entry], through: int
    ) -> "Transcript":
        result = Transcript(self.pins)
        result.summary, result.quoted, result.documents = summary, quoted, list(self.documents)
        result.compacted_through, result.has_recordings = max(self.compacted_through, through), self.has_recordings
        if result.summary:
            covered = [media for seq, media in self.documents if seq <= result.summary.through]
            opening = _opening(result.summary.summary, result.quoted, self.pins, covered[-FILES_LISTED:])
            result.messages.append(Message("user", (opening,)))
            result.tokens = tokens_of(opening)
        for entry in entries:
            result._append(entry)
        if result.summary and entries and entries[0].message.role == "user":
            result.messages[:2] = [Message("user", result.messages[0].parts + result.messages[1].parts)]
        return result

    def to_quote(self, through: int) -> Iterator[Entry]:
        requests = (entry for entry in reversed([*self.quoted, *self.entries]) if entry.from_user)
        in_hand = next(requests, None)
        for entry in self.covered_by(through):
            is_same_run = in_hand and in_hand.run_id and entry.run_id == in_hand.run_id  # imported ones have no run
            if self.pins.intersection(entry.seqs) or entry is in_hand or (entry.from_user and is_same_run):
                yield entry

    def _may_lighten(self, entry: Entry, through: int) -> bool:
        return entry.seqs[0] <= through and self.pins.isdisjoint(entry.seqs)

    def _note_files(self, seq: int, message: Message) -> None:
        for part in message.parts:
            if isinstance(part, Media) and part.extract:
                self.documents.append((seq, part))
            if any(map(_is_recording, part.media if isinstance(part, ToolResult) else (part,))):
                self.has_recordings = True

    def _append(self, entry: Entry) -> None:
        self.entries.append(entry)
        self.messages.append(entry.message)
        self.tokens += entry.tokens


def as_text(entry: Entry, longest_of_tool: int | None = None, longest_text: int | None = None) -> str:
    """A message as a reader would want it, with the middle left out of any part that is over its limit."""

    def cut(text: str, longest: int | None = longest_of_tool) -> str:
        return (
            text if longest is None or len(text) <= longest else f"{text[: longest // 2]} […] {text[-longest // 2 :]}"
        )

    lines = []
    for part in entry.message.parts:
        if isinstance(part, Text):
            lines.append(f"{entry.message.role.capitalize()}: {cut(part.text, longest_text)}")
        elif isinstance(part, ToolCall):
            lines.append(f"Assistant called {part.name} {cut(part.arguments)}")
        elif isinstance(part, ToolResult):
            lines.append(f"{'Error' if part.failed else 'Result'} of {part.call.name}: {cut(part.text)}")
    return "\n".join(lines)


def _opening(summary: str, quoted: list[Entry], pins: Collection[int], documents: list[Media]) -> Text:
    sections = [f"[Yuba] The start of this conversation has been replaced by this summary.\n\n{summary}"]
    if documents:
        sections.append("\n".join(["[Yuba] The user had attached:", *(_gone(each).text for each in documents)]))
    for entry in quoted:
        pinned = any(seq in pins for seq in entry.seqs)
        sections.append(
            f"[Yuba] {'Pinned by the user' if pinned else 'The latest request'}, word for word:\n{as_text(entry)}"
        )
    return Text("\n\n".join(sections))


def _lightened(entry: Entry, lighten: Callable[[Part, int], Part | None]) -> Entry:
    parts = tuple(lighter for part in entry.message.parts if (lighter := lighten(part, entry.seqs[0])))
    if parts == entry.message.parts:
        return entry
    message = msgspec.structs.replace(entry.message, parts=parts)
    return msgspec.structs.replace(entry, message=message, tokens=sum(map(tokens_of, parts)))


def _stubbed(part: Part, seq: int) -> Part:
    if isinstance(part, ToolResult) and len(part.text) > SHORT:
        # A new id for what was itself reopened would hide from the guard that the model is going in circles.
        how = "the same call" if part.call.name == "read_output" else f'read_output(id="m{seq}")'
        stub = f"[{len(part.text):,} characters, put aside. Reopen with {how}.]"
        return msgspec.structs.replace(part, text=stub)
    return part


def _trimmed(part: Part, seq: int) -> Part | None:
    match part:
        case ToolCall() if len(part.arguments) > SHORT:
            return msgspec.structs.replace(part, arguments=_short_arguments(part.arguments, seq))
        case ToolResult():
            gone = "".join(f"\n[{media.name} is no longer shown. Read it again to see it.]" for media in part.media)
            call = _trimmed(part.call, seq)
            assert isinstance(call, ToolCall)
            return ToolResult(call, part.text + gone, part.failed)
        case Media():
            return _gone(part)
        case Text() | ToolCall():
            return part
    return None


def _gone(media: Media) -> Text:
    again = f' Read its text with read_output(id="{media.extract.blob}").' if media.extract else ""
    return Text(f"[{media.name} is no longer shown.{again}]")


def _is_recording(part: Part) -> bool:
    return isinstance(part, Media) and part.media_type.startswith(("audio/", "video/"))


def _silenced(part: Part, seq: int) -> Part:
    if isinstance(part, ToolResult) and any(map(_is_recording, part.media)):
        note = "\n[It is not sent after that turn. Read it again if you need it.]"
        return msgspec.structs.replace(part, text=part.text + note, media=())
    if _is_recording(part):
        return Text("[It is not sent after that turn. If you need it, ask the user to attach it again.]")
    return part


def _short_arguments(arguments: str, seq: int) -> str:
    """Still the same object, with its short values, such as the path, as they were."""

    def shortened(value: Any) -> Any:
        size = len(value if isinstance(value, str) else json.dumps(value))
        return value if size <= SHORT else f'[{size:,} characters, put aside. Reopen with read_output(id="m{seq}").]'

    given = json.loads(arguments) if is_json_object(arguments) else {}
    return msgspec.json.encode({name: shortened(value) for name, value in given.items()}).decode()
