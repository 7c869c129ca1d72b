"""Files that a user has sent, to be attached to messages."""

from collections.abc import Sequence

import msgspec
from sqlalchemy import select

from yuba.core.errors import NotFound
from yuba.core.events import Attached
from yuba.store.database import Tx
from yuba.store.tables import uploads


def attach(tx: Tx, upload_ids: Sequence[str], conversation_id: str) -> tuple[Attached, ...]:
    return tuple(get(tx, upload_id) for upload_id in upload_ids)


def get(tx: Tx, upload_id: str) -> Attached:
    body = tx.connection.scalar(select(uploads.c.body).where(tx.owns(uploads), uploads.c.id == upload_id))
    if body is None:
        raise NotFound(f"There is no upload {upload_id}. Attach the file again.")
    return msgspec.json.decode(body, type=Attached)
