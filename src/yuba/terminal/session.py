"""Carries out what the user enters, in order: messages, /commands and !commands. Only stopping jumps the queue."""

import asyncio
import time
from collections import deque
from collections.abc import Coroutine, Sequence
from pathlib import Path
from typing import Any

from yuba.config.language import terminal_language
from yuba.core.commands import Cancel, Send
from yuba.core.errors import StorageError, YubaError
from yuba.runtime.runtime import Runtime
from yuba.slash.calls import Caller, SlashReply, run_line
from yuba.slash.registry import BY_NAME, parse
from yuba.terminal import cards, dialogs, wording
from yuba.terminal.attachments import Tray, paths_in
from yuba.terminal.face import Dialog, Face, Intent, Option
from yuba.terminal.feed import spinner
from yuba.terminal.keys import keys
from yuba.terminal.layout import clipped, hung, paragraph
from yuba.terminal.place import Place
from yuba.terminal.shell import OwnCommand
from yuba.terminal.text import Lines, one_line, paint, words

SLOW_S = 0.3
"""What takes longer than this gets a spinner."""


class Session:
    def __init__(self, runtime: Runtime, owner_id: str, face: Face) -> None:
        self._runtime, self._owner_id, self._face = runtime, owner_id, face
        self._place = Place(runtime, owner_id, face, self._spawn)
        self._tray = Tray(runtime.services, owner_id)
        self._inbox: deque[Intent] = deque()
        self._tasks: set[asyncio.Task[None]] = set()
        self._working_since: float | None = None
        self._sending = asyncio.Lock()
        self._own_command: OwnCommand | None = None
        self._offer: asyncio.Task[None] | None = None
        self._leaving: asyncio.Task[None] | None = None
        self._over: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    async def run(self, name: str | None, flags: dict[str, Any], files: Sequence[Path] = ()) -> None:
        face, place, toolbox = self._face, self._place, self._runtime.services.toolbox
        try:
            await place.begin(name, flags)
            face.activity, face.is_busy = self._activity, self._is_busy
            face.complete_with(place.complete_path, sorted({*toolbox.tools, *toolbox.groups}))
            if files:
                await self._attach(files)
            face.refresh()
            self._spawn(self._listen())
            await self._over
        finally:
            face.status, face.is_busy = lambda width: [], lambda: False
            for task in self._tasks:
                task.cancel()
            await asyncio.gather(*self._tasks, return_exceptions=True)
        await self._tray.empty()
        await place.leave()

    def _spawn(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.create_task(work)
        self._tasks.add(task)
        task.add_done_callback(self._reap)
        return task

    def _reap(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if task.cancelled() or not (error := task.exception()):
            return
        if isinstance(error, YubaError | OSError) and not isinstance(error, StorageError):
            self._face.note(str(error), "red")
        elif not self._over.done():
            self._over.set_exception(error)

    def _end(self) -> None:
        if not self._over.done():
            self._over.set_result(None)

    async def _listen(self) -> None:
        while True:
            match intent := await self._face.intents.get():
                case Intent("stop"):
                    self._spawn(self._stop())
                case Intent("hang_up"):
                    self._end()
                case Intent("leave"):
                    self._start_leaving()
                case Intent("expand"):
                    if self._place.follower:
                        self._place.follower.feed.expand()
                case _:
                    self._accept(intent)

    def _accept(self, intent: Intent) -> None:
        self._inbox.append(intent)
        if self._working_since is None:
            self._working_since = time.monotonic()
            self._spawn(self._work())

    async def _work(self) -> None:
        try:
            while self._inbox:
                intent, self._working_since = self._inbox.popleft(), time.monotonic()
                self._face.refresh()
                try:
                    await self._carry_out(intent)
                except (YubaError, OSError) as error:
                    self._face.note(str(error), "red")
        finally:
            self._working_since = None
            self._face.refresh()

    async def _carry_out(self, intent: Intent) -> None:
        text = intent.text.strip()
        if self._offer:
            self._offer.cancel()
        async with self._sending:
            await self._place.check_still_there()
        if intent.kind == "next_mode":
            now = self._place.settings
            following = {"safe": {"mode": "ask"}, "ask": {"mode": "balanced"}}.get(
                now.mode, {"plan": True, "mode": "ask"}
            )
            await self._place.configure(**({"plan": False} if now.plan else following))
        elif text == "exit":
            self._start_leaving()
        elif (command := parse(text)) and command[0] in ("attach", "detach"):
            await self._change_tray(*command)
        elif command:
            if intent.kind != "pick":
                self._face.print(cards.said(text, self._face.width))
            await self._command(text)
        elif text.startswith("!") and text[1:].strip():
            await self._run_own(text[1:].strip())
        elif text:
            await self._send(intent.text.strip("\n").rstrip(), steer=intent.kind == "send")

    async def _change_tray(self, command: str, typed: str) -> None:
        """These two are the terminal's own, since they name files on the user's machine."""
        if command == "detach":
            await self._tray.empty()
            self._face.note(words("Nothing is attached now."))
        elif typed:
            await self._attach(paths_in(typed, Path(self._place.moving_to or self._place.workspace.root)))
        else:
            self._face.note(words("Name the files after /attach, or drop them on the terminal."))

    async def _attach(self, paths: Sequence[Path]) -> None:
        for warning in await self._tray.add(paths, self._place.settings.model):
            self._face.note(warning, "yellow")

    async def _send(self, text: str, steer: bool) -> None:
        place = self._place
        try:
            async with self._sending:
                self._runtime.config.current().usable_model(place.settings.model)
                conversation = await place.opened()
                assert place.follower
                if place.moving_to and not place.follower.is_running:
                    await place.configure(workspace=place.moving_to, for_new_run=True)
                    self._face.note(words("This conversation now works in {folder}.", folder=place.moving_to))
                    place.moving_to = None
                await self._runtime.submit(self._owner_id, Send(conversation.id, text, steer, None, self._tray.ids))
                self._tray.files = []
                await place.follower.sync()
        except YubaError:
            self._face.give_back(text)
            raise
        self._spawn(place.look_around())

    async def _command(self, line: str) -> None:
        face, place, before = self._face, self._place, self._place.conversation
        name, arguments = parse(line) or ("", "")
        name = BY_NAME[name].name if name in BY_NAME else name
        caller = Caller(self._runtime, self._owner_id, terminal_language(), before, place.opened)
        try:
            with place.acting():
                try:
                    reply = await run_line(caller, line)
                finally:
                    await place.move_to(caller.present, is_new=name == "new")
        except YubaError as error:
            face.print(hung(paragraph(str(error), face.width - 2, "red"), "  "), apart=False)
            return
        if name == "workspace" and arguments:
            place.moving_to = None
        moved = (
            before
            and place.conversation
            and (before.id, before.abandoned) != (place.conversation.id, place.conversation.abandoned)
        )
        lines = cards.reply(reply, face.width - 2) + (["", *keys(face.width - 2)] if name == "help" else [])
        face.print(hung(lines, "  "), apart=bool(moved) or (not before and name in ("switch", "resume", "fork")))
        if reply.draft:
            face.give_back(reply.draft)
        if reply.action == "clear":
            face.clear()
        elif reply.action == "quit":
            self._start_leaving()
        elif reply.choices:
            self._offer = self._spawn(self._pick(reply))
        self._spawn(place.look_around())

    async def _pick(self, reply: SlashReply) -> None:
        options = [Option(each.label, each.detail, current=each.current) for each in reply.choices]
        if picked := await self._face.ask(Dialog("", options, words("dismisses"))):
            chosen = reply.choices[picked.place]
            self._face.print(cards.said(one_line(chosen.label), self._face.width, "▸"))
            self._accept(Intent("pick", chosen.line))

    async def _run_own(self, command: str) -> None:
        face, place = self._face, self._place
        face.print(cards.said(command, face.width, "!"))
        self._own_command = OwnCommand(command, lambda lines: face.print([f"  {line}" for line in lines], apart=False))
        try:
            conversation, workspace = await place.opened(), place.workspace
            # Registered as a writer, so that what it changes during a run is not taken for the run's own doing.
            async with self._runtime.services.tracker(self._owner_id).writing(conversation.id, None, workspace.roots):
                ran = await self._own_command.run(workspace.root)
        finally:
            self._own_command = None
        if ran.status or not ran.output:
            ending = words("Exit code {status}.", status=ran.status)
            face.print([cards.BRANCH + paint(ending, "red" if ran.status else "dim")], apart=False)
        with place.acting():
            await self._runtime.note(conversation, ran)
            await place.move_to(conversation)

    async def _stop(self) -> None:
        """What was waiting to be sent from here would start at once, so it goes back to the draft."""
        unsent = [each.text for each in self._inbox if each.kind in ("send", "queue")]
        self._inbox.clear()
        if self._own_command:
            self._own_command.stop()
        elif self._place.follower or self._sending.locked():
            async with self._sending:
                if follower := self._place.follower:
                    await follower.sync()
            if follower and follower.is_running:
                head, *behind = follower.line
                for run in reversed(behind):
                    if run.holder == self._runtime.host.presence.id:
                        unsent.insert(0, follower.text_of(run))
                        self._tray.files[:0] = follower.files_of(run)
                        await self._runtime.submit(self._owner_id, Cancel(run.id))
                self._spawn(self._cancel(head.id))
        if unsent:
            self._face.give_back("\n".join(unsent))

    async def _cancel(self, run_id: str) -> None:
        await self._runtime.submit(self._owner_id, Cancel(run_id))

    def _start_leaving(self) -> None:
        if self._leaving is None or self._leaving.done():
            self._leaving = self._spawn(self._leave())

    async def _leave(self) -> None:
        async with self._sending:
            held, jobs = await self._place.held_runs(), self._place.running_jobs()
        if held or jobs:
            if (stop := await dialogs.how_to_leave(self._face, len(held), jobs)) is None:
                return
            for run in reversed(held) if stop else ():
                await self._cancel(run.id)
        self._end()

    def _is_busy(self) -> bool:
        return self._working_since is not None or bool(self._place.follower and self._place.follower.is_running)

    def _activity(self, width: int) -> Lines:
        lines = self._place.follower.activity(width) if self._place.follower else []
        if self._own_command and (unfinished := self._own_command.unfinished):
            lines.insert(0, f"  {unfinished.expandtabs(4)}")
        if self._working_since and (seconds := time.monotonic() - self._working_since) >= SLOW_S:
            how = f" · {words('Esc stops')}" if self._own_command else ""
            lines += [
                "",
                f"{spinner()} {paint(words('Working'), 'accent')} {paint(wording.duration(seconds) + how, 'dim')}",
            ]
            waiting = [one_line(each.text) for each in self._inbox if each.text]
            lines += [clipped(paint(f"  ↳ {words('queued')}: {text}", "dim"), width) for text in waiting]
        files = cards.attached(self._tray.files, width, f" · {words('for the next message')}")
        return [*lines, "", *files] if files else lines
