"""Hashes passwords with Argon2id, off the event loop. Each hash takes 64 MB, so only two are made at once."""

import asyncio
import threading
import unicodedata
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from yuba.core.errors import BadInput, RateLimited

T = TypeVar("T")
SHORTEST, LONGEST = 8, 1024
MOST_WAITING = 100
_workers = ThreadPoolExecutor(2, "yuba-passwords")
_places = threading.BoundedSemaphore(MOST_WAITING)


def check(password: str) -> None:
    if not SHORTEST <= len(password) <= LONGEST or "\0" in password:
        raise BadInput(f"A password is {SHORTEST} to {LONGEST:,} characters long, with no NUL.", "bad_password")


async def hashed(password: str) -> str:
    check(password)
    return await _in_turn(lambda: _hash(password))


async def matches(stored: str | None, password: str) -> bool:
    """It takes as long with nothing stored, so the time does not tell which accounts exist."""
    return await _in_turn(lambda: _verify(stored, password))


def _hash(password: str) -> str:
    from argon2 import PasswordHasher

    return PasswordHasher().hash(_normal(password))


def _verify(stored: str | None, password: str) -> bool:
    from argon2 import PasswordHasher, exceptions

    if stored is None:
        _hash(password)
        return False
    try:
        return PasswordHasher().verify(stored, _normal(password))
    except exceptions.VerifyMismatchError:
        return False


def _normal(password: str) -> bytes:
    """Keyboards differ in how they spell an accent, and an input method may type letters at full width."""
    return unicodedata.normalize("NFKC", password).encode(errors="surrogatepass")


async def _in_turn(work: Callable[[], T]) -> T:
    if not _places.acquire(blocking=False):
        raise RateLimited("Too many passwords are being checked just now. Try again in a moment.", 5)
    started = _workers.submit(work)
    started.add_done_callback(lambda _: _places.release())
    return await asyncio.wrap_future(started)
