"""Attachments and large outputs, kept per owner in files that are named after their content."""

import hashlib
from collections.abc import Iterable
from pathlib import Path

from sqlalchemy import select

from yuba.core.errors import NotFound, StorageError
from yuba.store.database import Tx
from yuba.store.tables import blob_references


class Blobs:
    def __init__(self, folder: Path) -> None:
        self._folder = folder

    def put(self, owner_id: str, data: bytes) -> str:
        """Store the bytes and return their id. They can be read once `refer` has been committed."""
        digest = digest_of(data)
        path = self.path_of(owner_id, digest)
        try:
            path.parent.mkdir(0o700, parents=True, exist_ok=True)
            if not path.exists() or path.stat().st_size != len(data):
                path.write_bytes(data)
        except OSError as error:
            raise StorageError(f"Cannot write in {self._folder}: {error.strerror}. Make room, then continue.") from None
        return digest

    @staticmethod
    def refer(tx: Tx, digest: str, conversation_id: str) -> None:
        if conversation_id not in _referrers(tx, digest):
            tx.insert(blob_references, digest=digest, conversation_id=conversation_id)

    def locate(self, tx: Tx, digest: str) -> Path:
        if not _referrers(tx, digest):
            raise NotFound(f"There is no saved output {digest}. Copy the id exactly as it was given.")
        return self.path_of(tx.owner_id, digest)

    def path_of(self, owner_id: str, digest: str) -> Path:
        """For an id from the owner's own log. One from anywhere else goes through `locate`."""
        return self._folder / owner_id / digest


def digest_of(data: bytes) -> str:
    """96 bits are plenty within one owner's blobs, and a model has to copy the id."""
    return hashlib.sha256(data).hexdigest()[:24]


def unreferred(tx: Tx, digests: Iterable[str]) -> set[str]:
    return {digest for digest in set(digests) if not _referrers(tx, digest)}


def _referrers(tx: Tx, digest: str) -> list[str]:
    query = select(blob_references.c.conversation_id).where(
        tx.owns(blob_references), blob_references.c.digest == digest
    )
    return list(tx.connection.scalars(query))
