"""Money, which is always an integer number of micro: a billionth of a dollar."""

from msgspec import Struct

from yuba.core.messages import Usage

MICRO_PER_DOLLAR = 10**9


class Rates(Struct, frozen=True):
    """Micro for each million tokens."""

    fresh: int
    cache_read: int
    cache_write: int
    output: int

    def cost(self, usage: Usage) -> int:
        input_cost = (
            usage.fresh * self.fresh + usage.cache_read * self.cache_read + usage.cache_write * self.cache_write
        )
        return -(-(input_cost + usage.output * self.output) // 10**6)

    def plus(self, margin: float) -> "Rates":
        """A margin of 0.2 adds a fifth."""
        parts = 10**6 + round(margin * 10**6)
        return Rates(
            *(-(-rate * parts // 10**6) for rate in (self.fresh, self.cache_read, self.cache_write, self.output))
        )


class Price(Struct, frozen=True):
    rates: Rates
    tiers: tuple[tuple[int, Rates], ...] = ()
    """Higher rates for the whole call, once its input is over a number of tokens. Lowest first."""

    def rates_at(self, input_tokens: int) -> Rates:
        return next((rates for start, rates in reversed(self.tiers) if input_tokens > start), self.rates)

    def cost(self, usage: Usage, margin: float = 0) -> int:
        rates = self.rates_at(usage.input)
        return (rates.plus(margin) if margin else rates).cost(usage)


def to_micro(dollars: float | None) -> int | None:
    return None if dollars is None else round(dollars * MICRO_PER_DOLLAR)


def in_dollars(micro: int) -> str:
    dollars = micro / MICRO_PER_DOLLAR
    return f"${dollars:,.2f}" if dollars >= 0.1 or not micro else f"${dollars:.2g}" if dollars >= 0.0001 else "<$0.0001"
