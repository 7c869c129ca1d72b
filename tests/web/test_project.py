"""The composer's commands and paths, plans, and the panels of files, project and tools."""

import base64
import tomllib

from playwright.sync_api import expect

from tests.support.provider import call, say
from tests.support.trees import plant
from tests.web.screen import PIXEL, box, button, card, confirm_candidate, panel, replies, send, sent


def open_panel(page, tab):
    button(page, "Files, changes and tools").click()
    page.get_by_role("tab", name=tab).click()


def test_commands_and_paths_are_completed_and_run_also_before_a_conversation(server, visit, provider, workspace):
    plant(workspace, {"my docs/intro.md": ""})
    assert server.api.patch("/settings", json={"workspace": str(workspace)}).is_success
    page = visit()
    reply, chosen = page.get_by_role("region", name="The command's reply"), page.get_by_role("option", selected=True)
    box(page).press_sequentially("看@intr")
    expect(chosen).to_have_text("my docs/intro.md")
    confirm_candidate(box(page))
    expect(box(page)).to_have_value("看@intr")
    box(page).press("Enter")
    expect(box(page)).to_have_value('看@"my docs/intro.md" ')

    send(page, "/h")
    expect(reply).to_contain_text("/rewind")
    send(page, "/nonesuch")
    expect(page.get_by_role("alert")).to_contain_text("There is no command /nonesuch")
    expect(box(page)).to_have_value("/nonesuch")
    box(page).fill("/mod")
    expect(chosen).to_contain_text("/model")
    for key in ("ArrowDown", "Tab", "Enter"):
        box(page).press(key)
    expect(reply.get_by_role("option")).to_have_count(4)
    for key in ("ArrowUp", "End", "Enter"):
        page.keyboard.press(key)
    expect(button(page, "Mode: Full access")).to_be_visible()

    provider.script(say("Indeed."))
    send(page, "/etc/hosts is a file")
    expect(replies(page)).to_have_text(["Indeed."])
    expect(button(page, "Send")).to_be_visible()
    send(page, "/init")
    expect(box(page)).to_have_value(
        "Look through this project, and fill in AGENTS.md with what you find. Keep it short."
    )
    send(page, "/clear")
    expect(sent(page)).to_have_count(0)
    button(page, "Show earlier messages").click()
    expect(sent(page)).to_have_count(1)
    send(page, "/quit")
    expect(page.get_by_role("heading", name="What shall we work on?")).to_be_visible()


def test_a_plan_is_reworked_then_approved_and_its_work_is_shown_live(server, visit, provider, workspace):
    page = visit(f"/c/{server.conversation(workspace=workspace, mode='full')}")
    page.get_by_role("button", name="Options").click()
    page.get_by_role("switch", name="Plan mode").click()
    page.keyboard.press("Escape")
    provider.script(
        say("Plan A."),
        say("Plan B."),
        call("update_todos", todos=[{"text": "Look", "status": "done"}, {"text": "Build", "status": "doing"}]),
        call("run_command", command="echo ear''ly; until [ -e go ]; do sleep .05; done", purpose="Build it"),
        call("move_path", source="go", destination="gone"),
    )
    send(page, "Plan")
    for way, text, plans in (("Keep planning…", "Shorter", 1), ("Approve with changes…", "Quickly", 2)):
        expect(replies(page)).to_have_count(plans)
        button(page, way).click()
        page.get_by_label("What should be different?").fill(text)
        page.keyboard.press("Enter")
    expect(card(page, "run_command").locator("pre")).to_contain_text("early")
    expect(card(page, "run_command")).to_contain_text("The model says: Build it")
    expect(page.get_by_role("region", name="To-do")).to_have_text("To-do 1/2Build")
    expect(sent(page).last).to_contain_text("Quickly")
    (workspace / "go").touch()
    expect(card(page, "move_path")).to_contain_text("Movego → gone")


