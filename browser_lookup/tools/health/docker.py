"""The user's own Docker."""

import os
import shutil
import subprocess
from pathlib import Path

import anyio

from browser_lookup.errors import ServiceError

# LM Studio's PATH can lack what the user's shell has.
_USUAL_FOLDERS = (
    "/usr/local/bin",
    "/opt/homebrew/bin",
    "~/.docker/bin",
    "/Applications/Docker.app/Contents/Resources/bin",
    "C:/Program Files/Docker/Docker/resources/bin",
)


def find_docker() -> str | None:
    return shutil.which("docker", path=_search_path())


async def check_docker() -> None:
    if (await _run("compose", "version")).returncode:
        raise ServiceError("Docker lacks its Compose plugin. Install docker-compose-plugin.")
    if (await _run("info")).returncode:
        raise ServiceError(
            "Docker's engine does not answer. Start Docker Desktop or the docker service; "
            "on Linux, your user must be in the docker group."
        )


async def compose(folder: Path, *arguments: str, seconds: float = 600) -> None:
    await check_docker()
    done = await _run(
        "compose", "--file", str(folder / "compose.yaml"), *arguments, seconds=seconds
    )
    if done.returncode:
        last_line = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise ServiceError(f"Docker failed: {last_line[:200]}. The compose file is in {folder}.")


async def _run(*arguments: str, seconds: float = 15) -> subprocess.CompletedProcess[bytes]:
    if not (docker := find_docker()):
        raise ServiceError("Docker is not installed. Install it, or do without a local SearXNG.")
    try:
        with anyio.move_on_after(seconds):
            # Standard input belongs to MCP, and Docker finds its own helpers on PATH.
            return await anyio.run_process(
                [docker, *arguments],
                stdin=subprocess.DEVNULL,
                env=os.environ | {"PATH": _search_path()},
                check=False,
            )
    except OSError as error:
        raise ServiceError(f"{docker} does not run: {error.strerror}. Reinstall Docker.") from error
    raise ServiceError(f"Docker did not finish in {seconds:g} seconds. Restart it and try again.")


def _search_path() -> str:
    usual = (str(Path(folder).expanduser()) for folder in _USUAL_FOLDERS)
    return os.pathsep.join([*os.get_exec_path(), *(f for f in usual if Path(f).is_absolute())])
