"""Times the symbol index on 2,000 and 20,000 real source files, and path completion on 50,000 paths.

The files are copied from a tree, by default this Python's installed packages, and again if it has too few.
`stall` is the longest that the event loop was kept waiting during the first index.
"""

import argparse
import asyncio
import itertools
import shutil
import statistics
import sys
import sysconfig
import time
from collections.abc import Awaitable, Iterator
from pathlib import Path
from typing import TypeVar

import uvloop

import rig
from yuba.workspace.completion import PathCompleter
from yuba.workspace.languages import language_of
from yuba.workspace.paths import open_workspace
from yuba.workspace.processes import Launcher
from yuba.workspace.symbols import Symbols

T = TypeVar("T")
SIZES = (2000, 20_000)
PATHS = 50_000
KEYSTROKE_TARGET_MS = 30
PLANTED = 'def settle_invoice(invoice):\n    """结算这张发票的余额。"""\n'
QUERIES = ("settleInvoice", "settle inv", "发票余额")
MESSAGES = (
    "Why does settle_invoice fail?",
    "发票的余额不对，请修复",
    "Please make the settle invoice step read its config file from the cache, and add a test case for the error path.",
)
TYPED = ("readme", "sqlalchemy/orm/sess", "sqlormsess", "qqqzzz")


def copies(paths: list[Path], tree: Path, root: Path, count: int) -> Iterator[tuple[Path, Path]]:
    """Spread evenly over the tree."""
    chosen = paths[:: max(1, len(paths) // count)]
    for number, path in zip(range(count), itertools.cycle(chosen)):
        target = root / f"part{number // len(chosen)}" / path.relative_to(tree)
        target.parent.mkdir(parents=True, exist_ok=True)
        yield path, target


def stored_mb(folder: Path) -> float:
    return sum(path.stat().st_size for path in folder.glob("index/*/*")) / rig.MB


async def timed(work: Awaitable[T]) -> tuple[float, T]:
    started = time.perf_counter()
    result = await work
    return (time.perf_counter() - started) * 1000, result


async def time_index(folder: Path, launcher: Launcher) -> None:
    symbols, workspace = Symbols(folder / "index", launcher), open_workspace(folder / "root", {}, folder, ())
    first, stall = asyncio.create_task(timed(symbols.update(workspace))), 0.0
    while not first.done():
        stall = max(stall, (await timed(asyncio.sleep(0.005)))[0] - 5)
    built, report = first.result()
    unchanged = statistics.median([(await timed(symbols.update(workspace)))[0] for _ in range(5)])
    (workspace.root / "planted.py").write_text(PLANTED)
    changed, _ = await timed(symbols.update(workspace))
    searched = [await timed(symbols.search_as_it_is(workspace, query, 30)) for query in QUERIES]
    hinted = [await timed(symbols.hints(workspace, message)) for message in MESSAGES * 5]
    if not all("settle_invoice" in [each.name for each in found] for _, found in searched + hinted):
        sys.exit(f"The planted symbol was missed: {searched + hinted}")
    await symbols.close()
    search, hints = (statistics.median(ms for ms, _ in each) for each in (searched, hinted))
    figures = (built / 1000, stall, unchanged, changed, search, hints, stored_mb(folder))
    print(f"{report.files:11,}{report.symbols:11,}" + "".join(f"{each:11.1f}" for each in figures))


async def time_completion(root: Path, launcher: Launcher) -> list[str]:
    completer, workspace = PathCompleter(launcher), open_workspace(root, {}, root, ())
    first, _ = await timed(completer.complete(workspace, ""))
    keys = [
        (await timed(completer.complete(workspace, text[: end + 1])))[0] for text in TYPED for end in range(len(text))
    ]
    median = statistics.median(keys)
    print(f"Completion of {PATHS:,} paths: first {first:.0f} ms, a keystroke {median:.1f} ms, at worst {max(keys):.1f}")
    return [f"a keystroke took {max(keys):.0f} ms"] * (max(keys) > KEYSTROKE_TARGET_MS)


async def measure(tree: Path, sources: list[Path]) -> list[str]:
    launcher = Launcher(tuple)
    columns = ("files", "symbols", "first s", "stall ms", "same ms", "1 new ms", "search ms", "hints ms", "disk MB")
    print("".join(f"{each:>11}" for each in columns))
    for size in SIZES:
        with rig.scratch() as folder:
            for source, target in copies(sources, tree, folder / "root", size):
                shutil.copyfile(source, target)
            await time_index(folder, launcher)
    with rig.scratch() as folder:
        for _, target in copies(sources, tree, folder, PATHS):
            target.touch()
        missed = await time_completion(folder, launcher)
    await launcher.close()
    return missed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", nargs="?", type=Path, default=sysconfig.get_path("purelib"))
    tree = parser.parse_args().tree
    sources = (path for path in tree.rglob("*") if language_of(path.name) and path.is_file())
    rig.conclude(uvloop.run(measure(tree, sorted(path for path in sources if "node_modules" not in path.parts))))


if __name__ == "__main__":
    main()
