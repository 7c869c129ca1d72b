"""Vendors' prices and windows, boiled down from the genai-prices data to what Yuba can use."""

import functools
import re
from datetime import UTC, date, datetime, time
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from yuba.config.providers import host_of
from yuba.config.templates import templates
from yuba.core.money import MICRO_PER_DOLLAR, Price, Rates

CREDIT = "genai-prices (https://github.com/pydantic/genai-prices), copyright Pydantic Services Inc., MIT licence"
DAY_S = 86400
_OTHER_REGIONS = ("zai",)
"""Vendors that a template reaches only once its address is changed."""
_BUCKETS = ("input_mtok", "cache_read_mtok", "cache_write_mtok", "output_mtok")
_COMPACT_DATE = re.compile(r"-(20\d\d)([01]\d)([0-3]\d)(?=-|:|$)")
_Four = tuple[int, int, int, int]
_Dollars = Annotated[float, Meta(ge=0, le=10**6)]


class Match(Struct, frozen=True, omit_defaults=True, rename={"any_of": "or", "all_of": "and"}, gc=False):
    equals: str | None = None
    starts_with: str | None = None
    ends_with: str | None = None
    contains: str | None = None
    regex: str | None = None
    any_of: "tuple[Match, ...]" = ()
    all_of: "tuple[Match, ...]" = ()

    def fits(self, name: str) -> bool:
        if self.equals:
            return name == self.equals.lower()
        if self.any_of:
            return any(each.fits(name) for each in self.any_of)
        if self.starts_with:
            return name.startswith(self.starts_with.lower())
        if self.contains:
            return self.contains.lower() in name
        if self.ends_with:
            return name.endswith(self.ends_with.lower())
        if self.regex:
            return _could_fit(self.regex, name) and re.search(self.regex, name) is not None
        return bool(self.all_of) and all(each.fits(name) for each in self.all_of)

    def patterns(self) -> list[str]:
        return [self.regex] if self.regex else [one for each in self.any_of + self.all_of for one in each.patterns()]


class Term(Struct, frozen=True, array_like=True, omit_defaults=True, gc=False):
    """A price, and when it holds. The last one that holds is the one in force."""

    rates: _Four | None
    tiers: tuple[tuple[int, _Four], ...] = ()
    since: int = 0
    hours: tuple[int, int] | None = None
    """Seconds into the UTC day at which it starts and ends."""

    def holds(self, at: float) -> bool:
        start, end = self.hours or (0, 0)
        return at >= self.since and (self.hours is None or (at - start) % DAY_S < (end - start) % DAY_S)

    @property
    def price(self) -> Price | None:
        tiers = tuple((start, Rates(*rates)) for start, rates in self.tiers)
        return Price(Rates(*self.rates), tiers) if self.rates else None


class Entry(Struct, frozen=True, array_like=True, gc=False):
    match: Match
    window: int | None
    terms: tuple[Term, ...]


class Vendor(Struct, frozen=True):
    address: str
    """A pattern for its own addresses."""
    hosts_models_of: tuple[str, ...]
    models: msgspec.Raw
    """Decoded only if this vendor is used."""


class PriceList(Struct, frozen=True, dict=True):
    credit: str
    date: date
    vendors: dict[str, Vendor]

    def vendor_at(self, base_url: str, likely: str) -> str | None:
        """Patterns are slow to compile, so only those that name a part of the host are tried."""
        labels = [label for label in host_of(base_url).split(".")[-3:-1] if label != "api"]
        for name in sorted(self.vendors, key=lambda name: name != likely):
            pattern = self.vendors[name].address
            found = re.match(pattern, base_url) if any(label in pattern for label in labels) else None
            # Some patterns stop short, and would also fit a gateway at api.vendor.com.example.org.
            if found and host_of(found[0]).count(".") == host_of(base_url).count("."):
                return name
        return None

    def find(self, vendor: str, model: str) -> Entry | None:
        if vendor not in self.vendors:
            return None
        if vendor not in self._entries:
            self._entries[vendor] = msgspec.json.decode(self.vendors[vendor].models, type=list[Entry])
        names = dict.fromkeys((model.lower(), _COMPACT_DATE.sub(r"-\1-\2-\3", model.lower())))
        return next((entry for name in names for entry in self._entries[vendor] if entry.match.fits(name)), None)

    @functools.cached_property
    def _entries(self) -> dict[str, list[Entry]]:
        return {}


