"""The file tree, the viewer and the completion of paths."""

import os

import pytest

from tests.support.trees import plant

PNG = b"\x89PNG\r\n\x1a\n" + bytes(20)


@pytest.fixture
def base(server, workspace, tmp_path):
    (docs := tmp_path / "handbook").mkdir()
    (docs / "intro.md").write_text("# Intro\n")
    made = server.post("/conversations", workspace=str(workspace), roots={"docs": str(docs)})
    return f"/conversations/{made['id']}"


def test_every_listed_path_opens_in_every_root(server, workspace, base):
    plant(workspace, {"b.txt": "b", "src/a.py": "a", ".git/config": "", "~": "tilde", "docs:x": "colon"})
    (workspace / "loop").symlink_to("loop")

    def listed(path):
        return [each["path"] for each in server.get(f"{base}/files", path=path)["items"]]

    assert listed("") == ["src", "b.txt", "./docs:x", "loop", "./~"]
    assert (listed("src"), listed("docs:")) == (["src/a.py"], ["docs:intro.md"])
    texts = [server.get(f"{base}/file", path=path)["text"] for path in ("./docs:x", "./~", "docs:intro.md")]
    assert texts == ["colon", "tilde", "# Intro\n"]

    for number in range(2003):
        (workspace / "src" / f"{number}.txt").touch()
    many = server.get(f"{base}/files", path="src")
    assert (len(many["items"]), many["total"]) == (2000, 2004)


def test_a_file_is_told_by_its_content_and_only_rasters_are_served(server, workspace, base):
    chinese = "这是一个用国标编码保存的文件，里面有两行中文。\n第二行也是中文。\n"
    contents = {
        "gbk.txt": (chinese.replace("\n", "\r\n").encode("gbk"), "text"),
        "empty": (b"", "text"),
        "drawing.png": (b"<svg xmlns='http://www.w3.org/2000/svg'><script>1</script></svg>", "text"),
        "picture.html": (PNG, "image"),
        "program": (bytes(range(256)), "binary"),
        "long.log": (b"x" * (2 * 2**20 + 1), "huge"),
        "poster.png": (PNG + bytes(20 * 2**20), "huge"),
    }
    for name, (data, kind) in contents.items():
        (workspace / name).write_bytes(data)
        view = server.get(f"{base}/file", path=name)
        assert (view["kind"], view["size"]) == (kind, len(data)), name
    assert server.get(f"{base}/file", path="gbk.txt")["text"] == chinese

    image, drawing, poster = (
        server.api.get(f"{base}/image", params={"path": name}) for name in ("picture.html", "drawing.png", "poster.png")
    )
    assert (image.content, image.headers["content-type"]) == (PNG, "image/png")
    assert image.headers["x-content-type-options"] == "nosniff"
    assert (drawing.status_code, poster.status_code) == (400, 413)


def test_what_is_outside_protected_or_no_file_is_refused(server, workspace, base, tmp_path, env):
    (tmp_path / "outside.png").write_bytes(PNG)
    (workspace / "link.png").symlink_to(tmp_path / "outside.png")
    os.mkfifo(workspace / "pipe")
    kinds = {"../outside.png": "refused", "link.png": "refused", "gone": "not_found", "pipe": "bad_input"}
    for route in ("files", "file", "image"):
        for path, kind in (kinds | {"a\0": "bad_input"}).items():
            assert server.api.get(f"{base}/{route}", params={"path": path}).json()["error"]["kind"] == kind

    home = os.path.relpath(env["YUBA_HOME"], tmp_path)
    above = f"/conversations/{server.conversation(workspace=tmp_path)}"
    assert home not in [each["name"] for each in server.get(f"{above}/files")["items"]]
    assert server.api.get(f"{above}/files", params={"path": home}).json()["error"]["kind"] == "refused"
    assert server.api.get("/path-completions", params={"workspace": env["YUBA_HOME"]}).is_client_error


def test_paths_are_completed_with_or_without_a_conversation(server, workspace, base):
    plant(workspace, {"src/index.ts": ""})
    assert server.get("/path-completions", q="in", workspace=str(workspace))["items"] == ["src/index.ts"]
    found = server.get("/path-completions", q="in", conversation_id=base.rpartition("/")[2])["items"]
    assert sorted(found) == ["docs:intro.md", "src/index.ts"]
