"""A run from the interactive terminal: approving, steering, stopping, undoing, and sharing it with the web app."""

import subprocess
import sys

from tests.support.processes import eventually, working_in
from tests.support.provider import Reply, call, say
from tests.terminal.emulator import ARMED, CTRL_C, CTRL_D, DOWN, ENTER, ESC, IDLE, TAB, UP


def test_an_edit_is_approved_summed_up_undone_and_rewound(launch, provider, workspace):
    subprocess.run(["git", "init", "-qb", "main"], cwd=workspace, check=True)
    provider.may_break = True
    provider.script(
        Reply(
            reasoning="Let me ponder.", calls=[("update_todos", {"todos": [{"text": "Write it", "status": "doing"}]})]
        ),
        call("write_file", path="a.txt", content="one\u202e\n", purpose="Start the file"),
        say("Written.", usage={"prompt_tokens": 64_000, "completion_tokens": 10}),
    )
    terminal = launch()
    terminal.enter("Write")
    terminal.sees("∴ Let me ponder.", "▸ Write it", "The model says: Start the file", r"1 +one\u202e", ARMED)
    terminal.send("y")
    terminal.sees("A  a.txt  +1 -0", "git (main): 0 tracked", "1 untracked", "/undo", "context 50%", IDLE)
    terminal.enter("/undo")
    terminal.sees("Undone: 1")
    assert not (workspace / "a.txt").exists()
    terminal.enter("/rewind")
    terminal.sees("1. Write", ARMED)
    terminal.send(DOWN, ENTER)
    terminal.sees("Rewound.", "context 0%")
    terminal.has_draft("› Write")


def test_what_is_typed_ahead_answers_nothing_and_the_draft_is_kept(launch, provider, workspace):
    provider.script(
        Reply("Wait ", calls=[("run_command", {"command": "touch a"})], hold_after=1),
        call("ask_user", question="Which?", options=["Red", "Blue"]),
    )
    terminal = launch()
    terminal.enter("Go")
    terminal.sees("Wait")
    terminal.send("my draft ")
    provider.release()
    terminal.sees("Press ↓ to answer")
    terminal.send("y1")
    terminal.has_draft("› my draft y1")
    terminal.send(DOWN, "4", "too odd")
    terminal.has_draft("› too odd")
    terminal.send(ENTER)
    terminal.sees("? Which?", "Press ↓ to answer")
    terminal.send(DOWN, DOWN, ENTER)
    terminal.sees("Done.")
    terminal.has_draft("› my draft y1")
    assert provider.results() == ["Denied by the user. Their reason: too odd", "Blue"]
    assert not (workspace / "a").exists()


def test_no_key_answers_an_approval_until_the_keyboard_has_been_still(launch, provider):
    provider.script(call("write_file", path="a", content="x"))
    never_still = "import yuba.terminal.window as w, yuba.__main__ as m; w.STILL_S = 600; m.main()"
    terminal = launch(program=[sys.executable, "-c", never_still])
    terminal.enter("Go")
    terminal.sees("Allow this change")
    terminal.send(ENTER, DOWN, ENTER, "y")
    terminal.has_draft("› y")
    assert "Allow this change" in terminal.text
    assert len(provider.requests) == 1


def test_a_commands_choice_is_not_confirmed_by_a_stray_enter(launch, provider, workspace):
    provider.script(call("write_file", path="a", content="x"))
    terminal = launch("--scratch --mode balanced")
    terminal.enter("Go")
    terminal.sees("In the scratch copy", "scratch ·", IDLE)
    terminal.enter("/apply")
    terminal.sees("Apply these changes")
    terminal.send(ENTER, ENTER, ESC)
    terminal.loses("Apply these changes")
    assert not (workspace / "a").exists()
    terminal.enter("/apply")
    terminal.sees("Apply these changes")
    terminal.send(UP, ENTER)
    terminal.sees("Applied: 1")
    assert (workspace / "a").exists()


def test_enter_steers_and_tab_queues(launch, provider):
    provider.script(Reply("Looking ", calls=[("list_dir", {})], hold_after=1), say("First."), say("Second."))
    terminal = launch()
    terminal.enter("Go")
    terminal.sees("Looking")
    terminal.send("afterwards", TAB, "right now", ENTER)
    terminal.sees("↳ queued: afterwards", "↳ steering: right now")
    provider.release()
    terminal.sees("› right now\n\nFirst.\n\n› afterwards\n\nSecond.", IDLE)
    assert "↳" not in terminal.text


