import pytest
from hypothesis import given
from hypothesis import strategies as st

from yuba.core.errors import BadInput
from yuba.core.events import Configured, Edited, Rewound, Translated, UserMessage
from yuba.core.words import folded, unfolded_place
from yuba.store import agents, conversations, copying, log, search

OWNER = "first"
TEXTS = (
    "明天部署nginx到测试环境",
    "I write C++ and c#, not plain c",
    "Ｃａｆé Zürich, STRASSE 5",
    "ｶﾞｲﾄﾞを読んでください",
    "部门的署名 🎉",
)


def start(tx, title, *texts):
    made = conversations.create(tx, agents.get(tx, None).id, None, Configured(title, None, "/", "ask"))
    log.append(tx, made.id, None, *map(UserMessage, texts))
    return made


async def found(database, query, owner=OWNER):
    hits, _ = await database.read(owner, lambda tx: search.find(tx, query, None, 20))
    return [hit.excerpt[1] for hit in hits]


async def test_words_are_found_in_any_script_case_width_and_accent(database):
    await database.write(OWNER, lambda tx: start(tx, "Notes", *TEXTS))
    wanted = {
        "部署": ["部署"],
        "署": ["署", "署"],
        "NGINX": ["nginx"],
        "ngi": ["ngi"],
        "测试环境": ["测试环境"],
        "署nginx到": ["署nginx到"],
        "环境 明天": ["环境"],
        "c++": ["C++"],
        "cafe": ["Ｃａｆé"],
        "straße": ["STRASSE"],
        "ガイド": ["ｶﾞｲﾄﾞ"],
        "カイト": [],
        "🎉": ["🎉"],
        '"plain c"': ["plain c"],
        '"c plain"': [],
        "notes": ["Notes"],
        "write OR 'x' NEAR( * ¶m": [],
    }
    assert {query: await found(database, query) for query in wanted} == wanted
    assert await found(database, "nginx", "second") == []
    with pytest.raises(BadInput, match="a letter or a digit"):
        await found(database, "++")


async def test_search_follows_edits_rewinds_renames_the_bin_and_purges(database):
    made = await database.write(OWNER, lambda tx: start(tx, "apple", "apricot", "banana", "cherry"))

    def revise(tx):
        log.rewind(tx, made.id, Rewound(parent=3))
        log.append(tx, made.id, None, Edited(2, "avocado"), Translated(3, "香蕉", "model"))
        conversations.organise(tx, made, title="damson")

    await database.write(OWNER, revise)
    words = ("apple", "apricot", "banana", "cherry", "avocado", "香蕉", "damson")
    assert [word for word in words if await found(database, word)] == ["banana", "avocado", "香蕉", "damson"]
    await database.write(OWNER, lambda tx: conversations.organise(tx, made, deleted_at=1))
    assert await found(database, "banana") == []
    await database.write(OWNER, lambda tx: copying.purge(tx, made.id))
    await database.write(OWNER, lambda tx: start(tx, "elder", "fig", "grape", "banana split"))
    assert await found(database, "banana") == ["banana"]


async def test_pages_give_every_hit_once_however_many_near_misses_lie_between(database):
    texts = [f"c++ {number}" if number % 400 < 2 else "c" for number in range(1000)]
    await database.write(OWNER, lambda tx: start(tx, "", *texts))

    def every(tx):
        hits, before = search.find(tx, "c++", None, 3)
        while before:
            more, before = search.find(tx, "c++", before, 3)
            hits += more
        return [hit.message - 2 for hit in hits]

    assert await database.read(OWNER, every) == [801, 800, 401, 400, 1, 0]


@given(st.text("aé\u0301ｶﾞ…ß部 ", max_size=300))
def test_a_place_in_the_folded_text_leads_back_to_the_original(before):
    text = f"{before}Z!"
    assert text[unfolded_place(text, folded(text).index("z"))] == "Z"
