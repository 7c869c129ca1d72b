"""Puts the routes together."""

from types import ModuleType
from typing import Any

from litestar import Litestar, Request, Response, Router
from litestar.connection import ASGIConnection
from litestar.datastructures import State
from litestar.handlers import BaseRouteHandler
from litestar.openapi import OpenAPIConfig

from yuba.accounts.keys import Scope
from yuba.accounts.throttle import Throttle
from yuba.agent.discretion import discreet
from yuba.core.errors import NotConfigured, StorageError
from yuba.llm.sign_in import SignIns
from yuba.relay.client import MAX_BODY_BYTES
from yuba.server.guard import PUBLIC_ROUTES
from yuba.server.replies import error_response
from yuba.server.routes import (
    about,
    billing,
    branches,
    changes,
    codes,
    commands,
    context,
    conversations,
    files,
    integrations,
    keys,
    library,
    models,
    moving,
    payments,
    pictures,
    profile,
    project,
    providers,
    runs,
    session,
    settings,
    setup,
    sign_in,
    single_sign_on,
    statistics,
    translation,
    updates,
    uploads,
    users,
    webhooks,
)

PARTS: dict[Scope | None, tuple[ModuleType, ...]] = {
    None: (about, session, sign_in, single_sign_on),
    "conversations": (
        branches,
        changes,
        commands,
        context,
        conversations,
        files,
        library,
        moving,
        pictures,
        profile,
        project,
        runs,
        updates,
        uploads,
    ),
    "account": (keys, webhooks),
    "admin": (
        billing,
        codes,
        integrations,
        models,
        payments,
        providers,
        settings,
        setup,
        statistics,
        translation,
        users,
    ),
}
"""By the scope that their routes need. None lets in any caller. A route can name another in `opt`."""


async def _check_scope(connection: ASGIConnection[Any, Any, Any, Any], handler: BaseRouteHandler) -> None:
    if connection.scope["path"] not in PUBLIC_ROUTES and (scope := handler.opt.get("scope", "admin")):
        connection.auth.require(scope)


def _discreet_response(request: Request[Any, Any, Any], error: NotConfigured | StorageError) -> Response[Any]:
    """These errors name the operator's providers and files."""
    if getattr(request.scope.get("auth"), "is_member", False):
        error = type(error)(discreet(error.failure).message, error.kind)
    return error_response(request, error)


def build_api(state: State, described: OpenAPIConfig | None = None) -> Litestar:
    versioned = [
        Router("/api/v1", route_handlers=[route for part in parts for route in part.ROUTES], opt={"scope": scope})
        for scope, parts in PARTS.items()
    ]
    state.sign_ins = SignIns()
    state.throttle = Throttle()
    return Litestar(
        [*versioned, *about.TOP_ROUTES, *session.PUBLIC_ROUTES],
        guards=[_check_scope],
        state=state,
        exception_handlers={
            Exception: error_response,
            NotConfigured: _discreet_response,
            StorageError: _discreet_response,
        },
        request_max_body_size=MAX_BODY_BYTES,
        logging_config=None,
        openapi_config=described,
    )
