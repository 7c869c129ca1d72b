"""What a tool is: a typed function, whose schema comes from its signature."""

import asyncio
import functools
import inspect
from collections.abc import Awaitable, Callable, Mapping
from pathlib import Path
from typing import Any, Literal

import msgspec
from msgspec import Struct

from yuba.agent.policy import Effect
from yuba.config.settings import Settings
from yuba.core.errors import BadInput
from yuba.core.events import Seen, Todo
from yuba.core.messages import ToolCall, ToolSpec
from yuba.store.database import Tx
from yuba.workspace.jobs import Jobs
from yuba.workspace.paths import Workspace
from yuba.workspace.processes import Child, Launcher
from yuba.workspace.sandbox import Sandbox
from yuba.workspace.symbols import Symbols

RESULT_LIMIT = 40_000
"""Characters. The middle of a longer result is kept out of the context, in a blob. A small window lowers it."""
LEAST_LIMIT = 2000


Level = Literal["safe", "sensitive", "dangerous"]
_LEVELS: dict[Effect, Level] = {"read": "safe", "edit": "sensitive", "command": "dangerous"}
PURPOSE = "purpose"
"""Any call may say in this argument what it is for. Screens show it as the model's claim, and no tool sees it."""


def result_limit(window: int) -> int:
    """Characters. Even in Chinese, one result then takes under half of the window."""
    return min(RESULT_LIMIT, max(LEAST_LIMIT, window // 2))


class ToolContext(Struct, frozen=True):
    conversation_id: str
    run_id: str
    workspace: Workspace
    seen: Mapping[str, Seen]
    launcher: Launcher
    sandbox: Sandbox
    jobs: Jobs
    symbols: Symbols
    groups: "Mapping[str, Group]"
    result_limit: int
    reopen: Callable[[str], Awaitable[str]]
    """Gives the whole of something that was cut or put aside, by the id that the model was told."""
    earlier: Callable[[int], Awaitable[tuple[ToolCall, str]]]
    """Gives an earlier call and its whole result, counting back from 1."""
    show: Callable[[str], None]
    """Shows those who watch the end of what a command has printed so far. Call it a few times a second at most."""
    read: Callable[[Callable[[Tx], Any]], Awaitable[Any]]
    """Reads the store, as the run's owner."""
    attached: Callable[[str], Awaitable[bytes]]
    """Gives the latest file of this name that the user attached, or that a tool made."""
    spend: Callable[..., Awaitable[Any]]
    """Makes a model call on the run's budget. See `spending.spend`."""
    settings: Settings


class Attachment(Struct, frozen=True):
    name: str
    media_type: str
    data: bytes


class Output(Struct, frozen=True):
    text: str
    failed: bool = False
    seen: tuple[Seen, ...] = ()
    attachment: Attachment | None = None
    diff: str | None = None
    loaded: tuple[str, ...] = ()
    todos: tuple[Todo, ...] | None = None
    job: Child | None = None
    """A process that the call left running, and that may go on changing files."""


class Write(Struct, frozen=True):
    path: Path
    before: str | None
    """The digest of the file that it was worked out from."""
    after: bytes


class Change(Struct, frozen=True):
    """What an `edit` tool returns. It only works the change out: the pipeline shows, logs and writes it."""

    writes: tuple[Write, ...]
    diff: str
    output: Output


class Operation(Struct, frozen=True):
    """What an `edit` tool returns for a change that is more than new contents, such as moving a folder.

    The pipeline performs it in a thread, between two snapshots, and never again after a crash.
    """

    paths: tuple[Path, ...]
    """Those that it changes, each with everything under it."""
    perform: Callable[[], Output]


class Question(Struct, frozen=True):
    """Puts a question to the user. Their answer becomes the result."""

    text: str
    options: tuple[str, ...] = ()


class Stopped(asyncio.CancelledError):
    """Raised by a tool that was cancelled, to keep what it had got so far."""

    def __init__(self, text: str) -> None:
        self.text = text


Returned = Output | Change | Operation | Question


class Tool:
    """Wraps a function whose first parameter is the context. Its docstring is what the model reads."""

    def __init__(self, function: Callable[..., Returned | Awaitable[Returned]], effect: Effect) -> None:
        self.name = function.__name__
        self.effect = effect
        self.level = _LEVELS[effect]
        self._function = function

    @functools.cached_property
    def _arguments(self) -> type[Struct]:
        parameters = list(inspect.signature(self._function).parameters.values())[1:]
        fields: list[Any] = [
            (each.name, each.annotation) + (() if each.default is each.empty else (each.default,))
            for each in parameters
        ]
        return msgspec.defstruct(self.name, fields, forbid_unknown_fields=True)

    @functools.cached_property
    def spec(self) -> ToolSpec:
        schema = msgspec.json.schema(self._arguments)
        description = " ".join((self._function.__doc__ or "").split())
        parameters = _inlined(schema, schema.pop("$defs"))
        if self.effect != "read":
            parameters["properties"][PURPOSE] = {"type": "string"}
        return ToolSpec(self.name, description, parameters)

    def validate(self, arguments: str) -> dict[str, Any]:
        # Models often send null for a parameter that they mean to leave out.
        given = {name: value for name, value in msgspec.json.decode(arguments).items() if value is not None}
        given.pop(PURPOSE, None)
        try:
            return msgspec.structs.asdict(msgspec.convert(given, self._arguments, strict=False))
        except msgspec.ValidationError as error:
            names = ", ".join(self._arguments.__struct_fields__)
            raise BadInput(f"Wrong arguments: {error}. The parameters of {self.name} are: {names}.") from None

    async def call(self, context: ToolContext, arguments: dict[str, Any]) -> Returned:
        function: Any = self._function
        if not inspect.iscoroutinefunction(function):
            function = functools.partial(asyncio.to_thread, function)
        returned: Returned = await function(context, **arguments)
        return returned


def tool(effect: Effect) -> Callable[[Callable[..., Returned | Awaitable[Returned]]], Tool]:
    return lambda function: Tool(function, effect)


class Group(Struct, frozen=True):
    """Tools that the model is told of in a line, and offered once it or the user asks. Calling one works anyway."""

    name: str
    summary: str
    tools: tuple[Tool, ...]


class Feature(Struct, frozen=True):
    """All that a capability offers. Leaving it out of the app's list removes it."""

    tools: tuple[Tool, ...]
    instructions: str = ""
    groups: tuple[Group, ...] = ()


def _inlined(schema: dict[str, Any], definitions: dict[str, Any]) -> dict[str, Any]:
    """With no references and nothing that a model has no use for: some servers refuse the first."""
    if "$ref" in schema:
        schema = definitions[schema["$ref"].rpartition("/")[2]]
    dropped = ("title", "additionalProperties")
    result = {key: value for key, value in schema.items() if key not in dropped and value not in ("", [], False)}
    if "properties" in schema:
        result["properties"] = {name: _inlined(each, definitions) for name, each in schema["properties"].items()}
    if "items" in schema:
        result["items"] = _inlined(schema["items"], definitions)
    return result
