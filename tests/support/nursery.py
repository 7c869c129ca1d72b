"""Starts `yuba` by forking a process that has done its imports, which are most of the cost of a short test."""

import contextlib
import functools
import json
import os
import runpy
import select
import signal
import socket
import subprocess
import sys


def start(arguments, program=None, script=None, **given):
    """A `script` takes the place of `yuba`'s own entry point. What Python reads as it starts needs a fresh one."""
    if program or any(name.startswith("PYTHON") for name in given["env"]):
        return subprocess.Popen([*(program or [sys.executable, "-m", "yuba"]), *map(str, arguments)], **given)
    return _Forked(arguments, script, **given)


class _Forked:
    """As much of `Popen` as the tests use."""

    def __init__(self, arguments, script, env, cwd, stdin, stdout, stderr):
        reading, writing = os.pipe()
        order = json.dumps([[*map(str, arguments)], script, env, cwd], default=str).encode()
        socket.send_fds(_nursery()[0], [order], [stdin.fileno(), stdout.fileno(), stderr.fileno(), writing])
        os.close(writing)
        self._news = os.fdopen(reading, "rb", buffering=0)
        self.pid, self.returncode = int(self._news.readline()), None

    def send_signal(self, number):
        if self.returncode is None:
            with contextlib.suppress(ProcessLookupError):
                os.kill(self.pid, number)

    def wait(self, timeout=None):
        if self.returncode is None:
            assert select.select([self._news], [], [], timeout)[0], "It did not end."
            with self._news:
                self.returncode = int(self._news.readline())
        return self.returncode


@functools.cache
def _nursery():
    ours, theirs = socket.socketpair(type=socket.SOCK_STREAM)
    with theirs:
        return ours, subprocess.Popen([sys.executable, "-P", __file__], stdin=theirs, env={"LANG": "C.UTF-8"})


def _serve():
    import litestar.plugins.pydantic  # noqa: F401

    import yuba.cli.commands
    import yuba.cli.serve  # noqa: F401

    signal.signal(signal.SIGCHLD, signal.SIG_IGN)
    orders = socket.socket(fileno=os.dup(0))
    while (received := socket.recv_fds(orders, 2**20, 4))[0]:
        order, descriptors = json.loads(received[0]), received[1]
        if not os.fork():
            orders.close()
            signal.signal(signal.SIGCHLD, signal.SIG_DFL)
            _watch(order, descriptors)
        for each in descriptors:
            os.close(each)


def _watch(order, descriptors):
    *streams, news = descriptors
    if not (pid := os.fork()):
        for number, each in enumerate(streams):
            os.dup2(each, number)
        for each in descriptors:
            os.close(each)
        _become_yuba(*order)
    for each in streams:
        os.close(each)
    os.write(news, b"%d\n" % pid)
    os.write(news, b"%d\n" % os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]))
    os._exit(0)


def _become_yuba(arguments, script, env, cwd):
    os.environ.clear()
    os.environ.update(env)
    os.chdir(cwd)
    sys.stdin, sys.stdout = open(0, closefd=False), open(1, "w", closefd=False)  # noqa: SIM115
    sys.argv = ["yuba", *arguments]
    runpy.run_path(script) if script else runpy.run_module("yuba", run_name="__main__")


if __name__ == "__main__":
    _serve()
