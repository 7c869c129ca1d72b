import pytest

from tests.support.trees import git, plant, repository, tree
from yuba.accounts.users import OWNER
from yuba.core.errors import BadInput, Conflict
from yuba.runtime import forks
from yuba.runtime.files.scratch import Scratch
from yuba.store import conversations
from yuba.workspace import copies

LINES = "".join(f"line {number}\n" for number in range(1, 10))


@pytest.fixture
async def scratch(chat, workspace):
    repository(workspace, {"a": LINES, "b": LINES, "gone": "x"})
    await chat.slash("/workspace-mode scratch")
    return Scratch(chat.runtime, await chat.now())


async def pending(scratch):
    return [file.path for file in (await scratch.review()).files]


async def test_the_project_changes_only_when_the_reviewed_diff_is_applied(chat, scratch, workspace):
    before = tree(workspace)
    await chat.sh("sed -i 's/line 1/one/' a b; rm gone; mkdir d; echo new > d/new; git log -1")
    assert (await chat.use("write_file", path=str(workspace / "direct"), content="")).outcome == "denied"
    assert tree(workspace) == before

    shown = await chat.slash("/apply")
    assert "+one" in shown.diff
    assert tree(workspace) == before
    (workspace / "a").write_text(LINES.replace("line 9", "mine"))
    (workspace / "b").write_text(LINES.replace("line 1", "mine"))
    applied = await chat.slash(shown.choices[0].line)
    assert [row[:2] for row in applied.rows] == [["conflict", "b"], ["✓", "a"], ["✓", "d/new"], ["✓", "gone"]]
    assert (workspace / "a").read_text() == LINES.replace("line 9", "mine").replace("line 1", "one")
    assert await pending(scratch) == ["b"]

    await chat.slash("/undo")
    assert git(workspace, "status", "--porcelain").split() == ["M", "a", "M", "b"]
    assert await pending(scratch) == ["a", "b", "d/new", "gone"]


async def test_a_review_that_is_out_of_date_applies_nothing(chat, scratch, workspace):
    await chat.sh("echo 1 > new")
    version = (await scratch.review()).version
    await chat.sh("echo 2 > new")
    with pytest.raises(Conflict, match="Review it again"):
        await scratch.apply(version)
    assert not (workspace / "new").exists()


async def test_a_file_can_be_applied_changed_again_and_taken_back(chat, scratch, workspace):
    await chat.sh("echo 1 > new; echo 1 > other")
    assert (await scratch.apply(None, ("new",))).restored == ["new"]
    await chat.sh("echo 2 > new")
    await scratch.apply(None, ("new",))
    assert ((workspace / "new").read_text(), await pending(scratch)) == ("2\n", ["other"])
    await chat.sh("rm new other")
    await scratch.apply(None)
    assert git(workspace, "status", "--porcelain") == ""


async def test_unapplied_changes_are_kept_until_they_are_discarded(chat, scratch, workspace, tmp_path):
    await chat.sh("echo 1 > new")
    assert "still has changes" in (await chat.slash("/workspace-mode project")).text
    with pytest.raises(Conflict, match="Apply or discard"):
        await chat.configure(workspace=str(tmp_path / "user"))
    await chat.slash("/workspace-mode scratch")
    assert await pending(scratch) == ["new"]
    plant(workspace, {"later": "x"})
    await chat.slash((await chat.slash("/discard")).choices[0].line)
    assert (await pending(scratch), (await chat.review()).files) == ([], [])
    await chat.sh("test -e later")
    await forks.delete(chat.runtime, await chat.now())
    assert list((tmp_path / "home/users" / OWNER / "scratch").iterdir()) == []


async def test_other_roots_and_absolute_links_do_not_lead_back_to_real_files(start_chat, workspace, tmp_path):
    chat = await start_chat(YUBA_SANDBOX="0")
    plant(workspace, {"a": "real"})
    (workspace / "link").symlink_to(workspace / "a")
    await chat.configure(scratch=True, roots={"other": str(tmp_path / "user")})
    await chat.sh("echo changed > link")
    assert (workspace / "a").read_text() == "real"
    assert "read-only" in (await chat.use("write_file", path="other:x", content="")).text


async def test_a_workspace_too_large_to_copy_leaves_no_conversation_on_the_real_files(chat, workspace, monkeypatch):
    plant(workspace, {"a": "", "b": ""})
    monkeypatch.setattr(copies, "MAX_FILES", 1)
    with pytest.raises(BadInput, match="too much to copy"):
        await chat.runtime.open_conversation(OWNER, name="copy", workspace=str(workspace), scratch=True)
    assert await chat.read(lambda tx: conversations.named(tx, "copy")) is None


@pytest.mark.parametrize(
    "command", ["git -c user.name=A -c user.email=a@example.com commit --allow-empty -m x", "truncate -s 17M big"]
)
async def test_commits_and_huge_files_keep_the_copy(chat, scratch, command):
    await chat.sh(command)
    copy = chat.runtime.services.scratch_folder(OWNER, chat.conversation.id)
    assert str(copy) in (await chat.slash("/workspace-mode project")).text
    assert copy.is_dir()


async def test_undoing_an_application_leaves_what_the_user_had_made_too(chat, scratch, workspace):
    await chat.sh("echo same > n; echo other > m")
    (workspace / "n").write_text("same\n")
    await scratch.apply(None)
    assert await pending(scratch) == []
    assert (await chat.undo(last=True)).restored == ["m"]
    assert (workspace / "n").exists()


async def test_scratch_mode_waits_for_a_job_in_the_project(chat):
    await chat.sh("touch began; sleep 200", background=True)
    with pytest.raises(Conflict, match="background job"):
        await chat.slash("/workspace-mode scratch")
