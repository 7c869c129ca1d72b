"""The client's end of one request: reading it, answering it, and noticing that the client has gone."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, MutableMapping
from typing import Any

from yuba.accounts.access import Principal
from yuba.core.errors import TooLarge

MAX_BODY_BYTES = 32 * 1024 * 1024
Message = MutableMapping[str, Any]
Headers = list[tuple[bytes, bytes]]
_JSON = (b"content-type", b"application/json")
_STREAM = [(b"content-type", b"text/event-stream"), (b"x-accel-buffering", b"no")]
_SAFEGUARDS = [(b"cache-control", b"no-store"), (b"x-content-type-options", b"nosniff")]


class Gone(Exception):
    """The client left before it had sent its request."""


class Client:
    caller: Principal

    def __init__(
        self, headers: dict[str, str], receive: Callable[[], Awaitable[Any]], send: Callable[[Any], Awaitable[None]]
    ) -> None:
        self.headers = headers
        self.reply_headers: Headers = []
        self.status = 0
        self.failed = False
        """The provider's own error was passed on in the stream."""
        self.started = False
        """Once it is, the reply can no longer be made again, and an error goes in the stream."""
        self.receive, self.send = receive, send
        self._ended = False

    async def body(self) -> bytes:
        pieces, size = [], 0
        while size <= MAX_BODY_BYTES:
            if (message := await self.receive())["type"] == "http.disconnect":
                raise Gone
            pieces.append(message["body"])
            size += len(message["body"])
            if not message.get("more_body") and size <= MAX_BODY_BYTES:
                return b"".join(pieces)
        raise too_large()

    async def attended(self, work: Coroutine[Any, Any, None]) -> None:
        """Do the work, and cancel it if the client leaves first."""
        task, left = asyncio.current_task(), False
        assert task

        async def watch() -> None:
            nonlocal left
            await self.receive()
            if left := not self._ended:
                task.cancel()

        watching = asyncio.create_task(watch())
        try:
            await work
        except asyncio.CancelledError:
            if not left or task.uncancel():
                raise
        finally:
            watching.cancel()

    async def answer(self, body: bytes, status: int = 200) -> None:
        await self._start(status, [_JSON, (b"content-length", b"%d" % len(body))])
        await self.end(body)

    async def begin_stream(self) -> None:
        await self._start(200, _STREAM)

    def write(self, events: bytes) -> Awaitable[None]:
        return self.send({"type": "http.response.body", "body": events, "more_body": True})

    async def end(self, last: bytes) -> None:
        self._ended = True
        await self.send({"type": "http.response.body", "body": last, "more_body": False})

    async def _start(self, status: int, headers: Headers) -> None:
        self.started, self.status = True, status
        await self.send(
            {"type": "http.response.start", "status": status, "headers": headers + _SAFEGUARDS + self.reply_headers}
        )


def too_large() -> TooLarge:
    return TooLarge("The request is over the limit of 32 MB.")
