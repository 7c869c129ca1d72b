"""Finds the system's folders and the user's toolchains, and the credentials that lie among them."""

import functools
import os
import shutil
import stat
from collections.abc import Iterator, Mapping
from pathlib import Path

_SYSTEM = (
    "/usr /bin /sbin /lib /lib32 /lib64 /libx32 /etc /opt /sys /snap /nix/store /gnu/store /run/current-system "
    "/home/linuxbrew/.linuxbrew /var/lib/dpkg /var/lib/ca-certificates /var/cache/fontconfig /etc/resolv.conf "
    "/System/Library /System/Cryptexes /System/Volumes/Preboot/Cryptexes /Library/Apple /Library/Developer "
    "/Library/Frameworks /Library/Java /Library/Fonts /Library/Preferences /Applications/Xcode.app /var/select "
    "/var/db/timezone /var/db/dyld /var/db/xcode_select_link"
)
_IN_HOME = (
    ".pyenv .nvm .rustup .cargo/bin .rbenv .rvm .asdf .volta .fnm .nodenv .goenv .sdkman/candidates .ghcup .opam "
    ".bun/bin .deno/bin .nix-profile .local/lib .local/pipx/venvs .local/share/pipx/venvs .local/share/uv/python "
    ".local/share/uv/tools .local/share/mise/installs .local/share/fnm .local/share/pnpm .cache/ms-playwright "
    "Library/Python Library/Caches/ms-playwright"
)
_FOLDER_VARIABLES = (
    "VIRTUAL_ENV CONDA_PREFIX PYENV_ROOT NVM_DIR RUSTUP_HOME GOROOT JAVA_HOME MAVEN_HOME ANDROID_HOME GEM_HOME "
    "PNPM_HOME CUDA_HOME DOTNET_ROOT SDKROOT DEVELOPER_DIR SSL_CERT_DIR LD_LIBRARY_PATH NODE_PATH"
)
_BESIDE_BIN = ("lib", "lib64", "libexec", "include", "pyvenv.cfg")
_CREDENTIALS = (".npmrc", "etc/npmrc", ".condarc", ".netrc", ".env", "credentials", "credentials.toml", "pip.conf")
_SESSION = ("/run", "/var/run", "/tmp/.X11-unix", "/tmp/.ICE-unix")
_TRUSTED_PATH = "/opt/homebrew/bin:/usr/local/bin:/usr/bin:/bin:/run/current-system/sw/bin"


@functools.cache
def program(name: str) -> str | None:
    """For what runs outside the sandbox. The system's copy comes first, as PATH may lead into a workspace."""
    return shutil.which(name, path=_TRUSTED_PATH) or shutil.which(name)


def system_folders() -> list[Path]:
    return [Path(each) for each in _SYSTEM.split()]


def toolchains(environ: Mapping[str, str], roots: tuple[Path, ...]) -> list[Path]:
    """Nothing inside a root is followed: a command could have pointed it anywhere."""
    home = Path.home()

    def outside(text: str) -> list[Path]:
        paths = [Path(os.path.normpath(each)) for each in text.split(os.pathsep) if each.startswith("/")]
        return [path for path in paths if not any(map(path.is_relative_to, roots))]

    found = outside(os.pathsep.join(str(home / name) for name in _IN_HOME.split()))
    for name, value in environ.items():
        if name in _FOLDER_VARIABLES.split() or name.endswith(
            ("CA_BUNDLE", "CA_CERTS", "CAINFO", "_CERT", "CERT_FILE")
        ):
            found += outside(value)
    for folder in outside(environ.get("PATH", "")):
        found.append(folder)
        if folder.name in ("bin", "condabin") and folder.parent != home:
            whole = any(os.path.exists(folder.parent / mark) for mark in ("conda-meta", "pkg/tool"))
            found += [folder.parent] if whole else [folder.parent / name for name in _BESIDE_BIN]
            found += _interpreter(folder / "python")
    real_home = Path(os.path.realpath(home))
    return [path for path in found if os.path.exists(path) and not real_home.is_relative_to(os.path.realpath(path))]


def interpreters(roots: tuple[Path, ...]) -> list[Path]:
    """The Pythons that the workspace's virtual environments link to."""
    return [path for root in roots for name in (".venv", "venv") for path in _interpreter(root / name / "bin/python")]


def _interpreter(link: Path) -> Iterator[Path]:
    """Only the program and library folders of a real installation, whatever the link claims."""
    if not os.path.islink(link):
        return
    real = Path(os.path.realpath(link))
    prefix = real.parent.parent
    if not real.name.startswith(("python", "pypy")) or not any(prefix.glob("lib/py*/os.py")):
        return
    named = (link.parent / link.readlink()).parent.parent
    for each in {prefix, named} if os.path.realpath(named) == str(prefix) else {prefix}:
        yield from (Path(os.path.normpath(each / name)) for name in ("bin", *_BESIDE_BIN))


def credentials_among(folders: list[Path], environ: Mapping[str, str] = os.environ) -> list[Path]:
    """Also the user's session sockets, which a root as wide as `/` would take in."""
    found = [folder / name for folder in folders for name in _CREDENTIALS]
    found += [version / "etc/npmrc" for folder in folders for version in folder.glob("versions/node/*")]
    found += [Path(each) for each in (*_SESSION, environ.get("XDG_RUNTIME_DIR"), environ.get("SSH_AUTH_SOCK")) if each]
    return [path for path in (*found, *_not_public("/etc")) if os.path.exists(path)]


def _not_public(folder: str) -> Iterator[Path]:
    """What this account can read and others cannot, such as /etc/shadow for root."""
    try:
        entries = [(entry.path, entry.stat(follow_symlinks=False)) for entry in os.scandir(folder)]
    except OSError:
        return
    for path, about in entries:
        if not about.st_mode & stat.S_IROTH:
            if about.st_size and os.access(path, os.R_OK):
                yield Path(path)
        elif stat.S_ISDIR(about.st_mode):
            yield from _not_public(path)
