import asyncio
import os
import random
import shlex

import pytest

from tests.support.agent import soon
from tests.support.provider import Reply, call, say
from tests.support.trees import git, plant, repository, tree
from yuba.accounts.users import OWNER
from yuba.core.commands import Cancel
from yuba.core.errors import Conflict, NotFound
from yuba.core.events import FilesChanged
from yuba.runtime.files.undo import redo

LINES = "".join(f"line {number}\n" for number in range(1, 11))


def edit(path, old, new):
    return ("edit_file", {"path": path, "edits": [{"old": old, "new": new}]})


def change(path, old, new):
    path.write_text(path.read_text().replace(old, new))


async def settle_clock():
    """A left-out folder counts as changed if it was touched within a tick of the command's start."""
    await asyncio.sleep(0.03)


async def test_whatever_a_command_did_is_undone_and_redone(chat, workspace):
    plant(workspace, {"a.txt": "a", "old/b.txt": "b", ".env": "KEY=1", ".gitignore": ".env\n", "run.sh": "true"})
    plant(workspace, {"image.bin": bytes(range(256)), "中文 名.txt": "名"})
    (workspace / "link").symlink_to("a.txt")
    (workspace / "empty").mkdir()
    before = tree(workspace)
    await chat.sh(
        "echo more >> a.txt; mv old new; rm .env 中文*; chmod +x run.sh; printf '\\0\\1' > image.bin; "
        "ln -sfn /nowhere/ link; rmdir empty; mkdir -p deep/er; echo x > deep/er/c; echo y > $'bad\\xff'"
    )
    after = tree(workspace)

    result = await chat.undo(last=True)
    assert tree(workspace) == before
    assert result.restored == [
        *(".env", "a.txt", "bad\ufffd", "deep/er/c", "empty", "image.bin", "link", "new/b.txt", "old/b.txt", "run.sh"),
        "中文 名.txt",
    ]
    assert (result.conflicts, result.not_covered, result.uncertain) == ([], [], [])
    assert (await chat.undo()).restored == []
    await redo(chat.runtime, chat.conversation)
    assert tree(workspace) == after
    with pytest.raises(Conflict, match="nothing to redo"):
        await redo(chat.runtime, chat.conversation)


async def test_the_users_later_work_and_commits_are_left_alone(chat, provider, workspace):
    repository(workspace, {"a": LINES, "b": LINES, "c": LINES})
    provider.script(Reply(calls=[edit(name, "line 2\n", "agent\n") for name in "abc"]))
    await chat.run()
    change(workspace / "b", "agent", "agent and user")
    change(workspace / "c", "line 3", "user")
    plant(workspace, {"notes.txt": "mine", "d": "committed"})
    git(workspace, "add", "d")
    git(workspace, "commit", "-qm", "Second")
    history = tree(workspace / ".git")

    result = await chat.undo(last=True)
    assert (result.restored, result.conflicts) == (["a", "c"], ["b"])
    assert "same place" in result.reasons["b"]
    assert (workspace / "a").read_text() == LINES
    assert (workspace / "b").read_text() == LINES.replace("line 2", "agent and user")
    assert (workspace / "c").read_text() == LINES.replace("line 3", "user")
    assert (workspace / "notes.txt").read_text() == "mine"
    assert tree(workspace / ".git") == history

    change(workspace / "b", "agent and user", "agent")
    assert (await chat.undo(last=True)).restored == ["b"]


async def test_an_edit_by_the_user_between_two_steps_is_neither_shown_nor_undone(start_chat, provider, workspace):
    chat = await start_chat("ask")
    plant(workspace, {"a": LINES})
    provider.script(
        Reply(calls=[edit("a", "line 1\n", "one\n")]), call("run_command", command="sed -i 's/line 9/nine/' a")
    )
    run = await chat.send()
    await chat.answer(run, "once")
    await chat.request(run)
    change(workspace / "a", "line 5", "user")
    plant(workspace, {"mine": "x"})
    await chat.answer(run, "once")
    await chat.ended(run)

    [file] = (await chat.review(run_id=run.id)).files
    assert (file.path, file.added, file.removed) == ("a", 2, 2)
    assert "+user" not in file.diff
    await chat.undo(run_id=run.id)
    assert (workspace / "a").read_text() == LINES.replace("line 5", "user")
    assert (workspace / "mine").exists()


