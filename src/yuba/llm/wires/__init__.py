"""Codecs between Yuba's messages and each provider protocol. A wire is a module that has what `Wire` names."""

import functools
import importlib
from typing import Any, Literal, Protocol, cast

from msgspec import Struct

from yuba.config.templates import Dialect, WireName
from yuba.core.draft import Draft
from yuba.core.messages import Origin, Reply, Thinking
from yuba.llm.prompt import Prompt


class Target(Struct, frozen=True):
    """One model at one provider."""

    provider: str
    base_url: str
    wire: WireName
    model: str
    dialect: Dialect

    @property
    def origin(self) -> Origin:
        return Origin(self.provider, self.wire, self.model)


class Options(Struct, frozen=True):
    """What is asked of one call. None means that the user set nothing, so nothing is sent."""

    thinking: Thinking | None = None
    temperature: float | None = None
    max_output: int | None = None
    """A hard limit on output tokens, thinking included. A budget may depend on it."""
    search: bool = False
    """Offer the vendor's own search, if it has one."""
    schema: dict[str, Any] | None = None
    """The JSON Schema of the final answer."""
    cache_key: str = ""
    """The same for every call of a conversation. Empty for a prompt that will not be sent again."""
    top_p: float | None = None
    stop: tuple[str, ...] = ()
    tool_choice: Literal["none", "required"] | None = None
    tool_name: str = ""
    """With `required`: the very tool to call."""
    one_call: bool = False
    """At most one call in a reply."""


class Encoder(Protocol):
    """Lasts as long as its prompt goes to the same target, and encodes each message only once."""

    def request(self, options: Options) -> bytes: ...


class Reader(Protocol):
    """Takes each event's data in turn, and keeps the draft up to date."""

    done: bool

    def read(self, data: bytes) -> None: ...
    def finish(self) -> Reply: ...


class Wire(Protocol):
    def url(self, target: Target) -> str: ...
    def models_url(self, target: Target) -> str: ...
    def headers(self, target: Target, key: str | None) -> dict[str, str]: ...
    def encoder(self, target: Target, prompt: Prompt) -> Encoder: ...
    def reader(self, target: Target, prompt: Prompt, options: Options, draft: Draft) -> Reader: ...


def key_headers(target: Target, key: str | None, usual: str = "authorization") -> dict[str, str]:
    name = target.dialect.key_header.lower() or usual
    return {name: f"Bearer {key}" if name == "authorization" else key} if key else {}


@functools.cache
def wire_for(name: WireName) -> Wire:
    """Only the wires that are used are imported."""
    return cast(Wire, importlib.import_module(f"{__name__}.{name}"))
