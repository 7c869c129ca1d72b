"""Dictation and reading aloud, through the router and the ledger like any other call."""

from collections.abc import Callable
from functools import partial
from typing import TypeVar

from msgspec.structs import replace

from yuba.agent.errands import Errand, Payer
from yuba.agent.services import Services
from yuba.core.draft import Draft
from yuba.core.errors import BadInput, NotConfigured
from yuba.core.messages import Usage
from yuba.llm import speech
from yuba.llm.attempts import Attempt, Request, Setting
from yuba.llm.catalogue import Facts
from yuba.llm.posting import Upload
from yuba.llm.prompt import Prompt
from yuba.llm.routes import Route
from yuba.llm.wires import Options

T = TypeVar("T")
MAX_RECORDING_BYTES = 25_000_000
MAX_CHARACTERS = 4096
"""Both are OpenAI's limits."""
FEWEST_BYTES_A_TOKEN = 75
"""Speech at 6 kbit/s."""


class _Paying(Errand):
    def __init__(self, services: Services, payer: Payer, usual: int, worst: Usage) -> None:
        super().__init__(services, payer, "speech", Usage(usual))
        self._worst = worst

    async def begin(self, route: Route, facts: Facts) -> tuple[Draft, int | None]:
        # The built-in prices are for text, and would undercharge for sound.
        facts = replace(facts, price=None) if facts.price_source == "catalogue" else facts
        await self._begin(route, facts, self._worst, facts.price, exact=True)
        return self.draft, None


async def transcribe(services: Services, payer: Payer, recording: bytes) -> str:
    model = _chosen(services, "dictation_model")
    if not (audio := speech.sniffed(recording)):
        raise BadInput("That is not a recording. Send WebM, Ogg, MP4, MP3, FLAC or WAV as the body.", "not_audio")
    most = 1 + len(recording) // FEWEST_BYTES_A_TOKEN
    errand = _Paying(services, payer, len(recording) // speech.USUAL_BYTES_A_TOKEN, Usage(most, output=most))
    return await _call(services, model, errand, partial(speech.Transcribing, audio=audio))


async def speak(services: Services, payer: Payer, text: str) -> Upload:
    model = _chosen(services, "speech_model")
    if not text.strip() or len(text) > MAX_CHARACTERS:
        raise BadInput(f"Give 1 to {MAX_CHARACTERS:,} characters at a time.")
    errand = _Paying(services, payer, len(text), Usage(len(text)))
    return await _call(services, model, errand, partial(speech.Speaking, text=text))


def _chosen(services: Services, setting: str) -> str:
    config = services.config.current()
    if not (model := getattr(config.settings, setting)):
        raise NotConfigured(f"No model is set for this. Choose {setting} in the settings.", "no_speech")
    return config.usable_model(model)


async def _call(
    services: Services, model: str, errand: Errand, attempt: Callable[[Setting, Request, Errand], Attempt[T]]
) -> T:
    request = Request(model, Prompt("", (), []), Options(), may_fall_back=False)
    with errand.settling():
        result = await services.router.call(request, errand, lambda setting: attempt(setting, request, errand))
    errand.settle("complete")
    return result
