"""`yuba run` and its like on a real pseudo-terminal."""

import shlex

import pexpect
import pytest

from tests.support.processes import YUBA
from tests.support.provider import call, say


@pytest.fixture
def spawn(env, workspace):
    started = []

    def start(arguments, before=""):
        variables = env | {"TERM": "xterm", "PROMPT_TOOLKIT_NO_CPR": "1"}
        line = f"{before} {shlex.join(YUBA)} {arguments}" if before else f"exec {shlex.join(YUBA)} {arguments}"
        started.append(
            pexpect.spawn("sh", ["-c", line], env=variables, cwd=workspace, encoding="utf-8", dimensions=(40, 120))
        )
        return started[-1]

    yield start
    for each in started:
        each.close(force=True)


def reply(terminal, prompt, text):
    terminal.expect_exact(prompt)
    terminal.send(text + "\r")


def exit_status(terminal):
    terminal.expect(pexpect.EOF)
    terminal.close()
    return terminal.exitstatus


def test_approvals_and_questions_are_asked_even_when_stdin_is_a_pipe(spawn, provider, workspace):
    provider.script(
        call("write_file", path="a", content="new line\n"),
        call("run_command", command="echo safe\r\u202e; touch b"),
        call("ask_user", question="Which?", options=["Red", "Blue"]),
    )
    terminal = spawn("run -m Go", before="echo piped |")
    terminal.expect_exact("+new line")
    reply(terminal, "Allow?", "y")
    terminal.expect_exact(r"echo safe\r\u202e; touch b")
    reply(terminal, "Allow?", "n")
    reply(terminal, "Why", "too odd")
    reply(terminal, "Answer", "2")
    assert exit_status(terminal) == 0
    assert provider.results()[1:] == ["Denied by the user. Their reason: too odd", "Blue"]
    assert [path.name for path in workspace.iterdir()] == ["a"]


def test_ctrl_c_at_an_approval_cancels(spawn, provider):
    provider.script(call("run_command", command="true"))
    terminal = spawn("run -m Go")
    terminal.expect_exact("Allow?")
    terminal.sendintr()
    assert exit_status(terminal) == 130


def test_an_approval_can_be_answered_from_the_web_app(spawn, server, provider, workspace):
    provider.script(call("run_command", command="touch a"))
    terminal = spawn("run -m Go")
    terminal.expect_exact("Allow?")
    [request] = server.get(f"/conversations/{server.get('/conversations')['items'][0]['id']}")["requests"]
    server.post(f"/runs/{request['run_id']}/answer", call_id=request["call_id"], decision="once")
    assert exit_status(terminal) == 0
    assert (workspace / "a").exists()


def test_continue_asks_again_what_a_dead_terminal_was_asking(spawn, provider, workspace):
    provider.script(call("run_command", command="touch a"))
    first = spawn("run -s job -m Go")
    first.expect_exact("Allow?")
    first.kill(9)
    first.wait()
    second = spawn("run -s job --continue")
    reply(second, "Allow?", "y")
    assert exit_status(second) == 0
    assert (workspace / "a").exists()


@pytest.mark.parametrize(("flag", "shown"), [("", "\x1b[1mbold\x1b[0m <b>"), ("--no-markdown", "**bold** <b>")])
def test_markdown_is_rendered_unless_that_is_turned_off(spawn, provider, flag, shown):
    provider.script(say("**bold** <b>"))
    assert shown in spawn(f"run -m Go {flag}").read()


def test_a_commands_output_is_shown_while_it_runs(spawn, provider):
    provider.script(call("run_command", command="echo $((6 * 7))nd; sleep 200"))
    terminal = spawn("run --mode full -m Go")
    terminal.expect_exact("42nd")
    terminal.sendintr()
    assert exit_status(terminal) == 130


def test_a_plan_is_carried_out_once_it_is_approved(spawn, provider, workspace):
    provider.script(say("The plan."), call("write_file", path=".yuba/config.toml", content="# none\n"))
    terminal = spawn("run --plan --mode full -m Go")
    reply(terminal, "[y/N]", "y")
    reply(terminal, "[y]es or [n]o:", "y")
    assert exit_status(terminal) == 0
    assert (workspace / ".yuba/config.toml").exists()


def test_clearing_a_conversation_asks_first(spawn, yuba):
    yuba("run", "-s", "notes", "-m", "Go")
    for answer, status, is_kept in (("", 1, True), ("y", 0, False)):
        terminal = spawn("session clear notes")
        reply(terminal, "[y/N]", answer)
        assert (exit_status(terminal), "notes" in yuba("session").stdout) == (status, is_kept)
