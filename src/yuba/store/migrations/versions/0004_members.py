"""Invitations, single sign-on, redeem codes and payments."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def _owner() -> sa.Column[str]:
    return sa.Column("owner_id", sa.Text(), sa.ForeignKey("users.id"), nullable=False)


def upgrade() -> None:
    op.add_column("users", sa.Column("email_vouched", sa.Boolean(), nullable=False, server_default="0"))
    op.create_table(
        "identities",
        sa.Column("issuer", sa.Text(), primary_key=True),
        sa.Column("subject", sa.Text(), primary_key=True),
        _owner(),
    )
    op.create_table(
        "invitations",
        sa.Column("id", sa.Text(), primary_key=True),
        _owner(),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("email", sa.Text()),
        sa.Column("note", sa.Text(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("expires_at", sa.BigInteger(), nullable=False),
        sa.Column("revoked_at", sa.BigInteger()),
        sa.Column("used_by", sa.Text()),
    )
    op.create_index("invitations_by_digest", "invitations", ["digest"], unique=True)
    op.create_table(
        "code_batches",
        sa.Column("id", sa.Text(), primary_key=True),
        _owner(),
        sa.Column("name", sa.Text(), nullable=False),
        sa.Column("amount_micro", sa.BigInteger(), nullable=False),
        sa.Column("count", sa.Integer(), nullable=False),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("expires_at", sa.BigInteger()),
        sa.Column("revoked_at", sa.BigInteger()),
    )
    op.create_table(
        "codes",
        sa.Column("id", sa.Text(), primary_key=True),
        _owner(),
        sa.Column("batch_id", sa.Text(), sa.ForeignKey("code_batches.id"), nullable=False),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("hint", sa.Text(), nullable=False),
        sa.Column("revoked_at", sa.BigInteger()),
        sa.Column("redeemed_by", sa.Text()),
        sa.Column("redeemed_at", sa.BigInteger()),
    )
    op.create_index("codes_by_digest", "codes", ["digest"], unique=True)
    op.create_index("codes_by_batch", "codes", ["batch_id", "id"])
    op.create_table(
        "payments",
        sa.Column("id", sa.Text(), primary_key=True),
        _owner(),
        sa.Column("method", sa.Text(), nullable=False),
        sa.Column("currency", sa.Text(), nullable=False),
        sa.Column("amount", sa.BigInteger(), nullable=False),
        sa.Column("credit_micro", sa.BigInteger(), nullable=False),
        sa.Column("status", sa.Text(), nullable=False),
        sa.Column("reference", sa.Text()),
        sa.Column("refunded", sa.BigInteger(), nullable=False),
        sa.Column("disputed", sa.BigInteger(), nullable=False),
        sa.Column("taken_back_micro", sa.BigInteger(), nullable=False),
        sa.Column("shortfall_micro", sa.BigInteger(), nullable=False),
        sa.Column("problem", sa.Text()),
        sa.Column("created_at", sa.BigInteger(), nullable=False),
        sa.Column("paid_at", sa.BigInteger()),
    )
    op.create_index("payments_by_reference", "payments", ["reference"], unique=True)
    op.create_index("payments_by_owner", "payments", ["owner_id", "id"])
    op.create_table(
        "reversals",
        sa.Column("reference", sa.Text(), primary_key=True),
        sa.Column("id", sa.Text(), primary_key=True),
        _owner(),
        sa.Column("kind", sa.Text(), nullable=False),
        sa.Column("amount", sa.BigInteger(), nullable=False),
        sa.Column("at", sa.BigInteger(), nullable=False),
    )
