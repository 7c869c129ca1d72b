from tests.accounts.people import DOLLAR, PASSWORD, balance, every, log_in, refusal
from tests.support.provider import say

PRICE = {"input_per_mtok_micro": 10**9, "output_per_mtok_micro": 2 * 10**9}


def test_users_are_listed_and_found_with_their_money_and_usage(either_database, server, member):
    server.api.patch("/catalogue", json={"overrides": {"fake": PRICE}}).raise_for_status()
    assert server.api.patch("/catalogue", json={"default_margin": -1}).status_code == 400
    catalogue = server.api.patch("/catalogue", json={"default_margin": 0.5}).json()
    assert (catalogue["default_margin"], catalogue["overrides"]) == (0.5, {"fake": PRICE})
    ann = member()
    for email in ("b_b@example.com", "bob@example.com"):
        server.post("/users", email=email)
    [price] = ann.get("/billing/prices").json()["items"]
    assert (price["model"], price["rates"]["fresh"], price["rates"]["output"]) == ("fake-large", 15 * 10**8, 3 * 10**9)
    assert set(price) == {"model", "window", "rates", "tiers", "varies"}

    server.post("/billing/deposit", user_id=ann.id, amount_micro=DOLLAR, note="Trial")
    messages = [{"role": "system", "content": "Be brief."}, {"role": "user", "content": "Hi"}]
    headers = {"x-api-key": server.post("/keys", name="Hers", scopes=["chat"], user_id=ann.id)["key"]}
    request = {"model": "fake-large", "messages": messages, "stream": True}
    ann.post(f"{server.url}/v1/chat/completions", json=request, headers=headers).raise_for_status()
    server.post("/billing/withdraw", user_id=ann.id, amount_micro=20_000)
    assert ann.get("/billing/wallet", headers=headers).json() == {"balance_micro": DOLLAR - 200_000, "held_micro": 0}
    history = every(ann, "/billing/history", limit=1)
    moves = [(each["kind"], each["amount_micro"], each["note"]) for each in history]
    assert moves == [("withdrawal", -20_000, ""), ("charge", -180_000, "fake-large"), ("deposit", DOLLAR, "Trial")]
    assert every(server.api, f"/users/{ann.id}/history") == history

    emails = [each["email"] for each in every(server.api, "/users", limit=1)]
    assert emails == ["bob@example.com", "b_b@example.com", "ann@example.com", None]
    assert [each["email"] for each in every(server.api, "/users", q=" B_")] == ["b_b@example.com"]
    [found] = every(server.api, "/users", q=ann.id)
    figures = [found[name] for name in ("balance_micro", "charged_micro", "cost_micro", "has_password", "has_oidc")]
    assert figures == [DOLLAR - 200_000, 180_000, 120_000, True, False]
    assert found["last_used"]
    audit = server.get("/billing/audit")
    assert audit == {"checked": 4, "balance_micro": DOLLAR - 200_000, "held_micro": 0, "mismatches": []}


def test_disabling_ends_sessions_keys_and_runs_at_once(server, visitor, member, provider):
    server.api.patch("/catalogue", json={"overrides": {"fake": PRICE}}).raise_for_status()
    ann = member()
    server.post("/billing/deposit", user_id=ann.id, amount_micro=DOLLAR)
    with_key = visitor(
        headers={"x-api-key": ann.post("/keys", json={"name": "Hers", "scopes": ["chat"]}).json()["key"]}
    )
    provider.script(say("one two three", hold_after=1))
    path = f"/conversations/{ann.post('/conversations', json={}).json()['id']}/messages"
    runs = [ann.post(path, json={"content": text}).json()["run_id"] for text in ("Count", "Again")]
    assert provider.holding.wait(30)
    wallet = with_key.get("/billing/wallet").json()
    assert wallet["held_micro"] > 0
    everything = {"user_id": ann.id, "amount_micro": wallet["balance_micro"]}
    assert server.api.post("/billing/withdraw", json=everything).status_code == 409

    assert server.api.patch(f"/users/{ann.id}", json={"disabled": True}).json()["disabled"]
    assert (ann.get("/me").status_code, with_key.get("/me").status_code) == (401, 401)
    assert refusal(log_in(ann)) == (403, "disabled")
    assert refusal(log_in(ann, password="wrong")) == (401, "wrong_password")
    assert provider.abandoned.wait(30)

    server.api.patch(f"/users/{ann.id}", json={"disabled": False}).raise_for_status()
    assert (ann.get("/me").status_code, with_key.get("/billing/wallet").json()["held_micro"]) == (401, 0)
    log_in(ann)
    assert [ann.get(f"/runs/{run}").json()["status"] for run in runs] == ["cancelled"] * 2
    assert len(provider.requests) == 1


