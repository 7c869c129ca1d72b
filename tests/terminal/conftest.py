import shlex

import pytest

from tests.support.processes import YUBA
from tests.terminal.emulator import Terminal


@pytest.fixture
def launch(env, workspace):
    """It returns once the composer is there and the runtime is open, unless `ready` is something else to wait for."""
    started = []

    def start(arguments="", *, columns=100, rows=40, ready="context", after="", program=YUBA, **variables):
        # Like xterm, the emulator cuts its lines when it gets narrower.
        whole = env | {"TERM": "xterm", "XTERM_VERSION": "1", "SHELL": "/bin/sh"} | variables
        line = f"{'' if after else 'exec '}{shlex.join(program)} {arguments} {after}"
        started.append(Terminal(line, whole, workspace, columns, rows))
        started[-1].sees(ready)
        return started[-1]

    yield start
    for each in started:
        each.process.close(force=True)
        assert b"Traceback" not in each.raw, each.text
