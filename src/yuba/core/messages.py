"""What a model is sent and what it returns, apart from any wire."""

from collections.abc import Iterable
from typing import Any, Literal

import msgspec
from msgspec import Struct


class _Part(Struct, frozen=True, tag_field="type"):
    pass


Native = dict[str, Any] | None
"""What a wire needs in order to send a part back as it came, such as a signature. Only its origin is sent it."""


class Text(_Part, frozen=True, tag="text", omit_defaults=True):
    text: str
    native: Native = None


class Reasoning(_Part, frozen=True, tag="reasoning", omit_defaults=True):
    text: str
    native: Native = None


class ToolCall(_Part, frozen=True, tag="tool_call", omit_defaults=True):
    id: str
    """Ours, and unique. Results and approvals refer to it."""
    name: str
    arguments: str
    """Exactly as the model wrote them, so not always valid JSON."""
    native_id: str = ""
    """The provider's id, if it sent one."""
    native: Native = None


class Opaque(_Part, frozen=True, tag="opaque"):
    """A block that means something only to its origin, such as the record of a search that it ran."""

    native: dict[str, Any]


class Source(Struct, frozen=True):
    url: str
    title: str


class Searched(_Part, frozen=True, tag="searched"):
    """What the vendor's own search did for a reply. It is shown apart from the answer, and sent to no model."""

    queries: tuple[str, ...]
    sources: tuple[Source, ...]


class Scan(Struct, frozen=True):
    """A page that has no text, as a PNG."""

    page: int
    blob: str
    size: int


class Extract(Struct, frozen=True):
    """What was read from a document. It is sent wherever the file itself cannot be."""

    blob: str
    size: int
    """Bytes of UTF-8, like `shown`."""
    pages: int = 0
    """Of a PDF."""
    unreadable: tuple[int, ...] = ()
    """The pages that have no text."""
    scans: tuple[Scan, ...] = ()
    """The first few of those."""
    shown: int = 0
    """How much of the text the model is sent. It is settled when the file is attached, like the next."""
    only: bool = False
    """The file itself is not sent, even to a model that takes its kind."""


class Media(_Part, frozen=True, tag="media"):
    """A file, kept as a blob."""

    blob: str
    media_type: str
    """Taken from the bytes, never from the name."""
    name: str
    size: int
    extract: Extract | None = None
    barred: bool = False
    """A recording that the model could not take when it was attached, so that it fills none of the window."""


class ToolResult(_Part, frozen=True, tag="tool_result"):
    call: ToolCall
    text: str
    failed: bool = False
    media: tuple[Media, ...] = ()


ReplyPart = Text | Reasoning | ToolCall | Opaque | Searched
Part = ReplyPart | Media | ToolResult
Role = Literal["user", "assistant", "tool"]
Thinking = Literal["off", "low", "medium", "high", "max"]
Ending = Literal[
    "complete",
    "length",  # the model reached its output limit
    "filtered",  # the provider's content filter stopped it
    "stray_call",  # it tried to call a tool, but not in a form that can be run
    "paused",  # the provider paused its own tools, and goes on when it is sent the reply back
    "over_budget",  # it reached the limit that a budget had set
    "interrupted",  # the stream broke
    "cancelled",
]


class Origin(Struct, frozen=True):
    """Who wrote a reply."""

    provider: str
    wire: str
    model: str


class Message(Struct, frozen=True):
    """A tool message holds one result. Those of one reply's calls follow it directly, in call order."""

    role: Role
    parts: tuple[Part, ...]
    origin: Origin | None = None


class ToolSpec(Struct, frozen=True):
    name: str
    description: str
    parameters: dict[str, Any]
    """A JSON Schema."""


class Usage(Struct, frozen=True):
    """Tokens, in four buckets that do not overlap."""

    fresh: int = 0
    cache_read: int = 0
    cache_write: int = 0
    output: int = 0
    estimated: bool = False
    """The provider reported nothing, so the counts come from the size of the text."""

    @property
    def input(self) -> int:
        return self.fresh + self.cache_read + self.cache_write

    @property
    def effective(self) -> int:
        """The unit of budgets: tokens weighted by roughly what providers charge for them."""
        return self.fresh + self.cache_write + self.cache_read // 10 + self.output * 4


class Reply(Struct, frozen=True):
    parts: tuple[ReplyPart, ...]
    ending: Ending


def text_of(parts: Iterable[Part]) -> str:
    return "\n\n".join(part.text for part in parts if isinstance(part, Text))


def spoken_parts(reasoning: str, text: str) -> list[ReplyPart]:
    """Blank parts are dropped, because providers refuse to be sent them."""
    return [part for part in (Reasoning(reasoning), Text(text)) if part.text.strip()]


def estimate_tokens(utf8_bytes: int) -> int:
    """Counting bytes, not characters, keeps the estimate close for Chinese too."""
    return (utf8_bytes + 3) // 4


def is_json_object(text: str) -> bool:
    try:
        return isinstance(msgspec.json.decode(text), dict)
    except (msgspec.DecodeError, UnicodeError, RecursionError):
        return False
