"""What every subcommand starts from."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

import anyio

from browser_lookup.admin.environment import terminal_environment
from browser_lookup.app import App, open_app
from browser_lookup.settings import Settings

T = TypeVar("T")


def terminal_settings() -> Settings:
    return Settings.from_environment(terminal_environment())


def run_with_app(job: Callable[[App], Awaitable[T]], settings: Settings | None = None) -> T:
    async def run() -> T:
        async with open_app(settings or terminal_settings()) as app:
            return await job(app)

    return anyio.run(run)
