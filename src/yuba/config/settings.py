"""Every setting, with its default and the variable that sets it."""

import ipaddress
from typing import Annotated, Literal

from msgspec import Meta, Struct

from yuba.config.files import Invalid
from yuba.core.events import Mode
from yuba.core.messages import Thinking

Source = Literal["flag", "settings", ".env", "environment", "default"]
AuthMode = Literal["private", "open", "multi-user"]
SignUp = Literal["closed", "invitation", "open"]
Line = Annotated[str, Meta(max_length=500, pattern=r"^[^\x00-\x1f]*\Z")]
Seconds = Annotated[float, Meta(gt=0, le=10**7)]
Tokens = Annotated[int, Meta(gt=0, le=10**15)]
Dollars = Annotated[float, Meta(gt=0, le=10**9)]


class Settings(Struct, frozen=True, forbid_unknown_fields=True):
    model: str | None = None
    """A model's name, or `name@provider` to use one provider only."""
    cheap_model: str | None = None
    """For Yuba's own calls, such as summaries. By default, the conversation's model."""
    fallback_model: str | None = None
    """Takes over when every key and provider of a model has failed."""
    hidden_models: tuple[str, ...] = ()
    """Left out of the menus of models. They can still be named, and the default model always shows."""
    auto_titles: bool = True
    """Whether the cheap model names a conversation that was started in the web app."""
    image_models: tuple[str, ...] = ()
    """For `generate_image`. The next takes over when one is at its limit."""
    dictation_model: str | None = None
    speech_model: str | None = None
    """For reading aloud."""
    speech_voice: Line = "alloy"
    translator: Literal["model", "niutrans", "custom"] = "model"
    """The cheap model is also what a service falls back to."""
    translator_url: Annotated[str, Meta(max_length=500, pattern=r"^https?://\S+\Z")] | None = None
    """For `custom`."""
    thinking: Thinking | None = None
    """None leaves it to the model, like the next two."""
    temperature: Annotated[float, Meta(ge=0, le=2)] | None = None
    max_output: Annotated[int, Meta(gt=0, le=10**7)] | None = None
    mode: Mode = "ask"
    workspace: str | None = None
    """For conversations that name none. By default, a folder of their owner's inside Yuba's home."""
    host: str = "127.0.0.1"
    port: Annotated[int, Meta(ge=0, le=65535)] = 15000
    auth_mode: AuthMode = "private"
    """`open` asks this machine for no key, and `multi-user` lets members in. Its variable locks it."""
    allowed_hosts: tuple[str, ...] = ()
    """Names that the server answers to, besides `localhost` and IP addresses."""
    public_url: Annotated[str, Meta(max_length=300, pattern=r"(?a)^https?://[\w.:\[\]-]+/?\Z")] | None = None
    """Where users and payment services find the server. It answers to this name too."""
    trusted_proxies: tuple[str, ...] = ()
    """Addresses or ranges whose `X-Forwarded-For` says whom to throttle."""
    sign_up: SignUp = "closed"
    welcome_credit_micro: Annotated[int, Meta(ge=0, le=10**15)] = 0
    oidc_issuer: Line | None = None
    oidc_client_id: Line | None = None
    oidc_label: Line = "SSO"
    """The provider's name on the sign-in page."""
    alipay_app_id: Line | None = None
    alipay_seller_id: Line | None = None
    """If it is set, a notification must name this seller."""
    pass_env: tuple[str, ...] = ()
    """Variables that commands inherit, besides the harmless ones."""
    sandbox: bool = True
    """Whether commands are confined, where the system allows it."""
    sandbox_read: tuple[str, ...] = ()
    """Folders that sandboxed commands may read, besides the system's and the toolchains."""
    allow_commands: tuple[str, ...] = ()
    """Commands that run unasked, such as `git status` or `npm test`."""
    deny_commands: tuple[str, ...] = ()
    """Commands that are refused in every mode. It wins over `allow_commands`."""
    undo_cap_mb: Annotated[int, Meta(ge=1, le=10**7)] = 2000
    """The most that one user's snapshots may take up. The oldest changes are forgotten first."""
    undo_file_mb: Annotated[int, Meta(ge=1, le=500)] = 16
    """A command's change to a larger file cannot be undone."""
    member_cpus: Annotated[int, Meta(ge=1, le=4096)] = 1
    """The processors that all of one member's commands share."""
    member_cpu_seconds: Annotated[int, Meta(ge=1, le=10**7)] = 1800
    """For each command or job of a member's, with all that it starts."""
    member_memory_mb: Annotated[int, Meta(ge=16, le=10**7)] = 2048
    member_processes: Annotated[int, Meta(ge=8, le=10**6)] = 256
    """Threads count too."""
    member_disk_mb: Annotated[int, Meta(ge=1, le=10**9)] = 2048
    """For one member's workspace, scratch copies and temporary files together."""
    run_token_cap: Tokens = 5_000_000
    run_dollar_cap: Dollars | None = None
    day_token_cap: Tokens | None = None
    day_dollar_cap: Dollars | None = None
    month_token_cap: Tokens | None = None
    month_dollar_cap: Dollars | None = None
    month_closes_on: Annotated[int, Meta(ge=1, le=31)] = 31
    """The last day of a billing month. A shorter month closes on its own last day."""
    currency: Literal["usd", "cny"] = "usd"
    """How money is shown. It is always kept in dollars."""
    yuan_per_dollar: Annotated[float, Meta(gt=0, le=1000)] = 7.0
    max_concurrency: Annotated[int, Meta(gt=0, le=10**6)] | None = None
    """Model calls at once, across all conversations in one process."""
    proxy: str | None = None
    """It wins over the usual variables, such as `HTTPS_PROXY`."""
    proxy_bypass: tuple[str, ...] = ()
    connect_timeout: Seconds = 15
    idle_timeout: Seconds = 600
    """How long a provider may send nothing at all. A local model can take minutes over a long prompt."""
    progress_timeout: Seconds = 900
    """How long it may send nothing but keep-alives."""

    def __post_init__(self) -> None:
        for each in self.trusted_proxies:
            try:
                ipaddress.ip_network(each, strict=False)
            except ValueError:
                problem = f"has {each[:100]!r}, which is not an IP address or a range such as 10.0.0.0/8."
                raise Invalid(["trusted_proxies"], problem) from None


_USUAL_NAMES = {"model": "LLM_MODEL", "host": "BIND_HOST", "port": "PORT"}
VARIABLES = {name: _USUAL_NAMES.get(name, f"YUBA_{name.upper()}") for name in Settings.__struct_fields__}
ROLES = ("model", "cheap_model", "fallback_model")
LOCKED_BY_VARIABLE = ("auth_mode",)
NEED_RESTART = ("host", "port")