def test_esc_stops_the_command_and_gives_back_what_was_queued(launch, provider, workspace):
    provider.script(call("run_command", command="echo $((6 * 7))nd; sleep 200"), say("Endless ", hold_after=1))
    terminal = launch("--mode full")
    terminal.enter("Go")
    terminal.sees("42nd")
    terminal.send("later", TAB)
    terminal.sees("↳ queued: later")
    terminal.send(ESC)
    terminal.sees("Stopped.\n\n› later")
    eventually(lambda: not [each for each in working_in(workspace) if each.name() == "sleep"])
    assert len(provider.requests) == 1
    terminal.send(ENTER)
    terminal.sees("Endless")
    terminal.send(CTRL_C)
    terminal.sees("Endless\n\nStopped.")
    assert provider.abandoned.wait(30)


def test_the_users_own_command_is_live_can_be_stopped_and_is_told_to_the_model(launch, provider):
    terminal = launch(MY_TOKEN="s3cret")
    terminal.enter('!echo "has $MY_TOKEN"; sleep 200')
    terminal.sees("has s3cret")
    terminal.send(CTRL_C)
    terminal.sees("Exit code 130.")
    terminal.enter("Why?")
    terminal.sees("Done.")
    assert "exited with 130" in str(provider.requests[0]["messages"])
    assert "has s3cret" in str(provider.requests[0]["messages"])
    assert terminal.text.count("has s3cret") == 1


def test_a_plan_is_refined_and_then_approved_with_changes(launch, provider):
    provider.script(say("Plan one."), say("Plan two."))
    terminal = launch("--plan", ready="ask mode · plan")
    terminal.enter("Think")
    terminal.sees("Carry out this plan", ARMED)
    terminal.send("n")
    terminal.sees("Still planning")
    terminal.enter("Again")
    terminal.sees("Plan two.", ARMED)
    terminal.send("2", "skip the tests", ENTER)
    terminal.sees("Done.", IDLE)
    assert "skip the tests" in provider.requests[-1]["messages"][-1]["content"]
    assert "mode · plan" not in terminal.text
    assert "elsewhere" not in terminal.text


def test_the_web_app_and_the_terminal_share_a_conversation(launch, server, provider, workspace, yuba):
    yuba("run", "-s", "ours", "-m", "Earlier")
    [conversation] = [each["id"] for each in server.get("/conversations")["items"]]
    provider.script(*(call("run_command", command=f"touch {name}") for name in "ab"), say("Endless ", hold_after=1))
    terminal = launch("-s ours")
    terminal.sees("› Earlier\n\nDone.")
    run = server.send(conversation, "From the web")
    terminal.sees("› From the web", "$ touch a", ARMED)
    terminal.send("y")
    terminal.sees("$ touch b", ARMED)
    [request] = server.get(f"/conversations/{conversation}")["requests"]
    server.post(f"/runs/{run}/answer", call_id=request["call_id"], decision="once")
    terminal.sees("Endless")
    assert "Allow" not in terminal.text
    server.api.patch(f"/conversations/{conversation}", json={"mode": "safe"}).raise_for_status()
    terminal.sees("Changed elsewhere: mode = safe", "safe mode")
    terminal.send(ESC)
    terminal.sees("Stopped.", "Changed files: 2")
    assert server.wait(run)["status"] == "cancelled"


def test_leaving_says_what_becomes_of_a_run_and_it_can_be_continued(launch, provider, workspace):
    (workspace / ".yuba").mkdir()
    (workspace / ".yuba/config.toml").write_text('allow_commands = ["make"]\n')
    provider.script(call("run_command", command="touch a"))
    first = launch("-s job")
    first.sees("until you /trust it")
    first.enter("Go")
    first.sees(ARMED)
    first.send(CTRL_D)
    first.sees("A run is going in this terminal.")
    first.send(DOWN, DOWN, ENTER)
    assert first.exit_status() == 0
    assert "yuba -s job, then /continue" in first.text

    second = launch("-s job")
    second.sees("› Go", "A run was interrupted here.")
    second.enter("/continue")
    second.sees("$ touch a", ARMED)
    second.send("1")
    second.sees("Exit code 0", "Done.")
    assert (workspace / "a").exists()


def test_switching_shows_the_history_and_a_deleted_conversation_is_noticed(launch, yuba, provider):
    provider.script(say("An old answer."))
    yuba("run", "-s", "old", "-m", "An old question")
    terminal = launch()
    terminal.enter("/sessions")
    terminal.sees(ARMED)
    terminal.send(DOWN, ENTER)
    terminal.sees("── old: An old question", "An old answer.", "Now in old")
    yuba("session", "clear", "old", "--yes")
    terminal.enter("Hello")
    terminal.sees("deleted elsewhere", "Done.")
    assert len(provider.requests[-1]["messages"]) == 2
