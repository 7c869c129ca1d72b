"""Works out the settings: a flag wins, then the config file, then `.env`, then the environment."""

import contextlib
import difflib
import logging
import os
import threading
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from yuba.config import files
from yuba.config.files import Invalid, Variable, convert
from yuba.config.pricing import Pricing, check_pricing
from yuba.config.providers import (
    HOW_TO_SET_UP,
    PLACEHOLDER,
    Provider,
    SavedProvider,
    assemble,
    serving,
    split_list,
)
from yuba.config.proxy import Proxy
from yuba.config.secrets import Secrets
from yuba.config.settings import LOCKED_BY_VARIABLE, VARIABLES, Settings, Source
from yuba.config.templates import Dialect
from yuba.core.errors import NotConfigured

_FIELDS = {field.name: field for field in msgspec.structs.fields(Settings)}
_PROXY_VARIABLES = ("http_proxy", "https_proxy", "all_proxy")
logger = logging.getLogger(__name__)


class Snapshot(Struct, frozen=True):
    settings: Settings
    """It holds no secret: the proxy's password is only in `variables`."""
    sources: dict[str, Source]
    variables: dict[str, str]
    """The environment, with `.env` and the proxy settings laid over it. It is never copied into `os.environ`."""
    providers: dict[str, Provider]
    dialects: dict[str, dict[str, Any]]
    """The `[models.NAME]` tables: what a model needs beyond its provider's dialect."""
    pricing: Pricing

    def usable_model(self, chosen: str | None) -> str:
        """The model that a conversation would use. Raise if nobody can be sent its calls."""
        if not any(provider.enabled for provider in self.providers.values()):
            only_key = "LLM_API_KEY" in self.variables or "LLM_API_KEYS" in self.variables
            cause = "A key is set, but LLM_BASE_URL is not." if only_key else "No model provider is set."
            raise NotConfigured(
                f"{'Every provider is switched off.' if self.providers else cause} {HOW_TO_SET_UP}", "no_provider"
            )
        reference = chosen or self.settings.model or self._only_model()
        for provider in serving(self.providers, reference)[1]:
            if provider.source != "settings" and any(PLACEHOLDER.search(key) for key in provider.variable_keys):
                raise NotConfigured(
                    f"The key in {provider.source} is still the placeholder. "
                    "Put your own key there, or run `yuba init`.",
                    "no_provider",
                )
        return reference

    def is_locked(self, name: str) -> bool:
        return name in LOCKED_BY_VARIABLE and self.sources[name] in (".env", "environment")

    def check_roles(self) -> None:
        """Raise if the cheap or the fallback model could not be called when its time came."""
        for role in ("cheap_model", "fallback_model"):
            try:
                if reference := getattr(self.settings, role):
                    serving(self.providers, reference)
            except NotConfigured as error:
                raise NotConfigured(f"{role} cannot be used. {error}") from None

    def _only_model(self) -> str:
        """The first of the user's own providers, or else the one vendor whose variable is set."""
        everyone = self.providers.values()
        meant = [each for each in everyone if each.chosen][:1] or [each for each in everyone if each.enabled]
        if len(meant) > 1 or not meant[0].offered:
            raise NotConfigured("No model is chosen. Set LLM_MODEL, pass --model, or run `yuba init`.", "no_provider")
        first = meant[0]
        return first.models[0] if first.models else f"{first.offered[0]}@{first.id}"

    def __repr__(self) -> str:
        return f"Snapshot({self.settings!r})"


class Saved(Struct, frozen=True):
    """A config file that has been checked."""

    values: dict[str, Any] = {}
    providers: dict[str, SavedProvider] = {}
    dialects: dict[str, dict[str, Any]] = {}


