"""Finds conversations by their titles and by what was said in them."""

import functools
import re
from collections.abc import Callable, Iterator
from typing import Literal

from msgspec import Struct

from yuba.core.errors import BadInput
from yuba.core.events import Edited, Translated, UserMessage
from yuba.core.words import folded, unfolded_place, words_in
from yuba.store import conversations, log, passages
from yuba.store.database import Tx
from yuba.store.passages import Candidate

MOST_TERMS = 16
MOST_LOOKED_AT = 300
"""For one page. A page can therefore be short, or empty, and still have a next."""
MOST_TITLES = 8
NEWEST = 2**62
LEAD, LENGTH = 30, 160
_TERM = re.compile(r'["“”]([^"“”]+)["“”]|([^\s"“”]+)')


class Hit(Struct, frozen=True):
    conversation_id: str
    title: str
    message: int | None
    """None if it is the title that matches."""
    role: Literal["user", "assistant"] | None
    at: int
    archived: bool
    excerpt: tuple[str, str, str]
    """What comes before the match, the match, and what follows it."""


def find(tx: Tx, query: str, before: int | None, limit: int) -> tuple[list[Hit], int | None]:
    """Titles come first, then messages, the latest stored first. Also return the `before` of the next page."""
    terms = [" ".join((quoted or bare).split()) for quoted, bare in _TERM.findall(folded(query))]
    if len(terms) > MOST_TERMS or not any(map(words_in, terms)):
        raise BadInput(f"Search for 1 to {MOST_TERMS} words, with a letter or a digit among them.")
    look = _Look(tx, terms)
    hits = []
    if before is None:
        titles = filter(None, map(look.at, passages.candidates(tx, terms, True, NEWEST, MOST_LOOKED_AT)))
        hits += [hit for _, hit in zip(range(min(MOST_TITLES, limit)), titles, strict=False)]
    last = before or NEWEST
    for count, candidate in enumerate(_candidates(tx, terms, last, limit + 1)):
        if len(hits) >= limit or count == MOST_LOOKED_AT:
            return hits, last
        last = candidate.id
        hits += filter(None, [look.at(candidate)])
    return hits, None


def _candidates(tx: Tx, terms: list[str], before: int, batch: int) -> Iterator[Candidate]:
    while found := passages.candidates(tx, terms, False, before, batch):
        yield from found
        if len(found) < batch:
            return
        before, batch = found[-1].id, MOST_LOOKED_AT


class _Look:
    """Reads a candidate as it now stands, which the index does not know."""

    def __init__(self, tx: Tx, terms: list[str]) -> None:
        self._tx = tx
        self._terms = [re.compile(r"\s+".join(map(re.escape, term.split()))) for term in terms]
        self._conversation: Callable[[str], conversations.Conversation] = functools.cache(
            functools.partial(conversations.get, tx)
        )
        self._edits = functools.cache(functools.partial(log.edits, tx))

    def at(self, candidate: Candidate) -> Hit | None:
        found, seq = self._conversation(candidate.conversation_id), candidate.seq
        if found.deleted_at:
            return None
        if seq == passages.TITLE:
            excerpt = self._excerpt(found.title)
            return excerpt and Hit(found.current, found.title, None, None, found.updated_at, found.archived, excerpt)
        if not (event := log.one(self._tx, found.id, seq)) or not (excerpt := self._excerpt(passages.said_in(event))):
            return None
        message = log.one(self._tx, found.id, event.message) if isinstance(event, Edited | Translated) else event
        if message is None or self._edits(found.id).get(message.seq, event).seq != seq:
            return None
        if any(first <= message.seq <= last for first, last in found.abandoned):
            return None
        role: Literal["user", "assistant"] = "user" if isinstance(message, UserMessage) else "assistant"
        return Hit(found.id, found.title, message.seq, role, message.at, found.archived, excerpt)

    def _excerpt(self, text: str) -> tuple[str, str, str] | None:
        plain = folded(text)
        matches = [term.search(plain) for term in self._terms]
        if not all(matches) or not matches[0]:
            return None
        start, end = (unfolded_place(text, place) for place in matches[0].span())
        lead = "…" * (start > LEAD) + text[max(0, start - LEAD) : start]
        rest = text[end : end + LENGTH] + "…" * (len(text) > end + LENGTH)
        return re.sub(r"\s+", " ", lead), text[start:end], re.sub(r"\s+", " ", rest)
