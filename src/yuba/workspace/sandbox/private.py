"""A conversation's own folder: temporary files, package caches, and the user's tool settings less their secrets."""

import contextlib
import os
import re
import shutil
import subprocess
import time
from collections.abc import Mapping
from pathlib import Path

from yuba.workspace.sandbox.repositories import config_text, git_config

KEPT_DAYS = 7
_CARRIED_OVER = re.compile(
    r"(user|author|committer)\.(name|email)|init\.defaultbranch|safe\.directory|pull\.(rebase|ff)|push\.default"
    r"|core\.(autocrlf|eol|safecrlf|quotepath|whitespace)|merge\.conflictstyle|filter\.lfs\.\w+|http\.sslca(info|path)"
)
_USER_IN_URL = re.compile(r"(https?://)[^/\s]*@")
_SECRET_LINE = re.compile(
    r"^[^=\n]*(token|password|secret|_auth|\bkey|keyfile|extraheader|client.cert)[^=\n]*=.*\n?|^\s*[#;].*\n?",
    re.IGNORECASE | re.MULTILINE,
)
_CERTIFICATES = re.compile(r"^\s*(?:cert|cafile|cainfo|sslcainfo)\s*=\s*[\"']?(/[^\"'\r\n]+)", re.MULTILINE)
_CACHES = {
    "XDG_CACHE_HOME": ".cache",
    "XDG_CONFIG_HOME": ".config",
    "XDG_DATA_HOME": ".local/share",
    "XDG_STATE_HOME": ".local/state",
    "PIP_CACHE_DIR": ".cache/pip",
    "UV_CACHE_DIR": ".cache/uv",
    "NPM_CONFIG_CACHE": ".cache/npm",
    "YARN_CACHE_FOLDER": ".cache/yarn",
    "CARGO_HOME": ".cargo",
    "GOPATH": ".go",
    "GOCACHE": ".cache/go-build",
    "GRADLE_USER_HOME": ".gradle",
}
_SETTINGS = {
    "PIP_CONFIG_FILE": (
        "pip.conf",
        "{config}/pip/pip.conf",
        "Library/Application Support/pip/pip.conf",
        ".pip/pip.conf",
    ),
    "NPM_CONFIG_USERCONFIG": ("npmrc", ".npmrc"),
    "GOENV": ("go.env", "{config}/go/env", "Library/Application Support/go/env"),
    "uv": ("uv/uv.toml", "{config}/uv/uv.toml"),
    "cargo": ("cargo.toml", "{cargo}/config.toml"),
    "ignore": ("gitignore", "{config}/git/ignore"),
}
"""The copy's name and the places of the original, by the variable that points to the copy, where there is one."""


def without_secrets(text: str) -> str:
    return _SECRET_LINE.sub("", _USER_IN_URL.sub(r"\1", text))


def holds_secrets(git_settings: str) -> bool:
    return bool(
        _USER_IN_URL.search(git_settings) or re.search(r"(?im)^\s*(extraheader|\w*token|password)", git_settings)
    )


class Private:
    """Yuba writes in `tmp` only as it makes it: after that, any path in it may be a link that a command left."""

    def __init__(self, folder: Path, root: Path, settings_seen_at: str | None) -> None:
        self.folder = folder
        self.certificates: list[Path] = []
        self._settings = settings_seen_at or str(folder / "settings")
        self._variables = {"GIT_CONFIG_GLOBAL": f"{self._settings}/gitconfig", "GIT_CONFIG_NOSYSTEM": "1"}
        (folder / "settings/uv").mkdir(0o700, parents=True, exist_ok=True)
        with contextlib.suppress(FileExistsError):
            (folder / "tmp").mkdir(0o700)
            for link, name in {".cargo/config.toml": "cargo.toml", ".config/uv/uv.toml": "uv/uv.toml"}.items():
                (folder / "tmp" / link).parent.mkdir(parents=True)
                (folder / "tmp" / link).symlink_to(f"{self._settings}/{name}")
        self._copy_settings(root)

    def variables(self, tmp: str, inherited: Mapping[str, str]) -> dict[str, str]:
        found = {name: f"{tmp}/{place}" for name, place in _CACHES.items()} | self._variables
        for name, place in {
            "UV_PYTHON_INSTALL_DIR": ".local/share/uv/python",
            "PLAYWRIGHT_BROWSERS_PATH": ".cache/ms-playwright",
        }.items():
            if os.path.isdir(Path.home() / place):
                found[name] = inherited.get(name, str(Path.home() / place))
        maven = f"{inherited.get('MAVEN_OPTS', '')} -Dmaven.repo.local={tmp}/.m2".strip()
        return found | {"TMPDIR": tmp, "MAVEN_OPTS": maven, "UV_LINK_MODE": "copy"}

    def keep(self, name: str, text: str) -> Path:
        """Write a file that commands can read and not change."""
        path = self.folder / "settings" / name
        if _text_of(path) != text or not path.exists():
            path.write_text(text, "utf-8", "surrogateescape")
        self.certificates += [Path(each.strip()) for each in _CERTIFICATES.findall(text)]
        return path

    def _copy_settings(self, root: Path) -> None:
        places = {
            "config": os.environ.get("XDG_CONFIG_HOME") or ".config",
            "cargo": os.environ.get("CARGO_HOME") or ".cargo",
        }
        self.git = git = git_config("--system", folder=root) + git_config("--global", "--includes", folder=root)
        ignored = [os.path.expanduser(value) for key, value in git if key == "core.excludesfile"]
        for variable, (name, *usual) in _SETTINGS.items():
            named = ignored[-1:] if variable == "ignore" else [os.environ[variable]] if variable in os.environ else []
            originals = [Path.home() / each for each in named or [each.format(**places) for each in usual]]
            self.keep(name, without_secrets(next(filter(None, map(_text_of, originals)), "")))
            if variable.isupper():
                self._variables[variable] = f"{self._settings}/{name}"
        kept = [(key, value) for key, value in git if _CARRIED_OVER.fullmatch(key)]
        self.keep("gitconfig", config_text([*kept, ("core.excludesfile", f"{self._settings}/gitignore")]))


def _text_of(path: Path) -> str:
    try:
        return path.read_text("utf-8-sig", "surrogateescape")
    except OSError:
        return ""


def forget_unused(folders: Path) -> None:
    with contextlib.suppress(OSError):
        for folder in folders.iterdir():
            if folder.stat().st_mtime < time.time() - KEPT_DAYS * 86400:
                subprocess.run(["/bin/chmod", "-R", "u+rwX", folder], capture_output=True)  # Go's cache is read-only
                shutil.rmtree(folder, ignore_errors=True)
