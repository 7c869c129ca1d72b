"""`yuba serve` and `yuba config`."""

import errno
import os
import socket
import sys
import threading
import webbrowser

from yuba.accounts import credentials
from yuba.accounts.users import OWNER
from yuba.app import open_yuba
from yuba.config.layers import Config
from yuba.core.errors import NotConfigured
from yuba.server import serving
from yuba.server.auth import Auth
from yuba.store import receipts


async def serve(config: Config, open_browser: bool, to_settings: bool = False) -> int:
    """With `to_settings`, the link leads there, and any server that runs on this home will do."""
    host, port = config.current().settings.host, config.current().settings.port
    async with open_yuba(config, "server") as runtime:
        auth = Auth(runtime.services)

        async def sign_in_link(address: str) -> str:
            token = await credentials.issue(runtime.database, OWNER, "link")
            return f"{address}/signin?token={token}{'&to=settings' if to_settings else ''}"

        address, running = _address(host, port), runtime.host.presence.servers()
        if to_settings and address not in running:
            address = next(iter(running), address)
        if address in running:
            _invite(f"Yuba is already running at {address}.", await sign_in_link(address), open_browser)
            return 0
        with _listen(host, port) as listener:
            is_local = serving.is_loopback_only(listener)
            if config.current().settings.auth_mode == "open" and not is_local:
                raise NotConfigured(
                    f"In open mode Yuba asks for no key, so it will not listen on {host}. "
                    "Leave out --host, or set auth_mode to private."
                )
            address = _address(host, listener.getsockname()[1])
            runtime.host.presence.advertise(address)
            await runtime.database.write(OWNER, receipts.forget_old, sync=False)
            link = await sign_in_link(address)
            notes = [f"Yuba is running at {address}. Press Ctrl+C to stop it."]
            if auth.key_file:
                notes.append(f"The API key is in {auth.key_file}.")
            if not is_local:
                notes.append(f"It listens on {host}, over plain HTTP. On a shared network, put it behind TLS.")
            await serving.serve(runtime, auth, listener, lambda: _invite("\n".join(notes), link, open_browser))
    return 0


def _address(host: str, port: int) -> str:
    name = "127.0.0.1" if host in ("0.0.0.0", "") else "::1" if host == "::" else host
    return f"http://[{name}]:{port}" if ":" in name else f"http://{name}:{port}"


def _listen(host: str, port: int) -> socket.socket:
    try:
        return socket.create_server(
            (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=2048
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise NotConfigured(
                f"Another program is using port {port}. Stop it, or choose another with --port."
            ) from None
        raise NotConfigured(f"Cannot listen on {host}:{port}: {error.strerror}. Check --host and --port.") from None


def _invite(notes: str, link: str, open_browser: bool) -> None:
    print(f"{notes}\n\nSign in with this link, which works once:\n\n  {link}\n", flush=True)
    # With no screen, a text browser would take over the terminal and use up the link.
    has_screen = sys.platform != "linux" or any(map(os.environ.get, ("DISPLAY", "WAYLAND_DISPLAY", "BROWSER")))
    if open_browser and has_screen:
        opening = threading.Thread(target=webbrowser.open, args=(link,), daemon=True)
        opening.start()
        opening.join(0.5)
