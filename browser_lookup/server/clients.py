"""A toolbox for each client, so that one chat's repeats and tabs are not another's."""

from typing import Any

from mcp.server.context import ServerRequestContext

from browser_lookup.app import App
from browser_lookup.settings import MAX_REPLY_CHARS
from browser_lookup.tools.toolbox import Toolbox

MAX_CLIENTS = 32
"""Past this many, the one that has been silent longest is forgotten, and its tabs close."""


class Clients:
    def __init__(self, app: App) -> None:
        self._app = app
        self._toolboxes: dict[str, Toolbox] = {}

    def toolbox(self, context: ServerRequestContext[Any]) -> Toolbox:
        app, client = self._app, _client_of(context)
        ceiling = min(app.settings.max_chars, MAX_REPLY_CHARS)
        toolbox = self._toolboxes.pop(client, None) or Toolbox(app, ceiling=ceiling, client=client)
        self._toolboxes[client] = toolbox
        if len(self._toolboxes) > MAX_CLIENTS:
            del self._toolboxes[silent := next(iter(self._toolboxes))]
            app.tasks.start_soon(app.close_tabs_of, silent)
        return toolbox


def _client_of(context: ServerRequestContext[Any]) -> str:
    if (request := context.request) is None:  # stdio has only one
        return ""
    if session := request.headers.get("mcp-session-id"):
        return str(session)
    # From 2026-07-28 the protocol has no sessions, so all that we know is who says to be calling.
    introduction = context.session.client_params
    name = introduction and introduction.client_info.name
    return repr((request.client and request.client.host, name, request.query_params.get("client")))
