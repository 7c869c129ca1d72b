"""The protocols that clients speak. Each is a module that has what `Protocol` names."""

import typing
from abc import ABC, abstractmethod
from typing import Any, Literal

import msgspec
from msgspec import Struct

from yuba.config.templates import WireName
from yuba.core.messages import Ending, Reply, Thinking, ToolCall, Usage
from yuba.relay.asked import Asked
from yuba.relay.history import History

Kind = Literal["text", "reasoning"]
Json = dict[str, Any]
encode = msgspec.json.encode
EFFORTS: dict[str, Thinking] = {
    "none": "off",
    "minimal": "low",
    "low": "low",
    "medium": "medium",
    "high": "high",
    "xhigh": "max",
    "max": "max",
}


class Fault(Struct, frozen=True):
    status: int
    kind: str
    message: str
    retry_after: float | None = None
    body: bytes | None = None
    """The provider's own, if it speaks the client's protocol."""


class Writer(ABC):
    """Writes one reply. Text and reasoning are streamed, and tool calls follow once they are whole."""

    ping = b": keep-alive\n\n"

    def __init__(self, asked: Asked, history: History, model: str) -> None:
        self.asked, self.history, self.model = asked, history, model

    @abstractmethod
    def opening(self) -> bytes: ...
    @abstractmethod
    def more(self, kind: Kind, text: str) -> bytes: ...
    @abstractmethod
    def closing(self, calls: list[ToolCall], ending: Ending, usage: Usage) -> bytes: ...
    @abstractmethod
    def whole(self, reply: Reply, usage: Usage) -> bytes: ...


class Protocol(typing.Protocol):
    WIRE: WireName
    REQUIRED: str
    """The field without which a request is not worth sending on."""
    LIMIT_FIELDS: tuple[str, ...]
    ENDS: tuple[bytes, ...]
    """A whole stream has one of these near its end. The first is in its very last event."""
    ENVELOPE_BYTES: int
    """Roughly what a streamed event takes besides its text."""

    def read(self, asked: Asked) -> History: ...
    def writer(self, asked: Asked, history: History, model: str) -> Writer: ...
    def error(self, fault: Fault) -> bytes: ...
    def error_event(self, fault: Fault, writer: Writer | None) -> bytes: ...


def named_event(name: str, /, **fields: Any) -> bytes:
    return b"event: %b\ndata: %b\n\n" % (name.encode(), encode({"type": name, **fields}))
