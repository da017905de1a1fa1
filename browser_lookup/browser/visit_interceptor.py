"""Keeps a one-off page's gate in step with its main frame."""

from base64 import b64encode
from contextlib import suppress
from typing import Any

from playwright.async_api import Error, Request

from browser_lookup.browser.watched import WatchedPage
from browser_lookup.errors import NetworkError
from browser_lookup.net.gate import Gate, Gatekeeper, Origin
from browser_lookup.net.urls import host_of

_DOCUMENTS = [
    {"resourceType": "Document"},
    {"resourceType": "Other", "urlPattern": "*/favicon.ico"},
]
_DECORATION = [{"resourceType": kind} for kind in ("Image", "Font", "Media")]
# An image that loads, so that no page falls back to another or waits for this one.
_BLANK_IMAGE = {
    "responseCode": 200,
    "responseHeaders": [
        {"name": "Content-Type", "value": "image/svg+xml"},
        {"name": "Cache-Control", "value": "no-store"},
    ],
    "body": b64encode(b'<svg xmlns="http://www.w3.org/2000/svg"/>').decode(),
}


class VisitInterceptor:
    """The main frame may move to another public site, which then is the only one allowed.

    The gate does the enforcing. Pausing documents only tells it of a move in time, so a request
    that the pause misses is refused, not let through.
    """

    def __init__(self, watched: WatchedPage, gate: Gate, gates: Gatekeeper) -> None:
        self._watched = watched
        self._session = watched.session
        self._gate = gate
        self._gates = gates
        self._origin: Origin | None = None
        self._last_move: dict[str, Any] | None = None
        self._pictures: bool | None = None
        self.left_private_host = False
        watched.session.on("Fetch.requestPaused", self._paused)
        watched.page.on("requestfailed", self._failed)

    async def begin(self, origin: Origin, *, pictures: bool) -> None:
        if pictures != self._pictures:
            patterns = _DOCUMENTS if pictures else _DOCUMENTS + _DECORATION
            await self._session.send("Fetch.enable", {"patterns": patterns})
            self._pictures = pictures
        self._gate.refusals.clear()
        self._allow(origin)

    def end(self) -> None:
        self._last_move = None
        self._allow(None)

    def _allow(self, origin: Origin | None) -> None:
        self._origin = origin
        self._gate.allow([origin] if origin else [])

    async def _paused(self, event: dict[str, Any]) -> None:
        request = {"requestId": event["requestId"]}
        with suppress(Error):  # the request or the page may be gone by now
            if event["resourceType"] == "Document":
                if event["frameId"] == self._watched.target:
                    await self._follow(event["request"])
                await self._session.send("Fetch.continueRequest", request)
            elif event["resourceType"] == "Image":
                await self._session.send("Fetch.fulfillRequest", request | _BLANK_IMAGE)
            else:
                await self._session.send("Fetch.failRequest", request | {"errorReason": "Aborted"})

    async def _follow(self, move: dict[str, Any]) -> None:
        self._last_move = move
        if self._origin is None or self._origin.host == host_of(move["url"]):
            return
        origin = Origin(host_of(move["url"]))
        # Once a public site has had a say, nothing leads back to a private one.
        if self._origin.private:
            self.left_private_host = True
            with suppress(NetworkError):  # the gate will meet it again, and record it
                origin = await self._gates.origin(move["url"], named=True)
        if move is self._last_move:
            self._allow(origin)

    def _failed(self, request: Request) -> None:
        """A move that came to nothing, such as a 204, leaves the page with its own site."""
        if not (self._origin and self._last_move and self._watched.is_move(request)):
            return
        host = host_of(self._watched.page.url)
        if request.url == self._last_move["url"] and host != self._origin.host:
            self._allow(Origin(host))
