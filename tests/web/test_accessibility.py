"""axe looks at each screen in each theme. The screens are in Japanese, whose labels are the longest."""

from playwright.sync_api import expect

from tests.support.provider import call, say
from tests.web.axe import THEMES, assert_accessible
from tests.web.screen import button

SETTINGS = "general prompts providers models translation budgets safety network keys webhooks access server"
PAGES = (
    *(f"/settings/{name}" for name in SETTINGS.split()),
    *(f"/dashboard/{name}" for name in ("wallet", "usage", "docs", "account")),
    *(f"/admin/{name}" for name in ("users", "pricing", "codes", "payments")),
    "/statistics",
)
GO = "path => { history.pushState(null, '', path); dispatchEvent(new PopStateEvent('popstate')) }"
ANSWER = "A [link](https://example.com).\n\n```python\ndef f():  # note\n    return 'a', 1\n```\n\n|a|b|\n|-|-|\n|1|2|"


def check(page, within=None):
    expect(page.get_by_text("読み込み中…")).to_have_count(0)
    assert_accessible(page, THEMES, within)


def test_no_screen_has_a_serious_violation(shared, workspace, provider, visit):
    shared.post("/prompts", name="Explain", text="Explain {{topic}}.")
    conversation = shared.conversation(workspace=workspace, mode="balanced")
    provider.script(call("write_file", path="a.py", content="x = 2\n"), say(ANSWER))
    shared.wait(shared.send(conversation, "Edit"))
    provider.script(call("run_command", command="true", network=True))
    shared.send(conversation, "Run")

    page = visit(f"/c/{conversation}", locale="ja-JP")
    expect(button(page, "今回だけ許可")).to_be_visible()
    check(page)
    button(page, "ファイル、変更、ツール").click()
    expect(page.get_by_role("tab")).to_have_count(5)
    for tab in page.get_by_role("tab").all():
        tab.click()
        check(page, "[aria-label=パネル]")
    for path in (*PAGES, f"/admin/users/{shared.ann}"):
        page.evaluate(GO, path)
        expect(page.get_by_role("heading", level=2).first).to_be_visible()
        check(page, "main")

    page = visit("/login", signed_in=False, locale="ja-JP")
    expect(page.get_by_label("パスワード")).to_be_visible()
    check(page)
