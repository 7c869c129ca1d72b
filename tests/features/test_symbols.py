"""The symbol index: its tools, its hints, and how it is stored."""

import asyncio
import os
import shutil

import pytest

from tests.support.agent import soon
from yuba.workspace import symbols
from yuba.workspace.languages import language_of
from yuba.workspace.paths import open_workspace
from yuba.workspace.processes import Launcher
from yuba.workspace.symbols import Symbol, Symbols, index, updating
from yuba.workspace.symbols.definitions import definitions

CART = '''\
TAX_RATE = 0.2


class Cart:
    """What a customer is about to buy."""

    @property
    def total(
        self,
    ) -> int:
        """计算购物车的总价。"""
        return 1


def get_user_by_id(id): ...
def 发送邮件(): ...
def readme(): ...
'''
SOURCES = {
    "a.js": ("class A { b() {} c = () => 1 }\n/** 说明 */\nexport const d = async (x) => {};\n", "A A.b A.c d"),
    "a.tsx": ("interface A { b(): void }\ntype C = 1;\nenum D {}\n// 说明\nexport function E() {}\n", "A A.b C D E"),
    "a.go": ("package p\ntype A[T any] struct{}\nconst B = 1\n// 说明\nfunc (a *A[T]) C() {}\n", "A B A.C"),
    "a.rs": ("struct A<T>(T);\nimpl<T> B for A<T> {\n    /// 说明\n    #[inline]\n    fn c() {}\n}\n", "A A.c"),
    "A.java": ("class A {\n  int b;\n  /** 说明 */\n  @Override\n  void c() {}\n}\n", "A A.b A.c"),
    "a.c": ("#define A 1\ntypedef int (*b)(int);\nstruct c { int x; };\n/* 说明 */\nchar *d(void) {}\n", "A b c d"),
    "a.cpp": ("namespace n {\nclass A { int b(); };\n// 说明\nint &A::c() {}\n}\n", "n n.A n.A.b n.A.c"),
    "a.rb": ("module A\n  class B\n    # 说明\n    def self.c?; end\n  end\nend\n", "A A.B A.B.c?"),
    "a.php": ("<?php\nclass A {\n  /** 说明 */\n  function b() {}\n}\n", "A A.b"),
    "a.lua": ("local function a() end\n-- 说明\nfunction M:b() end\n", "a M.b"),
    "a.sh": ("a() { :; }\n# 说明\nfunction b { :; }\n", "a b"),
    "a.md": ("---\nx: 1\n---\n# A\n```\n# no\n```\n说明\n---\n", "A 说明"),
}


@pytest.fixture
def cart(workspace):
    (workspace / "cart.py").write_text(CART)
    return workspace / "cart.py"


@pytest.fixture
def opened(workspace, tmp_path):
    return open_workspace(workspace, {}, tmp_path / "own", (workspace / "private",))


@pytest.fixture
async def launcher():
    yield (made := Launcher(tuple))
    await made.close()


@pytest.fixture
async def stored(tmp_path, launcher):
    yield (made := Symbols(tmp_path / "symbols", launcher))
    await made.close()


def names(found):
    return [each.name for each in found]


async def test_each_language_gives_its_definitions_and_their_doc_comments(stored, opened, workspace):
    for name, (text, _) in SOURCES.items():
        (workspace / name).write_text(text)
    described = {each.path: each.name for each in await stored.search(opened, "说明")}
    assert described == {name: defined.split()[-1] for name, (_, defined) in SOURCES.items()}
    for name, (text, defined) in SOURCES.items():
        assert " ".join(each.name for each in definitions(language_of(name), text) if each.kind != "impl") == defined


@pytest.mark.parametrize(("encoding", "line_end"), [("utf-8", "\n"), ("gbk", "\r\n"), ("utf-16", "\r\n")])
async def test_the_tools_outline_a_file_and_find_a_symbol(chat, cart, workspace, encoding, line_end):
    cart.write_bytes(CART.replace("\n", line_end).encode(encoding))
    assert (await chat.use("outline", path="cart.py")).text.startswith(
        "1\tTAX_RATE = 0.2\n4-12\tclass Cart\n8-12\t  def total( self, ) -> int\n15\tdef get_user_by_id(id)\n"
    )
    assert (await chat.use("outline")).text == "cart.py: TAX_RATE, Cart, get_user_by_id, 发送邮件, readme"
    found = await chat.use("find_symbol", query="总价")
    assert found.text == "cart.py:8 method Cart.total: def total( self, ) -> int"
    assert [path.name for path in workspace.iterdir()] == ["cart.py"]


async def test_a_name_is_found_however_it_is_written(stored, opened, cart):
    for query, best in [
        ("getUserById", "get_user_by_id"),
        ("user id", "get_user_by_id"),
        ("serby", "get_user_by_id"),
        ("cart", "Cart"),
        ("Cart::total", "Cart.total"),
        ("taxRate", "TAX_RATE"),
        ("customer buy", "Cart"),
        ("cart readme", "readme"),
        ("计算总价", "Cart.total"),
        ("邮件", "发送邮件"),
    ]:
        assert names(await stored.search(opened, query))[0] == best, query
    for query in ["", "%", "'\"", "user invoice", "删除订单"]:
        assert await stored.search(opened, query) == []


