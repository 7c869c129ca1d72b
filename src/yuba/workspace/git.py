"""Asks git how a repository stands, without running anything that the repository configures."""

import os
import shutil

from msgspec import Struct

from yuba.core.errors import Refused
from yuba.core.text import readable
from yuba.workspace.paths import Workspace
from yuba.workspace.processes import Launcher
from yuba.workspace.sandbox import Sandbox

TIMEOUT_S = 5


class GitCounts(Struct, frozen=True):
    branch: str
    tracked: int
    """Files that differ from the last commit."""
    untracked: int


async def git_counts(launcher: Launcher, sandbox: Sandbox, workspace: Workspace) -> GitCounts | None:
    """None if there is no git or no repository, or if git refuses or takes too long.

    A member's repository is asked from inside their sandbox.
    """
    # A command may have put a program of that name in the workspace's own environment.
    outside = [
        folder
        for folder in os.get_exec_path()
        if folder.startswith("/") and not any(f"{folder}/".startswith(f"{root}/") for root in workspace.roots)
    ]
    git = "git" if workspace.member else shutil.which("git", path=os.pathsep.join(outside))
    if not git or not _is_in_repository(workspace):
        return None

    async def ask(settings: dict[str, str], *arguments: str) -> list[str] | None:
        variables = [f"GIT_CONFIG_COUNT={len(settings)}", "GIT_ALLOW_PROTOCOL=", "GIT_NO_LAZY_FETCH=1"]
        for number, (key, value) in enumerate(settings.items()):
            variables += [f"GIT_CONFIG_KEY_{number}={key}", f"GIT_CONFIG_VALUE_{number}={value}"]
        command = ["/usr/bin/env", *variables, git, "--no-optional-locks", *arguments]
        try:
            if workspace.member:
                quiet = ["/bin/sh", "-c", 'exec "$@" 2>/dev/null', "sh", *command]
                child = await sandbox.start(launcher, quiet, workspace, "")
            else:
                child = launcher.start(command, workspace.root, split_errors=True)
        except Refused:
            return None
        try:
            await child.wait(TIMEOUT_S)
        finally:
            await child.stop()
        is_whole = child.finished.result() == 0 and child.output.size == len(child.output.head)
        return os.fsdecode(bytes(child.output.head)).split("\0")[:-1] if is_whole else None

    if (keys := await ask({}, "config", "--list", "--name-only", "--null")) is None:
        return None
    harmless = {key: "" for key in keys if key.startswith("filter.")}
    harmless |= {"core.fsmonitor": "", "core.hooksPath": os.devnull}
    options = ("--porcelain", "-z", "--branch", "--untracked-files=all", "--no-renames", "--ignore-submodules=all")
    if not (lines := await ask(harmless, "status", *options, "--", ".")):
        return None
    branch = lines[0].removeprefix("## ").removeprefix("No commits yet on ").partition("...")[0]
    untracked = sum(line.startswith("??") for line in lines)
    return GitCounts(readable(branch), len(lines) - 1 - untracked, untracked)


def _is_in_repository(workspace: Workspace) -> bool:
    above = () if workspace.member else workspace.root.parents
    return any(os.path.lexists(folder / ".git") for folder in (workspace.root, *above))
