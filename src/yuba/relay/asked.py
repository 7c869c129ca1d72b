"""What a client asked for: the little that every request needs, and all of it if it has to be translated."""

import re
from functools import cached_property
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from yuba.core.errors import BadInput
from yuba.core.messages import estimate_tokens
from yuba.relay.attachments import Attachment, attachments_in

T = TypeVar("T")
Limit = Annotated[int, Meta(ge=1, le=10**8)]
_ESCAPES = re.compile(rb"\\(?:ud[89ab]..\\ud[c-f]..|(ud[89a-f]..)|.)", re.IGNORECASE)


class Outline(Struct, gc=False):
    model: Annotated[str, Meta(min_length=1, max_length=300, pattern=r"^[^\x00-\x1f]*\Z")]
    stream: bool | None = None
    stream_options: dict[str, Any] | None = None
    max_tokens: Limit | None = None
    max_completion_tokens: Limit | None = None
    max_output_tokens: Limit | None = None
    n: Annotated[int, Meta(ge=1, le=128)] | None = None


_FIELDS = msgspec.json.Decoder(dict[str, msgspec.Raw])
_OUTLINE = msgspec.json.Decoder(Outline)


class Asked:
    def __init__(self, body: bytes) -> None:
        self.body = body
        self.fields = decoded(_FIELDS, body)
        """As they came, to be passed on without being understood."""
        known = {name: self.fields[name] for name in Outline.__struct_fields__ if name in self.fields}
        self.outline = outline = decoded(_OUTLINE, msgspec.json.encode(known))
        self.limit = (
            max(outline.max_tokens or 0, outline.max_completion_tokens or 0, outline.max_output_tokens or 0) or None
        )
        self.wants_usage = bool(outline.stream_options and outline.stream_options.get("include_usage"))

    @cached_property
    def attachments(self) -> list[Attachment]:
        lists = (self.fields[name] for name in ("messages", "input") if name in self.fields)
        return [found for blocks in lists for found in attachments_in(blocks)]

    @property
    def input_tokens(self) -> int:
        return self._text_tokens + sum(each.tokens for each in self.attachments)

    def most_input(self, window: int) -> int:
        attached = sum(each.most_tokens(window) for each in self.attachments)
        return 2 * self._text_tokens + min(attached, window)

    @property
    def _text_tokens(self) -> int:
        return estimate_tokens(len(self.body) - sum(each.size for each in self.attachments))


def decoded(decoder: msgspec.json.Decoder[T], body: bytes) -> T:
    try:
        return decoder.decode(body)
    except msgspec.ValidationError as error:
        raise BadInput(f"The request is not valid: {error}.") from None
    except (msgspec.DecodeError, UnicodeError) as error:
        if half := next((found[0] for found in _ESCAPES.finditer(body) if found[1]), None):
            raise BadInput(
                f"The request holds {half.decode(errors='replace')}, which is half of a character. "
                "Some text was cut inside an emoji: cut it before or after."
            ) from None
        raise BadInput(f"The request is not valid JSON in UTF-8: {error}.") from None
    except RecursionError:
        raise BadInput("The request's JSON is nested too deeply.") from None
