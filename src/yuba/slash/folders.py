"""Commands that choose where the agent works: the workspace, further roots, and a scratch copy."""

from pathlib import Path

from yuba.core.errors import BadInput, Conflict, NotFound
from yuba.runtime.files.scratch import Scratch
from yuba.slash.calls import Caller, Choice, SlashReply, unquoted
from yuba.slash.changes import described, restored
from yuba.store.conversations import Conversation


async def workspace(caller: Caller, arguments: str) -> SlashReply:
    conversation = await caller.conversation()
    if arguments:
        conversation = await caller.configure(workspace=_folder(conversation, arguments))
    return SlashReply(text=caller.say("Workspace: {folder}", folder=conversation.workspace), rows=_roots(conversation))


async def roots(caller: Caller, arguments: str) -> SlashReply:
    conversation = await caller.conversation()
    match arguments.split(maxsplit=2):
        case ["add", name, folder]:
            conversation = await caller.configure(roots=conversation.roots | {name: _folder(conversation, folder)})
        case ["remove", name] if name in conversation.roots:
            conversation = await caller.configure(
                roots={key: path for key, path in conversation.roots.items() if key != name}
            )
        case ["remove", name]:
            raise NotFound(caller.say("There is no root named {name}. /roots lists them.", name=name))
        case [_, *_]:
            raise BadInput(caller.say("Write /roots add NAME FOLDER or /roots remove NAME."))
    hint = "" if conversation.roots else caller.say("There are no further roots. Add one with /roots add NAME FOLDER.")
    return SlashReply(text=hint, rows=_roots(conversation))


async def workspace_mode(caller: Caller, arguments: str) -> SlashReply:
    say = caller.say
    meanings = {
        "project": say("The agent changes the project itself."),
        "scratch": say("The agent works on a copy. Review it with /diff, then /apply or /discard."),
    }
    if arguments:
        await caller.configure(scratch=caller.one_of(arguments, *meanings) == "scratch")
    conversation = await caller.conversation()
    now = "scratch" if conversation.scratch else "project"
    choices = [Choice(name, f"/workspace-mode {name}", meaning, name == now) for name, meaning in meanings.items()]
    text = meanings[now]
    if now == "project" and (await Scratch(caller.runtime, conversation).review()).total:
        text += "\n" + say("The scratch copy still has changes. Use /apply or /discard.")
    elif (
        now == "project" and (copy := caller.runtime.services.scratch_folder(caller.owner_id, conversation.id)).exists()
    ):
        text += "\n" + say("The copy in {folder} has commits or huge files. It is kept until /discard.", folder=copy)
    return SlashReply(text=text, choices=[] if arguments else choices)


async def apply(caller: Caller, arguments: str) -> SlashReply:
    """It shows the diff first. The choice that it offers names that very diff."""
    scratch = Scratch(caller.runtime, await caller.conversation())
    first, _, rest = arguments.partition(" ")
    version, path = (first.removeprefix("--reviewed="), rest) if first.startswith("--reviewed=") else (None, arguments)
    paths = (unquoted(path),) if path else ()
    if version:
        result = await scratch.apply(version, paths)
        return restored(caller.say, result, caller.say("Applied: {count}", count=len(result.restored)))
    if not (review := await scratch.review(with_diffs=True, paths=paths)).total:
        raise Conflict(caller.say("There are no scratch changes to apply."))
    reply = described(caller.say, review)
    reply.choices = [Choice(caller.say("Apply these changes"), f"/apply --reviewed={review.version} {path}".strip())]
    return reply


async def discard(caller: Caller, arguments: str) -> SlashReply:
    if not arguments:
        question = caller.say("This throws away whatever has not been applied, for good.")
        return SlashReply(text=question, choices=[Choice(caller.say("Discard the copy"), "/discard yes")])
    caller.one_of(arguments, "yes")
    await Scratch(caller.runtime, await caller.conversation()).discard()
    return SlashReply(text=caller.say("The scratch changes are gone."))


def _folder(conversation: Conversation, given: str) -> str:
    folder = unquoted(given)
    return folder if folder.startswith("~") else str(Path(conversation.workspace) / folder)


def _roots(conversation: Conversation) -> list[list[str]]:
    return [[f"{name}:", path] for name, path in conversation.roots.items()]
