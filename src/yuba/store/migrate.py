"""Brings a database up to this version's schema: backed up first, and all or nothing."""

import logging
from pathlib import Path

from sqlalchemy import Column, Connection, MetaData, String, Table, inspect

from yuba.core.errors import StorageError
from yuba.store.engines import Backend
from yuba.store.tables import metadata

SCRIPTS = Path(__file__).with_name("migrations")
logger = logging.getLogger(__name__)


def migrate(backend: Backend, scripts: Path = SCRIPTS) -> None:
    # A script's name starts with its revision, so an up-to-date database needs no import of Alembic.
    known = sorted(path.name.partition("_")[0] for path in (scripts / "versions").glob("*.py"))
    with backend.engine.connect() as connection:
        if _revision(connection) == known[-1]:
            return
    with backend.migrating() as connection:
        revision = _revision(connection)
        if revision == known[-1]:
            return
        if revision and revision not in known:
            raise StorageError(
                f"The database at {backend.location} was written by a newer Yuba (schema {revision}; this version "
                f"knows up to {known[-1]}). It was not changed. Upgrade Yuba, or use another YUBA_HOME."
            )
        if revision:
            logger.warning("Upgrading the database. The old one is kept in %s.", backend.back_up(connection, revision))
        try:
            if revision is None and scripts == SCRIPTS:
                _create(connection, known[-1])
            else:
                _upgrade(connection, scripts)
        except Exception as error:
            raise StorageError(
                f"Upgrading the database at {backend.location} failed, and it was left as it was, so the "
                f"earlier version of Yuba still opens it. The cause: {error}"
            ) from error


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()


def _create(connection: Connection, revision: str) -> None:
    """A new database needs no Alembic, which would stay in the server's memory. A test holds the two ways equal."""
    metadata.create_all(connection)
    version = Table("alembic_version", MetaData(), Column("version_num", String(32), primary_key=True))
    version.create(connection)
    connection.execute(version.insert(), {"version_num": revision})


def _upgrade(connection: Connection, scripts: Path) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(scripts).replace("%", "%%"))
    command.upgrade(config, "head")
