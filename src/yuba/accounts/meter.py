"""Holds and settles calls that belong to no run. Under load, one transaction serves many of them."""

import asyncio
import logging

from yuba.accounts import budgets, ledger
from yuba.accounts.access import Principal
from yuba.accounts.budgets import Purse, Want
from yuba.accounts.ledger import Entry
from yuba.config.layers import Config
from yuba.core.errors import StorageError, YubaError
from yuba.store import holds
from yuba.store.database import Database, Tx
from yuba.store.locks import Presence

GATHER_S = 0.05
"""How long a finished call waits for others to be recorded with."""
HOLD_RETRY_S = 0.05
STORAGE_RETRY_S = 1
logger = logging.getLogger(__name__)


class _Queue:
    def __init__(self) -> None:
        self.wants: list[tuple[Want, asyncio.Future[int | None]]] = []
        self.entries: list[Entry] = []
        self.released: list[str] = []
        self.timer: asyncio.TimerHandle | None = None
        self.writing: asyncio.Future[list[int | YubaError | None]] | None = None


class Meter:
    def __init__(self, config: Config, database: Database, presence: Presence) -> None:
        self._config, self._database, self._presence = config, database, presence
        self._queues: dict[str, _Queue] = {}

    def is_capped(self, caller: Principal) -> bool:
        """A call that no cap applies to needs no hold."""
        has_allowance = caller.key is not None and caller.key.tokens_per_day is not None
        return caller.is_member or has_allowance or budgets.has_periods(self._config.latest.settings)

    async def reserve(self, owner_id: str, want: Want) -> int:
        """Return the most output that the call may have. Once this has returned, the call must be settled."""
        while True:
            queue, answer = self._queue(owner_id), asyncio.get_running_loop().create_future()
            queue.wants.append((want, answer))
            self._write(owner_id)
            try:
                granted: int | None = await answer
            except asyncio.CancelledError:
                self._queue(owner_id).released.append(want.claim.id)
                self._write_soon(owner_id, GATHER_S)
                raise
            if granted is not None:
                return granted
            await asyncio.sleep(HOLD_RETRY_S)

    def settle(self, owner_id: str, entry: Entry, *, held: bool) -> None:
        """It returns at once, so no cancel can come between a call and its record."""
        queue = self._queue(owner_id)
        queue.entries.append(entry)
        queue.released += [entry.claim.id] if held else []
        self._write_soon(owner_id, GATHER_S)

    async def flush(self) -> None:
        """Wait until every call that has ended is in the ledger, or the database has failed to take it."""
        for _ in range(2):  # the write that is under way, and the one for what came since
            for owner_id in list(self._queues):
                self._write(owner_id)
            if writing := [queue.writing for queue in self._queues.values() if queue.writing]:
                await asyncio.wait(writing)

    def _queue(self, owner_id: str) -> _Queue:
        return self._queues.get(owner_id) or self._queues.setdefault(owner_id, _Queue())

    def _write_soon(self, owner_id: str, delay: float) -> None:
        if (queue := self._queues[owner_id]).timer is None and queue.writing is None:
            queue.timer = asyncio.get_running_loop().call_later(delay, self._write, owner_id)

    def _write(self, owner_id: str) -> None:
        if (queue := self._queues[owner_id]).writing:
            return
        if queue.timer:
            queue.timer.cancel()
        wants = [each for each in queue.wants if not each[1].cancelled()]
        entries, released, settings = queue.entries, queue.released, self._config.latest.settings
        queue.wants, queue.entries, queue.released, queue.timer = [], [], [], None

        def commit(tx: Tx) -> list[int | YubaError | None]:
            tx.lock_owner()
            holds.release(tx, *released)
            ledger.record(tx, entries)
            if not wants:
                return []
            purse, answers = Purse(tx, self._presence, settings), list[int | YubaError | None]()
            for want, _ in wants:
                try:
                    answers.append(purse.grant(want))
                except YubaError as refusal:
                    answers.append(refusal.with_traceback(None))
            purse.place_holds()
            return answers

        def committed(writing: asyncio.Future[list[int | YubaError | None]]) -> None:
            queue.writing = None
            if error := writing.exception():
                logger.error("Could not write to the ledger: %s", error)
                if isinstance(error, StorageError):
                    queue.entries, queue.released = entries + queue.entries, released + queue.released
            for (_, answer), result in zip(wants, [error] * len(wants) if error else writing.result(), strict=True):
                if not answer.done():
                    answer.set_exception(result) if isinstance(result, BaseException) else answer.set_result(result)
            if queue.wants:
                self._write(owner_id)
            elif queue.entries or queue.released:
                self._write_soon(owner_id, STORAGE_RETRY_S if error else GATHER_S)
            else:
                del self._queues[owner_id]

        queue.writing = self._database.write(owner_id, commit, sync=False)
        queue.writing.add_done_callback(committed)
