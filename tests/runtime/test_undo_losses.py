"""An undo never takes away the last trace of what it cannot bring back."""

import os

import pytest

from tests.support.trees import plant, repository, tree
from yuba.accounts.users import OWNER
from yuba.core.changes import PathChange, State
from yuba.core.errors import Conflict
from yuba.runtime.files.undo import LAST_TRACE, redo
from yuba.workspace.snapshots.objects import Objects
from yuba.workspace.snapshots.replay import replay, state_of

HUGE = b"log line\n" * 150_000


@pytest.fixture
async def chat(start_chat, workspace):
    plant(workspace, {"log": HUGE, "dist/app": "built", ".gitignore": "/dist\n", "node_modules/p/index.js": "p"})
    os.utime(workspace / "node_modules/p/index.js", (1e9, 1e9))
    return await start_chat(YUBA_UNDO_FILE_MB="1")


@pytest.mark.parametrize(
    ("commands", "kept"),
    [
        (["gzip log"], "log.gz"),
        (["gzip -k log", "rm log"], "log.gz"),
        (["mv dist release"], "release/app"),
        (["mv node_modules/p vendored"], "vendored/index.js"),
    ],
)
async def test_what_came_of_something_without_a_copy_is_removed_only_on_confirmation(chat, workspace, commands, kept):
    for command in [*commands, "echo new > later"]:
        await chat.sh(command)
    result = await chat.undo()
    assert (result.restored, result.uncertain, result.conflicts) == (["later"], [kept], [])
    assert result.reasons == {kept: LAST_TRACE}
    assert (workspace / kept).exists()
    assert kept in (await chat.undo(uncertain=True, paths=result.selection.paths)).restored
    assert not (workspace / kept.partition("/")[0]).exists()


async def test_a_moved_file_stays_if_its_old_place_is_taken(chat, workspace):
    plant(workspace, {"a": "precious"})
    await chat.sh("mv a b; echo other > other")
    plant(workspace, {"a": "mine"})
    result = await chat.undo()
    assert (result.restored, result.conflicts, result.uncertain) == (["other"], ["a"], ["b"])
    assert (workspace / "b").read_text() == "precious"


async def test_a_move_whose_copy_was_collected_waits_and_can_be_redone(chat, workspace):
    plant(workspace, {"only": "the only one"})
    await chat.sh("mv only renamed")
    objects = chat.runtime.services.tracker(OWNER).snapshots.objects
    objects.drop_heads(workspace, pinned_too=True)
    objects.remove(objects.sizes(), 2**62)
    result = await chat.undo()
    assert (result.restored, result.not_covered, result.uncertain) == ([], ["only"], ["renamed"])
    await chat.undo(uncertain=True)
    await redo(chat.runtime, chat.conversation)
    assert (workspace / "renamed").read_text() == "the only one"


async def test_huge_files_and_left_out_folders_move_back(chat, workspace):
    (workspace / "p").mkdir()
    repository(workspace / "p", {"src/a": "a", "node_modules/x": "x", "src/node_modules/y": "y"})
    before = tree(workspace)
    await chat.sh("mv p q; mv log q/old.log")
    after = tree(workspace)
    result = await chat.undo()
    assert (result.conflicts, result.uncertain, result.not_covered) == ([], [], [])
    assert tree(workspace) == before
    await redo(chat.runtime, chat.conversation)
    assert tree(workspace) == after


async def test_a_folder_stays_covered_when_an_environment_is_made_in_it(chat, workspace):
    plant(workspace, {"tools/a.py": "mine"})
    before = tree(workspace)
    await chat.sh("cd tools; echo home > pyvenv.cfg; rm a.py")
    await chat.undo()
    assert tree(workspace) == before


def test_what_was_made_unreadable_gets_its_mode_back(workspace, tmp_path):
    plant(workspace, {"same": "x", "changed": "x", "folder/a": "x"})
    was = {path: state_of(path) for path in workspace.iterdir()}
    plant(workspace, {"changed": "y"})
    for path in was:
        path.chmod(0)
    result = replay(Objects(tmp_path / "store"), [PathChange(path, State("uncovered"), was[path]) for path in was])
    assert (result.done, result.not_covered) == ({workspace / "same"}, {workspace / "changed", workspace / "folder"})
    assert [state_of(path).mode for path in was] == [state.mode for state in was.values()]


async def test_a_workspace_that_has_gone_is_not_made_again(chat, workspace):
    await chat.sh("rm .gitignore")
    workspace.rename(workspace.with_name("moved"))
    with pytest.raises(Conflict, match="is gone"):
        await chat.undo()
    assert not workspace.exists()


async def test_a_conflict_offers_the_way_to_the_run_before(chat, workspace):
    await chat.sh("echo z > z")
    await chat.sh("echo b > b")
    plant(workspace, {"b": "mine"})
    [choice] = (await chat.slash("/undo")).choices
    assert (await chat.slash(choice.line)).rows == [["✓", "z", ""]]
    assert (await chat.slash("/undo")).choices == []
