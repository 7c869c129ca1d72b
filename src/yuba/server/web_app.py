"""Serves the built web app. It holds nothing private, so it needs no key."""

import asyncio
import re
from pathlib import Path

from litestar.types import HTTPScope, Send

from yuba.core.errors import NotFound
from yuba.server.replies import send_bytes

BUILT = Path(__file__).with_name("static")
_PAGES = re.compile(
    r"/(c/[^/]+|(settings|dashboard|admin|library)(/[\w-]*)?|admin/users/[\w-]+|statistics|login|signup)?"
)
_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".svg": "image/svg+xml",
    ".png": "image/png",
    ".woff2": "font/woff2",
    ".webmanifest": "application/manifest+json",
}
_PAGE = {
    "content-security-policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; style-src-attr 'unsafe-inline'; "
        "img-src 'self' data: blob:; media-src 'self' blob:; font-src 'self'; connect-src 'self'; frame-src 'self'; "
        "manifest-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "permissions-policy": "microphone=(self), camera=(), geolocation=()",
}
# The frame's own policy is in its page. These are what only a header can say.
_FRAME = {
    "content-security-policy": "sandbox allow-scripts allow-forms; frame-ancestors 'self'",
    "connection-allowlist": "();webrtc=block",
    "x-dns-prefetch-control": "off",
}
_SAFEGUARDS = {"/index.html": _PAGE, "/frame.html": _FRAME}


class WebApp:
    def __init__(self, folder: Path = BUILT) -> None:
        self._files = {f"/{path.relative_to(folder).as_posix()}": path for path in folder.rglob("*.*")}

    def has(self, path: str) -> bool:
        return path in self._files or path.startswith("/assets/") or _PAGES.fullmatch(path) is not None

    async def serve(self, scope: HTTPScope, headers: dict[str, str], send: Send) -> None:
        name = "/index.html" if _PAGES.fullmatch(scope["path"]) else scope["path"]
        if name not in self._files or scope["method"] not in ("GET", "HEAD"):
            unbuilt = "/index.html" not in self._files
            raise NotFound(
                "The web app has not been built. Run scripts/start." if unbuilt else "There is no such file."
            )
        path = self._files[name]
        reply = {
            "content-type": _TYPES.get(path.suffix, "application/octet-stream"),
            "cache-control": "max-age=31536000, immutable" if name.startswith("/assets/") else "no-cache",
            "vary": "accept-encoding",
        } | _SAFEGUARDS.get(name, {})
        if "gzip" in headers.get("accept-encoding", "") and f"{name}.gz" in self._files:
            path, reply["content-encoding"] = self._files[f"{name}.gz"], "gzip"
        try:
            body = await asyncio.to_thread(path.read_bytes)
        except FileNotFoundError:
            raise NotFound("Yuba was updated while it was running. Start it again.") from None
        await send_bytes(send, 200, body, reply)
