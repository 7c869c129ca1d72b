"""Saves changes to the settings, the providers and the prices. Each is checked whole before anything is written."""

import contextlib
import itertools
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from yuba.config import files
from yuba.config.files import Changes, Invalid
from yuba.config.layers import Config, Snapshot, check_setting
from yuba.config.pricing import Override, check_pricing
from yuba.config.providers import FROM_LLM_VARIABLES, PLACEHOLDER, Provider, SavedProvider, host_of, serving, split_list
from yuba.config.proxy import SECRET_PREFIX, Proxy
from yuba.config.settings import ROLES, VARIABLES
from yuba.config.templates import WireName, templates
from yuba.core.errors import BadInput, Conflict, NotConfigured, NotFound

MAX_KEYS = 100


class Draft(Struct, frozen=True):
    """A provider that has not been saved yet."""

    template: str
    base_url: str
    wire: WireName
    keys: tuple[str, ...]

    def __repr__(self) -> str:
        return f"Draft({self.template!r})"


def typed_keys(text: str) -> tuple[str, ...]:
    """Keys as people paste them: in quotes, after `Bearer`, or as a whole line of a `.env` file."""
    bare = re.sub(r"(?m)^\s*(export\s+)?[A-Z][A-Z_]*_(KEYS?|TOKEN)\S*?=|(?i:\bbearer\s+)|[\"'“”\u200b\ufeff]", "", text)
    keys = split_list(bare)
    if any(PLACEHOLDER.search(key) for key in keys):
        raise BadInput("That key is the placeholder from the example. Paste the key that your provider gave you.")
    if not all(key.isascii() and key.isprintable() for key in keys) or any("***" in key for key in keys):
        raise BadInput(
            "The key is masked, or holds a character that no key has. Copy it again, with nothing around it."
        )
    if len(keys) > MAX_KEYS:
        raise BadInput(f"A provider can have {MAX_KEYS} keys at most.")
    return keys


def provider_named(current: Snapshot, provider_id: str) -> Provider:
    if provider_id not in current.providers:
        raise NotFound(f"There is no provider {provider_id}.")
    return current.providers[provider_id]


def change_settings(config: Config, given: Mapping[str, Any]) -> None:
    """None resets a setting: it is taken out of the config file."""
    with config.editing() as current:
        if locked := next(filter(current.is_locked, given), None):
            raise Conflict(f"{VARIABLES[locked]} locks this setting. Unset it, and start Yuba again.", "env_locked")
        try:
            values: dict[str, Any] = {
                name: None if name in VARIABLES and value in (None, "") else check_setting(name, value)
                for name, value in given.items()
            }
        except Invalid as error:
            raise BadInput(str(error)) from None
        proxy = Proxy.typed(values["proxy"]) if values.get("proxy") else None
        if proxy and proxy.url() == current.settings.proxy and not proxy.password:
            proxy = Proxy.typed(current.variables["all_proxy"])  # it was written back as shown, without its password
        if proxy:
            values["proxy"] = proxy.url()
        text, after = _prepare(config, {(name,): _plain(value) for name, value in values.items()})
        for role in ROLES:
            try:
                if values.get(role):
                    serving(after.providers, values[role])
            except NotConfigured as error:
                raise BadInput(f"{role}: {error}") from None
        if "proxy" in values:
            password = (proxy.password,) if proxy and proxy.password else ()
            config.secrets.replace(SECRET_PREFIX, proxy.secret_name if proxy else "", password)
        files.write_private(config.config_file, text)


def add_provider(
    config: Config, draft: Draft, models: list[str], provider_id: str | None = None, default_model: str | None = None
) -> str:
    """Return its id. It may take the place of a provider that is only there because of its vendor's variable."""
    template = templates()[draft.template]
    with config.editing() as current:
        taken = {FROM_LLM_VARIABLES, *(each.id for each in current.providers.values() if each.chosen)}
        if draft.base_url != template.base_url:
            taken |= current.providers.keys()
        if provider_id is None:
            stem = draft.template if draft.template != "custom" else _name_from(draft.base_url)
            taken |= templates().keys() - {draft.template}
            names = itertools.chain([stem], (f"{stem}-{number}" for number in itertools.count(2)))
            provider_id = next(name for name in names if name not in taken)
        elif provider_id in taken or (provider_id in current.providers and provider_id != draft.template):
            raise Conflict(f"The name {provider_id} is taken. Choose another, or change that provider.")
        listed = _names([*models, default_model or ""])
        fields = {
            "template": draft.template,
            "base_url": None if draft.base_url == template.base_url else draft.base_url,
            "wire": None if draft.wire == template.wire else draft.wire,
            "enabled": None,
            "models": listed or None,
        }
        changes = _of(provider_id, fields)
        provider = _prepare(config, changes)[1].providers[provider_id]
        if model := (default_model or "").strip() or (_lacks_a_default(current) and next(iter(provider.offered), "")):
            shared = any(model in each.models for each in current.providers.values())
            changes[("model",)] = model if model in listed and not shared else f"{model}@{provider_id}"
        _save(config, changes, provider_id, draft.keys)
    return provider_id


