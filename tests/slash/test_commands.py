import contextlib

import pytest

from tests.support.agent import soon
from yuba.core.errors import BadInput, Conflict, NotFound, YubaError
from yuba.slash.registry import BY_NAME, COMMANDS, parse


@pytest.mark.parametrize(
    ("line", "parsed"),
    [
        ("/H", ("h", "")),
        (" /plan a\nb ", ("plan", "a\nb")),
        ("/etc/hosts is wrong", None),
        ("a /help", None),
        ("/", None),
    ],
)
def test_a_path_is_not_a_command(line, parsed):
    assert parse(line) == parsed


@pytest.mark.parametrize("language", ["en", "zh", "ja"])
async def test_every_command_answers_or_says_why_not(chat, provider, language):
    provider.may_break = True
    await chat.sh("echo x > a")
    for command in COMMANDS:
        for arguments in ("", "{odd} '", *command.options):
            with contextlib.suppress(YubaError):
                await chat.slash(f"/{command.name} {arguments}", language)
        await chat.configure(model=None)
    rows = (await chat.slash("/help", language)).rows
    assert {name.strip(",")[1:] for usage, _ in rows for name in usage.split() if name[0] == "/"} == BY_NAME.keys()
    assert all(summary.isascii() == (language == "en") for _, summary in rows)


async def test_settings_are_chosen_from_what_is_offered(chat):
    for command, setting, value in (("/security", "mode", "balanced"), ("/thinking", "thinking", "high")):
        [choice] = [each for each in (await chat.slash(command)).choices if each.label == value]
        await chat.slash(choice.line)
        assert getattr(await chat.now(), setting) == value
    assert (await chat.slash("/model unheard-of")).warning
    with pytest.raises(BadInput, match="safe, ask, balanced, full"):
        await chat.slash("/mode yolo")
    with pytest.raises(BadInput, match="Try /undo"):
        await chat.slash("/udno")


async def test_an_unknown_tool_is_answered_with_every_tool_and_group(chat):
    toolbox = chat.runtime.services.toolbox
    with pytest.raises(BadInput) as refusal:
        await chat.slash("/tool disable nope")
    assert [name for name in (*toolbox.tools, *toolbox.groups) if name not in str(refusal.value)] == []


async def test_chinese_sentences_have_no_space_between_them(chat):
    assert "。 " not in (await chat.slash("/mode", "zh")).text


async def test_a_new_conversation_keeps_the_settings_and_the_old_one_can_be_found(chat):
    await chat.run("First things.")
    await chat.slash("/mode safe")
    await chat.slash("/new second")
    assert (chat.conversation.name, chat.conversation.mode, chat.conversation.last_seq) == ("second", "safe", 1)
    choices = (await chat.slash("/sessions")).choices
    assert [(each.label, each.current) for each in choices] == [("second", True), ("test: First things.", False)]
    await chat.slash(choices[1].line)
    assert (await chat.slash("/cost")).rows[0] == ["Tokens in", "100"]
    with pytest.raises(Conflict, match="/switch second"):
        await chat.slash("/new second")
    with pytest.raises(NotFound, match="/sessions"):
        await chat.slash("/resume third")


async def test_init_writes_a_template_and_never_over_one(chat, workspace):
    await chat.slash("/init", "zh")
    assert (workspace / "AGENTS.md").read_text().startswith("# 给智能体的规则")
    with pytest.raises(Conflict, match="exists already"):
        await chat.slash("/init")


async def test_a_job_is_stopped_and_its_changes_are_undone_on_confirmation(chat, workspace):
    await chat.sh("until [ -e go ]; do sleep .01; done; mv go went; sleep 200", background=True)
    (workspace / "go").touch()
    await soon((workspace / "went").exists)
    await chat.slash((await chat.slash("/jobs")).choices[0].line)
    assert (await chat.slash("/jobs")).choices == []
    reply = await chat.slash("/undo")
    assert (reply.warning, reply.rows[0][:2], (workspace / "went").exists()) == (True, ["uncertain", "went"], True)
    await chat.slash(reply.choices[0].line)
    assert list(workspace.iterdir()) == []
