"""Several MCP clients on one HTTP server."""

import mcp
import pytest
from mcp.types import Implementation

from tests.harness.web import article


@pytest.mark.parametrize(("mode", "names"), [("legacy", "aa"), ("auto", "ab")])
def test_each_client_has_its_own_repeats_and_tabs(serve, web, mode, names):
    """A session tells two clients apart; in the protocol that has none, their names do."""
    http = serve(LOOKUP_BROWSER_ENABLED="true")
    web.routes["example.org"] = article("Private draft", "<p>Only for the first client.</p>")

    def connect(name):
        introduction = Implementation(name=name, version="1")
        return mcp.Client(str(http.base_url.join("/mcp")), mode=mode, client_info=introduction)

    async def text(client, tool, **arguments):
        return (await client.call_tool(tool, arguments)).content[0].text

    async def converse():
        async with connect(names[0]) as first, connect(names[1]) as second:
            sums = [await text(c, "calculate", expression="2+2") for c in (first, second, first)]
            await text(first, "browser_open", url="http://example.org/")
            return sums, [await text(client, "browser_tabs") for client in (first, second)]

    sums, tabs = http.host.run(converse)
    assert ["repeat" in reply for reply in sums] == [False, False, True]
    assert ["Private draft" in reply for reply in tabs] == [True, False]
