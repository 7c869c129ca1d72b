import subprocess

from tests.support.processes import YUBA
from tests.support.provider import call, say
from tests.support.trees import plant


def test_a_run_is_reviewed_undone_redone_and_rewound(server, provider, workspace):
    plant(workspace, {"a": "old\n"})
    conversation = server.conversation(workspace=workspace, mode="balanced")
    provider.script(call("run_command", command="echo new > a; touch b; mkdir node_modules"))
    server.wait(run := server.send(conversation, "Go"))

    [file] = server.get(f"/runs/{run}/changes", path="a", diffs=True)["files"]
    assert file["diff"].endswith("-old\n+new")
    assert server.post(f"/runs/{run}/undo", paths=["b"])["restored"] == ["b"]
    undone = server.api.post(f"/runs/{run}/undo").json()
    assert [undone[name] for name in ("restored", "conflicts", "not_covered")] == [["a"], [], ["node_modules"]]
    assert server.get(f"/conversations/{conversation}/changes")["can_redo"]
    assert server.post(f"/conversations/{conversation}/redo")["restored"] == ["a"]

    first = server.get(f"/conversations/{conversation}/messages")["items"][0]["id"]
    assert server.post(f"/conversations/{conversation}/rewind", message=int(first))["draft"] == "Go"
    assert (server.messages(conversation), (workspace / "a").read_text()) == ([], "old\n")
    assert server.api.post("/runs/run_unknown/undo").status_code == 404


def test_output_is_live_also_for_a_run_of_another_process(server, provider, workspace, env):
    conversation = server.conversation(workspace=workspace, mode="full")
    provider.script(call("run_command", command="echo early; until [ -e go ]; do sleep .01; done"))
    with subprocess.Popen(
        [*YUBA, "run", "-s", conversation, "-m", "Go"], env=env, cwd=workspace, stdin=subprocess.DEVNULL
    ):
        try:
            printed = next(frame for frame in server.frames(conversation) if frame["type"] == "printed")
        finally:
            (workspace / "go").touch()
    assert printed["text"].strip() == "early"


def test_a_plan_waits_for_approval_and_scratch_changes_for_review(server, provider, workspace):
    conversation = server.post("/conversations", workspace=str(workspace), mode="full", plan=True, scratch=True)["id"]
    provider.script(say("1. Write a."), call("write_file", path="a", content="x"))
    server.wait(server.send(conversation, "Go"))
    assert server.get(f"/conversations/{conversation}")["waiting_plan"]
    server.wait(server.post(f"/conversations/{conversation}/plan/approve", changes="Be quick.")["run_id"])
    assert server.messages(conversation)[2] == ("user", "Carry out the plan, with these changes:\n\nBe quick.")
    assert not (workspace / "a").exists()
    version = server.get(f"/conversations/{conversation}/scratch")["version"]
    assert server.post(f"/conversations/{conversation}/scratch/apply", version=version)["restored"] == ["a"]
    assert (workspace / "a").read_text() == "x"


def test_a_command_opens_a_conversation_only_if_it_needs_one(server, workspace):
    for line in ("/help", "/mode", "/cost", "/tools", "/model", "/thinking", "/jobs"):
        assert server.post("/commands", line=line)["conversation_id"] is None
    assert server.post("/commands", line="/mode", new={"mode": "ask"})["text"].startswith("Mode: ask.")
    reply = server.post("/commands", line="/mode safe", language="zh", new={"workspace": str(workspace)})
    assert reply["text"].startswith("模式：safe")
    [listed] = server.get("/conversations")["items"]
    assert (listed["id"], listed["mode"], listed["workspace"]) == (reply["conversation_id"], "safe", str(workspace))
    assert server.api.post("/commands", json={"line": "/nonsense"}).json()["error"]["kind"] == "bad_input"
