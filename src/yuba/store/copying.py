"""Copies a conversation, and removes one for good. These are the only two things that handle a log as a whole."""

import msgspec
from sqlalchemy import select

from yuba.core.events import FINISHED
from yuba.core.ids import new_id, now
from yuba.store import conversations, log, passages, runs, tables, uploads
from yuba.store.conversations import Conversation
from yuba.store.database import Tx

BATCH = 500


def copy(tx: Tx, source: Conversation) -> Conversation:
    """Events keep their numbers, which summaries and pins refer to. Spending and file changes stay with the source."""
    copy_id = new_id("conv")
    apart = dict.fromkeys(("name", "origin", "root_id", "current_id", "deleted_at"))
    values = msgspec.structs.asdict(source) | apart | {"lineage": [], "pinned": False, "archived": False}
    values |= {"id": copy_id, "forked_after": 0} | dict.fromkeys(("created_at", "updated_at", "changed_at"), now())
    tx.insert(tables.conversations, **values)
    run_ids: dict[str | None, str | None] = {None: None}
    held = log.stretches(tx, source.id)
    for run in (run for each in held for run in runs.of(tx, each.conversation_id) if run.first_seq <= each.last):
        run_ids[run.id] = run_id = new_id("run")
        own = {"id": run_id, "root_id": run_id, "parent_id": None, "conversation_id": copy_id, "holder": None}
        spent = {"tokens_spent": 0, "micro_spent": 0, "status": run.status if run.status in FINISHED else "cancelled"}
        tx.insert(tables.runs, **msgspec.structs.asdict(run) | own | spent)

    for after in range(0, source.last_seq, BATCH):
        batch = log.after(tx, source.id, after, BATCH)
        log.insert(tx, copy_id, [msgspec.structs.replace(event, run_id=run_ids.get(event.run_id)) for event in batch])
    passages.retitle(tx, copy_id, source.title)
    for digest in {digest for each in held for digest in _blobs_of(tx, each.conversation_id)}:
        tx.insert(tables.blob_references, digest=digest, conversation_id=copy_id)
    return conversations.get(tx, copy_id)


def purge(tx: Tx, conversation_id: str) -> list[str]:
    """Return the blobs that nothing refers to any longer. The ledger keeps its charges."""
    blobs, references = _blobs_of(tx, conversation_id), tables.blob_references
    own_runs = select(tables.runs.c.id).where(tables.runs.c.conversation_id == conversation_id)
    tx.connection.execute(
        tables.receipts.delete().where(tx.owns(tables.receipts), tables.receipts.c.run_id.in_(own_runs))
    )
    for table in (tables.file_changes, tables.writers, references, tables.passages, tables.events, tables.runs):
        tx.connection.execute(table.delete().where(tx.owns(table), table.c.conversation_id == conversation_id))
    table = tables.conversations
    tx.connection.execute(table.delete().where(tx.owns(table), table.c.id == conversation_id))
    return uploads.release(tx, blobs)


def _blobs_of(tx: Tx, conversation_id: str) -> list[str]:
    references = tables.blob_references
    query = select(references.c.digest).where(tx.owns(references), references.c.conversation_id == conversation_id)
    return list(tx.connection.scalars(query))
