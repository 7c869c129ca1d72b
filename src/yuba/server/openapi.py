"""The OpenAPI document. Run as a script, this prints it, and the web app's types are generated from that."""

import functools
import json
from typing import Any

from litestar.datastructures import State
from litestar.openapi import OpenAPIConfig
from litestar.openapi.spec import Components, SecurityScheme

from yuba import __version__
from yuba.relay.endpoints import MODELS, PATHS
from yuba.server.api import build_api

_TEXT = {"type": "string"}
_FAILURE = {"type": "object", "required": ["kind", "message"], "properties": {"kind": _TEXT, "message": _TEXT}}
_ERROR = {"type": "object", "required": ["error"], "properties": {"error": _FAILURE}}
_IDEMPOTENCY_KEY = {
    "name": "Idempotency-Key",
    "in": "header",
    "description": "For 24 hours, the same request with the same key gets the first reply and does nothing more.",
    "schema": {"type": "string", "minLength": 1, "maxLength": 255},
}
_SUMMARIES = {
    "/v1/chat/completions": "OpenAI Chat Completions",
    "/v1/responses": "OpenAI Responses",
    "/v1/messages": "Anthropic Messages",
    "/v1/messages/count_tokens": "Estimate the tokens of a Messages request",
    "/v1/embeddings": "OpenAI Embeddings",
    "/v1/models": "List the models and agents",
}


@functools.cache
def document() -> dict[str, Any]:
    config = OpenAPIConfig(
        "Yuba",
        __version__,
        path="/unserved",
        use_handler_docstrings=True,
        operation_id_creator=lambda handler, method, path: handler.handler_name,
        components=Components(security_schemes={"key": SecurityScheme("http", scheme="bearer")}),
        security=[{"key": []}],
    )
    described: dict[str, Any] = build_api(State(), config).openapi_schema.to_schema()
    described["components"]["responses"] = {
        "Error": {"description": "The message names the cause and the way out.", "content": _json(_ERROR)}
    }
    for path, operations in described["paths"].items():
        for method, operation in operations.items():
            _complete(path, method, operation)
    described["paths"] |= {path: _compatible(path) for path in PATHS}
    return described


def _complete(path: str, method: str, operation: dict[str, Any]) -> None:
    """What the guard does for every route is no route's own declaration."""
    operation["responses"].pop("400", None)
    operation["responses"]["default"] = {"$ref": "#/components/responses/Error"}
    operation["tags"] = [path.removeprefix("/api/v1").split("/")[1].partition(".")[0]]
    operation["summary"] = operation["operationId"].replace("_", " ").capitalize()
    if method == "post" and operation.get("security") != [{}]:
        others = [each for each in operation.get("parameters", ()) if each["name"] != _IDEMPOTENCY_KEY["name"]]
        operation["parameters"] = [*others, _IDEMPOTENCY_KEY]


def _compatible(path: str) -> dict[str, Any]:
    anything = _json({"type": "object"})
    operation: dict[str, Any] = {
        "tags": ["compatible"],
        "operationId": path.strip("/").replace("/", "_"),
        "summary": _SUMMARIES[path],
        "description": "Requests, replies and errors are as the vendor defines them.",
        "responses": {"200": {"description": "The reply", "content": anything}, "default": {"description": "An error"}},
    }
    if path == MODELS:
        return {"get": operation}
    body = {"type": "object", "required": ["model"], "properties": {"model": _TEXT}, "additionalProperties": True}
    return {"post": operation | {"requestBody": {"required": True, "content": _json(body)}}}


def _json(schema: dict[str, Any]) -> dict[str, Any]:
    return {"application/json": {"schema": schema}}


if __name__ == "__main__":
    print(json.dumps(document(), indent=1))
