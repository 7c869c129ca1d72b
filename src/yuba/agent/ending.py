"""Ends a run so that nothing acknowledged, said or spent is lost, whether or not its process still lives."""

from yuba.accounts import ledger
from yuba.agent.pending import read_pending
from yuba.core.errors import Failure
from yuba.core.events import FINISHED, AssistantMessage, RunStatus
from yuba.core.messages import Ending, spoken_parts
from yuba.store import conversations, holds, log, runs
from yuba.store.database import Tx
from yuba.store.holds import Progress
from yuba.store.runs import Run


def end_early(tx: Tx, run: Run, status: RunStatus, error: Failure | None = None, *, withdraw: bool = False) -> Run:
    """With `withdraw`, a follow-up that never started is dropped, not added to the conversation."""
    conversations.get(tx, run.conversation_id, lock=True)
    run = runs.get(tx, run.id)
    if run.status in FINISHED:
        return run
    call = settle_unfinished_call(tx, run, error.kind if error else status)
    if call and (parts := spoken_parts(call.partial.reasoning, call.partial.text)):
        ending: Ending = "cancelled" if status == "cancelled" else "interrupted"
        message = AssistantMessage(tuple(parts), call.origin, ending, call.usage, call.cost_micro, call.duration_ms)
        log.append(tx, run.conversation_id, run.id, message)
    if not withdraw and (untaken := read_pending(tx, run).messages_for(run)):
        log.append(tx, run.conversation_id, run.id, *untaken)
    return runs.set_status(tx, runs.get(tx, run.id), status, error)


def settle_unfinished_call(tx: Tx, run: Run, ending: str) -> Progress | None:
    """A call that never finished was paid for all the same."""
    tx.lock_owner()
    if (call := holds.progress_of(tx, run)) and not holds.is_charged(tx, run):
        ledger.settle(tx, run, call, ending)
    holds.release(tx, run.id)
    return call
