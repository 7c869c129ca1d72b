"""Watching, answering, cancelling and continuing runs."""

from litestar import get, post
from litestar.params import JSONBody
from litestar.response import File

from yuba.agent.discretion import discreet
from yuba.core.commands import Answer, Cancel, Continue
from yuba.core.events import FINISHED
from yuba.runtime import member_view
from yuba.server.routes.calls import Call, Id, IdempotencyKey, runtime_of
from yuba.server.shapes import NewAnswer, NewCaps, RunInfo
from yuba.store import runs
from yuba.store.database import Tx


@get("/runs/{run_id:str}")
async def get_run(request: Call, run_id: Id) -> RunInfo:
    return await _describe(request, run_id)


@post("/runs/{run_id:str}/cancel", status_code=200)
async def cancel_run(request: Call, run_id: Id, key: IdempotencyKey = None) -> RunInfo:
    """Close the model's stream and end the run's commands. A run that has ended is left as it is."""
    return await _submit(request, Cancel(run_id), key)


@post("/runs/{run_id:str}/continue", status_code=200)
async def continue_run(
    request: Call, run_id: Id, data: JSONBody[NewCaps | None] = None, key: IdempotencyKey = None
) -> RunInfo:
    """Carry on an interrupted run, or the conversation's last run if it failed."""
    return await _submit(request, Continue(run_id, data.token_cap, data.dollar_cap) if data else Continue(run_id), key)


@post("/runs/{run_id:str}/answer", status_code=200)
async def answer_run(request: Call, run_id: Id, data: JSONBody[NewAnswer], key: IdempotencyKey = None) -> RunInfo:
    """Settle one of the conversation's `requests`."""
    return await _submit(request, Answer(run_id, data.call_id, data.decision, data.text), key)


@get("/outputs/{output_id:str}")
async def download_output(request: Call, output_id: Id) -> File:
    """A tool's output that was too long for the model to be sent whole."""
    runtime = runtime_of(request)
    path = await runtime.database.read(request.user, lambda tx: runtime.services.blobs.locate(tx, output_id))
    return File(path, filename=f"output-{output_id}.txt", media_type="text/plain")


async def _submit(request: Call, command: Answer | Cancel | Continue, key: str | None) -> RunInfo:
    await runtime_of(request).submit(request.user, command, key)
    return await _describe(request, command.run_id)


async def _describe(request: Call, run_id: str) -> RunInfo:
    trouble = runtime_of(request).database.trouble
    failure = (discreet(trouble.failure) if request.auth.is_member else trouble.failure) if trouble else None

    def describe(tx: Tx) -> RunInfo:
        run = runs.get(tx, run_id)
        total = member_view.total(tx, run_id)
        return RunInfo(
            run.id,
            run.conversation_id,
            run.parent_id,
            run.status,
            run.error or (failure if run.status not in FINISHED else None),
            total.usage,
            total.cost_micro,
            run.token_cap,
            run.tokens_spent,
            run.micro_cap,
            run.created_at,
            run.updated_at,
            run.first_seq,
        )

    return await runtime_of(request).database.read(request.user, describe)


ROUTES = (get_run, cancel_run, continue_run, answer_run, download_output)
