"""Secrets that people type or read out: invitations and redeem codes."""

import re
import secrets
import unicodedata

from yuba.accounts.keys import digest_of

_LETTERS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOK_ALIKES = str.maketrans("OIL", "011")


def new() -> str:
    """100 bits. With its dashes, no spreadsheet takes it for a number, a date or a formula."""
    return "-".join("".join(secrets.choice(_LETTERS) for _ in range(5)) for _ in range(4))


def digest(typed: str) -> str:
    """The same in any case or width, and with any spaces, dashes or quotes."""
    return digest_of(re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", typed)).upper().translate(_LOOK_ALIKES))
