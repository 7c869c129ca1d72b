"""A project's own settings. They can say which commands may run, and nothing about models, addresses or the mode."""

import hashlib
from pathlib import Path

from msgspec import Struct

from yuba.config import files
from yuba.core.errors import NotConfigured
from yuba.core.text import decode

FILE = ".yuba/config.toml"
MAX_BYTES = 100_000


class ProjectSettings(Struct, frozen=True, forbid_unknown_fields=True):
    allow_commands: tuple[str, ...] = ()
    deny_commands: tuple[str, ...] = ()


class ProjectFile(Struct, frozen=True):
    text: str
    digest: str
    settings: ProjectSettings | None
    problem: str = ""
    """Why there are no settings."""


def read_project(root: Path) -> ProjectFile | None:
    path = root / FILE
    try:
        if not path.is_file():
            return None
        if not path.resolve().is_relative_to(root) or path.stat().st_size > MAX_BYTES:
            return ProjectFile("", "", None, f"{FILE} is a link out of the project, or is over 100 KB.")
        data = path.read_bytes()
    except OSError as error:
        return ProjectFile("", "", None, f"Cannot read {FILE}: {error.strerror}.")
    text, digest = decode(data).plain, hashlib.sha256(data).hexdigest()
    try:
        return ProjectFile(text, digest, files.convert(files.parse_toml(path, text), ProjectSettings))
    except files.Invalid as error:
        return ProjectFile(
            text, digest, None, f"{FILE}: {error} A project can set only allow_commands and deny_commands."
        )
    except NotConfigured as error:
        return ProjectFile(text, digest, None, str(error))
