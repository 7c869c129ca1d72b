"""The real Claude Code and Codex, each doing a tool round trip over a Chat Completions upstream.

They are large, so this file runs only when it is named. CONTRIBUTING.md has the command.
"""

import json
import os
import subprocess
from pathlib import Path

import pytest

from tests.support.processes import ADMIN_KEY
from tests.support.provider import Reply, say


@pytest.fixture
def run_client(workspace, tmp_path):
    def run(name, *arguments, **variables):
        program = Path(os.environ["CLIENTS_BIN"]) / name
        env = {"PATH": os.environ["PATH"], "HOME": str(tmp_path / "user")} | variables
        done = subprocess.run(
            [program, *arguments], env=env, cwd=workspace, stdin=subprocess.DEVNULL, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
        return [json.loads(line) for line in done.stdout.splitlines()]

    return run


def calling(choose):
    """Makes the call that `choose` picks from the tools, and then answers with its result."""

    def respond(request):
        results = [each["content"] for each in request["messages"] if each["role"] == "tool"]
        if results or not request.get("tools"):
            return say(f"Saw: {''.join(results)}", reasoning="Read it.")
        return Reply("Looking.", "Plan.", [choose([tool["function"]["name"] for tool in request["tools"]])])

    return respond


def test_claude_code(relay, plain, workspace, run_client):
    (workspace / "note.txt").write_text("the word is 豆皮\n")
    plain.respond = calling(lambda names: ("Read", {"file_path": str(workspace / "note.txt")}))
    events = run_client(
        *("claude", "-p", "Read note.txt", "--model", "fake-large", "--output-format", "stream-json", "--verbose"),
        ANTHROPIC_BASE_URL=relay.server.url,
        ANTHROPIC_API_KEY=ADMIN_KEY,
        CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC="1",
    )
    assert "the word is 豆皮" in events[-1]["result"]
    first, second = (request for request in plain.requests if request.get("tools"))
    assert first["messages"][0] == second["messages"][0]
    assert "billing-header" not in first["messages"][0]["content"]


@pytest.mark.parametrize("model", [("-m", "fake-large"), ()], ids=["named model", "its default model"])
def test_codex(relay, plain, workspace, run_client, model):
    (workspace / "note.txt").write_text("the word is 豆皮\n")
    script = 'text(JSON.stringify(await tools.exec_command({cmd: "cat note.txt"})))'
    plain.respond = calling(
        lambda names: (
            ("exec_command", {"cmd": "cat note.txt"}) if "exec_command" in names else ("exec", {"input": script})
        )
    )
    provider = f'{{name="yuba",base_url="{relay.server.url}/v1",env_key="MY_KEY",wire_api="responses"}}'
    settings = (
        "model_provider=yuba",
        f"model_providers.yuba={provider}",
        "analytics.enabled=false",
        "check_for_update_on_startup=false",
        "features.plugins=false",
    )
    flags = [part for setting in settings for part in ("-c", setting)]
    events = run_client(
        "codex", "exec", "--json", "--skip-git-repo-check", *model, *flags, "Read note.txt", MY_KEY=ADMIN_KEY
    )
    assert events[-1]["type"] == "turn.completed"
    assert "the word is 豆皮" in events[-2]["item"]["text"]
