"""What writing a request has in common on every wire: a history that any vendor accepts, encoded once."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import Any, TypeGuard

import msgspec

from yuba.core.messages import (
    Media,
    Message,
    Opaque,
    Reasoning,
    ReplyPart,
    Text,
    ToolCall,
    ToolResult,
    is_json_object,
)
from yuba.llm.prompt import Prompt
from yuba.llm.wires import Options, Target, schemas
from yuba.llm.wires.media import Attachment, attach, blocks_for
from yuba.llm.wires.names import alias, short_id

Block = Text | Attachment
Json = dict[str, Any]
UNSIGNED = "skip_thought_signature_validator"
"""Google's own word for a call that Gemini did not make."""
ANY_OBJECT = {"type": "object"}
CACHE_MARK = {"cache_control": {"type": "ephemeral"}}
_MARK = b"," + msgspec.json.encode(CACHE_MARK)[1:-1]
_GO_ON = Text("[Yuba] Go on.")
encode = msgspec.json.encode


class HistoryEncoder(ABC):
    """A wire adds each message to `body`. It is given calls with their wire's ids and names, and valid arguments."""

    repeats_ids = False
    """The wire lets a server use an id again in a later reply."""

    def __init__(self, target: Target, prompt: Prompt) -> None:
        self.target, self.dialect, self.prompt = target, target.dialect, prompt
        self.body = bytearray()
        self.marks: list[int] = []
        """Where a cache mark can go: inside the last block before each reply, and before the one to come."""
        self.tools = [
            msgspec.Raw(
                encode(self.tool(alias(each.name, self.dialect), each.description, self._schema(each.parameters)))
            )
            for each in prompt.tools
        ]
        self._origin = target.origin
        self._count = 0
        self.role = ""
        self._resumable = False
        self._calls: dict[str, ToolCall] = {}
        self._used_ids: set[str] = set()
        self._held: list[Block] = []

    @abstractmethod
    def tool(self, name: str, description: str, parameters: Json) -> Json: ...
    @abstractmethod
    def add_user(self, blocks: Sequence[Block]) -> None: ...
    @abstractmethod
    def add_reply(self, parts: Sequence[ReplyPart]) -> None: ...
    @abstractmethod
    def add_result(self, call: ToolCall, text: str, failed: bool) -> None: ...
    @abstractmethod
    def write(self, options: Options) -> bytes: ...

    def resumes(self, parts: Sequence[ReplyPart]) -> bool:
        """Whether the vendor goes on with this reply when it is sent last."""
        return False

    def request(self, options: Options) -> bytes:
        messages = self.prompt.messages
        for index in range(self._count, len(messages)):
            self._add(messages[index], signed=index >= self.prompt.unsigned_before)
        self._count = len(messages)
        self._invite_reply()
        return self.write(options)

    def append(self, item: Json) -> None:
        self.body += b"," + encode(item) if self.body else encode(item)

    def markable(self, closers: int) -> None:
        """The block that was just added ends this many bytes before the end of the body."""
        if self.role != "assistant" and self.marks:
            self.marks.pop()
        self.marks = [*self.marks[-1:], len(self.body) - closers]

    def finished(
        self, fields: Json, name: str, *, marked: bool = False, first: Json | None = None, end: bytes = b""
    ) -> bytes:
        """The request, with the history last, under `name`. The earlier mark finds what the last request cached."""
        sent = {key: value for key, value in fields.items() if value is not None and key not in self.dialect.omit}
        pieces: list[bytes | memoryview] = [encode(sent | {name: []})[:-2], encode(first) + b"," if first else b""]
        body, start = memoryview(self.body), 0
        for offset in self.marks if marked else ():
            pieces += (body[start:offset], _MARK)
            start = offset
        return b"".join((*pieces, body[start:], end, b"]}"))

    def caches(self, options: Options) -> bool:
        """Writing to the cache costs extra, so a prompt that is sent once is not marked."""
        return bool(options.cache_key) and "cache_control" not in self.dialect.omit

    def openai_tool_fields(self, options: Options, nested: bool) -> Json:
        if not self.tools:
            return {}
        named = {"name": alias(options.tool_name, self.dialect)}
        forced = {"type": "function"} | ({"function": named} if nested else named)
        return {
            "tool_choice": forced if options.tool_name else options.tool_choice,
            "parallel_tool_calls": False if options.one_call else None,
        }

    def cache_key(self, options: Options) -> str | None:
        return options.cache_key if options.cache_key and self.dialect.cache_key else None

    def enforced_schema(self, options: Options) -> Json | None:
        return options.schema if enforces_schema(self.target, self.prompt) == "schema" else None

    def _schema(self, parameters: Json) -> Json:
        return schemas.plain(parameters) if self.dialect.plain_schemas else parameters

    def _add(self, message: Message, signed: bool) -> None:
        if message.role == "assistant":
            self._add_reply(message, signed)
        elif message.role == "tool":
            for part in message.parts:
                if isinstance(part, ToolResult):
                    self._add_result(part)
        else:
            blocks: list[object] = []
            for each in message.parts:
                blocks += blocks_for(each, self.target, self.prompt) if isinstance(each, Media) else [each]
            if self.prompt.verbatim:  # it is encoded only once, so the files can share the user's turn
                blocks, self._held = [*self._held, *blocks], []
            self._release_media()
            self._add_user([block for block in blocks if isinstance(block, Attachment) or _is_spoken(block)])

    def _add_user(self, blocks: Sequence[Block]) -> None:
        if blocks:
            if self.dialect.alternate_roles and self.role in ("user", "tool"):
                self.add_reply([Text("(no reply)")])
            self.add_user(blocks)
            self.role = "user"

    def _add_reply(self, message: Message, signed: bool) -> None:
        own = message.origin == self._origin
        signed = signed and own
        kept: list[ReplyPart] = []
        for part in message.parts:
            if isinstance(part, ToolCall):
                # Servers parse earlier arguments, and would refuse every later request over a broken one.
                arguments = part.arguments if is_json_object(part.arguments) else "{}"
                name, native = alias(part.name, self.dialect), part.native if signed else None
                call = ToolCall(self._new_id(part, own), name, arguments, part.native_id if own else "", native)
                kept.append(call)
                self._calls[part.id] = call
            elif _is_spoken(part):
                kept.append(part if signed else Text(part.text))
            elif isinstance(part, Reasoning | Opaque) and signed:
                kept.append(part)
        while kept and isinstance(kept[-1], Reasoning):
            kept.pop()  # it led to nothing, and vendors refuse it last
        if kept:
            self._invite_reply()
            self.add_reply(kept)
            self.role, self._resumable = "assistant", self.resumes(kept)

    def _invite_reply(self) -> None:
        self._release_media()
        if not self.prompt.verbatim and (not self.role or (self.role == "assistant" and not self._resumable)):
            self._add_user([_GO_ON])

    def _add_result(self, result: ToolResult) -> None:
        blocks = [attach(each, self.target, self.prompt) for each in result.media]
        text = "\n".join([result.text, *(each.text for each in blocks if isinstance(each, Text))])
        for each in blocks:
            if isinstance(each, Attachment):
                label = f"{each.name}, from {result.call.name}:"
                self._held += (Text(label if self.prompt.verbatim else f"[Yuba] {label}"), each)
        call = self._calls.pop(result.call.id)
        self.add_result(call, text if text.strip() else "(no output)", result.failed)
        self.role = "tool"

    def _release_media(self) -> None:
        """Files from tools follow the last result, since some servers drop one inside a result without a word."""
        held, self._held = self._held, []
        self._add_user(held)

    def _new_id(self, call: ToolCall, own: bool) -> str:
        if own and call.native_id and (self.repeats_ids or call.native_id not in self._used_ids):
            chosen = call.native_id
        else:
            chosen = short_id(call.id)
            while chosen in self._used_ids:
                chosen = short_id(chosen)
        self._used_ids.add(chosen)
        return chosen


def enforces_schema(target: Target, prompt: Prompt) -> str:
    """`schema`, `json` if the server can promise no more than JSON, or nothing."""
    structured = target.dialect.structured
    if structured == "never" or (prompt.tools and structured != "always"):
        return ""
    return "json" if structured == "json_mode" else "schema"


def output_limit(target: Target, options: Options) -> int | None:
    """The limit that is sent. Messages must always name one."""
    limit = options.max_output
    if limit is None and target.wire == "messages":
        limit = 16_000
    return limit and min(limit, target.dialect.highest_limit or limit)


def _is_spoken(part: object) -> TypeGuard[Text]:
    return isinstance(part, Text) and bool(part.text) and not part.text.isspace()