@pytest.mark.parametrize(
    ("command", "meddle"),
    [
        ("echo new > made", lambda root: (root / "made").write_text("new\nand mine\n")),
        ("rm a", lambda root: (root / "a").write_text("another file")),
        ("echo more >> a", lambda root: (root / "a").unlink()),
        ("printf '\\0x\\nline\\n' > a", lambda root: (root / "a").write_bytes(b"\0x\nline\nmine\n")),
        ("mkdir made", lambda root: (root / "made/mine").write_text("x")),
    ],
)
async def test_what_cannot_be_merged_is_reported_and_left(chat, workspace, command, meddle):
    plant(workspace, {"a": LINES})
    await chat.sh(command)
    meddle(workspace)
    before = tree(workspace)
    result = await chat.undo()
    assert (result.restored, len(result.conflicts)) == ([], 1)
    assert tree(workspace) == before


async def test_undo_never_writes_through_a_folder_that_became_a_link(chat, workspace, tmp_path):
    plant(workspace, {"sub/a": "old"})
    await chat.sh("rm sub/a")
    (workspace / "sub").rmdir()
    (outside := tmp_path / "outside").mkdir()
    (workspace / "sub").symlink_to(outside)
    assert (await chat.undo()).conflicts == ["sub/a"]
    assert tree(outside) == {}


async def test_hard_links_stay_linked_and_a_new_one_does_not_spoil_its_twin(chat, workspace):
    plant(workspace, {"a": "shared", "c": "c", "d": "d"})
    os.link(workspace / "a", workspace / "b")
    await chat.sh("echo changed > a; ln -f c d")
    await chat.undo()
    assert [(workspace / name).read_text() for name in "abcd"] == ["shared", "shared", "c", "d"]
    assert (workspace / "a").samefile(workspace / "b")


async def test_a_file_a_run_or_the_conversation_can_be_undone(chat, workspace):
    plant(workspace, {"a": LINES})
    first = await chat.sh("sed -i 's/line 1$/first/' a; mkdir pkg; echo 1 > pkg/one; echo 2 > two")
    await chat.sh("sed -i 's/line 9/second/' a")
    await chat.sh("echo 3 > three")

    assert (await chat.undo(paths=("./pkg/one",))).restored == ["pkg/one"]
    assert not (workspace / "pkg").exists()
    assert (await chat.undo(run_id=first)).restored == ["a", "two"]
    assert (workspace / "a").read_text() == LINES.replace("line 9", "second")
    assert {file.path: file.undone for file in (await chat.review()).files} == {
        "a": False,
        "pkg/one": True,
        "three": False,
        "two": True,
    }
    with pytest.raises(NotFound, match="nosuch is not among these changes"):
        await chat.undo(paths=("nosuch",))
    await chat.undo()
    assert list(tree(workspace)) == ["a"]
    assert (workspace / "a").read_text() == LINES


async def test_the_model_is_told_what_was_undone(chat, provider):
    await chat.use("write_file", path="a.txt", content="x")
    await chat.undo()
    await chat.run("Next.")
    assert "The user undid the changes to a.txt." in provider.requests[-1]["messages"][-1]["content"]
    await chat.run("Again.")
    assert provider.requests[-1]["messages"][-1]["content"] == "Again."


async def test_what_is_left_out_is_reported_only_when_it_changes(start_chat, workspace):
    chat = await start_chat(YUBA_UNDO_FILE_MB="1")
    plant(workspace, {"node_modules/p/index.js": "1", "env/pyvenv.cfg": "", "env/lib/x.py": "1", "dist/x": "1"})
    plant(workspace, {"src/build/x.py": "1", ".gitignore": "/dist/\n", "huge": bytes(2**20 + 1)})
    await settle_clock()
    quiet = await chat.sh("cat node_modules/p/index.js; echo 2 > src/build/x.py")
    assert (await chat.review(run_id=quiet)).not_covered == []
    loud = await chat.sh("echo 2 > node_modules/p/index.js; rm env/lib/x.py; echo 2 > dist/x; echo >> huge")
    assert (await chat.review(run_id=loud)).not_covered == ["dist", "env", "huge", "node_modules"]

    result = await chat.undo()
    assert (result.restored, result.not_covered) == (["src/build/x.py"], ["dist", "env", "huge", "node_modules"])
    assert (workspace / "huge").stat().st_size == 2**20 + 2


