"""Times snapshots and undo in trees of 2,000 and 50,000 files, beside a bare walk that only reads each status."""

import argparse
import os
import random
import statistics
import threading
import time
from collections.abc import Callable
from pathlib import Path

import rig
from yuba.workspace.snapshots.replay import replay
from yuba.workspace.snapshots.store import Snapshots
from yuba.workspace.snapshots.walk import Limits

LIMITS = Limits(2000 * 2**20, 16 * 2**20)
FILES_IN_A_FOLDER = 10
REPEATS = 9


def plant(root: Path, count: int) -> list[Path]:
    dice = random.Random(count)
    paths = [
        root / f"p{number // 400}" / f"m{number // FILES_IN_A_FOLDER}" / f"f{number}.py" for number in range(count)
    ]
    for path in paths:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(dice.randbytes(dice.randrange(200, 8000)))
    return paths


def bare_walk(folder: str) -> None:
    with os.scandir(folder) as entries:
        for entry in entries:
            entry.stat(follow_symlinks=False)
            if entry.is_dir(follow_symlinks=False):
                bare_walk(entry.path)


def milliseconds(work: Callable[[], object], repeats: int = 1) -> float:
    times = []
    for _ in range(repeats):
        began = time.perf_counter()
        work()
        times.append((time.perf_counter() - began) * 1000)
    return statistics.median(times)


def measure(folder: Path, count: int) -> dict[str, float]:
    root, stop = folder / "workspace", threading.Event()
    paths, snapshots = plant(root, count), Snapshots(folder / "snapshots", ())
    os.sync()

    def take() -> str:
        return snapshots.take(root, LIMITS, stop).digest

    def change_ten() -> None:
        before = take()
        for path in random.sample(paths, 10):
            path.write_bytes(os.urandom(4000))
        times.append(milliseconds(lambda: snapshots.differences(root, before, take())))
        time.sleep(0.03)

    times: list[float] = []
    figures = {"bare walk": milliseconds(lambda: bare_walk(str(root)), REPEATS), "first snapshot": milliseconds(take)}
    figures["nothing changed"] = milliseconds(take, REPEATS)
    milliseconds(change_ten, REPEATS)
    figures["ten files changed"] = statistics.median(times)
    figures["in a new process"] = milliseconds(lambda: Snapshots(folder / "snapshots", ()).take(root, LIMITS, stop), 3)
    before = take()
    for path in paths[:1000]:
        path.unlink()
    steps = [change.reversed for change in snapshots.differences(root, before, take())]
    figures["undo of 1,000 removals"] = milliseconds(lambda: replay(snapshots.objects, steps))
    assert all(path.exists() for path in paths)
    return figures


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("counts", type=int, nargs="*", default=[2000, 50_000])
    for count in parser.parse_args().counts:
        with rig.scratch() as folder:
            for name, taken in measure(folder, count).items():
                print(f"{count:>7,} files  {name:<24}{taken:>9.1f} ms")


if __name__ == "__main__":
    main()
