"""Hard budgets. Each call reserves its worst case first, so calls made at once cannot overshoot together."""

from collections.abc import Iterator
from typing import Literal

from msgspec import Struct

from yuba.accounts import keys, ledger, wallets
from yuba.accounts.ledger import Entry
from yuba.accounts.periods import day_of, month_around
from yuba.config.settings import Settings
from yuba.core.errors import RunStopped
from yuba.core.ids import now
from yuba.core.messages import Usage
from yuba.core.money import Price, Rates, in_dollars, to_micro
from yuba.store import holds, runs
from yuba.store.database import Tx
from yuba.store.holds import Amounts, Claim, Held, Progress
from yuba.store.locks import Presence

LEAST_OUTPUT = 64
"""With room for fewer tokens than this, a call is not worth making."""
AMPLE_OUTPUT = 4096
"""With room for fewer than this, it is worth waiting for other calls to give back what they did not use."""
CapScope = Literal["run", "day", "month", "key", "wallet"]
_PLAIN = Rates(10**6, 10**6, 10**6, 10**6)
_EFFECTIVE = Rates(10**6, 10**5, 10**6, 4 * 10**6)


class Cap(Struct, frozen=True):
    scope: CapScope
    unit: Literal["token", "dollar"]
    limit: int
    """Micro, or tokens: a key's are plain, and the others effective."""
    spent: int


class Want(Struct, frozen=True):
    claim: Claim
    call: Progress
    price: Price | None
    most: Usage
    margin: float = 0
    exact: bool = False
    """The caller named this much output, so a wallet must have room for all of it."""
    indivisible: bool = False
    """The output cannot be limited, so every cap must."""


def has_periods(settings: Settings) -> bool:
    return any((settings.day_token_cap, settings.day_dollar_cap, settings.month_token_cap, settings.month_dollar_cap))


def period_caps(tx: Tx, settings: Settings) -> Iterator[Cap]:
    if settings.day_token_cap or settings.day_dollar_cap:
        today = day_of(now())
        limits = (settings.day_token_cap, to_micro(settings.day_dollar_cap))
        yield from _caps("day", limits, ledger.spent_between(tx, today, today))
    if settings.month_token_cap or settings.month_dollar_cap:
        month = month_around(day_of(now()), settings.month_closes_on)
        limits = (settings.month_token_cap, to_micro(settings.month_dollar_cap))
        yield from _caps("month", limits, ledger.spent_between(tx, *month))


def abandoned(tx: Tx, presence: Presence) -> set[str]:
    """The processes that died in the middle of a call which has not been charged yet."""
    return {each.holder for each in holds.totals(tx, None) if not presence.is_alive(each.holder)}


def charge_abandoned(tx: Tx, presence: Presence) -> None:
    """They count against every budget at once, whether or not anyone comes back to their runs."""
    tx.lock_owner()
    for holder in abandoned(tx, presence):
        for claim_id, is_run, key_id, call in holds.held_by(tx, holder):
            claim = Claim.of(runs.get(tx, claim_id)) if is_run else Claim(claim_id, key_id, paid=False)
            holds.release(tx, claim_id)
            ledger.record(tx, [Entry(claim, call, "interrupted")])
            holds.place(tx, holder, [(claim, Amounts(), call)] if is_run else [])


def reserve(tx: Tx, presence: Presence, settings: Settings, want: Want) -> int | None:
    """For one call of a run. See `Purse.grant`."""
    claim = want.claim
    only_its_own = claim.run and not (has_periods(settings) or claim.paid or claim.key_id)
    purse = Purse(tx, presence, settings, claim.run.root_id if claim.run and only_its_own else None)
    granted = purse.grant(want)
    purse.place_holds()
    return granted


