"""The config file as text, for an editor. It is checked whole, and never saved over a change that was not seen."""

import hashlib
import re
from collections.abc import Callable

from msgspec import Struct

from yuba.config import files
from yuba.config.files import Invalid
from yuba.config.layers import Config, Snapshot
from yuba.config.providers import serving
from yuba.config.settings import ROLES
from yuba.core.errors import BadInput, Conflict, NotConfigured

MASK = "********"
_LOGIN = re.compile(r"""(?m)^([\s#]{0,20}["']?proxy["']?\s*=\s*["']+(?:\w+://)?[^\s:/]*:)(?!//)(.+)(@[^\s"'@]+)""")
Check = Callable[[Snapshot], None]
"""Raises `Invalid` for settings that the caller cannot accept."""


class ConfigFile(Struct, frozen=True):
    text: str
    """A proxy's password is masked. Saving the mask keeps it."""
    version: str


class Fault(Struct, frozen=True):
    line: int | None
    message: str


def read(config: Config) -> ConfigFile:
    return _shown(files.read_text(config.config_file))


def fault_in(config: Config, text: str, check: Check) -> Fault | None:
    if len(text.encode()) > files.MAX_BYTES:
        return Fault(None, "The text is over the limit of 4 MB.")
    try:
        saved = config.check(_unmasked(text, files.read_text(config.config_file)))
        after = config.snapshot_of(saved)
        for role in ROLES:
            if saved.values.get(role) and saved.values[role] != config.saved.values.get(role):
                _check_served(after, role, saved.values[role])
        check(after)
    except Invalid as error:
        return Fault(files.toml_line(text, error.keys) if error.keys else None, str(error))
    except NotConfigured as error:
        line = re.search(r"at line (\d+)", str(error))
        return Fault(int(line[1]) if line else None, str(error))
    return None


def save(config: Config, edited: ConfigFile, check: Check) -> ConfigFile:
    with config.editing():
        present = files.read_text(config.config_file)
        if _shown(present).version != edited.version:
            raise Conflict("The file has changed since it was read. Nothing was saved. Read it again.", "stale_file")
        if fault := fault_in(config, edited.text, check):
            raise BadInput(f"Line {fault.line}: {fault.message}" if fault.line else fault.message)
        files.write_private(config.config_file, _unmasked(edited.text, present).encode())
        return read(config)


def _check_served(after: Snapshot, role: str, reference: str) -> None:
    try:
        serving(after.providers, reference)
    except NotConfigured as error:
        raise Invalid([role], f"cannot be used. {error}") from None


def _shown(text: str) -> ConfigFile:
    masked = _LOGIN.sub(rf"\1{MASK}\3", text)
    return ConfigFile(masked, hashlib.sha256(masked.encode()).hexdigest())


def _unmasked(text: str, present: str) -> str:
    """A password goes back only to the user and the host that it was for."""

    def account(login: re.Match[str]) -> tuple[str, str]:
        return re.split("[\"']", login[1])[-1], login[3]

    def restore(login: re.Match[str]) -> str:
        if login[2] != MASK:
            return login[0]
        if account(login) not in passwords:
            raise Invalid(["proxy"], "has a masked password, which was for another address. Write the password.")
        return login[1] + passwords[account(login)] + login[3]

    # A line that is in force wins over one that is commented out.
    logins = sorted(_LOGIN.finditer(present), key=lambda login: "#" not in login[1])
    passwords = {account(login): login[2] for login in logins}
    return _LOGIN.sub(restore, text)
