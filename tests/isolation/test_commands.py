import asyncio
import os
import subprocess
import sys
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from tests.isolation.members import join
from tests.support.agent import soon
from yuba.core.errors import Refused
from yuba.workspace.sandbox import peers, probe
from yuba.workspace.sandbox.landlock import Sandlock
from yuba.workspace.sandbox.members import gateway

PUBLIC = "127.0.0.2"
"""Taken for a public address by the tests that say so."""


class Page(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.asked.append(self.path)
        self.send_response(200)
        self.end_headers()
        self.wfile.write(b"the page\n")

    def do_CONNECT(self):
        self.server.asked.append((self.path, self.headers["proxy-authorization"]))
        self.send_response(200)
        self.end_headers()
        self.close_connection = False

    def log_message(self, *arguments):
        pass


@pytest.fixture
def serve():
    servers = []

    def start(address):
        servers.append(server := ThreadingHTTPServer((address, 0), Page))
        server.asked, server.url = [], f"http://{address}:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        return server

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()


@pytest.fixture
def public(serve, monkeypatch):
    usual = gateway.is_open_to_members
    monkeypatch.setattr(gateway, "is_open_to_members", lambda address: address == PUBLIC or usual(address))
    return serve(PUBLIC)


async def test_a_command_gets_nothing_of_the_operators_even_with_the_sandbox_off(start_member, host, env, monkeypatch):
    monkeypatch.setenv("DEPLOY_TOKEN", "operators_secret")
    monkeypatch.setenv("PIP_INDEX_URL", "http://operators_secret.invalid")
    monkeypatch.setenv("GIT_AUTHOR_NAME", "operators_secret")
    Path(env["HOME"], ".gitconfig").write_text("[user]\nname = operators_secret\n")
    ann = await start_member(YUBA_SANDBOX="0", YUBA_PASS_ENV="DEPLOY_TOKEN", YUBA_SANDBOX_READ=str(host))
    bob = await join(ann, "bob")
    await bob.sh("echo operators_secret | tee file $TMPDIR/file")
    (ann.root / ".venv/bin").mkdir(parents=True)
    (ann.root / ".venv/bin/python").symlink_to(os.path.realpath(sys.executable))
    seen = await ann.says(f"env; git config -l; cat {host}/* {bob.root}/* $TMPDIR/* /proc/*/environ | tr '\\0' ' '")
    assert "HOME=" in seen
    assert "operators_secret" not in seen
    await ann.sh(f"test ! -e {env['HOME']} -a ! -e /etc/shadow -a ! -e /etc/hostname -a $(id -u) != 0")
    await ann.sh("test $(ls -d /proc/[0-9]* | wc -l) -lt 8 && ! unshare -U true && ! touch /usr/x /x /dev/x")
    await ann.sh("git init -q && git commit -q --allow-empty -m First && echo done >/dev/stderr")


@pytest.mark.parametrize("backends", [[], [Sandlock()]])
async def test_with_no_sandbox_fit_for_members_nothing_runs_or_asks(start_member, monkeypatch, backends):
    monkeypatch.setattr(probe, "candidates", lambda home: backends)
    ann = await start_member(YUBA_ALLOW_COMMANDS="touch")
    for mode in ("full", "ask"):
        await ann.configure(mode=mode)
        assert "Members cannot run commands" in await ann.says("touch ran")
    services = ann.runtime.services
    with pytest.raises(Refused):
        await services.sandbox.start(services.launcher, ["touch", "ran"], services.workspace("ann", ann.root, {}), "")
    assert list(ann.root.iterdir()) == []


async def test_the_network_is_the_public_one_alone(ann, serve, public):
    private = serve("127.0.0.1")
    for options in ("", "--proxytunnel"):
        assert "the page" in await ann.says(f"curl -sS {options} '{public.url}/a?b'", network=True)
        for url in (private.url, f"http://localhost:{private.server_port}"):
            assert "403" in await ann.says(f"curl -fsS --noproxy '' {options} {url}", network=True)
    for url in (public.url, private.url):
        assert "Exit code 7" in await ann.says(f"curl -sS --noproxy '*' {url}", network=True)
    assert "network=true" in await ann.says(f"curl -sS {public.url}")
    assert (public.asked, private.asked) == (["/a?b"] * 2, [])


async def test_the_operators_proxy_is_used_and_its_password_is_not_shown(start_member, serve, public, monkeypatch):
    upstream = serve("127.0.0.1")
    monkeypatch.setattr("yuba.llm.http.is_loopback", lambda host: host == "127.0.0.1")
    ann = await start_member(HTTP_PROXY=upstream.url.replace("//", "//me:hush@"))
    seen = await ann.says(f"curl -sS {public.url}/a; env", network=True)
    assert ("the page" in seen, "hush" in seen) == (True, False)
    assert (upstream.asked, public.asked) == ([(f"{PUBLIC}:{public.server_port}", "Basic bWU6aHVzaA=="), "/a"], [])


def test_which_addresses_are_public(monkeypatch):
    card = type("Card", (), {"family": gateway.socket.AF_INET, "address": "93.184.216.34", "netmask": "255.255.255.0"})
    monkeypatch.setattr(gateway.psutil, "net_if_addrs", lambda: {"eth0": [card]})
    private = "127.0.0.1 0.0.0.0 10.1.2.3 169.254.1.1 100.64.0.1 ::1 fe80::1%1 fd00::1 ::ffff:192.168.0.1"
    own = "93.184.216.34 93.184.216.1 ::ffff:93.184.216.34"
    assert not any(map(gateway.is_open_to_members, f"{private} {own}".split()))
    assert all(map(gateway.is_open_to_members, ["93.184.217.1", "2606:4700::1"]))


@pytest.mark.parametrize("network", [False, True])
async def test_a_server_answers_its_conversation_and_is_not_on_the_machine(ann, network):
    port = next(each for each in range(20000, 30000) if each not in peers.listening_ports())
    await ann.sh(f"python3 -m http.server {port}", background=True, network=network)
    await ann.sh(f"until curl -fs localhost:{port}; do sleep 0.05; done", network=network)
    [job] = ann.runtime.services.jobs.listed(ann.conversation.id)
    leader = ann.runtime.services.jobs.get(ann.conversation.id, job.id).pid
    assert Path(f"/proc/{leader}/ns/net").readlink() != Path("/proc/self/ns/net").readlink()
    assert "Exit code 7" in await (await join(ann, "bob")).says(f"curl -s localhost:{port}", network=network)


async def job_endings(chat):
    """Of those that had ended when the first did."""
    jobs = chat.runtime.services.jobs
    ended = await soon(lambda: [each for each in jobs.listed(chat.conversation.id) if not each.running])
    return [jobs.get(chat.conversation.id, each.id).note for each in ended]


async def test_the_memory_limit_holds_for_one_process_and_for_all_jobs_together(start_member):
    ann = await start_member(YUBA_MEMBER_MEMORY_MB="64")
    assert "memory limit of 64 MB" in await ann.says("python3 -c 'b\"x\" * 100_000_000'")
    hold = "until [ -e go ]; do sleep 0.05; done; python3 -c 'import time; a = b\"x\" * 40_000_000; time.sleep(60)'"
    for name in "ab":
        await ann.sh(f"{hold} {name}", background=True)
    (ann.root / "go").touch()
    [note] = await job_endings(ann)
    assert "stopped for passing the memory limit of 64 MB" in note


async def test_the_limit_on_processes_holds_for_all_commands_together(start_member):
    ann = await start_member(YUBA_MEMBER_PROCESSES="16")
    await ann.sh("for n in 1 2 3 4 5; do sleep 60 & done; touch ready; wait", background=True)
    await soon((ann.root / "ready").exists)
    assert "limit of 16 processes" in await ann.says("for n in $(seq 11); do setsid sleep 60 & done; sleep 20")
    await ann.sh("true")


async def test_commands_share_one_processor_and_have_so_much_time(start_member):
    ann = await start_member(YUBA_MEMBER_CPU_SECONDS="1")
    await ann.sh("test $(nproc) = 1 && ! taskset -c 0-1023 true")
    spin = "timeout 100 sh -c 'while :; do :; done'"
    assert "limit of 1 seconds of processor time" in await ann.says(f"{spin} & {spin}", timeout=100)


async def test_the_disk_limit_counts_every_folder_and_leaves_a_way_out(start_member):
    ann = await start_member(YUBA_MEMBER_DISK_MB="1")
    limit = "disk limit of 1 MB"
    assert limit in await ann.says("head -c 2M /dev/zero >big")
    assert (ann.root / "big").stat().st_size == 1 << 20
    await ann.sh("truncate -s 600K big")
    assert limit in (await ann.use("copy_path", source="big", destination="again")).text
    with pytest.raises(Refused, match=limit):
        await ann.configure(scratch=True)
    hidden = "mkdir $TMPDIR/shut; cp big $TMPDIR/shut/; chmod 0 $TMPDIR/shut; sleep 20"
    assert f"stopped for passing the {limit}" in await ann.says(hidden)
    assert limit in (await ann.use("write_file", path="small", content="x")).text
    assert limit in await ann.says("echo x >>big")
    assert sorted((each.name, each.stat().st_size) for each in ann.root.iterdir()) == [("big", 600 << 10)]
    assert (await ann.use("remove_path", path="big")).outcome == "ok"
    assert limit in (await ann.says("cd $TMPDIR; head -c 600K /dev/zero >more; echo"))
    assert limit not in await ann.says("chmod -R u+rwx $TMPDIR/shut; rm -r $TMPDIR/*")
    assert (await ann.use("write_file", path="small", content="x")).outcome == "ok"


async def test_stopping_a_job_ends_all_that_it_started(ann):
    await ann.says(
        "setsid sh -c 'trap \"\" TERM; for n in $(seq 600); do echo >>log; sleep 0.02; done' & wait", background=True
    )
    await soon((ann.root / "log").exists)
    [job] = ann.runtime.services.jobs.listed(ann.conversation.id)
    await ann.slash(f"/jobs stop {job.id}")
    (ann.root / "log").unlink()
    await asyncio.sleep(0.2)
    assert not (ann.root / "log").exists()


def test_all_this_holds_for_an_ordinary_user_too(tmp_path):
    """In a namespace where this account is not root, so that Yuba takes an ordinary user's way."""
    chosen = "operators_even or public_one or memory_limit or on_processes or disk_limit"
    tests = [sys.executable, "-m", "pytest", "-q", __file__, "-k", chosen, "--basetemp", tmp_path / "t"]
    line = ["unshare", "--map-user=1000", "--map-group=1000", *tests, "-p", "no:cacheprovider"]
    done = subprocess.run(line, capture_output=True, text=True)
    assert "5 passed" in done.stdout, done.stdout + done.stderr
