"""The SOCKS5 gate through which Chromium reaches the dialler: one listener a browser context."""

import logging
import struct
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass
from ipaddress import ip_address

import anyio
from anyio.abc import ByteStream, SocketAttribute, SocketStream, TaskGroup, TaskStatus
from anyio.streams.buffered import BufferedByteReceiveStream

from browser_lookup.errors import CrossHostBlocked, NetworkError
from browser_lookup.net.cross_host import CrossHostRule
from browser_lookup.net.dialler import Dialler, Reach
from browser_lookup.net.trust import Trust
from browser_lookup.net.urls import host_of, port_of

MAX_REFUSALS = 200
"""How many are remembered; a page can make up host names without end."""

_HANDSHAKE_SECONDS = 10
_ACCEPT_AGAIN_SECONDS = 0.1
_GRANTED = b"\x05\x00\x00\x01" + bytes(6)
_REFUSED = b"\x05\x02\x00\x01" + bytes(6)
_BROKEN = (
    OSError,
    anyio.BrokenResourceError,
    anyio.ClosedResourceError,
    anyio.EndOfStream,
    anyio.IncompleteRead,
)


@dataclass(frozen=True, slots=True)
class Origin:
    """The host of a top-level page."""

    host: str
    private: bool = False
    """A call named it, and the operator allows its private address."""


class Gate:
    """Refuses everything until `allow` names the pages that it serves."""

    def __init__(self, dialler: Dialler, rule: CrossHostRule) -> None:
        self.proxy_url = ""
        self.refusals: dict[tuple[str, int], NetworkError] = {}
        """Why a connection failed. Chromium itself reports one error for every reason."""
        self._dialler = dialler
        self._rule = rule
        self._origins: frozenset[Origin] = frozenset()
        self._tunnels: dict[anyio.CancelScope, tuple[str, Trust]] = {}
        self._serving = anyio.CancelScope()

    def allow(self, origins: Iterable[Origin]) -> None:
        self._origins = frozenset(origins)
        for tunnel, (host, trust) in self._tunnels.items():
            if self._trust_in(host) is not trust:
                tunnel.cancel()

    def close(self) -> None:
        self._serving.cancel()

    async def serve(self, *, task_status: TaskStatus[None]) -> None:
        with self._serving:
            async with await anyio.create_tcp_listener(local_host="127.0.0.1") as listener:
                self.proxy_url = f"socks5://127.0.0.1:{listener.extra(SocketAttribute.local_port)}"
                task_status.started()
                async with anyio.create_task_group() as tunnels:
                    while True:
                        try:
                            await listener.serve(self._handle, tunnels)
                        except* OSError:  # a client gave up early, or file descriptors ran out
                            await anyio.sleep(_ACCEPT_AGAIN_SECONDS)

    def _trust_in(self, host: str) -> Trust | None:
        if any(o.private and self._rule.is_own(o.host, host) for o in self._origins):
            return Trust.NAMED
        if any(self._rule.permits(origin.host, host) for origin in self._origins):
            return Trust.PUBLIC
        return None

    async def _handle(self, client: SocketStream) -> None:
        try:
            async with client:
                with anyio.fail_after(_HANDSHAKE_SECONDS):
                    host, port = await _read_request(client)
                await self._tunnel(client, host, port)
        except _BROKEN:
            pass
        except Exception as error:  # one odd connection must not take the server down
            logging.getLogger(__name__).error("A tunnel failed: %s", type(error).__name__)

    async def _tunnel(self, client: ByteStream, host: str, port: int) -> None:
        try:
            trust = self._trust_in(host)
            if trust is None:  # before any lookup: a name alone can carry data out
                raise CrossHostBlocked(
                    f"Blocked {host}: a page may load only from its own site. "
                    "The user can add the host to LOOKUP_ALLOW_HOSTS."
                )
            with anyio.CancelScope() as tunnel:
                self._tunnels[tunnel] = (host, trust)
                try:
                    async with await self._connect(host, port, trust) as server:
                        self.refusals.pop((host, port), None)
                        await client.send(_GRANTED)
                        await relay(client, server)
                finally:
                    del self._tunnels[tunnel]
        except NetworkError as refusal:
            self.refusals[host, port] = refusal.with_traceback(None)
            if len(self.refusals) > MAX_REFUSALS:
                del self.refusals[next(iter(self.refusals))]
            await client.send(_REFUSED)

    async def _connect(self, host: str, port: int, trust: Trust) -> ByteStream:
        if Origin(host, private=True) in self._origins:
            return await self._dialler.connect(host, port, Reach.PRIVATE)
        return await self._dialler.connect(
            host, port, await self._dialler.reach_for(host, port, trust)
        )


class Gatekeeper:
    def __init__(self, dialler: Dialler, rule: CrossHostRule, tasks: TaskGroup) -> None:
        self.dialler = dialler
        self.rule = rule
        self._tasks = tasks

    async def open(self) -> Gate:
        gate = Gate(self.dialler, self.rule)
        try:
            await self._tasks.start(gate.serve)
        except BaseException:
            gate.close()
            raise
        return gate

    async def origin(self, url: str, *, named: bool) -> Origin:
        """The origin for a page at `url`. The gate judges its address on each connection."""
        host, trust = host_of(url), Trust.NAMED if named else Trust.PUBLIC
        reach = await self.dialler.reach_for(host, port_of(url), trust)
        return Origin(host, private=reach is Reach.PRIVATE)


async def _read_request(client: ByteStream) -> tuple[str, int]:
    """RFC 1928, without authentication, and CONNECT only."""
    receive = BufferedByteReceiveStream(client).receive_exactly
    version, methods = await receive(2)
    if version != 5:
        raise ConnectionError("not SOCKS5")
    await receive(methods)
    await client.send(b"\x05\x00")
    _, command, _, address_type = await receive(4)
    if command != 1 or address_type not in (1, 3, 4):
        raise ConnectionError("not a CONNECT request")
    if address_type == 3:
        host = (await receive((await receive(1))[0])).decode("latin-1")
    else:
        host = str(ip_address(await receive(4 if address_type == 1 else 16)))
    (port,) = struct.unpack("!H", await receive(2))
    return host.lower().strip("[]").rstrip("."), port


async def relay(client: ByteStream, server: ByteStream) -> None:
    async def pump(source: ByteStream, sink: ByteStream) -> None:
        with suppress(*_BROKEN):
            async for chunk in source:
                await sink.send(chunk)
        pumps.cancel_scope.cancel()

    async with anyio.create_task_group() as pumps:
        pumps.start_soon(pump, client, server)
        pumps.start_soon(pump, server, client)
