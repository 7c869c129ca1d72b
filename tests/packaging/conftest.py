import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


# Node runs it in place of Vite, so that only one test pays for the real build.
SMALL_BUILD = """
const fs = require("node:fs"), target = process.argv[process.argv.indexOf("--outDir") + 1];
for (const [, name] of fs.readFileSync("src/main.tsx", "utf8").matchAll(/import "(.*)"/g)) fs.statSync(`src/${name}`);
fs.mkdirSync(`${target}/assets`, { recursive: true });
fs.writeFileSync(`${target}/assets/main.js`, "");
const page = fs.readFileSync("index.html", "utf8").replace("/src/main.tsx", "/assets/main.js");
fs.writeFileSync(`${target}/index.html`, page);
"""


@pytest.fixture
def whole_app():
    return False


@pytest.fixture
def checkout(tmp_path, whole_app):
    """A repository whose one commit is the working tree as it is now, less what git ignores."""
    folder = tmp_path / "yuba checkout"
    folder.mkdir()

    def git(*arguments):
        env = {"PATH": os.environ["PATH"], "GIT_CONFIG_GLOBAL": os.devnull, "GIT_CONFIG_NOSYSTEM": "1"}
        subprocess.run(["git", *arguments], cwd=folder, env=env, check=True)

    git("init", "--quiet")
    git("--work-tree", ROOT, "add", "--all")
    git("checkout-index", "--all")
    if not whole_app:
        (folder / "web/small.cjs").write_text(SMALL_BUILD)
        (folder / "web/package.json").write_text('{"name": "small", "scripts": {"build": "node small.cjs"}}')
        (folder / "web/package-lock.json").write_text('{"lockfileVersion": 3, "packages": {"": {"name": "small"}}}')
        git("add", "--all")
    git("-c", "user.name=Test", "-c", "user.email=test@example.com", "commit", "--quiet", "-m", "The working tree")
    return folder


@pytest.fixture(scope="session")
def bare_path(tmp_path_factory):
    """A PATH with the system's programs, but none that Yuba has to bring for itself."""
    folder = tmp_path_factory.mktemp("bin")
    programs = {path.name: path for place in reversed(os.get_exec_path()) for path in Path(place).glob("*")}
    for name in programs.keys() - {"node", "nodejs", "npm", "npx", "rg", "uv", "yuba"}:
        (folder / name).symlink_to(programs[name].absolute())
    return str(folder)


@pytest.fixture
def installing_env(bare_path):
    """Installers keep the user's caches, mirrors and certificates."""
    inherited = {name: value for name, value in os.environ.items() if name != "VIRTUAL_ENV"}
    return inherited | {"PATH": bare_path, "npm_config_prefer_offline": "true", "UV_COMPILE_BYTECODE": "0"}
