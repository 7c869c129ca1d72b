"""What Yuba keeps only to save time, and can fetch or work out again."""

import contextlib
import shutil
from pathlib import Path
from typing import Literal

from msgspec import Struct

from yuba.core.errors import StorageError

CacheName = Literal["prices", "models", "symbols"]
_PATHS: dict[CacheName, str] = {"prices": "cache/prices.json", "models": "cache/models.json", "symbols": "symbols"}


class CacheInfo(Struct):
    name: CacheName
    bytes: int


def listed(home: Path) -> list[CacheInfo]:
    return [CacheInfo(name, size_of(home / path)) for name, path in _PATHS.items()]


def clear(home: Path, name: CacheName) -> None:
    path = home / _PATHS[name]
    try:
        if path.is_dir():
            shutil.rmtree(path)
        else:
            path.unlink(missing_ok=True)
    except OSError as error:
        raise StorageError(f"Cannot clear {path}: {error.strerror}.") from None


def size_of(path: Path) -> int:
    total = 0
    for each in path.rglob("*") if path.is_dir() else [path]:
        with contextlib.suppress(OSError):  # it may go while it is counted
            total += each.stat().st_size if each.is_file() else 0
    return total
