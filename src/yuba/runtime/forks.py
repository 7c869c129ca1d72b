"""Forking a conversation, and deleting one."""

import asyncio
import contextlib
import functools

from yuba.core.errors import YubaError
from yuba.core.events import Rewound
from yuba.core.ids import now
from yuba.runtime.files.scratch import Scratch
from yuba.runtime.files.undo import point_of
from yuba.runtime.line import clear_the_way, require_idle
from yuba.runtime.runtime import Runtime
from yuba.store import conversations, copying, log
from yuba.store.conversations import Conversation
from yuba.store.database import Tx

BIN_DAYS = 30
FIRST_LOOK_S = 1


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
    """For good, with all its branches. Its changes to files stay as they are, and can no longer be undone."""
    services, owner_id = runtime.services, conversation.owner_id

    def purge(tx: Tx) -> tuple[list[Conversation], list[str]]:
        family = _at_rest(tx, runtime, conversation)
        return family, [digest for each in family for digest in copying.purge(tx, each.id)]

    family, unused = await runtime.database.write(owner_id, purge)
    for digest in unused:
        await asyncio.to_thread(services.blobs.path_of(owner_id, digest).unlink, missing_ok=True)
    await _stop_jobs(runtime, family)
    for each in family:
        if services.scratch_folder(owner_id, each.id).exists():
            await Scratch(runtime, each).remove()


async def put_in_bin(runtime: Runtime, conversation: Conversation) -> None:
    """Nothing goes on running out of sight."""

    def put(tx: Tx) -> list[Conversation]:
        family = _at_rest(tx, runtime, conversation)
        conversations.organise(tx, conversation, deleted_at=now())
        return family

    await _stop_jobs(runtime, await runtime.database.write(conversation.owner_id, put))


async def keep_emptying_bins(runtime: Runtime) -> None:
    while True:
        await asyncio.sleep(FIRST_LOOK_S)
        with contextlib.suppress(YubaError):  # it is tried again
            due = functools.partial(conversations.binned_before, at=now() - BIN_DAYS * 86_400_000)
            for conversation in await runtime.database.survey(due):
                await delete(runtime, conversation)
        await asyncio.sleep(3600)


def _at_rest(tx: Tx, runtime: Runtime, conversation: Conversation) -> list[Conversation]:
    family = conversations.family(tx, conversations.get(tx, conversation.root, lock=True).id)
    for each in family:
        conversations.get(tx, each.id, lock=True)
        clear_the_way(tx, runtime.host, each.id)
        require_idle(tx, runtime.host, each.id)
    return family


async def _stop_jobs(runtime: Runtime, family: list[Conversation]) -> None:
    for each in family:
        for job in runtime.services.jobs.listed(each.id):
            await runtime.services.jobs.stop(each.id, job.id)
