import subprocess

import pytest

from tests.isolation.members import join
from tests.support.agent import soon
from tests.support.provider import call
from yuba.core.errors import Refused
from yuba.core.events import Noted, ToolFinished
from yuba.runtime import forks
from yuba.workspace import files
from yuba.workspace.paths import Workspace


async def refusal(work):
    with pytest.raises(Refused) as caught:
        await work
    return str(caught.value)


async def test_a_member_works_in_their_own_folder_whatever_the_setting_says(start_member, host, tmp_path):
    ann = await start_member(YUBA_WORKSPACE=str(host))
    assert ann.root == tmp_path.resolve() / "home/users/ann/workspace"
    (ann.root / "inner").mkdir()
    await ann.slash("/roots add inner ~/inner")
    await ann.slash("/workspace inner")
    assert (await ann.now()).workspace == str(ann.root / "inner")


async def test_every_other_folder_is_refused_in_the_same_words_whether_or_not_it_exists(ann, host):
    bob = await join(ann, "bob")
    (ann.root / "link").symlink_to(host)
    (host / "back").symlink_to(ann.root)
    answers = set()
    for folder in map(
        str, (host, host / "none", host / "notes.py", host / "back", bob.root, "..", "link", "link ", "/")
    ):
        answers.add(await refusal(ann.configure(workspace=folder)))
        answers.add(await refusal(ann.configure(roots={"more": folder})))
        answers.add(await refusal(ann.runtime.open_conversation("ann", workspace=folder, scratch=True)))
        answers.add(await refusal(ann.slash(f"/workspace {folder}")))
        answers.add(await refusal(ann.slash(f"/roots add more {folder}")))
    assert len(answers) == 1


async def test_nothing_above_the_workspace_or_behind_a_link_is_seen(ann, host, tmp_path):
    subprocess.run(["git", "init", "-q", tmp_path], check=True)
    (tmp_path / "AGENTS.md").write_text("operators_secret")
    (tmp_path / ".gitignore").write_text("mine.py\n")
    (ann.root / "mine.py").write_text("def mine(): ...\n")
    (ann.root / "CLAUDE.md").symlink_to(host / "notes.py")
    (ann.root / "linked.py").symlink_to(host / "notes.py")
    (ann.root / ".yuba").symlink_to(host)
    (host / "config.toml").write_text("allow_commands = []")
    assert (await ann.use("grep", pattern="def ")).text == "mine.py\n1:def mine(): ..."
    assert "No symbol matches" in (await ann.use("find_symbol", query="operators_secret")).text
    assert "mine.py:1" in (await ann.use("find_symbol", query="mine")).text
    assert (await ann.use("read_file", path="linked.py")).outcome == "denied"
    assert "operators_secret" not in "".join(each.text for each in await ann.events(Noted))
    assert "has no" in (await ann.slash("/trust")).text
    assert (await ann.review()).git is None

    (ann.root / ".git").write_text(f"gitdir: {tmp_path}/.git\n")
    assert (await ann.review()).git is None
    (ann.root / ".git").unlink()
    await ann.sh("git init -q -b own")
    assert (await ann.review()).git.branch == "own"


async def test_a_former_admins_conversations_lose_the_host_and_can_move_on(chat, host):
    eve = await join(chat, "eve", "admin", workspace=str(host))
    copy = await join(chat, "eve", workspace=str(host), scratch=True)
    await eve.use("write_file", path="made", content="as an admin")
    await eve.demote()
    for each in (eve, copy):
        assert (await each.run()).error.kind == "not_own"
        for line in ("/rules", "/trust", "/index", "/init", "/context hello there"):
            await refusal(each.slash(line))
    await refusal(eve.undo())
    await refusal(copy.slash("/discard yes"))
    await forks.delete(copy.runtime, copy.conversation)

    await eve.configure(workspace="~")
    assert (await eve.undo()).conflicts == [str(host / "made")]
    assert (host / "made").read_text() == "as an admin"
    assert (await eve.run()).status == "done"


async def test_a_call_that_waited_while_its_admin_was_made_a_member_does_not_run(chat, host):
    eve = await join(chat, "eve", "admin", workspace=str(host), mode="ask")
    chat.provider.script(call("run_command", command="touch ran"))
    await eve.request(run := await eve.send())
    await eve.demote()
    await eve.answer(run, "once")
    await eve.ended(run)
    assert not (host / "ran").exists()
    assert (await eve.events(ToolFinished))[-1].outcome == "denied"


