"""The stored index of one root: a SQLite database that any number of processes may share.

It is only a cache. One that is damaged, or of another version, is thrown away and built again.
"""

import contextlib
import os
import sqlite3
import stat
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from yuba.core.errors import BadInput
from yuba.workspace.languages import MAX_SOURCE_BYTES
from yuba.workspace.symbols import words

if TYPE_CHECKING:
    from yuba.workspace.symbols.definitions import Definition

DATABASE = "symbols-1.db"
"""The number goes up whenever the tables, or what is put in them, change."""
ROOT_NOTE = "root"
"""Names the root, and is touched whenever the index is brought up to date."""
MAX_SYMBOLS = 2_000_000
MAX_SYMBOLS_IN_FILE = 2000
_TABLES = """
PRAGMA auto_vacuum = FULL;
PRAGMA journal_mode = WAL;
CREATE TABLE files (id INTEGER PRIMARY KEY AUTOINCREMENT, path TEXT UNIQUE, stamp TEXT, symbols INTEGER);
CREATE TABLE symbols (
    id INTEGER PRIMARY KEY, file INTEGER REFERENCES files ON DELETE CASCADE, line INTEGER, depth INTEGER,
    kind TEXT, name TEXT, signature TEXT, key TEXT, long_key TEXT, doc TEXT
);
CREATE INDEX by_file ON symbols (file);
CREATE INDEX by_key ON symbols (key);
CREATE INDEX by_long_key ON symbols (long_key) WHERE long_key != '';
CREATE VIRTUAL TABLE chinese USING fts5 (pairs);
CREATE TRIGGER forget AFTER DELETE ON symbols BEGIN DELETE FROM chinese WHERE rowid = old.id; END;
"""
_HITS = "SELECT path, line, kind, name, signature, stamp, {} FROM symbols JOIN files ON files.id = file WHERE "


class Hit(NamedTuple):
    path: str
    line: int
    kind: str
    name: str
    signature: str
    stamp: str
    rank: int


def stamp_of(path: str) -> str | None:
    """It changes when the file does. None for what is not indexed: a missing or huge file, or a link."""
    try:
        status = os.lstat(path)
    except OSError:
        return None
    fits = stat.S_ISREG(status.st_mode) and status.st_size <= MAX_SOURCE_BYTES
    return f"{status.st_size} {status.st_ctime_ns}" if fits else None


def create(folder: Path, root: Path) -> None:
    """Does nothing to an index that exists, but mark it as used."""
    folder.mkdir(0o700, parents=True, exist_ok=True)
    if not (folder / ROOT_NOTE).exists():
        (folder / ROOT_NOTE).write_bytes(os.fsencode(root))
    (folder / ROOT_NOTE).touch()
    if not (folder / DATABASE).exists():
        draft = folder / os.urandom(8).hex()
        with contextlib.closing(sqlite3.connect(draft)) as connection:
            connection.executescript(f"PRAGMA synchronous = OFF; {_TABLES}")
        with contextlib.suppress(FileExistsError):
            os.link(draft, folder / DATABASE)
        draft.unlink()


@contextlib.contextmanager
def opened(folder: Path, patience_s: float = 30) -> Iterator["Index"]:
    try:
        address = f"{(folder / DATABASE).absolute().as_uri()}?mode=rw"
        with contextlib.closing(sqlite3.connect(address, patience_s, uri=True)) as connection:
            connection.executescript("PRAGMA foreign_keys = ON; PRAGMA synchronous = NORMAL")
            yield Index(connection)
    except sqlite3.DatabaseError as error:
        if error.sqlite_errorcode & 0xFF in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            for path in folder.glob(f"{DATABASE}*"):
                path.unlink(missing_ok=True)
        raise BadInput(f"The symbol index in {folder} could not be used: {error}. Try again.", "index") from None


