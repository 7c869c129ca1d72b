"""Has documents parsed, a few at a time, and remembers the latest so that paging through one parses it once."""

import asyncio
import hashlib
import sys
import tempfile
import weakref
from pathlib import Path

import msgspec

from yuba.core.errors import BadInput, YubaError
from yuba.workspace.documents import formats, parsing
from yuba.workspace.documents.parsing import Job, Result
from yuba.workspace.documents.shapes import Document, too_much
from yuba.workspace.processes import Launcher

__all__ = ["Job", "read"]
AT_ONCE = 2
LONGEST_S = 60
PLAIN_BYTES = 256 * 1024
"""Text of this size is decoded sooner than a process starts."""
REMEMBERED = 4
REMEMBERED_BYTES = 4 * 1024 * 1024
_turns: weakref.WeakKeyDictionary[Launcher, asyncio.Semaphore] = weakref.WeakKeyDictionary()
_latest: dict[tuple[Job, bytes], bytes] = {}


async def read(launcher: Launcher, job: Job, data: bytes) -> Document:
    """Raises `BadInput`, of a kind that starts with `file_`, if the file cannot be read."""
    if job.media_type == formats.TEXT and len(data) <= PLAIN_BYTES:
        return await asyncio.to_thread(parsing.parse, job, data)
    key = job, await asyncio.to_thread(lambda: hashlib.sha256(data).digest())
    if (packed := _latest.pop(key, None)) is None:
        async with _turns.setdefault(launcher, asyncio.Semaphore(AT_ONCE)):
            packed = await _parse_apart(launcher, job, data)
    if len(packed) <= REMEMBERED_BYTES:
        _latest[key] = packed
        if len(_latest) > REMEMBERED:
            del _latest[next(iter(_latest))]
    result = msgspec.msgpack.decode(packed, type=Result)
    if result.failure:
        raise BadInput(result.failure.message, result.failure.kind)
    assert result.document
    return result.document


async def _parse_apart(launcher: Launcher, job: Job, data: bytes) -> bytes:
    with tempfile.TemporaryDirectory(prefix="yuba-document-") as folder:
        await asyncio.to_thread(Path(folder, "file").write_bytes, data)
        await asyncio.to_thread(Path(folder, "job").write_bytes, msgspec.json.encode(job))
        child = launcher.start([sys.executable, "-P", "-m", parsing.__name__], Path(folder))
        try:
            if not await child.wait(LONGEST_S):
                raise too_much(job.name, f"takes over {LONGEST_S} seconds to read")
        finally:
            await child.stop()
        if (status := child.finished.result()) < 0:
            raise parsing.out_of_memory(job.name)
        if status:
            cause = child.ending.text().strip().rpartition("\n")[2]
            raise YubaError(f"The reader of documents failed: {cause}", "internal")
        return await asyncio.to_thread(Path(folder, "result").read_bytes)
