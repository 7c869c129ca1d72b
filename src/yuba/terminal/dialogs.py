"""The questions that the interactive terminal puts to the user, and the command that each answer stands for."""

from yuba.core.commands import Answer, ApprovePlan
from yuba.core.events import ApprovalAsked, Decision, Request
from yuba.store.conversations import Conversation
from yuba.terminal import wording
from yuba.terminal.face import Dialog, Face, Option
from yuba.terminal.text import words


async def answer(face: Face, request: Request) -> Answer | None:
    """None means that the user wants the run stopped."""
    assert request.run_id
    if not isinstance(request, ApprovalAsked):
        options = [*map(Option, request.options), Option(words("Something else…"), asks=words("Your answer"))]
        picked = await face.ask(Dialog("", options, words("stops the run"), unprompted=True, typing_answers=True))
        return picked and Answer(request.run_id, request.call_id, text=picked.text or request.options[picked.place])
    question, kind = wording.consent(request)
    choices: list[tuple[Option, Decision]] = [
        (Option(words("Yes"), key="y"), "once"),
        (Option(words("No"), key="n"), "deny"),
        (Option(words("No, and say why…"), asks=words("Why, or what to do instead")), "deny"),
    ]
    if kind:
        choices.insert(1, (Option(words("Yes, and allow all {kind} in this conversation", kind=kind)), "always"))
    picked = await face.ask(
        Dialog(question, [option for option, _ in choices], words("stops the run"), unprompted=True)
    )
    return picked and Answer(request.run_id, request.call_id, choices[picked.place][1], picked.text)


async def approve_plan(face: Face, conversation: Conversation) -> ApprovePlan | None:
    options = [
        Option(words("Yes, carry it out"), key="y"),
        Option(words("Yes, with changes…"), asks=words("What to do differently")),
        Option(words("No, keep planning"), key="n"),
    ]
    title = words("Carry out this plan, in {mode} mode?", mode=conversation.mode)
    picked = await face.ask(Dialog(title, options, words("keeps planning"), unprompted=True))
    return ApprovePlan(conversation.id, picked.text) if picked and picked.place < 2 else None


async def how_to_leave(face: Face, runs: int, jobs: int) -> bool | None:
    """Whether to stop the runs first. None means to stay."""
    facts = words("Leaving ends its background jobs: {count}.", count=jobs) if jobs else ""
    if runs:
        facts = words("A run is going in this terminal. {more}", more=facts).strip()
    ways = [Option(words("Stop the run and leave")), Option(words("Leave, and keep the run to continue later"))]
    options = [*(ways if runs else [Option(words("End them and leave"))]), Option(words("Stay"))]
    picked = await face.ask(Dialog(facts, options, words("stays")))
    return None if picked is None or picked.place == len(options) - 1 else picked.place == 0
