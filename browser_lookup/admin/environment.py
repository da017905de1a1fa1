"""One set of settings: a terminal starts from what LM Studio passes to the server."""

import os
from collections.abc import Mapping
from contextlib import suppress

from browser_lookup.admin.mcp_json import environment_of, installed_entry
from browser_lookup.errors import SettingsError


def installed_environment() -> Mapping[str, str]:
    with suppress(SettingsError):  # doctor reports a broken file; other commands can do without
        return environment_of(installed_entry())
    return {}


def terminal_environment() -> Mapping[str, str]:
    return {**installed_environment(), **os.environ}
