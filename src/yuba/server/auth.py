"""Works out who is calling, from a key or a browser's cookie."""

import hashlib
import hmac
import re
import secrets
from pathlib import Path

from yuba.accounts import credentials
from yuba.accounts.access import THE_OWNER, Principal
from yuba.agent.services import Services
from yuba.config.files import write_private
from yuba.config.providers import PLACEHOLDER
from yuba.core.errors import NotConfigured, NotSignedIn

_BOUND = "browser."


class Auth:
    def __init__(self, services: Services) -> None:
        config = self._config = services.config
        variables = config.current().variables
        self._database, self._access = services.database, services.access
        # Browsers share cookies between ports, so two homes on one machine need different names.
        self.cookie_name = f"yuba_{hashlib.sha256(bytes(config.home)).hexdigest()[:8]}"
        self.key_file: Path | None = None
        self._admin_key = variables.get("YUBA_ADMIN_KEY", "")
        if PLACEHOLDER.search(self._admin_key):
            raise NotConfigured("YUBA_ADMIN_KEY is still a placeholder. Set a long random key, or unset it.")
        if not self._admin_key and variables.get("YUBA_AUTO_KEY", "1").lower() not in ("0", "false", "no", "off"):
            self.key_file = config.home / "admin.key"
            if not self.key_file.exists():
                write_private(self.key_file, f"yuba-{secrets.token_urlsafe(32)}\n".encode())
            self._admin_key = self.key_file.read_text().strip()

    async def caller(self, method: str, headers: dict[str, str], is_local: bool) -> Principal:
        """`is_local` says that the request surely comes from the user of this machine, through no proxy or sandbox."""
        mode = self._config.latest.settings.auth_mode
        scheme, _, bearer = headers.get("authorization", "").partition(" ")
        if given := [
            key for key in (headers.get("x-api-key"), bearer.strip() if scheme.lower() == "bearer" else "") if key
        ]:
            # Some clients fill one of the two headers with whatever their environment holds.
            found = await self._holder_of_key(given[0]) or (await self._holder_of_key(given[1]) if given[1:] else None)
        else:
            found = await self._holder_of_cookie(method, headers)
        if found and found.is_member and mode != "multi-user":
            raise NotSignedIn("This Yuba is not in multi-user mode just now, so only its admins can use it.")
        if found or (mode == "open" and is_local):
            return found or THE_OWNER
        if given:
            raise NotSignedIn("This key is not valid. Check that it was copied whole, or make one with `yuba keys`.")
        how = "Sign in" if mode == "multi-user" else "Open the sign-in link that `yuba serve` prints"
        raise NotSignedIn(f"{how}, or send a key as `Authorization: Bearer`.")

    async def new_session(self, owner_id: str, in_browser: bool, key_id: str | None = None) -> tuple[str, str]:
        """Return the cookie's value, and the proof that must go with it, if any.

        A browser sends its cookie to every port of a host, but keeps a page's storage to one. So a browser's cookie
        is made from a second secret, which the web app keeps, and without which the cookie changes nothing.
        """
        if not in_browser:
            return await credentials.issue(self._database, owner_id, "session", key_id=key_id), ""
        proof = secrets.token_urlsafe(32)
        return await credentials.issue(self._database, owner_id, "browser", _cookie_for(proof), key_id), proof

    async def _holder_of_key(self, key: str) -> Principal | None:
        if self._admin_key and hmac.compare_digest(key.encode("latin-1"), self._admin_key.encode()):
            return THE_OWNER
        return await self._access.principal("key", key) if key.startswith("yuba-") else None

    async def _holder_of_cookie(self, method: str, headers: dict[str, str]) -> Principal | None:
        if not (found := re.search(rf"(?:^|;)\s*{self.cookie_name}=([\w.-]+)", headers.get("cookie", ""))):
            return None
        if not (cookie := found[1]).startswith(_BOUND):
            return await self._access.principal("session", cookie)
        # Event streams and downloads cannot carry a header.
        proof = headers.get("x-yuba-proof")
        proven = method in ("GET", "HEAD") if proof is None else _cookie_for(proof) == cookie
        return await self._access.principal("browser", cookie) if proven else None


def _cookie_for(proof: str) -> str:
    return _BOUND + hashlib.sha256(proof.encode()).hexdigest()
