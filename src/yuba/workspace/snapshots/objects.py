"""One owner's stored contents, each under its digest, in a database file of their own."""

import contextlib
import fcntl
import os
import sqlite3
import threading
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path

from yuba.core.errors import StorageError
from yuba.core.ids import now
from yuba.store.locks import exclusively

_SCHEMA = """
PRAGMA auto_vacuum = FULL;
PRAGMA journal_mode = WAL;
PRAGMA journal_size_limit = 8000000;
PRAGMA synchronous = FULL;
CREATE TABLE IF NOT EXISTS objects (digest TEXT PRIMARY KEY, at INTEGER NOT NULL, data BLOB NOT NULL);
CREATE TABLE IF NOT EXISTS heads (
    root BLOB, pinned INTEGER, digest TEXT NOT NULL, at INTEGER NOT NULL, PRIMARY KEY (root, pinned)
);
"""


class Objects:
    """Safe to use from any thread, and from several processes.

    A root's head is its latest snapshot, which serves as the next one's cache. A pinned head stays as it was set.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._lock = threading.Lock()
        self._connection: sqlite3.Connection | None = None

    def put(self, contents: Mapping[str, bytes]) -> None:
        at = now()
        with self._transaction() as database:
            database.executemany(
                "INSERT INTO objects VALUES (?, ?, ?) ON CONFLICT (digest) DO UPDATE SET at = excluded.at",
                ((digest, at, data) for digest, data in contents.items()),
            )

    def get(self, digest: str) -> bytes | None:
        """None if it has been collected."""
        with self._transaction() as database:
            row = database.execute("SELECT data FROM objects WHERE digest = ?", (digest,)).fetchone()
        return row[0] if row else None

    def has(self, digest: str) -> bool:
        with self._transaction() as database:
            return database.execute("SELECT 1 FROM objects WHERE digest = ?", (digest,)).fetchone() is not None

    def head(self, root: Path, *, pinned: bool = False) -> str | None:
        with self._transaction() as database:
            query = "SELECT digest FROM heads WHERE root = ? AND pinned = ?"
            row = database.execute(query, (bytes(root), pinned)).fetchone()
        return row[0] if row else None

    def set_head(self, root: Path, digest: str, *, pinned: bool = False) -> None:
        with self._transaction() as database:
            database.execute("REPLACE INTO heads VALUES (?, ?, ?, ?)", (bytes(root), pinned, digest, now()))

    def drop_heads(self, root: Path, *, pinned_too: bool) -> None:
        with self._transaction() as database:
            database.execute("DELETE FROM heads WHERE root = ? AND pinned <= ?", (bytes(root), pinned_too))

    def heads(self, *, pinned: bool) -> dict[Path, str]:
        """The latest first."""
        with self._transaction() as database:
            rows = database.execute("SELECT root, digest FROM heads WHERE pinned = ? ORDER BY at DESC", (pinned,))
            return {Path(os.fsdecode(root)): digest for root, digest in rows}

    def size(self) -> int:
        with self._transaction() as database:
            query = "SELECT page_count * page_size FROM pragma_page_count, pragma_page_size"
            return int(database.execute(query).fetchone()[0])

    def sizes(self) -> dict[str, int]:
        with self._transaction() as database:
            return dict(database.execute("SELECT digest, length(data) FROM objects"))

    def remove(self, digests: Collection[str], stored_before: int) -> None:
        with self._transaction() as database:
            rows = ((digest, stored_before) for digest in digests)
            database.executemany("DELETE FROM objects WHERE digest = ? AND at < ?", rows)

    @contextlib.contextmanager
    def held(self, *, alone: bool) -> Iterator[None]:
        """A snapshot counts on what its head refers to, so collecting needs the store alone."""
        with self._explained():
            self._folder.mkdir(0o700, parents=True, exist_ok=True)
            file = (self._folder / "collecting.lock").open("a")
        with file:
            fcntl.flock(file, fcntl.LOCK_EX if alone else fcntl.LOCK_SH)
            yield

    def close(self) -> None:
        with self._lock:
            if self._connection:
                self._connection.close()
                self._connection = None

    @contextlib.contextmanager
    def _transaction(self) -> Iterator[sqlite3.Connection]:
        with self._lock, self._explained():
            if self._connection is None:
                self._folder.mkdir(0o700, parents=True, exist_ok=True)
                with exclusively(self._folder / "opening.lock"):
                    connection = sqlite3.connect(self._folder / "objects.db", timeout=120, check_same_thread=False)
                    connection.executescript(_SCHEMA)
                self._connection = connection
            with self._connection:
                yield self._connection

    @contextlib.contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, OSError) as error:
            raise StorageError(
                f"The snapshots in {self._folder} failed: {error}. Yuba changes nothing that it could not undo. "
                "Make room on that disk and continue, or if the folder is damaged, remove it and start Yuba again."
            ) from error
