"""The web proxy that is a member's only way out. It connects to the very address that it has found to be public."""

import asyncio
import contextlib
import ipaddress
import socket
import ssl
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import SplitResult, urlsplit

import psutil

from yuba.config.proxy import Proxy
from yuba.core.addresses import is_public
from yuba.core.errors import Refused
from yuba.workspace.sandbox.loopback import pour

MAX_CONNECTIONS = 128
"""For one member."""
TIMEOUT_S = 30
_HOP_ONLY = (b"proxy-", b"connection:", b"keep-alive:")
_Streams = tuple[asyncio.StreamReader, asyncio.StreamWriter]
Upstream = Callable[[str], str | None]
"""Gives the operator's proxy for a URL, if any, or refuses the URL."""


def is_open_to_members(address: str) -> bool:
    """The machine's own addresses, and its neighbours', are private even if they are from a public range."""
    found = ipaddress.ip_address(address.partition("%")[0])
    found = getattr(found, "ipv4_mapped", None) or found
    for each in (each for card in psutil.net_if_addrs().values() for each in card):
        if each.family in (socket.AF_INET, socket.AF_INET6):
            own = ipaddress.ip_address(each.address.partition("%")[0])
            bits = int(ipaddress.ip_address(each.netmask)).bit_count() if each.netmask else own.max_prefixlen
            if found in ipaddress.ip_network((own, bits), strict=False):
                return False
    return is_public(address)


class Gateway:
    def __init__(self, upstream: Upstream, connections: set[object]) -> None:
        self._upstream, self._connections = upstream, connections
        self._tasks: set[asyncio.Task[None]] = set()
        self._resolver = ThreadPoolExecutor(4)  # names that are slow to look up hold up nobody else

    async def serve(self, listener: socket.socket) -> None:
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}"
        self._server = await asyncio.start_server(self._accept, sock=listener)

    def close(self) -> None:
        self._server.close()
        self._resolver.shutdown(wait=False, cancel_futures=True)
        for task in self._tasks:
            task.cancel()

    def _accept(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        if len(self._connections) >= MAX_CONNECTIONS:
            _answer(writer, "429 Too Many Requests", f"A member can have {MAX_CONNECTIONS} connections at once.")
            writer.close()
            return
        task = asyncio.create_task(self._carry(reader, writer))
        for held in (self._tasks, self._connections):
            held.add(task)
            task.add_done_callback(held.discard)
        task.add_done_callback(lambda _: writer.close())

    async def _carry(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        try:
            async with asyncio.timeout(TIMEOUT_S):
                url, head = _request(await reader.readuntil(b"\r\n\r\n"))
                far_reader, far_writer = await self._connect(url)
        except Refused as refusal:
            _answer(writer, "403 Forbidden", str(refusal))
        except (ValueError, EOFError, asyncio.LimitOverrunError):
            _answer(writer, "400 Bad Request", "This is an HTTP proxy. Send CONNECT or a whole http:// URL.")
        except OSError:
            _answer(writer, "502 Bad Gateway", "That host could not be reached.")
        else:
            with contextlib.closing(far_writer), contextlib.suppress(RuntimeError):
                if head:
                    far_writer.write(head)
                else:
                    writer.write(b"HTTP/1.1 200 Connection established\r\n\r\n")
                await asyncio.gather(pour(reader, far_writer), pour(far_reader, writer))

    async def _connect(self, url: SplitResult) -> _Streams:
        proxy, port = self._upstream(url.geturl()), url.port or 80
        for address in await asyncio.get_running_loop().run_in_executor(self._resolver, _addresses, url.hostname):
            with contextlib.suppress(OSError):
                async with asyncio.timeout(TIMEOUT_S / 3):
                    return await (_through(proxy, address, port) if proxy else asyncio.open_connection(address, port))
        raise ConnectionError


def _addresses(host: str | None) -> list[str]:
    """A name that does not exist is refused like a private one, so that the operator's names cannot be found out."""
    with contextlib.suppress(OSError):
        found = [str(each[4][0]) for each in socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)]
        if all(map(is_open_to_members, found)):
            return found
    raise Refused(f"{host} has no public address. A member's commands reach only the public internet.")


def _request(head: bytes) -> tuple[SplitResult, bytes]:
    """Where it is for, and what to send there first."""
    first, *fields = head.removesuffix(b"\r\n\r\n").split(b"\r\n")
    method, target, version = first.decode("ascii").split(" ")
    url = urlsplit(f"https://{target}" if method == "CONNECT" else target)
    if not url.hostname or not (url.port if method == "CONNECT" else url.scheme == "http"):
        raise ValueError(target)
    if method == "CONNECT":
        return url, b""
    line = f"{method} {url.path or '/'}{'?' * bool(url.query)}{url.query} {version}".encode()
    kept = (each for each in fields if not each.lower().startswith(_HOP_ONLY))
    return url, b"\r\n".join((line, *kept, b"Connection: close", b"", b""))


async def _through(proxy: str, address: str, port: int) -> _Streams:
    from python_socks import ProxyError
    from python_socks.async_.asyncio.v2 import Proxy as Tunnel

    is_secure = Proxy.typed(proxy).scheme == "https"
    plain, context = (proxy.replace("https", "http", 1), ssl.create_default_context()) if is_secure else (proxy, None)
    try:
        stream = await Tunnel.from_url(plain, proxy_ssl=context).connect(address, port)
    except (ProxyError, ValueError):
        raise ConnectionError from None
    return stream.reader, stream.writer


def _answer(writer: asyncio.StreamWriter, status: str, text: str) -> None:
    body = f"{text}\n".encode()
    with contextlib.suppress(OSError, RuntimeError):
        writer.write(f"HTTP/1.1 {status}\r\nConnection: close\r\nContent-Length: {len(body)}\r\n\r\n".encode() + body)
