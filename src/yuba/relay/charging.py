"""Pays for one request to the relay: a hold before each attempt if a cap applies, and a record after it."""

import time

import msgspec

from yuba.accounts.budgets import Want
from yuba.accounts.ledger import Entry
from yuba.agent.services import Services
from yuba.core.draft import Draft
from yuba.core.errors import ModelError, Refused
from yuba.core.ids import new_id
from yuba.core.messages import Origin, Usage, estimate_tokens
from yuba.llm.catalogue import Facts
from yuba.llm.routes import Route
from yuba.relay.asked import Asked
from yuba.relay.client import Client
from yuba.store.holds import Claim, Progress

USUAL_OUTPUT = 16_000
"""Under a cap, a request that names no limit on output is given this one, or less."""
LONGEST_WAIT_S = 5
"""Clients retry by themselves, so a longer wait is theirs to make."""
_MAY_HAVE_RUN = (
    "provider_cut_off",
    "provider_timeout",
    "provider_bad_reply",
    "cancelled",
    "complete",
    "length",
    "filtered",
)
_OPERATORS_OWN = frozenset(
    ("previous_response_id", "conversation", "prompt", "container", "background", "vector_store_ids")
)
_BILLED_APART = frozenset(
    (
        "web_search_options",
        "search_parameters",
        "enable_search",
        "mcp_servers",
        "plugins",
        "models",
        "audio",
        "best_of",
        "prediction",
    )
)
_USUAL_TIERS = (b"null", b'"auto"', b'"default"', b'"standard_only"', b'"standard"', b'"flex"')


class _Tool(msgspec.Struct):
    type: str | None = None


class Charging:
    def __init__(self, services: Services, client: Client, asked: Asked, wire: str, *, has_output: bool = True) -> None:
        self.draft = Draft()
        self._services, self._client, self._asked, self._wire = services, client, asked, wire
        self._has_output = has_output
        self._open: tuple[Claim, Origin, Facts, bool, float] | None = None
        self._margin = services.config.latest.pricing.default_margin or 0

    async def begin(self, route: Route, facts: Facts) -> tuple[Draft, int | None]:
        caller, asked, granted = self._client.caller, self._asked, None
        claim = Claim(new_id("call"), caller.key_id, caller.is_member)
        origin = Origin(route.provider.id, route.provider.wire, route.model)
        if held := self._services.meter.is_capped(caller):
            is_passed_on, replies = route.provider.wire == self._wire, asked.outline.n or 1
            if caller.is_member and is_passed_on:
                self._refuse_the_operators_own()
            tokens_in = asked.input_tokens
            most = (asked.limit or min(USUAL_OUTPUT, facts.window // 2)) * replies * self._has_output
            price = None if is_passed_on and self._is_billed_apart(route.model) else facts.price
            # What is recorded if Yuba dies during the call. That is no fault of the caller's, who pays nothing.
            lost = Usage(tokens_in, estimated=True)
            call = Progress(origin, "relay", lost, facts.price.cost(lost) if facts.price else None)
            worst = Usage(asked.most_input(facts.window), output=most)
            want = Want(claim, call, price, worst, self._margin, asked.limit is not None)
            granted = max(1, await self._services.meter.reserve(caller.user_id, want) // replies)
        self.draft, self._open = Draft(), (claim, origin, facts, held, time.monotonic())
        return self.draft, granted

    async def failed(self, error: ModelError) -> None:
        if self._client.started:
            raise error
        self.settle(error.kind)

    async def retrying(self, error: ModelError, failed: Route, following: Route, wait_s: float) -> None:
        if wait_s > LONGEST_WAIT_S:
            raise ModelError(str(error), error.kind, wait_s, status=error.status, advice=error.advice)  # type: ignore[arg-type]

    def usage(self, ending: str) -> Usage:
        """A reported zero is a real zero. Only a missing count is estimated, and a refusal is free."""
        draft, written = self.draft, estimate_tokens(self.draft.size)
        if (usage := draft.usage) is None:
            return (
                Usage(self._asked.input_tokens, 0, 0, written, True) if written or ending in _MAY_HAVE_RUN else Usage()
            )
        if ending not in ("complete", "length", "filtered") and usage.output < written // 2:
            return msgspec.structs.replace(usage, output=written, estimated=True)  # a count from the opening
        return usage

    def settle(self, ending: str) -> None:
        """Once for each attempt, however often it is called."""
        if self._open is None:
            return
        (claim, origin, facts, held, began), self._open = self._open, None
        usage, price = self.usage(ending), facts.price
        cost = price.cost(usage) if price else None if usage.input or usage.output else 0
        is_in_vain = ending.startswith("provider_") and not self._client.started
        charge = price.cost(usage, self._margin) if price and claim.paid and not is_in_vain else 0
        call = Progress(origin, "relay", usage, cost, round((time.monotonic() - began) * 1000), charge_micro=charge)
        self._services.telemetry.record(call, ending)
        self._services.meter.settle(self._client.caller.user_id, Entry(claim, call, ending), held=held)

    def _refuse_the_operators_own(self) -> None:
        fields = self._asked.fields
        used = [name for name in _OPERATORS_OWN.intersection(fields) if bytes(fields[name]) not in (b"null", b"false")]
        used += ["A file or item named by its id" for each in self._asked.attachments if each.is_stored]
        if used:
            raise Refused(
                f"{used[0]} reaches what the provider keeps for this whole server, so only admins may use it."
            )

    def _is_billed_apart(self, model: str) -> bool:
        """Whether the provider may charge for something besides tokens at their usual price."""
        fields = self._asked.fields
        if model.endswith(":online") or any(
            bytes(fields[name]) not in (b"null", b"false") for name in _BILLED_APART.intersection(fields)
        ):
            return True
        if bytes(fields.get("modalities", b"null")).translate(None, b" \t\r\n") not in (b"null", b'["text"]'):
            return True
        if any(bytes(fields.get(name, b"null")) not in _USUAL_TIERS for name in ("service_tier", "speed")):
            return True
        try:
            tools = msgspec.json.decode(fields.get("tools", b"null"), type=list[_Tool] | None)
        except msgspec.ValidationError:
            return True
        return any(tool.type not in (None, "function", "custom", "namespace") for tool in tools or ())
