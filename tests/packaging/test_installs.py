"""Each way to install Yuba gives all of it, on a machine with no Node."""

import re
import shutil
import subprocess
import sys

import httpx
import pytest

from tests.support.processes import ADMIN_KEY
from tests.support.provider import call, say
from yuba import __version__

pytestmark = pytest.mark.timeout(600)


@pytest.fixture
def run(installing_env, tmp_path):
    def run(*arguments, check=True):
        command = [sys.executable, "-m", *arguments]
        done = subprocess.run(command, env=installing_env, cwd=tmp_path, capture_output=True, text=True)
        assert not check or done.returncode == 0, done.stdout + done.stderr
        return done

    return run


def wheel_from_sdist(checkout, run):
    run("uv", "build", "--python", sys.executable, checkout)
    [wheel] = checkout.glob("dist/*.whl")
    return wheel


@pytest.mark.parametrize(
    ("source", "whole_app"),
    [
        (lambda checkout, run: checkout, False),
        (wheel_from_sdist, True),
        (lambda checkout, run: f"git+{checkout.as_uri()}", False),
    ],
    ids=["folder", "wheel", "git"],
)
def test_an_install_works_away_from_the_checkout(
    source, checkout, run, tmp_path, bare_path, env, idle_server, provider, workspace
):
    python, yuba = tmp_path / "venv/bin/python", tmp_path / "venv/bin/yuba"
    run("venv", "--without-pip", "venv")
    # uv puts in the declared dependencies, at their locked versions, in a fraction of the time that pip would take.
    run("uv", "export", "--project", checkout, "--frozen", "--no-dev", "--no-emit-project", "-o", "locked.txt")
    run("uv", "pip", "install", "--no-config", "--python", python, "-r", "locked.txt")
    run("pip", "--python", python, "install", source(checkout, run))
    shutil.rmtree(checkout)

    idle_server.env["PATH"] = env["PATH"] = bare_path
    idle_server.start(program=[yuba])
    with httpx.Client(base_url=idle_server.url, trust_env=False) as browser:
        scripts = re.findall(r'<script[^>]* src="([^"]+)"', browser.get("/").raise_for_status().text)
        assert scripts
        for script in scripts:
            assert browser.get(script).raise_for_status().headers["content-type"].startswith("text/javascript")

    (workspace / "notes.txt").write_text("hay\na needle here\nhay\n")
    provider.script(call("grep", pattern="needle"), say("Found it."))
    done = subprocess.run([yuba, "run", "-m", "Look."], env=env, cwd=workspace, input=b"", capture_output=True)
    assert (done.returncode, done.stdout) == (0, b"Found it.\n"), done.stderr
    assert "a needle here" in provider.results()[0]


def test_a_failed_web_build_fails_the_install(checkout, run):
    (checkout / "web/src/main.tsx").write_text('import "./no-such-module";\n')
    done = run("uv", "build", "--wheel", "--python", sys.executable, checkout, check=False)
    assert done.returncode != 0
    assert "web app could not be built" in done.stderr
    assert "no-such-module" in done.stderr
    assert not list(checkout.glob("dist/*.whl"))


def test_the_python_client_installs_alone_and_talks_to_a_server(checkout, run, tmp_path, server):
    venv = tmp_path / "client"
    run("uv", "venv", "--python", sys.executable, venv)
    run("uv", "pip", "install", "--python", venv, checkout / "clients/python")
    assert {path.name for path in venv.glob("lib/*/site-packages/yuba*")} == {
        "yuba_client",
        f"yuba_client-{__version__}.dist-info",
    }
    assert list(venv.glob("lib/*/site-packages/yuba_client/py.typed"))
    env = {"YUBA_URL": server.url, "YUBA_API_KEY": ADMIN_KEY}
    assert subprocess.run([venv / "bin/yuba-chat", "Hi"], env=env, capture_output=True).stdout == b"Done.\n"
