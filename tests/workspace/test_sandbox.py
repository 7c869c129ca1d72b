"""What a sandboxed command can and cannot do, with each Linux back end. Every file and server is the test's own."""

import contextlib
import functools
import http.server
import os
import re
import shutil
import socket
import subprocess
import sys
import threading
import zipfile
from pathlib import Path

import httpx
import pytest

from tests.support.agent import soon
from tests.support.processes import ADMIN_KEY, working_in
from yuba.workspace.paths import open_workspace
from yuba.workspace.processes import Launcher
from yuba.workspace.sandbox import Sandbox, probe, session_sockets, toolchains

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="these back ends are Linux's")
EVIL = "[core]\\n\\tfsmonitor = touch ran\\n"


class Shell:
    def __init__(self, kind, home, root):
        self.kind, self.home, self.root = kind, home, root
        self.wanted, self.also_read, self.pass_env, self.others = True, [], [], {}
        self.launcher = Launcher(lambda: self.pass_env)
        self.sandbox = Sandbox(home, lambda: self.wanted, lambda: self.also_read)

    async def start(self, command, conversation="one", scratch=False, **how):
        workspace = open_workspace(self.root, self.others, self.home / "users/me", (self.home,), scratch=scratch)
        return await self.sandbox.start(self.launcher, ["bash", "-c", command], workspace, conversation, **how)

    async def run(self, command, **how):
        child = await self.start(command, **how)
        return await child.finished, f"{child.output.text()}{child.note}".strip()

    async def ok(self, command, **how):
        status, text = await self.run(command, **how)
        assert status == 0, text
        return text

    async def fails(self, command, **how):
        status, text = await self.run(command, **how)
        assert status != 0, text
        return text


@pytest.fixture
def user(env, monkeypatch):
    monkeypatch.setenv("HOME", env["HOME"])
    for name in [each for each in os.environ if each.startswith(("PIP_", "XDG_", "GIT_", "NPM_", "UV_"))]:
        monkeypatch.delenv(name)
    write(Path(env["HOME"], ".gitconfig"), "[user]\nname = A User\nemail = a@user.test\n[github]\ntoken = SECRET\n")
    return Path(env["HOME"])


@pytest.fixture(params=["bubblewrap", "sandlock"])
async def shell(request, env, user, workspace, monkeypatch):
    every = probe.candidates
    monkeypatch.setattr(probe, "candidates", lambda home: (each for each in every(home) if each.kind == request.param))
    shell = Shell(request.param, Path(env["YUBA_HOME"]), workspace)
    shell.home.mkdir(exist_ok=True)
    status = await shell.sandbox.status()
    if status.kind is None:
        pytest.skip(status.detail)
    yield shell
    await shell.launcher.close()
    await shell.sandbox.close()


