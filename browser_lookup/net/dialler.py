"""The pinned dialler: resolve once, judge every answer, connect to what was judged."""

import socket
from base64 import b64encode
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from enum import Enum, auto
from ipaddress import ip_address
from urllib.parse import unquote, urlsplit

import anyio
from anyio.abc import ByteStream
from anyio.streams.buffered import BufferedByteStream

from browser_lookup.errors import AddressRefused, NetworkError
from browser_lookup.net.addresses import AddressPolicy, Endpoint, literal_address
from browser_lookup.net.tls import Tls
from browser_lookup.net.trust import Trust
from browser_lookup.net.urls import host_of, port_of

Resolver = Callable[[str, int], Awaitable[Sequence[Endpoint]]]

CONNECT_SECONDS = 10
_NEXT_ADDRESS_SECONDS = 0.25  # RFC 8305


class Reach(Enum):
    """Which addresses one connection may use.

    PRIVATE excludes public ones, so that a name cannot look private when it is judged and then
    serve a public page that inherits the right to reach private hosts.
    """

    PUBLIC = auto()
    PRIVATE = auto()
    ANY = auto()


async def system_resolver(host: str, port: int) -> Sequence[Endpoint]:
    # A lookup cannot be interrupted, so each gets a thread that nothing else waits for. In the
    # event loop's small pool, a few silent names would hold up every other, and the exit too.
    answers = await anyio.to_thread.run_sync(
        lambda: socket.getaddrinfo(host, port, type=socket.SOCK_STREAM),
        abandon_on_cancel=True,
        limiter=anyio.CapacityLimiter(1),
    )
    return list(dict.fromkeys(Endpoint(ip_address(found[0]), port) for *_, found in answers))


