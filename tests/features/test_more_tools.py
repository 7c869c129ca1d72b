"""The tools that are loaded on demand, the to-do list, and named roots, as the model calls them."""

import os
import subprocess

import pytest

from yuba.core.events import Todo
from yuba.features.coding import replacing


def make(folder, **contents):
    for name, content in contents.items():
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())


def tree(folder):
    paths = (path for path in folder.rglob("*") if path.is_file() or path.is_symlink())
    return {
        str(each.relative_to(folder)): each.readlink() if each.is_symlink() else each.read_bytes() for each in paths
    }


def offered(provider):
    return {tool["function"]["name"] for tool in provider.requests[-1]["tools"]}


@pytest.fixture
async def lib(chat, tmp_path):
    make(
        folder := tmp_path.resolve() / "lib",
        **{"api/b.py": "def needle(): ...\n", ".gitignore": "*.log", "x.log": "needle"},
    )
    await chat.configure(roots={"lib": str(folder)})
    return folder


async def test_a_group_is_offered_once_it_is_loaded(chat, provider):
    provider.may_break = True
    assert "The groups are: edits, files, data, symbols" in (await chat.use("load_tools", group="nothing")).text
    assert {"load_tools", "update_todos"} <= offered(provider)
    assert "outline" not in offered(provider)
    assert (await chat.use("load_tools", group="symbols")).loaded == ("outline", "find_symbol")
    assert "outline" in offered(provider)
    await chat.use("load_tools", group="edits, files, set_value")
    schemas = [tool["function"]["parameters"] for tool in provider.requests[-1]["tools"]]
    assert all("type" in each or "enum" in each for schema in schemas for each in schema["properties"].values())


async def test_the_to_do_list_is_given_whole(chat):
    result = await chat.use(
        "update_todos", todos=[{"text": "Read", "status": "done"}, {"text": "Fix", "status": "doing"}]
    )
    assert (result.text, result.todos) == ("1 of 2 done. Now: Fix", (Todo("Read", "done"), Todo("Fix", "doing")))
    assert (await chat.use("update_todos", todos=[])).todos == ()
    assert (await chat.use("update_todos", todos=[{"text": " "}])).outcome == "error"


async def test_several_files_share_one_result_and_only_what_was_shown_counts_as_read(chat, workspace):
    make(workspace, long="word and more words, and yet more\n" * 1900, short="一二三，四五六".encode("gbk"))
    text = (await chat.use("read_files", paths=["long", "short", "shrot", "../x"])).text
    assert len(text) < 40_000
    assert "Go on with offset=" in text
    assert (
        "==> short <==\n1\t一二三，四五六\n\n==> shrot <==\n[Not read: shrot does not exist. Did you mean short?]"
        in text
    )
    assert "outside the workspace" in text
    assert (await chat.use("write_file", path="short", content="x")).outcome == "ok"
    assert (await chat.use("write_file", path="long", content="x")).outcome == "error"


async def test_several_files_are_edited_together_or_not_at_all(chat, workspace):
    make(workspace, a="one\r\n", b="two\n")
    edits = [("a", "one", "1"), ("b", "two", "2"), ("./a", "1", "I")]
    wanted = [{"path": path, "edits": [{"old": old, "new": new}]} for path, old, new in edits]
    result = await chat.use("edit_files", files=[*wanted, {"path": "b", "edits": [{"old": "zzz", "new": ""}]}])
    assert result.text.startswith("No file was changed. In b: Edit 1 of 1")
    assert tree(workspace) == {"a": b"one\r\n", "b": b"two\n"}
    result = await chat.use("edit_files", files=wanted)
    assert tree(workspace) == {"a": b"I\r\n", "b": b"2\n"}
    assert result.diff == "--- a/a\n+++ b/a\n@@ -1 +1 @@\n-one\n+I\n--- a/b\n+++ b/b\n@@ -1 +1 @@\n-two\n+2"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
async def test_inserting_and_replacing_keep_how_the_file_was_saved(chat, workspace, encoding, line_end):
    make(workspace, a="名称和价格的清单\n苹果 3\n香蕉 4".replace("\n", line_end).encode(encoding))
    await chat.use("insert_text", path="a", anchor="名称", text="标题\n", where="before")
    await chat.use("insert_text", path="a", anchor="苹果 3\n", text="梨 1\n桃 2")
    await chat.use("insert_text", path="a", anchor="香蕉", text="完")
    result = await chat.use("replace_regex", path="a", pattern=r" (\d)$", replacement=r"\n\$\1")
    assert result.text.startswith("4 replacements in a")
    expected = "标题\n名称和价格的清单\n苹果\n$3\n梨\n$1\n桃\n$2\n香蕉\n$4\n完"
    assert (workspace / "a").read_bytes() == expected.replace("\n", line_end).encode(encoding)
    assert "`anchor` matches more than once" in (await chat.use("insert_text", path="a", anchor="$", text="x")).text


