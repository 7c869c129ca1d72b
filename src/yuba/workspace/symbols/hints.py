"""Picks the few symbols that a message is clearly about."""

import contextlib
import re
from collections import Counter
from collections.abc import Callable
from pathlib import Path

from yuba.core.errors import YubaError
from yuba.core.text import decode
from yuba.workspace.files import opened
from yuba.workspace.languages import MAX_SOURCE_BYTES, language_of
from yuba.workspace.paths import Workspace
from yuba.workspace.symbols import Symbol, index, words

MOST_HINTS = 8
MOST_MEANINGS = 4
"""A term that fits more symbols than this says nothing clear, unless the message also names their file."""
_LOOKED_AT = 40
Placed = tuple[Path, index.Hit]


def pick(workspace: Workspace, folders: dict[Path, Path], terms: words.Terms) -> list[Symbol]:
    """`folders` holds the index of each root."""
    with contextlib.ExitStack() as stack:
        indexes = {root: stack.enter_context(index.opened(folder, 0.02)) for root, folder in folders.items()}

        def find(ask: Callable[[index.Index, str, int], list[index.Hit]], term: str) -> list[Placed]:
            hits = ((root, hit) for root, each in indexes.items() for hit in ask(each, term, _LOOKED_AT))
            return [(root / hit.path, hit) for root, hit in hits if hit.kind != "heading"]

        files = {name.rpartition("/")[2] for name in terms.names if language_of(name)}
        chosen: list[Placed] = []
        for name in terms.names:
            if name not in files:
                chosen += _clear(_by_name(name, lambda key: find(index.Index.named, key)), files)
        for phrase in terms.phrases:
            # "Read me" is not `readme`: the name must be made of several words too.
            spelled = find(index.Index.named, phrase)
            chosen += _clear([each for each in spelled if each[1].rank or _is_compound(each[1].name)], files)
        described = Counter(each for run in terms.chinese for each in _clear(find(index.Index.described, run), files))
        chosen += (each for each, _ in described.most_common(MOST_MEANINGS))

    distinct = {(path, hit.line): hit for path, hit in chosen}
    current = (_as_it_is_now(workspace, path, hit) for (path, _), hit in list(distinct.items())[: 2 * MOST_HINTS])
    return list(filter(None, current))[:MOST_HINTS]


def _by_name(name: str, find: Callable[[str], list[Placed]]) -> list[Placed]:
    *outer, own = name.split(".")
    if outer and (qualified := [each for each in find(words.key(outer[-1] + own)) if each[1].rank]):
        return qualified
    hits = [each for each in find(words.key(own)) if not each[1].rank]
    same = [(path, hit) for path, hit in hits if hit.name.rpartition(".")[2] == own]
    if outer and (in_module := [(path, hit) for path, hit in same if outer[-1] in (path.stem, path.parent.name)]):
        return in_module
    if _is_compound(own):
        return same or hits
    return [] if outer and outer[-1] not in ("self", "this") else same


def _is_compound(name: str) -> bool:
    own = name.rpartition(".")[2]
    return len(words.words(own)) > 1 or bool(words.chinese_runs(own))


def _clear(hits: list[Placed], files: set[str]) -> list[Placed]:
    hits = [(path, hit) for path, hit in hits if path.name in files] or hits
    hits = [(path, hit) for path, hit in hits if hit.kind != "prototype"] or hits
    return hits if len(hits) <= MOST_MEANINGS else []


def _as_it_is_now(workspace: Workspace, path: Path, hit: index.Hit) -> Symbol | None:
    """If its file has changed since it was indexed, its signature must still be there, once."""
    try:
        if workspace.resolve(str(path)) != path or not (stamp := index.stamp_of(str(path))):
            return None
        line = hit.line
        if stamp != hit.stamp:
            with opened(path) as file:
                text = decode(file.read(MAX_SOURCE_BYTES)).plain
            spaced = r"\s+".join(map(re.escape, hit.signature.removesuffix("…").split()))
            ending = "" if hit.signature.endswith("…") else r"(?=[ \t]*(?:[{:;]|$))" + "|(?<==>)" * ("=>" in spaced)
            found = list(re.finditer(rf"^[\w \t]*?\b{spaced}(?:{ending})", text, re.MULTILINE))
            if len(found) != 1:
                return None
            line = text.count("\n", 0, found[0].start()) + 1
    except (YubaError, OSError):
        return None
    return Symbol(workspace.name_of(path), line, hit.kind, hit.name, hit.signature)
