"""`yuba run`'s changes, and `yuba diff`, `undo`, `redo` and `apply`."""

import json
import subprocess

from tests.support.processes import YUBA, eventually
from tests.support.provider import call, say

WRITE = ("run", "--mode", "full", "-m")


def test_a_runs_changes_are_summed_up_shown_undone_and_redone(yuba, provider, workspace):
    assert "No conversation has changed" in yuba("undo").stderr
    (workspace / "a").write_text("one\n")
    provider.script(call("run_command", command="echo two >> a; echo new > b", purpose="Add lines"))
    done = yuba(*WRITE, "Go")
    assert done.stdout == "Done.\n"
    assert all(
        text in done.stderr for text in ("sandbox", "The model says: Add lines", "M  a  +1 -0", "yuba undo -s conv_")
    )
    assert yuba("diff", "a").stdout == "--- a/a\n+++ b/a\n@@ -1 +1,2 @@\n one\n+two\n"
    assert json.loads(yuba("undo", "b", "--json").stdout)["restored"] == ["b"]
    assert yuba("undo").returncode == 0
    assert {path.name: path.read_text() for path in workspace.iterdir()} == {"a": "one\n"}
    assert "nothing to undo" in yuba("undo").stderr
    assert yuba("redo").returncode == 0
    assert (workspace / "a").read_text() == "one\ntwo\n"


def test_undo_takes_one_run_or_all_and_exits_1_on_a_conflict(yuba, provider, workspace):
    results = []
    for name in "abc":
        provider.script(call("write_file", path=name, content="x\n"), say("Done."))
        results.append(json.loads(yuba(*WRITE, name, "-s", "job", "--json").stdout))
    assert [each["path"] for each in results[0]["changes"]["files"]] == ["a"]
    yuba("undo", "--run", results[0]["run_id"])
    assert sorted(path.name for path in workspace.iterdir()) == ["b", "c"]
    (workspace / "c").write_text("mine\n")
    undone = yuba("undo", "-s", "job", "--all")
    assert (undone.returncode, "conflict" in undone.stdout) == (1, True)
    assert {path.name: path.read_text() for path in workspace.iterdir()} == {"c": "mine\n"}


def test_uncertain_changes_are_undone_only_when_that_is_asked_for(yuba, provider, workspace):
    provider.script(
        call("run_command", command="until [ -e a ]; do sleep 0.05; done", background=True),
        call("run_command", command="touch a"),
    )
    assert "uncertain" in yuba(*WRITE, "Go").stderr
    left = yuba("undo")
    assert (left.returncode, "--uncertain" in left.stderr, (workspace / "a").exists()) == (1, True, True)
    assert (yuba("undo", "--uncertain").returncode, (workspace / "a").exists()) == (0, False)


def test_undo_finds_the_run_that_was_killed(yuba, provider, workspace, env):
    provider.script(call("write_file", path="wanted", content="x"), say("Done."))
    yuba(*WRITE, "Earlier")
    provider.script(call("run_command", command="touch a; sleep 200"))
    with subprocess.Popen([*YUBA, *WRITE, "Go"], env=env, cwd=workspace, stdin=subprocess.DEVNULL) as killed:
        eventually((workspace / "a").exists)
        killed.kill()
    yuba("undo", "--uncertain")
    assert [path.name for path in workspace.iterdir()] == ["wanted"]


def test_scratch_changes_wait_for_apply(yuba, provider, workspace):
    provider.script(call("write_file", path="a", content="x\n"))
    assert "yuba apply" in yuba(*WRITE, "Go", "--scratch").stderr
    assert "+x" in yuba("diff").stdout
    assert not (workspace / "a").exists()
    assert yuba("apply").returncode == 0
    assert (workspace / "a").read_text() == "x\n"
    assert yuba("apply").returncode == 1


def test_plan_mode_is_on_exactly_when_the_flag_is_given(yuba, provider, workspace):
    write = call("write_file", path="a", content="x")
    provider.script(write, say("The plan."), write)
    planned = yuba(*WRITE, "Plan", "--plan", "-s", "job")
    assert (planned.stdout, (workspace / "a").exists()) == ("The plan.\n", False)
    assert "To carry it out" in planned.stderr
    yuba("run", "-s", "job", "-m", "Carry out the plan")
    assert (workspace / "a").exists()


def test_named_roots(yuba, provider, tmp_path):
    for name in ("docs", "lib"):
        (tmp_path / name).mkdir()
        (tmp_path / name / "a").write_text(f"in {name}")
    provider.script(call("read_file", path="docs:a"), call("read_file", path="lib:a"))
    yuba("run", "-m", "Go", "--root", "docs=../docs", "--root", f"lib={tmp_path}/lib")
    assert provider.results() == ["1\tin docs", "1\tin lib"]
    assert yuba("run", "-m", "Go", "--root", "docs").returncode == 2
