"""One HTTP exchange with a provider: its time limits, its stream, and errors that are safe to show."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator

import aiohttp

from yuba.config.layers import Snapshot
from yuba.config.settings import Settings
from yuba.core.draft import Draft
from yuba.core.errors import BadInput, ModelError
from yuba.core.messages import Reply
from yuba.llm import faults
from yuba.llm.http import Connections, network_errors, proxy_for
from yuba.llm.sse import EventParser
from yuba.llm.urls import shown
from yuba.llm.wires import Reader

MAX_BODY_BYTES = 32 * 1024 * 1024


@contextlib.asynccontextmanager
async def request(
    connections: Connections,
    config: Snapshot,
    url: str,
    headers: dict[str, str],
    key: str | None,
    body: bytes | None = None,
) -> AsyncIterator[aiohttp.ClientResponse]:
    """Leaving the block early closes the connection, which is how a provider learns to stop.

    `key` is the secret in the headers. It is taken out of whatever the provider says back.
    """
    if key and not (key.isascii() and key.isprintable()):
        raise BadInput("The key holds a character that no key has. Copy it again, with nothing around it.")
    proxy = proxy_for(url, config.variables)
    where = shown(url) + (f" through the proxy {shown(proxy)}" if proxy else "")
    try:
        async with connections.through(proxy).request(
            "GET" if body is None else "POST",
            url,
            data=body,
            headers={"content-type": "application/json"} | headers,
            timeout=aiohttp.ClientTimeout(total=None, connect=config.settings.connect_timeout),
            allow_redirects=False,
        ) as response:
            if response.status >= 300:
                moved = f"it redirects to {shown(response.headers.get('location', ''))}".encode(errors="replace")
                detail = moved if response.status < 400 else await read_body(response)
                raise faults.from_response(response.status, detail, response.headers.get("retry-after"))
            yield response
    except ModelError as error:
        if key and len(key) > 7:
            error.args, error.body = (str(error).replace(key, "…"),), error.body.replace(key, "…")
        error.args = (f"{error} ({where})",)
        raise
    except network_errors(proxy) as error:
        raise ModelError(
            f"Cannot reach {where}: {_cause(error)}. Check the address, and that the server is running.",
            "provider_unreachable",
        ) from error


def _cause(error: Exception) -> str:
    """These errors' own text can hold the whole URL, or a proxy's password."""
    if isinstance(error, aiohttp.ClientResponseError):
        return f"HTTP {error.status} {error.message}"
    if isinstance(error, TimeoutError):
        return "no connection within connect_timeout"
    if isinstance(error, aiohttp.InvalidURL):
        return "it is not a valid address"
    return str(error.os_error if isinstance(error, aiohttp.ClientConnectorError) else error) or type(error).__name__


async def read_body(response: aiohttp.ClientResponse, most: int = MAX_BODY_BYTES) -> bytes:
    body = bytearray()
    while len(body) < most and (chunk := await response.content.readany()):
        body += chunk
    return bytes(body)


async def stream_reply(
    connections: Connections,
    config: Snapshot,
    url: str,
    headers: dict[str, str],
    key: str | None,
    body: bytes,
    reader: Reader,
    draft: Draft,
) -> Reply:
    async with (
        Watchdog(config.settings, url) as watchdog,
        request(connections, config, url, headers, key, body) as response,
    ):
        parser = EventParser()
        opening: bytearray | None = bytearray()  # kept until it proves to be a stream
        with contextlib.suppress(aiohttp.ClientPayloadError, aiohttp.ClientConnectionError):
            while not reader.done and (chunk := await response.content.readany()):
                size = draft.size
                for data in parser.feed(chunk):
                    opening = None
                    reader.read(data)
                    if reader.done:
                        break
                if opening is not None and len(opening) < MAX_BODY_BYTES:
                    opening += chunk
                watchdog.heard(progress=draft.size > size)
                if draft.size > size:
                    draft.first_output_at = draft.first_output_at or time.monotonic()
                    draft.changed()
                if draft.pass_on:
                    await draft.pass_on()
        if reader.done:
            await let_end(response)
        elif opening and opening.lstrip().startswith((b"{", b"[", b"<")):
            reader.read(bytes(opening))
        else:
            for data in parser.close():
                if data.endswith((b"}", b"[DONE]")) and data.count(b"{") <= data.count(b"}"):
                    reader.read(data)
        return reader.finish()


async def let_end(response: aiohttp.ClientResponse) -> None:
    """A connection can be used again only if its response has ended, which is usually a moment away."""
    if not response.content.is_eof():
        with contextlib.suppress(TimeoutError, aiohttp.ClientError):
            async with asyncio.timeout(0.05):
                await response.content.wait_eof()


class Watchdog:
    """Tells a slow model from a dead one, with one timer for the whole reply instead of one for each chunk."""

    def __init__(self, settings: Settings, url: str) -> None:
        self._settings, self._url = settings, url
        self._loop = asyncio.get_running_loop()
        self._timeout = asyncio.timeout(None)
        self._heard = self._progressed = self._loop.time()

    def heard(self, progress: bool) -> None:
        self._heard = self._loop.time()
        if progress:
            self._progressed = self._heard

    def _deadlines(self) -> tuple[float, float]:
        return self._heard + self._settings.idle_timeout, self._progressed + self._settings.progress_timeout

    def _check(self) -> None:
        if (deadline := min(self._deadlines())) > self._loop.time() + 0.001:
            self._timer = self._loop.call_at(deadline, self._check)
        else:
            self._timeout.reschedule(self._loop.time())

    async def __aenter__(self) -> "Watchdog":
        await self._timeout.__aenter__()
        self._timer = self._loop.call_at(min(self._deadlines()), self._check)
        return self

    async def __aexit__(self, kind: type[BaseException] | None, error: BaseException | None, _: object) -> None:
        self._timer.cancel()
        try:
            await self._timeout.__aexit__(kind, error, None)
        except TimeoutError:
            idle, stuck = self._deadlines()
            what, setting = ("nothing", "idle_timeout") if idle <= stuck else ("only keep-alives", "progress_timeout")
            raise ModelError(
                f"{shown(self._url)} sent {what} for {getattr(self._settings, setting):g} seconds. "
                f"Continue to try again, or raise {setting} if the model needs longer.",
                "provider_timeout",
            ) from None
