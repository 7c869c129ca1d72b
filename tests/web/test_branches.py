from playwright.sync_api import expect

from tests.support.provider import call, say
from tests.web.axe import assert_accessible
from tests.web.screen import box, button, dialog, region, replies, send, sent


def cards(page):
    return page.locator("[data-role=branch]")


def test_editing_regenerating_branching_inline_and_comparing(priced, page, provider, server, conversation, workspace):
    provider.may_break = True
    server.api.patch(f"/conversations/{conversation}", json={"mode": "full"})
    provider.script(say("First."), call("write_file", path="a", content="a"), say("Written."), say("Edited."))
    send(page, "One")
    expect(page.get_by_text("110 tokens · 0% cached · $0.0003")).to_be_visible()
    send(page, "Write")
    expect(replies(page)).to_have_text(["First.", "Written."])

    button(page, "Edit message").last.click()
    page.get_by_role("textbox", name="Edit message").fill("Do not write")
    page.keyboard.press("Enter")
    dialog(page).get_by_role("option", name="Undo those changes first").click()
    expect(replies(page)).to_have_text(["First.", "Edited."])
    assert list(workspace.iterdir()) == []
    box(page).fill("A draft")
    button(page, "Regenerate").last.click()
    expect(page.get_by_role("group", name="Version 3 of 3")).to_be_visible()
    expect(replies(page)).to_have_text(["First.", "Done."])
    button(page, "Previous version").click()
    expect(replies(page)).to_have_text(["First.", "Edited."])
    expect(box(page)).to_have_value("A draft")
    expect(page.get_by_role("navigation").get_by_role("link", name="One")).to_have_count(1)

    provider.script(say("An aside."), say("More of it."))
    button(page, "Branch from here").last.click()
    page.get_by_role("textbox", name="Message for the branch").fill("By the way")
    page.keyboard.press("Enter")
    expect(replies(cards(page))).to_have_text(["An aside."])
    page.get_by_role("textbox", name="Reply in this branch").fill("And?")
    page.keyboard.press("Enter")
    expect(replies(cards(page))).to_have_text(["An aside.", "More of it."])
    assert_accessible(page)
    button(page, "Hide the branches").click()
    expect(sent(page)).to_have_text(["One", "Do not write"])

    send(page, "Go on")
    expect(replies(page)).to_have_count(3)
    provider.respond = lambda request: say(f"From {request['model']} at last.", hold_after=2)
    page.get_by_role("button", name="Compare with other models").click()
    page.get_by_placeholder("Search, or type").fill("fake-small")
    for key in ("Enter", "Escape"):
        page.keyboard.press(key)
    send(page, "Which is best?")
    expect(replies(cards(page))).to_have_text(["From fake-large", "From fake-small"])
    provider.release()
    expect(cards(page).first).to_contain_text("$0.0003 · 10 tokens written")
    page.reload()
    expect(cards(page).last).to_contain_text("Price unknown")
    assert_accessible(page)
    button(cards(page).last, "Continue with this").click()
    expect(region(page, "Versions side by side")).to_have_count(0)
    expect(replies(page).last).to_have_text("From fake-small at last.")


def test_translation_shows_the_users_language_and_the_english_one_click_away(page, provider):
    provider.may_break = True
    provider.script(say("What is [[0]]?"), say("It is `x`."), say("它是 [[0]]。"))
    page.get_by_role("button", name="Options").click()
    page.get_by_role("switch", name="Translation").click()
    expect(page.get_by_label("Your language")).to_have_value("zh")
    page.keyboard.press("Escape")
    send(page, "`x` 是什么")
    expect(replies(page)).to_have_text("它是 x。")
    for _ in range(2):
        button(page, "Show the English").first.click()
    expect(replies(page)).to_have_text("It is x.")
    expect(sent(page)).to_have_text("What is `x`?")
