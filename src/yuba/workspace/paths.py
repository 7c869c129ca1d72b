"""Decides which paths the file tools may touch."""

import asyncio
import functools
import os
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, ParamSpec, TypeVar

from msgspec import Struct

from yuba.core.errors import BadInput, Refused
from yuba.core.text import readable

if TYPE_CHECKING:
    from yuba.workspace.members import Member

P = ParamSpec("P")
T = TypeVar("T")
_CREDENTIALS = (
    ".ssh .gnupg .aws .azure .kube .docker .password-store .netrc .git-credentials .npmrc .pypirc .pgpass "
    ".config/gcloud .config/gh .local/share/keyrings .cargo/credentials.toml Library/Keychains"
)
_GIT_SETTINGS = (".gitconfig", ".config/git")
PROJECT_FOLDER = ".yuba"
"""Holds a project's own settings. Commands cannot change it, and an edit to it always asks."""


class Workspace(Struct, frozen=True):
    root: Path
    others: dict[str, Path]
    """Further roots, by name. `name:a/b` is a path in one."""
    secret: tuple[Path, ...]
    """Neither read nor written."""
    opened: tuple[Path, ...]
    """Roots that lie in Yuba's home, and are not secret all the same."""
    read_only: tuple[Path, ...]
    """Git's settings, and with a scratch copy as the root, every other root."""
    member: "Member | None" = None
    """Its owner, unless that is an admin."""

    def fenced(self, work: Callable[P, T], /, *arguments: P.args, **options: P.kwargs) -> T:
        """All of Yuba's own work on the files goes through this, so that no link can lead a member's outside."""
        if self.member is None:
            return work(*arguments, **options)
        from yuba.workspace import fence

        return fence.run(self.member.places, self.secret, functools.partial(work, *arguments, **options))

    async def in_thread(self, work: Callable[P, T], /, *arguments: P.args, **options: P.kwargs) -> T:
        return await asyncio.to_thread(lambda: self.fenced(work, *arguments, **options))

    def real(self, path: Path) -> Path:
        return self.member.real(path) if self.member else Path(os.path.realpath(path))

    def is_folder(self, path: Path) -> bool:
        """To a member, a link that leads outside leads nowhere."""
        try:
            return (self.member is None or self.member.holds(self.real(path))) and path.is_dir()
        except OSError:
            return False

    @property
    def roots(self) -> tuple[Path, ...]:
        return (self.root, *self.others.values())

    @property
    def writable_roots(self) -> tuple[Path, ...]:
        """With none inside another."""
        writable = {root for root in self.roots if root not in self.read_only}
        return tuple(sorted(root for root in writable if writable.isdisjoint(root.parents)))

    def resolve(self, given: str, *, writing: bool = False, follow: bool = True) -> Path:
        """The real path, with every link followed. This is the one check that all file tools go through.

        Without `follow`, a link at the end of the path stands for itself, as when it is moved or removed.
        """
        if "\0" in given:
            raise BadInput("A path cannot hold a NUL character.")
        name, colon, rest = given.partition(":")
        base, rest = (self.others[name], rest.lstrip("/")) if colon and name in self.others else (self.root, given)
        expanded = self.member.expanded if self.member else os.path.expanduser  # Path's raises on ~name
        path = base / expanded(rest)
        whole = follow or path.name == ".."
        path = self.real(path) if whole else self.real(path.parent) / path.name
        if not any(map(path.is_relative_to, self.roots)):
            raise Refused(f"{given} is outside the workspace, {self.root}. Ask the user to add its folder as a root.")
        if self.is_secret(path):
            raise Refused(f"{given} is protected: it holds credentials or Yuba's own data.")
        if writing and self.root_of(path) in self.read_only:
            raise Refused(f"{given} is read-only: in scratch mode, only the copy of the workspace can be changed.")
        if writing and (".git" in str(path).lower().split(os.sep) or self._is_git_setting(path)):  # noqa: PTH206
            raise Refused(f"{given} is protected: git's own files can make git run commands. Use git to change it.")
        return path

    def is_secret(self, path: Path) -> bool:
        return _within(path, self.secret) and not any(map(path.is_relative_to, self.opened))

    def root_of(self, path: Path) -> Path:
        return next(root for root in self.roots if path.is_relative_to(root))

    def name_of(self, path: Path) -> str:
        """As `resolve` takes it. A path in no root keeps its whole name."""
        for prefix, root in (("", self.root), *((f"{name}:", root) for name, root in self.others.items())):
            if path.is_relative_to(root):
                return prefix + path.relative_to(root).as_posix()
        return str(path)

    def _is_git_setting(self, path: Path) -> bool:
        return _within(path, tuple(each for each in self.read_only if each not in self.roots))


def open_workspace(
    root: Path, others: Mapping[str, str], own_folder: Path, private: tuple[Path, ...], *, scratch: bool = False
) -> Workspace:
    """`own_folder` holds the owner's default workspace and scratch copies, the one part of Yuba's home for tools."""
    root, named = root.resolve(), {name: Path(path).resolve() for name, path in others.items()}
    git_settings = (Path(os.path.realpath(Path.home() / name)) for name in _GIT_SETTINGS)
    return Workspace(
        root,
        named,
        secret_paths(private),
        tuple(each for each in (root, *named.values()) if own_folder in each.parents),
        (*git_settings, *(named.values() if scratch else ())),
    )


def open_for_member(member: "Member", root: Path, others: Mapping[str, str], private: tuple[Path, ...]) -> Workspace:
    scratch = root == member.copy
    root, named = root if scratch else member.own(str(root)), {name: member.own(path) for name, path in others.items()}
    read_only = tuple(named.values()) if scratch else ()
    return Workspace(root, named, secret_paths(private), (root, *named.values()), read_only, member)


def secret_paths(private: tuple[Path, ...]) -> tuple[Path, ...]:
    credentials = (Path.home() / name for name in _CREDENTIALS.split())
    return tuple(Path(os.path.realpath(path)) for path in (*credentials, *private))


def existing_folder(given: str) -> Path:
    """A folder that the user named, perhaps with a stray space around it."""
    try:
        paths = [Path(text).expanduser().resolve() for text in (given, given.strip() or given)]
        found = next(filter(Path.is_dir, paths), None)
    except (OSError, ValueError, RuntimeError) as error:
        raise BadInput(f"Cannot open the folder {readable(given)}: {error}. Choose another.", "no_folder") from None
    if found is None:
        raise BadInput(f"There is no folder {readable(str(paths[-1]))}. Create it, or choose another.", "no_folder")
    if readable(str(found)) != str(found):
        raise BadInput(f"The name of {readable(str(found))} is not valid UTF-8. Rename it, or choose another.")
    return found


def _within(path: Path, folders: tuple[Path, ...]) -> bool:
    # Letter case is ignored, as it is by the usual file systems of macOS and Windows.
    text = f"{path}{os.sep}".lower()
    return any(text.startswith(f"{folder}{os.sep}".lower()) for folder in folders)
