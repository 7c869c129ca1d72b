"""What reading a reply has in common on every wire: its parts, its sources and how it ended."""

import json
import re
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, TypeVar

import msgspec

from yuba.core.draft import Draft
from yuba.core.errors import ModelError
from yuba.core.ids import new_id
from yuba.core.messages import (
    Ending,
    Native,
    Opaque,
    Reasoning,
    Reply,
    ReplyPart,
    Searched,
    Source,
    Text,
    ToolCall,
    ToolSpec,
    Usage,
)
from yuba.core.text import readable
from yuba.llm.prompt import Prompt
from yuba.llm.wires import Options, Target, markup
from yuba.llm.wires.names import alias

T = TypeVar("T")
Kind = Literal["text", "reasoning", "call", "opaque"]
MAX_SOURCES = 200
_WEB_ADDRESS = re.compile(r"https?://[^\s/\x00-\x1f\x7f-\x9f][^\s\x00-\x1f\x7f-\x9f]{0,4000}", re.IGNORECASE)


class Decoder(Generic[T]):
    def __init__(self, shape: type[T], wire: str) -> None:
        self._shape, self._wire = shape, wire
        self._decode = msgspec.json.Decoder(shape, strict=False).decode

    def decode(self, data: bytes) -> T:
        try:
            return self._decode(data)
        except (msgspec.DecodeError, UnicodeError, RecursionError):
            text = data.decode(errors="replace")
        # The standard library accepts lone surrogates, raw control characters and, once replaced, stray bytes.
        try:
            return self.convert(json.loads(text, strict=False))
        except (ValueError, RecursionError):
            raise self._misfit(text) from None

    def convert(self, value: Any) -> T:
        try:
            return msgspec.convert(value, self._shape, strict=False)
        except msgspec.ValidationError:
            raise self._misfit(json.dumps(value)) from None

    def _misfit(self, text: str) -> ModelError:
        message = f"The provider's reply is not in the {self._wire} format: {text[:120]!r}. Check the base URL."
        return ModelError(message, "provider_bad_reply")


@dataclass(slots=True, eq=False)
class Growing:
    """A part that is still arriving."""

    kind: Kind
    pieces: list[str] = field(default_factory=list)
    native: Native = None
    name: str = ""
    id: str = ""

    @property
    def text(self) -> str:
        return "".join(self.pieces)