def change_provider(
    config: Config, provider_id: str, fields: Mapping[str, Any], keys: tuple[str, ...] | None = None
) -> None:
    """`fields` are those of its table. `keys` replace its saved ones."""
    with config.editing() as current:
        provider, fields = provider_named(current, provider_id), dict(fields)
        if fields.get("base_url", provider.base_url) == provider.base_url:
            fields.pop("base_url", None)
        elif provider.source != "settings":
            raise Conflict(f"The address of {provider_id} comes from {provider.source}. Add another provider instead.")
        elif keys is None and config.secrets.place_of(provider.secret_name):
            raise BadInput("Saved keys are never sent to a new address. Give the key again, or an empty one for none.")
        if "models" in fields:
            fields["models"] = _names(fields["models"]) or None
        if fields.get("enabled"):
            fields["enabled"] = None
        if provider.source == "settings" or (keys and not provider.chosen):
            fields["template"] = provider.template_id  # which marks it as chosen, even while it is off
        changes = _of(provider_id, fields)
        table = msgspec.structs.replace(config.saved.providers.get(provider_id, SavedProvider()), enabled=True)
        if table == SavedProvider() and not any(value is not None for value in fields.values()) and "enabled" in fields:
            changes = {("providers", provider_id): None}  # an empty table would count as choosing it
        _save(config, changes, provider_id, keys)


def remove_provider(config: Config, provider_id: str) -> None:
    """A default model that only it served stays tied to it, so that no conversation moves to another unasked."""
    with config.editing() as current:
        provider = provider_named(current, provider_id)
        if provider.source != "settings":
            raise Conflict(f"{provider_id} comes from {provider.source}. Switch it off, or unset its variable.")
        changes: dict[tuple[str, ...], Any] = {("providers", provider_id): None}
        as_if_on = current.providers | {provider_id: msgspec.structs.replace(provider, enabled=True)}
        for role in filter(config.saved.values.get, ROLES):
            with contextlib.suppress(NotConfigured):
                name, servers = serving(as_if_on, config.saved.values[role])
                if [each.id for each in servers] == [provider_id]:
                    changes[(role,)] = f"{name}@{provider_id}" if role == "model" else None
        text, _ = _prepare(config, changes)
        config.secrets.replace(f"{provider_id} ")
        files.write_private(config.config_file, text)


def change_keys(config: Config, provider_id: str, change: Callable[[tuple[str, ...]], tuple[str, ...]]) -> None:
    """`change` is given the saved keys, and returns those to save."""
    with config.editing() as current:
        provider = provider_named(current, provider_id)
        keys = tuple(dict.fromkeys(change(config.secrets.get(provider.secret_name, lost_ok=True))))
        if len(keys) > MAX_KEYS:
            raise BadInput(f"A provider can have {MAX_KEYS} keys at most.")
        kept_without_its_variable = {} if provider.chosen else {"template": provider.template_id}
        _save(config, _of(provider_id, kept_without_its_variable), provider_id, keys)


def change_overrides(
    config: Config,
    changes: Mapping[str, Override | None],
    default_margin: float | msgspec.UnsetType | None = msgspec.UNSET,
) -> None:
    with config.editing():
        pricing = config.read_pricing()
        changed = {name.strip().lower() for name in changes}
        models = {name: each for name, each in pricing.models.items() if name.lower() not in changed}
        models |= {name.strip(): each for name, each in changes.items() if each and each != Override()}
        wanted = pricing.default_margin if default_margin is msgspec.UNSET else default_margin
        margin = {} if wanted is None else {"default_margin": wanted}
        data = msgspec.to_builtins(margin | {"models": models})
        try:
            check_pricing(data)
        except Invalid as error:
            raise BadInput(str(error)) from None
        text = msgspec.json.format(msgspec.json.encode(data)) + b"\n"
        files.write_private(config.pricing_file, _within_limit(config.pricing_file, text))


def _prepare(config: Config, changes: Changes) -> tuple[bytes, Snapshot]:
    """The new config file, and what it would mean. A change may mend a wrong value, but not bad syntax."""
    text = files.read_text(config.config_file)
    if not isinstance(files.parse_toml(config.config_file, text).get("providers", {}), dict):
        config.read_saved()
    try:
        text = files.patched_toml(config.config_file, text, changes)
        after = config.snapshot_of(config.check(text))
    except (Invalid, TypeError, AttributeError) as error:
        config.read_saved()  # names the line, if the fault was there already
        raise BadInput(str(error)) from None
    return _within_limit(config.config_file, text.encode()), after


def _save(config: Config, changes: Changes, provider_id: str, keys: tuple[str, ...] | None) -> None:
    text, after = _prepare(config, changes)
    if keys is not None:
        config.secrets.replace(f"{provider_id} ", after.providers[provider_id].secret_name, keys)
    if changes:
        files.write_private(config.config_file, text)


def _lacks_a_default(current: Snapshot) -> bool:
    with contextlib.suppress(NotConfigured):
        if current.settings.model and current.usable_model(None):
            return False
    return not any(each.chosen and each.enabled for each in current.providers.values())


def _within_limit(path: Path, data: bytes) -> bytes:
    if len(data) > files.MAX_BYTES:
        raise BadInput(f"That would take {path.name} over its limit of 4 MB.")
    return data


def _of(provider_id: str, fields: Mapping[str, Any]) -> dict[tuple[str, ...], Any]:
    return {("providers", provider_id, name): value for name, value in fields.items()}


def _names(models: list[str]) -> list[str]:
    return list(dict.fromkeys(filter(None, map(str.strip, models))))


def _name_from(base_url: str) -> str:
    labels = host_of(base_url).partition(":")[0].split(".")
    named = [label for label in labels[:-1] if label not in ("api", "www", "com", "co") and not label.isdigit()]
    return re.sub(r"[^\w-]", "", "".join(named[-1:]))[:40] or "custom"


def _plain(value: Any) -> Any:
    return list(value) if isinstance(value, tuple) else value
