"""A saved prompt, and the `{{variables}}` in it."""

import re
import unicodedata
from collections.abc import Mapping

from msgspec import Struct

from yuba.core.commands import MAX_MESSAGE_BYTES
from yuba.core.errors import BadInput

# A Chinese or Japanese keyboard writes the braces in full width.
_VARIABLE = re.compile(r"[{\uff5b]{2}\s{0,4}(\w(?:[\w -]{0,58}\w)?)\s{0,4}[}\uff5d]{2}")


class SavedPrompt(Struct, frozen=True):
    id: str
    name: str
    text: str

    @property
    def variables(self) -> list[str]:
        return list(dict.fromkeys(_VARIABLE.findall(self.text)))

    def filled(self, values: Mapping[str, str]) -> str:
        """A value is put in as it is, even one that looks like a variable."""
        if missing := [name for name in self.variables if name not in values]:
            raise BadInput(f"Give a value for {', '.join(missing)}.")
        if sum(len(values[name]) for name in _VARIABLE.findall(self.text)) > MAX_MESSAGE_BYTES:
            raise BadInput("With these values, the prompt is longer than a message may be.", "too_large")
        return _VARIABLE.sub(lambda found: values[found[1]], self.text)


def name_key(name: str) -> str:
    """Names that differ only in case, width or spacing are the same."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
