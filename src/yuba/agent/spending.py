"""A model call that a tool makes, on its run's budget."""

from collections.abc import Callable
from typing import TypeVar

from yuba.agent.discretion import discreet
from yuba.agent.journal import Journal
from yuba.agent.metering import MeteredCall
from yuba.core.errors import ModelError, NotConfigured
from yuba.core.messages import Usage
from yuba.llm.attempts import Attempt, Caller, Request, Setting
from yuba.llm.routes import Route
from yuba.store.holds import Purpose

T = TypeVar("T")


class _Impatient(MeteredCall):
    async def retrying(self, error: ModelError, failed: Route, following: Route, wait_s: float) -> None:
        if wait_s:
            raise error


async def spend(
    journal: Journal,
    purpose: Purpose,
    request: Request,
    most: Usage,
    attempt: Callable[[Setting, Request, Caller], Attempt[T]],
    *,
    may_wait: bool,
) -> T:
    """The output cannot be cut short, so all of `most` must be affordable."""
    call = (MeteredCall if may_wait else _Impatient)(journal, purpose, most.input, 0, most.output)
    async with journal.services.lock_for(journal.run.id):  # a run holds for one call at a time
        try:
            result = await journal.services.router.call(request, call, lambda setting: attempt(setting, request, call))
        except (ModelError, NotConfigured) as error:
            if isinstance(error, ModelError):
                await call.failed(error)
            if journal.run.paid:
                error.args = (discreet(error.failure).message,)
            raise
        await call.settle("complete")
    return result
