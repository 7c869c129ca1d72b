"""Runs a command for someone, and gives a reply that any screen can draw."""

import difflib
import importlib
from collections.abc import Awaitable, Callable
from typing import Any, Literal

from msgspec import Struct

from yuba.config.language import Language
from yuba.core.errors import BadInput
from yuba.core.events import Mode
from yuba.core.messages import Thinking
from yuba.runtime.runtime import Runtime
from yuba.slash.registry import BY_NAME, parse, words_in
from yuba.store.conversations import Conversation


class Choice(Struct, frozen=True):
    label: str
    line: str
    """The command to run if it is chosen."""
    detail: str = ""
    current: bool = False


class SlashReply(Struct, kw_only=True):
    """Drawn in this order. All of it is plain text, never Markdown."""

    text: str = ""
    rows: list[list[str]] = []
    verbatim: str = ""
    diff: str = ""
    """Unified diffs, one after another."""
    choices: list[Choice] = []
    """To pick one from, or none."""
    warning: bool = False
    """It did not do all that was asked."""
    conversation_id: str | None = None
    """The conversation to be in from now on."""
    run_id: str | None = None
    """A run that it started."""
    draft: str | None = None
    """For the composer."""
    prompt_id: str | None = None
    """A saved prompt that needs values. A screen may ask for them in a form, in place of `text` and `draft`."""
    action: Literal["clear", "quit"] | None = None


class Unopened(Struct, frozen=True):
    """The settings that a conversation would start with."""

    mode: Mode
    model: str | None
    thinking: Thinking | None
    tools: dict[str, bool]


class Caller:
    """Someone at a composer. If they have no conversation yet, one is opened when a command needs it."""

    def __init__(
        self,
        runtime: Runtime,
        owner_id: str,
        language: Language,
        present: Conversation | None,
        open_conversation: Callable[[], Awaitable[Conversation]],
        unopened: Unopened | None = None,
    ) -> None:
        self.runtime, self.services, self.owner_id = runtime, runtime.services, owner_id
        self.say = words_in(language)
        self.present = present
        self._open, self._unopened = open_conversation, unopened

    async def conversation(self) -> Conversation:
        self.present = await (
            self.runtime.conversation(self.owner_id, self.present.id) if self.present else self._open()
        )
        return self.present

    async def settings(self) -> Conversation | Unopened:
        """For a command that only shows them, and so need leave no empty conversation behind."""
        return self._unopened if self._unopened and not self.present else await self.conversation()

    async def configure(self, **changes: Any) -> Conversation:
        self.present = await self.runtime.configure(self.owner_id, (await self.conversation()).id, **changes)
        return self.present

    def one_of(self, given: str, *options: str) -> str:
        if given.lower() not in options:
            raise BadInput(self.say("{given} is not one of these: {options}.", given=given, options=", ".join(options)))
        return given.lower()


async def run_line(caller: Caller, line: str) -> SlashReply:
    """It raises a `YubaError` for a command that cannot be carried out. `caller.present` may have changed even so."""
    name, arguments = parse(line) or (line.strip().removeprefix("/"), "")
    if name not in BY_NAME:
        nearest = next(iter(difflib.get_close_matches(name, BY_NAME, 1)), "help")
        raise BadInput(caller.say("There is no command /{name}. Try /{nearest}.", name=name[:40], nearest=nearest))
    if arguments and not BY_NAME[name].arguments:
        raise BadInput(caller.say("/{name} takes nothing after it.", name=name))
    await caller.services.is_member(caller.owner_id)
    module, _, function = BY_NAME[name].handler.partition(".")
    reply: SlashReply = await getattr(importlib.import_module(f"{__package__}.{module}"), function)(caller, arguments)
    reply.conversation_id = caller.present.id if caller.present else None
    return reply


def unquoted(text: str) -> str:
    """A path as people give it: perhaps in quotes, or after the @ that completed it."""
    text = text.strip().removeprefix("@")
    return text[1:-1] if len(text) > 1 and text[0] == text[-1] in "\"'" else text
