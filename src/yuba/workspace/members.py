"""A member's part of the machine: their folders, and the limits on what they use."""

import errno
import os
from pathlib import Path

from msgspec import Struct

from yuba.core.errors import Refused

MEGABYTE = 1024 * 1024
MAX_LINKS = 40
OVER_DISK = "the disk limit of {:,} MB (member_disk_mb), which counts the workspace, scratch copies and $TMPDIR"


class Allowance(Struct, frozen=True):
    cpus: int
    cpu_seconds: int
    memory_mb: int
    processes: int
    disk_mb: int


class Member(Struct, frozen=True):
    folder: Path
    """Holds `workspace`, `tmp` and `scratch`. No command sees it, so none can rename those."""
    allowance: Allowance
    copy: Path | None = None
    """The scratch copy of the conversation at hand."""

    @property
    def top(self) -> Path:
        return self.folder / "workspace"

    @property
    def places(self) -> tuple[Path, ...]:
        return (self.top, self.copy) if self.copy else (self.top,)

    def holds(self, path: Path) -> bool:
        return any(map(path.is_relative_to, self.places))

    def expanded(self, given: str) -> str:
        return f"{self.top}{given[1:]}" if given == "~" or given.startswith("~/") else given

    def real(self, path: Path) -> Path:
        """Follows only the member's own links, so that the answer tells nothing about the rest of the machine."""
        found, waiting, links = Path("/"), list(reversed(path.parts)), 0
        while waiting:
            found = found.parent if (part := waiting.pop()) == ".." else found / part
            if self.holds(found) and os.path.islink(found):  # noqa: PTH114 - never raises
                if (links := links + 1) > MAX_LINKS:
                    raise OSError(errno.ELOOP, os.strerror(errno.ELOOP), str(path))
                waiting += reversed(found.readlink().parts)
                found = found.parent
        return found

    def own(self, given: str) -> Path:
        """A folder that may be a root. The refusal is the same whether or not it exists."""
        try:
            if "\0" not in given and (found := self.real(self.top / self.expanded(given))).is_relative_to(self.top):
                return found
        except OSError:
            pass
        raise Refused(
            f"A member can work only in {self.top} and the folders inside it. Choose one of those.", "not_own"
        )

    def check_room(self, more: int) -> None:
        """It blocks. What takes up nothing more is always allowed."""
        from yuba.workspace.usage import disk_used

        if more > 0 and disk_used(self.folder) + more > self.allowance.disk_mb * MEGABYTE:
            limit = OVER_DISK.format(self.allowance.disk_mb)
            raise Refused(f"Nothing was written: it would pass {limit}. Remove some files first.", "disk_limit")
