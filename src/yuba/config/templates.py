"""How vendors differ, as data: `templates.toml` holds it, and a config file can override any of it."""

import functools
import tomllib
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

WireName = Literal["chat", "responses", "messages", "gemini"]
MediaKind = Literal["image", "pdf", "audio", "video"]
ThinkingStyle = Literal["usual", "never", "switch", "flag", "openrouter", "chat_template"]
OPTIONAL_FIELDS = (
    *("stream_options", "temperature", "top_p", "parallel_tool_calls", "prompt_cache_key", "cache_control"),
    *("summary", "encrypted_content", "include"),
)


class Dialect(Struct, frozen=True, forbid_unknown_fields=True):
    """What one server wants within its wire. The defaults ask the least of it."""

    key_header: str = ""
    """The header for the key, if it is not the wire's usual one."""
    omit: tuple[str, ...] = ()
    """Optional fields that the server refuses, such as `temperature`. The limit on output is not optional."""
    limit_field: Literal["max_tokens", "max_completion_tokens"] = "max_tokens"
    """What Chat Completions calls the limit on output."""
    highest_limit: int | None = None
    """The highest limit on output that the server accepts."""
    thinking: ThinkingStyle = "usual"
    """How Chat Completions is told to think. On any wire, `never` sends nothing."""
    thinking_refused: tuple[str, ...] = ()
    """Choices that the model lacks, such as `off` or `xhigh`. The nearest one that is left is sent."""
    replay_reasoning: Literal["never", "own", "always"] = "never"
    """Which replies are sent back with `reasoning_content`. With `always`, it is empty in another model's."""
    sign_calls: bool = False
    """Gemini behind Chat Completions: mark the calls that it did not sign."""
    alternate_roles: bool = False
    """A user's message may only follow a reply."""
    plain_schemas: bool = False
    """Tools' schemas are cut down to the part of JSON Schema that Gemini reads."""
    structured: Literal["always", "without_tools", "json_mode", "never"] = "without_tools"
    """When the server enforces the answer's schema. Many can call no tool while they do."""
    media: tuple[MediaKind, ...] | None = None
    """What the model can be sent. By default, what is usual on the wire."""
    cache_marks: bool = False
    """Chat Completions takes `cache_control`."""
    cache_key: bool = False
    """The server takes `prompt_cache_key`."""
    search: tuple[str, ...] = ()
    """The vendor's own search tools, by the names that its wire gives them. Chat Completions has none."""
    search_include: tuple[str, ...] = ()
    """What Responses must be asked to `include` for a search's sources."""
    starts_in_thinking: bool = False
    """The chat template has opened `<think>` already, so a reply has only the closing tag."""
    text_tool_calls: bool = False
    """Tool calls that arrive as markup in the text are taken as calls."""

    def __post_init__(self) -> None:
        if unknown := set(self.omit) - set(OPTIONAL_FIELDS):
            raise ValueError(f"omit cannot hold {', '.join(sorted(unknown))}, only {', '.join(OPTIONAL_FIELDS)}")


class Template(Struct, frozen=True, forbid_unknown_fields=True):
    name: str
    base_url: str = ""
    """Empty if each user has their own."""
    url_example: str = ""
    """What a user's own address looks like."""
    wire: WireName = "chat"
    variables: tuple[str, ...] = ()
    """The vendor's usual variables for a key. Setting one is enough to use it."""
    default_model: str = ""
    prefixes: tuple[str, ...] = ()
    """How the names of the vendor's own models start."""
    known_models: tuple[str, ...] = ()
    """For a vendor that has no list of models to ask for."""
    local: bool = False
    """It runs on the user's own machine, needs no key and charges nothing."""
    key_page: str = ""
    """Where a user gets a key."""
    price_source: str = ""
    """The provider's id in the genai-prices package."""
    dialect: Dialect = Dialect()

    @property
    def has_search(self) -> bool:
        return bool(self.dialect.search)


CUSTOM = Template("Custom", url_example="https://api.example.com/v1")


@functools.cache
def templates() -> dict[str, Template]:
    data = tomllib.loads(Path(__file__).with_name("templates.toml").read_text("utf-8"))
    return msgspec.convert(data, dict[str, Template]) | {"custom": CUSTOM}
