"""Which contents of a project's own settings the owner has agreed to."""

from sqlalchemy import select

from yuba.store.database import Tx
from yuba.store.tables import trusted_projects


def digest_of(tx: Tx, folder: str) -> str | None:
    query = select(trusted_projects.c.digest).where(tx.owns(trusted_projects), trusted_projects.c.folder == folder)
    digest: str | None = tx.connection.scalar(query)
    return digest


def set_digest(tx: Tx, folder: str, digest: str | None) -> None:
    tx.lock_owner()
    tx.connection.execute(
        trusted_projects.delete().where(tx.owns(trusted_projects), trusted_projects.c.folder == folder)
    )
    if digest:
        tx.insert(trusted_projects, folder=folder, digest=digest)
