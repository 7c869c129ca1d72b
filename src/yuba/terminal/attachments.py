"""Files in the terminal: those that wait for the next message, and what to say about them."""

import os
import shlex
from collections.abc import Sequence
from pathlib import Path

from yuba.agent.attachments import Fit
from yuba.agent.services import Services
from yuba.core.commands import MAX_ATTACHMENTS
from yuba.core.errors import BadInput
from yuba.core.events import Attached
from yuba.runtime import uploads
from yuba.terminal.text import one_line, words
from yuba.workspace.documents.shapes import spans


def warnings(name: str, fit: Fit) -> list[str]:
    said = []
    if fit.sent == "nothing" and not fit.unseen_pages:
        said.append(
            words("{name} is over 20 MB, so the model will only be told its name.", name=name)
            if fit.barrier == "size"
            else words("This model cannot take {name}, so it will only be told its name.", name=name)
        )
    elif fit.sent == "text" and fit.barrier:
        said.append(words("This model cannot take {name} as it is, so it gets the text.", name=name))
    if fit.unseen_pages:
        sentence = words(
            "The model will not see these pages of {name}, which have no text: {pages}. OCR would give them some.",
            name=name,
            pages=spans(fit.unseen_pages),
        )
        said.append(sentence)
    if fit.percent < 100:
        said.append(
            words(
                "The model gets the first {percent}% of {name}, and can read the rest.", name=name, percent=fit.percent
            )
        )
    return [one_line(each, 1000) for each in said]


class Tray:
    def __init__(self, services: Services, owner_id: str) -> None:
        self.files: list[Attached] = []
        self._services, self._owner_id = services, owner_id

    @property
    def ids(self) -> tuple[str, ...]:
        return tuple(each.id for each in self.files)

    async def add(self, paths: Sequence[Path], model: str | None) -> list[str]:
        """Return what the user should know about these."""
        if len(self.files) + len(paths) > MAX_ATTACHMENTS:
            raise BadInput(words("A message takes up to {count} files.", count=MAX_ATTACHMENTS))
        self._services.config.current().usable_model(model)
        added = await uploads.upload_local(self._services, self._owner_id, paths)
        self.files += added
        names = {each.id: each.media.name for each in added}
        fits = await uploads.fits(self._services, self._owner_id, self.ids, model)
        return [line for fit in fits if fit.id in names for line in warnings(names[fit.id], fit)]

    async def empty(self) -> None:
        while self.files:
            await uploads.withdraw(self._services, self._owner_id, self.files.pop().id)


def paths_in(typed: str, folder: Path) -> list[Path]:
    """As a terminal writes files that are dropped on it, as `@` completes them, or one name with its spaces."""
    try:
        names = shlex.split(typed)
    except ValueError:
        names = [typed]

    def meant(name: str) -> Path:
        paths = [folder / os.path.expanduser(each) for each in (name, name.removeprefix("@"))]  # noqa: PTH111
        return next(filter(os.path.exists, paths), paths[-1])

    return [meant(typed)] if os.path.isfile(meant(typed)) else [*map(meant, names)]  # noqa: PTH113
