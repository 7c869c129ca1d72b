"""The environment of a child process: enough to find its tools, with no secrets and no prompts."""

import os
import re
from collections.abc import Collection, Mapping

_HARMLESS = re.compile(
    r"PATH|HOME|USER|LOGNAME|SHELL|LANG|LANGUAGE|LC_\w+|TZ|TMPDIR|XDG_\w+_(HOME|DIRS?)|(HTTPS?|ALL|NO)_PROXY"
    r"|\w*(CA_BUNDLE|CA_CERTS|CAINFO)|SSL_CERT_(FILE|DIR)|(LD_)?LIBRARY_PATH|PKG_CONFIG_PATH|CC|CXX|(C|CXX|CPP|LD)FLAGS"
    r"|VIRTUAL_ENV|CONDA_(PREFIX|DEFAULT_ENV|EXE)|PYENV_(ROOT|VERSION)|PYTHON(PATH|UTF8|DONTWRITEBYTECODE)"
    r"|PIP_(CERT|(EXTRA_)?INDEX_URL|TRUSTED_HOST|FIND_LINKS)|UV_(CACHE_DIR|DEFAULT_INDEX|INDEX_URL|NATIVE_TLS)"
    r"|NODE_PATH|NVM_(DIR|BIN)|NPM_CONFIG_(PREFIX|REGISTRY)"
    r"|GO(PATH|ROOT|BIN|PROXY|FLAGS|CACHE)|(JAVA|CARGO|RUSTUP|GRADLE_USER|MAVEN|ANDROID|GEM|PNPM|CUDA)_HOME"
    r"|DOTNET_ROOT|SDKROOT|DEVELOPER_DIR|GIT_(AUTHOR|COMMITTER)_(NAME|EMAIL)",
    re.IGNORECASE,
)
_PASSWORD_IN_URL = re.compile(r"://[^/\s]*@|^[^/\s:]+:[^/\s]*@")
# An editor that fails, unlike one that does nothing, keeps an interactive rebase from going ahead unseen.
_UNATTENDED = {
    **dict.fromkeys(("EDITOR", "VISUAL", "GIT_EDITOR", "GIT_SEQUENCE_EDITOR"), "false"),
    **dict.fromkeys(("PAGER", "GIT_PAGER", "MANPAGER"), "cat"),
    "TERM": "dumb",
    "NO_COLOR": "1",
    "GIT_TERMINAL_PROMPT": "0",
    "SSH_ASKPASS_REQUIRE": "never",
    "DEBIAN_FRONTEND": "noninteractive",
    "PIP_NO_INPUT": "1",
    "PYTHONUNBUFFERED": "1",
}


def child_environment(also: Collection[str], environ: Mapping[str, str] = os.environ) -> dict[str, str]:
    inherited = {
        name: value
        for name, value in environ.items()
        if name in also or (_HARMLESS.fullmatch(name) and not _PASSWORD_IN_URL.search(value))
    }
    return inherited | _UNATTENDED
