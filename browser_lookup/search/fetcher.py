"""Puts one query to one provider: paced, unless it is resting, and parsed off the event loop."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING
from urllib.parse import urlencode

import anyio.to_thread
from httpx2 import Cookies, Headers

from browser_lookup.errors import ServiceRefused
from browser_lookup.net.client import HttpClient, Response
from browser_lookup.net.services import unknown_reply
from browser_lookup.search.notebook import Notebook
from browser_lookup.search.pacing import Pacer
from browser_lookup.search.providers.base import FollowUp, Provider, Request
from browser_lookup.search.query import SearchQuery
from browser_lookup.search.rests import Rests
from browser_lookup.search.results import Rest, SearchResult

if TYPE_CHECKING:
    from browser_lookup.browser.visits import Visitor

REQUEST_SECONDS = 10
MAX_REPLY_BYTES = 4_000_000
COOKIE_SECONDS = 86_400


@dataclass(frozen=True)
class _Cookie:
    value: str
    domain: str


class Resting(ServiceRefused):
    """The provider refused, now or lately."""

    def __init__(self, provider: Provider, rest: Rest) -> None:
        super().__init__(f"{provider.label}: {rest.reason}", None, rest.reason)
        self.rest = rest


class Fetcher:
    def __init__(
        self, http: HttpClient, visitor: Callable[[], "Visitor"], notebook: Notebook
    ) -> None:
        self._http = http
        self._visitor = visitor
        self._notebook = notebook
        self._rests = Rests(notebook)
        self._pacers: dict[str, Pacer] = {}

    async def fetch(self, provider: Provider, query: SearchQuery) -> Sequence[SearchResult]:
        pacer = self._pacers.setdefault(provider.label, Pacer(provider.pause))
        await self._respect_rest(provider)
        async with pacer.turn():
            # A query ahead in the queue may have been refused.
            has_rested = await self._respect_rest(provider)
            try:
                async with pacer.sending():
                    rows = await self._converse(provider, query)
            except ServiceRefused as refusal:
                raise Resting(provider, await self._rests.begin(provider.label, refusal)) from None
        if has_rested:
            await self._rests.end([provider.label])
        return rows

    async def _respect_rest(self, provider: Provider) -> bool:
        """Raises during a rest, and is true after one."""
        rest = await self._rests.latest(provider.label)
        if rest and rest.is_running:
            raise Resting(provider, rest)
        return rest is not None

    async def _converse(self, provider: Provider, query: SearchQuery) -> Sequence[SearchResult]:
        reply = await self._exchange(provider, provider.request(query))
        if isinstance(reply, FollowUp):
            reply = await self._exchange(provider, reply.request(query))
        if isinstance(reply, FollowUp):
            raise unknown_reply(provider.label)
        return reply

    async def _exchange(
        self, provider: Provider, request: Request
    ) -> Sequence[SearchResult] | FollowUp:
        response = await (
            self._render(request) if provider.rendered else self._send(provider, request)
        )
        provider.check_status(response)
        return await anyio.to_thread.run_sync(provider.parse, response)

    async def _send(self, provider: Provider, request: Request) -> Response:
        jar, key = Cookies(), ("cookie", provider.label)
        kept = await self._notebook.read(key, _Cookie) if provider.cookie else None
        if kept:
            jar.set(provider.cookie, kept.value, kept.domain)
        response = await self._http.request(
            "GET" if request.json is None else "POST",
            request.url,
            params=request.params,
            json=request.json,
            headers=request.headers,
            trust=request.trust,
            follow_redirects=request.follow_redirects,
            max_bytes=MAX_REPLY_BYTES,
            timeout=REQUEST_SECONDS,
            cookies=jar,
        )
        # Any others, such as those for advertising, are dropped.
        for cookie in (cookie for cookie in jar.jar if cookie.name == provider.cookie):
            if (given := _Cookie(cookie.value or "", cookie.domain)) != kept:
                await self._notebook.write(key, given, COOKIE_SECONDS)
        return response

    async def _render(self, request: Request) -> Response:
        url = f"{request.url}?{urlencode(request.params)}"
        visit = await self._visitor().render(url, named=False)
        headers = Headers({**visit.headers, "content-type": "text/html; charset=utf-8"})
        return Response(visit.url, visit.status, headers, visit.html.encode(errors="replace"))
