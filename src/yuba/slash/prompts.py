"""The command that puts a saved prompt in the composer."""

import re

from yuba.core.errors import NotFound
from yuba.core.prompts import SavedPrompt, name_key
from yuba.slash.calls import Caller, Choice, SlashReply
from yuba.store import profiles


async def prompt(caller: Caller, arguments: str) -> SlashReply:
    say, saved = caller.say, await caller.runtime.database.read(caller.owner_id, profiles.prompts)
    if not saved:
        return SlashReply(text=say("There are no saved prompts. Add some in the web app, which `yuba config` opens."))
    if not arguments:
        choices = [Choice(each.name, f"/prompt {each.name}", " ".join(each.text.split())[:80]) for each in saved]
        return SlashReply(text=say("Use which prompt?"), choices=choices)
    if not (found := _named(saved, arguments)):
        raise NotFound(say("There is no saved prompt {name}. /prompt lists them.", name=arguments[:80]))
    chosen, rest = found
    values, loose = _values(chosen.variables, rest)
    if missing := [name for name in chosen.variables if not values.get(name)]:
        blanks = (f"{name}={values.get(name, '')}" for name in chosen.variables)
        return SlashReply(
            text=say("Fill in {names}, and send the line again.", names=", ".join(missing)),
            draft=" ".join(filter(None, ("/prompt", chosen.name, loose, *blanks))),
            prompt_id=None if rest else chosen.id,
        )
    return SlashReply(draft="\n\n".join(filter(None, (chosen.filled(values), loose))))


def _named(saved: list[SavedPrompt], arguments: str) -> tuple[SavedPrompt, str] | None:
    """The prompt with the longest name that the arguments start with, and what follows that."""
    by_name = {name_key(each.name): each for each in saved}
    for end in reversed([word.end() for word in re.finditer(r"\S+", arguments[:200])]):
        if found := by_name.get(name_key(arguments[:end])):
            return found, arguments[end:].strip()
    return None


def _values(variables: list[str], text: str) -> tuple[dict[str, str], str]:
    """Each `name=` takes all up to the next. Text before the first fills a lone variable, or else is left over."""
    if not variables:
        return {}, text
    loose, *pairs = re.split(rf"(?:^|\s)({'|'.join(map(re.escape, variables))})[=\uff1d]", text)
    if len(variables) == 1 and not pairs:
        return {variables[0]: text}, ""
    return dict(zip(pairs[::2], map(str.strip, pairs[1::2]), strict=True)), loose.strip()
