"""The routes."""

from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from mcp.server.streamable_http_manager import StreamableHTTPASGIApp, StreamableHTTPSessionManager
from starlette.applications import Starlette
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import FileResponse, Response
from starlette.routing import Route

from browser_lookup.app import App
from browser_lookup.server.protocol import build_server
from browser_lookup.web import openapi
from browser_lookup.web.access import Access
from browser_lookup.web.ask import AskEndpoint
from browser_lookup.web.doorway import MAX_BODY_BYTES, Doorway, refusal
from browser_lookup.web.health import health, loaded_models
from browser_lookup.web.listening import WebServer
from browser_lookup.web.schemas import JsonReply

_STATIC = Path(__file__).with_name("static")
# Windows takes media types from its registry, where .js is often text/plain.
_MEDIA_TYPES = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}


@asynccontextmanager
async def open_site(
    app: App, access: Access, log: Callable[[str], None]
) -> AsyncIterator[WebServer]:
    mcp = StreamableHTTPSessionManager(build_server(app), max_sessions=100)

    async def show_health(request: Request) -> Response:
        return JsonReply(await health(app, request.query_params.get("model", "")))

    async def show_models(_: Request) -> Response:
        return JsonReply(await loaded_models(app))

    async def describe(_: Request) -> Response:
        return JsonReply(openapi.description())

    site = Starlette(
        routes=[
            _file("/", _STATIC / "index.html"),
            *(_file(f"/static/{f.name}", f) for f in _STATIC.iterdir() if f.suffix in _MEDIA_TYPES),
            Route("/ask", AskEndpoint(app), methods=["POST"]),
            Route("/health", show_health),
            Route("/models", show_models),
            Route("/openapi.json", describe),
            Route("/mcp", StreamableHTTPASGIApp(mcp)),
        ],
        exception_handlers={HTTPException: refusal, Exception: refusal},
        max_body_size=MAX_BODY_BYTES,
    )
    async with mcp.run():
        yield WebServer(Doorway(site, access, log))


def _file(path: str, file: Path) -> Route:
    async def send_file(_: Request) -> Response:
        return FileResponse(file, media_type=_MEDIA_TYPES[file.suffix])

    return Route(path, send_file)
