"""Uploads and speech over HTTP, from each kind of client."""

import email
import json
import subprocess
from pathlib import Path

import pytest

from tests.clients.test_clients import NODE
from tests.isolation.members import sign_up
from tests.support.documents import PNG, sample, silence
from tests.support.processes import ADMIN_KEY
from tests.support.site import Site
from yuba.client import Client, YubaError


@pytest.fixture
def env(env):
    return env | {"YUBA_AUTH_MODE": "multi-user"}


def upload(caller, name, data):
    return caller.api.post("/uploads", params={"name": name}, content=data)


def kind(reply):
    return reply.status_code, reply.json()["error"]["kind"]


def test_an_upload_is_served_to_its_owner_alone_and_never_as_a_page(server):
    svg = b"<svg xmlns='http://www.w3.org/2000/svg'><script>alert(1)</script></svg>"
    reply = server.api.get("/uploads/" + upload(server, '图 "1".svg', svg).json()["id"])
    assert (reply.content, reply.headers["content-type"]) == (svg, "application/octet-stream")
    assert reply.headers["content-disposition"] == "attachment; filename*=UTF-8''%E5%9B%BE%20%221%22.svg"
    assert "sandbox" in reply.headers["content-security-policy"]

    picture = upload(server, "page.html", PNG).json()["id"]
    place = f"/uploads/{picture}"
    assert server.api.get(place).headers["content-type"] == "image/png"
    for asked, status, part in (
        ("1-3", 206, PNG[1:4]),
        ("-4", 206, PNG[-4:]),
        ("9-", 206, PNG[9:]),
        ("999-", 416, b""),
    ):
        reply = server.api.get(place, headers={"range": f"bytes={asked}"})
        assert (reply.status_code, reply.content) == (status, part)

    assert kind(upload(server, "a.png", PNG[:40])) == (400, "file_corrupt")
    assert kind(upload(server, "a.txt", b"")) == (400, "file_empty")
    assert kind(upload(server, "a.wav", iter([bytes(2**20)] * 65))) == (413, "file_too_large")
    assert upload(server, "a.wav", silence() + bytes(33 * 2**20)).status_code == 201

    ann = sign_up(server, "ann")
    sending = ann.api.post(
        f"/conversations/{ann.conversation()}/messages", json={"content": "", "attachments": [picture]}
    )
    assert {kind(each) for each in (ann.api.get(place), ann.api.delete(place), sending)} == {(404, "no_upload")}
    assert ann.get("/upload-fits", ids=picture)["items"] == []
    server.api.patch("/settings", json={"member_disk_mb": 1}).raise_for_status()
    assert kind(upload(ann, "a.wav", silence() + bytes(2**20))) == (413, "uploads_full")
    ann.api.close()


def test_the_command_and_both_clients_attach_files(server, yuba, provider, workspace):
    def last_sent():
        return provider.requests[-1]["messages"][-1]["content"]

    for name, data in {
        "a b.csv": "豆腐,3".encode("utf-16"),
        "a.wav": silence(),
        "x.xlsx": sample("locked.xlsx"),
    }.items():
        (workspace / name).write_bytes(data)
    for where in ((), ("--server", server.url)):
        done = yuba("run", "--attach", "a b.csv", "--attach", "a.wav", *where, YUBA_API_KEY=ADMIN_KEY)
        assert (done.returncode, done.stdout) == (0, "Done.\n")
        assert "This model cannot take a.wav" in done.stderr
        assert "[Attached: a b.csv]\n\n<file>\n豆腐,3\n</file>" in last_sent()
        refused = yuba("run", "-m", "Sum", "--attach", "x.xlsx", *where, YUBA_API_KEY=ADMIN_KEY)
        assert (refused.returncode, "x.xlsx is protected by a password" in refused.stderr) == (2, True)
    assert len(server.get("/conversations")["items"]) == 2

    with Client(server.url, ADMIN_KEY) as client:
        run = client.ask("Sum", attachments=[workspace / "a b.csv", client.upload("b.txt", b"made here")]).run
        assert "made here" in last_sent()
        first, _ = client.messages(run.conversation_id)[0].attachments
        assert (first.media.name, client.download(first)) == ("a b.csv", "豆腐,3".encode("utf-16"))
        with pytest.raises(YubaError, match="Cannot read nothing"):
            client.upload("nothing")

    node = subprocess.run([*NODE, server.url, ADMIN_KEY, "attach", workspace], capture_output=True, check=True)
    assert json.loads(node.stdout) == ["账目 #1.csv", "豆腐,3"]
    assert last_sent().endswith("豆腐,3\n</file>\n\nSum")


def test_speech_is_routed_and_paid_for(idle_server):
    with Site() as site:
        site.pages["/v1/audio/transcriptions"] = {"text": " 你好 ", "usage": {"type": "duration", "seconds": 3}}
        site.pages["/v1/audio/speech"] = silence()
        idle_server.env["LLM_BASE_URL"] = f"{site.url}/v1"
        server = idle_server.start()

        def dictate(caller, data=None):
            return caller.api.post("/speech/transcriptions", content=data or silence())

        def speak(caller, text="Hello"):
            return caller.api.post("/speech/audio", json={"text": text})

        assert (server.get("/speech"), kind(speak(server))) == (
            {"dictation": False, "read_aloud": False},
            (409, "no_speech"),
        )
        settings = {"dictation_model": "ears", "speech_model": "voice", "speech_voice": "nova"}
        server.api.patch("/settings", json=settings).raise_for_status()
        assert dictate(server).json() == {"text": "你好"}
        asked = site.asked[-1]
        form = email.message_from_bytes(f"content-type: {asked.headers['content-type']}\r\n\r\n".encode() + asked.body)
        model, _, file = form.get_payload()
        assert (model.get_payload(), file.get_filename()) == ("ears", "file.wav")
        assert file.get_payload(decode=True) == silence()
        assert speak(server).content == silence()
        wanted = {"model": "voice", "input": "Hello", "voice": "nova", "response_format": "mp3"}
        assert json.loads(site.asked[-1].body) == wanted
        assert [kind(dictate(server, b"words")), kind(speak(server, "a" * 4097))] == [
            *((400, "not_audio"), (400, "bad_input"))
        ]

        ann = sign_up(server, "ann")
        pricing, before = Path(server.env["YUBA_HOME"], "config/pricing.json"), ann.get("/billing/wallet")
        assert ({kind(speak(ann)), kind(dictate(ann))}, len(site.asked)) == ({(409, "unpriced")}, 2)
        rate = {"input_per_mtok_micro": 10**6, "output_per_mtok_micro": 0}
        pricing.write_text(json.dumps({"default_margin": 1, "models": {"ears": rate, "voice": rate}}))
        assert (speak(ann).status_code, dictate(ann).status_code) == (200, 200)
        site.pages["/v1/audio/speech"] = (400, {"error": {"message": "No such voice in account 1234."}})
        assert ("1234" in speak(server).text, "1234" in speak(ann).text) == (True, False)
        after = ann.get("/billing/wallet")
        assert (before["balance_micro"] - after["balance_micro"], after["held_micro"]) == (2 * (5 + 30), 0)
        ann.api.close()
