"""`pricing.json`: the user's own prices and windows, which win over all others."""

from typing import Annotated, Any

from msgspec import Meta, Struct

from yuba.config.files import Invalid, convert
from yuba.core.money import Price, Rates

Rate = Annotated[int, Meta(ge=0, le=10**15)]


class Override(Struct, frozen=True, forbid_unknown_fields=True, omit_defaults=True):
    """Micro, a billion to the dollar, for each million tokens. Cache rates that are left out are the input's."""

    input_per_mtok_micro: Rate | None = None
    output_per_mtok_micro: Rate | None = None
    cache_read_per_mtok_micro: Rate | None = None
    cache_write_per_mtok_micro: Rate | None = None
    window: Annotated[int, Meta(ge=256, le=10**9)] | None = None

    def __post_init__(self) -> None:
        needed = (self.input_per_mtok_micro, self.output_per_mtok_micro)
        if None in needed and {*needed, self.cache_read_per_mtok_micro, self.cache_write_per_mtok_micro} != {None}:
            raise ValueError("a price needs both input_per_mtok_micro and output_per_mtok_micro")

    @property
    def price(self) -> Price | None:
        fresh, output = self.input_per_mtok_micro, self.output_per_mtok_micro
        if fresh is None or output is None:
            return None
        read, write = self.cache_read_per_mtok_micro, self.cache_write_per_mtok_micro
        return Price(Rates(fresh, fresh if read is None else read, fresh if write is None else write, output))


class Pricing(Struct, frozen=True):
    default_margin: float | None = None
    """What members pay over the price: 0.2 is a fifth more."""
    models: dict[str, Override] = {}

    def matching(self, model: str, provider_id: str) -> list[Override]:
        """The closest first: `name@provider`, then the name, then ever shorter prefixes of it."""
        reference = f"{model}@{provider_id}".lower()
        names = [name for name in self.models if name.lower() == reference or model.lower().startswith(name.lower())]
        return [self.models[name] for name in sorted(names, key=len, reverse=True)]


class _Outline(Struct, forbid_unknown_fields=True):
    default_margin: Annotated[float, Meta(ge=0, le=1000)] | None = None
    models: dict[str, Any] = {}


def check_pricing(data: Any) -> Pricing:
    outline = convert(data, _Outline)
    if blank := [name for name in outline.models if not name.strip()]:
        raise Invalid(("models", blank[0]), "has no name. Give a model's name, or the start of one.")
    models = {name.strip(): convert(entry, Override, "models", name) for name, entry in outline.models.items()}
    return Pricing(outline.default_margin, models)
