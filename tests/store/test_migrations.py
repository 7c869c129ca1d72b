import json
import shutil
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import inspect

from yuba.core.errors import StorageError
from yuba.core.events import Configured, FileChange, Seen, ToolFinished, ToolStarted
from yuba.store import conversations, log, search
from yuba.store.database import Tx
from yuba.store.migrate import SCRIPTS, migrate
from yuba.store.tables import events, metadata

HEAD = max(path.name.partition("_")[0] for path in (SCRIPTS / "versions").glob("*.py"))
NEXT = f"""
import sqlalchemy as sa
from alembic import op
revision, down_revision = "9999", "{HEAD}"
def upgrade():
    op.create_table("later", sa.Column("id", sa.Integer))
    op.execute("UPDATE users SET created_at = 2")
"""


def sql(backend, statement):
    with backend.engine.begin() as connection:
        result = connection.exec_driver_sql(statement)
        return result.scalars().all() if result.returns_rows else None


@pytest.fixture
def later_scripts(backend, tmp_path):
    """The scripts of a later version, for a database that this version has written."""
    migrate(backend)
    sql(backend, "INSERT INTO users (id, created_at) VALUES ('someone', 1)")
    scripts = shutil.copytree(SCRIPTS, tmp_path / "scripts")
    (scripts / "versions/9999_later.py").write_text(NEXT)
    return scripts


@pytest.mark.parametrize("step_by_step", [True, False])
def test_the_migrations_build_the_schema_that_the_code_uses(backend, tmp_path, step_by_step):
    migrate(backend, shutil.copytree(SCRIPTS, tmp_path / "scripts") if step_by_step else SCRIPTS)
    assert sql(backend, "SELECT version_num FROM alembic_version") == [HEAD]
    with backend.engine.connect() as connection:
        # Two indexes are written out, and both ways run the same statements.
        options = {"include_name": lambda name, *_: not (name or "").startswith(("passage_index", "edits"))}
        assert compare_metadata(MigrationContext.configure(connection, opts=options), metadata) == []


def test_every_row_has_an_owner():
    assert [name for name, table in metadata.tables.items() if "owner_id" not in table.c] == ["users"]
    assert not any(table.c.owner_id.nullable for table in metadata.tables.values() if "owner_id" in table.c)


def test_an_upgrade_is_backed_up_first(backend, later_scripts, tmp_path, database_url):
    migrate(backend, later_scripts)
    assert sql(backend, "SELECT created_at FROM users") == [2]
    if database_url:
        assert sql(backend, f"SELECT created_at FROM before_upgrade_from_{HEAD}.users") == [1]
    else:
        with closing(sqlite3.connect(tmp_path / f"backups/before-upgrade-from-{HEAD}.db")) as copy:
            assert copy.execute("SELECT created_at FROM users").fetchall() == [(1,)]


def test_a_failed_upgrade_changes_nothing_and_can_be_made_again(backend, later_scripts):
    (later_scripts / "versions/9999_later.py").write_text(NEXT + "    raise OSError('disk full')\n")
    with pytest.raises(StorageError, match=r"left as it was.*disk full"):
        migrate(backend, later_scripts)
    assert not inspect(backend.engine).has_table("later")
    assert sql(backend, "SELECT created_at FROM users") == [1]
    assert sql(backend, "SELECT version_num FROM alembic_version") == [HEAD]

    (later_scripts / "versions/9999_later.py").write_text(NEXT)
    migrate(backend, later_scripts)
    assert inspect(backend.engine).has_table("later")


def test_a_newer_database_is_refused_and_left_alone(backend, later_scripts):
    migrate(backend, later_scripts)
    with pytest.raises(StorageError, match="newer Yuba"):
        migrate(backend)
    assert sql(backend, "SELECT version_num FROM alembic_version") == ["9999"]


def test_several_first_starts_at_once_all_work(yuba):
    with ThreadPoolExecutor() as pool:
        results = list(pool.map(lambda number: yuba("run", "-s", "same", "-m", f"Hi {number}"), range(4)))
    assert [(each.returncode, each.stdout) for each in results] == [(0, "Done.\n")] * 4, [
        each.stderr for each in results
    ]


def test_what_the_first_schema_stored_opens_whole(backend, tmp_path):
    first = shutil.copytree(SCRIPTS, tmp_path / "first", ignore=shutil.ignore_patterns("000[2-9]*", "00[1-9]*"))
    migrate(backend, first)
    sql(backend, "INSERT INTO users VALUES ('me', 1)")
    sql(backend, "INSERT INTO agents VALUES ('agent', 'me', 'Yuba', '', true, 1)")
    sql(
        backend,
        "INSERT INTO conversations VALUES ('c', 'me', 'agent', NULL, '旧', NULL, '/w', 'ask', NULL, false, 4, 1, 1)",
    )
    seen = {"path": "/w/名", "digest": "b", "first": 1, "last": None}
    finished = {"type": "tool_finished", "call_id": "1", "outcome": "ok", "text": "好", "seen": seen, "media": []}
    old = [
        {"type": "configured", "title": "旧", "model": None, "workspace": "/w", "mode": "ask"},
        {
            "type": "tool_started",
            "call_id": "1",
            "change": {"path": "/w/名", "before": "a", "after": "b"},
            "result": finished,
        },
        {"type": "tool_started", "call_id": "2", "change": None, "result": None},
        finished | {"seen": None},
    ]
    with backend.engine.begin() as connection:
        for seq, event in enumerate(old, 1):
            row = {"seq": seq, "type": event["type"], "body": json.dumps(event | {"seq": seq})}
            connection.execute(events.insert(), row | {"conversation_id": "c", "owner_id": "me"})

    migrate(backend)
    with backend.engine.connect() as connection:
        conversation, stored = conversations.get(Tx(connection, "me"), "c"), log.after(Tx(connection, "me"), "c", 0)
    assert conversations.settings_of(conversation) == Configured("旧", None, "/w", "ask")
    assert stored == [
        Configured("旧", None, "/w", "ask", seq=1),
        ToolStarted(
            "1", (FileChange("/w/名", "a", "b"),), ToolFinished("1", "ok", "好", seen=(Seen("/w/名", "b"),)), seq=2
        ),
        ToolStarted("2", seq=3),
        ToolFinished("1", "ok", "好", seq=4),
    ]


def test_what_was_said_before_there_was_search_is_found(backend, tmp_path):
    earlier = shutil.copytree(SCRIPTS, tmp_path / "scripts", ignore=shutil.ignore_patterns("000[6-9]*", "00[1-9]*"))
    migrate(backend, earlier)
    sql(backend, "INSERT INTO users (id, created_at) VALUES ('u', 1)")
    sql(backend, "INSERT INTO agents VALUES ('a', 'u', 'Yuba', '', true, 1)")
    columns = "id, owner_id, agent_id, title, workspace, mode, search, last_seq, created_at, updated_at"
    sql(backend, f"INSERT INTO conversations ({columns}) VALUES ('c', 'u', 'a', '部署', '/', 'ask', false, 1, 1, 1)")
    body = '{"type": "user_message", "text": "明天部署", "seq": 1}'
    sql(backend, f"INSERT INTO events VALUES ('c', 1, 'u', 'user_message', '{body}')")
    migrate(backend)
    with backend.engine.connect() as connection:
        assert [hit.message for hit in search.find(Tx(connection, "u"), "署", None, 9)[0]] == [None, 1]
