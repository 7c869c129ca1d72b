import json
import signal
import subprocess
from pathlib import Path

import pytest

from tests.support.processes import YUBA, eventually, working_in
from tests.support.provider import KEY, Reply, call, refuse, say

EXAMPLE = Path(__file__).parents[2] / ".env.example"
UNSET = dict.fromkeys(("LLM_BASE_URL", "LLM_API_KEY", "LLM_MODEL"), "")


def test_only_the_answer_goes_to_stdout(yuba, provider):
    provider.script(Reply("Let me look.", calls=[("list_dir", {})]), say("It is **empty**."))
    done = yuba("run", "-m", "Look")
    assert (done.returncode, done.stdout) == (0, "It is **empty**.\n")
    assert done.stderr == "Let me look.\n● list_dir\n"


def test_stream_prints_each_reply_as_it_comes(env, provider):
    provider.script(say("One two three", hold_after=1))
    with subprocess.Popen(
        [*YUBA, "run", "--stream", "-m", "Go"], env=env, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE
    ) as process:
        assert process.stdout.read(4) == b"One "
        provider.release()
        assert process.stdout.read() == b"two three\n"


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
def test_piped_input_is_added_to_the_message(yuba, provider, encoding):
    yuba("run", "-m", "- Translate", input="你好，世界\r\n".encode(encoding))
    assert provider.requests[0]["messages"][-1]["content"].endswith("\n\n- Translate\n\n你好，世界\n")


def test_json_gives_one_result_or_every_event(yuba, provider):
    result = json.loads(yuba("run", "--json", "-m", "One").stdout)
    assert (result["status"], result["text"], result["usage"]["output"]) == ("done", "Done.", 10)
    lines = [json.loads(line)["type"] for line in yuba("run", "--json", "--stream", "-m", "Two").stdout.splitlines()]
    assert lines[-3:] == ["assistant_message", "run_status", "result"]

    provider.script(refuse(400, "bad field"))
    failed = yuba("run", "--json", "-m", "Three")
    assert (failed.returncode, json.loads(failed.stdout)["error"]["kind"]) == (1, "provider_rejected")


def test_a_named_conversation_goes_on_and_is_the_same_one_in_the_web_app(yuba, server, provider, tmp_path):
    yuba("run", "-s", "notes", "-m", "One", "--model", "fake-small", "--mode", "safe")
    moved = yuba("run", "-s", "notes", "-m", "Two", "--workspace", tmp_path / "user")
    assert "now works in" in moved.stderr
    assert provider.requests[-1]["model"] == "fake-small"
    [conversation] = server.get("/conversations")["items"]
    assert (conversation["name"], conversation["mode"], conversation["workspace"]) == (
        "notes",
        "safe",
        str(tmp_path / "user"),
    )
    assert [text for _, text in server.messages(conversation["id"])] == ["One", "Done.", "Two", "Done."]


def test_with_no_terminal_a_call_that_needs_approval_is_denied(yuba, provider, workspace):
    provider.script(call("write_file", path="a", content="x"))
    done = yuba("run", "-m", "Write")
    assert "--mode balanced" in done.stderr
    assert provider.results()[0].startswith("Denied")
    assert list(workspace.iterdir()) == []


def test_a_failure_exits_1_and_says_how_to_go_on(yuba, provider):
    provider.script(*[say("Step 1 is to", cut_after=3)] * 4, say("to rest."))
    failed = yuba("run", "-s", "a b", "-m", "Go")
    assert (failed.returncode, failed.stdout) == (1, "Step 1 is \n")
    assert "yuba run -s 'a b' --continue" in failed.stderr
    assert yuba("run", "-s", "a b", "--continue").stdout == "to rest.\n"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["run"], "no message"),
        (["run", "-m", "  "], "no message"),
        (["run", "-m", "Hi", "--mode", "wild"], "balanced"),
        (["run", "-m", "Hi", "--nope"], "--nope"),
        (["run", "-m", "Hi", "--workspace", "missing"], "no folder"),
        (["run", "--continue"], "-s NAME"),
        (["sreve"], "sreve"),
        (["run", "hello"], "after -m"),
        (["run", "-m", "Hi", "--config", "typo.toml"], "no file typo.toml"),
    ],
)
def test_bad_usage_exits_2(yuba, provider, arguments, cause):
    done = yuba(*arguments)
    assert (done.returncode, done.stdout, provider.requests) == (2, "", [])
    assert cause in done.stderr


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_cancels_the_run_and_exits_130(env, provider, workspace, number):
    provider.script(call("run_command", command="touch started; sleep 200"))
    with subprocess.Popen(
        [*YUBA, "run", "--mode", "full", "-m", "Go"], env=env, cwd=workspace, stdin=subprocess.DEVNULL
    ) as process:
        eventually((workspace / "started").exists)
        process.send_signal(number)
        assert process.wait(30) == 130
    assert working_in(workspace) == []


def test_control_codes_never_reach_the_terminal(yuba, provider):
    provider.script(call("run_command", command=r"printf '\033]0;title\007[/bold]'"), say("a\x1b[2Jb\x9b"))
    done = yuba("run", "--mode", "full", "-m", "Go")
    assert done.stdout == "a[2Jb\n"
    assert "]0;title[/bold]" in done.stderr
    assert "\x1b" not in done.stderr


def test_logs_go_to_stderr_without_the_key(yuba):
    done = yuba("run", "--logs", "-m", "Go")
    assert done.stdout == "Done.\n"
    assert "fake-large" in done.stderr
    assert KEY not in done.stderr


def test_with_no_provider_it_says_how_to_set_one(yuba):
    done = yuba("run", "-m", "Hi", **UNSET)
    assert done.returncode == 1
    assert "yuba init" in done.stderr
    assert "LLM_BASE_URL" in done.stderr


def test_the_examples_placeholder_key_is_refused(yuba, provider, tmp_path):
    (tmp_path / "copy").write_text(f"{EXAMPLE.read_text()}\nLLM_BASE_URL={provider.url}\n")
    done = yuba("run", "-m", "Hi", "--env-file", tmp_path / "copy")
    assert (done.returncode, provider.headers) == (1, [])
    assert "placeholder" in done.stderr


def test_a_workspaces_env_file_is_never_read(yuba, workspace, provider):
    (workspace / ".env").write_text("LLM_MODEL=from-the-workspace\n")
    yuba("run", "-m", "Hi")
    assert provider.requests[0]["model"] == "fake-large"


def test_a_home_that_cannot_be_used_is_explained(yuba, tmp_path):
    (tmp_path / "file").touch()
    assert "Set YUBA_HOME" in yuba("run", "-m", "Hi", YUBA_HOME=str(tmp_path / "file/home")).stderr
    (tmp_path / "yuba.db").write_text("not a database" * 100)
    damaged = yuba("run", "-m", "Hi", YUBA_HOME=str(tmp_path))
    assert damaged.returncode == 1
    assert "yuba.db" in damaged.stderr
    assert (tmp_path / "yuba.db").read_text() == "not a database" * 100
