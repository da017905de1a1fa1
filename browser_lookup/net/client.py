"""The HTTP client. It can connect only through the dialler, and ignores proxy variables."""

import json
import ssl
import string
from base64 import b64encode
from collections.abc import AsyncIterator, Callable, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from functools import partial
from typing import Any, TypedDict, Unpack
from urllib.parse import quote

import anyio
import httpcore2
import httpx2

from browser_lookup.errors import (
    BadInput,
    ConnectionBroke,
    CrossHostBlocked,
    LimitError,
    NetworkError,
    Stalled,
)
from browser_lookup.net import compression
from browser_lookup.net.agents import USER_AGENT, agent_with, wants_contact
from browser_lookup.net.backend import PinnedBackend
from browser_lookup.net.dialler import Dialler, Reach
from browser_lookup.net.trust import Trust
from browser_lookup.net.urls import host_of, normalise_url, port_of, resolve_url
from browser_lookup.text.decoding import decode_html, decode_text

MAX_BYTES = 10 * 2**20
MAX_REDIRECTS = 10
TIMEOUT_SECONDS = 20

_QUICK_TO_DECOMPRESS = 2**16
_HEADERS_FOR_ANYONE = ("accept", "accept-encoding", "accept-language", "user-agent")
_AS_SENT = "latin-1"
"""Maps bytes to characters one to one, so a header's value goes back as it came."""

SizeLimit = int | Callable[[httpx2.Headers], int]
"""Bytes; or a function that chooses them, or raises, before the body is read."""


class RequestOptions(TypedDict, total=False):
    params: Mapping[str, str | int | float] | None
    headers: Mapping[str, str] | None
    data: Mapping[str, str] | None
    json: Any
    trust: Trust
    follow_redirects: bool
    permits: Callable[[str], bool]
    """Asked about each host, before it is looked up."""
    cookies: httpx2.Cookies
    """Sent and added to. By default they last for one chain of redirects."""


class FetchOptions(RequestOptions, total=False):
    max_bytes: SizeLimit
    timeout: float
    keeps_part: bool
    """A body that breaks off is returned, with `is_cut_off`."""


@dataclass(frozen=True, slots=True)
class Response:
    url: str
    """After redirects, and without any user name or password."""
    status: int
    headers: httpx2.Headers
    body: bytes
    is_cut_off: bool = False

    @property
    def content_type(self) -> str:
        return self.headers.get("content-type", "")

    @property
    def text(self) -> str:
        if "html" in self.content_type.lower():
            return decode_html(self.body, self.content_type, self.url)
        return decode_text(self.body, self.content_type)

    def json(self) -> Any:
        """Raises ValueError for any body that cannot be read."""
        try:
            return json.loads(self.body)
        except RecursionError:
            raise ValueError("nested too deeply") from None


