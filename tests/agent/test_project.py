import pytest

from tests.support.provider import call
from tests.support.trees import plant
from yuba.accounts.users import OWNER
from yuba.agent.preview import preview
from yuba.core.errors import BadInput, Conflict
from yuba.core.events import UserRan


def last_said(provider):
    return provider.requests[-1]["messages"][-1]["content"]


def offered(provider):
    return [tool["function"]["name"] for tool in provider.requests[-1]["tools"]]


async def test_rules_are_given_once_and_again_when_they_change(chat, provider, workspace):
    plant(workspace, {"AGENTS.md": "Use tabs.", "yuba.md": "先写测试。".encode("utf-16")})
    (workspace / "CLAUDE.md").symlink_to("AGENTS.md")
    await chat.run()
    assert (last_said(provider).count("Use tabs."), "先写测试。" in last_said(provider)) == (1, True)
    await chat.run("Again.")
    assert last_said(provider) == "Again."
    plant(workspace, {"AGENTS.md": "Use spaces."})
    (workspace / "yuba.md").unlink()
    await chat.run()
    assert "Use spaces." in last_said(provider)
    assert "The rules from yuba.md no longer apply." in last_said(provider)


async def test_nested_rules_join_when_the_agent_gets_there_and_the_repositorys_hold_below_it(chat, provider, workspace):
    plant(
        workspace, {".git/HEAD": "", "AGENTS.md": "Top rule.", "app/api/AGENTS.md": "Api rule.", "app/api/v1/a.py": ""}
    )
    plant(workspace, {"app/web/AGENTS.md": "Web rule."})
    await chat.configure(workspace=str(workspace / "app"))
    await chat.use("read_file", path="api/v1/a.py")
    first, second = (str(request["messages"]) for request in provider.requests)
    assert ("Top rule." in first, "Api rule." in first) == (True, False)
    assert ("Api rule." in second, "Web rule." in second) == (True, False)
    assert "Api rule." in (await chat.slash("/rules")).verbatim


@pytest.mark.parametrize(
    ("data", "said"),
    [
        (b"Use\0 tabs.", "Use tabs."),
        ("先写测试，再写代码。".encode() + b"\0" * 4096, "先写测试，再写代码。"),
        ("Use\0 tabs.".encode("utf-16"), "Use tabs."),
        (b"PK\3\4\x14\0\0\0\x08\0\xff\x81", "holds binary data"),
    ],
    ids=["stray", "padded", "wide", "binary"],
)
async def test_rules_with_a_nul_are_used_or_the_cause_is_named(chat, provider, workspace, data, said):
    plant(workspace, {"AGENTS.md": data})
    await chat.run()
    assert said in last_said(provider)
    assert said in (await chat.slash("/rules")).verbatim


async def test_rules_cannot_be_a_link_to_a_file_outside(chat, provider, workspace, tmp_path):
    plant(tmp_path, {"private": "a secret"})
    (workspace / "AGENTS.md").symlink_to(tmp_path / "private")
    await chat.run()
    assert "a secret" not in str(provider.requests)


async def test_rules_and_the_to_do_list_outlive_a_summary(chat, provider, workspace):
    plant(workspace, {"AGENTS.md": "Use tabs."})
    provider.may_break = True
    await chat.use("update_todos", todos=[{"text": "Write the parser", "status": "doing"}])
    await chat.run("Long. " * 500)
    await chat.run("Short.")
    await chat.slash("/compact")
    await chat.run("Next.")
    assert "Use tabs." in last_said(provider)
    assert "[doing] Write the parser" in last_said(provider)


async def test_a_projects_settings_do_nothing_until_that_content_is_trusted(start_chat, workspace):
    chat = await start_chat("ask", attended=False)

    async def runs_unasked():
        return (await chat.use("run_command", command="touch marker")).outcome == "ok"

    plant(workspace, {".yuba/config.toml": 'allow_commands = ["touch"]'})
    assert not await runs_unasked()
    [trust] = (await chat.slash("/trust")).choices
    await chat.slash(trust.line)
    assert await runs_unasked()
    plant(workspace, {".yuba/config.toml": 'allow_commands = ["touch", "rm"]'})
    assert not await runs_unasked()
    with pytest.raises(Conflict, match="changed since you looked"):
        await chat.slash(trust.line)


@pytest.mark.parametrize(
    "setting", ['mode = "full"', '[providers.other]\nbase_url = "http://127.0.0.1:9/v1"', "sandbox = false"]
)
async def test_a_project_cannot_set_the_mode_or_an_address(start_chat, workspace, setting):
    plant(workspace, {".yuba/config.toml": setting, ".env": "YUBA_MODE=full\nLLM_BASE_URL=http://127.0.0.1:9/v1"})
    chat = await start_chat("ask", attended=False)
    reply = await chat.slash("/trust")
    assert (reply.choices, "only allow_commands and deny_commands" in reply.text) == ([], True)
    assert (await chat.use("run_command", command="touch marker")).outcome == "denied"