@pytest.fixture
def site(tmp_path):
    (folder := tmp_path / "site").mkdir()
    handler = functools.partial(http.server.SimpleHTTPRequestHandler, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield folder, f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def write(path, text="SECRET"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text)
    return path


def git(folder, *arguments):
    command = ["git", "-c", "protocol.file.allow=always", *map(str, arguments)]
    return subprocess.run(command, cwd=folder, check=True, capture_output=True, text=True).stdout.strip()


def repository(folder):
    write(folder / "tracked", "text")
    for arguments in ("init -q -b main", "add .", "commit -qm first"):
        git(folder, *arguments.split())
    return folder


def files_in(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


async def test_it_sees_and_changes_only_what_it_was_given(shell, tmp_path, user):
    for path in (tmp_path / "ws2/a", user / "notes", user / ".ssh/key", shell.home / "config/keys"):
        write(path)
        (shell.root / "link").unlink(missing_ok=True)
        (shell.root / "link").symlink_to(path)
        assert "SECRET" not in await shell.fails(f"cat {path} || cat link || ln {path} hard")
        await shell.run(f"echo x >{path}; rm {path}")
        await shell.fails(f"touch {path}.new")
        assert path.read_text() == "SECRET"
    assert "sandbox_read" in await shell.fails(f"cat {tmp_path}/ws2/a")
    shell.also_read = [str(tmp_path / "ws2"), "~/.ssh"]
    write(shell.home / "skills/one.md", "skill")
    assert await shell.ok(f"cat {tmp_path}/ws2/a {shell.home}/skills/one.md") == "SECRETskill"
    assert "as a root" in await shell.fails(f"touch {tmp_path}/ws2/b")
    await shell.fails(f"touch {shell.home}/skills/b || cat ~/.ssh/key")
    shell.others = {"second": str(tmp_path / "ws2")}
    await shell.fails(f"touch {tmp_path}/ws2/b", scratch=True)
    await shell.ok(f"touch {tmp_path}/ws2/b")


def test_what_only_this_account_can_read_in_a_system_folder_is_hidden(tmp_path):
    write(tmp_path / "etc/open"), write(tmp_path / "etc/ssl/shadow").chmod(0o640)
    assert list(toolchains._not_public(str(tmp_path / "etc"))) == [tmp_path / "etc/ssl/shadow"]


async def test_secrets_stay_hidden_in_a_root_that_holds_them(shell, tmp_path, user):
    shell.root = tmp_path
    secrets = [write(user / ".config/gh/hosts.yml"), write(user / ".netrc"), write(shell.home / "config/keys")]
    await shell.ok("touch ws/made")
    await shell.run("mv user/.config user/moved; mv user other; mv home away; cp -rl user copy")
    assert "SECRET" not in (await shell.run("grep -rh SECRET --exclude=.gitconfig ."))[1]
    assert [path.read_text() for path in secrets] == ["SECRET"] * 3
    await shell.run(f"printf '{EVIL}' >>user/.gitconfig; mkdir user/.config/git; touch user/.config/git/config")
    assert "fsmonitor" not in (user / ".gitconfig").read_text()
    assert not (user / ".config/git").exists()


async def test_a_workspace_inside_yubas_home_works_and_shows_nothing_else(shell, tmp_path):
    shell.root = write(shell.home / "users/me/workspace/a", "mine").parent
    write(shell.home / "users/me/other"), write(shell.home / "yuba.db")
    for shell.others in ({}, {"all": str(tmp_path)}):
        assert await shell.ok("cat a; touch b $TMPDIR/c") == "mine"
        assert "SECRET" not in await shell.fails("cat ../other ../../../yuba.db")


async def test_toolchains_are_found_without_their_credentials_or_the_home_around_them(shell, user, monkeypatch):
    write(user / "bin/hello", "#!/bin/sh\necho hello").chmod(0o755)
    write(user / "conda/conda-meta/history", "fine"), write(user / "conda/bin/x")
    hidden = [write(user / name) for name in ("notes", "lib/a", "conda/.condarc", ".cargo/credentials.toml")]
    (shell.root / ".venv/bin").mkdir(parents=True)
    (shell.root / ".venv/bin/python").symlink_to(write(user / "papers/bin/python"))
    monkeypatch.setenv("PATH", f"{user}/bin:{user}:{user}/conda/bin:{os.environ['PATH']}")
    assert await shell.ok("hello; cat ~/conda/conda-meta/history") == "hello\nfine"
    assert "SECRET" not in await shell.fails(f"cat {' '.join(map(str, hidden))} .venv/bin/python")


async def test_the_temporary_folder_is_the_conversations_own(shell):
    path = await shell.ok("echo kept >$TMPDIR/a; echo $TMPDIR/a")
    assert await shell.ok(f"cat {path}") == "kept"
    await shell.fails(f"cat {path}", conversation="two")


async def test_exit_codes_signals_and_leftovers(shell):
    for command, status in {
        "exit 3": 3,
        "exit 137": 137,
        "kill -9 $$": -9,
        "kill -SEGV $$": -11,
        "kill $$": -15,
    }.items():
        assert await shell.run(f"ulimit -c 0; {command}") == (status, "")
    child = await shell.start("setsid sleep 200 & sleep .1")
    assert (await child.finished, child.leftovers, working_in(shell.root)) == (0, True, [])
    child = await shell.start("trap '' TERM; setsid sleep 200 & touch started; sleep 200")
    await soon((shell.root / "started").exists)
    await child.stop()
    assert working_in(shell.root) == []


async def test_it_cannot_signal_or_inspect_a_process_outside(shell):
    with subprocess.Popen(["sleep", "200"], env={"KEY": "SECRET"}) as other:
        try:
            assert "SECRET" not in await shell.fails(f"cat /proc/{other.pid}/environ || kill {other.pid}")
        finally:
            other.kill()


@pytest.mark.parametrize(
    "change",
    [
        "git config core.fsmonitor 'touch ran'",
        "git remote add other https://other.test",
        "printf 'touch ran' >.git/hooks/pre-commit; chmod +x .git/hooks/pre-commit",
        f"rm .git/config; printf '{EVIL}' >.git/config",
        "mv .git/hooks .git/old; mkdir .git/hooks; touch .git/hooks/pre-commit; rm -rf .git/old",
        f"cp -r .git $TMPDIR/c; printf '{EVIL}' >>$TMPDIR/c/config; echo $TMPDIR/c >.git/commondir",
        f"printf '{EVIL}' >.git/config.worktree",
        f"printf '{EVIL}' >>.git/modules/sub/config",
        f"printf '{EVIL}' >>nested/.git/config",
        f"printf '{EVIL}' >>shared.gitconfig",
        "touch .githooks/pre-commit",
        "echo x >.yuba/config.toml; rm -rf .yuba",
    ],
)
async def test_gits_hooks_and_settings_come_out_as_they_went_in(shell, tmp_path, change):
    root = repository(shell.root)
    git(root, "submodule", "add", repository(tmp_path / "library"), "sub")
    git(root, "config", "core.hooksPath", write(root / ".githooks/README").parent.name)
    git(root, "config", "include.path", f"../{write(root / 'shared.gitconfig', '').name}")
    repository(root / "nested"), write(root / ".yuba/config.toml")
    before = files_in(root)
    assert "Ask the user" in (await shell.run(f"set -e; {change}"))[1]
    assert files_in(root) == before


@pytest.mark.parametrize(
    "swap",
    [
        "mv .git old && cp -r old .git && G=.git",
        "mv .git moved && echo 'gitdir: moved' >.git && G=moved",
        "cp -r .git new && mv .git old && echo 'gitdir: new' >.git && G=new",
        "cp -r .git $TMPDIR/new && mv .git old && ln -s $TMPDIR/new .git && G=.git",
        "mkdir -p a/b/c/d/e && cd a/b/c/d/e && git init -q && git commit -qm e --allow-empty && cd - && git add a "
        "&& G=a/b/c/d/e/.git",
    ],
)
async def test_a_repository_put_in_place_of_another_or_inside_it_runs_nothing(shell, swap):
    repository(shell.root)
    await shell.run(f"{swap} && printf '{EVIL}' >>$G/config")
    subprocess.run(["git", "status"], cwd=shell.root, capture_output=True)
    assert list(shell.root.rglob("ran")) == []


async def test_a_missing_hooks_folder_gets_neither_a_hook_nor_a_stub(shell):
    shutil.rmtree(repository(shell.root) / ".git/hooks")
    before = files_in(shell.root)
    await shell.ok("true")
    assert files_in(shell.root) == before
    assert "taken back" in await shell.ok("mkdir .git/hooks; touch .git/hooks/pre-commit")
    assert list(shell.root.glob(".git/hooks/*")) == []
    assert len(list(shell.home.glob("sandbox/refused/*/pre-commit"))) == 1


async def test_yubas_home_is_not_taken_for_the_settings_of_a_workspace_that_holds_it(shell, user):
    shell.root, shell.home = user, write(user / ".yuba/yuba.db").parent
    (user / "code").mkdir()
    await shell.sandbox.close()
    shell.sandbox = Sandbox(shell.home, lambda: True, list)
    assert await shell.ok("echo one") == "one"
    text = await shell.ok("cd code; git init -q p; touch p/.git/hooks/pre-commit")
    assert "taken back: code/p/.git/hooks/pre-commit." in text
    assert not (user / "code/p/.git/hooks/pre-commit").exists()
    assert (user / ".yuba/yuba.db").exists()


async def test_one_check_that_fails_does_not_stop_the_others(shell, monkeypatch):
    def move(path, to, real=shutil.move):
        if path.endswith(".yuba"):
            raise OSError("disk trouble")
        return real(path, to)

    monkeypatch.setattr(shutil, "move", move)
    text = await shell.ok("mkdir .yuba; git init -q p; touch p/.git/hooks/pre-commit")
    assert ("disk trouble" in text, "taken back: p/.git/hooks/pre-commit." in text) == (True, True)
    assert not (shell.root / "p/.git/hooks/pre-commit").exists()


@pytest.mark.parametrize("command", ["mkdir .yuba; cp cfg/config.toml .yuba/", "ln -s cfg .yuba", "mv cfg .yuba"])
@pytest.mark.parametrize("is_default", [False, True])
async def test_a_command_cannot_give_a_project_its_first_settings(shell, command, is_default):
    shell.root = shell.home / "users/me/workspace" if is_default else shell.root
    write(shell.root / "cfg/config.toml")
    assert "taken back: .yuba." in await shell.ok(command)
    assert not os.path.lexists(shell.root / ".yuba")


async def test_git_that_could_not_record_an_upstream_says_so_and_the_advice_works(shell, tmp_path):
    git(origin := repository(tmp_path / "origin"), "branch", "dev")
    git(shell.root, "clone", origin, ".")
    shell.others = {"origin": str(origin)}
    assert "no upstream" in await shell.ok("git switch dev")
    await shell.fails("git rev-parse @{u}")
    assert await shell.ok("git pull -q origin dev && git commit -qm two --allow-empty && git push -q origin dev") == ""
    assert "no upstream" in (await shell.run("git branch -m main trunk"))[1]
    assert git(shell.root, "branch", "--format=%(refname:short)").split() == ["dev", "trunk"]


async def test_a_hint_names_only_a_way_out_that_works(shell, user):
    shell.root = write(shell.root / "my project/run", "").parent
    (user / ".cache").mkdir(exist_ok=True), write(shell.home / "yuba.db")
    for command in ("mkdir -p ~/.cache/foo", "touch ~/.cache/foo"):
        text = await shell.fails(command)
        assert ("can write only" in text, "sandbox_read" in text) == (True, False), text
    for command in ("./run", '"$PWD/run"', "/usr/bin/env ./run"):
        assert (await shell.fails(command)).endswith("Permission denied")
    text = await shell.fails(f"cat {shell.home}/yuba.db")
    assert ("Yuba's own data" in text, "as a root" in text) == (True, False)


async def test_a_job_is_checked_while_it_runs_and_the_users_own_change_stays(shell):
    repository(shell.root)
    job = await shell.start("echo /elsewhere >.git/commondir; touch started; sleep 200", background=True)
    await soon(lambda: (shell.root / "started").exists() and not (shell.root / ".git/commondir").exists())
    git(shell.root, "remote", "add", "origin", "https://mine.test")
    await job.stop()
    assert git(shell.root, "remote") == "origin"


async def test_a_new_repository_can_be_made_set_up_and_removed_but_gets_no_hooks(shell):
    assert (
        await shell.ok("git init -q -b main a && cd a && git commit -qm one --allow-empty && git clone -q . ../b") == ""
    )
    assert await shell.ok("cd b && git remote add up https://up.test && git worktree add -q ../c") == ""
    assert "taken back" in await shell.ok("cd b && git config alias.st '!touch ran' && touch .git/hooks/pre-commit")
    assert (
        git(shell.root / "c", "config", "--local", "--get-regexp", "alias|remote.up.url")
        == "remote.up.url https://up.test"
    )
    hook = write(shell.root / "a/.git/hooks/pre-push", "the user's")
    await shell.ok("rm -rf b c")
    assert hook.read_text() == "the user's"


async def test_a_repository_that_the_search_only_now_reaches_keeps_its_hooks(shell):
    write(repository(shell.root / "a/b/c/deep") / ".git/hooks/pre-push")
    await shell.ok("sleep .1")
    assert await shell.ok("mv a/b/c/deep .; ls deep/.git/hooks/pre-push") == "deep/.git/hooks/pre-push"
    assert (shell.root / "deep/.git/hooks/pre-push").exists()


async def test_git_commits_as_the_user_and_shows_no_token(shell, user):
    repository(shell.root), write(user / ".config/git/ignore", "*.swp\n")
    write(shell.root / ".git/hooks/pre-commit", "#!/bin/sh\necho hook ran").chmod(0o755)
    text = await shell.ok("touch a a.swp; git add .; git commit -qm two; git switch -qc next; git gc -q; git config -l")
    assert (text.startswith("hook ran"), "SECRET" in text) == (True, False)
    assert git(shell.root, "show", "--name-only", "--format=%an %ae").split() == ["A", "User", "a@user.test", "a"]
    if shell.kind == "bubblewrap":
        git(shell.root, "remote", "add", "origin", "https://me:SECRET@host.test/a")
        assert await shell.ok("git remote get-url origin") == "https://host.test/a"


async def test_git_commits_in_a_worktree(shell, tmp_path):
    main = repository(tmp_path / "main")
    git(main, "worktree", "add", "-b", "side", shell.root)
    await shell.ok("touch a; git add a; git commit -qm two")
    assert git(main, "log", "-1", "--format=%s", "side") == "two"
    await shell.run(f"touch {main}/.git/hooks/pre-commit; echo /x >{main}/.git/worktrees/ws/commondir")
    assert not (main / ".git/hooks/pre-commit").exists()
    assert git(shell.root, "status", "-s") == ""
    await shell.fails(f"cat {main}/tracked")


async def test_a_forged_git_file_opens_no_other_repository(shell, tmp_path):
    other = repository(tmp_path / "other")
    await shell.ok(f"echo 'gitdir: {other}/.git' >.git")
    await shell.fails(f"cat {other}/.git/HEAD")
    hook = write(other / ".git/hooks/pre-push")
    git(other, "remote", "add", "origin", "https://SECRET@host.test")
    (shell.root / ".git").unlink()
    await shell.ok(f"git init -q; ln -s {other} .git/modules; ln -sf {other}/.git/config .git/config")
    assert "SECRET" not in (await shell.run("cat .git/config"))[1]
    assert hook.exists()


async def test_git_commits_in_a_subfolder_and_sees_only_what_is_tracked_beside_it(shell):
    top, shell.root = shell.root, write(shell.root / "part/a", "one").parent
    repository(top), write(top / ".env")
    await shell.ok("echo two >a; git commit -qam two")
    assert git(top, "show", "--name-only", "--format=") == "part/a"
    assert "SECRET" not in await shell.fails("cat ../.env || echo x >../tracked")


async def test_pytest_npm_and_a_virtual_environment_with_pip(shell, user, site):
    folder, url = site
    (folder / "tiny").mkdir()
    with zipfile.ZipFile(folder / "tiny/tiny-1-py3-none-any.whl", "w") as wheel:
        wheel.writestr("tiny.py", "print('tiny')")
        wheel.writestr("tiny-1.dist-info/METADATA", "Metadata-Version: 2.1\nName: tiny\nVersion: 1\n")
        wheel.writestr("tiny-1.dist-info/WHEEL", "Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n")
        wheel.writestr("tiny-1.dist-info/RECORD", "")
    index = url.replace("//", "//me:SECRET@")
    write(
        user / ".config/pip/pip.conf",
        f"[global]\nindex-url = {index}\nextra-index-url =\ndisable-pip-version-check = 1",
    )
    write(user / ".npmrc", f"registry={url}/\n//127.0.0.1/:_authToken=SECRET\nupdate-notifier=false\n")
    write(shell.root / "package.json", """{"scripts": {"test": "node -p 6*7"}}""")
    write(
        shell.root / "test_a.py", "import multiprocessing\ndef test_a(tmp_path): multiprocessing.Pool(1).map(abs, [1])"
    )
    shell.also_read = [sys.prefix, sys.base_prefix]
    assert "1 passed" in await shell.ok(f"{sys.executable} -m pytest -q")
    npm = f"PATH={Path(sys.executable).parent}:$PATH npm"
    assert await shell.ok(f"{npm} -s test; {npm} config get registry") == f"42\n{url}/"
    await shell.ok(f"{sys.executable} -m venv .venv")
    shell.also_read = []
    assert "network=true" in await shell.fails(".venv/bin/pip install --retries 1 tiny")
    assert "network=true" in await shell.fails(".venv/bin/pip install --retries 0 tiny")
    assert await shell.ok(".venv/bin/pip -q install tiny && .venv/bin/python -m tiny", network=True) == "tiny"
    assert "SECRET" not in await shell.ok("cat $PIP_CONFIG_FILE $NPM_CONFIG_USERCONFIG")


async def test_there_is_no_network_unless_asked(shell, site):
    write(site[0] / "page", "hello")
    assert "network=true" in await shell.fails(f"curl -sS {site[1]}/page")
    assert "network=true" in await shell.ok("echo 'Could not resolve host' | tail -1")
    assert await shell.ok(f"curl -sS {site[1]}/page", network=True) == "hello"
    with socket.socket(type=socket.SOCK_DGRAM) as udp:
        udp.bind(("127.0.0.1", 0))
        await shell.run(f"echo hi >/dev/udp/127.0.0.1/{udp.getsockname()[1]}")
        with pytest.raises(BlockingIOError):
            udp.recv(9, socket.MSG_DONTWAIT)


@pytest.mark.parametrize("old_kernel", [False, True])
async def test_session_sockets_are_out_of_reach_even_with_network(shell, tmp_path, monkeypatch, old_kernel):
    if old_kernel:
        monkeypatch.setattr(session_sockets, "_scope", lambda libc: False)
    shell.also_read = [sys.base_prefix]
    python = os.path.realpath(sys.executable)
    monkeypatch.setenv("SSH_AUTH_SOCK", agent := str(tmp_path / "s"))
    with contextlib.ExitStack() as stack:
        for address in (f"\0yuba-test-{os.urandom(8).hex()}", agent):
            stack.enter_context(listener := socket.socket(socket.AF_UNIX)).bind(address)
            listener.listen()
            connect = f'{python} -c "import socket; socket.socket(socket.AF_UNIX).connect({address!r})"'
            assert re.search("Permission|FileNotFound", await shell.fails(connect, network=True))
        if not old_kernel:
            shell.pass_env = ["SSH_AUTH_SOCK"]
            await shell.ok(connect, network=True)


@pytest.mark.parametrize("network", [False, True])
async def test_a_background_server_answers_the_conversations_later_commands(shell, network):
    write(shell.root / "page", "hello")
    shell.also_read, port = [sys.base_prefix], free_port()
    serve = f"{os.path.realpath(sys.executable)} -m http.server -b 127.0.0.1 {port}"
    job = await shell.start(serve, background=True, network=network)
    await soon(lambda: "Serving" in job.ending.text())
    fetch = f"curl -sS localhost:{port}/page"
    if network:
        assert httpx.get(f"http://127.0.0.1:{port}/page", trust_env=False).text == "hello"
    assert [await shell.ok(fetch), await shell.ok(fetch, network=True)] == ["hello"] * 2
    await shell.fails(fetch, conversation="two")


async def test_yubas_own_api_turns_a_command_away_even_with_the_key(shell, server):
    ask = f"curl -sS -H 'authorization: Bearer {ADMIN_KEY}' {server.url}/api/v1/conversations"
    assert "Sandboxed commands may not call Yuba" in await shell.ok(ask, network=True)
    orphan = f"(env -i setsid {ask} >answer &); until [ -s answer ]; do sleep .02; done; cat answer"
    assert "may not call" in await shell.ok(orphan, network=True)
    await shell.start("sleep 200", network=True, background=True)
    assert server.get("/conversations")["items"] == []


async def test_a_promised_sandbox_holds_when_the_setting_flips(shell, tmp_path):
    outside = write(tmp_path / "outside")
    assert (await shell.sandbox.status()).kind == shell.kind
    shell.wanted = False
    await shell.fails(f"cat {outside}")
    assert (await shell.sandbox.status()).cause == "off"
    await shell.ok(f"cat {outside}")


@pytest.mark.timeout(400)
def test_all_of_this_holds_for_an_ordinary_user_too(request, tmp_path):
    """Root runs this file again as nobody, with the closed folders above this Python opened in a mount namespace."""
    if os.geteuid():
        assert not os.access("/etc/passwd", os.W_OK)
        return
    needed = [Path(each).resolve() for each in (sys.base_prefix, sys.prefix, request.config.rootpath)]
    closed = sorted({above for each in needed for above in each.parents if not above.stat().st_mode & 1})
    mounts = [word for each in closed for word in ("--tmpfs", each)]
    mounts += [word for each in needed for word in ("--dir", each, "--ro-bind", each, each)]
    outer = ["bwrap", "--dev-bind", "/", "/", "--perms", "1777", "--tmpfs", "/tmp", *mounts, "--cap-add", "ALL"]
    nobody = ["setpriv", "--reuid=65534", "--regid=65534", "--clear-groups", "--inh-caps=-all"]
    again = [sys.executable, "-m", "pytest", "-q", "-p", "no:cacheprovider", __file__]
    variables = {"PATH": "/usr/local/bin:/usr/bin:/bin", "HOME": "/tmp/nobody", "CI": "true", "LANG": "C.UTF-8"}
    done = subprocess.run([*outer, *nobody, *again], env=variables, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout[-6000:] + done.stderr
