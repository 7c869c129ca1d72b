"""Commands about a project's own rules and settings."""

from pathlib import Path

from yuba.config.project import FILE
from yuba.core.errors import BadInput, Conflict
from yuba.runtime import projects
from yuba.slash.calls import Caller, Choice, SlashReply


async def rules(caller: Caller, _: str) -> SlashReply:
    if not (found := await projects.rules_in_force(caller.runtime, await caller.conversation())):
        return SlashReply(text=caller.say("There is no AGENTS.md, CLAUDE.md or YUBA.md here. /init writes a template."))
    return SlashReply(
        text=caller.say("Rules in a subfolder join these once the agent works there."),
        verbatim="\n\n".join(f"── {each.name} ──\n{each.text}" for each in found),
    )


async def init(caller: Caller, _: str) -> SlashReply:
    conversation = await caller.conversation()
    workspace = caller.services.workspace_of(caller.owner_id, conversation.id, conversation)
    root = workspace.root
    template = Path(__file__).with_name(caller.say("rules.en.md")).read_text("utf-8")

    def write() -> None:
        if existing := next((path.name for path in root.iterdir() if path.name.lower() == "agents.md"), None):
            raise Conflict(caller.say("{name} exists already, and was left as it is.", name=existing))
        with (root / "AGENTS.md").open("x", encoding="utf-8") as file:
            file.write(template)

    try:
        await workspace.in_thread(write)
    except OSError as error:
        raise BadInput(caller.say("Cannot write in {folder}: {cause}.", folder=root, cause=error.strerror)) from None
    return SlashReply(
        text=caller.say("Wrote AGENTS.md. Fill it in, or send the message below to have the agent do it."),
        draft=caller.say("Look through this project, and fill in AGENTS.md with what you find. Keep it short."),
    )


async def trust(caller: Caller, arguments: str) -> SlashReply:
    say, folder = caller.say, (await caller.conversation()).workspace
    if arguments:
        is_off = arguments.lower() == "off"
        await projects.set_trust(caller.runtime, caller.owner_id, folder, None if is_off else arguments)
        return SlashReply(
            text=say("{file} does nothing now.", file=FILE)
            if is_off
            else say("{file} is trusted until it changes.", file=FILE)
        )
    if (found := await projects.project_settings(caller.runtime, caller.owner_id, folder)) is None:
        return SlashReply(text=say("This project has no {file}.", file=FILE))
    if found.problem:
        return SlashReply(text=found.problem, verbatim=found.text, warning=True)
    if found.trusted:
        choice = Choice(say("Stop trusting it"), "/trust off")
        return SlashReply(
            text=say("{file} is trusted until it changes.", file=FILE), verbatim=found.text, choices=[choice]
        )
    choice = Choice(say("Trust it"), f"/trust {found.digest}")
    return SlashReply(
        text=say("{file} does nothing until you trust it.", file=FILE), verbatim=found.text, choices=[choice]
    )
