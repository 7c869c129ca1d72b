"""Tool cards, approvals and questions."""

import base64

from playwright.sync_api import expect

from tests.support.provider import call, say
from tests.web.screen import PIXEL, box, button, card, confirm_candidate, replies, send


def test_an_edit_shows_its_diff_before_and_after_it_is_allowed(page, provider, workspace):
    (workspace / "a.py").write_text("x = 1\ny = 2\n")
    provider.script(
        call("edit_file", path="a.py", edits=[{"old": "y = 2", "new": "y = 3"}]),
        call("write_file", path="b.txt", content="line\n" * 50),
        call("write_file", path="c.txt", content="unasked\n"),
    )
    send(page, "Edit")
    approval = page.get_by_role("region", name="Allow this edit?")
    expect(approval.locator("[data-line=removed]")).to_contain_text("y = 2")
    expect(page.get_by_role("navigation").get_by_label("Waiting for you")).to_be_visible()
    expect(box(page)).to_be_focused()
    assert (workspace / "a.py").read_text() == "x = 1\ny = 2\n"

    page.reload()
    button(page, "Allow once").click()
    expect(card(page, "edit_file").locator("[data-line=added]")).to_contain_text("y = 3")
    expect(approval.locator("[data-line=added]")).to_have_count(50)
    button(page, "Always allow edits").click()
    expect(replies(page)).to_have_text(["Done."])
    assert (workspace / "a.py").read_text() == "x = 1\ny = 3\n"
    assert (workspace / "c.txt").exists()
    button(page, "Show all 50 lines").click()
    expect(card(page, "write_file").first.locator("[data-line]")).to_have_count(50)


def test_a_command_is_shown_whole_with_hidden_characters_and_can_be_denied(page, provider, workspace):
    provider.script(call("run_command", command="touch made # \u202egnp\u200b\r" + "\n" * 40 + "echo tail", timeout=5))
    send(page, "Run")
    approval = page.get_by_role("region", name="Allow this command")
    expect(approval.locator("mark")).to_have_text(["U+202E", "U+200B", "U+000D"])
    for text in ("echo tail", "timeout", "sandbox"):
        expect(approval).to_contain_text(text)
    button(page, "Deny…").click()
    page.keyboard.type("not now")
    assert confirm_candidate(approval.get_by_role("textbox"))
    page.keyboard.press("Enter")
    expect(card(page, "run_command")).to_contain_text("Denied")
    expect(replies(page)).to_have_text(["Done."])
    assert "not now" in provider.results()[0]
    assert not (workspace / "made").exists()


def test_questions_take_an_option_or_text_typed_in_either_box(page, provider):
    provider.script(
        call("ask_user", question="Which?", options=["Red", "Blue"]),
        call("ask_user", question="Why?"),
        call("ask_user", question="Sure?"),
    )
    send(page, "Ask")
    button(page, "Blue").click()
    expect(page.get_by_role("region", name="Yuba has a question")).to_contain_text("Why?")
    page.get_by_label("Your answer").fill("天空")
    page.keyboard.press("Enter")
    expect(page.get_by_role("region", name="Yuba has a question")).to_contain_text("Sure?")
    send(page, "Yes")
    expect(replies(page)).to_have_text(["Done."])
    expect(card(page, "ask_user").locator("pre")).to_have_text(["Blue", "天空", "Yes"])
    assert provider.results() == ["Blue", "天空", "Yes"]


def test_long_output_downloads_and_a_stopped_command_stops_spinning(server, workspace, provider, visit):
    provider.script(call("run_command", command="seq 100000"), call("run_command", command="sleep 60"), say("Next."))
    page = visit(f"/c/{server.conversation(workspace=workspace, mode='full')}")
    send(page, "Run")
    first, second = card(page, "run_command").first, card(page, "run_command").nth(1)
    expect(second.get_by_label("In progress")).to_be_visible()
    first.get_by_role("button").click()
    with page.expect_download() as download:
        first.get_by_role("link", name="Download the whole output").click()
    assert "\n50000\n" in download.value.path().read_text()
    box(page).press("Escape")
    expect(second).to_contain_text("Stopped")
    expect(button(page, "Send")).to_be_visible()


def test_media_in_a_result_is_named_and_a_result_can_be_pinned(page, server, conversation, provider, workspace):
    (workspace / "dot.png").write_bytes(base64.b64decode(PIXEL))
    provider.script(call("read_file", path="dot.png"))
    send(page, "Look")
    read = card(page, "read_file")
    expect(read.get_by_role("list", name="Media")).to_have_text("dot.pngimage/png · 70 B")
    read.get_by_role("button").click()
    button(read, "Pin").click()
    expect(button(read, "Unpin")).to_be_visible()
    assert len(server.get(f"/conversations/{conversation}/context")["pinned"]) == 1
