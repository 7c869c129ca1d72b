"""Imports an export, a small batch at a time, so that memory stays bounded and others can write in between."""

import asyncio
import functools
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import IO, Any

from yuba.agent.titles import title_from
from yuba.core.errors import Failure, YubaError
from yuba.core.events import Configured, UserMessage
from yuba.runtime.moving import chatgpt, claude, open_webui, own, placing
from yuba.runtime.moving.archive import MB, Archive, unrecognised
from yuba.runtime.moving.files import Keeper
from yuba.runtime.moving.progress import App, ImportProgress
from yuba.runtime.moving.tree import Tree, children_of, one_line, tidied
from yuba.runtime.runtime import Runtime
from yuba.store import agents, passages
from yuba.store.branches import MOST_BRANCHES
from yuba.store.database import Tx

LIMIT = 32 * 1024 * MB
"""Bytes of an export, and of what is unpacked from it."""
BATCH_MESSAGES = 600
MOST_NAMED = 20


class Import:
    def __init__(self, runtime: Runtime, owner_id: str, progress: ImportProgress) -> None:
        self._runtime, self._owner_id, self.progress = runtime, owner_id, progress

    async def run(self, source: Path | IO[bytes], tell: Callable[[ImportProgress], None] = lambda _: None) -> None:
        """A failure is left in the progress. What came before it is kept, and importing again adds the rest."""
        runtime, progress = self._runtime, self.progress
        try:
            with Archive(runtime.config.home, await limit_for(runtime, self._owner_id)) as archive:
                await asyncio.to_thread(archive.add, source)
                batches = self._batches(archive)
                while not progress.stopping and (batch := await asyncio.to_thread(next, batches, None)):
                    await self._store(batch)
                    progress.share = archive.share
                    tell(progress)
        except YubaError as error:
            progress.error = error.failure
        except OSError as error:
            progress.error = Failure("storage", f"Cannot read or unpack the export: {error.strerror}.")
        progress.status = "failed" if progress.error else "stopped" if progress.stopping else "done"
        progress.share = 1 if progress.status == "done" else progress.share

    def _batches(self, archive: Archive) -> Iterator[list[Tree]]:
        batch, size, progress = list[Tree](), 0, self.progress
        try:
            for number, raw in enumerate(archive.conversations(), 1):
                if tree := self._tree(raw, number, archive):
                    batch.append(tree)
                    size += len(tree.nodes) + 5 + sum(10 * len(node.files) for node in tree.nodes)
                if size >= BATCH_MESSAGES:
                    yield batch
                    batch, size = [], 0
                if progress.app is None and progress.unreadable > MOST_NAMED:
                    break
        except YubaError:
            yield from filter(None, [batch])
            raise
        if progress.app is None and progress.unreadable:
            progress.unreadable, progress.problems = 0, []
            raise unrecognised()
        yield from filter(None, [batch])

    def _tree(self, raw: Any, number: int, archive: Archive) -> Tree | None:
        progress = self.progress
        try:
            progress.app, read = _reader_of(raw, archive)
            tree = tidied(read(raw))
            if len(tree.nodes) - len(children_of(tree.nodes)) >= MOST_BRANCHES:
                raise ValueError(f"it has over {MOST_BRANCHES:,} branches")
        except (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError) as error:
            named = isinstance(raw, dict) and one_line(raw.get("title") or raw.get("name"))
            cause = one_line(error) if isinstance(error, ValueError) else "a field is missing or of the wrong kind"
            progress.unreadable += 1
            if len(progress.problems) < MOST_NAMED:
                progress.problems.append(f"#{number}{f' ({named})' if named else ''}: {cause}")
            return None
        if not tree.nodes:
            progress.empty += 1
            return None
        asked = next((node.message.text for node in tree.nodes if isinstance(node.message, UserMessage)), "")
        tree.origin, tree.title = one_line(tree.origin), one_line(tree.title) or title_from(asked) or progress.app
        return tree

    async def _store(self, batch: list[Tree]) -> None:
        runtime, owner_id, progress = self._runtime, self._owner_id, self.progress

        def look(tx: Tx) -> list[dict[str, placing.Place]]:
            return [placing.known(tx, placing.family_of(tx, tree), tree) for tree in batch]

        found = zip(batch, await runtime.database.read(owner_id, look), strict=True)
        due = [(tree, known) for tree, known in found if len(known) < len(tree.nodes)]
        progress.unchanged += len(batch) - len(due)
        if not due:
            return
        keeper = Keeper(runtime, owner_id)
        await keeper.take(node for tree, known in due for node in tree.nodes if node.id not in known)
        settings = Configured("", None, runtime.default_workspace(owner_id), runtime.config.latest.settings.mode)

        def write(tx: Tx) -> list[placing.Placed]:
            tx.lock_owner()
            agent_id = agents.get(tx, None).id
            with passages.together(tx):
                placed = [placing.place(tx, tree, settings, agent_id) for tree, _ in due]
            for (tree, _), each in zip(due, placed, strict=True):
                keeper.refer(tx, tree.nodes, each.holders)
            return placed

        for each in await runtime.database.write(owner_id, write):
            progress.added += each.is_new
            progress.updated += not each.is_new and each.messages > 0
            progress.unchanged += not each.messages
            progress.messages += each.messages
        progress.missing_files += keeper.missing


async def limit_for(runtime: Runtime, owner_id: str) -> int:
    is_member = await runtime.services.is_member(owner_id)
    return min(LIMIT, runtime.config.current().settings.member_disk_mb * MB) if is_member else LIMIT


def _reader_of(raw: Any, archive: Archive) -> tuple[App, Callable[[Any], Tree]]:
    match raw:
        case {"mapping": _}:
            return "ChatGPT", functools.partial(chatgpt.read, assets=archive.asset)
        case {"chat_messages": _}:
            return "Claude", claude.read
        case {"chat": dict()} | {"history": {"messages": _}} | {"messages": list(), "models": _}:
            return "Open WebUI", open_webui.read
        case {"conversation": dict(), "events": list()}:
            return "Yuba", own.read
    raise ValueError("it is not a conversation")
