"""The folders in which a user files conversations."""

from msgspec import Struct
from sqlalchemy import select

from yuba.core.errors import BadInput, Conflict, NotFound
from yuba.core.ids import new_id, now
from yuba.core.words import folded
from yuba.store.database import Tx
from yuba.store.tables import conversations, folders

MOST_FOLDERS = 500


class ConversationFolder(Struct, frozen=True):
    id: str
    name: str


def every(tx: Tx) -> list[ConversationFolder]:
    rows = tx.connection.execute(select(folders.c.id, folders.c.name).where(tx.owns(folders)))
    return sorted((ConversationFolder(*row) for row in rows), key=lambda each: folded(each.name))


def get(tx: Tx, folder_id: str) -> ConversationFolder:
    if found := next((each for each in every(tx) if each.id == folder_id), None):
        return found
    raise NotFound(f"There is no folder {folder_id}. It may have been deleted elsewhere.")


def create(tx: Tx, name: str) -> ConversationFolder:
    made = ConversationFolder(new_id("fold"), _free(tx, name))
    if len(every(tx)) >= MOST_FOLDERS:
        raise Conflict(f"There are {MOST_FOLDERS} folders already. Delete one first.")
    tx.insert(folders, id=made.id, name=made.name)
    return made


def rename(tx: Tx, folder_id: str, name: str) -> ConversationFolder:
    renamed = ConversationFolder(get(tx, folder_id).id, _free(tx, name, folder_id))
    tx.connection.execute(folders.update().where(folders.c.id == folder_id), {"name": renamed.name})
    return renamed


def delete(tx: Tx, folder_id: str) -> None:
    """Its conversations go back to the list."""
    tx.lock_owner()
    filed = conversations.c.folder_id == get(tx, folder_id).id
    tx.connection.execute(conversations.update().where(filed), {"folder_id": None, "changed_at": now()})
    tx.connection.execute(folders.delete().where(folders.c.id == folder_id))


def _free(tx: Tx, name: str, own_id: str = "") -> str:
    tx.lock_owner()
    if not (name := name.strip()):
        raise BadInput("A folder needs a name.")
    if any(each.name.casefold() == name.casefold() and each.id != own_id for each in every(tx)):
        raise Conflict(f"There is a folder {name} already. Choose another name.", "name_taken")
    return name
