"""Help, cost, jobs, and the commands that only the screen can carry out."""

from yuba.accounts.ledger import Total
from yuba.core.messages import Usage
from yuba.core.money import in_dollars
from yuba.runtime import member_view
from yuba.slash.calls import Caller, Choice, SlashReply
from yuba.slash.registry import COMMANDS


async def show_help(caller: Caller, _: str) -> SlashReply:
    rows = []
    for command in COMMANDS:
        names = ", ".join(f"/{name}" for name in (command.name, *command.aliases))
        rows.append([f"{names} {command.arguments}".strip(), caller.say(command.summary)])
    return SlashReply(rows=rows)


async def cost(caller: Caller, _: str) -> SlashReply:
    say, total = caller.say, Total(Usage(), 0)
    if conversation := caller.present:
        total = await caller.runtime.database.read(
            caller.owner_id, lambda tx: member_view.total(tx, conversation_id=conversation.id)
        )
    usage, about = total.usage, "≈" if total.usage.estimated else ""
    spent = say("unknown: a model has no price") if total.cost_micro is None else about + in_dollars(total.cost_micro)
    rows = [
        [say("Tokens in"), f"{about}{usage.input:,}"],
        [say("From the cache"), f"{usage.cache_read / (usage.input or 1):.0%}"],
        [say("Tokens out"), f"{about}{usage.output:,}"],
        [say("Cost"), spent],
    ]
    return SlashReply(rows=rows)


async def jobs(caller: Caller, arguments: str) -> SlashReply:
    say = caller.say
    if arguments:
        verb, _, job_id = arguments.partition(" ")
        caller.one_of(verb, "stop")
        await caller.services.jobs.stop((await caller.conversation()).id, job_id.strip())
        return SlashReply(text=say("Stopped."))
    if not caller.present or not (listed := caller.services.jobs.listed(caller.present.id)):
        return SlashReply(text=say("There are no background jobs."))
    rows = [
        [
            job.id,
            say("running for {seconds} s", seconds=round(job.age))
            if job.running
            else say("exit {status}", status=job.exit_status),
            job.command,
            job.output.rstrip().rpartition("\n")[2],
        ]
        for job in listed
    ]
    stops = [
        Choice(say("Stop {job}", job=job.id), f"/jobs stop {job.id}", job.command) for job in listed if job.running
    ]
    return SlashReply(rows=rows, choices=stops)


async def clear(caller: Caller, _: str) -> SlashReply:
    return SlashReply(action="clear")


async def leave(caller: Caller, _: str) -> SlashReply:
    return SlashReply(action="quit")
