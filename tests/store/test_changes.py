from tests.support.trees import plant, tree
from yuba.runtime import forks
from yuba.store import changes


async def test_changes_rewinds_trust_and_forks_are_stored(chat, provider, workspace, tmp_path):
    provider.may_break = True
    plant(workspace, {".yuba/config.toml": ""})
    before = tree(workspace)
    await chat.slash((await chat.slash("/trust")).choices[0].line)
    await chat.configure(roots={"user": str(tmp_path / "user")}, tools={"grep": False})
    await chat.sh("echo shown; sleep .3; touch $'a\\xff' 中")
    assert await chat.read(lambda tx: changes.last_in(tx, workspace)) == chat.conversation.id
    assert await chat.read(lambda tx: changes.last_in(tx, tmp_path / "w")) is None
    assert len(await chat.read(lambda tx: list(changes.contents_needed(tx)))) == 1

    await chat.slash((await chat.slash("/rewind")).choices[0].line)
    assert tree(workspace) == before
    await chat.slash("/redo")
    source = await chat.now()
    fork = await forks.fork(chat.runtime, source)
    assert (fork.roots, fork.tools, fork.abandoned) == (source.roots, {"grep": False}, source.abandoned)
    await forks.delete(chat.runtime, source)
    assert await chat.read(lambda tx: changes.last_in(tx, workspace)) is None