class ReplyBuilder:
    def __init__(self, target: Target, prompt: Prompt, options: Options, draft: Draft) -> None:
        self.parts: list[Growing] = []
        self._dialect, self._prompt, self._draft = target.dialect, prompt, draft
        self._may_search = options.search and bool(target.dialect.search) and target.wire != "chat"
        self._queries: dict[str, None] = {}
        self._sources: dict[str, str] = {}
        self._half_character = ""
        self._aliases: dict[str, ToolSpec] | None = None

    def open(self, kind: Kind, native: Native = None) -> Growing:
        self.parts.append(Growing(kind, native=native))
        return self.parts[-1]

    def last(self, kind: Kind) -> Growing:
        """Vendors split text at each citation or chunk. It is one part all the same."""
        return self.parts[-1] if self.parts and self.parts[-1].kind == kind else self.open(kind)

    def name(self, call: Growing, name: str | None, call_id: str | None) -> None:
        if name and not call.name:
            call.name, self._draft.calling = name, self._real_name(name)
            self._draft.size += len(name)
        call.id = call.id or call_id or ""

    def write(self, part: Growing, text: str | None) -> None:
        if not text:
            return
        if self._half_character or not text.isascii():
            # A server that counts in UTF-16 may split an emoji between two chunks.
            text = self._half_character + text
            self._half_character = text[-1] if "\ud800" <= text[-1] < "\udc00" else ""
            text = readable(text.removesuffix(self._half_character))
        draft = self._draft
        if part.kind == "text" or part.kind == "reasoning":
            shown = draft.text if part.kind == "text" else draft.reasoning
            shown.append(text if part.pieces or not shown else f"\n\n{text}")
        part.pieces.append(text)
        draft.size += len(text.encode())

    def query(self, text: Any) -> None:
        if isinstance(text, str) and text.strip():
            self._queries[readable(text)] = None

    def source(self, url: Any, title: Any = None) -> None:
        """Screens make a link of it, so anything but a web address is dropped."""
        if isinstance(url, str) and _WEB_ADDRESS.fullmatch(url := readable(url)):
            # xAI gives a citation's number as its title.
            named = readable(" ".join(title.split())) if isinstance(title, str) and not title.isdigit() else ""
            self._sources[url] = self._sources.get(url) or named

    def finish(self, ending: Ending | None) -> Reply:
        """What was said decides whether tools are called. The provider's reason only tells how it ended."""
        if ending is None:
            advice = " Continue to get the rest."
            raise ModelError(f"The reply stopped before it was complete.{advice}", "provider_cut_off", advice=advice)
        parts = self._finished_parts(ending)
        if self._prompt.verbatim:
            return Reply(tuple(parts), ending)
        if ending == "complete" and self._prompt.tools and not _has_calls(parts):
            parts, ending = self._with_calls_from_text(parts)
        if ending == "complete" and not any(isinstance(part, Text | ToolCall) for part in parts):
            raise ModelError(
                "The model gave no answer. If it happens again, the conversation may be too long for it: "
                "start a new one, or try another model.",
                "provider_bad_reply",
            )
        if self._queries or self._sources or (self._may_search and not _has_calls(parts)):
            sources = [Source(url, title) for url, title in self._sources.items()]
            parts.append(Searched(tuple(self._queries), tuple(sources[:MAX_SOURCES])))
        return Reply(tuple(parts), ending)

    def _finished_parts(self, ending: Ending) -> list[ReplyPart]:
        parts: list[ReplyPart] = []
        ids: set[str] = set()
        for part in self.parts:
            text, native = part.text, _storable(part.native)
            if part.kind == "text" and text.strip():
                parts.append(Text(text, native))
            elif part.kind == "reasoning" and (native or text.strip()):
                parts.append(Reasoning(text, native))
            elif part.kind == "opaque" and native:
                parts.append(Opaque(native))
            elif part.kind == "call" and (part.name or text) and ending != "filtered":
                # Blank arguments mean none, unless the reply was cut before they could start.
                if not text.strip() and (ending == "complete" or part is not self.parts[-1]):
                    text = "{}"
                native_id = "" if part.id in ids else readable(part.id)
                parts.append(ToolCall(new_id("call"), self._real_name(part.name), text, native_id, native))
                ids.add(part.id)
        return parts

    def _with_calls_from_text(self, parts: list[ReplyPart]) -> tuple[list[ReplyPart], Ending]:
        rest: list[ReplyPart] = []
        calls: list[ReplyPart] = []
        for part in parts:
            text, written = markup.split_calls(part.text) if isinstance(part, Text) else ("", [])
            for each in written:
                if not self._dialect.text_tool_calls or (parsed := markup.parse_calls(each, self._tools())) is None:
                    return parts, "stray_call"
                calls += (ToolCall(new_id("call"), self._real_name(name), readable(given)) for name, given in parsed)
            if not written or text.strip():
                rest.append(Text(text.strip()) if written else part)
        return rest + calls, "complete"

    def _tools(self) -> dict[str, ToolSpec]:
        if self._aliases is None:
            self._aliases = {alias(each.name, self._dialect): each for each in self._prompt.tools}
        return self._aliases

    def _real_name(self, name: str) -> str:
        return tool.name if (tool := self._tools().get(name)) else readable(name) or "unnamed"


def inclusive_usage(prompt: int, read: int | None, written: int | None, output: int | None, total: int | None) -> Usage:
    """For the wires that count cached tokens inside the prompt's. Some vendors count reasoning only in the total."""
    read, written = max(0, read or 0), max(0, written or 0)
    return Usage(max(0, prompt - read - written), read, written, max(0, output or 0, (total or 0) - prompt))


def as_arguments(given: Any) -> str:
    return given if isinstance(given, str) else "" if given is None else json.dumps(given, ensure_ascii=False)


def _has_calls(parts: list[ReplyPart]) -> bool:
    return any(isinstance(part, ToolCall) for part in parts)


def _storable(native: Native) -> Native:
    return json.loads(readable(json.dumps(native, ensure_ascii=False))) if native else None
