"""Counts requests over the last minute, in this process."""

import time
from collections import deque

from msgspec import Struct

WINDOW_S = 60


class Standing(Struct, frozen=True):
    limit: int
    remaining: int
    reset_s: float
    """Until the oldest request stops counting."""
    allowed: bool


class Rates:
    def __init__(self) -> None:
        self._times: dict[str, deque[float]] = {}
        self._tidied_at = time.monotonic()

    def take(self, name: str, limit: int) -> Standing:
        """A request that is turned away does not count."""
        at = time.monotonic()
        if at - self._tidied_at > WINDOW_S:
            self._times = {each: times for each, times in self._times.items() if times[-1] > at - WINDOW_S}
            self._tidied_at = at
        times = self._times.setdefault(name, deque())
        while times and times[0] <= at - WINDOW_S:
            times.popleft()
        if allowed := len(times) < limit:
            times.append(at)
        return Standing(limit, max(0, limit - len(times)), times[max(0, len(times) - limit)] + WINDOW_S - at, allowed)
