import re

import httpx
import pytest
from litestar.datastructures import State

from tests.support.processes import ADMIN_KEY
from yuba.server.api import build_api

FOR_VISITORS = ("login", "signup", "oidc/start", "oidc/callback", "billing/stripe/webhook", "billing/alipay/notify")
OPEN = {"/healthz", "/signin", *(f"/api/v1/{path}" for path in FOR_VISITORS)}


def every_route():
    for route in build_api(State()).routes:
        for method in route.methods:
            yield method, re.sub(r"\{.*?\}", "x", route.path)


@pytest.fixture
def stranger(server):
    with httpx.Client(base_url=server.url, trust_env=False) as client:
        yield client


def test_every_route_needs_a_key_and_its_own_origin(server, stranger):
    routes = [(method, path) for method, path in every_route() if path not in OPEN]
    assert len(routes) > 20
    for method, path in [*routes, ("GET", "/api/v1/not-a-route"), ("GET", "//api/v1/status")]:
        url = server.url + path
        for headers in ({}, {"authorization": "Bearer wrong"}, {"x-api-key": "wrong"}, {"cookie": "yuba=wrong"}):
            reply = stranger.request(method, url, headers=headers)
            assert (reply.status_code, reply.json()["error"]["kind"]) == (401, "not_signed_in"), (method, path)
        for origin in ("https://other.test", "null", f"http://127.0.0.1:{server.port + 1}", f"{server.url}.other.test"):
            reply = stranger.request(method, url, headers={"x-api-key": ADMIN_KEY, "origin": origin})
            assert reply.status_code == 403, (method, path, origin)
            assert "access-control-allow-origin" not in reply.headers


def test_health_needs_no_key_and_either_header_carries_one(server, stranger):
    assert stranger.get("/healthz").json() == {"status": "ok"}
    assert stranger.get("/api/v1/status", headers={"x-api-key": ADMIN_KEY, "origin": server.url}).status_code == 200
    assert server.api.get("/status").status_code == 200


def test_a_foreign_host_name_is_refused_until_it_is_configured(server, stranger, tmp_path):
    reply = stranger.get("/healthz", headers={"host": "other.test"})
    assert reply.status_code == 403
    assert "allowed_hosts" in reply.json()["error"]["message"]
    assert stranger.get("/healthz", headers={"host": f"localhost:{server.port}"}).status_code == 200

    (tmp_path / "home/.env").write_text("YUBA_ALLOWED_HOSTS=Other.test, more.test\n")
    assert stranger.get("/healthz", headers={"host": "other.test:8443", "origin": "https://other.test:8443"}).is_success


def test_the_link_signs_in_once_and_the_cookie_outlives_a_restart(server, stranger):
    reply = stranger.get(server.link)
    assert (reply.status_code, reply.headers["location"]) == (303, "/")
    assert "httponly" in reply.headers["set-cookie"].lower()
    again = httpx.get(server.link, trust_env=False)
    assert again.headers["location"] == "/?signin=expired"
    assert "set-cookie" not in again.headers

    server.stop()
    server.start()
    assert stranger.get("/api/v1/status").status_code == 200
    assert stranger.get("/api/v1/status", headers={"sec-fetch-site": "same-site"}).status_code == 403

    cookies = dict(stranger.cookies)
    assert stranger.delete("/api/v1/session").status_code == 204
    assert httpx.get(f"{server.url}/api/v1/status", cookies=cookies, trust_env=False).status_code == 401


def test_a_browsers_cookie_changes_nothing_without_the_proof_that_only_its_page_holds(server, stranger):
    reply = stranger.get(server.link, headers={"accept": "text/html"})
    proof = reply.headers["location"].removeprefix("/#proof=")
    assert "path=/api;" in reply.headers["set-cookie"].lower()
    assert proof not in reply.headers["set-cookie"]
    [cookie] = stranger.cookies.values()
    for path in ("/api/v1/conversations", "/api/v1/session"):
        for headers in ({}, {"x-yuba-proof": cookie}, {"x-yuba-proof": cookie.partition(".")[2]}):
            assert stranger.post(path, json={}, headers=headers).status_code == 401
    assert stranger.post("/api/v1/conversations", json={}, headers={"x-yuba-proof": proof}).status_code == 201


def test_replies_carry_a_strict_content_security_policy(stranger):
    for path in ("/", "/api/v1/status", "/healthz"):
        policy = stranger.get(path).headers["content-security-policy"]
        assert "default-src 'none'; script-src 'self';" in policy
        assert "img-src 'self' data:;" in policy.replace(" blob:", "")


def test_a_key_is_made_at_first_start_unless_that_is_turned_off(idle_server, tmp_path):
    del idle_server.env["YUBA_ADMIN_KEY"]
    idle_server.start()
    key_file = tmp_path / "home/admin.key"
    headers = {"authorization": f"Bearer {key_file.read_text().strip()}"}
    assert key_file.stat().st_mode & 0o777 == 0o600
    assert idle_server.api.get("/status", headers=headers).status_code == 200

    idle_server.stop()
    idle_server.env["YUBA_AUTO_KEY"] = "0"
    assert idle_server.start().api.get("/status", headers=headers).status_code == 401


def test_serving_again_prints_a_fresh_link(server, yuba, stranger):
    again = yuba("serve", "--no-browser", "--port", server.port)
    assert "already running" in again.stdout
    assert stranger.get(re.search(r"http\S+token=\S+", again.stdout)[0]).headers["location"] == "/"


def test_a_busy_port_and_an_unknown_auth_mode_are_explained(yuba, provider):
    busy = yuba("serve", "--no-browser", "--port", provider.port)
    assert busy.returncode == 1
    assert "--port" in busy.stderr
    assert (
        "will not listen"
        in yuba("serve", "--no-browser", "--port", 0, "--host", "0.0.0.0", YUBA_AUTH_MODE="open").stderr
    )
