"""Takes out of a text what must not be translated, cuts the rest to size, and puts it all together again."""

import re
from collections.abc import Iterator

_KEPT = re.compile(
    r"""
      (?P<fence>`{3,}(?=[^`\n]*\n)|~{3,}(?=[^\n]*\n)).*?(?:\n[ \t>]*(?P=fence)[`~]*(?=[ \t\r]*$)|\Z)
    | (?<=\n\n)(?:(?:\ {4}|\t)(?![ \t]*(?:[-*+]|\d+[.)])\s)[^\n]+(?:\n(?=\ {4}|\t))?)+
    | (?<!`)(?P<ticks>`{1,8})(?!`)[^\n]{1,2000}?(?<!`)(?P=ticks)(?!`)
    | \$\$.{1,20000}?\$\$ | \\\[.{1,20000}?\\\] | \\\(.{1,2000}?\\\)
    | \\begin\{(?P<environment>[a-z*]+)\}.{1,20000}?\\end\{(?P=environment)\}
    | (?<![\\$])\$(?=\S)[^$\n]{1,500}(?<=\S)\$(?!\d)
    | (?<=\])\([^\s()]{1,4000}(?:\([^\s()]*\))?\)
    | (?:https?|ftp)://[!#-;=?-~]{0,8000}[\w/=#&%-](?<![^\x00-\x7f])
    | (?<![\w/@])@[\w./-]+(?<![.])
    | \[\[\s*\d+\s*\]\]
    """,
    re.VERBOSE | re.DOTALL | re.MULTILINE | re.ASCII,
)
# Services pad brackets with spaces, and widen them.
_MARK = re.compile(r"[\[\uff3b\u3010] ?[\[\uff3b\u3010] ?(\d{1,9}) ?[\]\uff3d\u3011] ?[\]\uff3d\u3011]")
_BREAKS = (r"\n\s*\n", r"\n", r"[.!?]\s|[\u3002\uff01\uff1f]", r"[\s,\uff0c\u3001]", r"\]\]|(?=\[\[)")


class Masked:
    def __init__(self, original: str) -> None:
        self._kept: list[str] = []
        self.text = _KEPT.sub(self._put_aside, original)

    def restored(self, translated: str) -> str:
        return _MARK.sub(lambda mark: self._kept[int(mark[1])], translated)

    def _put_aside(self, found: re.Match[str]) -> str:
        self._kept.append(found[0])
        return f"[[{len(self._kept) - 1}]]"


def has_same_marks(piece: str, translated: str) -> bool:
    return sorted(map(int, _MARK.findall(piece))) == sorted(map(int, _MARK.findall(translated)))


def pieces(text: str, most: int) -> Iterator[str]:
    """They add up to the text. Each ends at the strongest break in its second half."""
    start = 0
    while len(text) - start > most:
        half = text[start + most // 2 : start + most]
        ends = (found.end() for each in _BREAKS for found in [*re.finditer(each, half)][-1:])
        end = start + most // 2 + next(ends, len(half))
        yield text[start:end]
        start = end
    yield text[start:]
