"""Opens an export, be it a zip, a folder or bare JSON, and streams its conversations one at a time."""

import contextlib
import functools
import io
import json
import re
import shutil
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path, PurePosixPath
from typing import IO, Any

import ijson  # type: ignore[import-untyped]
from msgspec import Struct

from yuba.core.errors import BadInput, TooLarge

MB = 1024 * 1024
LARGEST_CONVERSATION = 256 * MB
LARGEST_ASSET = 64 * MB
_LISTS = re.compile(r"conversations[^/]*\.json$", re.IGNORECASE)
_ASSET = re.compile(r"file[-_][0-9A-Za-z]+")
_WRAPPED = re.compile(r'\{\s*"(conversations|chats)"\s*:\s*\[')
_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")
_ESCAPES = re.compile(r"\\\\|\\ud[89ab]..\\ud[c-f]..|(\\ud[89a-f]..)", re.IGNORECASE)
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, UnicodeError, ijson.JSONError)


class _Member(Struct, frozen=True):
    name: str
    size: int
    open: Callable[[], IO[bytes]]


def unrecognised() -> BadInput:
    return BadInput(
        "This is not an export of ChatGPT, Claude, Open WebUI or Yuba. Choose the zip or the JSON file that they gave.",
        "import_unknown",
    )


def too_large(limit: int) -> TooLarge:
    return TooLarge(
        f"The export is over the limit of {limit // MB:,} MB. Unpack it, and import its JSON files one by one.",
        "import_too_large",
    )


class Archive(contextlib.ExitStack):
    """Everything here blocks."""

    def __init__(self, scratch: Path, limit: int) -> None:
        super().__init__()
        self._scratch, self._limit = scratch, limit
        self._lists: list[_Member] = []
        self._assets: dict[str, _Member] = {}
        self._unpacked = 0
        self._done = 0
        self._reading: IO[bytes] | None = None

    @property
    def share(self) -> float:
        """How much of it has been read."""
        within = self._reading.tell() if self._reading and not self._reading.closed else 0
        return min(1, (self._done + within) / max(1, sum(each.size for each in self._lists)))

    def add(self, source: Path | IO[bytes]) -> None:
        with _explained("The file"):
            members = self._members(source)
            inner = [each for each in members if re.search(r"conversations[^/]*\.zip$", each.name, re.IGNORECASE)]
            for each in inner:  # OpenAI's privacy portal puts the usual zip inside another
                members += self._members(self._copy(each))
        members = [each for each in members if not PurePosixPath(each.name).name.startswith("._")]
        lists = [each for each in members if _LISTS.match(PurePosixPath(each.name).name)]
        self._lists = lists or [each for each in members if each.name.lower().endswith(".json") or not each.name]
        self._assets = {found[0]: each for each in members if (found := _ASSET.match(PurePosixPath(each.name).name))}
        if not self._lists:
            raise unrecognised()
        self._count(sum(each.size for each in self._lists))

    def asset(self, key: str) -> Callable[[], bytes] | None:
        """One of ChatGPT's files, whose names start with their ids."""
        member = self._assets.get(key)
        return functools.partial(self._read, member) if member and member.size <= LARGEST_ASSET else None

    def conversations(self) -> Iterator[Any]:
        for member in sorted(self._lists, key=lambda each: each.name):
            with _explained(member.name or "The file"), member.open() as self._reading:
                text = _Text(self._reading)
                if not text.start.startswith(("[", "{")):
                    raise unrecognised()
                wrapped = _WRAPPED.match(text.start)
                prefix = f"{wrapped[1]}.item" if wrapped else "item" if text.start[0] == "[" else ""
                for each in ijson.items(text, prefix, multiple_values=True):
                    text.taken = 0
                    yield each
            self._done += member.size

    def _members(self, source: Path | IO[bytes]) -> list[_Member]:
        if isinstance(source, Path) and source.is_dir():
            paths = (path for pattern in ("*", "*/*", "*/*/*") for path in source.glob(pattern) if path.is_file())
            return [_Member(str(path), path.stat().st_size, functools.partial(io.FileIO, path)) for path in paths]
        file = self.enter_context(source.open("rb")) if isinstance(source, Path) else source
        size, _, start = file.seek(0, io.SEEK_END), file.seek(0), file.read(2)
        file.seek(0)
        if not size:
            raise BadInput("The file is empty. Download the export again.", "import_damaged")
        if start != b"PK":
            return [_Member("", size, lambda: file)]
        zipped = self.enter_context(zipfile.ZipFile(file))
        if any(each.flag_bits & 1 for each in zipped.infolist()):
            raise BadInput("The zip is encrypted. Unpack it with its password, and import that.", "import_encrypted")
        return [
            _Member(each.filename, each.file_size, functools.partial(zipped.open, each)) for each in zipped.filelist
        ]

    def _copy(self, member: _Member) -> IO[bytes]:
        self._count(member.size)
        copy = self.enter_context(tempfile.TemporaryFile(dir=self._scratch))  # noqa: SIM115 - it closes with this
        with member.open() as packed:
            shutil.copyfileobj(packed, copy)
        return copy

    def _read(self, member: _Member) -> bytes:
        self._count(member.size)
        with _explained(member.name), member.open() as file:
            return file.read()

    def _count(self, size: int) -> None:
        self._unpacked += size
        if self._unpacked > self._limit:
            raise too_large(self._limit)


class _Text:
    """JSON as UTF-8 with no half of a surrogate pair, which exports hold where they cut an emoji in two."""

    def __init__(self, file: IO[bytes]) -> None:
        encoding = json.detect_encoding(file.read(4))
        file.seek(0)
        self._file = io.TextIOWrapper(file, encoding, newline="")
        self.taken = 0
        try:
            self.start = self._ahead = self._chunk(4096).lstrip()
        except UnicodeError:
            file.seek(0)
            if not file.read(4096).lstrip().startswith((b"[", b"{")):
                raise unrecognised() from None
            raise

    def read(self, size: int) -> bytes:
        if not size:
            return b""
        text, self._ahead = self._ahead or self._chunk(size), ""
        return (_ESCAPES.sub(_mended, text) if _SURROGATE.search(text) else text).encode()

    def _chunk(self, size: int) -> str:
        pieces = [self._file.read(size)]
        while True:  # until no escape can be cut in two
            self.taken += len(pieces[-1])
            if self.taken > LARGEST_CONVERSATION:
                raise TooLarge(
                    f"One conversation is over the limit of {LARGEST_CONVERSATION // MB} MB. Export without it.",
                    "import_too_large",
                )
            if "\\" not in pieces[-1][-6:]:
                return "".join(pieces)
            pieces.append(self._file.read(256))


def _mended(match: re.Match[str]) -> str:
    return "\ufffd" if match[1] else match[0]


@contextlib.contextmanager
def _explained(name: str) -> Iterator[None]:
    try:
        yield
    except NotImplementedError:
        raise BadInput("The zip is packed in an unusual way. Unpack it, and import that.", "import_damaged") from None
    except _DAMAGE as error:
        cause = "it is not UTF-8" if isinstance(error, UnicodeError) else str(error).partition("\n")[0].rstrip(". ")
        cause = "the zip has no end" if cause == "File is not a zip file" else cause[:200]
        raise BadInput(
            f"{name} is damaged or cut short ({cause}). Download the export again.", "import_damaged"
        ) from None
