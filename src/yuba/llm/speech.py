"""OpenAI's two forms for speech, which most servers for it also take: /audio/transcriptions and /audio/speech."""

import secrets
from typing import TypeVar

import msgspec
from msgspec import Struct

from yuba.core.errors import ModelError
from yuba.core.messages import Usage
from yuba.llm import urls
from yuba.llm.attempts import Attempt, Caller, Request, Setting
from yuba.llm.exchange import MAX_BODY_BYTES, Watchdog, request
from yuba.llm.wires import Options, Target, key_headers

T = TypeVar("T")
TOKENS_A_SECOND = 10
"""For a service that counts a recording in seconds."""
USUAL_BYTES_A_TOKEN = 400
"""For one that counts nothing. It is right for 32 kbit/s, at which the web app records."""


class Audio(Struct, frozen=True):
    data: bytes
    media_type: str
    extension: str


class _Counted(Struct):
    input_tokens: int | None = None
    output_tokens: int | None = None
    seconds: float | None = None


class _Transcript(Struct):
    text: str
    usage: _Counted | None = None


def sniffed(data: bytes) -> Audio | None:
    """A browser's recording has the container of a video."""
    import filetype  # type: ignore[import-untyped]

    found = filetype.guess(data[:8192]) if data else None
    return Audio(data, found.mime, found.extension) if found and found.mime.startswith(("audio/", "video/")) else None


class _Posting(Attempt[T]):
    def remedy_for(self, error: ModelError, target: Target, options: Options) -> None:
        """What is refused here says nothing about how to chat with the provider."""

    async def post(self, target: Target, path: str, body: bytes, content_type: str) -> bytes:
        setting, url = self.setting, urls.endpoint(urls.normalise(target.base_url), path)
        headers, reply = key_headers(target, setting.route.key) | {"content-type": content_type}, bytearray()
        async with (
            Watchdog(setting.config.settings, url) as watchdog,
            request(setting.connections, setting.config, url, headers, setting.route.key, body) as response,
        ):
            while chunk := await response.content.readany():
                watchdog.heard(progress=True)
                reply += chunk
                if len(reply) > MAX_BODY_BYTES:
                    raise ModelError("The speech service sent over 32 MB.", "provider_bad_reply")
        return bytes(reply)


class Transcribing(_Posting[str]):
    def __init__(self, setting: Setting, request: Request, caller: Caller, audio: Audio) -> None:
        super().__init__(setting, request, caller)
        self._audio = audio

    async def exchange(self, target: Target, options: Options) -> str:
        audio, boundary = self._audio, secrets.token_hex(16)
        field = f"--{boundary}\r\nContent-Disposition: form-data; name="
        opening = (
            f'{field}"model"\r\n\r\n{target.model}\r\n{field}"response_format"\r\n\r\njson\r\n'
            f'{field}"file"; filename="speech.{audio.extension}"\r\nContent-Type: {audio.media_type}\r\n\r\n'
        )
        body = b"".join((opening.encode(), audio.data, f"\r\n--{boundary}--\r\n".encode()))
        reply = await self.post(target, "/audio/transcriptions", body, f"multipart/form-data; boundary={boundary}")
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


class Speaking(_Posting[Audio]):
    def __init__(self, setting: Setting, request: Request, caller: Caller, text: str) -> None:
        super().__init__(setting, request, caller)
        self._text = text

    async def exchange(self, target: Target, options: Options) -> Audio:
        voice = self.setting.config.settings.speech_voice
        body = {"model": target.model, "input": self._text, "voice": voice, "response_format": "mp3"}
        reply = await self.post(target, "/audio/speech", msgspec.json.encode(body), "application/json")
        if not (audio := sniffed(reply)):
            raise ModelError("The speech service sent no audio.", "provider_bad_reply")
        self.draft.usage = Usage(len(self._text))  # it reports nothing, and is usually priced by the character
        return audio
