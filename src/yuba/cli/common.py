"""The flags that every command takes. cyclopts parses the whole file that holds them, so it is kept small."""

from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from cyclopts import Parameter

if TYPE_CHECKING:
    from yuba.config.layers import Config


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class Common:
    config: Annotated[Path | None, Parameter(help="Use this config file instead of the one in Yuba's home.")] = None
    env_file: Annotated[Path | None, Parameter(help="Use this file instead of the .env in Yuba's home.")] = None
    logs: Annotated[bool, Parameter(help="Show Yuba's own log on stderr.")] = False

    def load(self, *, may_be_new: bool = False, **flags: Any) -> "Config":
        import logging

        from yuba.config.layers import Config
        from yuba.core.errors import BadInput

        if self.config and not may_be_new and not self.config.is_file():
            raise BadInput(
                f"There is no file {self.config}. Check the path after --config, or make it with `yuba init`."
            )
        logging.basicConfig(format="%(asctime)s %(name)s: %(message)s" if self.logs else "%(message)s")
        logging.getLogger("yuba").setLevel(logging.DEBUG if self.logs else logging.WARNING)
        return Config(flags, config_file=self.config, env_file=self.env_file)


USUAL = Common()
