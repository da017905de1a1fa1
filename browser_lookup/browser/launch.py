"""Starts one Chromium with a temporary user data folder, and leaves nothing behind when it ends."""

import os
import sys
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, ExitStack, asynccontextmanager, closing, suppress
from dataclasses import dataclass
from pathlib import Path

import anyio
import psutil
from playwright.async_api import Browser, Error, Playwright, async_playwright

from browser_lookup import profiles
from browser_lookup.browser.finder import find_browsers, require_browser
from browser_lookup.browser.user_data import sweep_stale_user_data, temporary_user_data
from browser_lookup.errors import BrowserBarred, BrowserError
from browser_lookup.net.gate import Gatekeeper
from browser_lookup.settings import Settings

_LAUNCH_SECONDS = 30
_EXIT_SECONDS = 3


@dataclass(frozen=True, slots=True)
class Launched:
    program: Path
    browser: Browser
    processes: tuple[psutil.Process, ...]
    """The browser and its driver. Playwright sends no event when the driver dies."""

    @property
    def alive(self) -> bool:
        try:
            return all(
                p.is_running() and p.status() != psutil.STATUS_ZOMBIE for p in self.processes
            )
        except psutil.NoSuchProcess:
            return False

    def kill(self) -> None:
        """Nothing in temporary user data needs saving, and a hung browser would not close."""
        for browser in self.processes[:1]:
            with suppress(psutil.Error):
                for process in [browser, *browser.children(recursive=True)]:
                    with suppress(psutil.Error):
                        process.kill()


@asynccontextmanager
async def driver() -> AsyncIterator[Playwright]:
    """Playwright's driver, a Node.js process. It ends, with its browsers, when its input does."""
    # Its compiled code is kept beside Python's, which makes a quarter of its start unnecessary.
    os.environ.setdefault("NODE_COMPILE_CACHE", str(Path(__file__).with_name("__pycache__")))
    try:
        with anyio.CancelScope(shield=True):  # half started, it could not be stopped
            playwright = await async_playwright().start()
    except Exception as error:  # a bare one, when the driver dies at once
        raise BrowserError(
            "Playwright's driver did not start. Run the setup script again."
        ) from error
    try:
        yield playwright
    finally:
        with anyio.move_on_after(_EXIT_SECONDS, shield=True):
            await playwright.stop()


@asynccontextmanager
async def launch(
    settings: Settings, gates: Gatekeeper, *, headless: bool, wary: bool
) -> AsyncIterator[Launched]:
    """The first of this machine's browsers that starts. If `wary`, it must also open a page."""
    require_browser(settings)
    if not headless:
        _require_display()
    await anyio.to_thread.run_sync(sweep_stale_user_data)
    async with AsyncExitStack() as held:
        user_data = held.enter_context(temporary_user_data())
        # The browser's own gate is never opened: only the contexts' gates lead anywhere.
        own_gate = held.enter_context(closing(await gates.open()))
        playwright = await held.enter_async_context(driver())
        arguments = flags(user_data, own_gate.proxy_url, headless=headless)
        failures = []
        for program in find_browsers(settings):
            try:
                launched = await _start(playwright, program, user_data, arguments, headless)
                with ExitStack() as trial:
                    trial.callback(launched.kill)
                    if wary:
                        await refuse_if_barred(launched)
                    held.push(trial.pop_all())
                break
            except BrowserError as failure:
                failures.append(failure)
        else:
            raise failures[0]
        yield launched


async def _start(
    playwright: Playwright, program: Path, user_data: Path, arguments: list[str], headless: bool
) -> Launched:
    try:
        context = await playwright.chromium.launch_persistent_context(
            user_data,
            executable_path=program,
            headless=headless,
            ignore_default_args=True,
            args=arguments,
            # Crash dumps would otherwise join those of the user's own browser.
            env={**os.environ, "BREAKPAD_DUMP_LOCATION": str(user_data)},
            accept_downloads=False,
            artifacts_dir=user_data,
            timeout=_LAUNCH_SECONDS * 1000,
        )
        assert context.browser
        return Launched(program, context.browser, await _processes_of(context.browser))
    except Error as error:
        raise launch_failure(program, str(error)) from error


