"""Works out the view of a conversation's next command."""

import hashlib
import os
from collections.abc import Collection, Iterable, Mapping
from pathlib import Path

from yuba.core.errors import Refused
from yuba.workspace.paths import PROJECT_FOLDER, Workspace
from yuba.workspace.sandbox import repositories, toolchains
from yuba.workspace.sandbox.private import Private, holds_secrets, without_secrets
from yuba.workspace.sandbox.view import View, access_in, folders_above, stack
from yuba.workspace.sandbox.warden import Warden, global_hooks


class Survey:
    """Remembers the toolchains, which are slow to find. The workspace is looked at afresh each time."""

    def __init__(self, home: Path, private: Private, roots: tuple[Path, ...], environ: Mapping[str, str]) -> None:
        self.private, self.basis, self._home = private, (roots, environ), home
        found = toolchains.toolchains(environ, roots)
        agent = [Path(environ["SSH_AUTH_SOCK"])] if "SSH_AUTH_SOCK" in environ else []
        self._tools = _real([*toolchains.system_folders(), *found, *private.certificates])
        self._agent = _real(agent)
        self._shown = list(_real([*agent, Path("/etc/resolv.conf"), Path("/run/current-system")]).values())
        self._credentials = list(_real(toolchains.credentials_among(found)).values())
        self._made: set[str] = set()

    def view(self, workspace: Workspace, also_read: Collection[str], network: bool) -> tuple[View, Warden]:
        roots = [str(root) for root in workspace.roots]
        writable = [root for root in roots if Path(root) not in workspace.read_only]
        asked = [path for path in (Path(os.path.expanduser(each.strip())) for each in also_read) if path.is_absolute()]
        skills = [str(self._home / "skills")]
        named = self._tools | self._agent | _real([*toolchains.interpreters(workspace.roots), *asked])
        beyond = [repositories.outside(Path(root), workspace.secret) for root in writable]
        around = [each.checkout for each in beyond if each.checkout]

        also = [*map(str, workspace.read_only), *global_hooks(self.private.git, roots)]
        also += [f"{root}/{PROJECT_FOLDER}" for root in roots]
        warden = Warden(writable, around, (path for path in also if path not in roots), self._made)

        read = [*named.values(), *skills, *roots, *around]
        write = [*writable, *self._agent.values(), *(folder for each in beyond for folder in each.write)]
        locked = [path for path in warden.locked if os.path.exists(path) and os.path.realpath(path) == path]
        locked += [root for root in roots if Path(root) in workspace.read_only]
        secret = [*map(str, workspace.secret), str(self._home), *self._credentials]
        opened = [*map(str, workspace.opened), *skills, *self._shown]
        opened += [root for root in roots if root.startswith("/run/") and not workspace.is_secret(Path(root))]
        allowed = stack([*named.values(), *roots], write, (), (), ())
        untracked = [path for each in beyond for path in each.untracked if access_in(allowed, path) == "none"]
        opened += [path for path in allowed if any(path.startswith(f"{each}/") for each in untracked)]
        layers = stack(read, write, [*locked, *skills], [*secret, *untracked], opened)
        if access_in(layers, roots[0]) == "none":
            raise Refused(f"The workspace {roots[0]} is missing, or holds credentials or Yuba's data. Choose another.")

        protected = [path for path in (*secret, *locked) if path in layers]
        pinned = folders_above(layers, (path for path in protected if layers[path] == "none" or "/.git/" not in path))
        pinned |= {folder for folder in warden.folders if folder not in layers and access_in(layers, folder) == "write"}
        stand_ins = self._stand_ins(layers.keys() & {f"{folder}/config" for folder in warden.folders})
        links = {name: real for name, real in (named | _real([Path.home()])).items() if name != real}
        view = View(layers, links, frozenset(pinned), stand_ins, roots[0], self.private.folder, network, tuple(secret))
        return view, warden

    def _stand_ins(self, configs: Iterable[str]) -> dict[str, str]:
        texts = {config: os.fsdecode(repositories.content(config)) for config in configs}
        return {
            config: str(self.private.keep(hashlib.sha256(os.fsencode(config)).hexdigest()[:16], without_secrets(text)))
            for config, text in texts.items()
            if holds_secrets(text)
        }


def _real(paths: Iterable[Path]) -> dict[str, str]:
    return {str(path): os.path.realpath(path) for path in paths if os.path.exists(path)}
