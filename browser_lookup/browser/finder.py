"""Finds a Chromium-family browser on this machine, without starting anything."""

import os
import shutil
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

from browser_lookup import profiles
from browser_lookup.errors import BrowserMissing
from browser_lookup.settings import Settings


def find_browsers(settings: Settings) -> Iterator[Path]:
    """LOOKUP_BROWSER_PATH if set, else the installed browsers and then Playwright's downloads."""
    if named := settings.browser_path:
        candidates = [*sorted(named.glob("Contents/MacOS/*")), named]  # a macOS .app is a folder
    else:
        candidates = list(usual_places(sys.platform, os.environ, Path.home()))
    seen = set()
    for found in map(Path, filter(None, map(shutil.which, map(str, candidates)))):
        if found.resolve() not in seen:
            seen.add(found.resolve())
            yield found.absolute()


def find_browser(settings: Settings) -> Path | None:
    return next(find_browsers(settings), None)


def require_browser(settings: Settings) -> Path:
    if browser := find_browser(settings):
        return browser
    if settings.browser_path:
        raise BrowserMissing(
            f"LOOKUP_BROWSER_PATH names {settings.browser_path}, which is not a program. "
            "Correct it, or remove it to use an installed browser."
        )
    raise BrowserMissing(
        "This needs a browser, and none was found. Install Chrome, Chromium, Edge or Brave, or "
        "run the setup script, which downloads one. If there is one, set LOOKUP_BROWSER_PATH."
    )


def usual_places(platform: str, environment: Mapping[str, str], home: Path) -> Iterator[Path]:
    """Programs to try, best first. A bare name is looked up on PATH."""
    all_places = profiles.load("chromium")["places"]
    places = all_places.get(platform, all_places["linux"])
    # An MCP host may pass on few variables, so each root also has its usual value.
    roots = [Path(environment[name]) for name in places["variables"] if name in environment]
    roots += [_in_home(root, home) for root in places["roots"]]
    for program in places["programs"]:
        if platform not in ("win32", "darwin"):
            yield Path(program)
        yield from (root / program for root in roots)
    downloads = environment.get("PLAYWRIGHT_BROWSERS_PATH") or places["downloads"]
    for pattern in places["downloaded"]:
        yield from sorted(_in_home(downloads, home).glob(pattern), reverse=True)


def _in_home(path: str, home: Path) -> Path:
    return home / path[2:] if path.startswith("~/") else Path(path)
