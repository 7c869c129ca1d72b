"""What every way in talks to: it takes commands, and gives out events."""

import asyncio
import contextlib
import functools
import itertools
import logging
import os
import re
from collections.abc import AsyncGenerator, Callable
from pathlib import Path
from typing import Any

import msgspec

from yuba.accounts import budgets
from yuba.accounts.access import ACTING_KEY
from yuba.agent.answers import check_schema
from yuba.agent.services import Services
from yuba.core.commands import Cancel, Command, Send
from yuba.core.errors import BadInput, StorageError
from yuba.core.events import Configured, Frame, Mode, UserRan
from yuba.core.messages import Thinking
from yuba.core.text import readable
from yuba.runtime import commands, line
from yuba.runtime.dispatch import Dispatcher
from yuba.store import agents, conversations, copying, holds, log, runs
from yuba.store.conversations import Conversation
from yuba.store.database import Tx
from yuba.store.runs import Origin, Run
from yuba.workspace.paths import existing_folder

POLL_S = 0.25
RECOVER_EVERY_POLLS = 8
HEARTBEAT_EVERY_POLLS = 60
CANCEL_WAIT_S = 5
MAX_ROOTS = 16
ROOT_NAME = re.compile(r"[\w-]{1,40}")
logger = logging.getLogger(__name__)


