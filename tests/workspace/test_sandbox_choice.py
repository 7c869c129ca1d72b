"""Which back end is claimed, and the macOS profile, which can only be read here."""

import re
from pathlib import Path

import pytest

from yuba.core.errors import Refused
from yuba.workspace.paths import open_workspace
from yuba.workspace.processes import Launcher
from yuba.workspace.sandbox import Sandbox, probe, seatbelt
from yuba.workspace.sandbox.bubblewrap import Bubblewrap
from yuba.workspace.sandbox.view import View


async def status_with(tmp_path, monkeypatch, script):
    (program := tmp_path / "bwrap").write_text(f"#!/bin/sh\n{script}")
    program.chmod(0o755)
    monkeypatch.setattr(probe, "candidates", lambda home: [Bubblewrap(str(program), as_root=False)])
    return await Sandbox(tmp_path, lambda: True, tuple).status()


@pytest.mark.parametrize(
    ("script", "reason"),
    [
        ("echo 'bwrap: No permissions to make a namespace' >&2; exit 1", "No permissions to make a namespace"),
        ("exit 0", "ended with code 0"),
        ('until [ "$1" = -- ]; do shift; done; shift; exec "$@"', "read outside the workspace"),
    ],
)
async def test_a_back_end_that_does_not_confine_is_not_claimed(tmp_path, monkeypatch, script, reason):
    status = await status_with(tmp_path, monkeypatch, script)
    assert (status.kind, status.cause, reason in status.detail) == (None, "failed", True)


async def test_nothing_is_tried_until_a_sandbox_is_wanted(tmp_path, monkeypatch):
    asked, wanted = [], []
    monkeypatch.setattr(probe, "candidates", lambda home: asked.append(home) or [])
    sandbox = Sandbox(tmp_path, lambda: bool(wanted), tuple)
    assert ((await sandbox.status()).cause, asked) == ("off", [])
    wanted.append(True)
    assert ([(await sandbox.status()).cause for _ in range(2)], asked) == (["missing"] * 2, [tmp_path])


async def test_a_command_whose_sandbox_cannot_be_set_up_is_not_run(tmp_path, workspace):
    (home := tmp_path / "home").mkdir()
    (home / "sandbox").touch()
    with pytest.raises(Refused, match="was not run"):
        await Sandbox(home, lambda: True, tuple).start(
            Launcher(tuple), ["touch", "ran"], open_workspace(workspace, {}, home, (home,)), "one"
        )
    assert list(workspace.iterdir()) == []


def rules(network):
    root = '/Users/me/a") (allow default'
    layers = {"/usr": "read", root: "write", f"{root}/.git/config": "read", f"{root}/.ssh": "none"}
    view = View(layers, {}, frozenset({f"{root}/.git"}), {}, root, Path("/private"), network)
    text, paths = seatbelt.profile(view, [15000])
    assert (text.count("("), "allow default" in text) == (text.count(")"), False)
    return re.sub(r'\(param "(\w+)"\)', lambda found: paths[found[1]].replace(root, "ROOT"), text).splitlines()


def test_the_macos_profile_denies_by_default_and_puts_each_exception_after_its_rule():
    lines = rules(network=False)
    in_order = [
        "(deny default)",
        "(allow file-read* file-map-executable file-write* (subpath ROOT))",
        "(deny file-write* (subpath ROOT/.git/config))",
        "(deny file-read* file-write* network-outbound (subpath ROOT/.ssh))",
        "(deny file-write-unlink (literal ROOT/.git))",
        '(deny network-outbound (remote ip "localhost:15000"))',
    ]
    assert [line for line in lines if line in in_order] == in_order
    assert ["*:*" in "".join(each) for each in (lines, rules(network=True))] == [False, True]
    assert rules(network=True)[-1] == in_order[-1]
