"""The loop. It reads the log and does whatever comes next, so starting a run and recovering one are the same."""

import asyncio

from yuba.agent import answers, compaction, results
from yuba.agent.briefing import briefing
from yuba.agent.journal import Journal
from yuba.agent.model_call import call_model
from yuba.agent.pipeline import run_next_calls
from yuba.store import conversations, runs
from yuba.store.database import Tx


async def advance(journal: Journal) -> None:
    """Take the run to its end. Return once it is done, and raise if it fails or is cancelled."""
    run = journal.run
    while True:
        context = await journal.refreshed()
        if run.id in context.cancel_asked:
            raise asyncio.CancelledError
        if context.open_calls and context.last_reply and context.last_reply.run_id == run.id:
            await run_next_calls(journal)
        elif messages := context.pending.messages_for(run):
            await journal.commit(*messages)
        elif context.compact_asked == run.id:
            await compaction.compact_now(journal)
        elif said := next((each for each in context.untranslated if each.run_id == run.id), None):
            from yuba.agent.translation import translate

            await translate(journal, said)
        elif context.asked_in == run.id and context.ending in (None, "paused"):
            context.repeats.check()
            if not await _brief(journal) and not await compaction.make_room(journal):
                await call_model(journal)
        elif context.asked_in == run.id and (note := answers.correction(context)):
            await journal.commit(note)
        elif await _finish(journal):
            return


async def _brief(journal: Journal) -> bool:
    run = journal.run
    if events := await briefing(
        journal.services, run.owner_id, run.conversation_id, journal.context, results.limit_for(journal)
    ):
        await journal.commit(*events)
    return bool(events)


async def _finish(journal: Journal) -> bool:
    """Mark the run done, unless something has arrived that it has not seen, such as steering."""

    def finish(tx: Tx) -> bool:
        if conversations.get(tx, journal.run.conversation_id, lock=True).last_seq != journal.context.seq:
            return False
        runs.set_status(tx, journal.run, "done")
        return True

    await journal.services.changes_settled(journal.run.owner_id, journal.run.id)
    done = await journal.write(finish, sync=True)
    await journal.catch_up(from_store=not done)
    return done
