"""Passes a request to a provider of the client's own protocol, and its reply back, changing as little as it can."""

import contextlib
import re
import time
from typing import Any

import aiohttp
import msgspec

from yuba.core.errors import ModelError
from yuba.llm import remedies
from yuba.llm.attempts import Attempt, Request, Setting
from yuba.llm.exchange import MAX_BODY_BYTES, Watchdog, let_end, read_body, request
from yuba.llm.sse import MAX_EVENT_BYTES, EventParser
from yuba.llm.wires import Options, Reader, Target, wire_for
from yuba.relay.asked import Asked
from yuba.relay.charging import Charging
from yuba.relay.client import Client
from yuba.relay.protocols import Protocol

_FORWARDED = ("anthropic-beta", "anthropic-version", "openai-beta")
_COUNTS = b'_tokens"'
"""Only an event that holds this is read. Inside a reply's text, the quote would be escaped."""
_ONLY_USAGE = re.compile(rb'^data: ?\{(?=[^\n]*"choices": ?\[\])(?=[^\n]*"prompt_tokens")[^\n]*\n\r?\n', re.MULTILINE)
_ERROR = re.compile(rb'"error": ?[{"]|"type": ?"error"')


class Passing(Attempt[None]):
    def __init__(
        self, setting: Setting, request: Request, charging: Charging, client: Client, asked: Asked, protocol: Protocol
    ) -> None:
        super().__init__(setting, request, charging)
        self._charging, self._client, self._asked, self._protocol = charging, client, asked, protocol
        self._changes: dict[str, Any] = {}

    def url(self, target: Target) -> str:
        return wire_for(target.wire).url(target)

    def changes(self, target: Target, options: Options) -> dict[str, Any]:
        asked, changes = self._asked, dict[str, Any]()
        if options.max_output and options.max_output != asked.limit:
            named = [name for name in self._protocol.LIMIT_FIELDS if name in asked.fields]
            usual = target.dialect.limit_field if target.wire == "chat" else self._protocol.LIMIT_FIELDS[0]
            changes = dict.fromkeys(named or [usual], min(options.max_output, target.dialect.highest_limit or 10**9))
        if (
            target.wire == "chat"
            and asked.outline.stream
            and not asked.wants_usage
            and "stream_options" not in target.dialect.omit
        ):
            changes["stream_options"] = (asked.outline.stream_options or {}) | {"include_usage": True}
        if self._client.caller.is_member and (target.wire == "responses" or "store" in asked.fields):
            changes["store"] = False
        return changes

    def remedy_for(self, error: ModelError, target: Target, options: Options) -> remedies.Remedy | None:
        """Only for what Yuba added. The rest is the client's to put right."""
        if self._client.started or not (remedy := super().remedy_for(error, target, options)):
            return None
        if "stream_options" in remedy.dialect.get("omit", ()):
            return remedy if "stream_options" in self._changes else None
        about_limit = remedy.max_output or remedy.dialect.keys() & {"highest_limit", "limit_field"}
        return remedy if about_limit and self._changes.keys() & self._protocol.LIMIT_FIELDS else None

    async def exchange(self, target: Target, options: Options) -> None:
        setting, wire, given = self.setting, wire_for(target.wire), self._client.headers
        self._changes = self.changes(target, options)
        body = msgspec.json.encode(self._asked.fields | self._changes | {"model": target.model})
        url, key = self.url(target), setting.route.key
        headers = wire.headers(target, key) | {name: given[name] for name in _FORWARDED if name in given}
        reader = wire.reader(target, self.request.prompt, Options(), self.draft)
        async with (
            Watchdog(setting.config.settings, url) as watchdog,
            request(setting.connections, setting.config, url, headers, key, body) as response,
        ):
            first = b""
            while not first.strip() and (chunk := await response.content.readany()):
                first += chunk[-1024:] if chunk.isspace() and not first else chunk
                watchdog.heard(progress=False)
            self.draft.first_output_at = time.monotonic()
            if first.lstrip().startswith((b"{", b"[", b"<")):
                last = await self._whole(first, response, reader)
            else:
                last = await self._stream(first, response, reader, watchdog)
        await (self._client.end(last) if self._client.started else self._client.answer(last))

    async def _whole(self, first: bytes, response: aiohttp.ClientResponse, reader: Reader) -> bytes:
        body = first if response.content.at_eof() else first + await read_body(response, 8 * MAX_BODY_BYTES)
        reader.read(body)
        self._charging.settle("complete")
        return body

    async def _stream(
        self, chunk: bytes, response: aiohttp.ClientResponse, reader: Reader, watchdog: Watchdog
    ) -> bytes:
        """Only whole events go on, so that an error can always follow. Return the last, to go out with the end."""
        client, content, draft = self._client, response.content, self.draft
        envelope, hides_usage = self._protocol.ENVELOPE_BYTES, "stream_options" in self._changes
        is_member = client.caller.is_member
        unfinished, recent, last, final = bytearray(), b"", b"", self._protocol.ENDS[0]
        with contextlib.suppress(aiohttp.ClientPayloadError, aiohttp.ClientConnectionError):
            while chunk:
                if unfinished or not chunk.endswith(b"\n\n"):
                    chunk = _whole_events(unfinished, chunk)
                events = chunk.count(b"data:")
                watchdog.heard(progress=events > 0)
                if events:
                    recent, last = last, chunk
                    if _COUNTS in chunk or final in chunk or not client.started:
                        chunk = self._look_at(chunk, reader, hides_usage)
                    draft.size += max(4 * events, len(chunk) - envelope * events)
                    if not client.started:
                        await client.begin_stream()
                    if is_member and b'"error"' in chunk and (error := _ERROR.search(chunk)):
                        # A provider's words can name the operator's account.
                        await client.write(_whole_events(bytearray(), chunk[: error.start()]))
                        raise ModelError(chunk[error.start() :][:500].decode(errors="replace"), "provider_busy")
                if reader.done or content.at_eof():
                    break
                if chunk and client.started:
                    await client.write(chunk)
                chunk = b""  # it has been sent, should the read fail
                chunk = await content.readany()
        if reader.done and not _ERROR.search(last):
            self._charging.settle("complete")  # clients leave as soon as they have seen the end
            await let_end(response)
            return chunk
        if unfinished.rstrip().endswith((b"}", b"[DONE]")) and unfinished.count(b"{") <= unfinished.count(b"}"):
            recent, last = last, bytes(unfinished) + b"\n\n"
            chunk += self._look_at(last, reader, hides_usage)
        if not client.started or not any(end in last or end in recent for end in self._protocol.ENDS):
            if chunk and client.started:
                await client.write(chunk)
            if _ERROR.search(last):
                self._charging.settle("provider_busy")
                client.failed = True
                return b""
            raise ModelError("The provider's reply stopped before it was complete.", "provider_cut_off")
        self._charging.settle("complete")
        return chunk

    def _look_at(self, events: bytes, reader: Reader, hides_usage: bool) -> bytes:
        """An error that comes before anything has been sent is raised, so that another route can be tried."""
        is_first_error = not self._client.started and _ERROR.search(events)
        final = self._protocol.ENDS[0]
        if is_first_error or _COUNTS in events or final in events:
            for data in EventParser().feed(events):
                try:
                    if is_first_error or _COUNTS in data or final in data:
                        reader.read(data)
                except ModelError:
                    if is_first_error:
                        raise
        return _ONLY_USAGE.sub(b"", events) if hides_usage and _COUNTS in events else events


def _whole_events(unfinished: bytearray, chunk: bytes) -> bytes:
    """Take out those that this chunk completes."""
    start = max(0, len(unfinished) - 3)
    unfinished += chunk
    if len(unfinished) > MAX_EVENT_BYTES:
        raise ModelError("The provider sent over 64 MB without ending an event.", "provider_bad_reply")
    ends = (at + len(gap) for gap in (b"\n\n", b"\r\n\r\n") if (at := unfinished.rfind(gap, start)) >= 0)
    events = bytes(unfinished[: max(ends, default=0)])
    del unfinished[: len(events)]
    return events
