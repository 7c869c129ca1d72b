"""Completes a path that someone is typing after `@`."""

import asyncio
import time
from collections.abc import Iterable, Iterator
from pathlib import Path

from yuba.workspace.paths import Workspace
from yuba.workspace.processes import Launcher
from yuba.workspace.search import list_files

FRESH_S = 3.0
USABLE_S = 60.0
"""Up to this age, a big tree's listing answers a keystroke while a new one is made."""
BIG = 5000
RANKED = 5000
KEPT_WORKSPACES = 4


class _Paths:
    """A workspace's files and folders, the shallowest first."""

    def __init__(self, files: Iterable[str], roots: Iterable[str]) -> None:
        self.made = time.monotonic()
        paths = {*files}
        for folder in {path.rpartition("/")[0] for path in paths}:
            while folder and f"{folder}/" not in paths:
                paths.add(f"{folder}/")
                folder = folder.rpartition("/")[0]
        paths.update(f"{name}:/" for name in roots)
        self.paths = sorted(sorted(paths), key=lambda path: path.count("/", 0, -1) * 2 + (path[0] == "."))
        self._whole = [path.casefold() for path in self.paths]
        self._names = [path.rstrip("/").rpartition("/")[2] for path in self._whole]

    def best(self, query: str, limit: int) -> list[str]:
        chosen: dict[int, None] = {}
        for index in self._matches(query):
            if len(chosen) >= limit:
                break
            if not (query.endswith("/") and self._whole[index] == query):
                chosen[index] = None
        return [self.paths[index] for index in chosen]

    def _matches(self, query: str) -> Iterator[int]:
        """Best first. The dearer kinds of match are looked for only if the others leave room."""
        names, whole = self._names, self._whole
        if len(query) > 1 and "/" not in query:
            named = [index for index, name in enumerate(names) if query in name]
            starting = [index for index in named if names[index].startswith(query)]
            yield from (index for index in starting if names[index].partition(".")[0] == query)
            yield from starting
            yield from named
        elif "/" not in query:
            yield from (index for index, name in enumerate(names) if name.startswith(query))
        holding = [index for index, path in enumerate(whole) if query in path]
        yield from (index for index in holding if whole[index].startswith(query))
        yield from holding

        from rapidfuzz import process
        from rapidfuzz.distance import LCSseq

        # These have all of the query's letters, in order.
        spread = process.extract(query, whole, scorer=LCSseq.similarity, score_cutoff=len(query), limit=RANKED)
        yield from sorted(
            (index for _, _, index in spread),
            key=lambda index: (-LCSseq.similarity(query, names[index]), len(whole[index])),
        )


class PathCompleter:
    def __init__(self, launcher: Launcher) -> None:
        self._launcher = launcher
        self._listed: dict[tuple[str | Path, ...], _Paths] = {}
        self._listing: dict[tuple[str | Path, ...], asyncio.Task[_Paths]] = {}

    async def complete(self, workspace: Workspace, query: str, limit: int = 20) -> list[str]:
        """Best first, as `Workspace.resolve` takes them. A folder ends in `/`, and a named root is `name:/`."""
        name, colon, rest = query.partition(":")
        query = f"{name}:{rest.lstrip('/')}" if colon and name in workspace.others else query.removeprefix("./")
        found = (await self._paths(workspace)).best(query.casefold(), limit + 1)
        return [path for path in found if path != f"{query}/" or not colon or rest.strip("/")][:limit]

    async def _paths(self, workspace: Workspace) -> _Paths:
        key: tuple[str | Path, ...] = (*workspace.roots, *workspace.others)
        known = self._listed.get(key)
        age = time.monotonic() - known.made if known else USABLE_S
        if known and age < FRESH_S:
            return known
        if key not in self._listing:
            self._listing[key] = asyncio.create_task(self._list(workspace, key))
        if known and age < USABLE_S and len(known.paths) > BIG:
            return known
        return await asyncio.shield(self._listing[key])

    async def _list(self, workspace: Workspace, key: tuple[str | Path, ...]) -> _Paths:
        try:
            found = await list_files(self._launcher, workspace)
            paths = await asyncio.to_thread(_Paths, found.by_file, workspace.others)
        finally:
            del self._listing[key]
        self._listed.pop(key, None)
        self._listed = dict([*self._listed.items(), (key, paths)][-KEPT_WORKSPACES:])
        return paths