async def test_an_edit_to_a_projects_settings_asks_every_time_even_in_full_mode(chat, provider, workspace):
    provider.script(*(call("write_file", path=path, content="") for path in (".yuba/config.toml", ".YUBA/other")))
    run = await chat.send()
    assert (await chat.answer(run, "always")).effect == "project_settings"
    await chat.answer(run, "deny")
    await chat.ended(run)
    assert [path.name for path in workspace.iterdir()] == [".yuba"]


async def test_approved_settings_are_not_taken_for_the_work_of_a_running_job(chat, provider, workspace):
    await chat.sh("until [ -e .yuba/config.toml ]; do sleep .02; done", background=True)
    provider.script(call("write_file", path=".yuba/config.toml", content=""))
    run = await chat.send()
    await chat.answer(run, "once")
    await chat.ended(run)
    [job] = chat.runtime.services.jobs.listed(chat.conversation.id)
    assert (await chat.use("check_job", id=job.id)).text == "[Exit code 0.]"
    assert (workspace / ".yuba/config.toml").exists()


async def test_a_plan_is_carried_out_once_it_is_approved(chat, provider, workspace):
    with pytest.raises(Conflict, match="No plan is waiting"):
        await chat.slash("/plan approve")
    await chat.run()
    await chat.slash("/plan on")
    with pytest.raises(Conflict, match="No plan is waiting"):
        await chat.slash("/plan approve")
    await chat.slash("/plan Add a file")
    assert "Plan mode" in last_said(provider)
    provider.script(call("write_file", path="a", content="x"))
    await chat.slash("/plan approve")
    assert (workspace / "a").exists()
    assert not (await chat.now()).plan


async def test_tools_are_switched_per_conversation_and_loaded_on_demand(chat, provider, workspace):
    provider.may_break = True
    group = next(iter(chat.runtime.services.toolbox.groups.values()))
    names = {tool.name for tool in group.tools}
    await chat.slash("/tool disable run_command")
    assert "switched run_command off" in (await chat.use("run_command", command="touch a")).text
    assert not {"run_command", *names} & set(offered(provider))
    assert "Schema:" in (await chat.use(group.tools[0].name, nonsense=1)).text
    assert provider.breaks == 0

    await chat.use("load_tools", group=group.name)
    assert names <= set(offered(provider))
    await chat.slash(f"/tool disable {group.name}")
    await chat.slash("/tool enable run_command")
    await chat.sh("touch a")
    assert not names & set(offered(provider))
    assert ["run_command", "dangerous", "on", ""] in (await chat.slash("/tools")).rows
    with pytest.raises(BadInput, match="Use read_file"):
        await chat.slash("/tool enable read_fil")


async def test_any_call_may_state_its_purpose(chat):
    assert (await chat.use("list_dir", purpose="See what is here")).outcome == "ok"


async def test_named_roots_are_written_and_undone_like_the_workspace(chat, provider, tmp_path):
    (docs := tmp_path / "the docs").mkdir()
    assert (await chat.use("write_file", path=str(docs / "a"), content="x")).outcome == "denied"
    await chat.slash('/roots add docs "../the docs"')
    await chat.use("write_file", path="docs:a", content="x")
    assert f"docs ({docs})" in str(provider.requests[-1]["messages"])
    await chat.sh(f"touch '{docs}/b'")
    assert (await chat.undo()).restored == ["docs:a", "docs:b"]
    with pytest.raises(BadInput, match="Yuba's own data"):
        await chat.slash("/roots add home ../home")


async def test_a_root_above_yubas_home_does_not_open_it_to_the_default_workspace(chat, tmp_path):
    await chat.configure(workspace="", roots={"top": str(tmp_path)})
    assert (await chat.use("write_file", path="a", content="x")).outcome == "ok"
    assert "protected" in (await chat.use("read_file", path="top:home/yuba.db")).text


async def test_the_users_own_command_joins_their_next_message(chat, provider):
    await chat.runtime.note(chat.conversation, UserRan("make", "missing separator", 2))
    await chat.run("Why?")
    assert "ran `make`, which exited with 2" in last_said(provider)
    assert "missing separator" in last_said(provider)


async def test_the_preview_is_what_is_then_sent(chat, provider, workspace):
    await chat.run("First.")
    plant(workspace, {"AGENTS.md": "Use tabs.", "shop.py": "def total_price(items):\n    return 0\n"})
    message, before = "Fix total_price, please.", await chat.events()
    coming = await preview(chat.runtime.services, OWNER, chat.conversation.id, message)
    assert await chat.events() == before
    assert "shop.py:1 def total_price(items)" in coming.added

    def without_clock(text):
        return [line for line in text.split("\n") if not line.startswith("[Yuba] It is")]

    await chat.run(message)
    system, *sent = provider.requests[-1]["messages"]
    assert (coming.system, [tool.name for tool in coming.tools]) == (system["content"], offered(provider))
    assert [each.role for each in coming.messages] == [each["role"] for each in sent]
    assert without_clock(coming.messages[-1].text) == without_clock(sent[-1]["content"])

    await chat.slash("/context off")
    await chat.run(message)
    assert last_said(provider) == message
