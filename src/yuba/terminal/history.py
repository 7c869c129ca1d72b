"""What the user has typed before, kept as JSON lines in a file that only they can read."""

import contextlib
import json
import os
from pathlib import Path

FILE = "history.jsonl"
KEPT = 1000
LONGEST = 20_000


class History:
    def __init__(self) -> None:
        self.entries: list[str] = []
        self._path: Path | None = None

    def open(self, home: Path) -> None:
        """What was typed before this is saved too. A history that cannot be read or written is only not kept."""
        early, self.entries, self._path = self.entries, [], home / FILE
        with contextlib.suppress(OSError):
            lines = self._path.read_bytes().splitlines(keepends=True)
            for line in lines[-KEPT:]:
                with contextlib.suppress(ValueError):
                    self.entries.append(str(json.loads(line)))
            if len(lines) > 2 * KEPT:
                self._write(b"".join(lines[-KEPT:]), os.O_TRUNC)
        for text in early:
            self.add(text)

    def add(self, text: str, *, save: bool = True) -> None:
        """As in a shell, what starts with a space is not saved."""
        if text.strip() and self.entries[-1:] != [text]:
            self.entries.append(text)
            if save and len(text) <= LONGEST and not text.startswith(" "):
                self._write(json.dumps(text).encode() + b"\n", os.O_APPEND)

    def _write(self, data: bytes, how: int) -> None:
        if self._path:
            with (
                contextlib.suppress(OSError),
                os.fdopen(os.open(self._path, os.O_WRONLY | os.O_CREAT | how, 0o600), "wb") as file,
            ):
                file.write(data)
