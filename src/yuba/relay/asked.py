"""What a client asked for: the little that every request needs, and all of it if it has to be translated."""

import re
from typing import Annotated, Any, TypeVar

import msgspec
from msgspec import Meta, Struct

from yuba.core.errors import BadInput
from yuba.core.messages import estimate_tokens

T = TypeVar("T")
Limit = Annotated[int, Meta(ge=1, le=10**8)]
_BASE64 = re.compile(rb"[A-Za-z0-9+/\\]{2000,}")
MEDIA_TOKENS = 1600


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

    @property
    def input_tokens(self) -> int:
        return estimated_input(self.body)


def estimated_input(body: bytes) -> int:
    """A file counts by what providers make of one, not by the length of its encoding."""
    if b"base64" not in body:
        return estimate_tokens(len(body))
    sizes = [len(found[0]) for found in _BASE64.finditer(body)]
    return estimate_tokens(len(body) - sum(sizes)) + sum(MEDIA_TOKENS + size // 200 for size in sizes)


def decoded(decoder: msgspec.json.Decoder[T], body: bytes) -> T:
    try:
        return decoder.decode(body)
    except msgspec.ValidationError as error:
        raise BadInput(f"The request is not valid: {error}.") from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise BadInput(f"The request is not valid JSON in UTF-8: {error}.") from None
    except RecursionError:
        raise BadInput("The request's JSON is nested too deeply.") from None