class HttpClient:
    def __init__(self, dialler: Dialler) -> None:
        self.dialler = dialler
        self._contact = dialler.policy.settings.contact
        # A pool for each reach, or a page could reuse a connection that it may not open.
        self._pools = {
            reach: httpcore2.AsyncConnectionPool(
                ssl_context=ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT),  # the backend has its own
                network_backend=PinnedBackend(dialler, reach),
                max_connections=100,
                max_keepalive_connections=32,
                keepalive_expiry=30,
            )
            for reach in Reach
        }

    async def get(self, url: str, **options: Unpack[FetchOptions]) -> Response:
        return await self.request("GET", url, **options)

    async def post(self, url: str, **options: Unpack[FetchOptions]) -> Response:
        return await self.request("POST", url, **options)

    async def request(
        self,
        method: str,
        url: str,
        *,
        max_bytes: SizeLimit = MAX_BYTES,
        timeout: float = TIMEOUT_SECONDS,
        keeps_part: bool = False,
        **options: Unpack[RequestOptions],
    ) -> Response:
        """A whole reply of any status. `timeout` covers redirects and the body too."""
        raw, reply, limit = bytearray(), None, 0
        host = host_of(normalise_url(url))
        failure: NetworkError | None = _too_slow(host, timeout)
        try:
            with anyio.move_on_after(timeout):
                async with self.stream(method, url, timeout=timeout, **options) as reply:
                    limit = max_bytes(reply.headers) if callable(max_bytes) else max_bytes
                    await _receive(reply, raw, limit)
                failure = None
        except (ConnectionBroke, Stalled) as broken:
            failure = broken
        if reply is None:
            raise failure or _broke_off(host)
        body, is_whole = await _decompressed(reply, bytes(raw), limit)
        is_cut_off = failure is not None or not is_whole
        if is_cut_off and not (keeps_part and body):
            raise failure or _broke_off(reply.url.host)
        return Response(str(reply.url), reply.status_code, reply.headers, body, is_cut_off)

    @asynccontextmanager
    async def stream(
        self,
        method: str,
        url: str,
        *,
        timeout: float = TIMEOUT_SECONDS,
        **options: Unpack[RequestOptions],
    ) -> AsyncIterator[httpx2.Response]:
        """A reply whose body is still to be read. `timeout` bounds each wait, not the whole."""
        trust = options.get("trust", Trust.PUBLIC)
        follows = options.get("follow_redirects", True)
        request = _first_request(method, url, options)
        cookies = options.get("cookies", httpx2.Cookies())  # some sites redirect until one is back
        for _ in range(MAX_REDIRECTS + 1):
            host = host_of(str(request.url))
            if not options.get("permits", bool)(host):
                raise CrossHostBlocked(f"Blocked {host}: a page may load only from its own site.")
            reach = await self.dialler.reach_for(host, port_of(str(request.url)), trust)
            request.headers.encoding = _AS_SENT
            if cookies:
                cookies.set_cookie_header(request)
            with _as_our_errors(host, timeout):
                async with self._send(request, reach, timeout) as reply:
                    _take_cookies(reply, cookies)
                    if not (follows and reply.has_redirect_location):
                        yield reply
                        return
            request = _redirected(request, reply)
            trust = Trust.NAMED if reach is Reach.PRIVATE else Trust.PUBLIC
        raise LimitError(
            f"{host} redirected more than {MAX_REDIRECTS} times. Try another source.",
            "too many redirects",
        )

    async def aclose(self) -> None:
        for pool in self._pools.values():
            await pool.aclose()

    @asynccontextmanager
    async def _send(
        self, request: httpx2.Request, reach: Reach, timeout: float
    ) -> AsyncIterator[httpx2.Response]:
        url, headers = request.url, request.headers.copy()
        if self._contact and wants_contact(url.host):  # on a copy, which no redirect inherits
            headers["User-Agent"] = agent_with(self._contact)
        target = httpcore2.URL(
            scheme=url.raw_scheme, host=url.raw_host, port=url.port, target=url.raw_path
        )
        async with self._pools[reach].stream(
            request.method,
            target,
            headers=headers.raw,
            content=request.content or None,
            extensions={"timeout": httpx2.Timeout(timeout).as_dict()},
        ) as reply:
            yield httpx2.Response(
                reply.status, headers=reply.headers, content=reply.aiter_stream(), request=request
            )


async def read_body(reply: httpx2.Response, max_bytes: int) -> bytes:
    """The rest of a reply that was streamed."""
    await _receive(reply, raw := bytearray(), max_bytes)
    return (await _decompressed(reply, bytes(raw), max_bytes))[0]


async def _receive(reply: httpx2.Response, raw: bytearray, max_bytes: int) -> None:
    declared = reply.headers.get("content-length", "")
    _check_size(reply, int(declared) if declared.isdecimal() else 0, max_bytes)
    async for chunk in reply.aiter_raw():
        raw += chunk
        _check_size(reply, len(raw), max_bytes)


async def _decompressed(reply: httpx2.Response, raw: bytes, max_bytes: int) -> tuple[bytes, bool]:
    """Counted again, so that a small bomb cannot fill memory."""
    coding = reply.headers.get("content-encoding", "")
    undo = partial(compression.decompress, raw, coding, max_bytes)
    is_slow = coding and len(raw) > _QUICK_TO_DECOMPRESS
    body, is_whole = await anyio.to_thread.run_sync(undo) if is_slow else undo()
    _check_size(reply, len(body), max_bytes)
    return body, is_whole


