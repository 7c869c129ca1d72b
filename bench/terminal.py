"""Times the interactive terminal on a pseudo-terminal of 100 by 40, and checks that the prompt appears in 0.2 s.

`prompt` is from launch until the composer is drawn. A key is pressed at that moment, and `echo` is how long it takes
to show, while the runtime is being imported behind it. `ready` is from launch until the status line is drawn.
The answers are streamed a word each millisecond, and their CPU time is the whole process's, from Enter to the end.
"""

import json
import statistics
import time
from collections.abc import Callable
from pathlib import Path

import pexpect  # type: ignore[import-untyped]
import psutil

import rig

TARGET_S = 0.2
LAUNCHES = 15
ANSWERS: dict[str, Callable[[int], str]] = {
    "prose": lambda count: "Some **strong** words, `some_code()` and 几个中文字, in one paragraph.\n\n" * (count // 76),
    "a code block": lambda count: (
        "```python\n" + "total_of_all = compute(value,'text')  #sums\n" * (count // 44) + "```"
    ),
    "one paragraph": lambda count: "uninterrupted " * (count // 14),
}


def launch(yuba: str, folder: Path, env: dict[str, str]) -> "pexpect.spawn":
    terminal = pexpect.spawn(yuba, env=env, cwd=folder, dimensions=(40, 100), timeout=300, maxread=65536)
    terminal.delaybeforesend = terminal.delayafterread = None
    return terminal


def cpu_seconds(terminal: "pexpect.spawn") -> float:
    return sum(psutil.Process(terminal.pid).cpu_times()[:2])


def start_up(yuba: str, folder: Path, env: dict[str, str]) -> dict[str, float]:
    began = time.perf_counter()
    terminal = launch(yuba, folder, env)
    terminal.expect_exact(b"Ask anything")
    prompt, cpu = time.perf_counter(), cpu_seconds(terminal)
    terminal.send("Q")
    terminal.expect_exact(b"Q")
    echo = time.perf_counter()
    terminal.expect_exact(b"ask mode")
    ready = time.perf_counter()
    terminal.close(force=True)
    return {"prompt": prompt - began, "CPU by then": cpu, "echo": echo - prompt, "ready": ready - began}


def answer(yuba: str, folder: Path, env: dict[str, str], text: str) -> float:
    terminal = launch(yuba, folder, env)
    before = 0.0
    for reply in ("```python\nwarm = 1\n```", text):
        terminal.expect_exact(b"Ask anything" if before else b"context")
        before = cpu_seconds(terminal)
        message = rig.script(text=f"{reply}\n\nFINIS", gap_ms=1).replace("FINIS", json.dumps("é")[1:-1])
        terminal.send(f"\x1b[200~{message}\x1b[201~\r")
        terminal.expect_exact("é".encode())
    spent = cpu_seconds(terminal) - before
    terminal.close(force=True)
    return spent


def main() -> None:
    yuba = rig.parser(__doc__).parse_args().yuba
    rig.compile_source()
    with rig.scratch() as folder, rig.upstream() as url:
        (work := folder / "work").mkdir()
        env = rig.yuba_environment(folder, url) | {"TERM": "xterm-256color"}
        start_up(yuba, work, env)
        launches = [start_up(yuba, work, env) for _ in range(LAUNCHES)]
        for name in launches[0]:
            times = [each[name] for each in launches]
            print(f"{name:<14}{statistics.median(times) * 1000:5.0f} ms (slowest {max(times) * 1000:.0f})")
        print(f"\n{'CPU for':<14}{'4 KB':>8}{'40 KB':>8}{'160 KB':>8}")
        for name, make in ANSWERS.items():
            costs = (answer(yuba, work, env, make(size)) for size in (4000, 40_000, 160_000))
            print(f"{name:<14}" + "".join(f"{cost:6.2f} s" for cost in costs))
    prompt = statistics.median(each["prompt"] for each in launches)
    rig.conclude([f"The prompt took {prompt:.2f} s, over {TARGET_S} s"] if prompt > TARGET_S else [])


if __name__ == "__main__":
    main()