async def test_a_folder_that_stops_being_left_out_is_not_taken_for_new(chat, workspace):
    plant(workspace, {"build/precious": "1", ".gitignore": "build\n"})
    await chat.sh("rm .gitignore")
    assert (await chat.undo()).restored == [".gitignore"]
    assert (workspace / "build/precious").exists()


async def test_an_edit_by_a_file_tool_is_covered_even_where_snapshots_are_not(chat, provider, workspace):
    plant(workspace, {"node_modules/p/index.js": "old\n"})
    provider.script(Reply(calls=[edit("node_modules/p/index.js", "old", "new")]))
    await chat.run()
    assert (await chat.undo()).restored == ["node_modules/p/index.js"]
    assert (workspace / "node_modules/p/index.js").read_text() == "old\n"


async def test_an_edit_that_failed_is_not_listed(chat, provider, workspace):
    plant(workspace, {"a": "old"})
    (workspace / "a").chmod(0o444)
    provider.script(Reply(calls=[edit("a", "old", "new")]))
    await chat.run()
    assert "read-only" in provider.results()[-1]
    assert (await chat.review()).files == []


async def test_credentials_in_the_workspace_are_never_copied(start_chat, env, tmp_path):
    plant(tmp_path / "user", {".ssh/id_ed25519": "PRIVATE-KEY-BYTES", "notes": "PUBLIC-NOTE-BYTES"})
    chat = await start_chat()
    await chat.configure(workspace=env["HOME"])
    await chat.sh("echo > new")
    stored = b"".join(path.read_bytes() for path in (tmp_path / "home/snapshots").rglob("objects.db*"))
    assert b"PUBLIC-NOTE-BYTES" in stored
    assert b"PRIVATE-KEY-BYTES" not in stored


async def test_changes_made_while_another_run_wrote_need_confirming(start_chat, provider, workspace):
    slow, quick = await start_chat(name="slow"), await start_chat(name="quick")
    provider.script(call("run_command", command="touch began; until [ -e theirs ]; do sleep .01; done"))
    run = await slow.send("Slow.")
    await soon((workspace / "began").exists)
    await quick.use("write_file", path="theirs", content="x")
    await slow.ended(run)

    result = await slow.undo()
    assert (result.restored, result.uncertain) == ([], ["began", "theirs"])
    assert (await quick.undo()).restored == ["theirs"]
    assert "began" in (await slow.undo(uncertain=True, paths=result.selection.paths)).restored
    assert tree(workspace) == {}


async def test_a_background_jobs_changes_are_uncertain_and_an_edit_beside_it_is_not(chat, workspace):
    job = await chat.sh("until [ -e go ]; do sleep .01; done; echo late > late; sleep 200", background=True)
    edited = (await chat.use("write_file", path="go", content="x")).run_id
    await soon((workspace / "late").exists)
    assert [(file.path, file.uncertain) for file in (await chat.review(run_id=job)).files] == [("late", True)]
    assert [(file.path, file.uncertain) for file in (await chat.review(run_id=edited)).files] == [("go", False)]
    result = await chat.undo()
    assert (result.restored, result.uncertain) == (["go"], ["late"])


async def test_a_stopped_command_is_covered_and_undo_waits_for_the_run(chat, provider, workspace):
    provider.script(call("run_command", command="touch made; sleep 200"))
    run = await chat.send()
    await soon((workspace / "made").exists)
    with pytest.raises(Conflict, match="A run is going"):
        await chat.undo()
    await chat.submit(Cancel(run.id))
    await chat.ended(run)
    assert (await chat.undo()).restored == ["made"]


