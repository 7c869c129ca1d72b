"""Which conversation the terminal is in, if it is in one yet, and what it leaves behind in those that it was in."""

import asyncio
import contextlib
import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from yuba.config.project import FILE
from yuba.core.errors import Conflict, NotConfigured, NotFound, YubaError
from yuba.core.events import Configured
from yuba.runtime import forks, projects
from yuba.runtime.files.scratch import Scratch
from yuba.runtime.runtime import Runtime
from yuba.store import conversations, log, runs
from yuba.store.conversations import Conversation
from yuba.store.runs import Run
from yuba.terminal.face import Face
from yuba.terminal.following import Follower, Spawn
from yuba.terminal.status import Meter, status_line
from yuba.terminal.text import Lines, words
from yuba.workspace.paths import Workspace, existing_folder
from yuba.workspace.sandbox import SandboxStatus

UNUSED_UP_TO = 100
"""Events. A conversation with more is not searched for a reason to keep it."""


class Place:
    def __init__(self, runtime: Runtime, owner_id: str, face: Face, spawn: Spawn) -> None:
        self.follower: Follower | None = None
        self.moving_to: str | None = None
        """The folder that the terminal was started in, if the conversation is yet to move there."""
        self._made: set[str] = set()
        """Conversations that were opened here, and that are dropped if nothing is said in them."""
        self._runtime, self._owner_id, self._face, self._spawn = runtime, owner_id, face, spawn
        self._name: str | None = None
        self._wanted: dict[str, Any] = {}
        self._visited: set[str] = set()
        self._sandbox: SandboxStatus | None = None
        self._windows: dict[str, int] = {}
        self._checked_folder = ""
        self._acting = False

    @property
    def conversation(self) -> Conversation | None:
        return self.follower.conversation if self.follower else None

    @property
    def settings(self) -> Configured:
        if self.conversation:
            return conversations.settings_of(self.conversation)
        usual: dict[str, Any] = {"title": "", "model": None, "mode": self._runtime.config.latest.settings.mode}
        return Configured(**usual | self._wanted)

    @property
    def workspace(self) -> Workspace:
        services, settings = self._runtime.services, self.settings
        if self.conversation:
            return services.workspace_of(self._owner_id, self.conversation.id, settings)
        return services.workspace(self._owner_id, Path(settings.workspace), settings.roots)

    async def begin(self, name: str | None, flags: dict[str, Any]) -> None:
        """It stores nothing, unless flags change a conversation that exists."""
        here = str(existing_folder(flags.get("workspace", ".")))
        roots = {root: str(existing_folder(path)) for root, path in flags.get("roots", {}).items()}
        self._name, self._wanted = name, flags | {"workspace": here, "roots": roots}
        self._face.status = self._status
        if name and (
            known := await self._runtime.database.read(self._owner_id, lambda tx: conversations.named(tx, name))
        ):
            if flags:
                merged: dict[str, Any] = flags | ({"roots": known.roots | roots} if roots else {})
                known = await self._runtime.configure(self._owner_id, known.id, **merged)
            await self._enter(known)
            if known.workspace != here:
                self.moving_to = here
                text = words(
                    "This conversation works in {there}. Your next message moves it to this folder, "
                    "unless you use `/workspace .` first.",
                    there=known.workspace,
                )
                self._face.note(text, "yellow")
        try:
            self._runtime.config.current().usable_model(self.settings.model)
        except NotConfigured as error:
            self._face.note(str(error), "yellow")
        self._spawn(self.look_around())

    async def opened(self) -> Conversation:
        if self.conversation:
            return self.conversation
        conversation = await self._runtime.open_conversation(self._owner_id, name=self._name, **self._wanted)
        if not conversation.title:
            self._made.add(conversation.id)
        await self._enter(conversation)
        return conversation

    async def check_still_there(self) -> None:
        if self.follower is None:
            return
        try:
            await self._runtime.conversation(self._owner_id, self.follower.conversation.id)
        except NotFound:
            self.follower.stop()
            kept = ("workspace", "roots", "model", "mode", "plan", "scratch", "tools")
            self._wanted |= {setting: getattr(self.settings, setting) for setting in kept}
            self._name, self.follower = self.follower.conversation.name, None
            self._face.note(words("This conversation was deleted elsewhere."), "yellow")

    async def configure(self, **changes: Any) -> None:
        if self.follower is None:
            self._wanted |= changes
            return
        with self.acting():
            await self._runtime.configure(self._owner_id, self.follower.conversation.id, **changes)
            await self.follower.caught_up()

    @contextlib.contextmanager
    def acting(self) -> Iterator[None]:
        """What is done in here reports itself, so its events are not shown again. It ends with `move_to`."""
        self._acting = True
        try:
            yield
        finally:
            self._acting = False

    async def move_to(self, conversation: Conversation | None, *, is_new: bool = False) -> None:
        """After a command, which may have changed the conversation, rewound it, or gone to another."""
        if conversation is None:
            return
        if is_new:
            self._made.add(conversation.id)
        if self.follower is None or self.follower.conversation.id != conversation.id:
            await self._enter(conversation)
            return
        abandoned = self.follower.conversation.abandoned
        await self.follower.caught_up()
        if self.follower.conversation.abandoned != abandoned:
            await self.follower.start(words("The conversation is now"))

    async def _enter(self, conversation: Conversation) -> None:
        if (left := self.follower) and left.conversation.id != conversation.id:
            self.moving_to = None
            if left.is_running:
                self._face.note(
                    words("The run goes on in the conversation that you left. /switch goes back to it."), "yellow"
                )
        if left:
            left.stop()
        self._visited.add(conversation.id)
        self.follower = Follower(self._runtime, self._face, conversation, self._spawn, lambda: self._acting)
        title = ": ".join(filter(None, (conversation.name, conversation.title)))
        await self.follower.start(title if conversation.title else "")

    async def look_around(self) -> None:
        """Find out what a change of settings may have changed."""
        if (folder := self.settings.workspace) != self._checked_folder:
            self._checked_folder = folder
            if (found := await projects.project_settings(self._runtime, self._owner_id, folder)) and not found.trusted:
                self._face.note(
                    words("This project has its own {file}, which does nothing until you /trust it.", file=FILE),
                    "yellow",
                )
        self._sandbox = await self._runtime.services.sandbox.status()
        self._face.refresh()

    async def complete_path(self, query: str) -> list[str]:
        try:
            return await self._runtime.services.completer.complete(self.workspace, query)
        except (YubaError, OSError):
            return []

    async def held_runs(self) -> list[Run]:
        lines = await self._runtime.database.read(
            self._owner_id, lambda tx: [runs.unfinished(tx, each) for each in self._visited]
        )
        return [run for line in lines for run in line if run.holder == self._runtime.host.presence.id]

    def running_jobs(self) -> int:
        return sum(job.running for each in self._visited for job in self._runtime.services.jobs.listed(each))

    async def leave(self) -> None:
        await self.check_still_there()
        if self.follower is None:
            return
        self.follower.stop()
        held, dropped = await self.held_runs(), [each for each in self._made if await self._drop_if_unused(each)]
        for each in dict.fromkeys(run.conversation_id for run in held):
            where = _address(await self._runtime.conversation(self._owner_id, each))
            self._face.note(
                words("The run is kept. To carry it on: yuba -s {name}, then /continue", name=where), "yellow"
            )
        if not held and self.follower.conversation.id not in dropped:
            if self.follower.is_running and self.follower.line[0].holder != self._runtime.host.presence.id:
                self._face.note(words("The run goes on in the Yuba that started it."))
            self._face.note(words("To come back: yuba -s {name}", name=_address(self.follower.conversation)))

    async def _drop_if_unused(self, conversation_id: str) -> bool:
        """A name together with a change of settings is a reason to keep it."""
        try:
            conversation = await self._runtime.conversation(self._owner_id, conversation_id)
            if conversation.title or conversation.last_seq > (1 if conversation.name else UNUSED_UP_TO):
                return False
            logged = await self._runtime.database.read(self._owner_id, lambda tx: log.after(tx, conversation_id, 0))
            if not all(isinstance(event, Configured) for event in logged):
                return False
            if conversation.scratch and (await Scratch(self._runtime, conversation).review()).total:
                return False
            await forks.delete(self._runtime, conversation)
        except (NotFound, Conflict):
            return False
        return True

    def _status(self, width: int) -> Lines:
        settings = self.settings
        try:
            model = self._runtime.config.latest.usable_model(settings.model)
        except NotConfigured:
            model = ""
        if model and model not in self._windows:
            self._windows[model] = 0
            self._spawn(self._find_window(model))
        meter = self.follower.meter if self.follower else Meter()
        return status_line(
            settings, model, self._windows.get(model, 0), self._sandbox, meter, self.running_jobs(), width
        )

    async def _find_window(self, model: str) -> None:
        facts = await asyncio.to_thread(self._runtime.services.router.facts, self._runtime.config.latest, model)
        self._windows[model] = facts.window
        self._face.refresh()


def _address(conversation: Conversation) -> str:
    return shlex.quote(conversation.name or conversation.id)
