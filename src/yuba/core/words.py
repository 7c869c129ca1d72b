"""Text as a search sees it: without case, width or accents, and in words.

In scripts that put no spaces between words, each character is a word, and a query is a run of them.
"""

import functools
import re
import unicodedata

LONGEST_WORD = 64
_UNSPACED = (
    "\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff"  # Thai, Lao, Burmese and Khmer
    "\u3005-\u3007\u3041-\u30fa\u30fc-\u30ff\u3400-\u9fff\uac00-\ud7af\U00020000-\U000323af"
    "\u2600-\u27bf\U0001f300-\U0001faff"  # emoji
)
_ACCENTS = re.compile("[\u0300-\u036f]")
_PLAIN = re.compile(f"[a-z0-9]{{1,{LONGEST_WORD}}}")
_STROKED = {"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "’": "'"}


@functools.cache
def _word() -> re.Pattern[str]:
    """Compiling such wide ranges takes milliseconds, which most starts need not pay."""
    return re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]{{1,{LONGEST_WORD}}}")


def folded(text: str) -> str:
    """A kana's voicing mark is no accent, and stays."""
    if text.isascii():
        return text.lower()
    text = _ACCENTS.sub("", unicodedata.normalize("NFKD", text).casefold())
    for letter, plain in _STROKED.items():
        text = text.replace(letter, plain)
    return unicodedata.normalize("NFC", text)


def words_in(folded_text: str) -> list[str]:
    return (_PLAIN if folded_text.isascii() else _word()).findall(folded_text)


def unfolded_place(text: str, place: int) -> int:
    """The furthest offset in `text` before which there are no more than `place` folded characters."""
    if text.isascii():
        return place
    low, high, known = 0, len(text), 0
    while high - low > 64:
        middle = (low + high) // 2
        while middle < high - 1 and unicodedata.combining(unicodedata.normalize("NFKD", text[middle])[0]):
            middle += 1
        if (before := known + len(folded(text[low:middle]))) <= place:
            low, known = middle, before
        else:
            high = middle
    return max(end for end in range(low, high + 1) if known + len(folded(text[low:end])) <= place)
