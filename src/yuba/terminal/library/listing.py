"""The manager's lists: the conversations, the archive, the bin, and what a search found."""

import functools
from collections.abc import Callable, Sequence
from typing import TypeVar

from yuba.runtime.runtime import Runtime
from yuba.store import conversations
from yuba.store.conversations import Conversation, Shelf
from yuba.store.database import Tx
from yuba.store.search import Hit
from yuba.terminal.layout import cells, clipped, padded, paragraph
from yuba.terminal.library.actions import Actions, title_of
from yuba.terminal.library.parts import dated, found
from yuba.terminal.library.reading import Reader
from yuba.terminal.library.stage import BACK, Leave, Stage
from yuba.terminal.library.totals import totals
from yuba.terminal.menu import around
from yuba.terminal.text import Lines, one_line, paint, words

T = TypeVar("T")
SHELVES: tuple[Shelf, ...] = ("listed", "archived", "bin")
PAGE = 200
MOST_HITS = 200


async def browse(runtime: Runtime, owner_id: str) -> str | None:
    """Return the conversation that the user chose to chat in, if any."""
    stage = Stage()
    with stage.taken():
        try:
            await _shelves(Actions(runtime, owner_id, stage))
        except Leave as left:
            return left.conversation_id
    return None


async def _shelves(actions: Actions) -> None:
    stage, shelf, place, wanted = actions.stage, SHELVES[0], 0, PAGE
    summed, rows = await actions.read(totals), await actions.read(functools.partial(_shelved, shelf, wanted))
    while True:
        place = max(0, min(place, len(rows) - 1))
        keys = {"Enter": words("view")} | actions.keys(rows[place]) if rows else {}
        keys |= {"/": words("search"), "Tab": words("next list"), "q": words("quit")}
        body = functools.partial(_rows, rows, place, functools.partial(_conversation_row, stage.width - 2))
        key = await stage.key([*paragraph(summed, stage.width, "bold"), _tabs(shelf)], body, keys)
        if key in ("q", "escape"):
            return
        place, chosen = place + stage.step(key), rows[place] if rows else None
        if stage.step(key) and (place + stage.height < len(rows) or len(rows) < wanted):
            continue
        wanted = max(wanted, place + PAGE)
        with stage.telling_errors():
            if key in ("c-i", "s-tab"):
                shelf = SHELVES[(SHELVES.index(shelf) + (1 if key == "c-i" else -1)) % len(SHELVES)]
                place, wanted = 0, PAGE
            elif key == "/":
                await _search(actions)
            elif chosen and key in ("enter", "right"):
                await Reader(actions, chosen.current).show()
            elif chosen and key in keys:
                await actions.act(key, await actions.runtime.conversation(actions.owner_id, chosen.current))
        rows = await actions.read(functools.partial(_shelved, shelf, wanted))
        summed = await actions.read(totals) if key == "d" and shelf == "bin" else summed
        if chosen and not stage.step(key):
            place = next((at for at, each in enumerate(rows) if each.id == chosen.id), place)


async def _search(actions: Actions) -> None:
    stage, query, key, place, hits = actions.stage, "", "/", 0, list[Hit]()
    while key not in BACK:
        with stage.telling_errors():
            if key == "/":
                if not (typed := await stage.ask(words("Search titles and messages"), query)):
                    return
                hits, query, place = (
                    await actions.read(functools.partial(found, query=typed, limit=MOST_HITS)),
                    typed,
                    0,
                )
            elif hits and key in ("enter", "right"):
                await Reader(actions, hits[place].conversation_id).show(hits[place].message)
                hits = await actions.read(functools.partial(found, query=query, limit=MOST_HITS))
        place = max(0, min(place + stage.step(key), len(hits) - 1))
        count = f"{len(hits)}{'+' * (len(hits) == MOST_HITS)}"
        heading = paint(words("Matches for “{query}”: {count}", query=one_line(query), count=count), "bold")
        body = functools.partial(_rows, hits, place, functools.partial(_hit_row, stage.width - 2))
        key = await stage.key([heading], body, {"Enter": words("view"), "/": words("search"), "Esc": words("back")})


def _shelved(shelf: Shelf, count: int, tx: Tx) -> list[Conversation]:
    pinned = conversations.newest(tx, None, 10**9, "pinned") if shelf == "listed" else []
    return list({each.id: each for each in (*pinned, *conversations.newest(tx, None, count, shelf))}.values())


def _tabs(shelf: Shelf) -> str:
    names = zip(SHELVES, (words("Conversations"), words("Archive"), words("Bin")), strict=True)
    return " ".join(
        paint(f"[{name}]", "accent") if each == shelf else paint(f" {name} ", "dim") for each, name in names
    )


def _rows(items: Sequence[T], place: int, row: Callable[[T, bool], str], height: int) -> Lines:
    shown = around(place, len(items), height)
    rows = [paint("▸ " if at == place else "  ", "accent") + row(items[at], at == place) for at in shown]
    return rows or ["", paint(f"  {words('Nothing here.')}", "dim")]


def _conversation_row(width: int, conversation: Conversation, is_chosen: bool) -> str:
    when = dated(conversation.updated_at)[: 16 if width > 60 else 10]
    name = paint(f"  {one_line(conversation.name)}", "dim") if conversation.name and conversation.title else ""
    title = paint("★ " * conversation.pinned, "yellow") + paint(
        title_of(conversation), "accent" if is_chosen else "plain"
    )
    room = width - cells(when) - 2
    return f"{padded(clipped(title + name, room), room)}  {paint(when, 'dim')}"


def _hit_row(width: int, hit: Hit, is_chosen: bool) -> str:
    room, (lead, match, rest) = min(28, width // 3), (each.replace("\n", " ") for each in hit.excerpt)
    title = padded(clipped(paint(one_line(hit.title), "accent" if is_chosen else "plain"), room), room)
    lead = lead if cells(lead) < width // 4 else f"…{lead[-width // 8 :]}"
    return f"{title}  {paint(lead, 'dim')}{paint(match, 'yellow')}{paint(rest, 'dim')}"
