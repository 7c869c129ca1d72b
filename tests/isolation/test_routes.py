"""Every route, tried by one member with another's ids. The list comes from the route table."""

import contextlib
import json
import re
import sqlite3
from pathlib import Path

import httpx
import msgspec
import pytest
from litestar.datastructures import State

from tests.isolation.members import sign_up
from tests.support.processes import eventually
from tests.support.provider import call, refuse, say
from yuba.server.api import build_api
from yuba.server.guard import PUBLIC_ROUTES
from yuba.slash.registry import COMMANDS

OWNED = {"conversation_id", "run_id", "job_id", "output_id", "key_id", "webhook_id", "message_id", "summary_id"}
OWNED |= {"folder_id", "upload_id", "prompt_id", "picture_id"}
ADMINS = {"user_id", "payment_id", "provider_id", "batch_id", "code_id", "invitation_id", "name"}
"""As path parameters, these belong to admins' routes alone."""
BODIES = {
    "rewind": {"message": "{message_id}"},
    "preview_request": {"content": "Hello"},
    "send_message": {"content": "Hello"},
    "edit_summary": {"text": "Shorter"},
    "trust_project": {"digest": "{digest}"},
    "answer_run": {"call_id": "{call_id}", "decision": "deny"},
    "run_command": {"line": "/cost"},
    "edit_message": {"text": "Changed"},
    "start_branches": {"message": "{message_id}"},
    "rename_folder": {"name": "Renamed"},
    "change_prompt": {"name": "a", "text": "b"},
    "create_key": {"name": "another", "scopes": ["chat"]},
}
QUERIES = {"view_file": {"path": "a.png"}, "get_image": {"path": "a.png"}, "search_symbols": {"q": "a"}}
NOT_NOW = {"approve_plan", "continue_run"}
"""For their owner these are a conflict, as no plan or failed run is there."""
IN_TURN = (
    "answer_run",
    "edit_summary",
    "revert_summary",
    "undo_run",
    "redo_changes",
    "*",
    "start_branches",
    "rewind",
    "send_message",
)
REMOVING = ("revoke_key", "remove_webhook", "withdraw_upload", "remove_prompt", "delete_folder", "delete_conversation")


class Route:
    def __init__(self, route, handler, method):
        self.method, self.path, self.name = method, route.path_format, handler.handler_name
        self.in_path, taken = set(route.path_parameters), handler.parsed_fn_signature.parameters
        self.is_admins = handler.opt.get("scope", "admin") == "admin"
        self.in_query = {name for name in taken if name.endswith("_id")} - self.in_path - {"last_event_id"}
        shapes = [each.annotation for each in (taken["data"], *taken["data"].inner_types)] if "data" in taken else []
        shape = next((each for each in shapes if isinstance(each, type) and issubclass(each, msgspec.Struct)), None)
        self.has_body = "data" in taken
        self.in_body = {name for name in (shape.__struct_fields__ if shape else ()) if name.endswith("_id")}

    def status(self, caller, ids):
        named = json.dumps(BODIES.get(self.name, {}))
        body = json.loads(re.sub(r'"{(\w+)}"', lambda found: json.dumps(ids[found[1]]), named))
        body |= {} if self.is_admins else {name: ids[name] for name in self.in_body}
        query = QUERIES.get(self.name, {}) | {name: ids[name] for name in self.in_query}
        url = caller.url + self.path.format(**ids)
        with caller.api.stream(self.method, url, params=query, json=body if self.has_body else None) as reply:
            return reply.status_code

    def __repr__(self):
        return f"{self.method} {self.path}"


def every_route():
    return [
        Route(route, handler, method)
        for route in build_api(State()).routes
        for handler in route.route_handlers
        for method in handler.http_methods - {"OPTIONS"}
        if route.path not in PUBLIC_ROUTES
    ]


@pytest.fixture
def people(server):
    ann, bob = sign_up(server, "ann"), sign_up(server, "bob")
    with contextlib.closing(ann.api), contextlib.closing(bob.api):
        yield ann, bob


def stored(server):
    [path] = Path(server.env["YUBA_HOME"]).glob("*.db")
    return contextlib.closing(sqlite3.connect(path, timeout=30, isolation_level=None))


