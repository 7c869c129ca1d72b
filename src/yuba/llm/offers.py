"""The models that a user can choose from, worked out without contacting anyone."""

import contextlib

from msgspec import Struct

from yuba.config.layers import Snapshot
from yuba.config.providers import Provider, serving
from yuba.core.errors import NotConfigured
from yuba.core.money import Rates
from yuba.llm.catalogue import Catalogue, PriceSource, WindowSource


class PriceTier(Struct):
    above_tokens: int
    rates: Rates


class ModelPrice(Struct):
    rates: Rates
    """Micro, a billion to the dollar, for each million tokens, at this moment."""
    tiers: list[PriceTier]
    """Rates for the whole of a call whose input is longer."""
    source: PriceSource
    varies: bool
    """It depends on the time of day."""


class ModelInfo(Struct):
    reference: str
    """What to give as `model`: the name, with `@provider` where the name alone would not say who is meant."""
    name: str
    providers: list[str]
    window: int
    """The smallest among its providers."""
    window_source: WindowSource
    price: ModelPrice | None
    """The highest among its providers. None if any is unknown."""
    search: bool
    """Whether the vendor has a search of its own."""
    is_default: bool
    hidden: bool
    """Menus leave it out."""


def usable_models(config: Snapshot, catalogue: Catalogue) -> list[ModelInfo]:
    settings, default = config.settings, None
    with contextlib.suppress(NotConfigured):
        default = _resolved(config, config.usable_model(None))
    references = [
        name if _reaches(config, name, provider) else f"{name}@{provider.id}"
        for provider in config.providers.values()
        if provider.enabled
        for name in provider.offered
    ]
    found: dict[tuple[str, ...], ModelInfo] = {}
    for reference in filter(None, (settings.model, *references, settings.cheap_model, settings.fallback_model)):
        with contextlib.suppress(NotConfigured):
            if (identity := _resolved(config, reference)) not in found:
                found[identity] = _describe(config, catalogue, reference, identity == default)
    return list(found.values())


def _resolved(config: Snapshot, reference: str) -> tuple[str, ...]:
    name, providers = serving(config.providers, reference)
    return name, *(each.id for each in providers)


def _reaches(config: Snapshot, name: str, provider: Provider) -> bool:
    try:
        return provider.id in _resolved(config, name)[1:]
    except NotConfigured:
        return False


def _describe(config: Snapshot, catalogue: Catalogue, reference: str, is_default: bool) -> ModelInfo:
    name, providers = serving(config.providers, reference)
    facts = [catalogue.facts(each, name) for each in providers]
    narrowest = min(facts, key=lambda each: each.window)
    prices = [
        ModelPrice(each.price.rates, [PriceTier(*tier) for tier in each.price.tiers], each.price_source, each.varies)
        for each in facts
        if each.price
    ]
    return ModelInfo(
        reference,
        name,
        [each.id for each in providers],
        narrowest.window,
        narrowest.window_source,
        max(prices, key=lambda each: each.rates.fresh + each.rates.output) if len(prices) == len(facts) else None,
        any(each.has_search for each in providers),
        is_default,
        reference in config.settings.hidden_models and not is_default,
    )