class Index:
    """A file's count of `symbols` is null while it waits to be parsed."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._sql = connection

    def reconcile(self, stamps: dict[str, str]) -> None:
        """Forget the files that have gone or changed, and queue those that are new or changed."""
        known = dict(self._sql.execute("SELECT path, stamp FROM files"))
        if known != stamps:
            with self._sql:
                self._sql.executemany("DELETE FROM files WHERE path = ? AND stamp = ?", known.items() - stamps.items())
                new = sorted(stamps.items() - known.items())
                self._sql.executemany("INSERT OR IGNORE INTO files (path, stamp) VALUES (?, ?)", new)

    def waiting(self) -> list[tuple[int, str]]:
        """The shallowest first, since they matter most if the index is stopped or fills up."""
        queued = self._sql.execute("SELECT id, path FROM files WHERE symbols IS NULL ORDER BY id")
        return sorted(queued, key=lambda row: row[1].count("/"))

    def counts(self) -> tuple[int, int]:
        """Of the files that have been parsed, and their symbols."""
        files, symbols = self._sql.execute("SELECT count(symbols), total(symbols) FROM files").fetchone()
        return files, int(symbols)

    def store(self, parsed: "Iterable[tuple[int, list[Definition]]]") -> None:
        with self._sql:
            for file, found in parsed:
                claim = "UPDATE files SET symbols = ? WHERE id = ? AND symbols IS NULL"
                if self._sql.execute(claim, (len(found), file)).rowcount:
                    for each in found:
                        self._add(file, each)

    def _add(self, file: int, each: "Definition") -> None:
        *outer, own = [each.name] if each.kind == "heading" else each.name.split(".")
        key = words.key(own)
        long_key = words.key(outer[-1]) + key if outer else ""
        doc = each.doc.casefold().replace("的", "")
        row = (file, each.line, each.depth, each.kind, each.name, each.signature, key, long_key, doc)
        symbol = self._sql.execute("INSERT INTO symbols VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row).lastrowid
        if runs := words.chinese_runs(f"{own} {doc}"):
            pairs = " ".join(pair for run in runs for pair in words.slices(run, 2))
            self._sql.execute("INSERT INTO chinese (rowid, pairs) VALUES (?, ?)", (symbol, pairs))

    def search(self, query: str, limit: int) -> list[Hit]:
        """A symbol must have every word, and half of the pairs of Chinese characters, in its name or doc comment.

        Some of the words may be in its path instead.
        """
        parts = list(dict.fromkeys(words.words(query)))[:20]
        pairs = [pair for run in words.chinese_runs(query) for pair in words.slices(run, 2) or [run]][:40]
        values = {f"w{number}": part for number, part in enumerate(parts + pairs)}
        if not values:
            return []
        # Words hold no `%` or `_`, and LIKE is much quicker than joining the columns to search them once.
        in_name = [f"(key LIKE :{name} OR long_key LIKE :{name} OR name LIKE :{name})" for name in values]
        anywhere = [f"({test} OR doc LIKE :{name})" for name, test in zip(values, in_name, strict=True)]
        shared = "+".join(anywhere[len(parts) :]) or "0"
        rank = f"""100 * CASE WHEN name = :query THEN 0 WHEN :key IN (key, long_key) THEN 1
            WHEN instr(key, :key) = 1 THEN 2 WHEN instr(key, :key) THEN 3 WHEN {" AND ".join(in_name)} THEN 4 ELSE 5 END
            + 120 * (kind IN ('heading', 'prototype')) - ({shared})"""
        or_in_path = [f"({test} OR path LIKE :w{number})" for number, test in enumerate(anywhere[: len(parts)])]
        tests = " AND ".join([f"({' OR '.join(anywhere)})", *or_in_path, f"{shared} >= {(len(pairs) + 1) // 2}"])
        given = {name: f"%{part}%" for name, part in values.items()} | {"query": query, "key": words.key(query)}
        return self._hits(rank, f"{tests} ORDER BY 7, length(name), path, line LIMIT {limit:d}", given)

    def named(self, key: str, limit: int) -> list[Hit]:
        """Those whose own name has this key, alone or after that of what encloses them."""
        own = self._hits("0", f"key = :key LIMIT {limit:d}", {"key": key})
        return own + self._hits("1", f"long_key = :key AND long_key != '' LIMIT {limit:d}", {"key": key})

    def described(self, run: str, limit: int) -> list[Hit]:
        """Those with these Chinese characters in their name or doc comment."""
        test = f"symbols.id IN (SELECT rowid FROM chinese WHERE chinese MATCH :phrase LIMIT {limit:d})"
        return self._hits("0", test, {"phrase": '"{}"'.format(" ".join(words.slices(run, 2)))})

    def outermost(self, prefix: str, limit: int) -> list[Hit]:
        test = f"depth = 0 AND path >= :prefix AND path < :prefix || char(1114111) ORDER BY path, line LIMIT {limit:d}"
        return self._hits("0", test, {"prefix": prefix})

    def _hits(self, rank: str, test: str, values: dict[str, str]) -> list[Hit]:
        return [Hit(*row) for row in self._sql.execute(_HITS.format(rank) + test, values)]
