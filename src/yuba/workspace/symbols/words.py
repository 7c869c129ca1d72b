"""How names and questions are cut into words, so that `getUser`, `get_user` and "get user" meet."""

import re

from msgspec import Struct

LONGEST_MESSAGE = 4000
"""Characters. Of a longer message, only the start and the end are looked at."""
MOST_TERMS = 120
_HAN = "\u3400-\u9fff"
_CHINESE_FILLER = "这个|那个|一个|一下|帮我|帮忙|请问|为什么|什么|怎么|如何|哪里|函数|方法|代码|你好|谢谢|[请吗呢吧]"
_FILLER = (
    "a about all also an and any are as at be but by can could did do does for from go going good has have hello "
    "help here hey hi how i if in is it its just let me morning my no not now of ok okay on or our please should so "
    "some than thank thanks that the their them then there these they this to up us was we were what when where "
    "which who why will with would yes you your"
)


class Terms(Struct, frozen=True):
    """What a message may be naming."""

    names: list[str]
    """Written as code is."""
    phrases: list[str]
    """Keys of words that stand together, which count only if they spell a whole name."""
    chinese: list[str]
    """Runs of four characters, which may come from a doc comment."""


def key(name: str) -> str:
    return re.sub(r"[\W_]+", "", name).casefold()


def words(text: str) -> list[str]:
    """All but the Chinese."""
    parted = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])", " ", text)
    return re.findall(r"[^\W_]+", "".join(" " if is_chinese(each) else each for each in parted).casefold())


def is_chinese(character: str) -> bool:
    return _HAN[0] <= character <= _HAN[-1]


def chinese_runs(text: str) -> list[str]:
    """Without 的, which people put in and leave out at will."""
    return [] if text.isascii() else re.findall(f"[{_HAN}]+", text.replace("的", ""))


def slices(run: str, size: int) -> list[str]:
    return [run[start : start + size] for start in range(len(run) - size + 1)]


def terms_of(message: str) -> Terms | None:
    """None if there is nothing to look up."""
    if len(message) > LONGEST_MESSAGE:
        message = f"{message[: LONGEST_MESSAGE // 2]}\n{message[-LONGEST_MESSAGE // 2 :]}"
    filler = set(_FILLER.split())
    names: list[str] = []
    phrases: list[str] = []
    recent: list[str] = []
    end = 0
    for match in re.finditer(r"[A-Za-z_]\w*(?:(?:\.|::|#|->)[A-Za-z_]\w*)*", message, re.ASCII):
        word, gap, end = match[0], message[end : match.start()], match.end()
        marked = gap.endswith("`") or message.startswith("(", end)
        proper = word[0].isupper() and not word.isupper() and gap.strip(" ")[-1:] not in tuple(".!?\n") and recent
        beside_chinese = not (gap[-2:] + message[end : end + 2]).isascii()
        shaped = not word.isalpha() or not (word[1:].islower() or word.isupper())
        if marked or (len(word) > 2 and (shaped or ((proper or beside_chinese) and word.lower() not in filler))):
            names.append(re.sub("::|#|->", ".", word))
        recent = [*recent[-3:], word.lower()] if gap == " " else [word.lower()]
        if recent[-1] not in filler:
            phrases += (key("".join(recent[at:])) for at in range(len(recent) - 1) if recent[at] not in filler)
    runs = [] if message.isascii() else chinese_runs(re.sub(_CHINESE_FILLER, " ", message))
    phrases += (
        part for size in range(8, 1, -1) for run in runs for part in slices(run, size) if size > 2 or part == run
    )
    chinese = [part for run in runs for part in slices(run, 4)]
    names, phrases, chinese = (list(dict.fromkeys(each))[:MOST_TERMS] for each in (names, phrases, chinese))
    return Terms(names, phrases, chinese) if names or phrases else None
