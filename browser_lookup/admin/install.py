"""Turns what a user chooses at install time into the entry's `env`."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from difflib import get_close_matches

from browser_lookup.admin import mcp_json
from browser_lookup.errors import BadInput
from browser_lookup.settings import MAX_REPLY_CHARS, Settings

SMALL_CONTEXT = 4_096

_CHARS_PER_CONTEXT_TOKEN = 1.5  # the largest reply then fills under half of the context
# LM Studio passes on almost none of the desktop's variables. Without these, its server
# would look for the cache, saved logins and a downloaded browser elsewhere than a terminal does.
FOLDER_VARIABLES = ("XDG_CACHE_HOME", "XDG_DATA_HOME", "PLAYWRIGHT_BROWSERS_PATH")
_DISPLAY_VARIABLES = ("DISPLAY", "WAYLAND_DISPLAY", "XAUTHORITY", "XDG_RUNTIME_DIR")


@dataclass(frozen=True)
class Choices:
    """None leaves a setting as it is."""

    context: int | None = None
    browser: bool | None = None
    cdn: bool | None = None
    searxng_url: str | None = None
    variables: Mapping[str, str] = field(default_factory=dict)


def context_tokens(text: str) -> int:
    """From "8192", "8,192" or "8k"."""
    found = re.fullmatch(r"(\d{1,9})(k?)", re.sub(r"[\s,_]", "", text.lower()))
    tokens = int(found[1]) * (1024 if found[2] else 1) if found else 0
    if tokens < 1_000:
        raise BadInput(f"{text!r} is not a context length. Give tokens, such as 8192 or 8k.")
    return tokens


def chosen_environment(choices: Choices, current: Mapping[str, str]) -> dict[str, str]:
    changes: dict[str, str] = {}
    if choices.context is not None:
        ceiling = min(round(choices.context * _CHARS_PER_CONTEXT_TOKEN), MAX_REPLY_CHARS)
        changes["LOOKUP_MAX_CHARS"] = str(ceiling)
    if choices.browser is not None:
        changes["LOOKUP_BROWSER_ENABLED"] = "true" if choices.browser else ""
    if choices.cdn is not None:
        changes["LOOKUP_CROSS_HOST"] = "cdn" if choices.cdn else ""
    if choices.searxng_url is not None:
        others = re.findall(r"[^,\s]+", current.get("SEARXNG_URL", ""))
        changes["SEARXNG_URL"] = ",".join(dict.fromkeys([choices.searxng_url, *others]))
        changes["LOOKUP_SEARXNG_AUTOSTART"] = "true"
        if (listed := current.get("LOOKUP_PROVIDERS")) and "searxng" not in listed.lower():
            changes["LOOKUP_PROVIDERS"] = f"searxng,{listed}"
    changes |= choices.variables
    merged = {**current, **changes}
    environment = {name: value for name, value in merged.items() if value or name not in changes}
    headless = Settings.from_environment(environment).browser_headless
    copied = (*FOLDER_VARIABLES, *(() if headless else _DISPLAY_VARIABLES))
    return {name: os.environ[name] for name in copied if os.environ.get(name)} | environment


def meant_setting(name: str) -> str | None:
    """The setting that `name` is a misspelling of, if it is one."""
    known = Settings.variables()
    if name in known:
        return None
    cutoff = 0 if name.upper().startswith("LOOKUP_") else 0.9
    return next(iter(get_close_matches(name.upper(), known, n=1, cutoff=cutoff)), None)


def updated_entry(choices: Choices) -> mcp_json.ServerEntry:
    """The installed entry, pointed at this copy, with the user's own keys and `env` kept."""
    entry = mcp_json.installed_entry() or {}
    for remote_only in ("url", "headers"):
        entry.pop(remote_only, None)
    return entry | mcp_json.new_entry(chosen_environment(choices, mcp_json.environment_of(entry)))
