"""A local SearXNG in Docker, reachable from this machine only."""

import secrets
from contextlib import suppress
from pathlib import Path

import anyio

from browser_lookup import profiles
from browser_lookup.app import App
from browser_lookup.errors import LookupFailure, ServiceError
from browser_lookup.net.trust import Trust
from browser_lookup.net.urls import host_of, port_of
from browser_lookup.settings import Settings, data_folder, is_loopback
from browser_lookup.tools.health import docker
from browser_lookup.tools.health.error_log import record_error

DEFAULT_PORT = 8788

_START_SECONDS = 60
_WATCH_SECONDS = 60
_RETRY_SECONDS = 300


def local_url(port: int) -> str:
    return f"http://127.0.0.1:{port}"


def managed_url(settings: Settings) -> str | None:
    """The instance that `install --searxng` set up, if it did."""
    local = (url for url in settings.searxng_url if is_loopback(host_of(url)))
    return next(local, None) if settings.searxng_autostart else None


def write_files(port: int) -> Path:
    """Keeps the secret, and any edits that the user made to the copies."""
    folder = data_folder() / "searxng"
    folder.mkdir(parents=True, exist_ok=True)
    for shipped in (profiles.FOLDER / "searxng").iterdir():
        if not (copy := folder / shipped.name).exists():
            copy.write_bytes(shipped.read_bytes())
    (variables := folder / ".env").touch(mode=0o600)
    lines = variables.read_text("utf-8").splitlines() or [f"SEARXNG_SECRET={secrets.token_hex(32)}"]
    kept = [line for line in lines if not line.startswith("SEARXNG_HOST_PORT=")]
    variables.write_text("\n".join([*kept, f"SEARXNG_HOST_PORT={port}\n"]), "utf-8")
    return folder


async def is_up(app: App, url: str) -> bool:
    with suppress(LookupFailure):
        reply = await app.http.get(f"{url}/healthz", trust=Trust.CONFIGURED, timeout=3)
        return reply.status == 200
    return False


async def start(app: App, url: str, *, afresh: bool = False) -> None:
    """`afresh` replaces a running container, which also ends its engines' suspensions."""
    try:
        folder = write_files(port_of(url))
    except OSError as error:
        raise ServiceError(f"Could not write {error.filename}: {error.strerror}.") from error
    await docker.compose(folder, "up", "--detach", *(["--force-recreate"] if afresh else []))
    with anyio.move_on_after(_START_SECONDS):
        while not await is_up(app, url):  # noqa: ASYNC110
            await anyio.sleep(0.5)
        await app.searcher.clear_rests("searxng")
        return
    raise ServiceError(
        f"SearXNG started but does not answer at {url}. Run `docker compose logs` in {folder}."
    )


async def start_quietly(app: App, url: str, *, afresh: bool = False) -> bool:
    """For background work, whose failure can only go to the log."""
    try:
        await start(app, url, afresh=afresh)
    except LookupFailure:
        record_error("searxng", ServiceError("", "the container did not start"))
        return False
    return True


async def keep_up(app: App) -> None:
    while url := managed_url(app.settings):
        working = await is_up(app, url) or await start_quietly(app, url)
        await anyio.sleep(_WATCH_SECONDS if working else _RETRY_SECONDS)
