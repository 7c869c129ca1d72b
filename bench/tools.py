"""Times each tool through `yuba run`, on a small input and on ones ten and a hundred times larger.

`tool ms` is from the model's call to its result, by the log's own times. The other figures are for the whole
command, and its memory includes its children's. ask_user is left out, since its time is a person's.

`grep against ripgrep` calls the tool in this process, in turns with the ripgrep that it wraps, on two real trees.
"""

import json
import shutil
import statistics
import subprocess
import sys
import sysconfig
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import uvloop

import rig
from yuba.features.coding.searching import grep
from yuba.workspace.paths import open_workspace
from yuba.workspace.processes import Launcher

SCALES = (1, 10, 100)
LINES = 2000
FILES = 200
GREP_RATIO = "grep against ripgrep"
GREP_TARGET = 1.3
PATTERNS = {"few": "class (Workspace|TOMLDocument)", "some": "import os", "many": "self"}
Call = tuple[str, dict[str, Any]]
Event = dict[str, Any]


@dataclass(frozen=True)
class Case:
    name: str
    prepare: Callable[[Path, int], str]
    """Makes the input at a scale, and describes it."""
    calls: Callable[[int], list[Call]]
    """For a scale. The last call is the one that is timed."""
    expected: str
    """What its result must hold."""


def line(number: int) -> str:
    return f"    total_{number:07} = compute(value, {number:07})  # sums\n"


def text(count: int) -> str:
    return "".join(map(line, range(count)))


def big_file(folder: Path, scale: int) -> str:
    size = (folder / "big.py").write_text(text(LINES * scale))
    return f"{size / rig.MB:.1f} MB"


def legacy_file(folder: Path, scale: int) -> str:
    content = text(LINES * scale).replace("sums", "求和并保存").replace("\n", "\r\n")
    size = (folder / "big.py").write_bytes(content.encode("gbk"))
    return f"{size / rig.MB:.1f} MB"


def flat_folder(folder: Path, scale: int) -> str:
    rig.write_small_files(folder, FILES * scale)
    return f"{FILES * scale:,} files"