def _check_size(reply: httpx2.Response, size: int, max_bytes: int) -> None:
    if size > max_bytes:
        raise LimitError(
            f"{reply.url.host} sent more than the limit of {max_bytes / 2**20:.3g} MB. "
            "Try a smaller page or another source."
        )


def _first_request(method: str, address: str, options: RequestOptions) -> httpx2.Request:
    headers = httpx2.Headers(
        {"User-Agent": USER_AGENT, "Accept": "*/*", "Accept-Encoding": compression.ACCEPTED}
    )
    try:
        url = httpx2.URL(normalise_url(address))
        if params := options.get("params"):
            url = url.copy_merge_params(params)
        if url.userinfo:
            login = b64encode(f"{url.username}:{url.password}".encode()).decode()
            headers["Authorization"] = f"Basic {login}"
        headers.update(options.get("headers"))
        return httpx2.Request(
            method,
            url.copy_with(userinfo=b""),
            headers=headers,
            data=options.get("data"),
            json=options.get("json"),
        )
    except (httpx2.InvalidURL, UnicodeError) as error:
        raise BadInput(
            "The URL or query is too long, or holds characters that cannot be sent. Simplify it."
        ) from error


def _redirected(request: httpx2.Request, reply: httpx2.Response) -> httpx2.Request:
    """The next hop. Keys, in headers or in the body, stay with the origin they were meant for."""
    reply.headers.encoding = _AS_SENT
    url = _destination(str(request.url), reply.headers.get_list("location")[0])
    same_origin = (url.scheme, url.netloc) == (request.url.scheme, request.url.netloc)
    keeps_body = reply.status_code in (307, 308) and same_origin
    dropped = ("host", "cookie", *(() if keeps_body else ("content-length", "content-type")))
    headers = {
        name: value
        for name, value in request.headers.items()
        if name in _HEADERS_FOR_ANYONE or (same_origin and name not in dropped)
    }
    method, body = (request.method, request.content) if keeps_body else ("GET", None)
    return httpx2.Request(method, url, headers=headers, content=body)


def _take_cookies(reply: httpx2.Response, cookies: httpx2.Cookies) -> None:
    if "set-cookie" in reply.headers:
        reply.headers.encoding = _AS_SENT
        cookies.extract_cookies(reply)


def _destination(source: str, location: str) -> httpx2.URL:
    reference = quote(location, safe=string.punctuation, encoding=_AS_SENT)
    if "#" not in reference:  # RFC 9110, 10.2.2: the fragment is inherited
        reference += "".join(source.partition("#")[1:])
    try:
        return httpx2.URL(resolve_url(source, reference)).copy_with(userinfo=b"")
    except (BadInput, httpx2.InvalidURL, UnicodeError) as error:
        raise BadInput(
            f"{host_of(source)} redirects to something unusable. Only http and https URLs can be "
            "opened. Try another source.",
            "a broken redirect",
        ) from error


def _too_slow(host: str, seconds: float) -> Stalled:
    return Stalled(
        f"{host} did not answer within {seconds:.3g} seconds. Try again, or try another source."
    )


def _broke_off(host: str) -> ConnectionBroke:
    return ConnectionBroke(
        f"{host} broke off or garbled its reply. Try again, or try another source."
    )


@contextmanager
def _as_our_errors(host: str, timeout: float) -> Iterator[None]:
    """Names only the host, since the rest of a URL may hold a key."""
    try:
        yield
    except httpcore2.TimeoutException as error:
        raise _too_slow(host, timeout) from error
    except httpcore2.ConnectError as error:
        raise ConnectionBroke(
            f"No secure connection to {host}. Try the URL with http://, or another source.",
            "no secure connection",
        ) from error
    except (httpcore2.NetworkError, httpcore2.ProtocolError, httpx2.DecodingError) as error:
        raise _broke_off(host) from error
