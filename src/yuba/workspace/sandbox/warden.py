"""Takes back what a command did to git's hooks and settings, where the system could not stop it beforehand.

No back end can forbid making a file that is not there yet without leaving a stub in its place, and a new repository
has to be written by the command that makes it. Whatever is taken back is moved aside, never deleted.
"""

import contextlib
import os
import re
import shutil
import stat
import tempfile
import threading
import time
import weakref
from collections.abc import Collection, Iterable, Iterator
from pathlib import Path

from yuba.workspace.paths import PROJECT_FOLDER
from yuba.workspace.sandbox import repositories
from yuba.workspace.sandbox.hints import WITHOUT_UPSTREAM
from yuba.workspace.sandbox.repositories import Entries, content, entries_of, git_folder, pointed_to, stamp
from yuba.workspace.sandbox.view import View, within

_RUNS_NOTHING = re.compile(
    r"core\.(repositoryformatversion|filemode|bare|logallrefupdates|ignorecase|precomposeunicode|symlinks|autocrlf"
    r"|eol|sparsecheckout(cone)?)|extensions\.(objectformat|refstorage|worktreeconfig)|user\.(name|email)"
    r"|remote\..+\.(url|pushurl|fetch|tagopt|mirror|promisor|partialclonefilter)|branch\..+|pull\.(rebase|ff)"
    r"|submodule\.(.+\.)?(url|active)|push\.(default|autosetupremote)|init\.defaultbranch|lfs\.repositoryformatversion"
)
_CONFIGS = ("config", "config.worktree")
_CONTROLS = (*_CONFIGS, "hooks", "commondir", "gitdir")
_CLOCK_SLACK_NS = 20_000_000
Tree = dict[str, tuple[int, bytes]]


