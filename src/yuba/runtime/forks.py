"""Forking a conversation, and deleting one."""

import asyncio

from yuba.core.events import Rewound
from yuba.runtime.files.scratch import Scratch
from yuba.runtime.files.undo import point_of
from yuba.runtime.line import clear_the_way, require_idle
from yuba.runtime.runtime import Runtime
from yuba.store import conversations, copying, log
from yuba.store.conversations import Conversation
from yuba.store.database import Tx


async def fork(runtime: Runtime, source: Conversation, *, message: int | None = None) -> Conversation:
    """The same history and settings, up to a message if one is given. The files are left as they are."""

    def make(tx: Tx) -> Conversation:
        require_idle(tx, runtime.host, source.id)
        made = copying.copy(tx, conversations.get(tx, source.id, lock=True))
        if message and (point := point_of(tx, made.id, message)[0]):
            log.rewind(tx, made.id, Rewound(parent=point))
        return conversations.get(tx, made.id)

    made = await runtime.database.write(source.owner_id, make)
    if made.scratch:
        await Scratch(runtime, made).discard()
    return made


async def delete(runtime: Runtime, conversation: Conversation) -> None:
    """Its changes to files stay as they are, and can no longer be undone."""
    services, owner_id = runtime.services, conversation.owner_id

    def purge(tx: Tx) -> list[str]:
        conversations.get(tx, conversation.id, lock=True)
        clear_the_way(tx, runtime.host, conversation.id)
        require_idle(tx, runtime.host, conversation.id)
        return copying.purge(tx, conversation.id)

    for digest in await runtime.database.write(owner_id, purge):
        await asyncio.to_thread(services.blobs.path_of(owner_id, digest).unlink, missing_ok=True)
    for job in services.jobs.listed(conversation.id):
        await services.jobs.stop(conversation.id, job.id)
    if services.scratch_folder(owner_id, conversation.id).exists():
        await Scratch(runtime, conversation).remove()
