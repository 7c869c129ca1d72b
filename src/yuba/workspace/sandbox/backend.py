"""What a back end offers: it turns a view and a command into a command line that is confined to that view."""

import subprocess
from collections.abc import Callable, Collection, Sequence
from typing import Any, Protocol

from yuba.workspace.processes import Exit
from yuba.workspace.sandbox import Kind
from yuba.workspace.sandbox.view import View

# A back end reports death by signal N as exit code 128+N, which a command can also choose. The shell in between tells
# them apart, by complaining on its own error stream. As the first process of a namespace, it also ends what is left.
_BETWEEN = """(exec "$@" 2>&1); status=$?
if [ $$ = 1 ] && kill -TERM -1 2>/dev/null; then
  echo leftovers >&2; tries=0
  while [ $((tries += 1)) -le 75 ] && kill -0 -1; do sleep 0.02; done >/dev/null 2>&1
fi
exit $status"""


def reporting(command: Sequence[str]) -> list[str]:
    return ["/bin/sh", "-c", _BETWEEN, "sh", *command]


def ended(status: int, errors: str) -> Exit:
    """How a command that was wrapped by `reporting` ended."""
    lines = errors.splitlines()
    complaint = " ".join(line for line in lines if line != "leftovers")
    if complaint and status > 128:
        return Exit(128 - status, "leftovers" in lines)
    return Exit(status, "leftovers" in lines, f"The sandbox reported: {complaint}" if complaint and status > 0 else "")


class Backend(Protocol):
    kind: Kind
    limits: str
    """What it cannot do here, for the user."""
    has_mounts: bool
    """Whether it has a file system and a loopback interface of its own."""
    locks: bool
    """Whether it can keep a path inside a writable folder from being written."""

    def wrap(
        self, view: View, command: Sequence[str], own_ports: Collection[int], entering: Sequence[str]
    ) -> list[str]:
        """`entering` leads into the conversation's network namespace, and `own_ports` are those of its jobs."""

    def temporary(self, view: View) -> str:
        """Where the command finds its temporary folder."""

    def spawner(self, view: View) -> Callable[..., "subprocess.Popen[Any]"]:
        """Stands in for `subprocess.Popen`."""
