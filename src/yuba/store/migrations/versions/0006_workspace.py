"""Branches, folders, the bin, the index for search, uploads and profiles."""

import json

import sqlalchemy as sa
from alembic import op

from yuba.store.passages import MOST_CHARACTERS, indexed
from yuba.store.tables import EDITS_INDEX, PASSAGE_INDEX

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    for column in (
        sa.Column("translate", sa.Text()),
        sa.Column("root_id", sa.Text()),
        sa.Column("lineage", sa.JSON(), nullable=False, server_default="[]"),
        sa.Column("forked_after", sa.Integer(), nullable=False, server_default="0"),
        sa.Column("current_id", sa.Text()),
        sa.Column("pinned", sa.Boolean(), nullable=False, server_default="0"),
        sa.Column("archived", sa.Boolean(), nullable=False, server_default="0"),
        sa.Column("deleted_at", sa.BigInteger()),
        sa.Column("folder_id", sa.Text()),
        sa.Column("auto_title", sa.Boolean(), nullable=False, server_default="0"),
        sa.Column("origin", sa.Text()),
        sa.Column("changed_at", sa.BigInteger(), nullable=False, server_default="0"),
    ):
        op.add_column("conversations", column)
    op.create_index("conversations_by_root", "conversations", ["root_id"])
    op.create_index("conversations_by_origin", "conversations", ["owner_id", "origin"], unique=True)
    op.create_index("conversations_by_change", "conversations", ["owner_id", "changed_at"])
    op.execute(EDITS_INDEX)
    op.create_table(
        "folders", sa.Column("id", sa.Text(), primary_key=True), _owner(), sa.Column("name", sa.Text(), nullable=False)
    )
    op.create_table(
        "uploads",
        sa.Column("id", sa.Text(), primary_key=True),
        _owner(),
        sa.Column("body", sa.Text(), nullable=False),
        sa.Column("size", sa.BigInteger(), nullable=False),
        sa.Column("sent", sa.Boolean(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
    )
    op.create_table("profiles", _owner(primary_key=True), sa.Column("body", sa.Text(), nullable=False))
    passages = op.create_table(
        "passages",
        sa.Column("id", sa.BigInteger().with_variant(sa.Integer(), "sqlite"), primary_key=True),
        _owner(),
        sa.Column("conversation_id", sa.Text(), sa.ForeignKey("conversations.id"), nullable=False),
        sa.Column("seq", sa.Integer(), nullable=False),
        sa.Column("words", sa.Text(), nullable=False),
    )
    op.create_index("passages_by_place", "passages", ["conversation_id", "seq"])
    for statement in PASSAGE_INDEX[op.get_bind().dialect.name]:
        op.execute(statement)
    _fill(op.get_bind(), passages)


def _owner(primary_key: bool = False) -> sa.Column[str]:
    return sa.Column("owner_id", sa.Text(), sa.ForeignKey("users.id"), nullable=False, primary_key=primary_key)


def _fill(connection: sa.Connection, passages: sa.Table) -> None:
    said = sa.text(
        "SELECT seq, body FROM events WHERE conversation_id = :id AND type IN ('user_message', 'assistant_message')"
    )
    for owner_id, each, title in connection.execute(
        sa.text("SELECT owner_id, id, title FROM conversations ORDER BY updated_at")
    ).all():
        texts = {0: title}
        for seq, body in connection.execute(said, {"id": each}):
            parts = (event := json.loads(body)).get("parts", [event | {"type": "text"}])
            texts[seq] = "\n\n".join(part["text"] for part in parts if part["type"] == "text")[:MOST_CHARACTERS]
        common = {"owner_id": owner_id, "conversation_id": each}
        rows = [common | {"seq": seq, "words": indexed(owner_id, seq, text)} for seq, text in sorted(texts.items())]
        connection.execute(passages.insert(), rows)
