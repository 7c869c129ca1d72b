"""`yuba session`, and completion in a shell."""

import json
import re
import subprocess

from tests.support.exports import chatgpt, gpt
from tests.support.provider import call, say


def test_a_conversation_is_listed_shown_and_exported(yuba, provider, workspace):
    (workspace / "a.md").write_text("```\ncode\n```\n")
    provider.script(call("read_file", path="a.md"), say("它说 **code**\x1b[2J\n\n```sh\nunclosed"))
    yuba("run", "-s", "笔记", "-m", "Read it")
    assert all(text in yuba("session").stdout for text in ("笔记", "Read it", str(workspace)))
    assert "› Read it\n\n● read_file a.md\n  └ 3 lines\n\n它说 code[2J\n" in yuba("session", "show", "笔记").stdout
    text = yuba("session", "export", "-s", "笔记").stdout
    assert re.search(r"## You\n\n\*[\d :-]+ UTC\*\n\nRead it\n\n## Yuba\n\n\*fake-large", text)
    assert "> ````text\n> 1\t```\n" in text
    assert text.endswith("```sh\nunclosed\n```\n")
    yuba("session", "export", "笔记", "-o", "out.json")
    exported = json.loads((workspace / "out.json").read_text())
    assert exported["conversation"]["name"] == "笔记"
    assert "tool_finished" in [event["type"] for event in exported["events"]]
    assert yuba("session", "export", "笔记", "-o", "a.md").returncode == 1
    assert (workspace / "a.md").read_text() == "```\ncode\n```\n"


def test_an_import_is_summed_up_and_then_searched(yuba, workspace):
    good = chatgpt([gpt("q", None, "user", "明天部署nginx"), gpt("a", "q", "assistant", "Good luck.")])
    (workspace / "one.json").write_text(json.dumps([good, {"title": "Broken", "mapping": 7}]))
    done = yuba("import", "one.json")
    assert (done.returncode, done.stderr) == (1, "Left out #2 (Broken): a field is missing or of the wrong kind\n")
    assert done.stdout == "one.json (ChatGPT)\n  New conversations: 1\n  Unreadable: 1\n  Messages added: 2\n"
    assert re.search(r"conv_\w+  2024-05-0\d [\d:]+  Tofu +明天部署nginx\n", yuba("session", "search", "部署").stdout)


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
    assert "--format CHOICE Default: by the file's name, or else markdown. [markdown, json, html]" in " ".join(
        text.split()
    )


def test_bash_completes_commands_flags_and_values(yuba, tmp_path):
    (tmp_path / "script").write_text(yuba("completion", "bash").stdout)

    def completed(*words):
        line = 'source "$0"; COMP_WORDS=(yuba "$@"); COMP_CWORD=$#; _yuba; echo "${COMPREPLY[@]}"'
        return subprocess.check_output(["bash", "-c", line, tmp_path / "script", *words], text=True).split()

    assert completed("und") == ["undo"]
    assert completed("session", "ex") == ["export"]
    assert completed("run", "--scr") == ["--scratch"]
    assert completed("run", "--mode", "b") == ["balanced"]
