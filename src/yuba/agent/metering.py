"""Pays for a run's model calls: reserve, call, settle. Each attempt gets its own row in the ledger."""

import asyncio
import contextlib
import functools
import time

from yuba.accounts import budgets, ledger
from yuba.agent.journal import Journal
from yuba.core.draft import Draft
from yuba.core.errors import Failure, ModelError, StorageError
from yuba.core.events import Event, Partial, Retrying, Switch
from yuba.core.messages import Origin, Reply, Usage, estimate_tokens, spoken_parts
from yuba.llm.attempts import Request
from yuba.llm.catalogue import Facts
from yuba.llm.prompt import Prompt
from yuba.llm.routes import Route
from yuba.llm.wires import Options
from yuba.store import holds, runs
from yuba.store.database import Tx
from yuba.store.holds import Claim, Progress, Purpose

SAVE_EVERY_S = 1
HOLD_RETRY_S = 0.05
MOST_OUTPUT = 128_000
"""Tokens. This much is reserved for a reply that has no limit."""
THINKING_BESIDE_LIMIT = 16_000
"""Some servers do not count thinking towards the limit on output."""
MAY_HAVE_RUN = ("provider_cut_off", "provider_timeout", "provider_bad_reply")


class _RanOver(Exception):
    """The provider ignored the limit on output."""