async def refuse_if_barred(launched: Launched) -> None:
    """Under DeveloperToolsAvailability=2 a browser starts, but lets nothing attach to a page."""
    with suppress(Error):  # a browser that died is not barred
        session = await launched.browser.new_browser_cdp_session()
        page = await session.send("Target.createTarget", {"url": "about:blank"})
        try:
            await session.send("Target.attachToTarget", page | {"flatten": True})
        except Error as error:
            await session.send("Target.closeTarget", page)
            raise _barred(launched.program, "DeveloperToolsAvailability") from error
        await session.send("Target.closeTarget", page)


def flags(user_data: Path, proxy_url: str, *, headless: bool) -> list[str]:
    listed = profiles.load("chromium")
    return [
        f"--user-data-dir={user_data}",
        f"--proxy-server={proxy_url}",
        f"--disable-features={','.join(listed['disabled_features'])}",
        *listed["flags"],
        *(listed["headless_flags"] if headless else ()),
        *(["--no-sandbox"] if _is_root() else ()),
    ]


def launch_failure(program: Path, log: str) -> BrowserError:
    if "disallowed by the system admin" in log:
        return _barred(
            program, "HeadlessMode" if "Headless mode" in log else "RemoteDebuggingAllowed"
        )
    if any(sign in log for sign in ("sandboxing failed", "No usable sandbox", "new namespace")):
        return BrowserError(
            f"{program} could not start its sandbox, and is not run without one. Install Google "
            "Chrome or your system's Chromium package (on Debian, also chromium-sandbox), or "
            "allow unprivileged user namespaces.",
            "the browser's sandbox failed",
        )
    if "error while loading shared libraries" in log:
        return BrowserError(
            f"{program} needs system libraries that are missing. Install your system's Chromium "
            "package, or run `playwright install-deps chromium`."
        )
    if "XServer" in log or "Missing X server" in log:
        return _no_display()
    return BrowserError(
        f"{program} did not start ({log.partition(chr(10))[0][:160]}). Check that it runs, or set "
        "LOOKUP_BROWSER_PATH to another Chrome, Chromium, Edge or Brave."
    )


def _barred(program: Path, policy: str) -> BrowserBarred:
    return BrowserBarred(
        f"An administrator's policy ({policy}) forbids programs to drive {program}. "
        "Ask them to allow it, or to provide a browser for LOOKUP_BROWSER_PATH."
    )


def _is_root() -> bool:
    """Chromium refuses to start its sandbox as root."""
    return sys.platform != "win32" and os.geteuid() == 0


def _require_display() -> None:
    if sys.platform == "linux" and not (os.getenv("DISPLAY") or os.getenv("WAYLAND_DISPLAY")):
        raise _no_display()


def _no_display() -> BrowserError:
    return BrowserError(
        'A visible browser needs a screen. Set DISPLAY (often ":0") in this server\'s "env" in '
        "mcp.json, or remove LOOKUP_BROWSER_HEADLESS=false."
    )


async def _processes_of(browser: Browser) -> tuple[psutil.Process, ...]:
    """The browser's process, then its parents up to the driver."""
    session = await browser.new_browser_cdp_session()
    listed = (await session.send("SystemInfo.getProcessInfo"))["processInfo"]
    # In a container of its own, such as a Flatpak's, the number it reports means another process.
    with suppress(psutil.Error, ValueError):
        [process] = [psutil.Process(found["id"]) for found in listed if found["type"] == "browser"]
        lineage = [process, *process.parents()]
        return tuple(lineage[: lineage.index(psutil.Process())])
    return ()
