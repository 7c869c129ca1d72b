"""A conversation's line of runs: joining it, taking a turn, and taking over runs whose process has gone."""

from msgspec import Struct

from yuba.accounts import budgets
from yuba.agent.ending import end_early, settle_unfinished_call
from yuba.core.errors import Conflict, Failure
from yuba.core.events import UserMessage
from yuba.core.ids import now
from yuba.llm.router import Router
from yuba.store import conversations, log, runs
from yuba.store.database import Tx
from yuba.store.locks import Presence
from yuba.store.runs import Origin, Run

MAX_CRASHES = 3
RESUME_WITHIN_MS = 3600 * 1000


class Host(Struct, frozen=True):
    """This process, as a holder of runs."""

    presence: Presence
    origin: Origin
    router: Router
    key_id: str | None = None
    """The key on whose behalf it is acting just now."""

    def finds_abandoned(self, run: Run) -> bool:
        return run.status == "interrupted" or not self.presence.is_alive(run.holder)


def clear_the_way(tx: Tx, host: Host, conversation_id: str) -> list[Run]:
    """New work replaces abandoned work at the head of the line. Return the line as it then is."""
    line = runs.unfinished(tx, conversation_id)
    while line and host.finds_abandoned(line[0]):
        end_early(tx, line.pop(0), "cancelled")
    return line


def require_idle(tx: Tx, host: Host, conversation_id: str) -> None:
    if not all(map(host.finds_abandoned, runs.unfinished(tx, conversation_id))):
        raise Conflict("A run is going in this conversation. Stop it, or let it finish.", "run_going")


def take_turn(tx: Tx, run: Run) -> Run:
    """Start a queued run if it is next. One that was interrupted holds the line until the user deals with it."""
    conversations.get(tx, run.conversation_id, lock=True)
    line = runs.unfinished(tx, run.conversation_id)
    if line and line[0].id == run.id:
        return runs.set_status(tx, line[0], "running")
    return runs.get(tx, run.id)


def resumable(tx: Tx, conversation_id: str) -> Run | None:
    """The first unfinished run, or else that of the user's last message if it failed, whatever was compacted since."""
    if line := runs.unfinished(tx, conversation_id):
        return line[0]
    said = log.last_of_type(tx, conversation_id, UserMessage)
    run = runs.get(tx, said.run_id) if said and said.run_id else None
    return run if run and run.status == "failed" else None


def take_over(tx: Tx, host: Host, run: Run) -> Run:
    """Hold an abandoned run. Its unfinished model call, if it had one, will be made again."""
    settle_unfinished_call(tx, run, "interrupted")
    run = runs.change(tx, run, holder=host.presence.id, origin=host.origin)
    return run if run.status == "waiting" else runs.set_status(tx, run, "queued")


def recover(tx: Tx, host: Host, conversation_id: str) -> list[Run]:
    """Deal with runs whose process has died, as a server does. Return those that it should now advance."""
    idle_ms = now() - conversations.get(tx, conversation_id, lock=True).updated_at
    line = runs.unfinished(tx, conversation_id)
    budgets.charge_abandoned(tx, host.presence)
    taken: list[Run] = []
    held_back = False
    for place, run in enumerate(line):
        if run.status == "interrupted" or not host.finds_abandoned(run):
            held_back = run.status == "interrupted"
            continue
        # A waiting run does nothing until the user answers, and a queued one is as old as the run before it.
        stale = place == 0 and run.status != "waiting" and idle_ms > RESUME_WITHIN_MS
        crashes = run.crashes + (place == 0 and run.holder is not None and run.status != "waiting")
        if held_back or stale or run.origin != "server":
            held_back = True
            runs.set_status(tx, run, "interrupted")
        elif crashes > MAX_CRASHES:
            message = f"Yuba went down {crashes} times during one step of this run, so it was not started again."
            end_early(tx, run, "failed", Failure("crashing", f"{message} Continue it to try once more."))
        else:
            taken.append(take_over(tx, host, runs.change(tx, run, crashes=crashes)))
    return taken