class MeteredCall:
    route: Route
    facts: Facts

    def __init__(
        self, journal: Journal, purpose: Purpose, input_tokens: int, uncounted: int, fixed_output: int = 0
    ) -> None:
        """`uncounted` is the part of the input that is only an estimate. Twice as much is reserved for it.

        `fixed_output` is the most that a call can write if it takes no limit.
        """
        self._fixed_output = fixed_output
        self._most_input = input_tokens + uncounted
        self.draft = Draft()
        self.limited_by_budget = False
        self._journal, self._purpose, self._input_tokens = journal, purpose, input_tokens
        self._began = time.monotonic()
        self._timer: asyncio.TimerHandle | None = None
        self._holding = self._complete = False
        self._cut_at = 0
        self._calling = ""
        self._reported: Draft | None = None
        self._margin = journal.services.config.latest.pricing.default_margin or 0
        self._options = Options()

    async def make(
        self, model: str, prompt: Prompt, options: Options, sticky: tuple[str, str, str] | None = None
    ) -> Reply:
        """The caller settles the reply. After an error, whoever ends or resumes the run does, as after a crash."""
        self._options = options
        try:
            reply = await self._journal.services.router.complete(Request(model, prompt, options, sticky), self)
            self._complete = True
            return reply
        except _RanOver:
            return Reply(tuple(spoken_parts("".join(self.draft.reasoning), "".join(self.draft.text))), "length")
        except BaseException as error:
            if self._holding:
                self._save(error)
                self._report(self.progress(error), getattr(error, "kind", "cancelled"))
            raise
        finally:
            self._stop_saving()

    def progress(self, error: BaseException | None = None) -> Progress:
        """A reported zero is a real zero. Only a missing count is estimated, and a refusal is free."""
        draft, route = self.draft, self.route
        free = isinstance(error, ModelError) and error.kind not in MAY_HAVE_RUN and not draft.size
        usage = draft.usage or (Usage() if free else Usage(self._input_tokens, 0, 0, estimate_tokens(draft.size), True))
        if usage.output < (written := estimate_tokens(draft.size)) // 8 and not self._complete:
            usage = Usage(usage.fresh, usage.cache_read, usage.cache_write, written, True)  # a count from the opening
        cost = self.facts.price.cost(usage) if self.facts.price else None if usage.input or usage.output else 0
        origin = Origin(route.provider.id, route.provider.wire, route.model)
        partial = draft.partial() if self._purpose == "reply" and not self._complete else Partial()
        is_due = self._journal.run.paid and (draft.size or not isinstance(error, ModelError))
        charge = self.facts.price.cost(usage, self._margin) if self.facts.price and is_due else 0
        return Progress(
            origin, self._purpose, usage, cost, round((time.monotonic() - self._began) * 1000), partial, charge
        )

    async def begin(self, route: Route, facts: Facts) -> tuple[Draft, int | None]:
        journal, services = self._journal, self._journal.services
        self.route, self.facts, self.draft = route, facts, Draft(self._changed)
        room = max(facts.window - self._input_tokens, facts.window // 4)
        asked = self._options.max_output
        most = self._fixed_output or min(asked + THINKING_BESIDE_LIMIT if asked else MOST_OUTPUT, room)
        # Vendors charge for each search besides its tokens, and the model decides how many to make.
        price = None if self._options.search and route.provider.has_search else facts.price
        while True:
            settings = services.config.current().settings
            worst = Usage(self._most_input, output=most)
            want = budgets.Want(
                Claim.of(journal.run), self.progress(), price, worst, self._margin, indivisible=bool(self._fixed_output)
            )
            reserve = functools.partial(budgets.reserve, presence=services.presence, settings=settings, want=want)
            if granted := await services.database.write(journal.run.owner_id, reserve, sync=False):
                break
            await asyncio.sleep(HOLD_RETRY_S)
        self._holding, self._began = True, time.monotonic()
        self.limited_by_budget = granted < min(most, asked or most)
        # A server that keeps to its limit stops first, unless its tokens are twice the usual length.
        self._cut_at = granted if granted < most else 2 * granted
        if self._purpose == "reply":
            journal.channel.show(journal.run.id, self.draft)
        return self.draft, granted if self.limited_by_budget else None

    async def failed(self, error: ModelError) -> None:
        if self._holding:
            await self.settle(error.kind, call=self.progress(error))

    async def retrying(self, error: ModelError, failed: Route, following: Route, wait_s: float) -> None:
        differences: dict[Switch, bool] = {
            "model": following.model != failed.model,
            "provider": following.provider.id != failed.provider.id,
            "key": following.key != failed.key,
        }
        switch = next((name for name, differs in differences.items() if differs), None)
        cause = Failure(error.kind, str(error).replace(error.advice, ""))
        await self._journal.commit(
            Retrying(cause, round(wait_s * 1000), switch, following.provider.id, following.model)
        )

    async def settle(self, ending: str, *events: Event, call: Progress | None = None) -> None:
        """Commit the charge, and with it any events."""
        journal, run, charge = self._journal, self._journal.run, call or self.progress()
        self._stop_saving()
        self._holding = False
        self._report(charge, ending)

        def commit(tx: Tx) -> None:
            if events:
                journal.append(tx, *events)
                if run.crashes:
                    runs.change(tx, run, crashes=0)
            ledger.settle(tx, run, charge, ending)

        await journal.write(commit)

    def _report(self, call: Progress, ending: str) -> None:
        if self._reported is not self.draft:
            self._reported = self.draft
            self._journal.services.telemetry.record(call, ending)

    def _changed(self) -> None:
        self._journal.channel.wake()
        if self.draft.calling != self._calling:
            self._calling = self.draft.calling
            self._journal.expect_call(self._calling)
        if self._timer is None:
            self._timer = asyncio.get_running_loop().call_later(SAVE_EVERY_S, self._save)
        if estimate_tokens(self.draft.size) > self._cut_at:
            raise _RanOver

    def _save(self, error: BaseException | None = None) -> None:
        self._stop_saving()
        run, progress = self._journal.run, self.progress(error)
        saving = self._journal.services.database.write(
            run.owner_id, lambda tx: holds.save(tx, run, progress), sync=False
        )
        saving.add_done_callback(_ignore_storage_error)

    def _stop_saving(self) -> None:
        if self._timer:
            self._timer.cancel()
            self._timer = None


def _ignore_storage_error(saving: asyncio.Future[None]) -> None:
    """The run's next commit reports a database that is failing."""
    with contextlib.suppress(StorageError):
        saving.result()
