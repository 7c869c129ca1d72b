"""Shell commands, as the model runs them."""

import json
import re
import sys
import tracemalloc
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.support.agent import soon
from tests.support.processes import working_in
from tests.support.provider import call, say
from yuba.core.commands import Cancel
from yuba.core.events import ToolFinished
from yuba.features.coding.shell import run_command


async def test_output_and_exit_code(chat):
    result = await chat.use("run_command", command="echo out; echo err >&2; exit 3")
    assert (result.outcome, result.text) == ("error", "out\nerr\n[Exit code 3.]")
    assert (await chat.use("run_command", command=r"printf '\xd6\xd0\xce\xc4'")).text == "中文\n[Exit code 0.]"
    assert (await chat.use("run_command", command="kill -9 $$")).text == "[Killed by signal 9.]"


@pytest.mark.parametrize(
    "start",
    [
        "sleep 200 &",
        "setsid sleep 200 &",
        "env -i /bin/sleep 200 &",
        "env -i /usr/bin/setsid /bin/sleep 200 & sleep .1;",
        "(setsid nohup sleep 200 >/dev/null 2>&1 &);",
    ],
)
async def test_a_background_child_neither_hangs_the_tool_nor_outlives_it(chat, workspace, start):
    result = await chat.use("run_command", command=f"{start} echo ok")
    assert result.text.startswith("ok\n[Exit code 0. What it left running was ended")
    assert working_in(workspace) == []


async def test_a_timeout_kills_what_ignores_term_and_keeps_the_output(chat, workspace):
    result = await chat.use("run_command", command="trap '' TERM; echo so far; sleep 200", timeout=1)
    assert (result.outcome, result.text[:29]) == ("error", "so far\n[Timed out after 1 s. ")
    assert working_in(workspace) == []


async def test_cancel_ends_the_whole_tree_and_its_jobs_and_keeps_the_output(chat, provider, workspace):
    provider.script(
        call("run_command", command="sleep 200", background=True),
        call("run_command", command="setsid sleep 200 & echo so far; touch started; sleep 200"),
    )
    run = await chat.send()
    await soon((workspace / "started").exists)
    assert (await chat.submit(Cancel(run.id))).status == "cancelled"
    assert working_in(workspace) == []
    result = (await chat.events(ToolFinished))[-1]
    assert (result.outcome, result.text[:15]) == ("stopped", "so far\n[Stopped")


async def test_a_job_goes_on_between_runs_and_can_be_read_and_stopped(chat, workspace):
    started = await chat.use(
        "run_command", command="until [ -e go ]; do sleep .01; done; echo later; touch said; sleep 200", background=True
    )
    job = re.search(r"job_\w+", started.text)[0]
    (workspace / "go").touch()
    await soon((workspace / "said").exists)
    assert (await chat.use("check_job", id=job, wait=0.1)).text.startswith("later\n[Still running")
    assert (await chat.use("check_job", id=job, stop=True)).text.endswith("[Stopped.]")
    assert working_in(workspace) == []
    assert "There is no job" in (await chat.use("check_job", id=job)).text


async def test_nothing_waits_for_a_keyboard(chat):
    git = "git -c user.name=t -c user.email=t@t.test"
    await chat.use("run_command", command=f"git init -q; for n in 1 2; do {git} commit -q --allow-empty -m $n; done")
    for command, outcome in {
        f"{git} commit --allow-empty": "error",
        f"{git} rebase -i HEAD~1": "error",
        "git --paginate log": "ok",
        "read x": "error",
        "read x </dev/tty": "error",
    }.items():
        result = await chat.use("run_command", command=command, timeout=20)
        assert (result.outcome, "Timed out" in result.text) == (outcome, False), command


async def test_huge_output_is_held_in_bounded_memory_with_its_head_and_tail(chat, env):
    await chat.use("run_command", command="echo warm up")
    tracemalloc.start()
    result = await chat.use("run_command", command="echo START; head -c 200000000 /dev/zero | tr '\\0' x; echo FAILED")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 70_000_000
    assert len(result.text) < 40_000
    assert re.fullmatch(r"START\nx+\n\[.* left out .*\]\nx+FAILED\n\[Exit code 0\..*200,000,013 bytes.*\]", result.text)
    [spill] = Path(env["YUBA_HOME"]).glob("blobs/*/*")
    assert spill.stat().st_size < 9_000_000


def test_a_command_inherits_no_secret(yuba, env, provider):
    for profile in (".profile", ".bash_profile", ".bashrc", "startup"):
        (Path(env["HOME"]) / profile).write_text("export FROM_PROFILE=marker\n")
    provider.script(call("run_command", command=f"env; {sys.executable} -V"), say("Done."))
    secrets = dict.fromkeys(("OPENAI_API_KEY", "ANY_NAME", "YUBA_ADMIN_KEY"), "marker")
    more = {"HTTPS_PROXY": "http://me:marker@proxy.test", "BASH_ENV": f"{env['HOME']}/startup"}
    yuba("run", "--mode", "full", "-m", "Go", WANTED="yes", YUBA_PASS_ENV="WANTED", **secrets, **more)
    [printed] = provider.results()
    assert "marker" not in printed
    assert env["LLM_API_KEY"] not in printed
    assert "WANTED=yes" in printed
    assert f"PATH={env['PATH']}" in printed


async def test_screens_list_and_stop_a_job_without_taking_its_output_from_the_model(chat, workspace):
    command = "until [ -e go ]; do sleep .01; done; echo later; sleep 200"
    await chat.use("run_command", command=command, background=True)
    jobs, conversation = chat.runtime.services.jobs, chat.conversation.id
    (workspace / "go").touch()
    [job] = await soon(lambda: [each for each in jobs.listed(conversation) if each.output])
    assert (job.command, job.running, job.output, jobs.listed("another")) == (command, True, "later\n", [])
    await jobs.stop(conversation, job.id)
    assert [(each.running, each.exit_status) for each in jobs.listed(conversation)] == [(False, -15)]
    assert (await chat.use("check_job", id=job.id)).text == "later\n[Killed by signal 15.]"


async def test_output_is_shown_as_it_comes_and_only_when_there_is_news(chat, workspace):
    services, shown = chat.runtime.services, []
    context = SimpleNamespace(
        conversation_id="one",
        workspace=services.workspace("owner", workspace, {}),
        launcher=services.launcher,
        sandbox=services.sandbox,
        show=lambda text: (shown.append(text), (workspace / "seen").touch()),
    )
    command = "printf %09000d 7; until [ -e seen ]; do sleep .01; done; sleep .7"
    await run_command.call(context, {"command": command})
    assert shown == ["7".zfill(4000)]


async def test_commands_are_confined_by_default_and_a_denial_says_how_to_ask(start_chat, tmp_path):
    (outside := tmp_path / "outside").write_text("text")
    result = await (await start_chat()).use("run_command", command=f"cat {outside}")
    assert (result.outcome, "sandbox_read" in result.text) == ("error", True)
    for name, setting in {"YUBA_SANDBOX_READ": str(outside), "YUBA_SANDBOX": "false"}.items():
        chat = await start_chat(name=name.lower(), **{name: setting})
        assert (await chat.use("run_command", command=f"cat {outside}")).text == "text\n[Exit code 0.]"


def test_status_says_whether_a_sandbox_is_in_force(yuba, server):
    assert re.search(r"Sandbox +\w+: commands are confined", yuba("status").stdout)
    assert "your rights. It is switched off" in yuba("status", YUBA_SANDBOX="false").stdout
    assert json.loads(yuba("status", "--json").stdout)["sandbox"] == server.get("/status")["sandbox"]
