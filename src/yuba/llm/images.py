"""Asks for a picture: of OpenAI's Images API, which others copy, or of a Gemini model."""

import base64
from typing import Literal

import msgspec
from msgspec import Struct

from yuba.core.errors import BadInput, ModelError
from yuba.core.messages import Usage
from yuba.llm.attempts import Caller, Request, Setting
from yuba.llm.posting import Posting, Upload, form
from yuba.llm.wires import Options, Target, gemini

Shape = Literal["auto", "square", "landscape", "portrait"]
MOST_TOKENS = 8000
"""For one picture. It is held, and is what is charged if the provider reports no count."""
_SIZES = {"square": "1024x1024", "landscape": "1536x1024", "portrait": "1024x1536"}
_RATIOS = {"square": "1:1", "landscape": "3:2", "portrait": "2:3"}


class Wish(Struct, frozen=True):
    prompt: str
    sources: tuple[Upload, ...]
    shape: Shape


class _Picture(Struct):
    b64_json: bytes | None = None


class _Counted(Struct):
    input_tokens: int = 0
    output_tokens: int = 0


class _Pictures(Struct):
    data: list[_Picture] | None = None
    usage: _Counted | None = None


class _Inline(Struct):
    data: bytes


class _Part(Struct, rename="camel"):
    text: str = ""
    thought: bool = False
    inline_data: _Inline | None = None


class _Content(Struct):
    parts: list[_Part] = []


class _Candidate(Struct, rename="camel"):
    content: _Content | None = None
    finish_reason: str = ""


class _Metadata(Struct, rename="camel"):
    prompt_token_count: int = 0
    candidates_token_count: int = 0
    thoughts_token_count: int = 0


class _Feedback(Struct, rename="camel"):
    block_reason: str = ""


class _Generated(Struct, rename="camel"):
    candidates: list[_Candidate] = []
    prompt_feedback: _Feedback | None = None
    usage_metadata: _Metadata | None = None


class Drawing(Posting[bytes | str]):
    """Gives the picture, or the model's reason for making none."""

    def __init__(self, setting: Setting, request: Request, caller: Caller, wish: Wish) -> None:
        super().__init__(setting, request, caller)
        if setting.route.provider.wire == "messages":
            raise BadInput(f"{setting.route.model} is served over Anthropic's protocol, which makes no images.")
        self._wish = wish

    async def exchange(self, target: Target, options: Options) -> bytes | str:
        try:
            drawn = await (self._of_gemini(target) if target.wire == "gemini" else self._of_openai(target))
        except (msgspec.DecodeError, UnicodeError):
            raise ModelError("The image service sent something else than a picture.", "provider_bad_reply") from None
        if isinstance(drawn, bytes) and not (self.draft.usage and self.draft.usage.output):
            self.draft.usage = Usage(len(self._wish.prompt.encode()) // 4, output=MOST_TOKENS, estimated=True)
        return drawn

    async def _of_openai(self, target: Target) -> bytes | str:
        wish = self._wish
        fields = {"model": target.model, "prompt": wish.prompt}
        fields |= {"size": _SIZES[wish.shape]} if wish.shape in _SIZES else {}
        if wish.sources:
            name = "image[]" if len(wish.sources) > 1 else "image"
            body = await self.post(target, "/images/edits", *form(fields, name, wish.sources))
        else:
            body = await self.post(target, "/images/generations", msgspec.json.encode(fields), "application/json")
        reply = msgspec.json.decode(body, type=_Pictures)
        self.draft.usage = Usage(reply.usage.input_tokens, output=reply.usage.output_tokens) if reply.usage else None
        found = next((each.b64_json for each in reply.data or () if each.b64_json), None)
        return found or "It sent no picture in base64. One that is only linked to is not fetched."

    async def _of_gemini(self, target: Target) -> bytes | str:
        wish, url = self._wish, gemini.whole_url(target)
        given = [
            {"inlineData": {"mimeType": each.media_type, "data": base64.b64encode(each.data).decode()}}
            for each in wish.sources
        ]
        shaped = {"imageConfig": {"aspectRatio": _RATIOS[wish.shape]}} if wish.shape in _RATIOS else {}
        asked = {
            "contents": [{"role": "user", "parts": [*given, {"text": wish.prompt}]}],
            "generationConfig": {"responseModalities": ["TEXT", "IMAGE"], **shaped},
        }
        body = await self.post_to(url, gemini.headers(target, self.setting.route.key), msgspec.json.encode(asked))
        reply = msgspec.json.decode(body, type=_Generated)
        if used := reply.usage_metadata:
            output = used.candidates_token_count + used.thoughts_token_count
            self.draft.usage = Usage(used.prompt_token_count, output=output)
        # A model that thinks sends its sketches first.
        parts = [part for each in reply.candidates if each.content for part in each.content.parts if not part.thought]
        if found := next((part.inline_data.data for part in reversed(parts) if part.inline_data), None):
            return found
        blocked = reply.prompt_feedback.block_reason if reply.prompt_feedback else ""
        reasons = (blocked, *(each.finish_reason for each in reply.candidates), *(part.text for part in parts))
        return " ".join(filter(None, reasons))[:1000] or "It gave no reason."
