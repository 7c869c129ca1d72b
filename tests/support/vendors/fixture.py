from pathlib import Path

import pytest

from tests.support.vendors import VENDORS
from tests.support.vendors.server import KEY
from yuba.config.layers import Config


@pytest.fixture
def vendors(env):
    """The four mocks by wire. Each is set up in the home as a provider whose id is its wire."""
    started = {each.wire: each() for each in VENDORS}
    env["YUBA_KEYRING"] = "0"
    file = Path(env["YUBA_HOME"]) / "config/config.toml"
    file.parent.mkdir(parents=True)
    file.write_text(
        "".join(
            f'[providers.{wire}]\ntemplate = "{each.template}"\nbase_url = "{each.url}"\nmodels = ["{each.model}"]\n'
            for wire, each in started.items()
        )
    )
    config = Config(environ=env)
    for wire in started:
        name = config.current().providers[wire].secret_name
        config.secrets.replace(name, name, (KEY,))
    yield started
    for each in started.values():
        each.close()
    assert [fault for each in started.values() for fault in each.faults] == []
