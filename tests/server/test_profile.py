"""A user's profile and saved prompts, and the config file, the caches and the visible models."""

from pathlib import Path

import httpx


def test_the_profile_and_the_prompts_are_kept_apart_from_other_users(server):
    api = server.api
    assert api.patch("/profile", json={"name": " Mei ", "theme": "warm"}).json()["name"] == "Mei"
    for wrong in (
        {"avatar": "https://example.com/a.png"},
        {"avatar": "data:image/svg+xml;base64,AA"},
        {"name": "a\nb"},
    ):
        assert api.patch("/profile", json=wrong).status_code == 400
    saved = server.post("/prompts", name="Greet", text="Hello, {{who}}")
    path = f"/prompts/{saved['id']}"
    assert api.post("/prompts", json={"name": "\uff27REET ", "text": "x"}).json()["error"]["kind"] == "prompt_taken"
    assert api.post("/prompts", json={"name": " ", "text": "x"}).status_code == 400
    assert "who" in api.post(f"{path}/fill", json={}).json()["error"]["message"]

    api.patch("/settings", json={"auth_mode": "multi-user"}).raise_for_status()
    ann = server.post("/users", email="ann@example.com", password="a long password")["id"]
    hers = {"authorization": f"Bearer {server.post('/keys', name='k', scopes=['conversations'], user_id=ann)['key']}"}
    assert api.patch("/profile", json={"language": "ja"}, headers=hers).json()["name"] == ""
    assert api.get("/prompts", headers=hers).json()["items"] == []
    assert api.put(path, json={"name": "x", "text": "x"}, headers=hers).status_code == 404
    assert api.post(f"{path}/fill", json={}, headers=hers).status_code == 404
    assert api.delete(path, headers=hers).status_code == 404
    assert {api.get(each, headers=hers).status_code for each in ("/settings/file", "/caches", "/server")} == {403}

    assert server.post(f"{path}/fill", values={"who": "you"}) == {"text": "Hello, you"}
    api.delete(path).raise_for_status()
    profile = api.get("/profile").json()
    assert (profile["theme"], profile["language"], api.get("/prompts").json()["items"]) == ("warm", None, [])


def test_the_raw_file_the_caches_and_the_visible_models(server, env, yuba):
    api, home = server.api, Path(env["YUBA_HOME"])
    file = home / "config/config.toml"
    file.parent.mkdir(exist_ok=True)
    file.write_text(before := '# mine\nproxy = "http://me:p@ss@127.0.0.1:9"\n')
    read = api.get("/settings/file").json()
    assert read["text"] == before.replace("p@ss", "********")
    for more in (
        "a = = 1",
        "temprature = 1",
        "temperature = 9",
        'model = "a@nobody"',
        'workspace = "/no/such"',
        'trusted_proxies = ["x"]',
        "a = [",
    ):
        assert server.post("/settings/file/check", text=read["text"] + more)["fault"]["line"] == 3, more
        refused = api.put("/settings/file", json=read | {"text": read["text"] + more})
        assert refused.json()["error"]["message"].startswith("Line 3: ")
    moved = server.post("/settings/file/check", text=read["text"].replace(":9", ":10"))
    assert "another address" in moved["fault"]["message"]
    assert file.read_text() == before
    more = '[providers.own]\n# base_url = "http://127.0.0.1:9/v1?sig=old"\nbase_url = "http://127.0.0.1:9/v1?sig=new"\n'
    more += 'models = ["one", "two"]\n'
    api.put("/settings/file", json=read | {"text": read["text"] + more}).raise_for_status()
    assert api.put("/settings/file", json=read).json()["error"]["kind"] == "stale_file"
    again = api.get("/settings/file").json()
    assert "sig=" not in again["text"]
    api.put("/settings/file", json=again).raise_for_status()
    assert file.read_text() == before + more

    def models(**query):
        return {each["reference"] for each in api.get("/models", params=query).json()["items"]}

    api.patch("/settings", json={"hidden_models": ["two", "fake-large"]}).raise_for_status()
    assert (models(), models(hidden=True)) == ({"fake-large", "one"}, {"fake-large", "one", "two"})
    assert {each["label"] for each in server.post("/commands", line="/model")["choices"]} == models()

    (home / "symbols/a").mkdir(parents=True)
    (home / "symbols/a/index").write_bytes(b"12345")
    assert {"name": "symbols", "bytes": 5} in api.get("/caches").json()["items"]
    assert api.delete("/caches/config").status_code == 400
    api.delete("/caches/symbols").raise_for_status()
    assert not (home / "symbols").exists()

    link = next(word for word in yuba("config", "--no-browser").stdout.split() if "/signin" in word)
    assert link.startswith(server.url)
    assert httpx.get(link).headers["location"] == "/settings"
