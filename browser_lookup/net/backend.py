"""The dialler's connections, in the form that httpcore2 asks of a network backend."""

import selectors
import ssl
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import Any

import anyio
import httpcore2
from anyio.abc import ByteStream, SocketAttribute

from browser_lookup.net.dialler import Dialler, Reach
from browser_lookup.net.tls import Tls

# Neither has a limit on descriptors' numbers where it is used, as `select` has on POSIX.
_Selector = getattr(selectors, "PollSelector", selectors.SelectSelector)
_BROKEN = (anyio.BrokenResourceError, anyio.ClosedResourceError, anyio.EndOfStream, ssl.SSLError)


class PinnedBackend(httpcore2.AsyncNetworkBackend):
    def __init__(self, dialler: Dialler, reach: Reach) -> None:
        self._dialler = dialler
        self._reach = reach

    async def connect_tcp(self, host: str, port: int, *_: Any, **__: Any) -> "_Stream":
        return _Stream(await self._dialler.connect(host, port, self._reach), self._dialler.tls)


class _Stream(httpcore2.AsyncNetworkStream):
    def __init__(self, stream: ByteStream, tls: Tls) -> None:
        self._tls = tls
        self._stream = stream
        self._socket = stream.extra(SocketAttribute.raw_socket)

    async def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        with _failing_as(httpcore2.ReadError, timeout), suppress(anyio.EndOfStream):
            return await self._stream.receive(max_bytes)
        return b""

    async def write(self, buffer: bytes, timeout: float | None = None) -> None:
        if buffer:
            with _failing_as(httpcore2.WriteError, timeout):
                await self._stream.send(buffer)

    async def aclose(self) -> None:
        await self._stream.aclose()

    async def start_tls(
        self,
        ssl_context: ssl.SSLContext,
        server_hostname: str | None = None,
        timeout: float | None = None,
    ) -> "_Stream":
        """With the dialler's context, which is loaded on first need, in place of the pool's."""
        try:
            with _failing_as(httpcore2.ConnectError, timeout):
                secured = await self._tls.secure(self._stream, server_hostname or "")
        except BaseException:
            await anyio.aclose_forcefully(self._stream)
            raise
        return _Stream(secured, self._tls)

    def get_extra_info(self, info: str) -> bool | None:
        """The pool takes an idle connection that is readable for one that the server closed."""
        if info != "is_readable":
            return None
        if self._socket.fileno() < 0:
            return True
        with _Selector() as selector:
            selector.register(self._socket.fileno(), selectors.EVENT_READ)
            return bool(selector.select(0))


@contextmanager
def _failing_as(kind: type[Exception], timeout: float | None) -> Iterator[None]:
    try:
        with anyio.fail_after(timeout):
            yield
    except TimeoutError as error:
        raise httpcore2.TimeoutException from error
    except _BROKEN as error:
        raise kind(error) from error
