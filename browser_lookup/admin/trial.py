"""Proves an install: starts the server as LM Studio will, and runs the main job through MCP."""

import subprocess
import sys
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from mcp import Client, MCPError, StdioServerParameters

from browser_lookup.admin.demo_site import demo_site
from browser_lookup.admin.install import Choices, chosen_environment
from browser_lookup.admin.mcp_json import ServerEntry, environment_of, new_entry
from browser_lookup.browser.finder import find_browser, require_browser
from browser_lookup.errors import BrowserMissing, ServiceError
from browser_lookup.settings import Settings

Show = Callable[[str, str], None]
"""Takes a heading and the reply under it."""


class Step(NamedTuple):
    tool: str
    arguments: dict[str, Any]
    expected: str = ""


def ensure_browser(settings: Settings) -> str:
    """The browser's path, after downloading Playwright's own if the machine has none."""
    if not (find_browser(settings) or settings.browser_path):
        subprocess.run([sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"])
        if not find_browser(settings):
            raise BrowserMissing(
                "No browser was found, and downloading one failed. Install Chrome, Chromium, Edge "
                "or Brave. Until then, search and plain pages work, but not screenshots."
            )
    return str(require_browser(settings))


async def try_locally(settings: Settings, show: Show, *, with_browser: bool) -> bool:
    with demo_site() as site:
        question = {"query": "When does the last ferry leave?", "domain": "127.0.0.1"}
        steps = [Step("search_and_fetch", question | {"max_chars": 400}, "23:40")]
        if with_browser:
            steps += [
                Step(tool, {"url": f"{site}/departures"}, "pier 4")
                for tool in ("read_url", "screenshot_url")
            ]
        environment = {
            "SEARXNG_URL": site,
            "LOOKUP_PROVIDERS": "searxng",
            "LOOKUP_ALLOW_PRIVATE_URLS": "127.0.0.1",
            "LOOKUP_CACHE_DB": "off",
            "LOOKUP_BROWSER_PATH": str(settings.browser_path or ""),
        }
        return await _run(steps, environment, show)


async def try_live(question: str, environment: Mapping[str, str], show: Show) -> bool:
    with_tool = {**environment, "LOOKUP_TOOLS": "minimal"}
    return await _run([Step("search_and_fetch", {"query": question})], with_tool, show)


async def prove(entry: ServerEntry) -> None:
    """Raises unless this very entry starts and lists its tools."""
    without_docker = environment_of(entry) | {"LOOKUP_SEARXNG_AUTOSTART": ""}
    async with _started(entry | {"env": without_docker}) as client:
        await client.list_tools()


async def _run(steps: list[Step], environment: Mapping[str, str], show: Show) -> bool:
    passed = True
    async with _started(new_entry(chosen_environment(Choices(), environment))) as client:
        for step in steps:
            result = await client.call_tool(step.tool, step.arguments)
            text = "\n".join(p.text if p.type == "text" else f"({p.type})" for p in result.content)
            worked = not result.is_error and step.expected in text
            show(f"{step.tool}: {'ok' if worked else 'FAILED'}", text)
            passed &= worked
    return passed


@asynccontextmanager
async def _started(entry: ServerEntry) -> AsyncIterator[Client]:
    """In an empty folder. Like a host, the client passes on only a few of our variables."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as elsewhere:
        server = StdioServerParameters(
            command=entry["command"], args=entry["args"], env=environment_of(entry), cwd=elsewhere
        )
        try:
            async with Client(server) as client:
                yield client
        except (ExceptionGroup, MCPError, OSError) as error:  # the client wraps its failures
            raise ServiceError(
                f"{entry['command']} did not serve MCP when started as a host starts it. Its own "
                "words, if any, are above. Delete .venv and run the setup script again."
            ) from error