def test_a_role_changes_at_once_and_the_owner_stays_an_admin(server, member):
    ann = member()
    for path in ("/users", "/invitations", "/billing/audit", "/billing/payments", "/billing/batches", "/integrations"):
        assert ann.get(path).status_code == 403
    assert ann.post("/billing/deposit", json={"user_id": ann.id, "amount_micro": 1}).status_code == 403
    assert ann.patch(f"/users/{ann.id}", json={"role": "admin"}).status_code == 403

    server.api.patch(f"/users/{ann.id}", json={"role": "admin"}).raise_for_status()
    for change in ({"role": "member"}, {"disabled": True}):
        assert ann.patch("/users/owner", json=change).status_code == 409
    assert ann.patch("/users/owner", json={"email": "ann2@example.com", "password": PASSWORD}).status_code == 403
    assert ann.patch(f"/users/{ann.id}", json={"role": "member"}).status_code == 200
    assert ann.get("/users").status_code == 403


def test_bad_input_is_refused_and_changes_nothing(either_database, server, member):
    ann = member()
    for amount in (0, -1, 1.5, "one", 10**30, None):
        for path in ("/billing/deposit", "/billing/withdraw", "/billing/batches"):
            whose = {} if "batches" in path else {"user_id": ann.id}
            assert server.api.post(path, json=whose | {"amount_micro": amount}).status_code == 400
    deposit = {"user_id": ann.id, "amount_micro": 1}
    for path, body in [
        *((path, {"email": "a\0@example.com", "password": PASSWORD}) for path in ("/users", "/login", "/signup")),
        *(("/billing/deposit", deposit | {name: "a\0"}) for name in ("note", "user_id")),
        ("/billing/redeem", {"code": "\0"}),
        ("/billing/batches", {"amount_micro": 1, "count": 10_001}),
        ("/billing/batches", {"amount_micro": 1, "expires_at": 1_900_000_000}),
        ("/invitations", {"days": 10**20}),
    ]:
        assert server.api.post(path, json=body).status_code == 400, (path, body)
    for path in ("/users", "/invitations", "/billing/history", "/billing/payments", "/billing/batches"):
        for query in ({"cursor": "1.\0"}, {"limit": 0}, {"limit": 10**30}):
            assert server.api.get(path, params=query).status_code == 400, (path, query)
    assert server.api.get("/users", params={"q": "\0"}).status_code == 400
    for method, path in [
        *(("GET", path) for path in ("/users/x", "/users/x/history", "/billing/batches/x/codes")),
        *(("DELETE", path) for path in ("/invitations/x", "/billing/batches/x", "/billing/codes/x")),
        ("PATCH", "/users/x"),
        ("POST", "/billing/payments/x/check"),
    ]:
        assert server.api.request(method, path, json={}).status_code == 404, path
    assert server.api.post("/billing/deposit", json=deposit | {"user_id": "x"}).status_code == 404
    assert server.api.post("/billing/withdraw", json=deposit).status_code == 409
    assert balance(ann) == 0

    most = deposit | {"amount_micro": 10**15}
    assert [server.api.post("/billing/deposit", json=most).status_code for _ in range(10)] == [200] * 9 + [409]