class Runtime:
    def __init__(self, services: Services, origin: Origin) -> None:
        self.services = services
        self.config = services.config
        self.database = services.database
        self.host = line.Host(services.presence, origin, services.router)
        self._dispatcher = Dispatcher(services, self.host)
        self.broadcast = self._dispatcher.broadcast
        self._watching = asyncio.create_task(self._keep_watch())

    async def open_conversation(
        self,
        owner_id: str,
        *,
        name: str | None = None,
        title: str | None = None,
        model: str | None = None,
        workspace: str | None = None,
        mode: Mode | None = None,
        thinking: Thinking | None = None,
        search: bool = False,
        agent: str | None = None,
        auto_title: bool = False,
        **more: Any,
    ) -> Conversation:
        """Start a conversation. If one has this name already, return that one unchanged.

        `more` are any of its other settings, such as `plan`.
        """
        if name is not None and not (name.strip() and name.isprintable() and len(name) <= 200):
            raise BadInput("A conversation's name is 1 to 200 printable characters.")
        await self.services.is_member(owner_id)
        checked = self._checked(owner_id, more | {"workspace": workspace})
        mode = mode or self.config.current().settings.mode
        scratch = checked.pop("scratch", False)
        settings = Configured(title or "", model or None, mode=mode, thinking=thinking, search=search, **checked)

        def create(tx: Tx) -> tuple[Conversation, bool]:
            tx.lock_owner()
            existing = conversations.named(tx, name) if name else None
            if existing:
                return existing, False
            agent_id, to_name = agents.get(tx, agent).id, auto_title and not title
            return conversations.create(tx, agent_id, name, settings, auto_title=to_name), True

        conversation, is_new = await self.database.write(owner_id, create)
        if scratch and is_new:
            try:
                return await self.configure(owner_id, conversation.id, scratch=True)
            except BaseException:  # left behind, it would work on the real files
                await self.database.write(owner_id, lambda tx: copying.purge(tx, conversation.id))
                raise
        return conversation

    async def conversation(self, owner_id: str, conversation_id: str) -> Conversation:
        await self.services.is_member(owner_id)
        return await self.database.read(owner_id, lambda tx: conversations.get(tx, conversation_id))

    async def configure(
        self, owner_id: str, conversation_id: str, *, for_new_run: bool = False, **changes: Any
    ) -> Conversation:
        """`for_new_run` says that the changes are meant for a message that is about to be sent, and no other."""
        await self.services.is_member(owner_id)
        changes = self._checked(owner_id, changes)
        if "workspace" in changes or "scratch" in changes:
            before = await self.conversation(owner_id, conversation_id)
            workspace, scratch = changes.get("workspace", before.workspace), changes.get("scratch", before.scratch)
            has_copy = self.services.scratch_folder(owner_id, conversation_id).exists()
            if (workspace, scratch) != (before.workspace, before.scratch) and (scratch or has_copy):
                from yuba.runtime.files.scratch import Scratch

                await self.database.write(owner_id, lambda tx: line.clear_the_way(tx, self.host, conversation_id))
                await Scratch(self, before).prepare(workspace, scratch)
        return await self.database.write(
            owner_id, lambda tx: commands.configure(tx, self.host, conversation_id, changes, for_new_run)
        )

    async def note(self, conversation: Conversation, event: UserRan) -> None:
        await self.database.write(conversation.owner_id, lambda tx: log.append(tx, conversation.id, None, event))

    def default_workspace(self, owner_id: str) -> str:
        if member := self.services.member(owner_id):
            return str(member.top)
        if chosen := self.config.current().settings.workspace:
            return chosen
        folder = self.services.own_folder(owner_id) / "workspace"
        folder.mkdir(parents=True, exist_ok=True)
        return str(folder)

    async def submit(self, owner_id: str, command: Command, key: str | None = None) -> Run:
        """Once this returns, the command is on disk. Sending it again with the same key does nothing more."""
        if isinstance(command, Send) and command.schema is not None:
            await asyncio.to_thread(check_schema, command.schema)
        config, host = self.config.current(), self.acting_host()
        key = f"{host.key_id} {key}" if key and host.key_id else key  # each caller has keys of their own
        run = (await self.commit(owner_id, lambda tx: [commands.apply(tx, host, config, command, key)]))[0].run
        if isinstance(command, Cancel):
            await self._dispatcher.await_end(run.id, CANCEL_WAIT_S)
            return await self.database.read(owner_id, lambda tx: runs.get(tx, run.id))
        return run

    def acting_host(self) -> line.Host:
        return msgspec.structs.replace(self.host, key_id=ACTING_KEY.get())

    async def commit(self, owner_id: str, apply: Callable[[Tx], list[commands.Applied]]) -> list[commands.Applied]:
        """Apply commands in one transaction, and start their runs even if the caller leaves."""
        committing = self.database.write(owner_id, apply)
        committing.add_done_callback(self._dispatch)
        return await asyncio.shield(committing)

    async def follow(self, conversation: Conversation, after: int) -> AsyncGenerator[list[Frame], None]:
        """Batches of what comes after an event, for ever. An empty batch is a heartbeat."""
        with self.broadcast.open(conversation) as channel:
            async for frames in channel.follow(min(after, conversation.last_seq)):
                yield frames

    async def recover(self) -> None:
        """Resume, or mark as interrupted, the runs of processes that have died, and free what those had held."""
        presence = self.host.presence
        for owner_id, holder in await self.database.survey(lambda connection: holds.holders(connection, presence.id)):
            if not presence.is_alive(holder):
                await self.database.write(owner_id, lambda tx: budgets.charge_abandoned(tx, presence))
        elsewhere = await self.database.survey(lambda connection: runs.held_elsewhere(connection, presence.id))
        orphaned = {run.conversation_id: run.owner_id for run in elsewhere if not presence.is_alive(run.holder)}
        for conversation_id, owner_id in orphaned.items():
            conversation, taken = await self.database.write(owner_id, functools.partial(self._recover, conversation_id))
            for run in taken:
                self._dispatcher.start(conversation, run)
        # The sooner a dead process's changes are recorded, the fewer of the user's own are mixed in.
        for owner_id in set(orphaned.values()):
            self.services.tracker(owner_id).catch_up_soon()

    async def close(self) -> None:
        self._watching.cancel()
        with contextlib.suppress(asyncio.CancelledError):
            await self._watching
        await self._dispatcher.close()
        await self.services.close()

    def _recover(self, conversation_id: str, tx: Tx) -> tuple[Conversation, list[Run]]:
        taken = line.recover(tx, self.host, conversation_id)
        return conversations.get(tx, conversation_id), taken

    def _dispatch(self, committing: asyncio.Future[list[commands.Applied]]) -> None:
        for applied in () if committing.exception() else committing.result():
            for run in applied.to_advance:
                self._dispatcher.start(applied.conversation, run)

    def _checked(self, owner_id: str, settings: dict[str, Any]) -> dict[str, Any]:
        checked = dict(settings)
        if "workspace" in settings:
            checked["workspace"] = self._folder(owner_id, settings["workspace"] or self.default_workspace(owner_id))
        if "roots" in settings:
            if len(settings["roots"]) > MAX_ROOTS or not all(map(ROOT_NAME.fullmatch, settings["roots"])):
                raise BadInput(f"There can be {MAX_ROOTS} roots, each named with up to 40 letters, digits, - and _.")
            checked["roots"] = {name: self._folder(owner_id, path) for name, path in settings["roots"].items()}
        for name in settings.get("tools", ()):
            self.services.toolbox.find(name)
        return checked

    def existing_folder(self, owner_id: str, given: str) -> Path:
        """For a member, `~` is their own folder, and nothing outside it is looked at."""
        if member := self.services.member(owner_id):
            paths = [member.own(text) for text in (given, given.strip())]
            if (found := next(filter(os.path.isdir, paths), None)) is None or readable(str(found)) != str(found):
                raise BadInput(f"There is no folder {readable(given)}. Create it, or choose another.", "no_folder")
            return found
        return existing_folder(given)

    def _folder(self, owner_id: str, given: str) -> str:
        folder = self.existing_folder(owner_id, given)
        if self.services.workspace(owner_id, folder, {}).is_secret(folder):
            raise BadInput(f"{folder} holds credentials or Yuba's own data, so it cannot be a workspace.")
        return str(folder)

    async def _keep_watch(self) -> None:
        for tick in itertools.count(1):
            await asyncio.sleep(POLL_S)
            if tick % HEARTBEAT_EVERY_POLLS == 0:
                self.broadcast.beat()
            try:
                await self.broadcast.poll()
                if self.host.origin == "server" and tick % RECOVER_EVERY_POLLS == 0:
                    await self.recover()
                    await self.services.end_lapsed_jobs()
            except StorageError as error:
                logger.error("%s", error)
                await asyncio.sleep(CANCEL_WAIT_S)
