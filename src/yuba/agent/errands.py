"""Pays for a model call that belongs to no run: a hold before each attempt, and a record after it."""

import asyncio
import contextlib
import time
from collections.abc import Iterator

import msgspec

from yuba.accounts.budgets import Want
from yuba.accounts.ledger import Entry
from yuba.agent.metering import MAY_HAVE_RUN, THINKING_BESIDE_LIMIT
from yuba.agent.services import Services
from yuba.core.draft import Draft
from yuba.core.errors import ModelError
from yuba.core.ids import new_id
from yuba.core.messages import Origin, Usage, estimate_tokens
from yuba.core.money import Price
from yuba.llm.catalogue import Facts
from yuba.llm.routes import Route
from yuba.store.holds import Claim, Progress, Purpose

LONGEST_WAIT_S = 5
"""Whoever asked can ask again, so a longer wait is theirs to make."""
_ANSWERED = ("complete", "length", "filtered")


class Payer(msgspec.Struct, frozen=True, gc=False):
    owner_id: str
    key_id: str | None
    is_member: bool
    conversation_id: str | None = None


class Errand:
    """The router's `Caller`. Make the call within `settling`, and `settle` it once it has been answered."""

    def __init__(self, services: Services, payer: Payer, purpose: Purpose, most: Usage | None = None) -> None:
        self.draft = Draft()
        self._services, self._payer, self._purpose, self._most = services, payer, purpose, most or Usage()
        self._open: tuple[Claim, Origin, Facts, bool, float] | None = None
        self._margin = services.config.latest.pricing.default_margin or 0

    @property
    def input_tokens(self) -> int:
        return self._most.input

    @property
    def has_delivered(self) -> bool:
        """Whether any of the reply has reached whoever pays for it."""
        return False

    async def begin(self, route: Route, facts: Facts) -> tuple[Draft, int | None]:
        worst = Usage(2 * self.input_tokens, output=self._most.output + THINKING_BESIDE_LIMIT)
        granted = await self._begin(route, facts, worst, facts.price)
        return self.draft, granted if granted and granted < self._most.output else None

    async def failed(self, error: ModelError) -> None:
        if self.has_delivered:
            raise error
        self.settle(error.kind)

    async def retrying(self, error: ModelError, failed: Route, following: Route, wait_s: float) -> None:
        if wait_s > LONGEST_WAIT_S:
            raise ModelError(str(error), error.kind, wait_s, status=error.status, advice=error.advice)  # type: ignore[arg-type]

    def usage(self, ending: str) -> Usage:
        """A reported zero is a real zero. Only a missing count is estimated, and a refusal is free."""
        draft, written = self.draft, estimate_tokens(self.draft.size)
        if (usage := draft.usage) is None:
            has_run = written or ending in (*MAY_HAVE_RUN, *_ANSWERED, "cancelled")
            return Usage(self.input_tokens, 0, 0, written, True) if has_run else Usage()
        if ending not in _ANSWERED and usage.output < written // 2:
            return msgspec.structs.replace(usage, output=written, estimated=True)  # a count from the opening
        return usage

    def settle(self, ending: str) -> None:
        """Once for each attempt, however often it is called."""
        if self._open is None:
            return
        (claim, origin, facts, held, began), self._open = self._open, None
        usage, price = self.usage(ending), facts.price
        cost = price.cost(usage) if price else None if usage.input or usage.output else 0
        is_in_vain = ending.startswith("provider_") and not self.has_delivered
        charge = price.cost(usage, self._margin) if price and claim.paid and not is_in_vain else 0
        duration = round((time.monotonic() - began) * 1000)
        call = Progress(origin, self._purpose, usage, cost, duration, charge_micro=charge)
        self._services.telemetry.record(call, ending)
        self._services.meter.settle(self._payer.owner_id, Entry(claim, call, ending), held=held)

    @contextlib.contextmanager
    def settling(self) -> Iterator[None]:
        try:
            yield
        except asyncio.CancelledError:
            self.settle("cancelled")
            raise
        except Exception as error:
            self.settle(error.kind if isinstance(error, ModelError) else "internal")
            raise

    async def _begin(
        self, route: Route, facts: Facts, worst: Usage | None, price: Price | None, exact: bool = False
    ) -> int | None:
        """Return the output that was granted. With no worst case, nothing is held."""
        payer, granted = self._payer, None
        claim = Claim(new_id("call"), payer.key_id, payer.is_member, None, payer.conversation_id)
        origin = Origin(route.provider.id, route.provider.wire, route.model)
        if worst:
            # What is recorded if Yuba dies during the call. That is no fault of the caller's, who pays nothing.
            lost = Usage(self.input_tokens, estimated=True)
            call = Progress(origin, self._purpose, lost, facts.price.cost(lost) if facts.price else None)
            want = Want(claim, call, price, worst, self._margin, exact)
            granted = await self._services.meter.reserve(payer.owner_id, want)
        self.draft, self._open = Draft(), (claim, origin, facts, worst is not None, time.monotonic())
        return granted
