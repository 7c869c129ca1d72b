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
_ADDRESS = re.compile(
    r"""(?P<before>(?:proxy|base_url)["']?\s*=\s*(?P<quote>"{3}|'{3}|["'])\n?)(?P<url>(?:\\.|[^\\\n])*?)(?P=quote)"""
)
_SECRET = re.compile(r"^((?:\w+://)?[^:/]*:)(?!//).+(?=@)|(\?).+")
"""A password, or a query, which may hold a signature."""
Check = Callable[[Snapshot], None]
"""Raises `Invalid` for settings that the caller cannot accept."""


class ConfigFile(Struct, frozen=True):
    text: str
    """The password and the query of an address are masked. Saving the mask keeps them."""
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
    masks = _masks(text)
    masked = _ADDRESS.sub(lambda found: found["before"] + masks[found["url"]] + found["quote"], text)
    return ConfigFile(masked, hashlib.sha256(masked.encode()).hexdigest())


def _masks(text: str) -> dict[str, str]:
    """How each address is shown. Two that differ only in their secrets get masks of different lengths."""
    masks: dict[str, str] = {}
    for url in dict.fromkeys(found["url"] for found in _ADDRESS.finditer(text)):
        masked = _SECRET.sub(lambda found: (found[1] or found[2]) + MASK, url)
        while masked in masks.values() and MASK in masked:
            masked = masked.replace(MASK, f"{MASK}*", 1)
        masks[url] = masked
    return masks


def _unmasked(text: str, present: str) -> str:
    """A secret goes back only into the very address that it came from."""
    urls = {masked: url for url, masked in _masks(present).items()}

    def restore(found: re.Match[str]) -> str:
        if MASK in found["url"] and found["url"] not in urls:
            line = text.count("\n", 0, found.start("url")) + 1
            raise NotConfigured(f"The masked part at line {line} was for another address. Write it out.")
        return found["before"] + urls.get(found["url"], found["url"]) + found["quote"]

    return _ADDRESS.sub(restore, text)
