"""How much of a message's files a model is sent, and what the user should know of that."""

from collections.abc import Sequence
from typing import Literal

from msgspec import Struct
from msgspec.structs import replace

from yuba.agent.transcript import IMAGE_TOKENS, tokens_of
from yuba.config.layers import Snapshot
from yuba.core.events import Attached
from yuba.llm.router import Router
from yuba.llm.wires import Target, media

MOST_SHOWN_BYTES = 400_000
MOST_PDF_PAGES = 100
"""Some providers take no more in a request."""


class Fit(Struct, frozen=True):
    """What a model would get of one file."""

    id: str
    sent: Literal["file", "text", "nothing"]
    barrier: media.Barrier | None = None
    """Why an image, PDF, audio or video is not sent as it is."""
    percent: int = 100
    """Of its text. The model can read the rest with a tool."""
    unseen_pages: tuple[int, ...] = ()
    """Those that have no text, and of which it gets no picture."""


def fitted(attached: Sequence[Attached], window: int) -> tuple[Attached, ...]:
    """Text may fill about a quarter of the window, as may scans, and whole PDFs a half. Short files go in whole."""
    documents = [(each, each.media.extract) for each in attached if each.media.extract]
    room, scans, whole = min(window, MOST_SHOWN_BYTES), window // 4 // IMAGE_TOKENS, window // 2
    settled: dict[str, Attached] = {}
    for each, found in sorted(documents, key=lambda pair: pair[1].size):
        cost = tokens_of(each.media)
        only = not 0 < found.pages <= MOST_PDF_PAGES or cost > whole
        shown = min(found.size, room // (len(documents) - len(settled)))
        extract = replace(found, shown=shown, scans=found.scans[:scans], only=only)
        room, scans, whole = room - shown, scans - len(extract.scans), whole if only else whole - cost
        settled[each.id] = Attached(each.id, replace(each.media, extract=extract))
    return tuple(settled.get(each.id, each) for each in attached)


def fitted_to(router: Router, config: Snapshot, model: str, attached: Sequence[Attached]) -> tuple[Attached, ...]:
    target = router.target(config, model)
    return tuple(
        Attached(each.id, replace(each.media, barred=True))
        if each.media.media_type.startswith(("audio/", "video/")) and media.barrier(each.media, target)
        else each
        for each in fitted(attached, router.facts(config, model).window)
    )


def fit_of(attached: Attached, target: Target) -> Fit:
    if not (barrier := media.barrier(attached.media, target)):
        return Fit(attached.id, "file")
    if not (extract := attached.media.extract):
        return Fit(attached.id, "nothing", barrier)
    seen = {page for page, picture in media.scans_of(attached.media) if not media.barrier(picture, target)}
    unseen = tuple(page for page in extract.unreadable if page not in seen)
    return Fit(
        attached.id,
        "nothing" if unseen and len(unseen) == extract.pages else "text",
        barrier if extract.pages else None,
        max(1, 100 * extract.shown // extract.size) if extract.size else 100,
        unseen,
    )
