"""Slows down guessing, by counting recent tries in this process."""

import math
import time
from collections import OrderedDict
from collections.abc import Callable

from msgspec import Struct

from yuba.core.errors import RateLimited

MOST_COUNTED = 50_000


class Rule(Struct, frozen=True):
    name: str
    tries: int
    minutes: int


# One address cannot use up an account's tries, and so cannot lock its user out.
PASSWORDS_BY_PAIR = Rule("one account from one address", 10, 15)
PASSWORDS_BY_ADDRESS = Rule("any account from one address", 30, 15)
PASSWORDS_BY_ACCOUNT = Rule("one account from any address", 50, 15)
SIGN_UPS = Rule("sign-ups from one address", 10, 60)
SINGLE_SIGN_ONS = Rule("single sign-on steps from one address", 300, 15)
CODES_BY_USER = Rule("codes from one user", 10, 15)
CODES_BY_ADDRESS = Rule("codes from one address", 30, 15)
ORDERS = Rule("orders from one user", 30, 60)


class Throttle:
    def __init__(self) -> None:
        self._ends: OrderedDict[tuple[Rule, str], list[float]] = OrderedDict()

    def take(self, *counts: tuple[Rule, str]) -> Callable[[], None]:
        """Count a try before it is made, so that a burst cannot slip through. Calling the result uncounts it."""
        at = time.monotonic()
        recent = {each: [end for end in self._ends.get(each, ()) if end > at] for each in counts}
        if waits := [ends[0] - at for (rule, _), ends in recent.items() if len(ends) >= rule.tries]:
            raise RateLimited(f"Too many tries. Try again in {math.ceil(max(waits) / 60)} min.", max(waits))
        taken = {each: at + each[0].minutes * 60 for each in counts}
        for each, end in taken.items():
            self._ends[each] = [*recent[each], end]
            self._ends.move_to_end(each)
        while len(self._ends) > MOST_COUNTED:
            self._ends.popitem(last=False)

        def give_back() -> None:
            for each, end in taken.items():
                if end in (ends := self._ends.get(each, [])):
                    ends.remove(end)

        return give_back
