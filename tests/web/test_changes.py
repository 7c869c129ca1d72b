"""Reviewing, undoing and rewinding changes, and scratch mode."""

import subprocess

import pytest
from playwright.sync_api import expect

from tests.support.provider import call, say
from tests.support.trees import plant
from tests.web.screen import box, button, notes, panel, replies, send, sent


@pytest.fixture
def conversation(server, workspace):
    return server.conversation(workspace=workspace, mode="full")


def cards(page):
    return page.get_by_role("region", name="Changes of this run")


def test_runs_are_reviewed_undone_by_file_and_redone_and_a_conflict_is_left_alone(page, provider, workspace):
    plant(workspace, {"a": "old\n"})
    git = "git init -qb trunk && git add a && git -c user.name=T -c user.email=t@example.com commit -qm First"
    subprocess.run(["sh", "-c", git], cwd=workspace, check=True)
    provider.script(call("run_command", command="echo new > a; echo b > b; mkdir node_modules"), say("One."))
    send(page, "First")
    for text in ("2 files changed+2−1", "leaves these alone: node_modules", "trunk: 1 tracked changed, 1 untracked"):
        expect(cards(page)).to_contain_text(text)
    provider.script(call("write_file", path="c", content="c\n"), say("Two."))
    send(page, "Second")
    expect(cards(page).nth(1)).to_contain_text("2 untracked")
    expect(cards(page).first).not_to_contain_text("trunk")

    button(cards(page).first, "Review").click()
    expect(panel(page).locator("[data-line=removed]")).to_contain_text("old")
    button(page, "Undo b").click()
    expect(cards(page).first).to_contain_text("Undone")
    assert not (workspace / "b").exists()
    button(panel(page), "Redo").click()
    expect(notes(page)).to_have_text(["Undid changes to 1 file", "Redid changes to 1 file"])

    (workspace / "a").write_text("mine\n")
    page.get_by_role("radio", name="Conversation").check()
    expect(panel(page)).to_contain_text("3 files changed")
    button(page, "Undo all").click()
    expect(page.get_by_role("region", name="Conflicts")).to_contain_text("aIt has been changed since, in the same")
    expect(page.get_by_role("region", name="Not covered")).to_contain_text("node_modules")
    assert [(workspace / "a").read_text(), (workspace / "b").exists(), (workspace / "c").exists()] == ["mine\n", 0, 0]


def test_a_job_shows_its_output_and_stops_and_changes_beside_it_need_confirming(page, provider, workspace):
    provider.script(
        call("run_command", command="echo serving; sleep 600", background=True),
        call("run_command", command="echo x > made"),
    )
    send(page, "Serve")
    expect(cards(page)).to_contain_text("Uncertain")
    button(page, "1 job").click()
    expect(panel(page).locator("pre")).to_contain_text("serving")
    button(panel(page), "Stop").click()
    expect(button(page, "1 job")).to_be_hidden()

    button(cards(page), "Undo").click()
    expect(page.get_by_role("region", name="Uncertain")).to_contain_text("made")
    assert (workspace / "made").exists()
    button(page, "Undo these too").click()
    expect(cards(page)).to_contain_text("Undone")
    assert not (workspace / "made").exists()


def test_a_rewind_reaches_every_tab_and_is_taken_back_and_a_fork_leaves_its_source(
    page, visit, server, conversation, provider, workspace
):
    provider.script(say("One."), call("write_file", path="a", content="a"), say("Two."))
    for message in ("First", "Second"):
        server.wait(server.send(conversation, message))
    other = visit(f"/c/{conversation}")
    expect(sent(other)).to_have_count(2)

    def from_second(way):
        button(page.locator("[data-role=user]").nth(1), "Rewind or fork from here").click()
        page.get_by_role("option", name=way).click()

    box(page).fill("Unsent")
    from_second("Rewind chat and files")
    expect(box(page)).to_have_value("Second\n\nUnsent")
    for tab in (page, other):
        expect(replies(tab)).to_have_text(["One."])
    assert not (workspace / "a").exists()
    button(other, "Redo").click()
    expect(replies(page)).to_have_text(["One.", "Two."])

    from_second("Fork")
    expect(box(page)).to_have_value("Second")
    expect(replies(page)).to_have_text(["One."])
    assert conversation not in page.url
    page.go_back()
    from_second("Rewind the chat only")
    expect(sent(other)).to_have_text(["First"])
    assert (workspace / "a").exists()


def test_scratch_changes_are_applied_as_reviewed_or_discarded(page, provider, workspace):
    page.get_by_role("button", name="Options").click()
    page.get_by_role("switch", name="Scratch mode").click()
    page.keyboard.press("Escape")
    expect(page.get_by_text("Yuba works on a copy of the project")).to_be_visible()
    provider.script(call("run_command", command="echo a > a; echo b > b"))
    send(page, "Go")
    expect(cards(page)).to_be_visible()
    button(page, "Review and apply").click()
    expect(panel(page).locator("[data-line=added]")).to_have_count(2)
    assert not any(workspace.iterdir())
    button(page, "Apply a").click()
    expect(panel(page)).to_contain_text("1 file changed")
    button(page, "Discard…").click()
    button(page, "Discard").click()
    expect(panel(page)).to_contain_text("Nothing to apply")
    assert [path.name for path in workspace.iterdir()] == ["a"]
