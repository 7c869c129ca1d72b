"""What one command may see and change, in terms that every back end can enforce."""

import os
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Literal

from msgspec import Struct

Access = Literal["read", "write", "none"]


class View(Struct, frozen=True):
    layers: dict[str, Access]
    """By real path, outermost first. A path has the access of the deepest layer that holds it, or else none."""
    links: dict[str, str]
    """Other names by which layers are reached."""
    pinned: frozenset[str]
    """Writable folders that must keep their names, or what is protected in them could be moved into the open."""
    stand_ins: dict[str, str]
    """Files that hold a credential, each with a copy that does not."""
    folder: str
    private: Path
    """Holds `tmp`, which is the command's to change, and `settings`, which is not."""
    network: bool
    secret: tuple[str, ...] = ()
    """Credentials and Yuba's home, which no setting shows."""

    def access(self, path: str) -> Access:
        return access_in(self.layers, path)


def within(path: str, folder: str) -> bool:
    return path == folder or path.startswith(folder if folder == "/" else folder + "/")


def parent(path: str) -> str:
    return path.rpartition("/")[0] or "/"


def holder(layers: Mapping[str, object], path: str) -> str | None:
    """The deepest layer that is the path or holds it."""
    while path not in layers:
        if path == "/":
            return None
        path = parent(path)
    return path


def access_in(layers: Mapping[str, Access], path: str) -> Access:
    return layers[found] if (found := holder(layers, path)) else "none"


def stack(
    read: Iterable[str], write: Iterable[str], locked: Iterable[str], hidden: Iterable[str], opened: Iterable[str]
) -> dict[str, Access]:
    """Merge wishes into layers. `locked` only takes writing away, and only `opened` shows through `hidden`."""
    hiding, showing = dict.fromkeys(hidden), dict.fromkeys(opened)
    wishes = {**dict.fromkeys(read, "read"), **dict.fromkeys(write, "write")}
    locks = set(locked)
    layers: dict[str, Access] = {}
    for path in sorted({*wishes, *locks, *hiding}, key=lambda each: each.rstrip("/").split("/")):
        around = access_in(layers, path)
        if len(holder(hiding, path) or "") > len(holder(showing, path) or ""):
            access: Access = "none"
        elif path in locks:
            access = "read" if around != "none" or path in wishes else "none"
        else:
            access = "write" if "write" in (wishes.get(path), around) else "read"
        if access != around and os.path.exists(path):
            layers[path] = access
    return layers


def folders_above(layers: Mapping[str, Access], paths: Iterable[str]) -> set[str]:
    """The writable folders between each path and the layer that holds it."""
    found = set()
    for path in paths:
        while (path := parent(path)) not in layers and access_in(layers, path) == "write":
            found.add(path)
    return found