class Purse:
    """An owner's caps, and what is held against them, read once for any number of calls in one transaction."""

    def __init__(self, tx: Tx, presence: Presence, settings: Settings, root_id: str | None = None) -> None:
        tx.lock_owner()
        self._tx, self._holder = tx, presence.id
        held = holds.totals(tx, root_id)
        if not all(presence.is_alive(each.holder) for each in held):
            charge_abandoned(tx, presence)
            held = holds.totals(tx, root_id)
        self._held = {(each.holder, each.root_id, each.key_id): each for each in held}
        self._periods = list(period_caps(tx, settings))
        self._others: dict[tuple[str | None, bool], list[Cap]] = {}
        self._granted: list[tuple[Claim, Amounts, Progress]] = []

    def grant(self, want: Want) -> int | None:
        """Hold the most input that a call can have and as much of its output as can be afforded, and return the latter.

        None means that other calls hold what is left, so it should be asked for again. Raise if a cap has been reached.
        """
        claim, tokens_in, most_output = want.claim, want.most.input, want.most.output
        rates = want.price.rates_at(tokens_in) if want.price else None
        charged = rates.plus(want.margin) if rates and claim.paid else None
        granted, squeezed = most_output, False
        for cap in self._caps_for(claim):
            in_tokens = _PLAIN if cap.scope == "key" else _EFFECTIVE
            if (unit := in_tokens if cap.unit == "token" else charged if cap.scope == "wallet" else rates) is None:
                raise _unpriced(cap, want.call)
            held, left = self._held_against(cap, claim), cap.limit - cap.spent - _worst_case(unit, tokens_in, 0)
            is_whole = want.indivisible or (cap.scope == "wallet" and want.exact)
            least = most_output if is_whole else min(most_output, 1 if cap.scope == "key" else LEAST_OUTPUT)
            # A client is told at once that its money is short, and a run waits for its owner's other calls.
            at_once = cap.scope == "wallet" and claim.run is None
            if (spare := left - held * at_once) < 0 or _output_for(spare, unit, most_output) < least:
                raise _reached(cap, _worst_case(unit, tokens_in, least), held, claim.run is not None)
            room = _output_for(left - held, unit, 2 * most_output)
            squeezed = squeezed or (
                held > 0 and not at_once and (left < held or room < max(least, min(AMPLE_OUTPUT, most_output)))
            )
            if not is_whole:
                granted = min(granted, max(room // 2, min(room, AMPLE_OUTPUT)))  # leave some for the next caller
        if squeezed:
            return None
        units = (_EFFECTIVE, rates, _PLAIN, charged)
        self._hold(want, Amounts(*(_worst_case(unit, max(1, tokens_in), granted) if unit else 0 for unit in units)))
        return granted

    def place_holds(self) -> None:
        holds.place(self._tx, self._holder, self._granted)

    def _caps_for(self, claim: Claim) -> list[Cap]:
        if (others := self._others.get((claim.key_id, claim.paid))) is None:
            others = self._others[claim.key_id, claim.paid] = []
            if claim.paid:
                others.append(Cap("wallet", "dollar", wallets.balance(self._tx), 0))
            if claim.key_id:
                limit, used = keys.allowance(self._tx, claim.key_id, day_of(now()).isoformat())
                others += _caps("key", (limit, None), (used, 0))
        if claim.run is None:
            return others + self._periods
        root = runs.get(self._tx, claim.run.root_id)
        return [
            *_caps("run", (root.token_cap, root.micro_cap), (root.tokens_spent, root.micro_spent)),
            *others,
            *self._periods,
        ]

    def _held_against(self, cap: Cap, claim: Claim) -> int:
        if cap.scope == "wallet":
            return sum(each.amounts.charge_micro for each in self._held.values())
        if cap.scope == "key":
            return sum(each.amounts.plain_tokens for each in self._held.values() if each.key_id == claim.key_id)
        root_id = claim.run.root_id if claim.run and cap.scope == "run" else None
        holding = (each.amounts for each in self._held.values() if root_id in (None, each.root_id))
        return sum(each.tokens if cap.unit == "token" else each.micro for each in holding)

    def _hold(self, want: Want, amounts: Amounts) -> None:
        group = (self._holder, want.claim.run.root_id if want.claim.run else "", want.claim.key_id)
        total = self._held.setdefault(group, Held(*group, Amounts())).amounts
        for name in Amounts.__struct_fields__:
            setattr(total, name, getattr(total, name) + getattr(amounts, name))
        self._granted.append((want.claim, amounts, want.call))


def _caps(scope: CapScope, limits: tuple[int | None, int | None], spent: tuple[int, int]) -> Iterator[Cap]:
    if limits[0] is not None:
        yield Cap(scope, "token", limits[0], spent[0])
    if limits[1] is not None:
        yield Cap(scope, "dollar", limits[1], spent[1])


def _worst_case(rates: Rates, tokens_in: int, output: int) -> int:
    """None of the input is in the cache, and all of it is written there if that costs more."""
    return max(rates.cost(Usage(tokens_in, 0, 0, output)), rates.cost(Usage(0, 0, tokens_in, output)))


def _output_for(amount: int, rates: Rates, most: int) -> int:
    return 0 if amount < 0 else min(most, amount * 10**6 // rates.output) if rates.output else most


def _reached(cap: Cap, needed: int, held: int, is_run: bool) -> RunStopped:
    limit, spent, need = (
        f"{each:,}" if cap.unit == "token" else in_dollars(each) for each in (cap.limit, cap.spent, needed)
    )
    if cap.scope == "wallet":
        in_use = f", of which other calls hold {in_dollars(held)}" if held else ""
        way_out = "Add credit, then continue the run." if is_run else "Add credit, or ask for fewer output tokens."
        return RunStopped(f"This call may cost {need}, and the wallet has {limit}{in_use}. {way_out}", "no_credit")
    if cap.scope == "key":
        message = f"This key's {limit} tokens a day have no room for another call: {spent} used, and it needs {need}."
        return RunStopped(f"{message} Wait for tomorrow, or raise the key's limit.", "key_budget")
    whose = {"run": "This run's", "day": "Today's", "month": "This month's"}[cap.scope]
    way_out = (
        "Continue the run to allow as much again."
        if cap.scope == "run"
        else f"Raise {cap.scope}_{cap.unit}_cap in the settings{', then continue the run' if is_run else ''}."
    )
    unit = " effective tokens" if cap.unit == "token" else ""
    return RunStopped(
        f"{whose} budget of {limit}{unit} has no room for another call: {spent} used, and it may need {need}. "
        f"{way_out}",
        "budget" if cap.scope == "run" else f"{cap.scope}_budget",
    )


def _unpriced(cap: Cap, call: Progress) -> RunStopped:
    if cap.scope == "wallet":
        what = call.origin.model if call.cost_micro is None else "A tool that the vendor runs, such as its search,"
        return RunStopped(f"{what} has no price, so it cannot be paid for. Do without it, or ask an admin.", "unpriced")
    cause, way_out = (
        (f"The price of {call.origin.model} is not known", "Give it a price in Settings or in pricing.json")
        if call.cost_micro is None
        else ("What the vendor's search will charge is not known", "Switch search off")
    )
    return RunStopped(
        f"{cause}, so {cap.scope}_dollar_cap cannot be kept. {way_out}, or set the budget in tokens instead.",
        "unpriced",
    )
