"""Which tools there are, and which of them the settings turn on."""

from collections.abc import Iterable
from typing import Any

from browser_lookup.errors import SettingsError
from browser_lookup.settings import Settings
from browser_lookup.tools.handlers import (
    facts,
    reading,
    research,
    screenshot,
    search,
    status,
    tabs,
    torrents,
)
from browser_lookup.tools.tool import Tool

DEFAULT = (*research.TOOLS, *search.TOOLS, *reading.TOOLS, *screenshot.TOOLS, *facts.TOOLS)
ON_REQUEST = (*torrents.TOOLS, *status.TOOLS)
MINIMAL = ("search_and_fetch", "read_url", "screenshot_url")


def enabled_tools(settings: Settings) -> tuple[Tool, ...]:
    groups = {"default": [tool.name for tool in DEFAULT], "minimal": list(MINIMAL)}
    wanted = {name for entry in settings.tools for name in groups.get(entry, [entry])}
    tab_tools = {tool.name for tool in tabs.TOOLS}
    if wanted & tab_tools and not settings.browser_enabled:
        raise SettingsError(
            "LOOKUP_TOOLS names a browser_* tool. Also set LOOKUP_BROWSER_ENABLED=true."
        )
    if settings.browser_enabled and not wanted & tab_tools:
        wanted |= tab_tools if settings.browser_files else tab_tools - {tabs.browser_upload.name}
    if tabs.browser_upload.name in wanted and not settings.browser_files:
        raise SettingsError("LOOKUP_TOOLS names browser_upload. Also set LOOKUP_BROWSER_FILES.")
    tools = tuple(tool for tool in (*DEFAULT, *ON_REQUEST, *tabs.TOOLS) if tool.name in wanted)
    if unknown := wanted - {tool.name for tool in tools}:
        choices = ", ".join([*groups, *(tool.name for tool in (*DEFAULT, *ON_REQUEST))])
        raise SettingsError(f"LOOKUP_TOOLS names {min(unknown)!r}. Choose from: {choices}.")
    return tools


def openai_functions(tools: Iterable[Tool]) -> list[dict[str, Any]]:
    return [
        {
            "type": "function",
            "function": {"name": t.name, "description": t.description, "parameters": t.schema},
        }
        for t in tools
    ]
