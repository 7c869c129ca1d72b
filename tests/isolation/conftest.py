import json

import pytest

from tests.isolation.members import PRICES, join


@pytest.fixture(autouse=True)
def priced(env, tmp_path):
    (tmp_path / "home/config").mkdir(parents=True)
    (tmp_path / "home/config/pricing.json").write_text(json.dumps(PRICES))
    env["YUBA_AUTH_MODE"] = "multi-user"


@pytest.fixture
def start_member(start_chat):
    async def start(**variables):
        return await join(await start_chat(**variables), "ann")

    return start


@pytest.fixture
async def ann(start_member):
    return await start_member()


@pytest.fixture
def host(tmp_path):
    """A folder of the operator's."""
    (folder := tmp_path.resolve() / "host").mkdir()
    (folder / "notes.py").write_text("def operators_secret(): ...\n")
    return folder
