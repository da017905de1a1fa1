"""A real MCP client on the real server, driven from ordinary synchronous tests."""

from base64 import b64decode
from contextlib import ExitStack, asynccontextmanager
from dataclasses import dataclass
from functools import partial

import mcp
from anyio.from_thread import start_blocking_portal

from browser_lookup.app import open_app
from browser_lookup.server.protocol import build_server
from browser_lookup.settings import Settings


@dataclass
class Result:
    text: str
    images: list
    is_error: bool


class Host:
    def __init__(self, web, **environment):
        self.settings = Settings.from_environment({"LOOKUP_CACHE_DB": "memory"} | environment)

        @asynccontextmanager
        async def connected():
            async with open_app(self.settings, web.dialler(self.settings)) as app:
                async with mcp.Client(build_server(app)) as client:
                    yield app, client

        with ExitStack() as stack:
            self.portal = stack.enter_context(start_blocking_portal())
            self.app, self.client = stack.enter_context(
                self.portal.wrap_async_context_manager(connected())
            )
            self.close = stack.pop_all().close

    def run(self, function, *args, **kwargs):
        """Runs a function, async or not, on the server's event loop."""
        return self.portal.call(partial(function, *args, **kwargs))

    @property
    def tools(self):
        return {tool.name: tool for tool in self.run(self.client.list_tools).tools}

    def call(self, tool, /, **arguments):
        result = self.run(self.client.call_tool, tool, arguments)
        text, *images = result.content
        return Result(text.text, [b64decode(image.data) for image in images], result.is_error)

    def text(self, tool, /, **arguments):
        """The reply to a call that must succeed."""
        result = self.call(tool, **arguments)
        assert not result.is_error, result.text
        return result.text

    def error(self, tool, /, **arguments):
        """The reply to a call that must fail."""
        result = self.call(tool, **arguments)
        assert result.is_error, result.text
        return result.text