def belongings(server, ann, provider):
    """One of each thing that has an id, with a run that waits for approval."""
    provider.may_break = True
    # A member's webhook must be public, and this test may contact nobody.
    server.api.patch(f"/users/{ann.id}", json={"role": "admin"}).raise_for_status()
    webhook = ann.post("/webhooks", url=provider.url, events=["run.failed"])["id"]
    server.api.patch(f"/users/{ann.id}", json={"role": "member"}).raise_for_status()
    conversation = ann.conversation(mode="full", name="anns")
    place, root = f"/conversations/{conversation}", Path(ann.get("/status")["workspace"])
    (root / "a.png").write_bytes(b"\x89PNG\r\n\x1a\n\0")
    (root / ".yuba").mkdir()
    (root / ".yuba/config.toml").write_text("allow_commands = []")
    provider.script(call("run_command", command="seq 20000"), call("run_command", command="sleep 100", background=True))
    provider.script(call("read_file", path="a.png"))
    ann.wait(ann.send(conversation, "First"))
    ann.wait(ann.send(conversation, "Second"))
    ann.wait(ann.post(f"{place}/compact")["run_id"])
    provider.script(call("write_file", path="made", content="x"), call("write_file", path=".yuba/x", content="x"))
    ann.wait(run := ann.send(conversation, "Third"), "waiting")
    events = ann.get(f"{place}/log", limit=1000)["items"]
    return dict.fromkeys(ADMINS, "any") | {
        "user_id": ann.id,
        "conversation_id": conversation,
        "run_id": run,
        "call_id": ann.get(place)["requests"][0]["call_id"],
        "job_id": ann.get(f"{place}/jobs")["items"][0]["id"],
        "output_id": next(each["output_id"] for each in events if each.get("output_id")),
        "picture_id": next(each["media"][0]["blob"] for each in events if each.get("media")),
        "message_id": next(each["seq"] for each in events if each["type"] == "user_message"),
        "summary_id": next(each["seq"] for each in events if each.get("layer") == "summary"),
        "digest": ann.get(f"{place}/project")["settings"]["digest"],
        "key_id": ann.post("/keys", name="spare", scopes=["chat"])["id"],
        "webhook_id": webhook,
        "folder_id": ann.post("/conversation-folders", name="Mine")["id"],
        "upload_id": ann.api.post("/uploads", params={"name": "a.txt"}, content=b"a").json()["id"],
        "prompt_id": ann.post("/prompts", name="mine", text="Mine")["id"],
    }


def state_of(server, ann, ids):
    with stored(server) as database:
        tables = database.execute(
            "SELECT t.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE c.name = 'owner_id'"
        )
        rows = {
            name: database.execute(f"SELECT * FROM {name} WHERE owner_id = ?", (ann.id,)).fetchall()
            for [name] in tables.fetchall()
        }
    files = {path: path.is_file() and path.read_bytes() for path in Path(ann.get("/status")["workspace"]).rglob("*")}
    return rows, files, [each["running"] for each in ann.get(f"/conversations/{ids['conversation_id']}/jobs")["items"]]


