"""Turns the frames of an event stream into events, each with the text that is new in it."""

from collections.abc import AsyncIterable, AsyncIterator
from typing import Any

import msgspec

from .shapes import Event


async def frames_in(chunks: AsyncIterable[bytes]) -> AsyncIterator[dict[str, Any]]:
    """Yuba sends each frame as one `data:` line."""
    unfinished = bytearray()
    async for chunk in chunks:
        unfinished += chunk
        if b"\n" in chunk:
            *lines, unfinished = unfinished.split(b"\n")
            for line in lines:
                if line.startswith(b"data:"):
                    yield msgspec.json.decode(line[5:])


class ReplySoFar:
    def __init__(self) -> None:
        self._pieces: list[str] = []

    def event_for(self, frame: dict[str, Any]) -> Event:
        kind = frame["type"]
        if kind == "delta":
            self._pieces.append(frame["text"])
            return Event(kind, frame, frame["text"])
        if kind not in ("partial", "assistant_message", "retrying"):
            return Event(kind, frame)
        whole, shown = frame["text"] if kind == "partial" else text_of(frame), "".join(self._pieces)
        self._pieces = [whole] if kind == "partial" else []
        is_more = whole.startswith(shown) or (not whole and shown.isspace())
        return Event(kind, frame, whole[len(shown) :] if is_more else whole, restarted=not is_more)


def text_of(frame: dict[str, Any]) -> str:
    return "\n\n".join(part["text"] for part in frame.get("parts", ()) if part["type"] == "text")
