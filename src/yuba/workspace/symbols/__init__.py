"""An index of the functions, classes and other symbols in a workspace's code."""

from pathlib import Path

from msgspec import Struct

from yuba.workspace.paths import Workspace
from yuba.workspace.processes import Launcher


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
    def __init__(self, folder: Path, launcher: Launcher) -> None:
        self._folder, self._launcher = folder, launcher

    async def update(self, workspace: Workspace) -> IndexReport:
        raise NotImplementedError

    async def search(self, workspace: Workspace, query: str, limit: int = 30) -> list[Symbol]:
        """Brings the index up to date first."""
        raise NotImplementedError

    async def hints(self, workspace: Workspace, message: str) -> list[Symbol]:
        """The few symbols that a message is clearly about. It never waits for indexing."""
        return []

    async def close(self) -> None:
        pass
