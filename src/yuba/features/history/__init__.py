"""Tools for looking back at the user's other conversations."""

from datetime import datetime
from typing import Annotated

from msgspec import Meta

from yuba.agent.tools import Feature, Group, Output, ToolContext, tool
from yuba.core.errors import NotFound
from yuba.core.events import UserMessage
from yuba.store import conversations, log, passages, search
from yuba.store.database import Tx

PAGE = 20
Count = Annotated[int, Meta(ge=0, le=10**9)]


@tool("read")
async def list_conversations(context: ToolContext, offset: Annotated[int, Meta(ge=0, le=10_000)] = 0) -> Output:
    """List the user's conversations, the latest first."""
    found = (await context.read(lambda tx: conversations.newest(tx, None, offset + PAGE + 1)))[offset:]
    lines = [
        f"{each.current} {_when(each.updated_at)} {each.title}"
        + " (this one)" * (each.current == context.conversation_id)
        for each in found[:PAGE]
    ]
    lines += [f"[There are more. Go on with offset={offset + PAGE}.]"] * (len(found) > PAGE)
    return Output("\n".join(lines) or "There are no more.")


@tool("read")
async def search_conversations(
    context: ToolContext, query: str, cursor: Annotated[int, Meta(ge=0, le=2**62)] = 0
) -> Output:
    """Find titles and messages in other conversations that have all these words."""

    def look(tx: Tx) -> list[str]:
        own = {each.id for each in conversations.family(tx, conversations.get(tx, context.conversation_id).root)}
        hits, following = search.find(tx, query, cursor or None, PAGE)
        return [
            f"{hit.conversation_id} {_when(hit.at)} {hit.title}"
            + (f"\n  #{hit.message} {hit.role}: {''.join(hit.excerpt)}" if hit.message else "")
            for hit in hits
            if hit.conversation_id not in own
        ] + [f"[There may be more. Go on with cursor={following}.]"] * bool(following)

    return Output("\n".join(await context.read(look)) or "Nothing has all those words. Try fewer, or others.")


@tool("read")
async def read_conversation(context: ToolContext, id: str, start: Count = 0) -> Output:
    """Read what was said in a conversation, from a message's number."""

    def read(tx: Tx) -> str:
        if (found := conversations.named(tx, id)) is None or found.deleted_at:
            raise NotFound(f"There is no conversation {id}. List or search them for an id.")
        lines, room, seq = [found.title], context.result_limit - 400, start
        edits = log.edits(tx, found.id)
        while message := log.first_of_type(tx, found.id, seq, *log.MESSAGES):
            if said := passages.said_in(edits.get(message.seq, message)):
                who = "user" if isinstance(message, UserMessage) else "assistant"
                if (room := room - len(said) - 50) < 0 and len(lines) > 1:
                    return "\n\n".join([*lines, f"[Go on with start={message.seq}.]"])
                lines.append(f"#{message.seq} {who}, {_when(message.at)}:\n{said}")
            seq = message.seq + 1
        return "\n\n".join(lines)

    return Output(await context.read(read))


def _when(at: int) -> str:
    return f"{datetime.fromtimestamp(at / 1000):%Y-%m-%d %H:%M}"


FEATURE = Feature(
    (), groups=(Group("history", "past conversations", (list_conversations, search_conversations, read_conversation)),)
)
