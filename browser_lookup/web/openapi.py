"""The OpenAPI description, made from the same types as the replies."""

from importlib.metadata import version
from typing import Any, get_args

from pydantic import TypeAdapter

from browser_lookup.ask.events import Event
from browser_lookup.settings import APP_NAME
from browser_lookup.web.schemas import (
    AskReply,
    AskRequest,
    Draft,
    Failure,
    LoadedModels,
    ServerHealth,
)

_EVENTS = {event.event: event for event in (*get_args(Event), Draft)} | {
    "answer": AskReply,
    "error": Failure,
}


def description() -> dict[str, Any]:
    _, schemas = TypeAdapter.json_schemas(
        [
            (t, "validation", TypeAdapter(t))
            for t in (AskRequest, ServerHealth, LoadedModels, *_EVENTS.values())
        ],
        ref_template="#/components/schemas/{model}",
    )
    events = ", ".join(f"{name} ({kind.__name__})" for name, kind in _EVENTS.items())
    stream = {"type": "string", "description": f"Events, with the schema of their data: {events}"}
    failure = {"description": "The cause and the next step", "content": _json(Failure)}
    ask = {
        "operationId": "ask",
        "summary": "Research a question and answer it with checked citations",
        "description": "With Accept: text/event-stream, the last event is answer or error.",
        "requestBody": {"required": True, "content": _json(AskRequest)},
        "responses": {
            "200": {
                "description": "The answer",
                "content": _json(AskReply) | {"text/event-stream": {"schema": stream}},
            },
            "default": failure,
        },
    }
    health = {
        "operationId": "health",
        "summary": "The state of search and of the model, and configuration warnings",
        "parameters": [{"name": "model", "in": "query", "schema": {"type": "string"}}],
        "responses": {
            "200": {"description": "The state", "content": _json(ServerHealth)},
            "default": failure,
        },
    }
    models = {
        "operationId": "models",
        "summary": "The models that a question may name",
        "responses": {"200": {"description": "The models", "content": _json(LoadedModels)}},
    }
    return {
        "openapi": "3.1.0",
        "info": {"title": APP_NAME, "version": version(APP_NAME)},
        "paths": {"/ask": {"post": ask}, "/health": {"get": health}, "/models": {"get": models}},
        "security": [{}, {"token": []}],
        "components": {
            "schemas": schemas["$defs"],
            "securitySchemes": {"token": {"type": "http", "scheme": "bearer"}},
        },
    }


def _json(kind: type) -> dict[str, Any]:
    return {"application/json": {"schema": {"$ref": f"#/components/schemas/{kind.__name__}"}}}
