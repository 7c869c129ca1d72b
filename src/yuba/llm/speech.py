"""OpenAI's two forms for speech, which most servers for it also take: /audio/transcriptions and /audio/speech."""

import msgspec
from msgspec import Struct

from yuba.core.errors import ModelError
from yuba.core.messages import Usage
from yuba.llm.attempts import Caller, Request, Setting
from yuba.llm.posting import Posting, Upload, form
from yuba.llm.wires import Options, Target

TOKENS_A_SECOND = 10
"""For a service that counts a recording in seconds."""
USUAL_BYTES_A_TOKEN = 400
"""For one that counts nothing. It is right for 32 kbit/s, at which the web app records."""


class _Counted(Struct):
    input_tokens: int | None = None
    output_tokens: int | None = None
    seconds: float | None = None


class _Transcript(Struct):
    text: str
    usage: _Counted | None = None


def sniffed(data: bytes) -> Upload | None:
    """A browser's recording has the container of a video."""
    import filetype  # type: ignore[import-untyped]

    found = filetype.guess(data[:8192]) if data else None
    return Upload(data, found.mime, found.extension) if found and found.mime.startswith(("audio/", "video/")) else None


class Transcribing(Posting[str]):
    def __init__(self, setting: Setting, request: Request, caller: Caller, audio: Upload) -> None:
        super().__init__(setting, request, caller)
        self._audio = audio

    async def exchange(self, target: Target, options: Options) -> str:
        audio, fields = self._audio, {"model": target.model, "response_format": "json"}
        reply = await self.post(target, "/audio/transcriptions", *form(fields, "file", [audio]))
        try:
            said = msgspec.json.decode(reply, type=_Transcript)
        except (msgspec.DecodeError, UnicodeError):
            raise ModelError("The speech service sent no transcript.", "provider_bad_reply") from None
        counted = said.usage or _Counted()
        if counted.input_tokens is not None:
            self.draft.usage = Usage(counted.input_tokens, output=counted.output_tokens or 0)
        elif counted.seconds is not None:
            self.draft.usage = Usage(round(counted.seconds * TOKENS_A_SECOND))
        else:
            self.draft.usage = Usage(1 + len(audio.data) // USUAL_BYTES_A_TOKEN, estimated=True)
        return said.text.strip()


class Speaking(Posting[Upload]):
    def __init__(self, setting: Setting, request: Request, caller: Caller, text: str) -> None:
        super().__init__(setting, request, caller)
        self._text = text

    async def exchange(self, target: Target, options: Options) -> Upload:
        voice = self.setting.config.settings.speech_voice
        body = {"model": target.model, "input": self._text, "voice": voice, "response_format": "mp3"}
        reply = await self.post(target, "/audio/speech", msgspec.json.encode(body), "application/json")
        if not (audio := sniffed(reply)):
            raise ModelError("The speech service sent no audio.", "provider_bad_reply")
        self.draft.usage = Usage(len(self._text))  # it reports nothing, and is usually priced by the character
        return audio
