"""Each model's window and price. What is not known is None, never a guess."""

import asyncio
import contextlib
import time
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

import msgspec
from msgspec import Struct

from yuba.config import files
from yuba.config.layers import Config
from yuba.config.providers import Provider, host_of, is_vendors
from yuba.core.errors import ModelError
from yuba.core.money import Price, Rates
from yuba.llm.exchange import read_body, request
from yuba.llm.http import Connections
from yuba.llm.learned import Learned
from yuba.llm.price_list import PriceList, Term, boil_down

ASSUMED_WINDOW = 128_000
BUILT_IN = Path(__file__).with_name("prices.json")
PRICES_URL = "https://genai-prices.pydantic.dev/v1/prices"
MOST_KNOWN = 20_000
RECHECK_S = 1
"""How soon an edited or refreshed file takes effect, if nothing else has looked at it."""
WindowSource = Literal["override", "provider", "catalogue", "assumed"]
PriceSource = Literal["override", "catalogue", "local"]
_FREE = Price(Rates(0, 0, 0, 0))


class Facts(Struct, frozen=True):
    window: int = ASSUMED_WINDOW
    window_source: WindowSource = "assumed"
    price: Price | None = None
    """At this moment."""
    price_source: PriceSource = "catalogue"
    varies: bool = False
    """The price depends on the time of day."""


class _Known(Struct, frozen=True):
    """What does not change until a file does."""

    own_window: int | None
    listed_window: int | None
    terms: list[tuple[Term, Price | None]]
    source: PriceSource


class Catalogue:
    def __init__(self, config: Config, learned: Learned) -> None:
        self._config, self._learned = config, learned
        self._refreshed = config.home / "cache/prices.json"
        self._list: PriceList | None = None
        self._known: dict[tuple[str, str, str, str], _Known] = {}
        self._pricing = config.latest.pricing
        self._stamp: object = None
        self._checked_at = 0.0

    def facts(self, provider: Provider, model: str) -> Facts:
        at = time.time()
        if abs(at - self._checked_at) > RECHECK_S:
            self._recheck()
        if (pricing := self._config.latest.pricing) is not self._pricing or len(self._known) > MOST_KNOWN:
            self._pricing, self._known = pricing, {}
        key = (provider.id, provider.template_id, provider.base_url, model)
        if (known := self._known.get(key)) is None:
            known = self._known[key] = self._look_up(provider, model)
        price, varies = known.terms[0][1] if known.terms else None, False
        for term, then in known.terms:
            if at >= term.since:
                price, varies = then if term.holds(at) else price, term.hours is not None
        lesson = self._learned.about(provider.base_url, model)
        windows: tuple[tuple[int | None, WindowSource], ...] = (
            (known.own_window, "override"),
            (lesson.window or lesson.listed_window, "provider"),
            (known.listed_window, "catalogue"),
        )
        for window, source in windows:
            if window:
                return Facts(window, source, price, known.source, varies)
        return Facts(ASSUMED_WINDOW, "assumed", price, known.source, varies)

    @property
    def price_list(self) -> PriceList:
        """The newer of the built-in one and the one that the user last fetched."""
        if (found := self._list) is None:
            found = msgspec.json.decode(BUILT_IN.read_bytes(), type=PriceList)
            with contextlib.suppress(OSError, msgspec.DecodeError):
                fetched = msgspec.json.decode(self._refreshed.read_bytes(), type=PriceList)
                found = fetched if fetched.date >= found.date else found
            self._list = found
        return found

    async def refresh(self, connections: Connections) -> None:
        """Download today's prices. Unless they are sound, the old ones stay."""
        config = self._config.current()
        url = config.variables.get("YUBA_PRICES_URL", PRICES_URL)
        try:
            async with asyncio.timeout(60), request(connections, config, url, {}, None) as response:
                download = await read_body(response)
            data = await asyncio.to_thread(boil_down, download, datetime.now(UTC).date())
            if 2 * len(msgspec.json.decode(data, type=PriceList).vendors) < len(self.price_list.vendors):
                raise ValueError("most vendors are missing from it")
        except TimeoutError:
            raise ModelError(f"{host_of(url)} did not answer. The old prices stay.", "provider_timeout") from None
        except ValueError as error:
            raise ModelError(
                f"What {host_of(url)} sent is not a usable price list: {error}. The old prices stay.",
                "provider_bad_reply",
            ) from None
        except ModelError as error:
            cause = f"{host_of(url)} sent HTTP {error.status}. Try again later." if error.status else error
            raise ModelError(f"{cause} The old prices stay.", "provider_unreachable") from None
        await asyncio.to_thread(files.write_private, self._refreshed, data)
        self._recheck()

    def _recheck(self) -> None:
        self._config.current()
        self._checked_at = time.time()
        if (stamp := files.stamp(self._refreshed)) != self._stamp:
            self._stamp, self._list, self._known = stamp, None, {}

    def _look_up(self, provider: Provider, model: str) -> _Known:
        overrides = self._pricing.matching(model, provider.id)
        own_window = next((each.window for each in overrides if each.window), None)
        own_price = next((each.price for each in overrides if each.price), None)
        window, terms = (None, ()) if provider.template.local else self._listed(provider, model)
        if own_price:
            return _Known(own_window, window, [(Term(None), own_price)], "override")
        if provider.template.local:
            return _Known(own_window, window, [(Term(None), _FREE)], "local")
        return _Known(own_window, window, [(term, term.price) for term in terms], "catalogue")

    def _listed(self, provider: Provider, model: str) -> tuple[int | None, tuple[Term, ...]]:
        """A price holds only at the vendor's own address. A window goes with the model."""
        named = provider.template.price_source
        if not named and provider.is_nearby:
            return None, ()
        prices = self.price_list
        at_home = named and is_vendors(provider.template, provider.base_url)
        seller = named if at_home else prices.vendor_at(provider.base_url, named)
        vendor = seller or named
        if entry := prices.find(vendor, model):
            return entry.window, entry.terms if seller else ()
        makers = prices.vendors[vendor].hosts_models_of if vendor in prices.vendors else ()
        return next((entry.window for maker in makers if (entry := prices.find(maker, model))), None), ()
