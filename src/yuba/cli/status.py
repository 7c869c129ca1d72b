"""`yuba status`."""

from typing import Any

import msgspec

from yuba import __version__
from yuba.accounts import ledger
from yuba.accounts.users import OWNER
from yuba.app import open_yuba
from yuba.config.layers import Config
from yuba.config.providers import Provider
from yuba.core.errors import NotConfigured
from yuba.llm import urls
from yuba.runtime.line import Host
from yuba.store import conversations, runs
from yuba.store.database import Tx
from yuba.terminal.text import inert
from yuba.workspace.sandbox import SandboxStatus

LATEST = 5


async def show_status(config: Config, as_json: bool) -> int:
    """It contacts nobody, and shows no key."""
    current, model, problem = config.current(), None, None
    try:
        model = current.usable_model(None)
        current.check_roles()
    except NotConfigured as error:
        problem = str(error)
    async with open_yuba(config, "terminal") as runtime:
        report: dict[str, Any] = {
            "version": __version__,
            "home": str(config.home),
            "config_file": str(config.config_file),
            "database": runtime.database.backend.location,
            "servers": runtime.host.presence.servers(),
            "providers": [_provider(config, each) for each in current.providers.values()],
            "model": model,
            "problem": problem,
            "sandbox": await runtime.services.sandbox.status(),
            "settings": {
                name: {"value": value, "source": current.sources[name]}
                for name, value in msgspec.structs.asdict(current.settings).items()
            },
            "usage": (await runtime.database.read(OWNER, ledger.total)).usage,
            "conversations": await runtime.database.read(OWNER, lambda tx: _latest(tx, runtime.host)),
        }
    print(msgspec.json.encode(report).decode() if as_json else inert(_as_text(report)))
    return 0


def _provider(config: Config, provider: Provider) -> dict[str, Any]:
    try:
        keys, problem = len(config.keys(provider)), None
    except NotConfigured as error:
        keys, problem = None, str(error)
    return {
        "id": provider.id,
        "base_url": urls.shown(provider.base_url),
        "wire": provider.wire,
        "enabled": provider.enabled,
        "models": provider.models,
        "keys": keys,
        "source": provider.source,
        "problem": problem,
    }


def _latest(tx: Tx, host: Host) -> list[dict[str, str | None]]:
    described = []
    for conversation in conversations.newest(tx, None, LATEST):
        line = runs.unfinished(tx, conversation.id)
        run = line[0] if line else runs.latest(tx, conversation.id)
        status = "interrupted" if line and host.finds_abandoned(line[0]) else run.status if run else None
        described.append(
            {"id": conversation.id, "name": conversation.name, "title": conversation.title, "status": status}
        )
    return described


def _sandbox(status: SandboxStatus) -> str:
    summary = f"{status.kind}: commands are confined" if status.kind else "none: commands run with your rights"
    return f"{summary}. {status.detail}" if status.detail else summary


def _as_text(report: dict[str, Any]) -> str:
    usage = report["usage"]
    rows = {
        "Home": report["home"],
        "Config file": report["config_file"],
        "Database": report["database"],
        "Server": ", ".join(report["servers"]) or "not running",
        "Default model": report["model"] or "none",
        "Sandbox": _sandbox(report["sandbox"]),
        "Tokens used": f"{usage.input:,} in ({usage.cache_read:,} cached), {usage.output:,} out",
    }
    lines = [f"Yuba {report['version']}", *(f"  {name:<18}{value}" for name, value in rows.items())]
    lines += ["", "Providers" if report["providers"] else "No providers"]
    for each in report["providers"]:
        keys = each["problem"] or {0: "no key", 1: "1 key"}.get(each["keys"], f"{each['keys']} keys")
        state = "" if each["enabled"] else "switched off, "
        lines.append(f"  {each['id']:<17} {state}{each['base_url']}, {each['wire']}, {keys} ({each['source']})")
    lines += ["", "Settings"]
    column = max(map(len, report["settings"])) + 2
    for name, setting in report["settings"].items():
        value = ", ".join(setting["value"]) if isinstance(setting["value"], tuple) else setting["value"]
        lines.append(f"  {name:<{column}}{'-' if value in (None, '') else value} ({setting['source']})")
    if report["conversations"]:
        lines += ["", "Latest conversations"]
        lines += [
            f"  {each['name'] or each['id']:<29} {each['status'] or 'empty':<12} {each['title']}"
            for each in report["conversations"]
        ]
    return "\n".join(lines + (["", report["problem"]] if report["problem"] else []))
