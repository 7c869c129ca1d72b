"""What this server is and can do: its capabilities, its metrics, and the description of its API."""

import asyncio
import functools
import importlib.util
import json
import platform

from litestar import Response, get
from msgspec import Struct

from yuba import __version__
from yuba.accounts.keys import Scope
from yuba.config.caches import size_of
from yuba.config.settings import AuthMode
from yuba.core.commands import MAX_MESSAGE_BYTES
from yuba.relay.client import MAX_BODY_BYTES
from yuba.relay.endpoints import PATHS
from yuba.server.routes.calls import Call, runtime_of
from yuba.store import runs

_EXTRAS = {"postgres": "psycopg", "oidc": "joserfc", "alipay": "cryptography", "traces": "opentelemetry"}
# Both viewers write their own styles, and ReDoc searches in a worker.
_VIEWER_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src 'self' data:; "
    "font-src 'self' data:; connect-src 'self'; worker-src blob:; base-uri 'none'; frame-ancestors 'none'"
)
_SWAGGER = (
    '<link rel="stylesheet" href="/reference/swagger.css"><div id="api"></div>'
    '<script src="/reference/swagger.js"></script><script src="/reference/swagger-start.js"></script>'
)
_REDOC = '<redoc spec-url="/api/openapi.json"></redoc><script src="/reference/redoc.js"></script>'


class Capabilities(Struct):
    version: str
    auth_mode: AuthMode
    scopes: list[Scope]
    """The caller's."""
    compatible_endpoints: list[str]
    tools: list[str]
    sandbox: str | None
    extras: list[str]
    """Those that are installed."""
    max_request_bytes: int
    max_message_bytes: int


class ServerInfo(Struct):
    version: str
    python: str
    system: str
    home: str
    database: str
    database_bytes: int | None
    """Null for a database that is kept by a server of its own."""
    extras: list[str]


@get("/server", opt={"scope": "admin"})
async def get_server(request: Call) -> ServerInfo:
    runtime = runtime_of(request)
    home = runtime.config.home
    is_sqlite = await runtime.database.read(request.user, lambda tx: tx.connection.dialect.name == "sqlite")
    return ServerInfo(
        __version__,
        platform.python_version(),
        f"{platform.system()} {platform.release()} ({platform.machine()})",
        str(home),
        "SQLite" if is_sqlite else "PostgreSQL",
        sum(map(size_of, home.glob("yuba.db*"))) if is_sqlite else None,
        _extras(),
    )


@get("/capabilities")
async def get_capabilities(request: Call) -> Capabilities:
    services = runtime_of(request).services
    return Capabilities(
        __version__,
        services.config.latest.settings.auth_mode,
        sorted(request.auth.scopes),
        list(PATHS),
        list(services.toolbox.tools),
        (await services.sandbox.status()).kind,
        _extras(),
        MAX_BODY_BYTES,
        MAX_MESSAGE_BYTES,
    )


@get("/metrics", media_type="text/plain; version=0.0.4", opt={"scope": "admin"})
async def get_metrics(request: Call) -> Response[str]:
    """For Prometheus. The counts are this process's, since it started."""
    from yuba.server.metrics import exposition

    runtime = runtime_of(request)
    return Response(
        exposition(runtime.services.telemetry, await runtime.database.survey(runs.count_unfinished)).decode()
    )


@get("/api/openapi.json", include_in_schema=False, opt={"scope": None})
async def describe_in_json() -> Response[bytes]:
    return Response(await asyncio.to_thread(_described, as_yaml=False), media_type="application/json")


@get("/api/openapi.yaml", include_in_schema=False, opt={"scope": None})
async def describe_in_yaml() -> Response[bytes]:
    return Response(await asyncio.to_thread(_described, as_yaml=True), media_type="application/yaml")


@get("/api/docs", include_in_schema=False, opt={"scope": None})
async def show_swagger() -> Response[str]:
    return _viewer(_SWAGGER)


@get("/api/redoc", include_in_schema=False, opt={"scope": None})
async def show_redoc() -> Response[str]:
    return _viewer(_REDOC)


def _extras() -> list[str]:
    return [extra for extra, module in _EXTRAS.items() if importlib.util.find_spec(module)]


@functools.cache
def _described(as_yaml: bool) -> bytes:
    import yaml

    from yuba.server.openapi import document

    text = json.dumps(document(), ensure_ascii=False)
    return (yaml.safe_dump(json.loads(text), allow_unicode=True, sort_keys=False) if as_yaml else text).encode()


def _viewer(body: str) -> Response[str]:
    head = '<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">'
    page = f'{head}<title>Yuba API</title><link rel="icon" href="data:,"><body style="margin:0">{body}'
    return Response(page, media_type="text/html", headers={"content-security-policy": _VIEWER_POLICY})


ROUTES = (get_capabilities, get_server)
TOP_ROUTES = (get_metrics, describe_in_json, describe_in_yaml, show_swagger, show_redoc)
