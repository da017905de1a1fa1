"""Serving MCP on standard input and output, until input ends or a signal comes."""

import math
import os
import signal
import sys
from importlib import import_module
from typing import Any

import anyio
from mcp.server.lowlevel import Server
from mcp.server.stdio import stdio_server
from mcp.shared.message import SessionMessage

from browser_lookup.app import App, open_app
from browser_lookup.server.protocol import build_server
from browser_lookup.settings import Settings

_Incoming = SessionMessage | Exception
_LAST_REPLIES_SECONDS = 1
_HANDSHAKE_SECONDS = 0.3
_BEFORE_A_REQUEST = ("read.reader", "search.searcher", "research.researcher")


async def serve(settings: Settings) -> None:
    async with open_app(settings) as app:
        server = build_server(app)
        if sys.platform != "win32":  # Windows ends a process without a signal to catch
            ends = (signal.SIGTERM, signal.SIGINT, signal.SIGHUP)
            app.tasks.start_soon(_leave_on_signal, app, ends)
        app.tasks.start_soon(get_ready, app)
        if settings.searxng_autostart:
            from browser_lookup.tools.health.searxng import keep_up

            app.tasks.start_soon(keep_up, app)
        try:
            await _converse(app, server)
        except* OSError:  # the host has gone; Windows does not call that a broken pipe
            await _leave(app)


async def get_ready(app: App) -> None:
    """Uses the time until the first call. Heavy libraries load later, while a page is awaited."""
    await anyio.sleep(_HANDSHAKE_SECONDS)
    for module in _BEFORE_A_REQUEST:
        import_module(f"browser_lookup.{module}")
        await anyio.lowlevel.checkpoint()
    from browser_lookup.browser.user_data import sweep_stale_user_data

    await anyio.to_thread.run_sync(sweep_stale_user_data)
    await anyio.to_thread.run_sync(app.dialler.policy.own_networks)
    await app.dialler.tls.load()


async def _converse(app: App, server: Server[Any]) -> None:
    async with stdio_server() as (incoming, outgoing), anyio.create_task_group() as tasks:
        # Input is read ahead, or a server whose output is stuck would never see its end.
        forward, requests = anyio.create_memory_object_stream[_Incoming](math.inf)
        tasks.start_soon(server.run, requests, outgoing, server.create_initialization_options())
        async with forward:
            async for message in incoming:
                forward.send_nowait(message)
        app.tasks.start_soon(_leave, app, _LAST_REPLIES_SECONDS)


async def _leave_on_signal(app: App, ends: tuple[signal.Signals, ...]) -> None:
    with anyio.open_signal_receiver(*ends) as signals:
        await anext(signals)
        await _leave(app)


async def _leave(app: App, after: float = 0) -> None:
    await anyio.sleep(after)
    try:
        await app.aclose()
    finally:
        os._exit(0)  # the threads that read input and write output cannot be interrupted
