"""Completing a path after `@`."""

import pytest

from yuba.workspace import completion
from yuba.workspace.completion import PathCompleter
from yuba.workspace.paths import open_workspace
from yuba.workspace.processes import Launcher


@pytest.fixture
async def complete(workspace, tmp_path):
    names = "README.md src/cart.py src/cart_view.py src/shop/Discart.py build/cart.o private/cart.key 文档/说明.md"
    for path in [*(workspace / name for name in names.split()), tmp_path / "lib/api/cart.go"]:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.touch()
    (workspace / ".gitignore").write_text("build\n")
    opened = open_workspace(workspace, {"lib": str(tmp_path / "lib")}, tmp_path / "own", (workspace / "private",))
    launcher = Launcher(tuple)
    completer = PathCompleter(launcher)
    yield lambda query, limit=20: completer.complete(opened, query, limit)
    await launcher.close()


async def test_the_best_come_first_from_every_root_but_nothing_ignored_or_secret(complete):
    assert await complete("CART") == ["lib:api/cart.go", "src/cart.py", "src/cart_view.py", "src/shop/Discart.py"]
    assert await complete("crtvw") == ["src/cart_view.py"]
    assert await complete("说") == ["文档/说明.md"]
    assert await complete("zzz") == []


async def test_a_folder_leads_to_what_it_holds(complete):
    assert await complete("", 3) == ["README.md", "lib:/", "lib:api/"]
    assert await complete("./src/") == ["src/cart.py", "src/cart_view.py", "src/shop/", "src/shop/Discart.py"]
    assert await complete("lib:/") == ["lib:api/", "lib:api/cart.go"]


async def test_a_new_file_appears_once_the_listing_is_old(complete, workspace, monkeypatch):
    monkeypatch.setattr(completion, "FRESH_S", 1000)
    monkeypatch.setattr(completion, "USABLE_S", 1000)
    await complete("")
    (workspace / "zebra.py").touch()
    assert await complete("zebra") == []
    monkeypatch.setattr(completion, "FRESH_S", 0)
    assert await complete("zebra") == ["zebra.py"]
