"""Collects a process's output in bounded memory."""

from yuba.core.text import decode

KEPT_BYTES = 4 * 1024 * 1024
END_CHARACTERS = 4000
_CONTINUATION_BYTES = bytes(range(0x80, 0xC0))


class Capture:
    """Keeps the first and the last 4 MB."""

    def __init__(self) -> None:
        self.head = bytearray()
        self.size = 0
        self._tail = bytearray()

    def add(self, chunk: bytes) -> None:
        self.size += len(chunk)
        room = KEPT_BYTES - len(self.head)
        self.head += chunk[:room]
        self._tail += chunk[room:]
        del self._tail[:-KEPT_BYTES]

    @property
    def dropped(self) -> int:
        return self.size - len(self.head) - len(self._tail)

    def text(self) -> str:
        if not self.dropped:
            return decode(bytes(self.head + self._tail), mixed=True).readable
        head, tail = bytes(self.head), bytes(self._tail).lstrip(_CONTINUATION_BYTES)
        gap = f"\n[{self.dropped:,} of the {self.size:,} bytes were not kept]\n"
        return decode(head, mixed=True).readable + gap + decode(tail, mixed=True).readable


class Ending:
    """Keeps the last few lines' worth, for those who watch."""

    def __init__(self) -> None:
        self.size = 0
        self._kept = b""

    def add(self, chunk: bytes) -> None:
        self.size += len(chunk)
        self._kept = (self._kept + chunk[-4 * END_CHARACTERS :])[-4 * END_CHARACTERS :]

    def text(self) -> str:
        kept = self._kept.lstrip(_CONTINUATION_BYTES) if self.size > len(self._kept) else self._kept
        return decode(kept, mixed=True).readable[-END_CHARACTERS:]
