"""Carries a request to a provider that speaks another protocol than the client."""

import time
from collections.abc import Awaitable

import msgspec

from yuba.core.messages import Message, Origin, Reply, ToolCall, Usage, text_of
from yuba.llm.attempts import Attempt, Request, Setting, encoded_exchange
from yuba.llm.wires import Options, Target
from yuba.relay.charging import Charging
from yuba.relay.client import Client
from yuba.relay.history import from_model
from yuba.relay.protocols import Kind, Writer
from yuba.relay.signatures import Signatures

PING_AFTER_S = 5


class Streamer:
    """Sends a reply as it grows, if the client asked for that."""

    def __init__(self, client: Client, writer: Writer) -> None:
        self._client, self._writer = client, writer
        self.is_wanted = bool(writer.asked.outline.stream)
        self._has_text = False
        self._sent_at = time.monotonic()

    async def send(self, reasoning: str, text: str) -> None:
        """With neither, it keeps the connection alive, as while a long tool call is written."""
        if not (reasoning or text) and time.monotonic() - self._sent_at < PING_AFTER_S:
            return
        opening, self._sent_at = b"" if self._client.started else await self._opening(), time.monotonic()
        await self._client.write(opening + (self._events(reasoning, text) or self._writer.ping))

    async def finish(self, reply: Reply, usage: Usage, reasoning: str = "", text: str = "") -> None:
        if not self.is_wanted:
            await self._client.answer(self._writer.whole(reply, usage))
            return
        events = b"" if self._client.started else await self._opening()
        # What was streamed as reasoning can turn out to have been the answer.
        events += self._events(reasoning, text if self._has_text else text_of(reply.parts))
        calls = [part for part in reply.parts if isinstance(part, ToolCall)]
        await self._client.end(events + self._writer.closing(calls, reply.ending, usage))

    def _events(self, reasoning: str, text: str) -> bytes:
        self._has_text = self._has_text or bool(text)
        pieces: tuple[tuple[Kind, str], ...] = (("reasoning", reasoning), ("text", text))
        return b"".join([self._writer.more(kind, piece) for kind, piece in pieces if piece])

    async def _opening(self) -> bytes:
        await self._client.begin_stream()
        return self._writer.opening()


class Translating(Attempt[None]):
    def __init__(
        self,
        setting: Setting,
        request: Request,
        charging: Charging,
        client: Client,
        writer: Writer,
        signatures: Signatures,
    ) -> None:
        history, user_id = writer.history, client.caller.user_id
        messages = [signatures.restored(user_id, message) for message in history.messages]
        if (provider := setting.route.provider).wire == "chat":  # the one wire that takes reasoning as plain text
            origin = Origin(provider.id, provider.wire, setting.route.model)
            messages = [message if message.origin else from_model(message, origin) for message in messages]
        options = msgspec.structs.replace(
            history.options, max_output=request.options.max_output, cache_key=request.options.cache_key
        )
        super().__init__(setting, Request(request.model, history.prompt(messages), options), charging)
        self._charging, self._client, self._signatures = charging, client, signatures
        self._streamer = Streamer(client, writer)
        self._places = (0, 0)

    async def exchange(self, target: Target, options: Options) -> None:
        self._places = (0, 0)
        self.draft.pass_on = self._pass_on if self._streamer.is_wanted else None
        reply = await encoded_exchange(self.setting, self.request.prompt, target, options, self.draft)
        self._signatures.remember(self._client.caller.user_id, Message("assistant", reply.parts, target.origin))
        usage = self._charging.usage("complete")
        self._charging.settle(reply.ending if reply.ending in ("length", "filtered") else "complete")
        await self._streamer.finish(reply, usage, *self._news())

    def _pass_on(self) -> Awaitable[None]:
        return self._streamer.send(*self._news())

    def _news(self) -> tuple[str, str]:
        draft, (reasoning, text) = self.draft, self._places
        self._places = (len(draft.reasoning), len(draft.text))
        return "".join(draft.reasoning[reasoning:]), "".join(draft.text[text:])
