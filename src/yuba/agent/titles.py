"""A conversation's title: the start of its first message, until a model has named it."""

import logging
from pathlib import Path

from yuba.agent.errands import Errand, Payer
from yuba.agent.services import Services
from yuba.core.errors import YubaError
from yuba.core.messages import Message, Text, Usage, estimate_tokens, text_of
from yuba.llm.attempts import Request
from yuba.llm.prompt import Prompt
from yuba.llm.wires import Options
from yuba.store import conversations, log, passages
from yuba.store.database import Tx
from yuba.store.runs import Run

LENGTH = 60
SHOWN = 1000
"""Characters of the first question, and of the last answer."""
MOST_TOKENS = 400
logger = logging.getLogger(__name__)


def title_from(text: str) -> str:
    line = next(iter(text.strip()[:400].splitlines()), "")
    title = " ".join("".join(character if character.isprintable() else " " for character in line).split())
    return title if len(title) <= LENGTH else f"{title[: LENGTH - 1].rstrip()}…"


async def name(services: Services, run: Run) -> None:
    """It is tried once. If that fails, or the user renames the conversation meanwhile, the title stays."""

    def claim(tx: Tx) -> tuple[conversations.Conversation, str] | None:
        found = conversations.get(tx, run.conversation_id, lock=True)
        asked, answer = log.first_of_type(tx, found.id, 1, *log.MESSAGES), log.last_of_type(tx, found.id, *log.MESSAGES)
        if not (found.auto_title and asked and answer):
            return None
        conversations.organise(tx, found, auto_title=False)
        return found, f"User: {passages.said_in(asked)[:SHOWN]}\n\nAssistant: {passages.said_in(answer)[:SHOWN]}"

    def rename(tx: Tx) -> None:
        if (now := conversations.get(tx, conversation.id, lock=True)).title == conversation.title:
            conversations.organise(tx, now, title=title)

    try:
        if claimed := await services.database.write(run.owner_id, claim, sync=False):
            conversation, opening = claimed
            if title := await _ask(services, run, conversation.model, opening):
                await services.database.write(run.owner_id, rename, sync=False)
    except YubaError as error:
        logger.debug("The conversation got no title: %s", error)


async def _ask(services: Services, run: Run, model: str | None, opening: str) -> str:
    config, instructions = services.config.current(), Path(__file__).with_name("title.md").read_text("utf-8")
    if not config.settings.auto_titles:
        return ""
    text = f"<conversation>\n{opening}\n</conversation>\n\nWrite its title."
    prompt = Prompt(instructions, (), [Message("user", (Text(text),))])
    most = Usage(estimate_tokens(len(instructions) + len(text.encode())), output=MOST_TOKENS)
    errand = Errand(services, Payer(run.owner_id, run.key_id, run.paid, run.conversation_id), "title", most)
    options = Options(thinking="off", max_output=MOST_TOKENS)
    with errand.settling():
        request = Request(config.settings.cheap_model or config.usable_model(model), prompt, options)
        reply = await services.router.complete(request, errand)
    errand.settle(reply.ending)
    said = text_of(reply.parts).strip()
    is_title = reply.ending == "complete" and len(said) <= 2 * LENGTH and "\n" not in said
    return title_from(said.removeprefix("Title:").strip("\"'“”「」《》*# .。")) if is_title else ""
