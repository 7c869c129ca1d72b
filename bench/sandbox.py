"""What the sandbox adds to each command.

It runs `bash -c true` with and without each back end that works here, in turn, 60 times, and gives the median
difference: in an empty folder and in a repository of 2,000 files in 220 folders, or in the folders that you name.
"""

import argparse
import asyncio
import statistics
import subprocess
import tempfile
import time
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path

from yuba.workspace.command_rules import rule_on
from yuba.workspace.paths import open_workspace
from yuba.workspace.processes import Child, Launcher
from yuba.workspace.sandbox import probe
from yuba.workspace.sandbox.confinement import Confinement

ROUNDS = 60
COMMAND = ["bash", "--noprofile", "--norc", "-c", "true"]


async def timed(start: Callable[[], Awaitable[Child]]) -> float:
    began = time.perf_counter()
    child = await start()
    assert await child.finished == 0, child.note
    return (time.perf_counter() - began) * 1000


async def measure(home: Path, root: Path) -> None:
    launcher, workspace = Launcher(tuple), open_workspace(root, {}, home / "users/me", (home,))

    async def bare() -> Child:
        return launcher.start(COMMAND, root)

    print(root)
    working = {each.kind: each for each in reversed(list(probe.candidates(home))) if not probe.fault_of(each)}
    for kind, backend in reversed(working.items()):
        confinement = Confinement(home, backend)
        for network in (False, True):
            confined = partial(confinement.start, launcher, COMMAND, workspace, kind, (), network, False)
            first = await timed(confined)
            pairs = [(await timed(bare), await timed(confined)) for _ in range(ROUNDS)]
            without, added = statistics.median(a for a, _ in pairs), statistics.median(b - a for a, b in pairs)
            name = f"{kind}, {'with' if network else 'no'} network"
            print(f"  {name:<26} +{added:.1f} ms on {without:.1f} ms (the first: {first:.0f} ms)")
        await confinement.close()
    await launcher.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*", type=Path)
    folders = parser.parse_args().folders
    with tempfile.TemporaryDirectory() as name:
        top = Path(name).resolve()
        for number in range(2000):
            (folder := top / f"repository/{number % 20}/{number % 200}").mkdir(parents=True, exist_ok=True)
            (folder / str(number)).write_text("text")
        subprocess.run("git init -q && git add .", shell=True, cwd=top / "repository", check=True)
        (top / "empty").mkdir()
        began = time.perf_counter()
        status, _ = asyncio.run(probe.choose(top / "home"))
        print(f"The probe chose {status.kind} in {(time.perf_counter() - began) * 1000:.0f} ms")
        for root in [each.resolve() for each in folders] or [top / "empty", top / "repository"]:
            asyncio.run(measure(top / "home", root))
    usual = "cd web && npm run build 2>&1 | tail -20; git status --short"
    for command in (usual, usual, "\n".join([usual] * 2000)):
        began = time.perf_counter()
        rule_on(command, top, ["git status"], ["git push"])
        print(f"A ruling on {len(command):,} bytes: {(time.perf_counter() - began) * 1000:.1f} ms")


if __name__ == "__main__":
    main()
