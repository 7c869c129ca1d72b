import pytest

from tests.store.test_store import new_conversation
from yuba.core.errors import NotFound, TooLarge
from yuba.core.events import Attached
from yuba.core.ids import now
from yuba.core.messages import Extract, Media
from yuba.store import copying, uploads


async def test_blobs_are_freed_once_no_upload_or_conversation_needs_them(database):
    def add(upload_id, blob):
        attached = Attached(upload_id, Media(blob, "text/plain", "a", 30, Extract(f"text of {blob}", 10)))
        return database.write("first", lambda tx: uploads.add(tx, attached, 100))

    await add("sent", "one")
    await add("waiting", "two")
    with pytest.raises(TooLarge):
        await add("too much", "three")
    conversation = await database.write("first", new_conversation)
    await database.write("first", lambda tx: uploads.attach(tx, ["sent"], conversation.id))
    with pytest.raises(NotFound):
        await database.write("second", lambda tx: uploads.withdraw(tx, "waiting"))

    assert await database.survey(lambda connection: uploads.owners_of_older(connection, now() + 1)) == ["first"]
    assert await database.write("first", lambda tx: uploads.drop_older(tx, now() + 1)) == ["text of two", "two"]
    assert await database.write("first", lambda tx: copying.purge(tx, conversation.id)) == ["one", "text of one"]
    assert await database.read("first", lambda tx: uploads.among(tx, ["sent", "waiting"])) == []
