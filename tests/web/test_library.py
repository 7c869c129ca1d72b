import re

from playwright.sync_api import expect

from tests.support.processes import eventually
from tests.support.provider import call, say
from tests.web.axe import assert_accessible
from tests.web.screen import box, button, confirm, dialog, fill, link, replies, send


def row(page, title):
    return page.get_by_role("navigation").get_by_role("link", name=title)


def act(page, title, action):
    button(page, f"Actions for {title}").click()
    page.get_by_role("menuitem", name=action, exact=True).click()


def test_a_conversation_is_named_filed_put_away_and_brought_back_and_another_device_keeps_up(visit, server, provider):
    provider.title = "Trip to Kyoto"
    page, other = visit(), visit()
    first = server.conversation(title="First")
    expect(row(other, "First")).to_be_visible()
    server.api.delete(f"/conversations/{first}")
    expect(row(other, "First")).to_have_count(0)
    send(page, "Plan three days for me")
    expect(row(other, "Trip to Kyoto")).to_be_visible()
    expect(other.get_by_role("status").filter(has_text="Finished: ")).to_be_visible()
    expect(page.get_by_role("heading", name="Trip to Kyoto")).to_be_visible()

    act(page, "Trip to Kyoto", "Rename")
    fill(dialog(page), {"Title": "Kyoto"})
    button(page, "New folder").click()
    fill(dialog(page), {"Folder name": "Travel"})
    row(page, "Kyoto").drag_to(button(page, "Travel"))
    expect(row(other, "Kyoto")).to_have_count(0)
    button(other, "Travel").click()
    button(other, "Actions for Kyoto").focus()
    other.keyboard.press("Enter")
    expect(other.get_by_role("menuitem", name="Rename")).to_be_focused()
    assert_accessible(other)
    for key in ("ArrowDown", "Enter"):
        other.keyboard.press(key)
    expect(page.get_by_role("heading", name="Pinned")).to_be_visible()

    act(page, "Kyoto", "Delete")
    expect(row(other, "Kyoto")).to_have_count(0)
    button(page, "Undo").click()
    act(page, "Kyoto", "Archive")
    link(page, "Archive and bin").click()
    button(page.get_by_role("main"), "Delete").click()
    link(page, "Bin").click()
    page.reload()
    expect(page.get_by_text("30 days left")).to_be_visible()
    assert_accessible(page)
    button(page, "Empty the bin").click()
    confirm(page, "Delete for good")
    assert server.get("/conversations", shelf="all")["items"] == []
    act(page, "Travel", "Delete folder")
    confirm(page, "Delete")
    expect(button(other, "Travel")).to_have_count(0)


def test_the_palette_finds_an_old_message_and_runs_commands_on_a_phone(visit, server, provider, conversation):
    provider.script(say("明天部署nginx到测试环境"))
    for number in range(30):
        server.wait(server.send(conversation, f"Question {number}"))
    page = visit(viewport={"width": 390, "height": 800})
    box(page).fill("A draft")
    page.keyboard.press("Control+k")
    page.get_by_role("combobox").fill("署")
    expect(page.get_by_role("option").locator("mark")).to_have_text("署")
    assert_accessible(page)
    page.keyboard.press("Enter")
    expect(replies(page).filter(has_text="部署")).to_be_in_viewport()
    expect(page.get_by_text("You are looking at earlier messages.")).to_be_visible()
    send(page, "And now?")
    expect(page.get_by_text("And now?")).to_be_in_viewport()
    expect(page).to_have_url(re.compile(f"{conversation}$"))

    page.keyboard.press("Control+k")
    page.get_by_role("combobox").fill("theme dark")
    page.keyboard.press("Enter")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    page.keyboard.press("Control+Shift+o")
    page.reload()
    expect(box(page)).to_have_value("A draft")
    page.keyboard.press("Control+/")
    expect(dialog(page)).to_contain_text("Next conversation")


def test_a_tab_that_is_not_looked_at_notifies_of_a_question_and_of_the_end(page, server, provider, conversation):
    page.context.grant_permissions(["notifications"])
    page.evaluate("""() => {
        window.shown = [];
        window.Notification = class { constructor(_, {body}) { shown.push(body); } };
        Object.assign(Notification, {permission: "granted", requestPermission: async () => "granted"});
        ServiceWorkerRegistration.prototype.showNotification = (_, {body}) => shown.push(body);
    }""")
    page.keyboard.press("Control+k")
    page.get_by_role("combobox").fill("notify")
    page.keyboard.press("Enter")
    page.evaluate("document.hasFocus = () => false")
    provider.script(call("ask_user", question="Which?"))
    server.send(conversation, "Go")
    eventually(lambda: page.evaluate("shown") == ["Yuba is waiting for your answer."])
    send(page, "That")
    eventually(lambda: page.evaluate("shown")[1:] == ["Yuba has answered."])
