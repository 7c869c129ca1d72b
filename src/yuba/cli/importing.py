"""`yuba import`."""

import asyncio
import signal
import sys
from collections.abc import Sequence
from pathlib import Path

import msgspec

from yuba.accounts.users import OWNER
from yuba.app import open_yuba
from yuba.config.layers import Config
from yuba.core.errors import BadInput
from yuba.runtime.moving.importing import Import
from yuba.runtime.moving.progress import ImportProgress
from yuba.runtime.runtime import Runtime
from yuba.terminal.screen import Screen
from yuba.terminal.text import inert, paint, say, words

BAR = 24


async def import_files(config: Config, paths: Sequence[Path], as_json: bool) -> int:
    if not paths:
        raise BadInput(words("Name the export to import: yuba import FILE"))
    if missing := next((path for path in paths if not path.exists()), None):
        raise BadInput(words("There is no file {path}.", path=missing))
    status = 0
    async with open_yuba(config, "terminal") as runtime:
        for path in paths:
            progress = await _import(runtime, path)
            if as_json:
                print(msgspec.json.encode(progress).decode())
            _sum_up(path, progress, as_json)
            if progress.status == "stopped":
                return 130
            status |= bool(progress.error or progress.unreadable)
    return status


async def _import(runtime: Runtime, path: Path) -> ImportProgress:
    progress, screen, tenths = ImportProgress(), Screen(sys.stderr), 0

    def show(_: ImportProgress) -> None:
        nonlocal tenths
        count, filled = progress.added + progress.updated + progress.unchanged, round(progress.share * BAR)
        text = words("{share} · conversations: {count}", share=f"{progress.share:.0%}", count=f"{count:,}")
        if screen.is_live:
            screen.draw([], [f"{paint('━' * filled, 'accent')}{paint('─' * (BAR - filled), 'dim')} {text}"])
        elif tenths < (tenths := int(progress.share * 10)) < 10:
            say(text)

    asyncio.get_running_loop().add_signal_handler(signal.SIGINT, setattr, progress, "stopping", True)
    await Import(runtime, OWNER, progress).run(path, show)
    screen.draw([])
    return progress


def _sum_up(path: Path, progress: ImportProgress, quiet: bool) -> None:
    counts = {
        words("New conversations"): progress.added,
        words("Updated"): progress.updated,
        words("Already here"): progress.unchanged,
        words("Empty"): progress.empty,
        words("Unreadable"): progress.unreadable,
        words("Messages added"): progress.messages,
        words("Attachments not imported"): progress.missing_files,
    }
    figures = [words("{what}: {count}", what=what, count=f"{count:,}") for what, count in counts.items() if count]
    if not quiet and figures:
        print(inert(f"{path.name} ({progress.app})"), *figures, sep="\n  ")
    elif not quiet and not progress.error:
        print(inert(words("{path} holds no conversations.", path=path.name)))
    for problem in progress.problems:
        say(words("Left out {problem}", problem=problem), "yellow")
    if progress.error:
        say(f"yuba: {path.name}: {progress.error.message}", "red")
    if progress.status != "done" and progress.messages:
        say(words("What was imported is kept. Importing again adds only the rest."))
