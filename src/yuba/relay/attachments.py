"""Finds the pictures and files in a request of any protocol, without reading its text."""

import contextlib
from collections.abc import Iterator

import msgspec
from msgspec import Raw, Struct

PICTURE_TOKENS = 1600
MOST_DEPTH = 4
"""A message holds a tool's result, which holds a document, which holds a picture."""
_NOTHING = Raw()


class Attachment(Struct, frozen=True, gc=False):
    size: int
    """The bytes that it takes in the request."""
    is_picture: bool
    is_inline: bool
    is_stored: bool
    """It is named by the id under which the provider keeps it."""

    @property
    def tokens(self) -> int:
        """What providers usually make of one, which has little to do with the length of its encoding."""
        return PICTURE_TOKENS + self.size // 200

    def most_tokens(self, window: int) -> int:
        """Providers scale a picture down. A file may be packed text, and one that is only named may be anything."""
        return 2 * self.tokens if self.is_picture else self.size if self.is_inline else window


class _Block(Struct, gc=False):
    type: str | None = None
    role: str | None = None
    id: str | None = None
    file_id: str | None = None
    content: Raw = _NOTHING
    output: Raw = _NOTHING
    source: Raw = _NOTHING
    file: Raw = _NOTHING
    image_url: Raw = _NOTHING
    video_url: Raw = _NOTHING
    input_audio: Raw = _NOTHING
    file_data: Raw = _NOTHING
    data: Raw = _NOTHING


_BLOCK = msgspec.json.Decoder(_Block)
_LIST = msgspec.json.Decoder(list[Raw])
_PICTURES = ("image", "image_url", "input_image")
_FILES = ("document", "file", "input_file", "input_audio", "video_url")


def attachments_in(blocks: Raw, depth: int = 0) -> Iterator[Attachment]:
    """Only where providers look for them. Anything else is text to them, whatever it looks like."""
    if depth > MOST_DEPTH or bytes(memoryview(blocks)[:1]) != b"[":
        return
    for block in map(_block, _LIST.decode(blocks)):
        if block.type in _PICTURES or block.type in _FILES:
            inner = _block(block.source or block.file or block.input_audio)
            if inner.type in ("text", "content"):
                yield from attachments_in(inner.content, depth + 1)
                continue
            inline = block.file_data or inner.file_data or inner.data
            size = len(inline or block.image_url or block.video_url)
            yield Attachment(size, block.type in _PICTURES, bool(inline), bool(block.file_id or inner.file_id))
        elif block.type == "item_reference" or (depth == 0 and block.id and not block.type and not block.role):
            yield Attachment(0, False, False, True)
        else:
            yield from attachments_in(block.content or block.output, depth + 1)


def _block(raw: Raw) -> _Block:
    if bytes(memoryview(raw)[:1]) == b"{":
        with contextlib.suppress(msgspec.ValidationError):  # the provider refuses it
            return _BLOCK.decode(raw)
    return _Block()