def test_no_route_lets_one_member_at_anothers_things(server, people, provider):
    (ann, bob), routes = people, every_route()
    unknown = {route for route in routes if route.in_path - OWNED - (ADMINS if route.is_admins else set())}
    assert not unknown, "Give `belongings` one of these, so that the route can be tried."
    ids = belongings(server, ann, provider)
    before = state_of(server, ann, ids)

    admins = [route for route in routes if route.is_admins]
    owned = [route for route in routes if not route.is_admins and route.in_path | route.in_query | route.in_body]
    assert min(len(admins), len(owned)) > 35
    assert {route: status for route in admins if (status := route.status(bob, ids)) != 403} == {}
    assert {route: status for route in owned if (status := route.status(bob, ids)) != 404} == {}

    own = ids | {"conversation_id": (bobs := bob.conversation())}
    inner = [route for route in owned if "job_id" in route.in_path]  # a message's number is nobody's
    assert {route: status for route in inner if (status := route.status(bob, own)) != 404} == {}
    for command in COMMANDS:
        asked = {"line": f"/{command.name}", "conversation_id": ids["conversation_id"]}
        assert bob.api.post("/commands", json=asked).status_code == 404
    named = [f"/{name} {which}" for name in ("switch", "resume", "fork") for which in (ids["conversation_id"], "anns")]
    for line in (*named, f"/jobs stop {ids['job_id']}"):
        assert bob.api.post("/commands", json={"line": line, "conversation_id": bobs}).status_code == 404, line
    undone = bob.post(f"/conversations/{bobs}/undo", selection={"run_id": ids["run_id"]})
    assert undone["restored"] == []
    secrets = [value for value in ids.values() if isinstance(value, str) and value != "any"]
    for route in routes:
        is_plain = route.method == "GET" and not route.in_path and route.name != "follow_updates"
        if is_plain and not route.is_admins and route.path.startswith("/api/v1"):
            text = bob.api.get(bob.url + route.path).text
            assert not [each for each in secrets if each in text], route
    assert (bob.get("/search", q="First")["items"], len(ann.get("/search", q="First")["items"])) == ([], 2)
    assert bob.api.get("/events", params={"after": f"{bobs}:0,{ids['conversation_id']}:0"}).status_code == 404
    assert state_of(server, ann, ids) == before

    order = (*IN_TURN, *REMOVING)
    for route in sorted(owned, key=lambda each: order.index(each.name if each.name in order else "*")):
        if route.name == "rewind":
            for line in (*named, f"/jobs stop {ids['job_id']}"):
                ann.post("/commands", line=line, conversation_id=ids["conversation_id"])
        status = route.status(ann, ids)
        assert status == 409 if route.name in NOT_NOW else status < 300, (route, status)
        if route.name in ("answer_run", "compact", "start_branches", "send_message"):
            eventually(lambda: not any(each["status"] for each in ann.get("/conversations")["items"]))


def test_a_member_sees_what_they_pay_and_nothing_of_the_providers(server, people, provider, tmp_path):
    ann, _ = people
    status = ann.get("/status")
    assert (status["providers"], status["model"], status["sandbox"]["kind"]) == ([], "fake-large", "bubblewrap")
    [model] = ann.get("/models")["items"]
    assert (model["providers"], model["price"]["rates"]["output"]) == ([], 2 * 10**6)

    conversation = ann.conversation()
    provider.script(refuse(503, "operators_secret", retry_after="0"), say("Hello."))
    assert ann.wait(ann.send(conversation, "Hi"))["cost_micro"] == 20
    provider.script(refuse(401, "operators_secret"))
    assert "tell an admin" in ann.wait(ann.send(conversation, "Again"))["error"]["message"]
    events = ann.get(f"/conversations/{conversation}/log")["items"]
    assert [each["cost_micro"] for each in events if each["type"] == "assistant_message"] == [20]
    assert any(each["type"] == "retrying" for each in events)
    shown = json.dumps([events, ann.post("/commands", line="/model", conversation_id=conversation)])
    shown += ann.api.post("/commands", json={"line": "/model a@nobody", "conversation_id": conversation}).text
    [name] = server.get("/status")["providers"]
    assert not [each for each in ("operators_secret", "127.0.0.1", "auth", "LLM_", f'"{name}"') if each in shown]
    assert "operators_secret" in server.log.read_text()


def test_a_members_folders_are_their_own(server, people, host):
    ann, _ = people
    top = Path(ann.get("/status")["workspace"])
    (top / "own").mkdir()
    (top / "link").symlink_to(host)
    assert ann.get("/folders") == {"path": str(top), "parent": None, "folders": ["own"]}
    assert ann.get("/folders", path="~/own")["parent"] == str(top)
    place = f"/conversations/{ann.conversation()}"
    assert [each["name"] for each in ann.get(f"{place}/files")["items"] if each["is_folder"]] == ["own"]
    for path, name in {"/folders": "path", "/path-completions": "workspace", f"{place}/files": "path"}.items():
        for given in (host, host / "none", top / "link", top.parent):
            assert ann.api.get(path, params={name: str(given)}).status_code == 403

    narrow = {"authorization": f"Bearer {server.post('/keys', name='narrow', scopes=['conversations'])['key']}"}
    assert httpx.get(f"{server.url}/api/v1/status", headers=narrow, trust_env=False).status_code == 200
