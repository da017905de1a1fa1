"""The socket, and the server that takes requests from it."""

import socket

import uvicorn

from browser_lookup.errors import SettingsError
from browser_lookup.web.doorway import Doorway


def listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        return socket.create_server((host, port), family=family)
    except OSError as error:
        raise SettingsError(
            f"Cannot listen on {host}, port {port}: {str(error.strerror).partition(' (')[0]}. "
            "Choose another with --host or --port."
        ) from error


class WebServer(uvicorn.Server):
    """On Windows, asyncio closes a listener when a client resets its connection before it is
    accepted (python/cpython issue 93821). This server then listens anew.
    """

    def __init__(self, doorway: Doorway) -> None:
        super().__init__(
            uvicorn.Config(
                doorway,
                lifespan="off",
                ws="none",
                log_level="error",
                server_header=False,
                timeout_graceful_shutdown=5,
            )
        )
        self._doorway = doorway

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        [self._listener] = sockets or []
        self._address = self._listener.getsockname()[:2]
        await super().startup(sockets)

    async def on_tick(self, counter: int) -> bool:
        if self._listener.fileno() < 0:
            await self.startup([listen(*self._address)])
        return await super().on_tick(counter)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._doorway.close()  # uvicorn would wait for them, then cancel each with a traceback
        await super().shutdown(sockets)