async def test_a_replacement_over_a_glob_can_be_previewed(chat, workspace, lib):
    names = {
        "src/a.py": "Needle\n",
        "src/b.py": b"\0needle",
        "c.txt": "needle",
        "out/d.py": "needle",
        ".gitignore": "out",
    }
    make(workspace, **names)
    before = tree(workspace), tree(lib)
    wanted = {"path": "**/*.py", "pattern": "needle", "replacement": "pin", "ignore_case": True}
    assert (await chat.use("replace_regex", **wanted, preview=True)).text.endswith("-Needle\n+pin")
    assert (tree(workspace), tree(lib)) == before
    await chat.use("replace_regex", **wanted)
    assert (tree(workspace), tree(lib)) == (before[0] | {"src/a.py": b"pin\n"}, before[1])
    assert (await chat.use("replace_regex", **wanted | {"path": "lib:*.py"})).text.startswith(
        "1 replacement in lib:api/b.py"
    )


async def test_a_bad_or_runaway_pattern_changes_nothing(chat, workspace, monkeypatch):
    monkeypatch.setattr(replacing, "TIME_LIMIT_S", 0.2)
    make(workspace, a="a" * 5000 + "!")
    for pattern, replacement, cause in [
        ("(a|aa)+$", "", "took over"),
        ("((a{1000}){1000}){1000}", "", "counts multiply"),
        ("(", "", "not a valid regular expression"),
        ("(!)", "$1", r"Write \g<1>"),
        ("!", r"\2", "replacement is not valid"),
        ("b", "", "no text in a would be"),
    ]:
        result = await chat.use("replace_regex", path="a", pattern=pattern, replacement=replacement)
        assert (result.outcome, cause in result.text) == ("error", True), result.text
    assert tree(workspace) == {"a": b"a" * 5000 + b"!"}


async def test_two_files_are_compared(chat, workspace):
    make(workspace, a="x\ny\n", b="x\r\nz\r\n", c="x\ny\n".encode("utf-16"), d=b"\0\1")
    assert (await chat.use("diff_files", old="a", new="b")).text == "--- a/a\n+++ b/b\n@@ -1,2 +1,2 @@\n x\n-y\n+z"
    assert "only in encoding" in (await chat.use("diff_files", old="a", new="c")).text
    assert "differ. d is a binary" in (await chat.use("diff_files", old="a", new="d")).text
    assert (await chat.use("diff_files", old="d", new="d")).text == "The files are the same."


async def test_a_diff_of_many_scattered_changes_applies(chat, workspace):
    make(workspace, a="".join(f"{n}\n" for n in range(2000)), b="".join(f"{n}\n" * (n % 11 % 3) for n in range(2000)))
    patch = (await chat.use("diff_files", old="a", new="b")).text.replace("+++ b/b", "+++ b/a")
    subprocess.run(["git", "apply"], input=f"{patch}\n", text=True, cwd=workspace, check=True)
    assert (workspace / "a").read_bytes() == (workspace / "b").read_bytes()


async def test_files_folders_and_links_are_moved_copied_and_removed(chat, workspace, lib, tmp_path):
    make(tmp_path / "outside", kept="kept")
    make(workspace, **{"d/run": "x"})
    (workspace / "d/run").chmod(0o755)
    (workspace / "d/link").symlink_to(tmp_path / "outside")
    assert (await chat.use("copy_path", source="d", destination="lib:new/e")).text == "Copied d to lib:new/e."
    assert tree(lib / "new/e") == tree(workspace / "d")
    assert os.access(lib / "new/e/run", os.X_OK)
    await chat.use("move_path", source="d/link", destination="moved")
    assert (await chat.use("remove_path", path="moved/")).text == "Removed moved."
    assert "set recursive" in (await chat.use("remove_path", path="lib:new")).text
    await chat.use("remove_path", path="lib:new", recursive=True)
    assert (tree(workspace), (lib / "new").exists()) == ({"d/run": b"x"}, False)
    assert tree(tmp_path / "outside") == {"kept": b"kept"}


