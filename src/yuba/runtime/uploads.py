"""Takes in a file to attach, says what a model would get of it, and clears away those that were never sent."""

import asyncio
import contextlib
import functools
import unicodedata
from collections.abc import Callable, Sequence
from pathlib import Path

from yuba.agent.attachments import Fit, fit_of, fitted
from yuba.agent.services import Services
from yuba.core.errors import BadInput, TooLarge, YubaError
from yuba.core.events import Attached
from yuba.core.ids import new_id, now
from yuba.core.messages import Extract, Media, Scan
from yuba.core.tasks import uninterrupted
from yuba.store import blobs, uploads
from yuba.store.database import Tx
from yuba.workspace.documents import formats
from yuba.workspace.documents.shapes import corrupt

MAX_UPLOAD_BYTES = 64 * 1024 * 1024
LONGEST_NAME = 200
WAITING_DAYS = 30
FIRST_LOOK_S = 5


def too_large(name: str) -> TooLarge:
    message = f"{name} is over the limit of {MAX_UPLOAD_BYTES >> 20} MB. Make a smaller copy, or split it."
    return TooLarge(message, "file_too_large")


def read_local(path: Path) -> bytes:
    """For the terminal and other programs on this machine. No request may name a path."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_UPLOAD_BYTES + 1)
    except OSError as error:
        raise BadInput(f"Cannot read {path}: {error.strerror}.") from None
    if len(data) > MAX_UPLOAD_BYTES:
        raise BadInput(str(too_large(path.name)), "file_too_large")
    return data


async def upload_local(services: Services, owner_id: str, paths: Sequence[Path]) -> list[Attached]:
    """All of them, or none."""
    done: list[Attached] = []
    try:
        for path in paths:
            done.append(await upload(services, owner_id, path.name, await asyncio.to_thread(read_local, path)))
    except BaseException:
        for each in done:
            await uninterrupted(withdraw(services, owner_id, each.id))
        raise
    return done


async def upload(services: Services, owner_id: str, name: str, data: bytes) -> Attached:
    """A document is read now, so that a bad one is refused while the user can still do something about it."""
    name = _tidy(name)
    if not data:
        raise BadInput(f"{name} is empty. If it is still being saved or downloaded, wait for that.", "file_empty")
    media_type, document = await asyncio.to_thread(formats.identify, name, data), None
    if not formats.is_media(media_type):
        from yuba.workspace.documents import reader

        async with services.lock_for(f"documents of {owner_id}"):  # so that nobody takes every turn
            document = await reader.read(services.launcher, reader.Job(name, media_type, scans=True), data)
    elif formats.is_cut_short(media_type, data):
        raise corrupt(name)
    contents: dict[str, bytes] = {}

    def kept(content: bytes) -> tuple[str, int]:
        contents[digest := blobs.digest_of(content)] = content
        return digest, len(content)

    def describe() -> Media:
        extract = None
        if document:
            scans = tuple(Scan(page, *kept(picture)) for page, picture in document.pictures.items())
            pages = len(document.sections) if document.unit == "page" else 0
            extract = Extract(*kept(document.text.encode()), pages, document.unreadable, scans)
        return Media(kept(data)[0], media_type, name, len(data), extract)

    attached = Attached(new_id("upload"), await asyncio.to_thread(describe))
    most = services.config.latest.settings.member_disk_mb << 20 if await services.is_member(owner_id) else None
    # The row comes first, so that no crash leaves a file which nothing would ever clear away.
    await services.database.write(owner_id, lambda tx: uploads.add(tx, attached, most))
    for content in contents.values():
        await asyncio.to_thread(services.blobs.put, owner_id, content)
    return attached


async def fits(services: Services, owner_id: str, upload_ids: Sequence[str], model: str | None) -> list[Fit]:
    """If they were sent together. An upload that has gone is left out."""
    config = services.config.current()
    reference = config.usable_model(model)
    found = await services.database.read(owner_id, lambda tx: uploads.among(tx, upload_ids))
    target = services.router.target(config, reference)
    return [fit_of(each, target) for each in fitted(found, services.router.facts(config, reference).window)]


async def withdraw(services: Services, owner_id: str, upload_id: str) -> None:
    await _drop(services, owner_id, lambda tx: uploads.withdraw(tx, upload_id))


async def collect(services: Services) -> None:
    before = now() - WAITING_DAYS * 86_400_000
    for owner_id in await services.database.survey(functools.partial(uploads.owners_of_older, before=before)):
        await _drop(services, owner_id, functools.partial(uploads.drop_older, before=before))


async def keep_collecting(services: Services) -> None:
    while True:
        await asyncio.sleep(FIRST_LOOK_S)
        with contextlib.suppress(YubaError, OSError):  # it is tried again
            await collect(services)
        await asyncio.sleep(3600)


async def _drop(services: Services, owner_id: str, job: Callable[[Tx], list[str]]) -> None:
    for digest in await services.database.write(owner_id, job):
        await asyncio.to_thread(services.blobs.path_of(owner_id, digest).unlink, missing_ok=True)


def _tidy(name: str) -> str:
    """With no folder and nothing invisible. A long one keeps its end, which says what it is."""
    spaced = " ".join(unicodedata.normalize("NFC", name).replace("\\", "/").rpartition("/")[2].split())
    name = "".join(filter(str.isprintable, spaced)) or "file"
    return name if len(name) <= LONGEST_NAME else f"{name[: LONGEST_NAME - 21]}…{name[-20:]}"
