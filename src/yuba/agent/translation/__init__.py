"""Puts the user's messages into English before the model sees them, and its answers into the user's language."""

import logging
import re
from pathlib import Path

from yuba.agent.journal import Journal
from yuba.agent.metering import MeteredCall
from yuba.agent.translation import machines
from yuba.agent.translation.masking import Masked, has_same_marks, pieces
from yuba.core.errors import Failure, ModelError, NotConfigured, RunStopped
from yuba.core.events import AssistantMessage, Translated, UserMessage, Warned
from yuba.core.messages import Message, Text, estimate_tokens, text_of
from yuba.llm.prompt import Prompt
from yuba.llm.wires import Options

MOST_CHARACTERS = 100_000
"""Of one message, apart from its code."""
_OWN_SCRIPT = ("zh", "ja", "ko", "ru", "uk", "ar", "he", "th", "hi", "el")
_FAILURES = (ModelError, NotConfigured, RunStopped)
logger = logging.getLogger(__name__)


async def translate(journal: Journal, message: UserMessage | AssistantMessage) -> None:
    """A message that cannot be translated is left as it is, and the user is told."""
    language, is_question = journal.context.settings.translate or "en", isinstance(message, UserMessage)
    masked = Masked(message.text if isinstance(message, UserMessage) else text_of(message.parts))
    as_it_is = Translated(message.seq, "", "")
    if (journal.context.schema and not is_question) or not _needs_it(masked.text, language, is_question):
        return await journal.commit(as_it_is)
    translator = _Translator(journal, *((language, "en") if is_question else ("en", language)))
    try:
        text = masked.restored(await translator.whole(masked.text))
    except _FAILURES as error:
        await journal.commit(as_it_is, Warned(Failure("not_translated", f"This was not translated. {error}")))
    else:
        await journal.commit(Translated(message.seq, text, ", ".join(translator.used)))


def _needs_it(text: str, language: str, is_question: bool) -> bool:
    letters = re.findall(r"[^\W\d_]", text)
    if not letters or (base := language.partition("-")[0]) == "en":
        return False
    foreign = sum(not each.isascii() for each in letters)
    return base not in _OWN_SCRIPT or (foreign > 0 if is_question else foreign < len(letters) / 3)


class _Translator:
    def __init__(self, journal: Journal, source: str, target: str) -> None:
        self._journal, self._source, self._target = journal, source, target
        settings = journal.services.config.current().settings
        self._model = settings.cheap_model or journal.model
        # A service bills the operator, and no wallet could be charged for it.
        self._service = None if settings.translator == "model" or journal.run.paid else settings.translator
        self.used: dict[str, None] = {}

    async def whole(self, text: str) -> str:
        if len(text) > MOST_CHARACTERS:
            raise RunStopped(f"It is over the limit of {MOST_CHARACTERS:,} characters.", "too_long")
        services, done = self._journal.services, []
        window = services.router.facts(services.config.current(), self._model).window
        for piece in pieces(text, min(machines.MOST_CHARACTERS, window // 4)):
            words = piece.strip()
            done.append(piece.replace(words, await self._piece(words), 1) if re.search(r"[^\W\d_]", words) else piece)
        return "".join(done)

    async def _piece(self, text: str) -> str:
        if self._service:
            try:
                said = await machines.translate(self._journal.services, text, self._source, self._target)
                return self._checked(text, said, self._service)
            except _FAILURES as error:
                logger.warning("The translation service failed, so the model takes over: %s", error)
                self._service = None
        instructions = Path(__file__).with_name("instructions.md").read_text("utf-8").format(target=self._target)
        prompt = Prompt(instructions, (), [Message("user", (Text(f"<text>\n{text}\n</text>"),))])
        tokens = estimate_tokens(len(instructions) + len(text.encode()))
        call = MeteredCall(self._journal, "translation", tokens, tokens)
        try:
            reply = await call.make(self._model, prompt, Options(thinking="off", max_output=3 * tokens))
        except ModelError as error:
            await call.failed(error)
            raise
        await call.settle(reply.ending)
        said = text_of(reply.parts).strip().removeprefix("<text>").removesuffix("</text>")
        return self._checked(text, said if reply.ending == "complete" else "", call.route.model)

    def _checked(self, text: str, said: str, by: str) -> str:
        if not said.strip() or not has_same_marks(text, said):
            raise ModelError("The translation was cut short, or lost some code, maths or links.", "provider_bad_reply")
        self.used[by] = None
        return said.strip()
