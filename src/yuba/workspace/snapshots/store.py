"""One owner's snapshots: taking them, comparing them, and keeping them under their cap."""

import threading
from collections import OrderedDict, defaultdict
from collections.abc import Collection, Iterable
from pathlib import Path

from msgspec import Struct

from yuba.core.changes import PathChange
from yuba.core.ids import now
from yuba.workspace import files
from yuba.workspace.snapshots import trees
from yuba.workspace.snapshots.objects import Objects
from yuba.workspace.snapshots.trees import Folder
from yuba.workspace.snapshots.walk import Limits, Walk

KEPT_IN_MEMORY = 4
GRACE_MS = 60_000
"""What was stored this lately may belong to a change that is about to be recorded."""
ROW_BYTES = 150


class Snapshot(Struct, frozen=True):
    digest: str
    left_out: list[Path]


class Collected(Exception):
    """A snapshot is no longer in the store."""


class Snapshots:
    """Every method blocks, and may be called from any thread."""

    def __init__(self, folder: Path, secret: Collection[Path]) -> None:
        self.objects = Objects(folder)
        self.secret = frozenset(map(bytes, secret))
        self._latest: OrderedDict[Path, dict[str, Folder]] = OrderedDict()
        self._walking: defaultdict[Path, threading.Lock] = defaultdict(threading.Lock)

    def take(self, root: Path, limits: Limits, stop: threading.Event) -> Snapshot:
        with self._walking[root], self.objects.held(alone=False):
            head, known = self.objects.head(root), self._latest.get(root, {})
            earlier = known if head in known else self._load_tree(head, known)
            walk = Walk(self.objects, earlier, limits, self.secret, stop)
            if (digest := walk.take(root, head)) != head:
                self.objects.set_head(root, digest)
            self._latest[root] = walk.folders
            self._latest.move_to_end(root)
            if len(self._latest) > KEPT_IN_MEMORY:
                self._latest.popitem(last=False)
        return Snapshot(digest, walk.left_out)

    def differences(self, root: Path, before: str, after: str) -> list[PathChange]:
        if before == after:
            return []
        known = self._latest.get(root, {})
        try:
            return list(trees.differences(lambda digest: known.get(digest) or self._load(digest), root, before, after))
        except Collected:
            return [PathChange(root, trees.LEFT_OUT, trees.LEFT_OUT)]

    def keep(self, *contents: bytes) -> None:
        self.objects.put({files.digest(data): data for data in contents})

    def collect(self, room: int, in_use: Iterable[str], changes: Iterable[list[str]], grace_ms: int) -> None:
        """Keep the snapshots in use, the latest head, the newest changes that fit, and then the heads that fit.

        `changes` lists the contents that each step needs, newest first.
        """
        with self.objects.held(alone=True):
            sizes, heads = self.objects.sizes(), self.objects.heads(pinned=False)
            kept: set[str] = set()

            def keep(digests: Iterable[str], *, even_if_over: bool = False) -> bool:
                nonlocal room
                new = set(digests) - kept
                size = sum(sizes.get(digest, 0) + ROW_BYTES for digest in new)
                if size > room and not even_if_over:
                    return False
                room -= size
                kept.update(new)
                return True

            for tree in (*in_use, *self.objects.heads(pinned=True).values()):
                keep(trees.digests_in(self._load, tree) if tree in sizes else (), even_if_over=True)
            for tree in list(heads.values())[:1]:
                keep(trees.digests_in(self._load, tree))
            for digests in changes:
                if not keep(digests):
                    break
            for root, tree in heads.items():
                if not (root.is_dir() and keep(trees.digests_in(self._load, tree))):
                    self.objects.drop_heads(root, pinned_too=False)
            self.objects.remove(sizes.keys() - kept, now() - grace_ms + 1)

    def _load(self, digest: str) -> Folder:
        if (data := self.objects.get(digest)) is None:
            raise Collected
        return trees.decode_folder(data)

    def _load_tree(self, head: str | None, known: dict[str, Folder]) -> dict[str, Folder]:
        folders, waiting = {}, [head]
        while waiting:
            if digest := waiting.pop():
                folders[digest] = known.get(digest) or self._load(digest)
                waiting += folders[digest].folders.values()
        return folders
