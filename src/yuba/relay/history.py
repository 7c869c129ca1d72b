"""Builds Yuba's messages from a client's, in the order that every wire accepts."""

import base64
import binascii
import re
from collections.abc import Sequence

import msgspec

from yuba.core.errors import BadInput
from yuba.core.messages import Media, Message, Origin, ReplyPart, Text, ToolCall, ToolResult, ToolSpec
from yuba.llm.prompt import Prompt
from yuba.llm.wires import Options

Content = Sequence[Text | Media]
# Claude Code opens each request with a line that changes every time, which would defeat every other vendor's cache.
_BILLING_LINE = re.compile(r"\Ax-anthropic-billing-header:[^\n]*\n?")
_DATA_URL = re.compile(r"data:([\w.+-]+/[\w.+-]+)(?:;[\w-]+=[^;,]*)*;base64,")


class History:
    def __init__(self) -> None:
        self.system: list[str] = []
        self.messages: list[Message] = []
        self.tools: list[ToolSpec] = []
        self.options = Options()
        self.free_form: set[str] = set()
        """Tools that take plain text. The model is offered them as functions of one string."""
        self.namespaces: dict[str, tuple[str, str]] = {}
        """For a tool inside a namespace: that, and its own name."""
        self._files: dict[str, bytes] = {}
        self._waiting: dict[str, ToolCall] = {}
        self._deferred: list[Text | Media] = []
        self._ids: set[str] = set()

    def instruct(self, content: Content) -> None:
        """Later instructions stay where they are, so that the start of the prompt does not change."""
        if self.messages:
            self.say(content)
        else:
            texts = (_BILLING_LINE.sub("", part.text) for part in content if isinstance(part, Text))
            self.system += filter(str.strip, texts)

    def say(self, content: Content) -> None:
        if self._waiting:
            self._deferred += content
        elif content:
            self._join(Message("user", tuple(content)))

    def reply(self, *parts: ReplyPart) -> None:
        if self._waiting and self.messages[-1].role != "assistant":
            raise self._unanswered()
        self._join(Message("assistant", parts))

    def call(self, call_id: str, name: str, arguments: str) -> None:
        unique = call_id if call_id not in self._ids else f"{call_id}#{len(self._ids)}"
        self._ids.add(unique)
        self.reply(call := ToolCall(unique, name, arguments))
        self._waiting[call_id] = call

    def result(self, call_id: str, content: Content, failed: bool = False) -> None:
        if (call := self._waiting.pop(call_id, None)) is None:
            raise BadInput(f"A tool result names the call {call_id[:80]}, but the reply before it made no such call.")
        text = "\n".join(part.text for part in content if isinstance(part, Text))
        media = tuple(part for part in content if isinstance(part, Media))
        self.messages.append(Message("tool", (ToolResult(call, text, failed, media),)))
        if not self._waiting:
            deferred, self._deferred = self._deferred, []
            self.say(deferred)

    def file(self, media_type: str, encoded: str, name: str | None = None) -> Media:
        try:
            data = base64.b64decode(encoded)
        except (binascii.Error, ValueError):
            raise BadInput("A file in the request is not valid base64.") from None
        self._files[blob := str(len(self._files))] = data
        return Media(blob, media_type.lower(), name or f"The {media_type.partition('/')[0]} file", len(data))

    def file_at(self, url: str | None, name: str | None = None) -> Media:
        if not (found := _DATA_URL.match(url or "")):
            raise BadInput(
                "This model speaks another protocol, and Yuba fetches nothing, so a file cannot be given by its "
                "address or id. Send its bytes, in base64."
            )
        return self.file(found[1], found.string[found.end() :], name)

    def check(self) -> None:
        if self._waiting:
            raise self._unanswered()
        if not self.messages:
            raise BadInput("The request has no message.")

    def prompt(self, messages: list[Message]) -> Prompt:
        prompt = Prompt("\n\n".join(self.system), self.tools, messages, lambda media: self._files[media.blob])
        prompt.verbatim = True
        return prompt

    def _join(self, message: Message) -> None:
        if self.messages and self.messages[-1].role == message.role:
            message = Message(message.role, self.messages.pop().parts + message.parts)
        self.messages.append(message)

    def _unanswered(self) -> BadInput:
        return BadInput(f"The tool call {next(iter(self._waiting))[:80]} has no result after it.")


def from_model(message: Message, origin: Origin) -> Message:
    return msgspec.structs.replace(message, origin=origin) if message.role == "assistant" else message


def untranslatable(what: str) -> BadInput:
    return BadInput(
        f"This model speaks another protocol, which has no form for {what}. Leave it out, or use another model."
    )
