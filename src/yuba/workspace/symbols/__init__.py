"""An index of the functions, classes and other symbols in a workspace's code."""

import asyncio
import contextlib
import hashlib
import os
import time
from collections.abc import Callable
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING

from msgspec import Struct

from yuba.core.errors import YubaError
from yuba.workspace.languages import language_of
from yuba.workspace.paths import Workspace
from yuba.workspace.processes import Launcher

if TYPE_CHECKING:
    from yuba.workspace.symbols.index import Hit, Index

BACKGROUND_DELAY_S = 0.5
"""Lets the request that a message causes leave first, and a short run end without indexing at all."""
REST = 20
"""After a background update that found nothing to parse, the next waits this many times as long as it took."""


class Symbol(Struct, frozen=True):
    path: str
    """As `Workspace.name_of` gives it."""
    line: int
    kind: str
    name: str
    """With what encloses it, such as `Cart.total`."""
    signature: str


class IndexReport(Struct, frozen=True):
    files: int
    symbols: int
    parsed: int
    """The files that were new or had changed."""
    warning: str = ""


class Symbols:
    """Each root has an index of its own under `folder`, which every workspace with that root shares."""

    def __init__(self, folder: Path, launcher: Launcher) -> None:
        self._folder, self._launcher = folder.absolute(), launcher
        self._updates: dict[Path, asyncio.Task[IndexReport]] = {}
        self._background: dict[Path, asyncio.Task[None]] = {}

    async def update(self, workspace: Workspace) -> IndexReport:
        """If this is cancelled, the indexing goes on."""
        reports = [await self._update(workspace, root) for root in _roots(workspace)]
        return IndexReport(
            sum(each.files for each in reports),
            sum(each.symbols for each in reports),
            sum(each.parsed for each in reports),
            " ".join(each.warning for each in reports if each.warning),
        )

    async def search(self, workspace: Workspace, query: str, limit: int = 30) -> list[Symbol]:
        """Brings the index up to date first."""
        await self.update(workspace)
        return await self.search_as_it_is(workspace, query, limit)

    async def search_as_it_is(self, workspace: Workspace, query: str, limit: int) -> list[Symbol]:
        return await self._ask(workspace, _roots(workspace), lambda index: index.search(query.strip(), limit), limit)

    async def outermost(self, workspace: Workspace, folder: Path, limit: int) -> list[Symbol]:
        """What the files under a folder define at their top level, as the index has it."""
        root = max((root for root in workspace.roots if folder.is_relative_to(root)), key=lambda root: len(root.parts))
        prefix = "".join(f"{part}/" for part in folder.relative_to(root).parts)
        return await self._ask(workspace, [root], lambda index: index.outermost(prefix, limit), limit)

    async def hints(self, workspace: Workspace, message: str) -> list[Symbol]:
        """The few symbols that a message is clearly about. It never waits for indexing."""
        if message.isascii() and message.rstrip(".!?").isalpha() and message[1:] == message[1:].lower():
            return []
        from yuba.workspace.symbols.words import terms_of

        if not (terms := terms_of(message)):
            return []
        for root in _roots(workspace):
            if root not in self._background:
                self._background[root] = asyncio.create_task(self._refresh(workspace, root))
        if not (folders := self._indexed(_roots(workspace))):
            return []
        from yuba.workspace.symbols.hints import pick

        try:
            return await asyncio.to_thread(pick, workspace, folders, terms)
        except YubaError:
            return []

    async def close(self) -> None:
        tasks = [*self._background.values(), *self._updates.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _folder_of(self, root: Path) -> Path:
        return self._folder / hashlib.sha256(os.fsencode(root)).hexdigest()[:24]

    def _indexed(self, roots: list[Path]) -> dict[Path, Path]:
        return {root: folder for root in roots if (folder := self._folder_of(root)).exists()}

    async def _update(self, workspace: Workspace, root: Path) -> IndexReport:
        from yuba.workspace.symbols.updating import update_root

        def forget(task: asyncio.Task[IndexReport]) -> None:
            del self._updates[root]
            if not task.cancelled():
                task.exception()  # whoever still waits is told, and otherwise the next update meets it again

        if earlier := self._updates.get(root):
            await asyncio.wait([earlier])  # it may have listed the files before the latest change
        if root not in self._updates:
            task = asyncio.create_task(update_root(self._launcher, workspace, root, self._folder_of(root)))
            task.add_done_callback(forget)
            self._updates[root] = task
        return await asyncio.shield(self._updates[root])

    async def _refresh(self, workspace: Workspace, root: Path) -> None:
        try:
            await asyncio.sleep(BACKGROUND_DELAY_S)
            started = time.monotonic()
            with contextlib.suppress(YubaError, OSError):
                if await asyncio.to_thread(_may_hold_code, root) and (await self._update(workspace, root)).parsed:
                    return
            await asyncio.sleep(REST * (time.monotonic() - started))
        finally:
            del self._background[root]

    async def _ask(
        self, workspace: Workspace, roots: list[Path], ask: "Callable[[Index], list[Hit]]", limit: int
    ) -> list[Symbol]:
        from yuba.workspace.symbols.index import opened

        def work() -> list[Symbol]:
            ranks = {}
            for root, folder in self._indexed(roots).items():
                with opened(folder) as index:
                    hits = ask(index)
                paths = {path: root / path for path in {hit.path for hit in hits}}
                names = {path: workspace.name_of(real) for path, real in paths.items() if not workspace.is_secret(real)}
                for hit in hits:
                    if hit.path in names:
                        ranks[Symbol(names[hit.path], hit.line, hit.kind, hit.name, hit.signature)] = hit.rank
            return sorted(ranks, key=ranks.__getitem__)[:limit]

        return await asyncio.to_thread(work)


def _roots(workspace: Workspace) -> list[Path]:
    return [root for root in dict.fromkeys(workspace.roots) if not workspace.is_secret(root) and root.is_dir()]


def _may_hold_code(root: Path) -> bool:
    """False for a small folder with no source file, which is then spared even a listing by ripgrep."""
    entries = (name for _, folders, files in os.walk(root) for name in (*files, *folders))
    names = list(islice(entries, 1000))
    return len(names) == 1000 or any(map(language_of, names))