class Dialler:
    def __init__(self, policy: AddressPolicy, resolver: Resolver = system_resolver) -> None:
        self.policy = policy
        self.tls = Tls()
        self._resolver = resolver
        self._proxy = policy.settings.proxy
        self._asking_system = anyio.CapacityLimiter(4)

    async def reach_for(self, host: str, port: int, trust: Trust) -> Reach:
        if trust is Trust.CONFIGURED:
            return Reach.ANY
        may_be_private = trust is Trust.NAMED and self.policy.settings.allow_private_urls
        if may_be_private and any((await self._look_up(host, port)).values()):
            return Reach.PRIVATE
        return Reach.PUBLIC

    async def check(self, url: str, trust: Trust) -> Reach:
        """Judges a URL without connecting to it."""
        host, port = host_of(url), port_of(url)
        reach = await self.reach_for(host, port, trust)
        self._judge(host, await self._look_up(host, port), reach)
        return reach

    async def connect(self, host: str, port: int, reach: Reach) -> ByteStream:
        host = host.lower().rstrip(".")
        try:
            with anyio.fail_after(CONNECT_SECONDS):
                kinds = await self._look_up(host, port)
                endpoints = self._judge(host, kinds, reach)
                # An upstream proxy could not reach a host inside the user's own network.
                if self._proxy and not kinds[endpoints[0]]:
                    return await self._through_proxy(min(endpoints, key=_ipv4_first))
                return await _first_to_answer(endpoints)
        except TimeoutError:
            raise NetworkError(
                f"{host} did not answer within {CONNECT_SECONDS} seconds. Try another source.",
                "no answer",
            ) from None
        except OSError as error:
            raise NetworkError(
                f"Could not connect to {host} on port {port}. Check the URL, or try another source."
            ) from error

    async def resolve(self, host: str, port: int) -> Sequence[Endpoint]:
        if (address := literal_address(host)) is not None:
            return [Endpoint(address, port)]
        with anyio.move_on_after(CONNECT_SECONDS), suppress(OSError, UnicodeError):
            if endpoints := await self._resolver(host, port):
                return endpoints
        raise NetworkError(
            f"The name {host} was not found. Check its spelling and the internet connection.",
            "no such host",
        )

    async def _look_up(self, host: str, port: int) -> dict[Endpoint, str | None]:
        """Each of the host's endpoints, with why it is not public."""
        endpoints = await self.resolve(host, port)
        # With a limiter of its own, so that no connection queues behind the parsers' threads.
        own = await anyio.to_thread.run_sync(self.policy.own_networks, limiter=self._asking_system)
        return {endpoint: self.policy.why_not_public(host, endpoint, own) for endpoint in endpoints}

    def _judge(self, host: str, kinds: dict[Endpoint, str | None], reach: Reach) -> list[Endpoint]:
        if reach is Reach.ANY:
            return list(kinds)
        private = []
        for endpoint, kind in kinds.items():
            if kind:
                if reach is Reach.PUBLIC or not self.policy.allows_private(host, endpoint):
                    raise self.policy.refusal(host, endpoint, kind)
                private.append(endpoint)
        if reach is Reach.PRIVATE and not private:
            raise AddressRefused(f"Refused: {host} changed its address during the call. Try again.")
        return private or list(kinds)

    async def _through_proxy(self, endpoint: Endpoint) -> ByteStream:
        """Asks the proxy for the judged address: given the name, it would resolve it anew."""
        proxy, host = urlsplit(self._proxy), host_of(self._proxy)
        address = f"[{endpoint.address}]" if endpoint.address.version == 6 else endpoint.address
        target = f"{address}:{endpoint.port}"
        request = f"CONNECT {target} HTTP/1.1\r\nHost: {target}\r\n"
        if proxy.username:
            login = b64encode(unquote(f"{proxy.username}:{proxy.password or ''}").encode())
            request += f"Proxy-Authorization: Basic {login.decode()}\r\n"
        stream: ByteStream | None = None
        try:
            stream = await _first_to_answer(await self.resolve(host, port_of(self._proxy)))
            if proxy.scheme == "https":
                stream = await self.tls.secure(stream, host)
            stream = BufferedByteStream(stream)
            await stream.send(f"{request}\r\n".encode())
            head = await stream.receive_until(b"\r\n\r\n", 16_384)
            if (status := int(head.partition(b" ")[2][:3])) != 200:
                raise NetworkError(
                    f"The proxy answered {status} when asked for {target}. Check LOOKUP_PROXY.",
                    "the proxy refused",
                )
            tunnel, stream = stream, None
            return tunnel
        except _PROXY_FAULTS as error:
            raise NetworkError(
                f"The proxy at {host} does not answer as an HTTP proxy. Check LOOKUP_PROXY.",
                "the proxy failed",
            ) from error
        finally:
            if stream:
                await anyio.aclose_forcefully(stream)


_PROXY_FAULTS = (
    OSError,
    ValueError,
    anyio.BrokenResourceError,
    anyio.EndOfStream,
    anyio.IncompleteRead,
    anyio.DelimiterNotFound,
)


def _ipv4_first(endpoint: Endpoint) -> int:
    return endpoint.address.version


async def _first_to_answer(endpoints: Sequence[Endpoint]) -> ByteStream:
    """Happy eyeballs over the judged addresses. anyio's own would resolve the name again."""
    streams: list[ByteStream] = []

    async def attempt(endpoint: Endpoint, failed: anyio.Event) -> None:
        try:
            streams.append(await anyio.connect_tcp(endpoint.address, endpoint.port))
            attempts.cancel_scope.cancel()
        except OSError:
            failed.set()

    try:
        async with anyio.create_task_group() as attempts:
            for endpoint in endpoints:
                attempts.start_soon(attempt, endpoint, failed := anyio.Event())
                with anyio.move_on_after(_NEXT_ADDRESS_SECONDS):
                    await failed.wait()
        if not streams:
            raise ConnectionError("no address accepted the connection")
        return streams.pop()
    finally:
        for spare in streams:
            await anyio.aclose_forcefully(spare)
