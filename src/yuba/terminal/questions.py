"""Asks the person at the terminal, even when stdin is a pipe."""

import contextlib
import sys
import termios
from collections.abc import Sequence
from pathlib import Path
from typing import TextIO

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import WordCompleter
from prompt_toolkit.input import create_input
from prompt_toolkit.output import create_output

from yuba.core.commands import Answer
from yuba.core.events import ApprovalAsked, Decision, Request
from yuba.terminal.screen import Screen, keep_blocking
from yuba.terminal.text import inert, say, words

_DECISIONS: dict[str, Decision] = {
    "y": "once",
    "yes": "once",
    "a": "always",
    "always": "always",
    "n": "deny",
    "no": "deny",
}


def _keyboard() -> contextlib.AbstractContextManager[TextIO]:
    return contextlib.nullcontext(sys.stdin) if sys.stdin.isatty() else Path("/dev/tty").open()


async def read_line(prompt: str, *, default: str = "", secret: bool = False, completions: Sequence[str] = ()) -> str:
    """Raises `EOFError` for Ctrl+C as for Ctrl+D."""
    with _keyboard() as keyboard, contextlib.ExitStack() as afterwards:
        afterwards.callback(keep_blocking, keyboard)
        # What was typed before the question was shown is no answer to it.
        termios.tcflush(keyboard, termios.TCIFLUSH)
        session: PromptSession[str] = PromptSession(
            input=create_input(keyboard), output=create_output(sys.stderr), interrupt_exception=EOFError
        )
        completer = WordCompleter(list(completions), match_middle=True, sentence=True) if completions else None
        return await session.prompt_async(
            inert(prompt), default=default, is_password=secret, completer=completer, handle_sigint=False
        )


async def choose(what: str, options: Sequence[str], *, completions: Sequence[str] = (), default: str = "") -> str:
    """One of the options by its number, or anything that is typed."""
    for number, option in enumerate(options, 1):
        say(f"  {number}. {option}")
    typed = ""
    while not typed:
        hint = f" (Enter for {default})" if default else " (number or text)" if options else ""
        typed = (await read_line(f"{what}{hint}: ", completions=completions)).strip() or default
    numbered = {str(number): option for number, option in enumerate(options, 1)}
    return typed if typed in options else numbered.get(typed, typed)


async def confirm(question: str) -> bool:
    try:
        return _DECISIONS.get((await read_line(f"{question} [y/N] ")).strip().lower()) == "once"
    except EOFError:
        return False


async def answer(request: Request) -> Answer:
    from yuba.terminal import cards, wording

    assert request.run_id
    if not isinstance(request, ApprovalAsked):
        say(f"? {request.question}", "bold")
        return Answer(request.run_id, request.call_id, text=await choose("Answer", request.options))
    screen, (question, kind) = Screen(sys.stderr), wording.consent(request)
    screen.draw(cards.proposal(request, screen.width))
    say(question, "bold")
    prompt = (
        words("Allow? [y]es, [n]o, or [a]lways allow {kind} in this conversation: ", kind=kind)
        if kind
        else words("Allow? [y]es or [n]o: ")
    )
    decision: Decision | None = None
    while decision is None or (decision == "always" and not kind):
        decision = _DECISIONS.get((await read_line(prompt)).strip().lower())
    reason = await read_line(words("Why, or what to do instead (optional): ")) if decision == "deny" else ""
    return Answer(request.run_id, request.call_id, decision, reason.strip())
