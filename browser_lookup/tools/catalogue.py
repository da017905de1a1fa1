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
    torrents,
)
from browser_lookup.tools.tool import Tool

DEFAULT = (*research.TOOLS, *search.TOOLS, *reading.TOOLS, *screenshot.TOOLS, *facts.TOOLS)
ON_REQUEST = (*torrents.TOOLS, *status.TOOLS)
MINIMAL = ("search_and_fetch", "read_url", "screenshot_url")


def enabled_tools(settings: Settings) -> tuple[Tool, ...]:
    groups = {"default": [tool.name for tool in DEFAULT], "minimal": list(MINIMAL)}
    wanted = {name for entry in settings.tools for name in groups.get(entry, [entry])}
    tools = [tool for tool in (*DEFAULT, *ON_REQUEST) if tool.name in wanted]
    if settings.browser_enabled:
        tools += _tab_tools(wanted, has_folder=bool(settings.browser_files))
    elif any(name.startswith("browser_") for name in wanted):
        raise SettingsError(
            "LOOKUP_TOOLS names a browser_* tool. Also set LOOKUP_BROWSER_ENABLED=true."
        )
    if unknown := wanted - {tool.name for tool in tools}:
        choices = ", ".join([*groups, *(tool.name for tool in (*DEFAULT, *ON_REQUEST))])
        raise SettingsError(f"LOOKUP_TOOLS names {min(unknown)!r}. Choose from: {choices}.")
    return tuple(tools)


def _tab_tools(wanted: set[str], *, has_folder: bool) -> list[Tool]:
    """Those that are named, or else all that can work."""
    from browser_lookup.tools.handlers import tabs

    if tabs.browser_upload.name in wanted and not has_folder:
        raise SettingsError("LOOKUP_TOOLS names browser_upload. Also set LOOKUP_BROWSER_FILES.")
    usable = [tool for tool in tabs.TOOLS if has_folder or tool is not tabs.browser_upload]
    return [tool for tool in usable if tool.name in wanted] or usable


def openai_functions(tools: Iterable[Tool]) -> list[dict[str, Any]]:
    return [
        {
            "type": "function",
            "function": {"name": t.name, "description": t.description, "parameters": t.schema},
        }
        for t in tools
    ]
