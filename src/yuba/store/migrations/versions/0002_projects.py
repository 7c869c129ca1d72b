"""Changes to files, project settings, and rewinds. A tool's events now name several files, not one."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    for name, kind, default in (
        ("roots", sa.JSON(), "{}"),
        ("scratch", sa.Boolean(), "0"),
        ("plan", sa.Boolean(), "0"),
        ("tools", sa.JSON(), "{}"),
        ("code_hints", sa.Boolean(), "1"),
        ("abandoned", sa.JSON(), "[]"),
    ):
        op.add_column("conversations", sa.Column(name, kind, nullable=False, server_default=default))
    op.create_table(
        "file_changes",
        sa.Column("conversation_id", sa.Text(), sa.ForeignKey("conversations.id"), primary_key=True),
        sa.Column("seq", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("place", sa.Integer(), primary_key=True, autoincrement=False),
        sa.Column("owner_id", sa.Text(), sa.ForeignKey("users.id"), nullable=False),
        sa.Column("run_id", sa.Text()),
        sa.Column("path", sa.LargeBinary(), nullable=False),
        sa.Column("states", sa.Text(), nullable=False),
        sa.Column("uncertain", sa.Boolean(), nullable=False),
        sa.Column("undone_by", sa.Integer()),
        sa.Column("at", sa.BigInteger(), nullable=False),
    )
    op.create_table(
        "writers",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("owner_id", sa.Text(), sa.ForeignKey("users.id"), nullable=False),
        sa.Column("conversation_id", sa.Text(), nullable=False),
        sa.Column("run_id", sa.Text()),
        sa.Column("holder", sa.Text(), nullable=False),
        sa.Column("bases", sa.JSON(), nullable=False),
        sa.Column("overlapped", sa.Boolean(), nullable=False),
        sa.Column("printed", sa.Text()),
    )
    op.create_table(
        "trusted_projects",
        sa.Column("owner_id", sa.Text(), sa.ForeignKey("users.id"), primary_key=True),
        sa.Column("folder", sa.Text(), primary_key=True),
        sa.Column("digest", sa.Text(), nullable=False),
    )
    _list_the_files_of_tool_events()


def _list_the_files_of_tool_events() -> None:
    connection, last = op.get_bind(), ("", 0)
    batch = sa.text(
        "SELECT conversation_id, seq, body FROM events WHERE type IN ('tool_started', 'tool_finished') "
        "AND (conversation_id, seq) > (:conversation, :seq) ORDER BY conversation_id, seq LIMIT 500"
    )
    update = sa.text("UPDATE events SET body = :body WHERE conversation_id = :conversation AND seq = :seq")
    while rows := connection.execute(batch, {"conversation": last[0], "seq": last[1]}).all():
        connection.execute(update, [{"conversation": row[0], "seq": row[1], "body": _listed(row[2])} for row in rows])
        last = (rows[-1][0], rows[-1][1])


def _listed(body: str) -> str:
    event = json.loads(body)
    if event["type"] == "tool_started":
        event["changes"] = [change] if (change := event.pop("change")) else []
    if result := event.get("result", event):
        result["seen"] = [result["seen"]] if result["seen"] else []
    return json.dumps(event, ensure_ascii=False, separators=(",", ":"))
