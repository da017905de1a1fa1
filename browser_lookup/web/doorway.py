"""What every request passes: the access rules on the way in, headers and the log on the way out."""

import json
import time
import uuid
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any

import anyio
from pydantic_core import to_json
from sse_starlette import ServerSentEvent
from starlette.applications import Starlette
from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.middleware.cors import CORSMiddleware
from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route
from starlette.types import Message, Receive, Scope, Send

from browser_lookup.web.access import Access
from browser_lookup.web.schemas import Failure, JsonReply

MAX_BODY_BYTES = 2**20

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; "
        "require-trusted-types-for 'script'; trusted-types answer"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
    "Cache-Control": "no-store",
}


class Doorway:
    def __init__(self, app: Starlette, access: Access, log: Callable[[str], None]) -> None:
        self._app, self._access, self._log = app, access, log
        self._paths = {route.path for route in app.routes if isinstance(route, Route)}
        self._in_progress: set[anyio.CancelScope] = set()
        self._admit_from_other_site = CORSMiddleware(
            self._admit,
            allow_origins=access.mcp_origins,
            allow_methods=("GET", "POST", "DELETE"),
            allow_headers=("*",),
            allow_private_network=True,
            expose_headers=("Mcp-Session-Id",),
        )

    def close(self) -> None:
        """Ends the requests in progress, each with a whole reply."""
        for request in self._in_progress:
            request.cancel()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        request, started = Request(scope), time.monotonic()
        request.state.request_id = uuid.uuid4().hex
        # Handlers add counts and kinds to this entry, and never a question or a page's text.
        entry: dict[str, Any] = {
            "time": datetime.now(UTC).isoformat(timespec="seconds"),
            "request_id": request.state.request_id,
            "method": request.method,
            "path": scope["path"] if scope["path"] in self._paths else None,
            "status": None,
        }
        request.state.log = entry

        is_complete = False

        async def send_with_headers(message: Message) -> None:
            nonlocal is_complete
            is_complete = message["type"] == "http.response.body" and not message.get("more_body")
            if message["type"] == "http.response.start":
                entry["status"] = message["status"]
                MutableHeaders(scope=message).update(
                    _HEADERS | {"X-Request-Id": entry["request_id"]}
                )
            await send(message)

        is_guest = (
            scope["path"] == "/mcp" and request.headers.get("origin") in self._access.mcp_origins
        )
        admit = self._admit_from_other_site if is_guest else self._admit
        self._in_progress.add(serving := anyio.CancelScope())
        try:
            with serving:
                await admit(scope, receive, send_with_headers)
            stopping = Failure("The server is stopping.", entry["request_id"])
            if serving.cancelled_caught and entry["status"] is None:
                await JsonReply(stopping, 503)(scope, receive, send_with_headers)
            elif serving.cancelled_caught and not is_complete:  # a stream of events
                last = ServerSentEvent(to_json(stopping).decode(), event="error", sep="\n")
                await send({"type": "http.response.body", "body": last.encode()})
        finally:
            self._in_progress.discard(serving)
            self._log(json.dumps(entry | {"ms": round((time.monotonic() - started) * 1000)}))

    async def _admit(self, scope: Scope, receive: Receive, send: Send) -> None:
        request = Request(scope)
        try:
            is_mcp = scope["path"] == "/mcp"
            self._access.check(request.headers, public=_is_page_file(request), is_mcp=is_mcp)
            _check_declared_size(request)
            await self._app(scope, receive, send)
        except HTTPException as error:
            await (await refusal(request, error))(scope, receive, send)


async def refusal(request: Request, error: Exception) -> Response:
    if not isinstance(error, HTTPException):
        error = HTTPException(500, "An internal error. The server's output has the details.")
    return JsonReply(
        Failure(error.detail, request.state.request_id), error.status_code, error.headers
    )


def _check_declared_size(request: Request) -> None:
    """Starlette counts the bytes too, but would refuse this in plain text and name no limit."""
    if int(request.headers.get("content-length", 0)) > MAX_BODY_BYTES:
        raise HTTPException(413, f"The request is too large. Send at most {MAX_BODY_BYTES} bytes.")


def _is_page_file(request: Request) -> bool:
    path: str = request.scope["path"]
    return request.method in ("GET", "HEAD") and (path == "/" or path.startswith("/static/"))
