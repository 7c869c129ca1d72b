"""Yuba, a self-hosted AI assistant."""

import importlib
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from yuba.core.errors import YubaError as YubaError
    from yuba.embedded import Agent as Agent
    from yuba.embedded import Result as Result
    from yuba.embedded import run as run

__version__ = "0.1.0"
_HOMES = {"Agent": "embedded", "Result": "embedded", "run": "embedded", "YubaError": "core.errors"}


def __getattr__(name: str) -> object:
    if name not in _HOMES:
        raise AttributeError(f"module 'yuba' has no attribute {name!r}")
    return getattr(importlib.import_module(f"yuba.{_HOMES[name]}"), name)
