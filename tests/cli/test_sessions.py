"""`yuba session`, and completion in a shell."""

import json
import subprocess

from tests.support.provider import call, say


def test_a_conversation_is_listed_shown_and_exported(yuba, provider, workspace):
    (workspace / "a.md").write_text("```\ncode\n```\n")
    provider.script(call("read_file", path="a.md"), say("它说 **code**\x1b[2J\n\n```sh\nunclosed"))
    yuba("run", "-s", "笔记", "-m", "Read it")
    assert all(text in yuba("session").stdout for text in ("笔记", "Read it", str(workspace)))
    assert "› Read it\n\n● read_file a.md\n  └ 3 lines\n\n它说 code[2J\n" in yuba("session", "show", "笔记").stdout
    text = yuba("session", "export", "-s", "笔记").stdout
    assert "## You\n\nRead it\n\n## Yuba" in text
    assert "````text\n1\t```\n" in text
    assert text.endswith("```sh\nunclosed\n```\n")
    yuba("session", "export", "笔记", "-o", "out.json")
    exported = json.loads((workspace / "out.json").read_text())
    assert exported["conversation"]["name"] == "笔记"
    assert "tool_finished" in [event["type"] for event in exported["events"]]
    assert yuba("session", "export", "笔记", "-o", "a.md").returncode == 1
    assert (workspace / "a.md").read_text() == "```\ncode\n```\n"


def test_clearing_needs_a_name_and_a_yes(yuba):
    def names():
        return [each["name"] for each in json.loads(yuba("session", "list", "--json").stdout)]

    for name in "ab":
        yuba("run", "-s", name, "-m", name)
    assert [yuba("session", "clear", *more).returncode for more in (["--yes"], ["a"], ["c", "--yes"])] == [2, 2, 1]
    yuba("session", "clear", "a", "--yes")
    assert names() == ["b"]
    yuba("session", "clear", "--all", "--yes")
    assert names() == []


def test_help_lists_flags_with_their_choices(yuba):
    text = yuba("session", "export", "--help").stdout
    assert text.startswith("Usage: yuba session export")
    assert "--format CHOICE Default: markdown, or json for a .json file. [markdown, json]" in " ".join(text.split())


def test_bash_completes_commands_flags_and_values(yuba, tmp_path):
    (tmp_path / "script").write_text(yuba("completion", "bash").stdout)

    def completed(*words):
        line = 'source "$0"; COMP_WORDS=(yuba "$@"); COMP_CWORD=$#; _yuba; echo "${COMPREPLY[@]}"'
        return subprocess.check_output(["bash", "-c", line, tmp_path / "script", *words], text=True).split()

    assert completed("und") == ["undo"]
    assert completed("session", "ex") == ["export"]
    assert completed("run", "--scr") == ["--scratch"]
    assert completed("run", "--mode", "b") == ["balanced"]
