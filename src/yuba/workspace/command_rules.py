"""Holds a shell command against the owner's rules, without running it."""

import fnmatch
import shlex
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Literal

from msgspec import Struct

from yuba.core.errors import BadInput


class Ruling(Struct, frozen=True):
    verdict: Literal["allow", "deny"] | None
    """None leaves it to the mode."""
    reason: str = ""
    """For a denial: what the model is told."""


def rule_on(command: str, folder: Path, allow: Collection[str], deny: Collection[str]) -> Ruling:
    """A rule is the first words of a command, each of which may be a pattern. Only the text is read."""
    from yuba.workspace.catastrophes import wiped_by
    from yuba.workspace.invocations import invocations
    from yuba.workspace.shell_syntax import literal, parse

    denying = {rule: words for rule in deny if (words := _words(rule))}
    try:
        script = parse(command)
        for call in invocations(script, folder):
            if wiped := wiped_by(call):
                return Ruling("deny", f"This command would wipe {wiped}, which is refused in every mode.")
            words = [literal(word) for word in call.words]
            if rule := next((rule for rule, wanted in denying.items() if _denies(wanted, words)), None):
                return Ruling("deny", f"The user's deny rule `{rule}` refuses this command. Do not work around it.")
    except BadInput as error:
        return Ruling("deny", str(error))
    except RecursionError:
        return Ruling("deny", "It is nested too deeply to be checked. Write it more plainly.")
    allowing = [words for rule in allow if (words := _words(rule))]
    run = [[literal(word) for word in simple.words] for simple in script.commands if simple.words]
    allowed = script.plain and run and all(any(_begins(words, rule) for rule in allowing) for words in run)
    return Ruling("allow" if allowed else None)


def _words(rule: str) -> list[str]:
    """A last `*` adds nothing to a prefix, and must not make `git push *` miss a bare `git push`."""
    try:
        words = shlex.split(rule)
    except ValueError:
        words = rule.split()
    return words[:-1] if words[1:] and words[-1] == "*" else words


def _begins(words: Sequence[str], rule: Sequence[str]) -> bool:
    return len(words) >= len(rule) and all(map(_matches, words, rule))


def _matches(word: str, wanted: str) -> bool:
    return word == wanted or fnmatch.fnmatchcase(word, wanted)


def _denies(rule: Sequence[str], words: Sequence[str]) -> bool:
    """Looser than allowing: options may come anywhere and be bundled, so `git push -f` finds `git -C a push b -fu`."""
    from yuba.workspace.invocations import usual_spelling

    if not words or not _matches(program := words[0].lower(), rule[0].rpartition("/")[2].lower()):
        return False
    options = [word for word in words[1:] if word.startswith("-")]
    options += [usual_spelling(program, word) for word in options]
    letters = {letter for word in options if not word.startswith("--") for letter in word[1:]}
    at = 1
    for wanted in (usual_spelling(program, word) for word in rule[1:]):
        if wanted.startswith("-"):
            bundled = wanted[1:].isalpha() and letters.issuperset(wanted[1:])
            if not bundled and not any(_matches(each, wanted) or each.startswith(f"{wanted}=") for each in options):
                return False
            continue
        while at < len(words) and not _matches(words[at], wanted):
            if not words[at].startswith(("-", "+")) and not words[at - 1].startswith("-"):
                return False
            at += 1
        if at == len(words):
            return False
        at += 1
    return True