class Config:
    """The settings of one home. Edited files are read again; a broken one keeps its last good settings."""

    def __init__(
        self,
        flags: Mapping[str, Any] | None = None,
        *,
        config_file: Path | None = None,
        env_file: Path | None = None,
        environ: Mapping[str, str] = os.environ,
    ) -> None:
        self.home = Path(environ.get("YUBA_HOME") or "~/.yuba").expanduser().resolve()
        self.config_file = (config_file or self.home / "config/config.toml").absolute()
        self.env_file = (env_file or self.home / ".env").absolute()
        self.pricing_file = self.home / "config/pricing.json"
        self.secrets = Secrets(self.home / "config/secrets.json", self._may_use_keyring)
        if env_file and not env_file.is_file():
            raise NotConfigured(f"There is no file {env_file}. Check the path after --env-file.")
        self.problem: NotConfigured | None = None
        """Why a file was not taken when it last changed."""
        self._flags = {name: value for name, value in (flags or {}).items() if value is not None}
        self._environ = {name: value for name, value in environ.items() if value}
        self._dotenv: dict[str, str] = {}
        self._pricing = Pricing()
        self.saved = Saved()
        self._reloading = threading.Lock()
        self._stamps = self._stamp()
        if problem := self._read_files():
            raise problem
        self.latest = self.snapshot_of(self.saved)
        """What `current` last found. Reading this does not look at the files."""

    def current(self) -> Snapshot:
        if self._stamp() != self._stamps:
            self._reload()
        return self.latest

    def keys(self, provider: Provider) -> tuple[str, ...]:
        """Its saved keys, or else those from variables."""
        return self.secrets.get(provider.secret_name) or provider.variable_keys

    @contextlib.contextmanager
    def editing(self) -> Iterator[Snapshot]:
        """One editor at a time, among all threads and processes. It gets the settings as they are on disk."""
        with files.locked(self.home):
            self._reload()
            try:
                yield self.latest
            finally:
                self._reload()

    def check(self, text: str) -> Saved:
        """Check the text of a config file. Raise `Invalid` for a wrong value."""
        data = files.parse_toml(self.config_file, text)
        tables = {name: convert(data.pop(name, {}), dict[str, Any], name) for name in ("providers", "models")}
        providers = {
            name: convert(entry, SavedProvider, "providers", name) for name, entry in tables["providers"].items()
        }
        assemble(providers, self._dotenv, self._environ)
        for model, changes in tables["models"].items():
            convert(changes, Dialect, "models", model, strict=True)
        return Saved({name: check_setting(name, value) for name, value in data.items()}, providers, tables["models"])

    def snapshot_of(self, saved: Saved) -> Snapshot:
        values: dict[str, Any] = {}
        sources: dict[str, Source] = dict.fromkeys(VARIABLES, "default")
        for name, variable in VARIABLES.items():
            layers: list[tuple[Source, Any, str]] = [
                ("flag", self._flags.get(name), f"--{name}"),
                ("settings", saved.values.get(name), name),
                (".env", self._dotenv.get(variable), variable),
                ("environment", self._environ.get(variable), f"The variable {variable}"),
            ]
            if name in LOCKED_BY_VARIABLE:
                layers.append(layers.pop(1))
            if layer := next((layer for layer in layers if layer[1] is not None), None):
                sources[name], values[name] = layer[0], check_setting(name, layer[1], layer[2])
        variables = self._environ | self._dotenv
        # Lower case wins among these, and names in `.env` are read as upper case.
        variables |= {
            name: self._dotenv[name.upper()] for name in (*_PROXY_VARIABLES, "no_proxy") if name.upper() in self._dotenv
        }
        if values.get("proxy"):
            proxy = Proxy.typed(values["proxy"])
            password = proxy.password or "".join(self.secrets.get(proxy.secret_name, lost_ok=True))
            values["proxy"] = proxy.url()
            variables |= dict.fromkeys(_PROXY_VARIABLES, proxy.url(password))
        if values.get("proxy_bypass"):
            variables["no_proxy"] = ",".join(values["proxy_bypass"])
        providers = assemble(saved.providers, self._dotenv, self._environ)
        return Snapshot(Settings(**values), sources, variables, providers, saved.dialects, self._pricing)

    def read_saved(self) -> Saved:
        text = files.read_text(self.config_file)
        try:
            return self.check(text)
        except Invalid as error:
            raise NotConfigured(f"Line {files.toml_line(text, error.keys)} of {self.config_file}: {error}") from None

    def read_pricing(self) -> Pricing:
        text = files.read_text(self.pricing_file)
        try:
            return check_pricing(files.parse_json(self.pricing_file, text))
        except Invalid as error:
            raise NotConfigured(f"Line {files.json_line(text, error.keys)} of {self.pricing_file}: {error}") from None

    def _read_dotenv(self) -> dict[str, str]:
        found: dict[str, Variable] = files.parse_env(self.env_file, files.read_text(self.env_file))
        for name, variable in VARIABLES.items():
            try:
                if variable in found:
                    check_setting(name, found[variable].value, variable)
            except Invalid as error:
                raise NotConfigured(f"Line {found[variable].line} of {self.env_file}: {error}") from None
        return {name: variable.value for name, variable in found.items()}

    def _read_files(self) -> NotConfigured | None:
        """Take each file that is sound, and return what is wrong with the first that is not."""
        problem = None
        readers = {"_dotenv": self._read_dotenv, "saved": self.read_saved, "_pricing": self.read_pricing}
        for attribute, read in readers.items():
            try:
                setattr(self, attribute, read())
            except NotConfigured as error:
                problem = problem or error
        return problem

    def _reload(self) -> None:
        with self._reloading:
            stamps = self._stamp()
            self.secrets.reload()
            problem = self._read_files()
            try:
                self.latest = self.snapshot_of(self.saved)
            except NotConfigured as error:
                problem = problem or error
            if problem and str(problem) != str(self.problem):
                logger.warning("%s The last good settings stay in force.", problem)
            self._stamps, self.problem = stamps, problem

    def _stamp(self) -> list[tuple[int, int, int] | None]:
        return [files.stamp(path) for path in (self.config_file, self.env_file, self.pricing_file, self.secrets.path)]

    def _may_use_keyring(self) -> bool:
        value = self._dotenv.get("YUBA_KEYRING") or self._environ.get("YUBA_KEYRING", "1")
        return value.lower() not in ("0", "false", "no", "off")


def check_setting(name: str, value: Any, called: str = "") -> Any:
    """The value as the setting's own type, however it was typed."""
    if (field := _FIELDS.get(name)) is None:
        nearest = difflib.get_close_matches(name.lower(), VARIABLES, 2)
        hint = f"Did you mean {' or '.join(nearest)}?" if nearest else f"The settings are {', '.join(VARIABLES)}."
        raise Invalid([name], f"is an unknown setting. {hint}")
    if isinstance(value, str):
        value = value.strip()
        if isinstance(field.default, tuple):
            value = split_list(value)
        elif name in ("mode", "thinking", "currency"):
            value = value.lower()
    checked = convert(value, field.type, called or name)
    if name == "proxy" and checked and not Proxy.typed(checked).is_valid:
        raise Invalid(
            [called or name], "is not valid. Write it as http://host:port or socks5://user:password@host:port."
        )
    return checked
