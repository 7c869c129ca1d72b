"""A conversation's own `localhost`, which its offline commands share, and the bridges between it and the machine's."""

import asyncio
import contextlib
import functools
import os
import socket
import subprocess
import sys
from collections.abc import Collection

from yuba.workspace.sandbox.bubblewrap import Bubblewrap
from yuba.workspace.sandbox.peers import Address

# A socket belongs for good to the namespace in which it was made, whoever then binds or connects it.
_SOCKET_MAKER = """import socket
line = socket.socket(fileno=0)
while family := line.recv(1):
    with socket.socket(family[0]) as made:
        socket.send_fds(line, [b"."], [made.fileno()])
"""


class Loopback:
    """A network namespace, kept by open descriptors. It needs no process, and ends with Yuba."""

    def __init__(self, backend: Bubblewrap, nsenter: str) -> None:
        kinds = ["net"] if backend.as_root else ["user", "net"]
        unshare = [f"--unshare-{kind}" for kind in kinds]
        command = [backend.program, *unshare, "--ro-bind", "/", "/", "/bin/sh", "-c", "echo $$; read _"]
        pipe = subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=subprocess.DEVNULL, env={}) as first:
            assert first.stdout
            pid = first.stdout.readline().decode().strip() or "none"
            self._held = {kind: os.open(f"/proc/{pid}/ns/{kind}", os.O_RDONLY) for kind in kinds}
        places = [f"--{kind}=/proc/{os.getpid()}/fd/{held}" for kind, held in self._held.items()]
        self.entering = [nsenter, "--preserve-credentials", *places, "--"]
        self._maker: tuple[subprocess.Popen[bytes], socket.socket] | None = None
        self._bridges: dict[tuple[bool, Address], asyncio.Server] = {}

    async def bridge(self, outside: Collection[Address], inside: Collection[Address]) -> None:
        """Make just these servers, on the machine's side and on this one, answer on the other side too."""
        wanted = {(True, each) for each in outside} | {(False, each) for each in inside}
        for key in self._bridges.keys() - wanted:
            self._bridges.pop(key).close()
        for key in wanted - self._bridges.keys():
            outward, (host, port) = key
            with contextlib.suppress(OSError), contextlib.ExitStack() as unless_serving:
                listener = unless_serving.enter_context(self._socket(socket.AF_INET, inside=outward))
                listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
                listener.bind(("127.0.0.1", port))
                target = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host), port
                carry = functools.partial(self._carry, target, not outward)
                self._bridges[key] = await asyncio.start_server(carry, sock=listener)
                unless_serving.pop_all()

    def listener(self) -> socket.socket:
        """On a free port of this side. It blocks."""
        made = self._socket(socket.AF_INET, inside=True)
        self._dismiss_maker()
        made.bind(("127.0.0.1", 0))
        return made

    def close(self) -> None:
        for server in self._bridges.values():
            server.close()
        self._dismiss_maker()
        for held in self._held.values():
            os.close(held)

    def _dismiss_maker(self) -> None:
        if self._maker:
            self._maker[1].close()
            self._maker[0].wait()
            self._maker = None

    def _socket(self, family: socket.AddressFamily, *, inside: bool) -> socket.socket:
        if not inside:
            return socket.socket(family)
        if self._maker is None:
            ours, theirs = socket.socketpair()
            with theirs:
                command = [*self.entering, sys.executable, "-I", "-S", "-c", _SOCKET_MAKER]
                self._maker = subprocess.Popen(command, stdin=theirs.fileno(), cwd="/", start_new_session=True), ours
        self._maker[1].send(bytes([family]))
        if not (made := socket.recv_fds(self._maker[1], 1, 1)[1]):
            raise ConnectionError("No socket could be made in the conversation's namespace.")
        os.set_inheritable(made[0], False)
        return socket.socket(fileno=made[0])

    async def _carry(
        self, target: Address, inside: bool, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> None:
        family = socket.AF_INET6 if ":" in target[0] else socket.AF_INET
        with contextlib.suppress(OSError), contextlib.closing(writer), contextlib.ExitStack() as unless_connected:
            far = unless_connected.enter_context(self._socket(family, inside=inside))
            far.setblocking(False)
            await asyncio.get_running_loop().sock_connect(far, target)
            unless_connected.pop_all()
            far_reader, far_writer = await asyncio.open_connection(sock=far)
            with contextlib.closing(far_writer):
                await asyncio.gather(pour(reader, far_writer), pour(far_reader, writer))


async def pour(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    with contextlib.suppress(OSError, RuntimeError):
        try:
            while chunk := await reader.read(1 << 16):
                writer.write(chunk)
                await writer.drain()
        finally:
            writer.write_eof()
