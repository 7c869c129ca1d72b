"""What the manager shares with the plain `yuba session` commands."""

from datetime import datetime
from pathlib import Path

from yuba.core.errors import Conflict
from yuba.runtime.moving.export import Format
from yuba.store import search
from yuba.store.database import Tx
from yuba.terminal.text import words


def dated(at: int) -> str:
    return f"{datetime.fromtimestamp(at / 1000):%Y-%m-%d %H:%M}"


def found(tx: Tx, query: str, limit: int) -> list[search.Hit]:
    hits, before = search.find(tx, query, None, limit)
    while before and len(hits) < limit:
        more, before = search.find(tx, query, before, limit - len(hits))
        hits += more
    return hits


def format_of(path: Path | None) -> Format:
    suffix = path.suffix.lower() if path else ""
    return "json" if suffix == ".json" else "html" if suffix in (".html", ".htm") else "markdown"


def save(text: str, path: Path) -> str:
    """Never over another file. Return what to tell the user."""
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except FileExistsError:
        raise Conflict(words("{path} exists already, and was left as it is. Choose another name.", path=path)) from None
    return words("Wrote {path}.", path=path)