def _could_fit(pattern: str, name: str) -> bool:
    """Spares compiling a pattern whose plain opening already rules the name out."""
    opening = re.match(r"\^([a-z0-9/-]+)(?![?*{])", pattern)
    return not opening or "|" in re.sub(r"\([^()]*\)", "", pattern) or name.startswith(opening[1])


class _Tier(Struct):
    start: int
    price: _Dollars


class _Tiered(Struct):
    base: _Dollars
    tiers: list[_Tier]

    def above(self, tokens: int) -> float:
        passed = [tier for tier in self.tiers if tier.start <= tokens]
        return max(passed, key=lambda tier: tier.start).price if passed else self.base


class _Constraint(Struct):
    start_date: date | None = None
    start_time: time | None = None
    end_time: time | None = None


class _Conditional(Struct):
    prices: dict[str, Any]
    constraint: dict[str, Any] | None = None


class _Model(Struct):
    id: str
    match: Match
    prices: dict[str, Any] | list[_Conditional] = {}
    context_window: int | None = None


class _Provider(Struct):
    api_pattern: str
    models: list[_Model]
    fallback_model_providers: tuple[str, ...] | None = None


def boil_down(download: bytes, today: date) -> bytes:
    """Raise `ValueError` if it is not the genai-prices data, in either of its two forms."""
    try:
        data = msgspec.json.decode(download)
        listed = msgspec.convert(data.get("providers") if isinstance(data, dict) else data, list[dict[str, Any]])
        wanted = {*(each.price_source for each in templates().values()), *_OTHER_REGIONS}
        vendors = {each["id"]: _vendor(each) for each in listed if each.get("id") and str(each["id"]) in wanted}
    except (msgspec.DecodeError, RecursionError, re.error) as error:
        raise ValueError(str(error)) from None
    return msgspec.json.encode(PriceList(CREDIT, today, vendors))


def _vendor(data: dict[str, Any]) -> Vendor:
    provider = msgspec.convert(data, _Provider, strict=False)
    if not provider.models:
        raise ValueError(f"it has no models for {data['id']}")
    for pattern in (provider.api_pattern, *(one for model in provider.models for one in model.match.patterns())):
        re.compile(pattern)
    entries = [
        Entry(
            model.match,
            model.context_window if (model.context_window or 0) > 0 else None,
            tuple(_term(model.id, each) for each in _conditionals(model)),
        )
        for model in provider.models
    ]
    models = msgspec.Raw(msgspec.json.encode(entries))
    return Vendor(provider.api_pattern, provider.fallback_model_providers or (), models)


def _conditionals(model: _Model) -> list[_Conditional]:
    return [_Conditional(model.prices)] if isinstance(model.prices, dict) else model.prices


def _term(model: str, conditional: _Conditional) -> Term:
    given = {name: value for name, value in conditional.prices.items() if value is not None}
    constraint = conditional.constraint or {}
    when = msgspec.convert(constraint, _Constraint)
    since = int(datetime.combine(when.start_date, time(), UTC).timestamp()) if when.start_date else 0
    hours = (_seconds(when.start_time), _seconds(when.end_time)) if when.start_time and when.end_time else None
    if not given and model.endswith(":free"):
        return Term((0, 0, 0, 0), (), since, hours)
    if "output_image_mtok" in given:  # most of what such a model reads and writes is pictures, at their own rates
        given |= {
            f"{side}_mtok": given[name] for side in ("input", "output") if (name := f"{side}_image_mtok") in given
        }
    # A fee for each request, or a kind of condition that is new, would make a price from tokens alone wrong.
    understood = constraint.keys() <= {*_Constraint.__struct_fields__, "type"} and not given.get("requests_kcount")
    if not understood or "input_mtok" not in given or "output_mtok" not in given:
        return Term(None, (), since, hours)
    read = [
        msgspec.convert(given.get(name, given["input_mtok"]), _Dollars | _Tiered, strict=False) for name in _BUCKETS
    ]
    buckets = [each if isinstance(each, _Tiered) else _Tiered(each, []) for each in read]

    def rates(tokens: int) -> _Four:
        fresh, cache_read, cache_write, output = (round(each.above(tokens) * MICRO_PER_DOLLAR) for each in buckets)
        return fresh, cache_read, cache_write, output

    starts = sorted({tier.start for each in buckets for tier in each.tiers})
    return Term(rates(-1), tuple((start, rates(start)) for start in starts), since, hours)


def _seconds(of_day: time) -> int:
    return int(datetime.combine(date(1970, 1, 1), of_day, of_day.tzinfo or UTC).timestamp()) % DAY_S
