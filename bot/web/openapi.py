"""The OpenAPI description of the outside agents' API, made from its operations and messages."""

from functools import cache
from typing import Any

from aiohttp import web
from pydantic.json_schema import models_json_schema

from bot.web.api import OPERATIONS, STATUSES, Operation
from bot.web.messages import ActionBody, ApiMessage, ErrorBody, WaitQuery
from bot.workers.outside.refusals import Objection

_SCHEMAS = "#/components/schemas/{model}"
_MEANINGS = {
    Objection.MALFORMED: "The request is malformed, and `field` says where.",
    Objection.UNAUTHORIZED: "The token is missing or wrong.",
    Objection.NO_SUCH_ACTION: "This worker has no such action.",
    Objection.CONFLICT: "The key names another call, or the action's state does not allow this.",
    Objection.TOO_LARGE: "The request is over the limit on size.",
    Objection.TOO_MANY: "The worker is over its rate, or has too many calls open. See `Retry-After`.",
    Objection.UNAVAILABLE: "The database or the tool's server is not there. See `Retry-After`.",
}


async def serve(_: web.Request) -> web.Response:
    return web.json_response(description())


@cache
def description() -> dict[str, Any]:
    bodies = (each.body for each in OPERATIONS if each.body)
    messages: list[type[ApiMessage]] = [ActionBody, ErrorBody, *bodies]
    _, schemas = models_json_schema([(each, "validation") for each in messages], ref_template=_SCHEMAS)
    paths: dict[str, dict[str, Any]] = {}
    for operation in OPERATIONS:
        paths.setdefault(operation.path, {})[operation.method.lower()] = _described(operation)
    return {
        "openapi": "3.1.0",
        "info": {"title": "Signoff", "version": "1", "description": "The gate, for outside agents."},
        "security": [{"token": []}],
        "paths": paths,
        "components": {
            "schemas": schemas["$defs"],
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _described(operation: Operation) -> dict[str, Any]:
    parameters: list[dict[str, Any]] = []
    if "{id}" in operation.path:
        parameters.append({"name": "id", "in": "path", "required": True, "schema": {"type": "string"}})
    if operation.method == "GET":
        query = WaitQuery.model_json_schema()["properties"]
        parameters += [{"name": name, "in": "query", "schema": schema} for name, schema in query.items()]
    refusals = {
        str(STATUSES[objection]): {"description": meaning, "content": _content(ErrorBody)}
        for objection, meaning in _MEANINGS.items()
    }
    described: dict[str, Any] = {
        "operationId": operation.name,
        "summary": operation.handle.__doc__,
        "parameters": parameters,
        "responses": {"200": {"description": "The action.", "content": _content(ActionBody)}, **refusals},
    }
    if body := operation.body:
        required = any(field.is_required() for field in body.model_fields.values())
        described["requestBody"] = {"required": required, "content": _content(body)}
    return described


def _content(message: type[ApiMessage]) -> dict[str, Any]:
    return {"application/json": {"schema": {"$ref": _SCHEMAS.format(model=message.__name__)}}}
