"""Real processes, killed with SIGKILL."""

import contextlib
import itertools
import signal
import sqlite3
import subprocess
from pathlib import Path

import httpx
import pytest

from tests.support.processes import YUBA, eventually, working_in
from tests.support.provider import Reply, call, say

DYING = Path(__file__).parents[1] / "support/dying.py"
COUNTING = " ".join(map(str, range(1, 101)))


def sql(env, statement):
    with contextlib.closing(sqlite3.connect(Path(env["YUBA_HOME"]) / "yuba.db")) as connection, connection:
        return connection.execute(statement).fetchall()


@pytest.mark.timeout(600)
@pytest.mark.parametrize("side", [0, 1], ids=["before", "after"])
def test_a_kill_at_every_commit_loses_nothing_and_repeats_nothing(idle_server, provider, env, tmp_path, side):
    server, armed = idle_server, tmp_path / "armed"
    provider.by_step(
        Reply("Reading.", calls=[("read_file", {"path": "a.txt"}), ("list_dir", {})]),
        call("edit_file", path="a.txt", edits=[{"old": "a", "new": "aa"}]),
        Reply(
            calls=[
                ("run_command", {"command": "sleep 200 & echo ran >> log.txt"}),
                ("write_file", {"path": "b.txt", "content": "b"}),
            ]
        ),
        call("run_command", command="echo ran >> job.txt; sleep 200", background=True),
        say("All done."),
    )
    outcomes = set()
    for boundary in itertools.count(side, 2):
        folder = tmp_path / f"ws{boundary}"
        folder.mkdir()
        (folder / "a.txt").write_text("a\n")
        armed.unlink(missing_ok=True)
        server.env |= {"ARMED": str(armed), "DIE_AT": str(boundary)}
        server.start(script=DYING)
        conversation, run = server.conversation(workspace=folder, mode="full"), None
        armed.touch()
        with contextlib.suppress(httpx.TransportError):
            run = server.send(conversation, f"Go {boundary}")
            server.wait(run)
            break
        server.kill()
        eventually(lambda folder=folder: working_in(folder) == [])

        server.start()
        eventually(lambda conversation=conversation: server.get(f"/conversations/{conversation}")["status"] is None)
        events = server.get(f"/conversations/{conversation}/log")["items"]
        messages = server.messages(conversation)
        files = {path.name: path.read_text() for path in folder.iterdir()}
        changed = server.get(f"/conversations/{conversation}/changes")["files"]
        server.post(f"/conversations/{conversation}/undo", uncertain=True)
        assert {path.name: path.read_text() for path in folder.iterdir()} == {"a.txt": "a\n"}
        assert server.stop() == 0
        if run is None and not messages:
            assert list(files) == ["a.txt"]
            continue

        assert (messages[0], messages[-1]) == (("user", f"Go {boundary}"), ("assistant", "All done."))
        assert (events[-1]["status"], len(messages)) == ("done", 12)
        results = [event["outcome"] for event in events if event["type"] == "tool_finished"]
        assert [results[place] for place in (0, 1, 2, 4)] == ["ok"] * 4
        assert [(file["added"], file["removed"], file["uncertain"]) for file in changed[:2]] == [
            (1, 1, False),
            (1, 0, False),
        ]
        for name, outcome in (("log.txt", results[3]), ("job.txt", results[5])):
            assert files.pop(name, "") in (["ran\n"] if outcome == "ok" else ["", "ran\n"])
            outcomes.add(outcome)
        assert files == {"a.txt": "aa\n", "b.txt": "b"}
        assert sql(
            env, f"SELECT count(*) FROM ledger WHERE conversation_id = '{conversation}' AND ending = 'complete'"
        ) == [(5,)]
        assert sql(env, "SELECT * FROM holds") == []
        assert working_in(folder) == []
    assert boundary > 30
    assert outcomes == {"ok", "unknown"}


