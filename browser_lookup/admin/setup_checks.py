"""What doctor can tell without running anything: the settings, and LM Studio's entry."""

import os
import shutil
from collections.abc import Iterator
from pathlib import Path

from browser_lookup.admin import mcp_json
from browser_lookup.admin.environment import installed_environment
from browser_lookup.admin.install import meant_setting
from browser_lookup.errors import SettingsError
from browser_lookup.settings import Settings
from browser_lookup.tools.health.diagnosis import Diagnosis, Grade

_MAY_HOLD_SECRETS = ("_KEY", "_TOKEN", "_URL", "_PROXY", "TORZNAB_URLS", "TORRENT_SITE_URLS")


def check_entry() -> Diagnosis:
    path, reinstall = mcp_json.config_path(), "Run `browser-lookup install`."
    try:
        entry = mcp_json.installed_entry()
    except SettingsError as error:
        return Diagnosis(Grade.FAULT, "mcp.json", str(error))
    if mcp_json.bionic_lacks_us():
        text = "the Bionic app does not read it. Run `browser-lookup install --print bionic`."
        return Diagnosis(Grade.WARNING, "mcp.json", text)
    if entry is None:
        return Diagnosis(Grade.WARNING, "mcp.json", f"{path} has no entry of ours. {reinstall}")
    command = str(entry.get("command", ""))
    if "url" in entry and not command:
        return Diagnosis(Grade.OK, "mcp.json", "LM Studio connects over HTTP.")
    if not (Path(command).is_absolute() and shutil.which(command)):
        fault = f"{command!r} is not the absolute path of a program."
        return Diagnosis(Grade.FAULT, "mcp.json", f"{fault} {reinstall}")
    if Path(command).parent != Path(mcp_json.new_entry({})["command"]).parent:
        other = f"LM Studio runs another copy, {command}. To use this one:"
        return Diagnosis(Grade.WARNING, "mcp.json", f"{other} `browser-lookup install`.")
    return Diagnosis(Grade.OK, "mcp.json", f"installed in {path}")


def check_variables() -> Iterator[Diagnosis]:
    """Each variable that is set, and where it came from."""
    installed, known = installed_environment(), Settings.variables()
    for name, value in sorted({**installed, **os.environ}.items()):
        in_shell = name in os.environ
        source = "the shell" if in_shell else "mcp.json"
        if name in known:
            shown = name if name.endswith(_MAY_HOLD_SECRETS) else f"{name}={value}"
            if in_shell and installed.get(name) != value:
                text = f"{shown}, from the shell. LM Studio sees only the env in mcp.json."
                yield Diagnosis(Grade.WARNING, "setting", text)
            else:
                yield Diagnosis(Grade.OK, "setting", f"{shown}, from mcp.json")
        elif (name in installed or "LOOKUP_" in name.upper()) and (closest := meant_setting(name)):
            text = f"{name}, from {source}, is not a setting. Did you mean {closest}?"
            yield Diagnosis(Grade.WARNING, "setting", text)