async def test_a_former_admins_jobs_are_ended(chat, host):
    eve = await join(chat, "eve", "admin", workspace=str(host))
    await eve.sh("sleep 100", background=True)
    await eve.demote()
    await soon(lambda: not chat.runtime.services.jobs.listed(eve.conversation.id)[0].running)


async def test_a_members_file_tools_undo_and_scratch_mode_work(ann):
    await ann.use("write_file", path="src/a.py", content="def one():\n    return 1\n")
    await ann.sh("echo '# more' >>src/a.py && touch src/b")
    for tool, arguments in {
        "edit_file": {"path": "src/a.py", "edits": [{"old": "1", "new": "2"}]},
        "replace_regex": {"path": "src", "pattern": "2", "replacement": "3"},
        "outline": {"path": "src/a.py"},
        "copy_path": {"source": "src", "destination": "lib"},
        "move_path": {"source": "lib/a.py", "destination": "c.py"},
        "remove_path": {"path": "lib", "recursive": True},
        "list_dir": {},
    }.items():
        assert (result := await ann.use(tool, **arguments)).outcome == "ok", result.text
    await ann.configure(scratch=True)
    assert "No such file" in await ann.says(f"echo copy >c.py; ls {ann.root}")
    await ann.slash((await ann.slash("/apply")).choices[0].line)
    assert (ann.root / "c.py").read_text() == "copy\n"
    await ann.configure(scratch=False)
    assert not (await ann.undo()).conflicts
    assert list(ann.root.iterdir()) == []


@pytest.mark.parametrize(
    ("tool", "arguments"),
    [
        ("read_file", {"path": "sub/notes.py"}),
        ("list_dir", {"path": "sub"}),
        ("grep", {"pattern": "def", "path": "sub"}),
        ("outline", {"path": "sub/notes.py"}),
        ("write_file", {"path": "sub/new/file", "content": "x"}),
        ("copy_path", {"source": "sub/notes.py", "destination": "taken"}),
        ("move_path", {"source": "sub/notes.py", "destination": "taken"}),
        ("move_path", {"source": "own", "destination": "sub/given"}),
        ("remove_path", {"path": "sub/notes.py"}),
    ],
)
async def test_a_folder_that_becomes_a_link_after_the_check_leads_nowhere(ann, host, monkeypatch, tool, arguments):
    (ann.root / "sub").symlink_to(host)
    (ann.root / "own").touch()
    monkeypatch.setattr(Workspace, "real", lambda self, path: path)  # as if it were a folder whenever it is checked
    result = await ann.use(tool, **arguments)
    assert result.outcome != "ok" or "could not be searched" in result.text
    assert "operators_secret" not in result.text
    assert [each.name for each in host.iterdir()] == ["notes.py"]
    assert sorted(each.name for each in ann.root.iterdir()) == ["own", "sub"]


async def test_a_root_that_becomes_a_link_is_neither_copied_nor_mounted(ann, host):
    (ann.root / "sub/host").mkdir(parents=True)
    services = ann.runtime.services
    workspace = services.workspace("ann", ann.root / "sub/host", {})
    (ann.root / "sub").rename(ann.root / "old")
    (ann.root / "sub").symlink_to(host.parent)
    await refusal(services.sandbox.start(services.launcher, ["true"], workspace, "any"))
    tracker = services.tracker("ann")
    await tracker.take(workspace.root)
    assert tracker.snapshots.objects.get(files.digest((host / "notes.py").read_bytes())) is None


@pytest.mark.parametrize(
    "work",
    [
        files.read,
        lambda path: files.swap_in(path, b"x", None),
        lambda path: files.write_in_place(path, b"x"),
        lambda path: files.set_mode(path, 0o777),
    ],
)
def test_anybodys_files_are_reached_through_no_link(workspace, host, work):
    (workspace / "sub").symlink_to(host)
    before = (host / "notes.py").stat()
    with pytest.raises(NotADirectoryError):
        work(workspace / "sub/notes.py")
    assert (host / "notes.py").stat() == before
