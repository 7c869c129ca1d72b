"""Tells the model the user's name, language and system prompt: in its own system prompt, and a change as a message."""

import hashlib

from yuba.store.profiles import Profile

HEADING = "\n\nFrom the user's own settings:\n"
KEY = "/settings"
"""Stands for them among the digests of what the model was told. No file of rules has this name."""
_LANGUAGES = {"en": "English", "zh": "Simplified Chinese", "ja": "Japanese"}


def wishes_of(profile: Profile, is_translated: bool) -> str:
    """A translated conversation is held in English, whatever the user reads."""
    language = None if is_translated else _LANGUAGES.get(profile.language or "")
    lines = (
        profile.name and f"The user's name is {profile.name}.",
        language and f"Write to the user in {language}, unless they ask for another language.",
        profile.system_prompt,
    )
    return "\n".join(filter(None, lines))


def digest_of(wishes: str) -> str:
    return hashlib.sha256(wishes.encode()).hexdigest()[:16]


def news_of(wishes: str, system: str, told: str | None) -> str:
    """Empty if the model knows them: from the last message on them, of digest `told`, or else from `system`."""
    if digest_of(wishes) == (told or digest_of(system.partition(HEADING)[2])):
        return ""
    if not wishes:
        return "The user has cleared their own settings. What those said no longer applies."
    return f"The user has changed their own settings. These replace all that they said before:\n{wishes}"