async def test_the_oldest_changes_are_collected_to_stay_under_the_cap(start_chat, workspace):
    chat = await start_chat(YUBA_UNDO_CAP_MB="2")
    runs = [await chat.sh("head -c 200000 /dev/urandom > data") for _ in range(14)]
    tracker = chat.runtime.services.tracker(OWNER)
    await tracker.collect(grace_ms=0)
    assert tracker.snapshots.objects.size() <= 2 * 2**20
    results = [await chat.undo(run_id=run_id) for run_id in reversed(runs)]
    undone = sum(result.restored == ["data"] for result in results)
    assert 5 <= undone < 10
    assert results[undone].not_covered == ["data"]
    assert (workspace / "data").stat().st_size == 200000


async def test_a_review_has_the_diffs_and_gits_counts_and_runs_nothing_of_the_repositorys(chat, workspace):
    repository(workspace, {"a": LINES, "b": "moved\n", "c": "x", ".gitattributes": "* filter=spy\n"})
    await chat.sh("sed -i 's/line 2/LINE 2/' a; mv b d; chmod +x c; printf '\\0' > e")
    for key in ("filter.spy.clean", "core.fsmonitor"):
        git(workspace, "config", key, f"touch {workspace}/ran; cat")
    found = await chat.review(last=True)
    assert [(each.path, each.status, each.kind, each.moved_from, each.modes) for each in found.files] == [
        ("a", "changed", "text", None, None),
        ("b", "removed", "text", None, None),
        ("c", "changed", "text", None, "644 → 755"),
        ("d", "added", "text", "b", None),
        ("e", "added", "binary", None, None),
    ]
    assert "-line 2\n+LINE 2" in found.files[0].diff
    assert (found.git.branch, found.git.tracked, found.git.untracked) == ("main", 3, 2)
    assert not (workspace / "ran").exists()


async def test_a_command_that_changes_nothing_records_nothing(chat, workspace):
    plant(workspace, {"a": "x"})
    await chat.sh("cat a; touch a")
    assert await chat.events(FilesChanged) == []
    assert (await chat.review()).git is None


NAMES = ("a", "b", "c.txt", "d/a", "d/b", "d/e/f", "d", "d/e", "g", "空 格")
COMMANDS = (
    "echo {n} >> {a}",
    "head -c {n} /dev/urandom > {a}",
    "rm -rf {a}",
    "mv {a} {b}",
    "cp -RP {a} {b}",
    "mkdir -p {a}",
    "rm -rf {a}; mkdir -p {a}; echo {n} > {a}/inner",
    "rm -rf {a}; echo {n} > {a}",
    "rm -rf {a}; ln -s {b} {a}",
    "rm -rf {a}; ln {b} {a}",
    "chmod 7{m} {a}",
    ": > {a}",
    "touch -r {a} {a}.time; tr a-y b-z < {a} 1<> {a}; touch -r {a}.time {a}",
)


def random_call(dice):
    a, b = dice.sample(NAMES, 2)
    if dice.random() < 0.25:
        return dice.choice(
            [("write_file", {"path": a, "content": LINES}), edit(a, "line 5\n", f"{dice.random()}\nline 5\n")]
        )
    fill = {"n": dice.randrange(3000), "m": dice.choice(["00", "55", "44"])}
    parts = [
        each.format(a=shlex.quote(a), b=shlex.quote(b), **fill) for each in dice.sample(COMMANDS, dice.randint(1, 2))
    ]
    return ("run_command", {"command": "; ".join(parts)})


@pytest.mark.parametrize("seed", range(12))
async def test_random_changes_are_undone_byte_for_byte(chat, provider, workspace, seed):
    dice = random.Random(seed)
    plant(workspace, {"a": LINES, "c.txt": LINES.replace("\n", "\r\n"), "d/a": LINES, "d/e/f": b"\0\xff", "空 格": ""})
    states, runs = [tree(workspace)], []
    for _ in range(4):
        provider.script(Reply(calls=[random_call(dice) for _ in range(4)]), say("Done."))
        run = await chat.run()
        assert run.status == "done"
        runs.append(run.id)
        states.append(tree(workspace))
    final = states.pop()
    assert final != states[0]

    assert (await chat.undo()).conflicts == []
    assert tree(workspace) == states[0]
    await redo(chat.runtime, chat.conversation)
    assert tree(workspace) == final
    while runs:
        await chat.undo(run_id=runs.pop())
        assert tree(workspace) == states.pop()
