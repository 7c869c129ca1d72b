"""Typing: pastes, history, completion, widths, and terminals of every kind."""

import json
import re
import stat
from pathlib import Path

from tests.support.provider import call, say
from tests.terminal.emulator import BACK_TAB, CTRL_C, CTRL_D, CTRL_L, DOWN, ENTER, IDLE, TAB, UP, pasted


def last_message(provider):
    return provider.requests[-1]["messages"][-1]["content"]


def test_a_paste_is_one_draft_and_outside_text_stays_text(launch, provider):
    provider.script(
        call("run_command", command=r"printf '\033]0;title\007[/bold] list[int]'"), say("a\x1b[2Jb **c** &#27;[31m <i>")
    )
    terminal = launch("--mode full", ready=IDLE)
    terminal.send(pasted("a\r\nb\rc\x1b[31m"), "\x1b\r", "d\\", ENTER, "e")
    terminal.sees("› a\n  b\n  c[31m\n  d\n  e\n───")
    assert provider.requests == []
    terminal.send(ENTER)
    terminal.sees("]0;title[/bold] list[int]", "a[2Jb c", "<i>", IDLE)
    assert provider.requests[0]["messages"][1]["content"].endswith("a\nb\nc[31m\nd\ne")
    assert terminal.screen.title == ""
    assert b"\x1b[2J" not in terminal.raw
    assert b"\x1b[?1049h" not in terminal.raw


def test_history_is_private_and_outlasts_the_terminal(launch, env):
    first = launch()
    for number, line in enumerate(("one fish", " a secret", "two"), 1):
        first.enter(line)
        first.until(lambda number=number: first.text.count("Done.") == number and IDLE in first.text)
    first.send("half", CTRL_C)
    first.sees("Ctrl+C again leaves")
    first.send(CTRL_C)
    assert first.exit_status() == 0
    assert "To come back: yuba -s conv_" in first.text
    assert stat.S_IMODE(Path(env["YUBA_HOME"], "history.jsonl").stat().st_mode) == 0o600

    second = launch()
    second.send("new", UP, UP)
    second.has_draft("› one fish")
    second.send(DOWN, DOWN)
    second.has_draft("› new")
    second.send("\x15", "\x12", "FISH", ENTER)
    second.has_draft("› one fish")


def test_commands_options_and_paths_are_completed(launch, workspace, provider):
    (workspace / "src").mkdir()
    (workspace / "src/我的 notes.md").touch()
    terminal = launch()
    terminal.send("/thi")
    terminal.sees("Show or choose how hard the model thinks")
    terminal.send(TAB, "hi", TAB, ENTER)
    terminal.sees("Thinking: high")
    terminal.send("Read @not")
    terminal.sees("▸ src/我的 notes.md")
    terminal.send(ENTER)
    terminal.has_draft('› Read @"src/我的 notes.md"')
    terminal.send(ENTER)
    terminal.sees("Done.")
    assert 'Read @"src/我的 notes.md"' in last_message(provider)


def test_looking_and_leaving_stores_nothing(launch, yuba):
    terminal = launch("-s idea")
    terminal.send("?")
    terminal.sees("Ctrl+O")
    terminal.send("\x7f", BACK_TAB)
    terminal.sees("balanced mode")
    terminal.send(BACK_TAB)
    terminal.sees("ask mode · plan")
    for line, shown in (("/help", "/rewind"), ("/cost", "Tokens in"), ("/udno", "Try /undo"), ("/new", "a new conv")):
        terminal.enter(line)
        terminal.sees(shown)
    terminal.send(CTRL_L)
    terminal.until(lambda: "Tokens in" not in terminal.visible and IDLE in terminal.visible)
    terminal.enter("/q")
    assert terminal.exit_status() == 0
    assert json.loads(yuba("session", "--json").stdout) == []


def test_chinese_in_a_narrow_window_and_after_resizing(launch, provider):
    provider.script(say("很长的一句话，" * 12))
    terminal = launch(LANG="zh_CN.UTF-8", ready="上下文", columns=60, rows=20)
    terminal.enter("你好")
    terminal.sees("话，\n\n› 输入消息")
    terminal.send("一二三四五六七八九十" * 2, "好✅")
    terminal.sees("好✅")
    assert "".join(re.findall("[很长的一句话，]{2,}", terminal.text)).count("很长的一句话，") >= 10
    for columns in (40, 100, 30):
        terminal.resize(columns)
        terminal.until(lambda columns=columns: f"\n{'─' * (columns - 1)}\n" in terminal.text)
        assert (terminal.text.count("› 一二三"), terminal.text.count("─\n"), terminal.text.count("ask 模式")) == (
            1,
            1,
            1,
        )
    assert (terminal.draft, terminal.screen.cursor.x) == ("  四五六七八九十好✅", 20)


def test_a_long_answer_reaches_the_scrollback_once(launch, provider):
    code = "".join(f"value_{number} = {number}\n" for number in range(60))
    provider.script(
        say(f"Before.\n\n```python\n{code}```\n\n" + "".join(f"- item{n}.\n" for n in range(40)), gap=0.002)
    )
    terminal = launch(rows=12, NO_COLOR="1")
    terminal.enter("Go")
    terminal.sees("• item39.\n\n› Ask")
    items = "".join(f"• item{number}.\n" for number in range(40))
    assert f"› Go\n\nBefore.\n\n```python\n{code}```\n\n{items}" in terminal.text
    assert terminal.text.count("ask mode") == 1
    assert not re.search(rb"\x1b\[[0-9;]*m", terminal.raw)


def test_output_that_comes_faster_than_the_terminal_reads_is_all_shown(launch):
    terminal = launch()
    terminal.enter("!seq 100000")
    terminal.process.expect_exact(b"  100000\r", timeout=60)
    assert {*map(int, re.findall(rb"  (\d+)\r", terminal.process.before))} >= {*range(1, 100_000)}


def test_a_dumb_terminal_gets_plain_lines(launch, provider, workspace):
    provider.script(call("write_file", path="a", content="x\n"), say("**Written**"))
    terminal = launch(TERM="dumb", ready="›")
    terminal.enter("Go")
    terminal.sees("1 +x", "A number?")
    terminal.enter("y")
    terminal.sees("Written", "/undo takes them back\n›")
    terminal.send(CTRL_D)
    assert terminal.exit_status() == 0
    assert (workspace / "a").exists()
    assert b"\x1b" not in terminal.raw


def test_piped_output_is_plain(launch, tmp_path):
    terminal = launch(after=f"| tee {tmp_path}/log", ready="›")
    terminal.enter("Go")
    terminal.sees("Done.\n›")
    terminal.enter("/quit")
    terminal.exit_status()
    assert "Done." in (tmp_path / "log").read_text()
    assert "\x1b" not in (tmp_path / "log").read_text()


def test_with_no_provider_it_says_how_to_set_one_and_keeps_the_message(launch):
    terminal = launch(ready="no model", LLM_BASE_URL="", LLM_API_KEY="", LLM_MODEL="")
    terminal.enter("Hello")
    terminal.until(lambda: terminal.text.count("`yuba init`") == 2 and terminal.draft == "› Hello")


def test_a_bad_flag_leaves_the_terminal_as_it_was(launch):
    terminal = launch("--workspace missing", after='; echo "status $?"; stty -a', ready="icanon")
    assert "There is no folder" in terminal.text
    assert "status 2" in terminal.text
    assert "-icanon" not in terminal.text
    assert IDLE not in terminal.text
