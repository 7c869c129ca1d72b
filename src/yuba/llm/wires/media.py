"""Decides which files a model can be sent, and tells it of those that it cannot."""

import base64
from collections.abc import Iterable, Iterator
from typing import Literal

from msgspec import Struct

from yuba.config.templates import MediaKind, WireName
from yuba.core.messages import Extract, Media, Message, Text, ToolResult
from yuba.llm.prompt import Prompt
from yuba.llm.wires import Target

_IMAGES = ("image/png", "image/jpeg", "image/webp", "image/gif")
AUDIO_FORMATS = {"audio/wav": "wav", "audio/x-wav": "wav", "audio/mpeg": "mp3", "audio/mp3": "mp3"}
_TYPES: dict[WireName, tuple[str, ...]] = {
    "chat": (*_IMAGES, "application/pdf", *AUDIO_FORMATS, "video/"),
    "responses": (*_IMAGES, "application/pdf"),
    "messages": (*_IMAGES, "application/pdf"),
    "gemini": (*_IMAGES[:3], "image/heic", "image/heif", "application/pdf", "audio/", "video/"),
}
_USUAL: dict[WireName, tuple[MediaKind, ...]] = {
    "chat": ("image",),
    "responses": ("image", "pdf"),
    "messages": ("image", "pdf"),
    "gemini": ("image", "pdf", "audio", "video"),
}
MAX_BYTES = 20 * 1024 * 1024
Barrier = Literal["kind", "format", "size", "length"]


class Attachment(Struct, frozen=True):
    kind: str
    media_type: str
    name: str
    data: str
    """In base64."""

    @property
    def url(self) -> str:
        return f"data:{self.media_type};base64,{self.data}"


def kind_of(media: Media) -> str:
    return "pdf" if media.media_type == "application/pdf" else media.media_type.partition("/")[0]


def kinds_for(target: Target) -> tuple[MediaKind, ...]:
    return _USUAL[target.wire] if target.dialect.media is None else target.dialect.media


def scans_of(media: Media) -> list[tuple[int, Media]]:
    scans = media.extract.scans if media.extract else ()
    return [(each.page, Media(each.blob, "image/png", f"Page {each.page}", each.size)) for each in scans]


def media_in(message: Message) -> Iterable[Media]:
    for part in message.parts:
        if isinstance(part, ToolResult):
            yield from part.media
        elif isinstance(part, Media):
            yield from (picture for _, picture in scans_of(part))
            yield part


def barrier(media: Media, target: Target) -> Barrier | None:
    if kind_of(media) not in kinds_for(target):
        return "kind"
    if not media.media_type.startswith(_TYPES[target.wire]):
        return "format"
    if media.size > MAX_BYTES:
        return "size"
    return "length" if media.extract and media.extract.only else None


def obstacle(media: Media, target: Target, prompt: Prompt) -> str:
    """Why the file is not sent, if it is not."""
    match barrier(media, target):
        case "kind" | "format":
            return f"this model is not set up to take {media.media_type}"
        case "size":
            return f"it is over {MAX_BYTES >> 20} MB"
        case "length":
            return "it has too many pages"
    return "the provider refused it" if media.blob in prompt.refused_media else ""


def attach(media: Media, target: Target, prompt: Prompt) -> Attachment | Text:
    if not (why := obstacle(media, target, prompt)):
        try:
            if data := prompt.load(media):
                return Attachment(kind_of(media), media.media_type, media.name, base64.b64encode(data).decode())
            why = "it is empty"
        except OSError:
            why = "its stored copy cannot be read"
    return Text(f"[{media.name} was left out, because {why}. You have not seen it.]")


def blocks_for(media: Media, target: Target, prompt: Prompt) -> Iterator[Attachment | Text]:
    """The file itself if it can be sent, and else its text, with pictures of the pages that have none."""
    if not media.extract or not obstacle(media, target, prompt):
        yield attach(media, target, prompt)
        return
    yield _excerpt(media, media.extract, prompt)
    for page, picture in scans_of(media):
        if isinstance(block := attach(picture, target, prompt), Attachment):
            yield Text(f"[Page {page} of {media.name}, as a picture:]")
            yield block


def _excerpt(media: Media, extract: Extract, prompt: Prompt) -> Text:
    try:
        data = prompt.load(Media(extract.blob, "text/plain", media.name, extract.size))
    except OSError:
        return Text(f"[{media.name} was left out, because its stored copy cannot be read. You have not seen it.]")
    if extract.shown >= extract.size:
        return Text(f"<file>\n{data.decode(errors='replace').rstrip()}\n</file>")
    # A number that is cut in two would be misread.
    end = data.rfind(b"\n", extract.shown // 2, extract.shown) + 1 or extract.shown
    text = data[:end].decode(errors="ignore")
    return Text(
        f"<file>\n{text.rstrip()}\n</file>\n[That is only the first {end / extract.size:.1%} of {media.name}. "
        f'Read on with read_output(id="{extract.blob}", offset={len(text)}).]'
    )
