"""Parses one file, as a process of its own: a bad file can then crash, hang or exhaust only that.

Its folder holds `job` and `file`, and it leaves the document, or why there is none, in `result`.
"""

import contextlib
import gc
import os
import resource
from pathlib import Path

import msgspec
from msgspec import Struct

from yuba.core.errors import BadInput, Failure
from yuba.core.text import decode
from yuba.workspace.documents import formats
from yuba.workspace.documents.shapes import MAX_CHARACTERS, Document, Section, corrupt, too_much

MEMORY_BYTES = 2 * 1024**3


class Job(Struct, frozen=True):
    name: str
    media_type: str
    scans: bool = False
    page: int | None = None


class Result(Struct, frozen=True):
    document: Document | None = None
    failure: Failure | None = None


def parse(job: Job, data: bytes) -> Document:
    if job.media_type == formats.TEXT:
        if (decoded := decode(data)).is_binary or formats.is_named_as_binary(job.name):
            raise formats.unsupported(job.name, data)
        return Document(None, [Section(decoded.plain)])
    if job.media_type == formats.PDF:
        from yuba.workspace.documents import pdf

        return pdf.read(job.name, data, scans=job.scans, page=job.page)
    if job.media_type == formats.WORD:
        from yuba.workspace.documents import word

        return word.read(data)
    if job.media_type == formats.SLIDES:
        from yuba.workspace.documents import slides

        return slides.read(data)
    from yuba.workspace.documents import sheets

    return sheets.read(job.name, data, job.media_type)


def out_of_memory(name: str) -> BadInput:
    return too_much(name, f"needs over {MEMORY_BYTES >> 30} GB of memory to read, or is damaged")


def _attempt(job: Job, data: bytes) -> Result:
    try:
        document = parse(job, data)
        if sum(len(each.text) for each in document.sections) > MAX_CHARACTERS:
            raise too_much(job.name, f"holds over {MAX_CHARACTERS:,} characters")
    except BadInput as error:
        return Result(failure=error.failure)
    except MemoryError:
        return Result(failure=out_of_memory(job.name).failure)
    except ImportError:
        raise
    except BaseException:  # noqa: BLE001  # each parser fails in its own ways, and a panic in Rust is no Exception
        return Result(failure=corrupt(job.name).failure)
    return Result(document)


if __name__ == "__main__":
    os.nice(5)
    gc.disable()  # a parser's tree is all in use until the end
    for limit, most in ((resource.RLIMIT_AS, MEMORY_BYTES), (resource.RLIMIT_CORE, 0)):
        with contextlib.suppress(ValueError, OSError):  # it is lower already, or this system has no such limit
            resource.setrlimit(limit, (most, most))
    outcome = _attempt(msgspec.json.decode(Path("job").read_bytes(), type=Job), Path("file").read_bytes())
    Path("result").write_bytes(msgspec.msgpack.encode(outcome))
    os._exit(0)
