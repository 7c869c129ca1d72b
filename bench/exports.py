"""Made-up ChatGPT exports and answers, the same on every run, with words as unevenly used as real ones."""

import itertools
import json
import random
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

_SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprstvz" for vowel in "aeiou"]
ENGLISH = ["the", "and", *map("".join, itertools.product(_SYLLABLES, repeat=2))]
CHINESE = ["我们", "部署", *(chr(0x4E00 + n * 7 % 3000) + chr(0x4E00 + n * 13 % 2999) for n in range(len(ENGLISH) - 2))]
"""Both have the commonest word first."""
RARE = ("zeppelin", "齉龘")
"""Only the first conversation has these."""
_WEIGHTS = list(itertools.accumulate(1 / rank for rank in range(1, len(ENGLISH) + 1)))


def prose(dice: random.Random, count: int, chinese: bool = False) -> str:
    chosen = dice.choices(CHINESE if chinese else ENGLISH, cum_weights=_WEIGHTS, k=count)
    return "".join(chosen) + "。" if chinese else " ".join(chosen) + "."


def rich_blocks(dice: random.Random) -> Iterator[str]:
    """Paragraphs, lists, code, tables and formulas, for ever."""
    while True:
        yield f"## {prose(dice, 4)}"
        yield f"{prose(dice, 50)} **{prose(dice, 3)}** `{prose(dice, 1)}` {prose(dice, 20, True)}"
        yield "\n".join(f"- {prose(dice, 10)}" for _ in range(4))
        yield (
            "```python\n" + "".join(f'def f{n}(x):\n    return x + {n}, "{prose(dice, 3)}"\n' for n in range(8)) + "```"
        )
        yield "| a | b | c |\n|---|---|---|" + "".join(f"\n| {n} | {prose(dice, 4)} | $x_{n}$ |" for n in range(5))
        yield f"$$\\sum_{{i=1}}^{{{dice.randrange(99)}}} \\frac{{i^2}}{{\\sqrt{{n}}}}$$"


def conversation(title: str, texts: list[str], regenerated: bool = False) -> dict[str, Any]:
    mapping: dict[str, Any] = {"0": {"id": "0", "parent": None, "message": None}}
    for number, text in enumerate([*texts, *(f"{each} Again." for each in texts[-1:] if regenerated)], 1):
        place = min(number, len(texts))
        message = {
            "id": f"{number:036}",
            "author": {"role": "user" if place % 2 else "assistant", "name": None, "metadata": {}},
            "create_time": 1_700_000_000.5 + number,
            "content": {"content_type": "text", "parts": [text]},
            "status": "finished_successfully",
            "recipient": "all",
            "metadata": {"model_slug": "gpt-4o", "citations": [], "content_references": [], "request_id": f"{0:020}"},
        }
        mapping[str(number)] = {"id": str(number), "parent": str(place - 1), "message": message}
    return {"id": title, "title": title, "create_time": 1_700_000_000, "mapping": mapping, "current_node": str(number)}


def long_conversation(messages: int) -> dict[str, Any]:
    dice = random.Random(messages)
    blocks = rich_blocks(dice)
    texts = ["\n\n".join(itertools.islice(blocks, 3)) if n % 2 else prose(dice, 20) for n in range(messages)]
    return conversation(f"Long {messages}", [*texts[:-1], f"{texts[-1]}\n\nThe end of {messages}."])


def write_export(path: Path, count: int) -> int:
    """Each has 20 messages, every third is in Chinese, and every fifth has a branch. Gives the bytes of JSON."""
    dice = random.Random(1)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        with archive.open("conversations.json", "w", force_zip64=True) as file:
            for number in range(count):
                texts = [prose(dice, 200 if n % 2 else 25, number % 3 == 2) for n in range(20)]
                texts[0] += " ".join(("", *RARE)) * (number == 0)
                made = conversation(f"{number} {prose(dice, 4)}", texts, number % 5 == 0)
                file.write((b"," if number else b"[") + json.dumps(made).encode())
            file.write(b"]")
        return archive.filelist[0].file_size
