"""The toolbox as an MCP server."""

from base64 import b64encode
from importlib.metadata import version
from itertools import count
from typing import Any

import mcp_types as types
from mcp.server.context import ServerRequestContext
from mcp.server.lowlevel import Server

from browser_lookup.app import App
from browser_lookup.server.clients import Clients
from browser_lookup.settings import APP_NAME
from browser_lookup.tools.catalogue import enabled_tools
from browser_lookup.tools.replies.advice import INSTRUCTIONS
from browser_lookup.tools.replies.layout import Reply
from browser_lookup.tools.tool import Purpose, Tool


def build_server(app: App) -> Server[Any]:
    tools, clients = enabled_tools(app.settings), Clients(app)

    async def list_tools(
        context: ServerRequestContext[Any], params: types.PaginatedRequestParams | None
    ) -> types.ListToolsResult:
        return types.ListToolsResult(tools=[_listing(tool) for tool in tools])

    async def call_tool(
        context: ServerRequestContext[Any], params: types.CallToolRequestParams
    ) -> types.CallToolResult:
        steps = count(1)

        async def progress(message: str) -> None:
            await context.session.report_progress(next(steps), None, message)

        toolbox = clients.toolbox(context)
        return _result(await toolbox.call(params.name, params.arguments or {}, progress))

    return Server(
        APP_NAME,
        version=version(APP_NAME),
        instructions=INSTRUCTIONS,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )


def _listing(tool: Tool) -> types.Tool:
    return types.Tool(
        name=tool.name,
        description=tool.description,
        input_schema=tool.schema,
        annotations=types.ToolAnnotations(read_only_hint=tool.purpose is not Purpose.ACT),
    )


def _result(reply: Reply) -> types.CallToolResult:
    images = [
        types.ImageContent(data=b64encode(image.data).decode(), mime_type=image.media_type)
        for image in reply.images
    ]
    return types.CallToolResult(
        content=[types.TextContent(text=reply.text), *images], is_error=reply.is_error
    )
