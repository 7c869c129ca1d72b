"""The conversation list, the pickers and the phone layout."""

from playwright.sync_api import expect

from tests.support.provider import call, say
from tests.web.screen import box, button, card, replies, send


def test_pickers_set_up_a_new_conversation_and_change_an_open_one(server, provider, workspace, visit):
    (workspace / "项目 one").mkdir()
    server.api.patch("/providers/default", json={"models": provider.models}).raise_for_status()
    page = visit()
    page.get_by_role("button", name="Workspace:").click()
    page.get_by_label("Folder path").fill(str(workspace / "missing"))
    button(page, "Use this folder").click()
    expect(page.get_by_role("alert")).to_contain_text("missing")
    page.get_by_label("Folder path").fill(str(workspace))
    page.keyboard.press("Enter")
    page.get_by_role("option", name="项目 one").click()
    expect(page.get_by_text("No folders inside")).to_be_visible()
    button(page, "Use this folder").click()
    expect(page.get_by_role("dialog")).to_be_hidden()

    button(page, "Mode: Ask first").press("Enter")
    expect(page.get_by_role("option", name="Ask first")).to_be_focused()
    expect(page.get_by_role("dialog", name="Mode")).to_contain_text("Changes to files can be undone")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(button(page, "Mode: Balanced")).to_be_focused()
    button(page, "Model: fake-large").click()
    page.get_by_role("option", name="fake-small").click()
    assert server.get("/conversations")["items"] == []

    send(page, "Hello")
    expect(replies(page)).to_have_count(1)
    [made] = server.get("/conversations")["items"]
    assert (made["workspace"], made["mode"], made["model"]) == (str(workspace / "项目 one"), "balanced", "fake-small")

    button(page, "Mode: Balanced").click()
    page.get_by_role("option", name="Read only").click()
    button(page, "Model: fake-small").click()
    page.get_by_placeholder("Search, or type").fill("my-own")
    page.keyboard.press("Enter")
    provider.script(call("write_file", path="a", content=""))
    send(page, "Again")
    expect(card(page, "write_file")).to_contain_text("Denied")
    assert provider.requests[-1]["model"] == "my-own"


def test_the_list_pages_and_the_address_bar_follows(server, visit):
    made = [server.conversation(title=f"Topic {number}") for number in range(55)]
    page = visit("/c/nothing")
    expect(page.get_by_role("alert")).to_contain_text("Not found")
    items = page.get_by_role("navigation").get_by_role("listitem")
    expect(items).to_have_count(50)
    button(page, "Show older").click()
    page.get_by_role("link", name="Topic 0").click()
    expect(items).to_have_count(55)
    expect(page).to_have_url(f"/c/{made[0]}")
    box(page).fill("a draft for this one")
    page.keyboard.press("Control+Shift+O")
    expect(page.get_by_role("heading", name="What shall we work on?")).to_be_visible()
    expect(box(page)).to_be_empty()
    page.go_back()
    expect(box(page)).to_have_value("a draft for this one")


def test_a_phone_has_a_drawer_and_nothing_wider_than_its_screen(server, conversation, provider, visit):
    wide = f"{'x' * 200}\n\n```\n{'y' * 200}\n```\n\n|{' column |' * 12}\n|{'---|' * 12}"
    provider.script(say(wide, calls=[("run_command", {"command": f"echo {'z' * 200}"})]))
    server.wait(server.send(conversation, "Wide things"), "waiting")
    page = visit(viewport={"width": 390, "height": 844}, is_mobile=True, has_touch=True)
    button(page, "Show conversations").tap()
    page.get_by_role("link", name="Wide things").tap()
    expect(page.get_by_role("navigation")).to_be_hidden()
    expect(button(page, "Allow once")).to_be_in_viewport(ratio=1)
    send(page, "two")
    expect(box(page)).to_have_value("two\n")
    expect(button(page, "Steer")).to_be_in_viewport(ratio=1)
    assert page.get_by_role("log").evaluate("log => log.scrollWidth") <= 390
    assert page.evaluate("document.documentElement.scrollWidth") == 390