async def test_only_what_changed_is_parsed_and_nothing_ignored_or_secret(stored, opened, workspace, cart, tmp_path):
    for name in ["built/a.py", "private/a.py", "node_modules/a.js", "b.py", "c.py", "../outside.py"]:
        (workspace / name).parent.mkdir(exist_ok=True)
        (workspace / name).write_text("def hidden(): ...\n" if "/" in name else "def shown(): ...\n")
    (workspace / "link.py").symlink_to(tmp_path / "outside.py")
    (workspace / ".gitignore").write_text("built\n")
    assert await stored.update(opened) == symbols.IndexReport(3, 8, 3)
    assert (await stored.update(opened)).parsed == 0
    (workspace / "b.py").write_text("def other(): ...\n")
    (workspace / "c.py").unlink()
    assert await stored.update(opened) == symbols.IndexReport(2, 7, 1)
    assert [names(await stored.search(opened, query)) for query in ("shown", "hidden", "other")] == [[], [], ["other"]]


async def test_hints_are_only_what_a_message_is_clearly_about(stored, opened, workspace, cart):
    (workspace / "many.py").write_text("".join(f"class C{n}:\n    def set_up(self): ...\n" for n in range(9)))
    await stored.update(opened)
    for message, expected in [
        ("Why does getUserById fail?", ["get_user_by_id"]),
        ("fix the cart total, and the tax rate", ["Cart.total", "TAX_RATE"]),
        ("Add a discount to Cart", ["Cart"]),
        ("what is `total`?", ["Cart.total"]),
        ("看看Cart类", ["Cart"]),
        ("购物车总价算错了，发送邮件也失败", ["发送邮件", "Cart.total"]),
        ("C3.set_up is slow", ["C3.set_up"]),
        ("set_up is slow", []),
        ("Total nonsense. Read me the readme, and put it in the cart.", []),
        ("你好，今天天气怎么样", []),
    ]:
        assert names(await stored.hints(opened, message)) == expected, message


async def test_a_hint_is_still_true_after_its_file_has_changed(stored, opened, cart):
    await stored.update(opened)
    cart.write_text("\n\n" + CART.replace("by_id(id)", "by_id(id, more)"))
    moved = Symbol("cart.py", 10, "method", "Cart.total", "def total( self, ) -> int")
    assert await stored.hints(opened, "Cart.total and get_user_by_id") == [moved]
    cart.unlink()
    assert await stored.hints(opened, "Cart.total") == []


async def test_hints_build_the_index_behind_them_but_only_if_there_is_a_use(
    stored, opened, cart, tmp_path, monkeypatch
):
    monkeypatch.setattr(symbols, "BACKGROUND_DELAY_S", 0)
    tasks = asyncio.all_tasks()
    for message in ["hi", "Thank you!", "你好"]:
        assert await stored.hints(opened, message) == []
    assert asyncio.all_tasks() == tasks
    assert await stored.hints(opened, "Cart.total") == []
    async with asyncio.timeout(30):
        while not await stored.hints(opened, "Cart.total"):
            await asyncio.sleep(0.05)


async def test_several_users_of_one_index_and_one_that_stops_halfway(stored, opened, workspace, tmp_path, launcher):
    for number in range(300):
        (workspace / f"f{number}.py").write_text(CART)
    stopping = Symbols(tmp_path / "symbols", launcher)
    update = asyncio.create_task(stopping.update(opened))
    await soon(lambda: list(tmp_path.glob("symbols/*/current")))
    await stopping.close()
    await asyncio.gather(update, return_exceptions=True)
    (workspace / "more.py").write_text(CART)
    reports = await asyncio.gather(stored.update(opened), Symbols(tmp_path / "symbols", launcher).update(opened))
    assert [(each.files, each.symbols) for each in reports] == [(301, 301 * 6)] * 2
    assert len(await stored.search(opened, "readme", 1000)) == 301


async def test_a_damaged_index_is_built_again(stored, opened, cart, tmp_path):
    await stored.update(opened)
    next(tmp_path.glob(f"symbols/*/{index.DATABASE}")).write_bytes(b"damaged" * 999)
    assert await stored.hints(opened, "Cart.total") == []
    assert names(await stored.search(opened, "total")) == ["Cart.total"]


async def test_limits_are_stated_and_old_indexes_are_dropped(stored, opened, cart, tmp_path, monkeypatch):
    for name in ("gone", "unused", "recent"):
        shutil.copytree(cart.parent, tmp_path / name)
        await stored.update(open_workspace(tmp_path / name, {}, tmp_path / "own", ()))
    shutil.rmtree(tmp_path / "gone")
    os.utime(next(note for note in tmp_path.glob("symbols/*/root") if note.read_text().endswith("unused")), (0, 0))
    shutil.copy(cart, cart.with_name("second.py"))
    monkeypatch.setattr(updating, "MAX_FILES", 1)
    assert "has 2 source files, and only the 1" in (await stored.update(opened)).warning
    assert {note.read_text().rpartition("/")[2] for note in tmp_path.glob("symbols/*/root")} == {"ws", "recent"}


async def test_a_file_that_crashes_the_parser_is_passed_over(stored, opened, cart, launcher, monkeypatch):
    shutil.copy(cart, cart.with_name("second.py"))
    start, crashes = launcher.start, [["sh", "-c", r"printf '\001' > current; kill -ALRM $$"]]

    def crashing_once(command, folder, **more):
        return start(crashes.pop() if crashes and "-m" in command else command, folder, **more)

    monkeypatch.setattr(launcher, "start", crashing_once)
    assert [each.path for each in await stored.search(opened, "readme")] == ["second.py"]
