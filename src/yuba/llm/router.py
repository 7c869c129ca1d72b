"""The way to a model. Every call goes through here, whatever it is for."""

import asyncio
import contextlib
from collections.abc import Callable
from typing import TypeVar

from yuba.config.layers import Config, Snapshot
from yuba.config.providers import serving
from yuba.core.errors import ModelError, NotConfigured
from yuba.core.messages import Reply
from yuba.llm.attempts import Attempt, Caller, Encoded, Request, Setting, target_of
from yuba.llm.catalogue import Catalogue, Facts
from yuba.llm.gate import Gate
from yuba.llm.http import Connections
from yuba.llm.learned import Learned
from yuba.llm.retries import Retries
from yuba.llm.routes import Health, Route
from yuba.llm.wires import Target

T = TypeVar("T")
MOST_ROUTES = 20_000


class Router:
    def __init__(self, config: Config) -> None:
        self.connections = Connections()
        self.learned = Learned(config.home / "cache/models.json")
        self.catalogue = Catalogue(config, self.learned)
        self._config = config
        self._gate = Gate(lambda: config.latest.settings.max_concurrency)
        self._health: dict[tuple[str, str, str], Health] = {}

    def health(self, route: Route) -> Health:
        if (found := self._health.get(route.id)) is None:
            if len(self._health) >= MOST_ROUTES:  # a client can name any number of models
                self._health = {key: each for key, each in self._health.items() if each.latency or each.in_flight}
            found = self._health[route.id] = Health()
        return found

    def health_by_model(self, provider_id: str, key_id: str) -> list[Health]:
        return [each for (at, _, key), each in list(self._health.items()) if (at, key) == (provider_id, key_id)]

    async def routes(self, config: Snapshot, reference: str) -> list[Route]:
        model, providers = serving(config.providers, reference)
        for provider in providers:
            if self._config.secrets.would_wait(provider.secret_name):
                await asyncio.to_thread(self._config.keys, provider)
        return [Route(each, model, key) for each in providers for key in self._config.keys(each) or (None,)]

    def facts(self, config: Snapshot, reference: str) -> Facts:
        """Of the provider with the smallest window, since any of them may get the call."""
        model, providers = serving(config.providers, reference)
        return min((self.catalogue.facts(each, model) for each in providers), key=lambda facts: facts.window)

    def target(self, config: Snapshot, reference: str) -> Target:
        """At the first of its providers."""
        model, (provider, *_) = serving(config.providers, reference)
        return target_of(config, provider, model, self.learned.about(provider.base_url, model).dialect)

    async def complete(self, request: Request, caller: Caller) -> Reply:
        return await self.call(request, caller, lambda setting: Encoded(setting, request, caller))

    async def call(self, request: Request, caller: Caller, attempt_in: Callable[[Setting], Attempt[T]]) -> T:
        config = self._config.current()
        retries, wanted = await self._plan(config, request)
        route, wait = retries.first()
        first_choice = route if route in wanted else wanted[0]
        if (wait or first_choice != route) and (why := self.health(first_choice).why):
            await caller.retrying(why, first_choice, route, wait)
        while True:
            if wait:
                await asyncio.sleep(wait)
                if self._config.current() is not config:  # a key may have been added or removed meanwhile
                    config = self._config.current()
                    retries, wanted = await self._plan(config, request)
                    route, wait = retries.first()
                    continue
            attempt = attempt_in(
                Setting(
                    config,
                    route,
                    self.catalogue.facts(route.provider, route.model),
                    self.health(route),
                    self.connections,
                    self.learned,
                )
            )
            try:
                async with self._gate.passed():
                    return await attempt.make()
            except ModelError as error:
                self.health(route).failed(error)
                if (following := retries.after(route, error, attempt.draft.size > 0)) is None:
                    whose = (
                        "" if route in wanted else f"{request.model} failed, and so did the fallback, {route.model}. "
                    )
                    rest = f" It asks for a wait of {error.retry_after:,.0f} seconds." if error.retry_after else ""
                    error.args = (f"{whose}{error}{rest}",)
                    raise
                await caller.failed(error)
                await caller.retrying(error, route, *following)
                route, wait = following

    async def _plan(self, config: Snapshot, request: Request) -> tuple[Retries, list[Route]]:
        wanted, fallback = await self.routes(config, request.model), []
        if config.settings.fallback_model and request.may_fall_back:
            with contextlib.suppress(NotConfigured):  # the status reports it, and it is no reason to fail a call
                fallback = [
                    each for each in await self.routes(config, config.settings.fallback_model) if each not in wanted
                ]
        return Retries([tier for tier in (wanted, fallback) if tier], self.health, request.sticky), wanted
