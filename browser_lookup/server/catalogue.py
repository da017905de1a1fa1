"""Which tools there are, and which of them the settings turn on."""

from collections.abc import Iterable
from importlib import import_module
from typing import Any

from browser_lookup.errors import SettingsError
from browser_lookup.server.tool import Tool
from browser_lookup.settings import Settings


def _load(*names):  # TEMP until every tool file has landed
    tools = ()
    for name in names:
        try:
            tools += tuple(import_module(f"browser_lookup.server.tools.{name}").TOOLS)
        except ModuleNotFoundError:
            pass
    return tools


DEFAULT = _load("research", "search", "reading", "screenshot", "facts")
ON_REQUEST = _load("torrents", "status")
TABS = _load("tabs")
MINIMAL = ("search_and_fetch", "read_url", "screenshot_url")


def enabled_tools(settings: Settings) -> tuple[Tool, ...]:
    groups = {"default": [tool.name for tool in DEFAULT], "minimal": list(MINIMAL)}
    wanted = {name for entry in settings.tools for name in groups.get(entry, [entry])}
    tab_tools = {tool.name for tool in TABS}
    if wanted & tab_tools and not settings.browser_enabled:
        raise SettingsError(
            "LOOKUP_TOOLS names a browser_* tool. Also set LOOKUP_BROWSER_ENABLED=true."
        )
    if settings.browser_enabled and not wanted & tab_tools:
        wanted |= tab_tools
    tools = tuple(tool for tool in (*DEFAULT, *ON_REQUEST, *TABS) if tool.name in wanted)
    if unknown := wanted - {tool.name for tool in tools} - set(MINIMAL):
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
