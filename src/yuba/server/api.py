"""Puts the routes together."""

from litestar import Litestar, Router
from litestar.datastructures import State
from litestar.openapi import OpenAPIConfig
from litestar.openapi.plugins import JsonRenderPlugin
from litestar.openapi.spec import Components, SecurityScheme

from yuba import __version__
from yuba.llm.sign_in import SignIns
from yuba.server.replies import error_response
from yuba.server.routes import (
    changes,
    commands,
    context,
    conversations,
    models,
    project,
    providers,
    runs,
    session,
    settings,
    setup,
    statistics,
)

MAX_BODY_BYTES = 32 * 1024 * 1024


def build_api(state: State) -> Litestar:
    parts = (
        changes,
        commands,
        context,
        conversations,
        models,
        project,
        providers,
        runs,
        session,
        settings,
        setup,
        statistics,
    )
    versioned = [route for part in parts for route in part.ROUTES]
    state.sign_ins = SignIns()
    return Litestar(
        [Router("/api/v1", route_handlers=versioned), *session.PUBLIC_ROUTES],
        state=state,
        exception_handlers={Exception: error_response},
        request_max_body_size=MAX_BODY_BYTES,
        logging_config=None,
        openapi_config=OpenAPIConfig(
            "Yuba",
            __version__,
            path="/api",
            render_plugins=[JsonRenderPlugin()],
            use_handler_docstrings=True,
            operation_id_creator=lambda handler, method, path: handler.handler_name,
            components=Components(security_schemes={"key": SecurityScheme("http", scheme="bearer")}),
            security=[{"key": []}],
        ),
    )
