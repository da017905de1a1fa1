"""What to enter in each MCP host."""

import json
import shlex
import subprocess
import sys
from base64 import b64encode
from collections.abc import Callable, Mapping
from typing import NamedTuple
from urllib.parse import quote

from browser_lookup.admin.mcp_json import ServerEntry
from browser_lookup.settings import APP_NAME

_UNDER_30_SECONDS = {"LOOKUP_DEADLINE": "28"}


class Snippet(NamedTuple):
    text: str
    """Printed alone on standard output, so that it can be sent to a file."""
    advice: str = ""


def _lm_studio(entry: ServerEntry) -> Snippet:
    config = quote(b64encode(json.dumps(entry, separators=(",", ":")).encode()), safe="")
    link = f"lmstudio://add_mcp?name={APP_NAME}&config={config}"
    return Snippet(f"{_mcp_servers(entry)}\n\nAdd to LM Studio: {link}")


def _bionic(entry: ServerEntry) -> Snippet:
    lines = [f"Name: {APP_NAME}", f"Command: {entry['command']}"]
    lines += [f"Arguments: {' '.join(entry['args'])}"]
    lines += [f"Environment: {name}={value}" for name, value in entry["env"].items()]
    return Snippet("\n".join(lines), "Enter this in the Bionic app, under Settings > MCP.")


def _llama_cpp(entry: ServerEntry) -> Snippet:
    return Snippet(
        _mcp_servers(entry | {"env": _UNDER_30_SECONDS | entry["env"]}),
        "Save this as mcp.json, and start llama-server with --mcp-servers-config mcp.json.",
    )


def _jan(entry: ServerEntry) -> Snippet:
    return Snippet(
        _mcp_servers(entry | {"env": _UNDER_30_SECONDS | entry["env"]}),
        "Add this to the JSON of Jan's MCP servers, in its settings.",
    )


def _opencode(entry: ServerEntry) -> Snippet:
    command = [entry["command"], *entry["args"]]
    server = {"type": "local", "command": command, "environment": entry["env"]}
    return Snippet(_json({"mcp": {APP_NAME: server}}), "Add this to opencode.json.")


def _open_webui(entry: ServerEntry) -> Snippet:
    return Snippet(
        _command_line([entry["command"], *entry["args"], "web"], entry["env"]),
        "Leave this running. In Open WebUI, add an MCP (Streamable HTTP) server with the URL "
        "http://127.0.0.1:8787/mcp.\nIf Open WebUI runs in Docker, set LOOKUP_WEB_TOKEN to 16 or "
        "more random characters, add --host 0.0.0.0 --allow-host host.docker.internal, and give "
        "it http://host.docker.internal:8787/mcp with that bearer token.",
    )


SNIPPETS: Mapping[str, Callable[[ServerEntry], Snippet]] = {
    "lm-studio": _lm_studio,
    "bionic": _bionic,
    "llama.cpp": _llama_cpp,
    "open-webui": _open_webui,
    "jan": _jan,
    "opencode": _opencode,
}


def _mcp_servers(entry: ServerEntry) -> str:
    return _json({"mcpServers": {APP_NAME: entry}})


def _json(value: object) -> str:
    return json.dumps(value, indent=2, ensure_ascii=False)


def _command_line(words: list[str], environment: Mapping[str, str]) -> str:
    if sys.platform == "win32":  # for cmd.exe
        settings = [f'set "{name}={value}"' for name, value in environment.items()]
        return "\n".join([*settings, subprocess.list2cmdline(words)])
    settings = [f"{name}={value}" for name, value in environment.items()]
    return shlex.join(["env", *settings, *words] if settings else words)