def test_a_command_killed_halfway_leaves_no_child_and_is_not_repeated(server, provider, workspace):
    provider.by_step(
        call("run_command", command="setsid sleep 200 & env -i /bin/sleep 200 & echo ran >> log; sleep 200")
    )
    run = server.send(server.conversation(workspace=workspace, mode="full"), "Go")
    eventually((workspace / "log").exists)
    server.kill()
    eventually(lambda: working_in(workspace) == [])
    assert server.start().wait(run)["status"] == "done"
    assert "outcome unknown" in provider.results()[0]
    assert (workspace / "log").read_text() == "ran\n"


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGTERM])
def test_a_reply_in_progress_is_asked_for_again_and_both_are_charged(server, provider, env, how):
    provider.script(say(COUNTING, hold_after=70), say(COUNTING), say("Next."))
    conversation = server.conversation()
    run, follow_up = server.send(conversation, "Count"), server.send(conversation, "And then?")
    eventually(lambda: sql(env, 'SELECT 1 FROM holds WHERE progress NOT LIKE \'%"text":""%\''))
    server.stop(how)
    server.start().wait(follow_up)
    assert [text for _, text in server.messages(conversation)] == ["Count", COUNTING, "And then?", "Next."]
    assert sql(env, f"SELECT estimated FROM ledger WHERE run_id = '{run}' ORDER BY at") == [(1,), (0,)]


def test_an_approval_outlives_the_server_however_long_it_waits(server, provider, workspace, env):
    provider.by_step(call("run_command", command="echo ran >> log"))
    conversation = server.conversation(workspace=workspace)
    run = server.send(conversation, "Go")
    server.wait(run, "waiting")
    requests = server.get(f"/conversations/{conversation}")["requests"]
    for _ in range(5):
        server.kill()
        sql(env, "UPDATE conversations SET updated_at = 0")
        assert server.start().get(f"/conversations/{conversation}")["requests"] == requests
    server.post(f"/runs/{run}/answer", call_id=requests[0]["call_id"], decision="once")
    assert server.wait(run)["status"] == "done"
    assert (workspace / "log").read_text() == "ran\n"


def test_a_run_over_an_hour_old_waits_for_continue(server, provider, env):
    provider.script(say("Never", hold_after=0))
    conversation = server.conversation()
    run, follow_up = server.send(conversation, "One"), server.send(conversation, "Two")
    provider.holding.wait(30)
    server.kill()
    sql(env, "UPDATE conversations SET updated_at = updated_at - 3601000")
    server.start()
    assert [server.get(f"/runs/{each}")["status"] for each in (run, follow_up)] == ["interrupted"] * 2
    assert len(provider.requests) == 1
    server.post(f"/runs/{run}/continue")
    server.wait(follow_up)
    assert [text for _, text in server.messages(conversation)] == ["One", "Done.", "Two", "Done."]


def test_a_run_that_keeps_bringing_the_server_down_is_failed(server, provider):
    provider.respond = lambda request: say("Never", hold_after=0)
    run = server.send(server.conversation(), "Go")
    for tries in range(1, 5):
        eventually(lambda tries=tries: len(provider.requests) == tries)
        server.kill()
        server.start()
    assert server.wait(run)["error"]["kind"] == "crashing"
    assert len(provider.requests) == 4


@pytest.fixture
def terminal(env, workspace, provider):
    """A `yuba run` in the middle of a reply."""
    provider.script(say("Half an answer", hold_after=1))
    with subprocess.Popen(
        [*YUBA, "run", "-s", "job", "-m", "Go"], env=env, cwd=workspace, stdin=subprocess.DEVNULL
    ) as process:
        eventually(
            lambda: (
                provider.holding.is_set() and sql(env, 'SELECT 1 FROM holds WHERE progress NOT LIKE \'%"text":""%\'')
            )
        )
        yield process
        process.kill()


def only_conversation(server):
    return server.get(f"/conversations/{server.get('/conversations')['items'][0]['id']}")


