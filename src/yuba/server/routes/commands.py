"""The slash commands, for any composer."""

from typing import Annotated

import msgspec
from litestar import get, post
from litestar.params import FromQuery, JSONBody
from msgspec import Meta, Struct

from yuba.config.language import Language
from yuba.server.routes.calls import Call, conversation_of, runtime_of
from yuba.server.shapes import Name, NewConversation, Page
from yuba.slash.calls import Caller, SlashReply, Unopened, run_line
from yuba.slash.registry import COMMANDS, words_in


class CommandInfo(Struct):
    name: str
    aliases: tuple[str, ...]
    arguments: str
    summary: str
    options: tuple[str, ...]
    """Words that can follow it, for completion."""


class NewCommand(Struct, forbid_unknown_fields=True):
    line: Annotated[str, Meta(max_length=2_000_000, pattern=r"^[^\x00]*\Z")]
    conversation_id: Name | None = None
    new: NewConversation | None = None
    """With no `conversation_id`: the settings for a conversation, should the command need one."""
    language: Language = "en"


@get("/commands")
async def list_commands(language: FromQuery[Language] = "en") -> Page[CommandInfo]:
    say = words_in(language)
    return Page(
        [CommandInfo(each.name, each.aliases, each.arguments, say(each.summary), each.options) for each in COMMANDS],
        None,
    )


@post("/commands", status_code=200)
async def run_command(request: Call, data: JSONBody[NewCommand]) -> SlashReply:
    runtime, new = runtime_of(request), data.new or NewConversation()
    settings = msgspec.structs.asdict(new)
    present = await conversation_of(request, data.conversation_id) if data.conversation_id else None
    mode = new.mode or runtime.config.current().settings.mode
    caller = Caller(
        runtime,
        request.user,
        data.language,
        present,
        lambda: runtime.open_conversation(request.user, **settings),
        None if new.name else Unopened(mode, new.model, new.thinking, new.tools),  # a name may be an existing one's
    )
    return await run_line(caller, data.line)


ROUTES = (list_commands, run_command)
