"""Serving MCP on standard input and output, until input ends or a signal comes."""

import os
import signal
import sys

import anyio
from mcp.server.stdio import stdio_server

from browser_lookup.app import App, open_app
from browser_lookup.browser.user_data import sweep_stale_user_data
from browser_lookup.server.protocol import build_server
from browser_lookup.settings import Settings


async def serve(settings: Settings) -> None:
    async with open_app(settings) as app:
        server = build_server(app)
        if sys.platform != "win32":  # Windows ends a process without a signal to catch
            app.tasks.start_soon(_leave_on_signal, app)
        app.tasks.start_soon(anyio.to_thread.run_sync, sweep_stale_user_data)
        if settings.searxng_autostart:
            from browser_lookup.tools.health.searxng import keep_up

            app.tasks.start_soon(keep_up, app)
        async with stdio_server() as (incoming, outgoing):
            await server.run(incoming, outgoing, server.create_initialization_options())


async def _leave_on_signal(app: App) -> None:
    with anyio.open_signal_receiver(signal.SIGTERM, signal.SIGINT, signal.SIGHUP) as signals:
        await anext(signals)
        try:
            await app.aclose()
        finally:
            os._exit(0)  # the thread that reads standard input cannot be interrupted