def test_the_tree_shows_every_root_and_each_kind_of_file_on_a_phone(server, visit, provider, workspace, tmp_path):
    plant(workspace, {"src/a.py": "import os\nx = 1\n", "empty": "", "huge": "x" * 2**22})
    plant(docs := tmp_path / "docs", {"page.html": "<script>alert(1)</script>"})
    (workspace / "dot.png").write_bytes(base64.b64decode(PIXEL))
    (workspace / "gone").symlink_to("nowhere")
    (workspace / "program").write_bytes(bytes(range(256)))
    conversation = server.conversation(workspace=workspace, mode="full")
    provider.script(call("edit_file", path="src/a.py", edits=[{"old": "1", "new": "2"}]))
    server.wait(server.send(conversation, "Go"))
    page = visit(f"/c/{conversation}", viewport={"width": 390, "height": 800})
    open_panel(page, "Project")
    page.get_by_role("textbox", name="Name").fill("docs")
    page.get_by_role("textbox", name="Folder").fill(str(docs))
    button(page, "Add").click()
    expect(button(page, "Remove docs")).to_be_visible()
    page.get_by_role("tab", name="Files").click()
    shown = {
        "empty": "is empty",
        "gone": "not there",
        "huge": "too large",
        "program": "binary",
        "page.html": "<script>",
    }
    for name, words in shown.items():
        page.get_by_role("treeitem", name=name).click()
        expect(panel(page).get_by_role("region")).to_contain_text(words)
        button(page, "Back to the files").click()
    page.get_by_role("treeitem", name="dot.png").click()
    expect(page.get_by_role("img", name="dot.png")).to_have_js_property("naturalWidth", 1)
    for key in ("Enter", "ArrowUp", "ArrowRight"):
        page.keyboard.press(key)
    expect(page.get_by_role("treeitem", name="a.py Changed")).to_be_visible()
    for key in ("ArrowDown", "Enter"):
        page.keyboard.press(key)
    expect(panel(page).locator(".hljs-keyword")).to_have_text("import")
    expect(panel(page).locator("pre")).to_have_text(["1 2", "import os x = 2"])
    button(page, "Mention in the message").click()
    expect(box(page)).to_have_value("@src/a.py ")
    expect(box(page)).to_be_focused()


def test_trust_rules_tools_and_the_preview_are_what_the_model_gets(visit, server, conversation, provider, workspace):
    settings = 'allow_commands = ["echo"]'
    plant(workspace, {".yuba/config.toml": settings, "AGENTS.md": "Use tabs.", "cart.py": "def cart_total(): ...\n"})
    page = visit(f"/c/{conversation}")
    button(page, "Untrusted settings").click()
    button(page, "AGENTS.md").click()
    expect(panel(page).locator("pre")).to_have_text([settings, "Use tabs."])
    button(page, "Trust").click()
    expect(button(page, "Untrusted settings")).to_be_hidden()
    page.get_by_role("tab", name="Tools").click()
    with page.expect_response(lambda response: response.request.method == "PATCH"):
        page.get_by_role("switch", name="grep").click()

    box(page).fill("Fix `cart_total`")
    button(page, "Context").click()
    button(page, "Preview").click()
    carried = page.get_by_role("region", name="Your next message").locator("pre")
    for text in ("Fix `cart_total`", "Use tabs.", "cart.py"):
        expect(carried).to_contain_text(text)
    page.get_by_role("switch", name="Code hints").click()
    expect(carried).not_to_contain_text("cart.py")
    page.keyboard.press("Escape")

    several = [{"path": "AGENTS.md", "edits": [{"old": "tabs", "new": "spaces"}]}]
    several += [{"path": ".yuba/config.toml", "edits": [{"old": "echo", "new": "rm"}]}]
    provider.script(call("run_command", command="echo unasked"), call("edit_files", files=several))
    box(page).press("Enter")
    approval = page.get_by_role("region", name="Allow this change to the project's settings?")
    expect(approval.locator("[data-line=file]")).to_have_text(["AGENTS.md", ".yuba/config.toml"])
    expect(approval.get_by_role("button")).to_have_text(["Allow once", "Deny…"])
    assert server.get(f"/conversations/{conversation}")["tools"] == {"grep": False}


def test_safety_settings_are_saved_and_no_sandbox_is_said_everywhere(config, server, visit, provider, conversation):
    page = visit("/settings/safety")
    page.get_by_role("switch", name="Sandbox").click()
    page.get_by_label("Always refuse").fill("git push\n\n cut -d, \n")
    page.get_by_label("Largest file").fill("32")
    button(page, "Save").click()
    expect(page.get_by_text("The sandbox is switched off")).to_be_visible()
    saved = tomllib.loads((config / "config.toml").read_text())
    assert saved == {"sandbox": False, "deny_commands": ["git push", "cut -d,"], "undo_file_mb": 32}

    page.goto(f"/c/{conversation}")
    expect(button(page, "Commands: No sandbox")).to_be_visible()
    button(page, "Mode: Ask first").click()
    expect(page.get_by_role("option", name="Balanced")).to_contain_text("Still asks before commands")
    page.keyboard.press("Escape")
    provider.script(call("run_command", command="true"))
    send(page, "Run")
    expect(page.get_by_role("region", name="Allow this command, with no sandbox?")).to_contain_text("unconfined")