def test_a_dead_terminals_run_waits_for_continue(server, terminal, yuba, provider):
    terminal.kill()
    conversation = only_conversation(server)
    server.wait(conversation["run_id"], "interrupted")
    assert len(provider.requests) == 1
    resumed = yuba("run", "-s", "job", "--continue")
    assert (resumed.returncode, resumed.stdout) == (0, "Done.\n")
    assert server.messages(conversation["id"]) == [("user", "Go"), ("assistant", "Done.")]
    assert yuba("run", "-s", "job", "--continue").returncode == 1


def test_a_new_message_replaces_an_abandoned_run_and_keeps_its_words(terminal, yuba, provider):
    terminal.kill()
    terminal.wait()
    assert "interrupted" in yuba("status").stdout
    assert yuba("run", "-s", "job", "-m", "Something else").returncode == 0
    assert [each["content"] for each in provider.requests[-1]["messages"][2:]] == ["Half ", "Something else"]


def test_the_server_can_watch_steer_and_cancel_a_terminals_run(server, terminal, provider):
    conversation = only_conversation(server)
    assert (
        next(frame for frame in server.frames(conversation["id"]) if frame["type"] == "partial" and frame["text"])[
            "text"
        ]
        == "Half "
    )
    server.send(conversation["id"], "Stop that", steer=True)
    server.post(f"/runs/{conversation['run_id']}/cancel")
    assert terminal.wait(30) == 130
    assert server.messages(conversation["id"]) == [("user", "Go"), ("assistant", "Half "), ("user", "Stop that")]


def test_a_follow_up_from_the_server_waits_for_the_terminals_run(server, terminal, provider):
    conversation = only_conversation(server)["id"]
    follow_up = server.send(conversation, "And then?")
    assert server.get(f"/runs/{follow_up}")["status"] == "queued"
    provider.release()
    assert (terminal.wait(30), server.wait(follow_up)["status"]) == (0, "done")
    assert [text for _, text in server.messages(conversation)] == ["Go", "Half an answer", "And then?", "Done."]


def test_a_follow_up_waits_behind_a_dead_terminals_run_until_that_is_continued(server, terminal):
    conversation = only_conversation(server)
    follow_up = server.send(conversation["id"], "And then?")
    terminal.kill()
    server.wait(conversation["run_id"], "interrupted")
    assert server.get(f"/runs/{follow_up}")["status"] == "queued"
    server.post(f"/runs/{conversation['run_id']}/continue")
    server.wait(follow_up)
    assert [text for _, text in server.messages(conversation["id"])] == ["Go", "Done.", "And then?", "Done."]


def test_a_terminal_continues_one_run_at_a_time_and_says_what_waits(server, provider, yuba):
    provider.script(say("Never", hold_after=0), say("First"), say("Second"))
    conversation = server.conversation()
    server.send(conversation, "One"), server.send(conversation, "Two")
    provider.holding.wait(30)
    server.kill()
    first, second = (yuba("run", "-s", conversation, "--continue") for _ in range(2))
    assert (first.stdout, second.stdout) == ("First\n", "Second\n")
    assert "follow-up is waiting" in first.stderr


def test_a_run_keeps_its_folder_and_mode_whatever_a_later_message_asks_for(server, terminal, yuba, tmp_path):
    before = only_conversation(server)
    for flags in (["--workspace", tmp_path / "user"], ["--mode", "full"]):
        refused = yuba("run", "-s", "job", "-m", "And then?", *flags)
        assert (refused.returncode, "A run is going" in refused.stderr) == (1, True)
    assert (
        server.api.patch(f"/conversations/{before['id']}", json={"workspace": str(tmp_path / "user")}).status_code
        == 409
    )
    assert only_conversation(server) == before


def test_a_killed_terminals_call_is_charged_once_without_anyone_coming_back_to_it(terminal, yuba, env):
    terminal.kill()
    terminal.wait()
    yuba("stats")
    [(tokens,)] = sql(env, "SELECT tokens FROM daily_totals")
    assert tokens > 1000
    yuba("run", "-s", "job", "--continue")
    assert sql(env, "SELECT ending FROM ledger ORDER BY at") == [("interrupted",), ("complete",)]
