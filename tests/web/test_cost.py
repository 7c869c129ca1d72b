"""What each reply cost, switches of key and model, and runs that a budget stops."""

import re

from playwright.sync_api import expect

from tests.support.provider import KEY, Reply, refuse, say
from tests.web.screen import button, facts, notes, replies, send
from tests.web.vendor import usage


def details_of(page, place):
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Reply details").nth(place).click()
    return page.get_by_role("dialog", name="Reply details")


def test_each_reply_tells_its_tokens_its_cost_and_what_broke_the_cache(priced, page, provider):
    provider.script(
        Reply(calls=[("list_dir", {"path": "."})], usage=usage(9000, 0, 100)),
        say("First.", usage=usage(10_000, 9000, 200)),
        say("Second.", usage=usage(11_000, 0, 100)),
        say("Third.", usage=None),
    )
    send(page, "Look")
    expect(button(page, "Copy reply")).to_be_visible()
    expect(facts(details_of(page, 0))).to_contain_text(["Fresh input9,000", "Cost$0.019"])
    expect(facts(details_of(page, 1))).to_contain_text(
        ["Fresh input1,000", "Read from cache9,000", "Written to cache0", "Output200", "Cache share90%", "Cost$0.0058"]
    )

    button(page, "Model: fake-large").click()
    page.get_by_role("radio", name="High").click()
    expect(button(page, "Model: fake-large, Thinking: High")).to_be_visible()
    expect(page.get_by_role("switch")).to_have_count(0)
    page.keyboard.press("Escape")
    send(page, "Think")
    expect(button(page, "Copy reply")).to_have_count(2)
    broken = details_of(page, 2)
    expect(broken).to_contain_text("The thinking level changed")
    expect(facts(broken)).to_contain_text(["Tokens not from cache10,000", "Extra cost$0.018"])
    page.keyboard.press("Escape")

    page.get_by_role("button", name="Model:").click()
    page.get_by_placeholder("Search, or type").fill("fake-small")
    page.keyboard.press("Enter")
    send(page, "Switch")
    expect(button(page, "Copy reply")).to_have_count(3)
    unpriced = details_of(page, 3)
    expect(unpriced).to_contain_text(re.compile("fake-small.*≈.*Estimated.*CostPrice unknown.*The model changed"))
    expect(unpriced).not_to_contain_text("$")


def test_switches_of_key_and_model_are_shown_live_and_kept(idle_server, provider, visit):
    provider.keys.add("sk-second-0123456789")
    idle_server.env |= {"LLM_API_KEY": f"{KEY},sk-second-0123456789", "YUBA_FALLBACK_MODEL": "fake-small"}
    provider.script(refuse(429, "slow down"), refuse(404, "model gone"), say("Here.", hold_after=0))
    page = visit(f"/c/{idle_server.start().conversation()}")
    send(page, "Go")
    expect(page.get_by_role("status").filter(has_text="not found")).to_contain_text("Switched to fake-small")
    expect(notes(page)).to_contain_text(["limiting requests · Switched to another key"])
    provider.release()
    expect(replies(page)).to_have_text(["Here."])
    page.reload()
    expect(notes(page)).to_contain_text(["another key", "Switched to fake-small"])
    notes(page).last.get_by_role("button").click()
    expect(notes(page).last).to_contain_text("model gone")
    expect(page.get_by_role("button", name="Reply details: fake-small")).to_be_visible()


def test_a_budget_stops_a_run_and_raising_it_carries_on(idle_server, provider, visit):
    idle_server.env |= {"YUBA_RUN_TOKEN_CAP": "20000", "YUBA_DAY_TOKEN_CAP": "55000"}
    provider.script(*(Reply(calls=[("find_files", {"pattern": name})], usage=usage(15_000, 0, 10)) for name in "abc"))
    server = idle_server.start()
    page = visit(f"/c/{server.conversation()}")
    with page.expect_response("**/messages") as accepted:
        send(page, "Work")
    expect(page.get_by_role("alert")).to_contain_text("This run has reached its budget")
    button(page, "Allow as much again").click()
    expect(page.get_by_role("alert")).to_contain_text("30,080 used")
    button(page, "Set a new limit…").click()
    limit = page.get_by_label("Limit in effective tokens")
    limit.fill("30k")
    expect(button(page, "Raise and continue")).to_be_disabled()
    limit.fill("1M")
    limit.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("Today's budget has been reached")
    assert server.get(f"/runs/{accepted.value.json()['run_id']}")["token_cap"] == 10**6

    button(page, "Open Budgets").click()
    page.get_by_label("Tokens a day").fill("100k")
    button(page, "Save").click()
    expect(page.get_by_role("status")).to_have_text("Saved")
    page.go_back()
    button(page, "Continue").click()
    expect(replies(page)).to_have_text(["Done."])


def test_a_budget_in_dollars_is_raised_in_dollars(priced, idle_server, provider, visit):
    idle_server.env["YUBA_RUN_DOLLAR_CAP"] = "0.05"
    provider.script(Reply(calls=[("list_dir", {"path": "."})], usage=usage(15_000, 0, 10)))
    server = idle_server.start()
    run = server.wait(server.send(server.conversation(), "Work"))
    page = visit(f"/c/{run['conversation_id']}")
    button(page, "Set a new limit…").click()
    page.get_by_label("Limit in dollars").fill("$2.5")
    button(page, "Raise and continue").click()
    expect(replies(page)).to_have_text(["Done."])
    assert server.get(f"/runs/{run['id']}")["micro_cap"] == 2_500_000_000
