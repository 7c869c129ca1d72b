"""Scratch mode: the agent works on a copy, and the user applies what they have reviewed."""

import asyncio
import contextlib
import os
from collections.abc import AsyncIterator
from pathlib import Path

import msgspec

from yuba.core.changes import PathChange, State, same
from yuba.core.errors import Conflict
from yuba.core.tasks import uninterrupted
from yuba.runtime.files.review import Review, describe
from yuba.runtime.files.selection import Names
from yuba.runtime.files.undo import Restored, outcome
from yuba.runtime.line import require_idle
from yuba.runtime.runtime import Runtime
from yuba.store import changes, conversations
from yuba.store.conversations import Conversation
from yuba.workspace import copies, files
from yuba.workspace.processes import Child
from yuba.workspace.snapshots.coverage import HISTORY
from yuba.workspace.snapshots.replay import replay_in
from yuba.workspace.snapshots.trees import LEFT_OUT


class Scratch:
    """A conversation's copy. It outlasts scratch mode for as long as it holds changes that were not applied."""

    def __init__(self, runtime: Runtime, conversation: Conversation) -> None:
        self._runtime, self._conversation = runtime, conversation
        self._names, self._tracker = (
            Names(runtime.services, conversation),
            runtime.services.tracker(conversation.owner_id),
        )
        self._copy, self._objects = self._names.copy, self._tracker.snapshots.objects
        self._made_at = self._copy.with_suffix(".seq")
        """Holds the conversation's last event when the copy was made."""

    async def prepare(self, workspace: str, wanted: bool) -> None:
        """Before the conversation moves to this workspace, or into or out of scratch mode."""
        async with self._alone():
            if wanted and not self._conversation.scratch and self._jobs_in(Path(self._conversation.workspace)):
                raise Conflict("A background job could go on changing the project. Stop it first: see /jobs.")
            if not await self._holds_work():
                await self._renew(workspace if wanted else None)
            elif workspace != self._conversation.workspace:
                raise Conflict(
                    f"The scratch copy in {self._copy} has changes. "
                    "Apply or discard them before changing the workspace."
                )

    async def review(self, *, with_diffs: bool = False, paths: tuple[str, ...] = ()) -> Review:
        pending = await self._pending()
        result = await asyncio.to_thread(describe, self._objects, self._among(pending, paths), self._names, with_diffs)
        result.version = _version(pending)
        return result

    async def apply(self, version: str | None, paths: tuple[str, ...] = ()) -> Restored:
        """Edits made to the project meanwhile are merged, or reported. Applying can itself be undone."""
        conversation, runtime = self._conversation, self._runtime

        async def carry_over(chosen: list[PathChange]) -> Restored:
            replayed = await asyncio.to_thread(replay_in, self._names.workspace, self._objects, chosen)
            step.paths = replayed.changed
            # What the project already had is given all the same, but leaves nothing to undo.
            done = [
                change if change.path in replayed.changed else PathChange(change.path, change.after, change.after)
                for change in chosen
                if change.path in replayed.done
            ]
            await runtime.database.write(
                conversation.owner_id, lambda tx: changes.record(tx, conversation.id, None, done, uncertain=False)
            )
            return outcome(replayed, chosen, chosen, self._names, {})

        async with self._alone():
            pending = await self._pending()
            if version not in (None, _version(pending)):
                raise Conflict("The copy has changed since you looked. Review it again.", "stale_review")
            async with self._tracker.writing(conversation.id, None, [Path(conversation.workspace)]) as step:
                return await uninterrupted(carry_over(self._among(pending, paths)))

    async def discard(self) -> None:
        """In scratch mode, the next run gets a fresh copy."""
        async with self._alone():
            await self._renew(self._conversation.workspace if self._conversation.scratch else None)

    async def remove(self) -> None:
        for job in self._jobs_in(self._copy):
            await job.stop()
        await self._tracker.catch_up()
        await asyncio.to_thread(self._objects.drop_heads, self._copy, pinned_too=True)
        await asyncio.to_thread(copies.remove_copy, self._copy)
        self._made_at.unlink(missing_ok=True)
        await self._runtime.database.write(
            self._conversation.owner_id, lambda tx: changes.forget_under(tx, self._conversation.id, self._copy)
        )

    def _jobs_in(self, root: Path) -> list[Child]:
        own = (step for step in self._tracker.jobs if step.writer.conversation_id == self._conversation.id)
        return [step.job for step in own if step.job and str(root) in step.bases and not step.job.finished.done()]

    async def _holds_work(self) -> bool:
        """Commits and huge files count too, though they cannot be applied. Dependencies and caches do not."""
        if any(LEFT_OUT not in (change.before, change.after) for change in await self._pending()):
            return True
        conversation = self._conversation
        recorded = await self._runtime.database.read(
            conversation.owner_id, lambda tx: changes.read(tx, conversation.id)
        )
        paths = (each.change.path for each in recorded)
        return any(path.is_relative_to(self._copy) and os.fsencode(path.name) in HISTORY for path in paths)

    async def _renew(self, source: str | None) -> None:
        conversation = self._conversation
        await self.remove()
        if source:
            original = self._runtime.services.workspace(conversation.owner_id, Path(source), {})
            await asyncio.to_thread(copies.make_copy, original, self._copy, self._tracker.snapshots.secret)
            now = await self._runtime.database.read(
                conversation.owner_id, lambda tx: conversations.get(tx, conversation.id)
            )
            self._made_at.write_text(str(now.last_seq))
            base = await self._tracker.take(self._copy)
            await asyncio.to_thread(self._objects.set_head, self._copy, base.digest, pinned=True)

    async def _pending(self) -> list[PathChange]:
        """What the copy has that the project has not been given, under the project's own paths."""
        conversation, root = self._conversation, Path(self._conversation.workspace)
        if not self._copy.is_dir():
            return []
        if (base := await asyncio.to_thread(self._objects.head, self._copy, pinned=True)) is None:
            raise Conflict(
                f"The snapshot of this scratch copy is gone. Take what you need from {self._copy}, then discard it."
            )
        now = await self._tracker.take(self._copy)
        made = await asyncio.to_thread(self._tracker.snapshots.differences, self._copy, base, now.digest)
        given: dict[Path, State | None] = {}
        wanted = {root / change.path.relative_to(self._copy): change for change in made}
        after = int(self._made_at.read_text())
        for each in await self._runtime.database.read(
            conversation.owner_id, lambda tx: changes.read(tx, conversation.id, after=after)
        ):
            if each.run_id is None and each.undone_by is None:
                given[path := each.change.path] = each.change.after
                wanted.setdefault(path, PathChange(path, each.change.before, each.change.before))
        pending = (PathChange(path, given.get(path, change.before), change.after) for path, change in wanted.items())
        return [change for change in pending if not same(change.before, change.after)]

    def _among(self, pending: list[PathChange], paths: tuple[str, ...]) -> list[PathChange]:
        chosen = self._names.chosen(pending, paths) if paths else None
        return [change for change in pending if chosen is None or change.path in chosen]

    @contextlib.asynccontextmanager
    async def _alone(self) -> AsyncIterator[None]:
        runtime, conversation = self._runtime, self._conversation
        async with runtime.services.lock_for(conversation.id):
            await runtime.database.read(
                conversation.owner_id, lambda tx: require_idle(tx, runtime.host, conversation.id)
            )
            yield


def _version(pending: list[PathChange]) -> str:
    return files.digest(msgspec.msgpack.encode([(bytes(each.path), each.before, each.after) for each in pending]))