@pytest.mark.parametrize("tool", ["move_path", "copy_path"])
async def test_nothing_is_overwritten_unasked(chat, workspace, tool):
    make(workspace, **{"a": "a", "b": "b", "d/c": "c"})
    before = tree(workspace)
    for source, destination, cause in [
        ("a", "b", "set overwrite"),
        ("a", "d", "such as d/a"),
        ("a", "e/", "such as e/a"),
        ("d", "d/e", "inside it"),
        ("d", "b", "remove it first"),
        ("a", "a", "the source itself"),
        ("z", "y", "does not exist"),
    ]:
        assert cause in (await chat.use(tool, source=source, destination=destination)).text
    assert tree(workspace) == before
    assert "in place of" in (await chat.use(tool, source="a", destination="b", overwrite=True)).text
    assert (workspace / "b").read_text() == "a"


async def test_a_folder_is_no_way_round_the_protected_paths(chat, env, tmp_path):
    home = tmp_path.resolve() / "user"
    make(home, **{".config/gh/hosts.yml": "token", "repo/.git/config": "", "made/keyrings/a": "", "p/lib/a": ""})
    (home / "link").symlink_to(".config")
    await chat.configure(workspace=str(home), roots={"lib": str(home / "p/lib")})
    before = tree(home)
    for path in [".config", "repo", "repo/.git", ".", "", "lib:", "p", "link", "made/.."]:
        assert (await chat.use("remove_path", path=path, recursive=True)).outcome == "denied", path
        assert (await chat.use("move_path", source=path, destination="elsewhere")).outcome == "denied", path
    for source, destination in [(".config", "c"), ("repo", "r"), ("made", ".local/share"), ("made", "q/.git")]:
        assert (await chat.use("copy_path", source=source, destination=destination)).outcome == "denied", source
    assert tree(home) == before


async def test_a_copy_that_fails_leaves_nothing(chat, workspace):
    make(workspace, **{"d/a": "a"})
    os.mkfifo(workspace / "d/pipe")
    assert "is a pipe" in (await chat.use("copy_path", source="d", destination="e")).text
    assert [path.name for path in workspace.iterdir()] == ["d"]


async def test_an_earlier_result_is_saved_whole_and_clean(chat, workspace):
    make(workspace, a="1\tone\n\n[End of file.]\n")
    await chat.use("run_command", command="seq 30000")
    await chat.use("read_file", path="a")
    await chat.use("save_result", path="copy")
    await chat.use("save_result", path="numbers", back=3)
    assert (workspace / "copy").read_text() == (workspace / "a").read_text()
    assert (workspace / "numbers").read_text() == "".join(f"{n}\n" for n in range(1, 30001))
    await chat.use("read_file", path="numbers", offset=2, limit=2)
    assert "only lines 2-3" in (await chat.use("save_result", path="part")).text
    assert (workspace / "part").read_text() == "2\n3\n"
    make(workspace, mine="mine")
    assert "was not overwritten" in (await chat.use("save_result", path="mine", back=2)).text


async def test_results_name_paths_in_other_roots_so_that_they_can_be_passed_back(chat, workspace, lib):
    make(workspace, **{"a.py": "needle\n"})
    assert (await chat.use("find_files", pattern="*.py")).text == "a.py\nlib:api/b.py"
    assert (await chat.use("find_files", pattern="lib:api/*")).text == "lib:api/b.py"
    assert (await chat.use("grep", pattern="needle", mode="files")).text == "a.py\nlib:api/b.py"
    assert (await chat.use("grep", pattern="needle", path=".", mode="files")).text == "a.py"
    assert (await chat.use("grep", pattern="needle", path="lib:api")).text == "lib:api/b.py\n1:def needle(): ..."
    assert (await chat.use("read_file", path="lib:api/b.py")).text == "1\tdef needle(): ..."
    assert (await chat.use("list_dir")).text.endswith("[Other roots: lib:/]")
    assert (await chat.use("list_dir", path="lib:/")).text.startswith("api/\n")
    assert "Did you mean lib:api/b.py?" in (await chat.use("read_file", path="lib:api/bb.py")).text
    assert (await chat.use("find_symbol", query="needle")).text.startswith("lib:api/b.py:1 function needle")
    assert (await chat.use("outline", path="lib:api")).text == "lib:api/b.py: needle"
    await chat.configure(roots={"up": str(workspace.parent)})
    assert (await chat.use("find_files", pattern="*.py")).text == "a.py\nup:lib/api/b.py"