class Warden:
    """Made before a command, to note how things stand. `made` is the conversation's set of its own git folders."""

    def __init__(self, roots: Iterable[str], checkouts: Iterable[str], also: Iterable[str], made: set[str]) -> None:
        self._roots, self._made = tuple(roots), made
        self._lock = threading.Lock()
        self._approved_edits = 0
        self._began = time.time_ns() - _CLOCK_SLACK_NS
        self._checkouts = {*checkouts, *(each for root in self._roots for each in repositories.checkouts(root))}
        self.locked = set(also)
        """What must not change, whether or not it exists."""
        self.folders: set[str] = set()
        """The git folders that were there before the conversation."""
        for checkout in self._checkouts:
            self._note(checkout)
        self.locked |= {os.path.realpath(path) for path in self.locked}

    def _note(self, checkout: str) -> None:
        own = git_folder(checkout)
        if (
            own in self._made
            and not _hooks_in(f"{own}/hooks")
            and all(self._harmless(own, *each) for each in entries_of(f"{own}/config"))
        ):
            return
        self._made.discard(own)  # only the user can have given it hooks or such settings
        if own != f"{checkout}/.git":
            self.locked.add(f"{checkout}/.git")
        for folder in {own, *repositories.with_dependants(repositories.common_folder(own))} - self._made:
            self.folders.add(folder)
            self.locked |= {f"{folder}/{name}" for name in _CONTROLS}
            with contextlib.suppress(OSError):
                self.locked |= {each.path for each in os.scandir(f"{folder}/hooks") if each.is_symlink()}
            configs = [f"{folder}/{name}" for name in _CONFIGS]
            for config in configs:
                named = set(repositories.named_by(entries_of(config), config, checkout)) - {checkout, *configs}
                self.locked |= named
                configs += named

    def watch(self, view: View, home: Path, *, enforced: bool, background: bool) -> None:
        """`enforced` says that the system itself keeps the view's read-only layers from being written."""
        self._view, self._home, self._refused = view, str(home), home / "sandbox/refused"
        # The user may well change a setting while a job runs, or behind a mount. Then only the dangerous ones go.
        self._lenient = enforced or background
        self._mounted = {path: _inode(path) for path in self.locked if enforced and view.layers.get(path) == "read"}
        watched = [path for path in self.locked if self._can_change(path) or path in self._mounted]
        self._before = {path: _tree(path) for path in watched if path not in self._mounted or not os.path.isdir(path)}
        self._entries = {path: entries_of(path) for path in self._before if os.path.basename(path) in _CONFIGS}
        self._inodes = {folder: _inode(folder) for folder in self.folders}
        self._taken: list[str] = []
        self._errors: list[str] = []
        self._lost_branch_settings = False
        for folder in () if enforced else filter(os.path.isdir, self.folders):
            # While it is open, its number cannot pass to a new folder.
            weakref.finalize(self, os.close, os.open(folder, os.O_RDONLY))

    def review(self) -> str:
        """Put things right, and return what to tell the model of all that has been taken back so far."""
        with self._lock:
            self._errors.clear()
            checkouts = set(self._checkouts)
            with self._carrying_on():
                checkouts.update(each for root in self._roots for each in repositories.checkouts(root))
                self._follow_moves(checkouts)
            self._review_old()
            self._review_new(checkouts)
            return self._report()

    def before_approved_edit(self) -> None:
        """Until `after_approved_edit`, a change to `.yuba` is the user's."""
        with self._lock:
            self._approved_edits += 1

    def after_approved_edit(self) -> None:
        with self._lock:
            self._approved_edits -= 1
            self._before |= {path: _tree(path) for path in self._before if os.path.basename(path) == PROJECT_FOLDER}

    def _report(self) -> str:
        notes = []
        if taken := ", ".join(dict.fromkeys(self._taken)):
            notes.append(
                f"Commands may not change git's hooks or settings, or Yuba's, so this was taken back: {taken}. "
                f"Ask the user to make the change; a copy is in {self._refused}."
            )
        if self._lost_branch_settings:
            notes.append(WITHOUT_UPSTREAM)
        if errors := "; ".join(self._errors[:3]):
            notes.append(f"Some of git's hooks and settings could not be checked after it ({errors}). Tell the user.")
        return " ".join(notes)

    @contextlib.contextmanager
    def _carrying_on(self) -> Iterator[None]:
        """One check that fails must not let all the later ones go."""
        try:
            yield
        except OSError as error:
            self._errors.append(str(error))

    def _can_change(self, path: str) -> bool:
        """Yuba's home changes all the time, and can be a root's `.yuba`. Commands reach only a workspace inside it."""
        if within(self._home, path):
            return False
        floor = self._home if within(path, self._home) else "/"
        writable = (layer for layer, access in self._view.layers.items() if access == "write")
        return any(within(path, layer) and within(layer, floor) for layer in writable)

    def _follow_moves(self, checkouts: set[str]) -> None:
        """A git folder is held to how it was, under whatever name it has now."""
        names = {inode: folder for folder, inode in self._inodes.items()}
        for new in {each for checkout in checkouts for each in repositories.with_dependants(git_folder(checkout))}:
            if (inode := _inode(new)) and (old := names.get(inode, new)) != new:
                self._inodes[new] = self._inodes.pop(old)
                for name in _CONTROLS:
                    if f"{old}/{name}" in self._before:
                        self._before[f"{new}/{name}"] = self._before.pop(f"{old}/{name}")
                    if f"{old}/{name}" in self._entries:
                        self._entries[f"{new}/{name}"] = self._entries.pop(f"{old}/{name}")

    def _review_old(self) -> None:
        gone = [folder for folder, inode in self._inodes.items() if _inode(folder) != inode]
        for path, before in self._before.items():
            if self._approved_edits and os.path.basename(path) == PROJECT_FOLDER:
                continue
            if any(within(path, folder) for folder in gone) or _tree(path) == before:
                continue
            with self._carrying_on():
                if not before and path.endswith("/hooks") and os.path.dirname(path) in self._inodes:
                    self._vet_hooks(path)
                elif path in self._entries and self._lenient:
                    self._vet_config(path, self._entries[path])
                elif not (path.endswith(("/.git", "/gitdir")) and before) and (before or os.path.lexists(path)):
                    changed = {*entries_of(path)} ^ {*self._entries[path]} if path in self._entries else ()
                    self._restore(path, before)
                    self._lost_branch_settings |= any(key.startswith("branch.") for key, _ in changed)

    def _review_new(self, checkouts: set[str]) -> None:
        known = set(self._inodes.values())
        # Git run in a root enters these by itself, however old they are.
        entered = {*self._roots, *(each for checkout in checkouts for each in repositories.submodules(checkout))}
        for checkout in checkouts:
            if not os.path.lexists(f"{checkout}/.git"):
                continue
            own = git_folder(checkout)
            for folder in {own, *repositories.with_dependants(repositories.common_folder(own))}:
                if _inode(folder) in known or not os.path.isdir(folder):
                    continue
                if checkout not in entered and not self._is_fresh(folder):
                    continue  # the user's, which the search had not reached before
                with self._carrying_on():
                    if self._view.access(folder) == "write":
                        self._made.add(folder)
                        self._vet(folder)
                    elif own != f"{checkout}/.git" and within(folder, str(self._view.private)):
                        self._set_aside(f"{checkout}/.git")

    def _is_fresh(self, folder: str) -> bool:
        paths = [f"{folder}/{name}" for name in (*_CONFIGS, "commondir", "hooks")] + _hooks_in(f"{folder}/hooks")
        return any(found[1] >= self._began for found in map(stamp, paths) if found)

    def _harmless(self, folder: str, key: str, value: str) -> bool:
        if key == "core.worktree":
            return any(within(os.path.realpath(os.path.join(folder, value)), root) for root in self._roots)
        return bool(_RUNS_NOTHING.fullmatch(key))

    def _vet(self, folder: str) -> None:
        if (
            os.path.lexists(common := f"{folder}/commondir")
            and os.path.dirname(folder) != f"{pointed_to(common)}/worktrees"
        ):
            with self._carrying_on():
                self._set_aside(common)
        self._vet_hooks(f"{folder}/hooks")
        for name in _CONFIGS:
            with self._carrying_on():
                self._vet_config(f"{folder}/{name}", [])

    def _vet_hooks(self, hooks: str) -> None:
        for path in _hooks_in(hooks):
            with self._carrying_on():
                self._set_aside(path)

    def _vet_config(self, config: str, before: Entries) -> None:
        entries = [] if os.path.islink(config) and not before else entries_of(config)
        kept = [entry for entry in entries if entry in before or self._harmless(os.path.dirname(config), *entry)]
        if kept != entries or (os.path.islink(config) and not before):
            text = os.fsencode(repositories.config_text(kept))
            self._restore(config, {"": (stat.S_IFREG | 0o600, text)} if kept else {})

    def _restore(self, path: str, tree: Tree) -> None:
        if os.path.realpath(above := os.path.dirname(path)) != above:
            # A link has been put on the way to it. Following that would write wherever it leads.
            while not os.path.islink(above):
                above = os.path.dirname(above)
            if self._view.access(above) != "write" or os.path.realpath(path) in self.locked:
                return
            self._set_aside(above)
        self._set_aside(path)
        for name, (mode, data) in tree.items():
            os.makedirs(os.path.dirname(target := path + name), exist_ok=True)
            if stat.S_ISDIR(mode):
                os.mkdir(target, stat.S_IMODE(mode))
            elif stat.S_ISLNK(mode):
                os.symlink(data, target)
            else:
                with open(os.open(target, os.O_WRONLY | os.O_CREAT | os.O_EXCL, stat.S_IMODE(mode)), "wb") as file:
                    file.write(data)

    def _set_aside(self, path: str) -> None:
        if os.path.lexists(path):
            if not os.access(above := os.path.dirname(path), os.W_OK):
                os.chmod(above, os.stat(above).st_mode | stat.S_IRWXU)
            self._refused.mkdir(parents=True, exist_ok=True)
            shutil.move(path, tempfile.mkdtemp(dir=self._refused))
        self._taken.append(os.path.relpath(path, self._view.folder))


def _hooks_in(hooks: str) -> list[str]:
    if os.path.islink(hooks) or not os.access(hooks, os.R_OK) or not os.path.isdir(hooks):
        return [hooks] if os.path.lexists(hooks) else []
    return [f"{hooks}/{name}" for name in os.listdir(hooks) if not name.endswith(".sample")]


def _inode(path: str) -> int | None:
    return found[0] if (found := stamp(path)) else None


def _tree(path: str) -> Tree:
    return {each.removeprefix(path): (mode, data) for each, mode, data in _walk(path)}


def _walk(path: str) -> Iterator[tuple[str, int, bytes]]:
    with contextlib.suppress(OSError):
        mode = os.lstat(path).st_mode
        yield path, mode, os.fsencode(os.readlink(path)) if stat.S_ISLNK(mode) else content(path)
        if stat.S_ISDIR(mode):
            for name in sorted(os.listdir(path)):
                yield from _walk(f"{path}/{name}")


def global_hooks(entries: Entries, roots: Collection[str]) -> set[str]:
    """Where the user's own git config, as in `core.hooksPath = .githooks`, points for each root."""
    config = str(Path.home() / ".gitconfig")
    return {path for root in roots for path in repositories.named_by(entries, config, root) if path != root}
