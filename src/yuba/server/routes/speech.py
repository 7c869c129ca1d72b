"""Dictation, and reading aloud."""

import contextlib
from collections.abc import Iterator

from litestar import Response, get, post
from litestar.params import JSONBody
from msgspec import Struct

from yuba.agent import speech
from yuba.agent.discretion import discreet
from yuba.agent.errands import Payer
from yuba.core.errors import Conflict, ModelError, RunStopped, TooLarge
from yuba.server.bodies import TakesFile, read_up_to
from yuba.server.routes.calls import Call, runtime_of


class SpeechOffer(Struct):
    dictation: bool
    read_aloud: bool


class Speech(Struct, forbid_unknown_fields=True):
    text: str


@get("/speech")
async def get_speech(request: Call) -> SpeechOffer:
    """What has a model set for it."""
    settings = runtime_of(request).config.current().settings
    return SpeechOffer(bool(settings.dictation_model), bool(settings.speech_model))


@post("/speech/transcriptions", status_code=200, operation_class=TakesFile)
async def transcribe(request: Call) -> Speech:
    """The body is a recording of up to 25 MB: WebM, Ogg, MP4, MP3, FLAC or WAV."""
    refusal = TooLarge("The recording is over the limit of 25 MB. Dictate it in parts.")
    recording = await read_up_to(request, speech.MAX_RECORDING_BYTES, refusal)
    with _paid_by(request) as payer:
        return Speech(await speech.transcribe(runtime_of(request).services, payer, recording))


@post("/speech/audio", status_code=200, media_type="audio/mpeg")
async def read_aloud(request: Call, data: JSONBody[Speech]) -> Response[bytes]:
    """Up to 4,096 characters."""
    with _paid_by(request) as payer:
        audio = await speech.speak(runtime_of(request).services, payer, data.text)
    return Response(audio.data, media_type=audio.media_type)


@contextlib.contextmanager
def _paid_by(request: Call) -> Iterator[Payer]:
    caller = request.auth
    try:
        yield Payer(caller.user_id, caller.key_id, caller.is_member)
    except RunStopped as error:
        raise Conflict(str(error), error.kind) from None
    except ModelError as error:
        if caller.is_member:
            failure = discreet(error.failure)
            error.args, error.kind = (failure.message,), failure.kind
        raise


ROUTES = (get_speech, transcribe, read_aloud)
