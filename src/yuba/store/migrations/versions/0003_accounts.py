"""Users who sign in, their keys, and wallets."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.add_column("users", sa.Column("email", sa.Text()))
    op.add_column("users", sa.Column("password_hash", sa.Text()))
    op.add_column("users", sa.Column("role", sa.Text(), nullable=False, server_default="admin"))
    op.add_column("users", sa.Column("disabled", sa.Boolean(), nullable=False, server_default="0"))
    op.create_index("users_by_email", "users", ["email"], unique=True)
    for table in ("credentials", "runs", "ledger", "holds"):
        op.add_column(table, sa.Column("key_id", sa.Text()))
    op.add_column("runs", sa.Column("paid", sa.Boolean(), nullable=False, server_default="0"))
    for table, name in (("ledger", "charge_micro"), ("holds", "charge_micro"), ("holds", "plain_tokens")):
        op.add_column(table, sa.Column(name, sa.BigInteger(), nullable=False, server_default="0"))
    op.create_table(
        "keys",
        sa.Column("id", sa.Text(), primary_key=True),
        sa.Column("owner_id", sa.Text(), sa.ForeignKey("users.id"), nullable=False),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("hint", sa.Text(), nullable=False),
        sa.Column("scopes", sa.JSON(), nullable=False),
        sa.Column("expires_at", sa.BigInteger()),
        sa.Column("requests_per_minute", sa.Integer()),
        sa.Column("tokens_per_day", sa.BigInteger()),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("revoked_at", sa.BigInteger()),
        sa.Column("digest", sa.Text(), nullable=False),
    )
    op.create_index("keys_by_digest", "keys", ["digest"], unique=True)
    op.create_table(
        "key_days",
        sa.Column("key_id", sa.Text(), primary_key=True),
        sa.Column("day", sa.Text(), primary_key=True),
        sa.Column("owner_id", sa.Text(), sa.ForeignKey("users.id"), nullable=False),
        sa.Column("calls", sa.BigInteger(), nullable=False),
        sa.Column("tokens", sa.BigInteger(), nullable=False),
        sa.Column("micro", sa.BigInteger(), nullable=False),
    )
    op.create_table(
        "wallets",
        sa.Column("owner_id", sa.Text(), sa.ForeignKey("users.id"), primary_key=True),
        sa.Column("balance_micro", sa.BigInteger(), nullable=False),
    )
    op.create_table(
        "credits",
        sa.Column("reference", sa.Text(), primary_key=True),
        sa.Column("owner_id", sa.Text(), sa.ForeignKey("users.id"), nullable=False),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("amount_micro", sa.BigInteger(), nullable=False),
        sa.Column("note", sa.Text(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
    )
    op.create_index("credits_by_time", "credits", ["owner_id", "at"])