def tree(folder: Path, scale: int) -> str:
    for number in range(10 * scale):
        (leaf := folder / f"part{number % 10}" / f"leaf{number}").mkdir(parents=True)
        rig.write_small_files(leaf, FILES // 10)
    return f"{FILES * scale:,} files"


def output(_: Path, scale: int) -> str:
    return f"{scale / 2:.1f} MB"


def printing(scale: int) -> str:
    return f"seq 1000000000 | head -c {scale * rig.MB // 2}"


def edit(old: Callable[[str], str]) -> Callable[[int], list[Call]]:
    """Replaces two lines near the end, quoted as `old` spells them."""

    def calls(scale: int) -> list[Call]:
        passage = line(LINES * scale - 5) + line(LINES * scale - 4)
        return [("edit_file", {"path": "big.py", "edits": [{"old": old(passage), "new": "    total = 0\n"}]})]

    return calls


def smaller_file(folder: Path, scale: int) -> str:
    """Within the limits of the tools that parse a file."""
    size = (folder / "big.py").write_text(text(200 * scale).replace("    ", ""))
    return f"{size / rig.MB:.2f} MB"


def on_big(name: str, **arguments: str) -> Callable[[int], list[Call]]:
    return lambda _: [(name, {"path": "big.py", **arguments})]


def data_file(kind: str) -> Callable[[Path, int], str]:
    def prepare(folder: Path, scale: int) -> str:
        names = [f"package{number}" for number in range(200 * scale)]
        content = {
            "json": json.dumps({name: {"version": "1.0", "needs": ["a", "b"]} for name in names}, indent=2),
            "yaml": "".join(f"{name}:\n  version: '1.0'  # why\n  needs: [a, b]\n" for name in names),
            "toml": "".join(f"[{name}]\nversion = '1.0'  # why\nneeds = ['a', 'b']\n" for name in names),
        }
        return f"{(folder / f'big.{kind}').write_text(content[kind]) / rig.MB:.2f} MB"

    return prepare


def set_value(kind: str) -> Callable[[int], list[Call]]:
    return lambda _: [("set_value", {"path": f"big.{kind}", "key": "package150.version", "value": '"2.0"'})]


CASES = (
    Case("read_file, start", big_file, lambda _: [("read_file", {"path": "big.py"})], "total_0000000"),
    Case("read_file, end", big_file, lambda n: [("read_file", {"path": "big.py", "offset": LINES * n})], "999 ="),
    Case("read_file, GBK", legacy_file, lambda _: [("read_file", {"path": "big.py"})], "求和并保存"),
    Case("list_dir", flat_folder, lambda _: [("list_dir", {})], "25 lines"),
    Case("find_files", tree, lambda _: [("find_files", {"pattern": "*.txt"})], "f0.txt"),
    Case("grep, few matches", tree, lambda _: [("grep", {"pattern": "file 007 line 07"})], "f7.txt"),
    Case("grep, every line", tree, lambda _: [("grep", {"pattern": "plain"})], "plain text"),
    Case("grep, count", tree, lambda _: [("grep", {"pattern": "plain", "mode": "count"})], "Total"),
    Case("grep, one file", big_file, lambda _: [("grep", {"pattern": "total_0001999", "context": 3})], "0001996"),
    Case(
        "write_file",
        lambda _, n: f"{len(text(40 * n)) / rig.MB:.2f} MB",
        lambda n: [("write_file", {"path": "new.py", "content": text(40 * n)})],
        "Created",
    ),
    Case("edit_file, exact", big_file, edit(str), "Edited"),
    Case("edit_file, loose", big_file, edit(lambda old: old.replace("    ", "\t")), "Edited"),
    Case("edit_file, miss", big_file, edit(lambda old: old.replace("compute", "calculate")), "Nothing was changed"),
    Case("edit_file, GBK", legacy_file, edit(lambda old: old.replace("sums", "求和并保存")), "Edited"),
    Case("insert_text", smaller_file, on_big("insert_text", anchor="total_0000150", text="pass"), "Edited"),
    Case(
        "replace_regex",
        smaller_file,
        on_big("replace_regex", pattern=r"(7\))  # sums", replacement=r"\1"),
        "replacements",
    ),
    Case("outline", smaller_file, on_big("outline"), "total_0000150"),
    *(Case(f"set_value, {kind}", data_file(kind), set_value(kind), "Edited") for kind in ("json", "yaml", "toml")),
    Case("copy_path", tree, lambda _: [("copy_path", {"source": "part0", "destination": "copy"})], "Copied"),
    Case("run_command", output, lambda n: [("run_command", {"command": printing(n)})], "Exit code 0"),
    Case(
        "read_output",
        output,
        lambda n: [("run_command", {"command": printing(n)}), ("read_output", {"id": "{found}", "offset": 400_000})],
        "Characters 400,000",
    ),
    Case(
        "check_job, with 0.1 s wait",
        output,
        lambda n: [
            ("run_command", {"command": f"sleep 0.6; {printing(n)}", "background": True}),
            ("check_job", {"id": "{found}", "wait": 60}),
        ],
        "Exit code 0",
    ),
)


def run(yuba: str, folder: Path, env: dict[str, str], **directive: Any) -> tuple[rig.Cost, list[Event]]:
    """Gives the model's replies and the tools' results, which come in turns."""
    task = rig.script(find=r'job_\w+|(?<=read_output\(id=")\w+', **directive)
    with tempfile.TemporaryFile() as printed:
        cost = rig.timed([yuba, "run", "--mode", "full", "--json", "--stream"], folder, env, task, printed)
        printed.seek(0)
        events = [json.loads(each) for each in printed]
    return cost, [event for event in events if event.get("type") in ("assistant_message", "tool_finished")]


def time_case(case: Case, scale: int, yuba: str, env: dict[str, str]) -> None:
    with rig.scratch() as folder:
        size = case.prepare(folder, scale)
        cost, (*_, called, result, _) = run(yuba, folder, env, calls=case.calls(scale))
    if case.expected not in result["text"]:
        sys.exit(f"{case.name} on {size} did not give {case.expected!r}, but: {result['text'][:500]}")
    print(f"{case.name:28}{size:>14}{result['at'] - called['at']:10}{cost.seconds:10.2f}{cost.peak_mb:10.0f}")


def time_cases(cases: list[Case], yuba: str) -> None:
    rig.compile_source()
    with rig.scratch() as home, rig.upstream() as base_url:
        env = rig.yuba_environment(home, base_url)
        run(yuba, Path.cwd(), env)  # so that no case pays for making the database
        print(f"{'':28}{'input':>14}{'tool ms':>10}{'whole s':>10}{'peak MB':>10}")
        for case in cases:
            for scale in SCALES:
                time_case(case, scale, yuba, env)


def bare_ripgrep(root: Path, pattern: str) -> tuple[float, int]:
    """Its time and how much it printed. It is told to search the same files as the tool."""
    command = [f"{sysconfig.get_path('scripts')}/rg", "--hidden", "--no-require-git", "-n", "--heading", pattern, "."]
    started = time.perf_counter()
    printed = subprocess.run(command, cwd=root, stdout=subprocess.PIPE, check=True).stdout
    return time.perf_counter() - started, len(printed)


async def compare_grep(trees: dict[str, Path]) -> list[str]:
    """Medians of 41 turns. Gives the cases that miss the target."""
    launcher, missed = Launcher(tuple), []
    print(f"{GREP_RATIO:40}{'output KB':>10}{'rg ms':>10}{'tool ms':>10}{'ratio':>10}")
    for name, root in trees.items():
        context: Any = SimpleNamespace(launcher=launcher, workspace=open_workspace(root, {}, root, ()))
        for amount, pattern in PATTERNS.items():
            bare, wrapped = [], []
            for _ in range(41):
                seconds, size = bare_ripgrep(root, pattern)
                started = time.perf_counter()
                result: Any = await grep.call(context, {"pattern": pattern})
                wrapped.append(time.perf_counter() - started)
                bare.append(seconds)
            if len(result.text) < min(size, 4 * rig.MB) / 2:
                sys.exit(f"grep for {pattern} gave only: {result.text[:500]}")
            base, took = statistics.median(bare), statistics.median(wrapped)
            case = f"{name}, {amount} matches"
            print(f"{case:40}{size / 1000:10.1f}{base * 1000:10.1f}{took * 1000:10.1f}{took / base:10.2f}")
            missed += [f"{case}: {took / base:.2f} times ripgrep"] * (took / base > GREP_TARGET)
    await launcher.close()
    return missed


def time_grep() -> list[str]:
    with rig.scratch() as folder:
        trees = {}
        for name, source in (("small", rig.ROOT / "src"), ("large", Path(sysconfig.get_path("purelib")))):
            root = shutil.copytree(source, folder / name, ignore=shutil.ignore_patterns("__pycache__", "static"))
            trees[f"{sum(path.is_file() for path in root.rglob('*')):,} files"] = root
        return uvloop.run(compare_grep(trees))


def main() -> None:
    parser = rig.parser(__doc__)
    parser.add_argument("only", nargs="?", default="", help="the start of a case's name")
    options = parser.parse_args()
    cases = [case for case in CASES if case.name.startswith(options.only)]
    compared = GREP_RATIO.startswith(options.only)
    if not cases and not compared:
        parser.error(f"no case's name starts with {options.only}")
    if cases:
        time_cases(cases, options.yuba)
    if compared:
        rig.conclude(time_grep())


if __name__ == "__main__":
    main()
