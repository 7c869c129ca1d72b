"""A call on one route, asked again in another way if the provider says what it did not like."""

import contextlib
import logging
import time
from abc import ABC, abstractmethod
from typing import Any, Generic, Protocol, TypeVar

import aiohttp
import msgspec
from msgspec import Struct

from yuba.config.layers import Snapshot
from yuba.config.providers import Provider, overridden
from yuba.core.draft import Draft
from yuba.core.errors import ModelError, NotConfigured
from yuba.core.messages import Reply
from yuba.llm import remedies, urls
from yuba.llm.catalogue import Facts
from yuba.llm.exchange import stream_reply
from yuba.llm.http import Connections
from yuba.llm.learned import Learned
from yuba.llm.prompt import Prompt
from yuba.llm.routes import Health, Route
from yuba.llm.wires import Options, Target, wire_for

T = TypeVar("T", covariant=True)
MOST_REMEDIES = 5
logger = logging.getLogger(__name__)


class Request(Struct, frozen=True):
    model: str
    prompt: Prompt
    options: Options
    sticky: tuple[str, str, str] | None = None
    """The route of the conversation's last reply. Staying on it keeps the provider's cache warm."""
    may_fall_back: bool = True


class Caller(Protocol):
    """Pays for each attempt, and shows it."""

    async def begin(self, route: Route, facts: Facts) -> tuple[Draft, int | None]:
        """Return where the reply goes, and a limit on its tokens if the budget sets one. Raise to prevent it."""

    async def failed(self, error: ModelError) -> None:
        """The attempt failed, and another will follow."""

    async def retrying(self, error: ModelError, failed: Route, following: Route, wait_s: float) -> None:
        """Tell the user. A remedy or a fresh connection is not worth telling."""


class Setting(Struct, frozen=True):
    """What the router gives an attempt."""

    config: Snapshot
    route: Route
    facts: Facts
    health: Health
    connections: Connections
    learned: Learned


class Attempt(ABC, Generic[T]):
    def __init__(self, setting: Setting, request: Request, caller: Caller) -> None:
        self.draft = Draft()
        self.setting, self.request, self._caller = setting, request, caller
        self._quirks = setting.learned.about(setting.route.provider.base_url, setting.route.model).dialect

    @abstractmethod
    async def exchange(self, target: Target, options: Options) -> T: ...

    def remedy_for(self, error: ModelError, target: Target, options: Options) -> remedies.Remedy | None:
        return remedies.remedy_for(error, target, self.request.prompt, options)

    async def make(self) -> T:
        route, learned, prompt = self.setting.route, self.setting.learned, self.request.prompt
        provider, known, cap, may_reconnect = route.provider, self._quirks, None, True
        tried: list[remedies.Remedy] = []
        while True:
            self.draft, affordable = await self._caller.begin(route, self.setting.facts)
            limits = [each for each in (self.request.options.max_output, affordable, cap) if each]
            options = msgspec.structs.replace(self.request.options, max_output=min(limits, default=None))
            target = target_of(self.setting.config, provider, route.model, self._quirks)
            try:
                result = await self._timed(target, options)
            except ModelError as error:
                remedy = self.remedy_for(error, target, options) if len(tried) < MOST_REMEDIES else None
                if remedy and remedy not in tried:
                    tried.append(remedy)
                    self._quirks, cap = self._quirks | remedy.dialect, remedy.max_output or cap
                    prompt.unsigned_before = len(prompt.messages) if remedy.unsigned else prompt.unsigned_before
                    if remedy.left_out:
                        prompt.leave_out(remedy.left_out)
                elif may_reconnect and _was_dropped(error):
                    may_reconnect = False
                else:
                    if error.kind == "provider_overflow" and (window := remedies.window_in(error)):
                        learned.note(provider.base_url, route.model, window=window)
                    raise
                await self._caller.failed(error)
            else:
                # What a client's own request was refused for may say nothing about the model.
                if self._quirks != known and not prompt.verbatim:
                    learned.note(provider.base_url, route.model, dialect=self._quirks)
                return result

    async def _timed(self, target: Target, options: Options) -> T:
        health, began = self.setting.health, time.monotonic()
        health.in_flight += 1
        try:
            result = await self.exchange(target, options)
        finally:
            health.in_flight -= 1
        health.succeeded((self.draft.first_output_at or time.monotonic()) - began)
        return result


def target_of(config: Snapshot, provider: Provider, model: str, quirks: dict[str, Any]) -> Target:
    dialect = provider.dialect
    if quirks:
        with contextlib.suppress(NotConfigured):  # learned by another version of Yuba
            dialect = overridden(dialect, quirks, "")
    if own := config.dialects.get(model):
        dialect = overridden(dialect, own, f"[models.{model}]")
    return Target(provider.id, provider.base_url, provider.wire, model, dialect)


class Encoded(Attempt[Reply]):
    async def exchange(self, target: Target, options: Options) -> Reply:
        return await encoded_exchange(self.setting, self.request.prompt, target, options, self.draft)


async def encoded_exchange(setting: Setting, prompt: Prompt, target: Target, options: Options, draft: Draft) -> Reply:
    """Write the prompt for the target's wire, and read the reply from it."""
    wire = wire_for(target.wire)
    if prompt.encoding is None or prompt.encoding[0] != (target, prompt.unsigned_before):
        prompt.encoding = ((target, prompt.unsigned_before), wire.encoder(target, prompt))
    url, body, key = wire.url(target), prompt.encoding[1].request(options), setting.route.key
    logger.debug("Sending %d bytes to %s at %s", len(body), target.model, urls.shown(url))
    reader = wire.reader(target, prompt, options, draft)
    return await stream_reply(
        setting.connections, setting.config, url, wire.headers(target, key), key, body, reader, draft
    )


def _was_dropped(error: ModelError) -> bool:
    """The server closed a kept connection just as it was used again."""
    dropped = (aiohttp.ServerDisconnectedError, aiohttp.ClientOSError, ConnectionResetError)
    return isinstance(error.__cause__, dropped) and not isinstance(error.__cause__, aiohttp.ClientConnectorError)
