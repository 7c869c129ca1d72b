"""The schema. Every row but a user's has an owner, and times are milliseconds since 1970."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Connection,
    ForeignKey,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
    event,
)

metadata = MetaData()


def _owner(primary_key: bool = False) -> Column[str]:
    return Column("owner_id", Text, ForeignKey("users.id"), nullable=False, primary_key=primary_key)


users = Table(
    "users",
    metadata,
    Column("id", Text, primary_key=True),
    Column("created_at", BigInteger, nullable=False),
    Column("email", Text),
    Column("password_hash", Text),
    Column("role", Text, nullable=False, server_default="admin"),
    Column("disabled", Boolean, nullable=False, server_default="0"),
    Column("email_vouched", Boolean, nullable=False, server_default="0"),
    Index("users_by_email", "email", unique=True),
)

credentials = Table(
    "credentials",
    metadata,
    Column("digest", Text, primary_key=True),
    _owner(),
    Column("kind", Text, nullable=False),
    Column("expires_at", BigInteger, nullable=False),
    Column("key_id", Text),
)

agents = Table(
    "agents",
    metadata,
    Column("id", Text, primary_key=True),
    _owner(),
    Column("name", Text, nullable=False),
    Column("instructions", Text, nullable=False),
    Column("is_default", Boolean, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Index("agents_by_name", "owner_id", "name", unique=True),
)

conversations = Table(
    "conversations",
    metadata,
    Column("id", Text, primary_key=True),
    _owner(),
    Column("agent_id", Text, ForeignKey("agents.id"), nullable=False),
    Column("name", Text),
    Column("title", Text, nullable=False),
    Column("model", Text),
    Column("workspace", Text, nullable=False),
    Column("mode", Text, nullable=False),
    Column("thinking", Text),
    Column("search", Boolean, nullable=False),
    Column("last_seq", Integer, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("updated_at", BigInteger, nullable=False),
    Column("roots", JSON, nullable=False, server_default="{}"),
    Column("scratch", Boolean, nullable=False, server_default="0"),
    Column("plan", Boolean, nullable=False, server_default="0"),
    Column("tools", JSON, nullable=False, server_default="{}"),
    Column("code_hints", Boolean, nullable=False, server_default="1"),
    Column("abandoned", JSON, nullable=False, server_default="[]"),
    Column("translate", Text),
    Column("root_id", Text),
    Column("lineage", JSON, nullable=False, server_default="[]"),
    Column("forked_after", Integer, nullable=False, server_default="0"),
    Column("current_id", Text),
    Column("pinned", Boolean, nullable=False, server_default="0"),
    Column("archived", Boolean, nullable=False, server_default="0"),
    Column("deleted_at", BigInteger),
    Column("folder_id", Text),
    Column("auto_title", Boolean, nullable=False, server_default="0"),
    Column("origin", Text),
    Column("changed_at", BigInteger, nullable=False, server_default="0"),
    Index("conversations_by_root", "root_id"),
    Index("conversations_by_origin", "owner_id", "origin", unique=True),
    Index("conversations_by_change", "owner_id", "changed_at"),
    Index("conversations_by_name", "owner_id", "name", unique=True),
    Index("conversations_by_time", "owner_id", "updated_at", "id"),
)

events = Table(
    "events",
    metadata,
    Column("conversation_id", Text, ForeignKey("conversations.id"), primary_key=True),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    _owner(),
    Column("type", Text, nullable=False),
    Column("body", Text, nullable=False),
)
EDITS_INDEX = "CREATE INDEX edits ON events (conversation_id, seq) WHERE type = 'edited'"
"""Written out, since declaring it would import every dialect that it names at each start."""

folders = Table(
    "folders", metadata, Column("id", Text, primary_key=True), _owner(), Column("name", Text, nullable=False)
)

uploads = Table(
    "uploads",
    metadata,
    Column("id", Text, primary_key=True),
    _owner(),
    Column("body", Text, nullable=False),
    Column("size", BigInteger, nullable=False),
    Column("sent", Boolean, nullable=False),
    Column("created_at", BigInteger, nullable=False),
)

profiles = Table("profiles", metadata, _owner(primary_key=True), Column("body", Text, nullable=False))

passages = Table(
    "passages",
    metadata,
    Column("id", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
    _owner(),
    Column("conversation_id", Text, ForeignKey("conversations.id"), nullable=False),
    Column("seq", Integer, nullable=False),
    Column("words", Text, nullable=False),
    Index("passages_by_place", "conversation_id", "seq"),
)
PASSAGE_INDEX = {
    "sqlite": (
        "CREATE VIRTUAL TABLE passage_index USING fts5"
        "(words, content=passages, content_rowid=id, tokenize=ascii, columnsize=0, prefix=3)",
        "CREATE TRIGGER passage_added AFTER INSERT ON passages BEGIN "
        "INSERT INTO passage_index (rowid, words) VALUES (new.id, new.words); END",
        "CREATE TRIGGER passage_removed AFTER DELETE ON passages BEGIN "
        "INSERT INTO passage_index (passage_index, rowid, words) VALUES ('delete', old.id, old.words); END",
    ),
    "postgresql": (
        "CREATE INDEX passage_index ON passages USING gin (array_to_tsvector(string_to_array(words, ' ')))",
    ),
}


@event.listens_for(metadata, "after_create")
def _add_indexes(created: MetaData, connection: Connection, **_: object) -> None:
    for statement in (EDITS_INDEX, *PASSAGE_INDEX[connection.dialect.name]):
        connection.exec_driver_sql(statement)


runs = Table(
    "runs",
    metadata,
    Column("id", Text, primary_key=True),
    _owner(),
    Column("conversation_id", Text, ForeignKey("conversations.id"), nullable=False),
    Column("agent_id", Text, ForeignKey("agents.id"), nullable=False),
    Column("parent_id", Text, ForeignKey("runs.id")),
    Column("root_id", Text, nullable=False),
    Column("first_seq", Integer, nullable=False),
    Column("status", Text, nullable=False),
    Column("error_kind", Text),
    Column("error_message", Text),
    Column("origin", Text, nullable=False),
    Column("holder", Text),
    Column("crashes", Integer, nullable=False),
    Column("token_cap", BigInteger, nullable=False),
    Column("tokens_spent", BigInteger, nullable=False),
    Column("micro_cap", BigInteger),
    Column("micro_spent", BigInteger, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("updated_at", BigInteger, nullable=False),
    Column("key_id", Text),
    Column("paid", Boolean, nullable=False, server_default="0"),
    Index("runs_by_conversation", "conversation_id", "status"),
    Index("runs_by_status", "status"),
)

receipts = Table(
    "receipts",
    metadata,
    _owner(primary_key=True),
    Column("key", Text, primary_key=True),
    Column("fingerprint", Text, nullable=False),
    Column("run_id", Text, ForeignKey("runs.id"), nullable=False),
    Column("created_at", BigInteger, nullable=False),
)

# A charge outlives what it was for, so its conversation and run are not foreign keys.
ledger = Table(
    "ledger",
    metadata,
    Column("id", Text, primary_key=True),
    _owner(),
    Column("conversation_id", Text),
    Column("run_id", Text),
    Column("agent_id", Text),
    Column("provider", Text, nullable=False),
    Column("model", Text, nullable=False),
    Column("purpose", Text, nullable=False),
    Column("ending", Text, nullable=False),
    Column("fresh", BigInteger, nullable=False),
    Column("cache_read", BigInteger, nullable=False),
    Column("cache_write", BigInteger, nullable=False),
    Column("output", BigInteger, nullable=False),
    Column("estimated", Boolean, nullable=False),
    Column("cost_micro", BigInteger),
    Column("duration_ms", Integer, nullable=False),
    Column("at", BigInteger, nullable=False),
    Column("key_id", Text),
    Column("charge_micro", BigInteger, nullable=False, server_default="0"),
    Index("ledger_by_run", "run_id"),
    Index("ledger_by_time", "owner_id", "at"),
)

daily_totals = Table(
    "daily_totals",
    metadata,
    _owner(primary_key=True),
    Column("day", Text, primary_key=True),
    Column("tokens", BigInteger, nullable=False),
    Column("micro", BigInteger, nullable=False),
)

holds = Table(
    "holds",
    metadata,
    Column("run_id", Text, primary_key=True),
    _owner(),
    Column("root_id", Text, nullable=False),
    Column("conversation_id", Text, nullable=False),
    Column("holder", Text, nullable=False),
    Column("tokens", BigInteger, nullable=False),
    Column("micro", BigInteger, nullable=False),
    Column("progress", Text, nullable=False),
    Column("key_id", Text),
    Column("charge_micro", BigInteger, nullable=False, server_default="0"),
    Column("plain_tokens", BigInteger, nullable=False, server_default="0"),
)

blob_references = Table(
    "blob_references",
    metadata,
    _owner(primary_key=True),
    Column("digest", Text, primary_key=True),
    Column("conversation_id", Text, ForeignKey("conversations.id"), primary_key=True),
)

file_changes = Table(
    "file_changes",
    metadata,
    Column("conversation_id", Text, ForeignKey("conversations.id"), primary_key=True),
    Column("seq", Integer, primary_key=True, autoincrement=False),
    Column("place", Integer, primary_key=True, autoincrement=False),
    _owner(),
    Column("run_id", Text),
    Column("path", LargeBinary, nullable=False),
    Column("states", Text, nullable=False),
    Column("uncertain", Boolean, nullable=False),
    Column("undone_by", Integer),
    Column("at", BigInteger, nullable=False),
)

writers = Table(
    "writers",
    metadata,
    Column("id", Text, primary_key=True),
    _owner(),
    Column("conversation_id", Text, nullable=False),
    Column("run_id", Text),
    Column("holder", Text, nullable=False),
    Column("bases", JSON, nullable=False),
    Column("overlapped", Boolean, nullable=False),
    Column("printed", Text),
)

trusted_projects = Table(
    "trusted_projects",
    metadata,
    _owner(primary_key=True),
    Column("folder", Text, primary_key=True),
    Column("digest", Text, nullable=False),
)

keys = Table(
    "keys",
    metadata,
    Column("id", Text, primary_key=True),
    _owner(),
    Column("name", Text, nullable=False),
    Column("hint", Text, nullable=False),
    Column("scopes", JSON, nullable=False),
    Column("expires_at", BigInteger),
    Column("requests_per_minute", Integer),
    Column("tokens_per_day", BigInteger),
    Column("created_at", BigInteger, nullable=False),
    Column("revoked_at", BigInteger),
    Column("digest", Text, nullable=False),
    Index("keys_by_digest", "digest", unique=True),
)

key_days = Table(
    "key_days",
    metadata,
    Column("key_id", Text, primary_key=True),
    Column("day", Text, primary_key=True),
    _owner(),
    Column("calls", BigInteger, nullable=False),
    Column("tokens", BigInteger, nullable=False),
    Column("micro", BigInteger, nullable=False),
)

wallets = Table(
    "wallets",
    metadata,
    _owner(primary_key=True),
    Column("balance_micro", BigInteger, nullable=False),
)

credits = Table(
    "credits",
    metadata,
    Column("reference", Text, primary_key=True),
    _owner(),
    Column("kind", Text, nullable=False),
    Column("amount_micro", BigInteger, nullable=False),
    Column("note", Text, nullable=False),
    Column("at", BigInteger, nullable=False),
    Index("credits_by_time", "owner_id", "at"),
)

identities = Table(
    "identities",
    metadata,
    Column("issuer", Text, primary_key=True),
    Column("subject", Text, primary_key=True),
    _owner(),
)

# An invitation or a redeem code is owned by the admin who made it.
invitations = Table(
    "invitations",
    metadata,
    Column("id", Text, primary_key=True),
    _owner(),
    Column("digest", Text, nullable=False),
    Column("email", Text),
    Column("note", Text, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("expires_at", BigInteger, nullable=False),
    Column("revoked_at", BigInteger),
    Column("used_by", Text),
    Index("invitations_by_digest", "digest", unique=True),
)

code_batches = Table(
    "code_batches",
    metadata,
    Column("id", Text, primary_key=True),
    _owner(),
    Column("name", Text, nullable=False),
    Column("amount_micro", BigInteger, nullable=False),
    Column("count", Integer, nullable=False),
    Column("created_at", BigInteger, nullable=False),
    Column("expires_at", BigInteger),
    Column("revoked_at", BigInteger),
)

codes = Table(
    "codes",
    metadata,
    Column("id", Text, primary_key=True),
    _owner(),
    Column("batch_id", Text, ForeignKey("code_batches.id"), nullable=False),
    Column("digest", Text, nullable=False),
    Column("hint", Text, nullable=False),
    Column("revoked_at", BigInteger),
    Column("redeemed_by", Text),
    Column("redeemed_at", BigInteger),
    Index("codes_by_digest", "digest", unique=True),
    Index("codes_by_batch", "batch_id", "id"),
)

payments = Table(
    "payments",
    metadata,
    Column("id", Text, primary_key=True),
    _owner(),
    Column("method", Text, nullable=False),
    Column("currency", Text, nullable=False),
    Column("amount", BigInteger, nullable=False),
    Column("credit_micro", BigInteger, nullable=False),
    Column("status", Text, nullable=False),
    Column("reference", Text),
    Column("refunded", BigInteger, nullable=False),
    Column("disputed", BigInteger, nullable=False),
    Column("taken_back_micro", BigInteger, nullable=False),
    Column("shortfall_micro", BigInteger, nullable=False),
    Column("problem", Text),
    Column("created_at", BigInteger, nullable=False),
    Column("paid_at", BigInteger),
    Index("payments_by_reference", "reference", unique=True),
    Index("payments_by_owner", "owner_id", "id"),
)

# News of a refund can come before it is known whose payment it was, so the home's owner owns these.
reversals = Table(
    "reversals",
    metadata,
    Column("reference", Text, primary_key=True),
    Column("id", Text, primary_key=True),
    _owner(),
    Column("kind", Text, nullable=False),
    Column("amount", BigInteger, nullable=False),
    Column("at", BigInteger, nullable=False),
)

webhooks = Table(
    "webhooks",
    metadata,
    Column("id", Text, primary_key=True),
    _owner(),
    Column("url", Text, nullable=False),
    Column("events", JSON, nullable=False),
    Column("created_at", BigInteger, nullable=False),
)

deliveries = Table(
    "deliveries",
    metadata,
    Column("id", Text, primary_key=True),
    _owner(),
    Column("webhook_id", Text, ForeignKey("webhooks.id"), nullable=False),
    Column("body", Text, nullable=False),
    Column("attempts", Integer, nullable=False),
    Column("due_at", BigInteger),
    Column("delivered", Boolean, nullable=False),
    Column("problem", Text),
    Column("created_at", BigInteger, nullable=False),
    Index("deliveries_by_due", "due_at"),
    Index("deliveries_by_webhook", "webhook_id", "created_at"),
)

replays = Table(
    "replays",
    metadata,
    Column("id", Text, primary_key=True),
    _owner(),
    Column("fingerprint", Text, nullable=False),
    Column("holder", Text, nullable=False),
    Column("reply", LargeBinary),
    Column("created_at", BigInteger, nullable=False),
    Index("replays_by_time", "owner_id", "created_at"),
)
