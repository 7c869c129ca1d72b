"""`yuba undo`, `redo`, `diff` and `apply`."""

import contextlib
import os
import shlex
import sys
from collections.abc import AsyncIterator
from pathlib import Path

import msgspec
from msgspec import Struct

from yuba.accounts.users import OWNER
from yuba.app import open_yuba
from yuba.cli.sessions import named
from yuba.config.language import terminal_language
from yuba.config.layers import Config
from yuba.core.errors import BadInput, Conflict
from yuba.runtime.files import undo as undoing
from yuba.runtime.files.review import Review, review
from yuba.runtime.files.scratch import Scratch
from yuba.runtime.files.selection import Selection
from yuba.runtime.files.undo import Restored
from yuba.runtime.runtime import Runtime
from yuba.slash.changes import described, restored
from yuba.slash.registry import words_in
from yuba.store import changes, conversations, runs
from yuba.store.conversations import Conversation
from yuba.terminal import cards
from yuba.terminal.attend import has_terminal
from yuba.terminal.screen import Screen
from yuba.terminal.text import inert, say, words

SEARCHED = 200
"""How many of the latest conversations are looked through for a scratch copy of this folder."""
_their_words = words_in(terminal_language())


class Which(Struct, frozen=True):
    session: str | None
    paths: tuple[str, ...] = ()
    run_id: str | None = None
    everything: bool = False

    def selection(self, conversation: Conversation) -> Selection:
        if self.run_id and self.everything:
            raise BadInput("Give --run or --all, not both.")
        paths = tuple(_in_workspace(conversation, path) for path in self.paths)
        return Selection(run_id=self.run_id, last=not (self.run_id or self.everything), paths=paths)


async def undo(config: Config, which: Which, uncertain: bool, as_json: bool) -> int:
    async with _opened(config, which) as (runtime, conversation):
        result = (
            await undoing.undo(runtime, conversation, which.selection(conversation), uncertain)
            if conversation
            else Restored()
        )
        if not as_json and result == Restored():
            say(
                words("There is nothing to undo in {name}.", name=_label(conversation))
                if conversation
                else _nothing_here()
            )
            return 0
        _report(
            result, words("Undone in {name}: {count}", name=_label(conversation), count=len(result.restored)), as_json
        )
        if result.earlier_run and not as_json:
            say(words("To leave these and undo the run before, add --run {id}", id=result.earlier_run), "dim")
        if conversation and result.selection and not as_json:
            if await _confirmed(words("Undo the uncertain changes too?")):
                more = await undoing.undo(runtime, conversation, result.selection, uncertain=True)
                _report(
                    more, words("Undone in {name}: {count}", name=_label(conversation), count=len(more.restored)), False
                )
                return int(bool(result.conflicts or result.not_covered or more.conflicts))
            say(words("To undo those too, add --uncertain."), "dim")
        return int(bool(result.conflicts or result.uncertain or result.not_covered))


async def redo(config: Config, which: Which, as_json: bool) -> int:
    async with _opened(config, which) as (runtime, conversation):
        if conversation is None:
            raise Conflict(_nothing_here())
        result = await undoing.redo(runtime, conversation)
    _report(result, words("Redone in {name}: {count}", name=_label(conversation), count=len(result.restored)), as_json)
    return int(bool(result.conflicts or result.not_covered))


async def diff(config: Config, which: Which, as_json: bool) -> int:
    async with _opened(config, which) as (runtime, conversation):
        if conversation is None:
            found = Review(files=[], total=0, not_covered=[])
        elif not which.run_id and await _has_scratch_changes(runtime, conversation):
            found = await Scratch(runtime, conversation).review(
                with_diffs=True, paths=which.selection(conversation).paths
            )
        else:
            found = await review(runtime, conversation, which.selection(conversation), with_diffs=True)
    if as_json:
        print(msgspec.json.encode(found).decode())
    elif conversation is None:
        say(_nothing_here())
    else:
        _show(found)
    return 0


async def apply(config: Config, which: Which, yes: bool, as_json: bool) -> int:
    async with _opened(config, which) as (runtime, conversation):
        if conversation is None or not await _has_scratch_changes(runtime, conversation):
            raise Conflict(words("There are no scratch changes to apply. Make some with `yuba run --scratch`."))
        scratch, paths, version = Scratch(runtime, conversation), which.selection(conversation).paths, None
        if not yes and not as_json and has_terminal():
            _show(found := await scratch.review(with_diffs=True, paths=paths))
            if not await _confirmed(words("Apply these changes to {folder}?", folder=conversation.workspace)):
                say(words("Nothing was applied."))
                return 1
            version = found.version
        result = await scratch.apply(version, paths)
    _report(
        result, words("Applied from {name}: {count}", name=_label(conversation), count=len(result.restored)), as_json
    )
    return int(bool(result.conflicts))


@contextlib.asynccontextmanager
async def _opened(config: Config, which: Which) -> AsyncIterator[tuple[Runtime, Conversation | None]]:
    async with open_yuba(config, "terminal") as runtime:
        conversation = await named(runtime, which.session) if which.session else None
        if run_id := which.run_id:
            run = await runtime.database.read(OWNER, lambda tx: runs.get(tx, run_id))
            if conversation and conversation.id != run.conversation_id:
                raise BadInput(f"{run_id} is not a run of {which.session}. Leave out -s.")
            conversation = await runtime.conversation(OWNER, run.conversation_id)
        yield runtime, conversation or await _last_here(runtime)


async def _last_here(runtime: Runtime) -> Conversation | None:
    """The conversation that last changed something in this folder, or in a scratch copy of it."""
    here = Path.cwd()
    await runtime.services.tracker(OWNER).catch_up()
    found, latest = await runtime.database.read(
        OWNER, lambda tx: (changes.last_in(tx, here), conversations.newest(tx, None, SEARCHED))
    )
    for each in latest:
        if each.id == found or (each.workspace == str(here) and await _has_scratch_changes(runtime, each)):
            return each
    return await runtime.conversation(OWNER, found) if found else None


async def _has_scratch_changes(runtime: Runtime, conversation: Conversation) -> bool:
    has_copy = runtime.services.scratch_folder(OWNER, conversation.id).exists()
    return has_copy and (await Scratch(runtime, conversation).review()).total > 0


def _in_workspace(conversation: Conversation, given: str) -> str:
    """A path is relative to the current folder, if that is in the workspace."""
    is_local = Path.cwd().is_relative_to(conversation.workspace) and given.partition(":")[0] not in conversation.roots
    return os.path.normpath(Path.cwd() / given) if is_local else given


def _show(found: Review) -> None:
    """A pipe gets the unified diffs alone."""
    reply = described(_their_words, found)
    screen = Screen(sys.stdout if sys.stdout.isatty() else sys.stderr)
    if not sys.stdout.isatty() and reply.diff:
        print(inert(reply.diff))
        reply.diff = ""
    screen.draw(cards.reply(reply, screen.width))


def _report(result: Restored, heading: str, as_json: bool) -> None:
    screen = Screen(sys.stdout)
    if as_json:
        print(msgspec.json.encode(result).decode())
    else:
        screen.draw(cards.reply(restored(_their_words, result, heading), screen.width))


async def _confirmed(question: str) -> bool:
    if not has_terminal():
        return False
    from yuba.terminal.questions import confirm

    return await confirm(question)


def _label(conversation: Conversation | None) -> str:
    return shlex.quote(conversation.name or conversation.title or conversation.id) if conversation else ""


def _nothing_here() -> str:
    return words("No conversation has changed a file in this folder. Name one with -s, or go to its folder.")
