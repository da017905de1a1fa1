"""Our entry in LM Studio's mcp.json."""

import json
import sys
from collections import Counter
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from browser_lookup.errors import SettingsError
from browser_lookup.settings import APP_NAME
from browser_lookup.storage import write_atomically

ServerEntry = dict[str, Any]
_Pairs = list[tuple[str, Any]]


def lm_studio_home() -> Path:
    """Chosen in the order that LM Studio itself uses."""
    with suppress(OSError, ValueError):
        if pointed := (Path.home() / ".lmstudio-home-pointer").read_text("utf-8-sig").strip():
            return Path(pointed)
    older = Path.home() / ".cache" / "lm-studio"
    return older if older.exists() else Path.home() / ".lmstudio"


def config_path() -> Path:
    return lm_studio_home() / "mcp.json"


def bionic_lacks_us() -> bool:
    """LM Studio's Bionic app ignores mcp.json. Its own list is internal, so we only read it."""
    app = lm_studio_home() / "apps" / "bionic"
    with suppress(OSError):
        return b"browser_lookup" not in (app / ".internal" / "ng-mcp.json").read_bytes()
    return app.is_dir()


def new_entry(environment: Mapping[str, str]) -> ServerEntry:
    """By absolute path, since LM Studio has neither the shell's PATH nor its `~`."""
    command = str(Path(sys.executable).absolute())  # resolving links would leave the environment
    return {"command": command, "args": ["-m", "browser_lookup"], "env": dict(environment)}


def installed_entry() -> ServerEntry | None:
    entry: ServerEntry | None = _read(config_path())["mcpServers"].get(APP_NAME)
    return entry


def environment_of(entry: ServerEntry | None) -> dict[str, str]:
    """People also write numbers and booleans there without quotes."""
    values = (entry or {}).get("env") or {}
    return {
        k: v if isinstance(v, str) else json.dumps(v) for k, v in values.items() if v is not None
    }


def save_entry(entry: ServerEntry | None) -> None:
    """Sets our entry, or with None removes it, and keeps all else in the file."""
    path = config_path()
    config = _read(path, partial(_refuse_repeats, path))
    if config["mcpServers"].get(APP_NAME) == entry:
        return
    if entry is None:
        del config["mcpServers"][APP_NAME]
    else:
        config["mcpServers"][APP_NAME] = entry
    try:
        _replace(path.resolve(), json.dumps(config, indent=2, ensure_ascii=False) + "\n")
    except OSError as error:
        raise SettingsError(
            f"Could not write {path}: {error.strerror}. Check the folder's permissions, or paste "
            "the output of `browser-lookup install --print` into it."
        ) from error


def _read(path: Path, make_object: Callable[[_Pairs], object] = dict) -> dict[str, Any]:
    try:
        content = path.read_bytes()  # given bytes, json finds the encoding
        config = json.loads(content, object_pairs_hook=make_object) if content.strip() else {}
        json.dumps(config, indent=2, allow_nan=False)  # 1e999 would be written back as Infinity
    except FileNotFoundError:
        config = {}
    except OSError as error:
        raise SettingsError(f"Could not read {path}: {error.strerror}. Check it.") from error
    except (ValueError, RecursionError) as error:
        raise _malformed(path, f"is not valid JSON ({error})") from error
    if not (isinstance(config, dict) and isinstance(config.setdefault("mcpServers", {}), dict)):
        raise _malformed(path, 'is not an object with an "mcpServers" object')
    entry = config["mcpServers"].get(APP_NAME, {})
    if not (isinstance(entry, dict) and isinstance(entry.get("env") or {}, dict)):
        raise _malformed(path, f'has a "{APP_NAME}" entry or "env" that is not an object')
    return config


def _refuse_repeats(path: Path, pairs: _Pairs) -> dict[str, Any]:
    """Writing the file back would drop all but the last value of a repeated key."""
    for key, count in Counter(key for key, _ in pairs).items():
        if count > 1:
            raise _malformed(path, f"has the key {json.dumps(key)} more than once in one object")
    return dict(pairs)


def _malformed(path: Path, fault: str) -> SettingsError:
    return SettingsError(
        f"{path} {fault}, and was left untouched. "
        "Mend it in LM Studio (Program > Install > Edit mcp.json) and try again."
    )


def _replace(path: Path, text: str) -> None:
    if path.exists():
        write_atomically(path.with_name(f"{path.name}.bak"), path.read_bytes(), like=path)
    write_atomically(path, text.encode(errors="backslashreplace"))
