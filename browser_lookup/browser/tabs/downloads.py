"""Takes the files that our tabs would download into memory. Chromium itself saves none."""

import re
from base64 import b64decode
from contextlib import suppress
from dataclasses import replace
from email.message import Message
from typing import Any
from urllib.parse import unquote, unquote_to_bytes, urldefrag, urlsplit

import anyio
from playwright.async_api import CDPSession, Download, Error

from browser_lookup.browser.tabs.reports import TabFile
from browser_lookup.deadline import patience
from browser_lookup.errors import LimitError, LookupFailure, NetworkError, PageError

MAX_FILE_BYTES = 50 * 2**20

_SECONDS = 18
_ANNOUNCING_SECONDS = 8
_CHUNK_BYTES = 2**20
_SHOWN = re.compile(
    r"text/(html|plain|xml|css|javascript)|image/(png|jpeg|gif|webp|avif|svg.xml)|multipart/.*"
    r"|(video|audio)/(mp4|mpeg|webm|ogg)|application/((xhtml\+)?xml|(.*\+)?json|javascript)"
)
_SCRIPTS_FILE = """async ([url, limit]) => {
    const file = window[Symbol.for('browser-lookup.tab')]?.files.get(url);
    if (!file || file.size > limit) return file && 'large';
    const reader = new FileReader();
    await new Promise(done => { reader.onloadend = done; reader.readAsDataURL(file) });
    return reader.result;
}"""


class Inbox:
    """Holds one window's last file, or why there is none, until a report takes it."""

    def __init__(self) -> None:
        self.outcome: TabFile | LookupFailure | None = None
        self._marked_url = ""
        self._is_named = False
        self._arriving = anyio.Lock()
        self._announced = anyio.Event()
        """Chromium has told of a download, with the name that its link gives it."""

    async def expect(self) -> None:
        """Waits for Chromium to tell of a download that has begun."""
        with anyio.move_on_after(patience(_ANNOUNCING_SECONDS)):
            await self._announced.wait()

    async def take(self) -> TabFile | None:
        if self.outcome and self._marked_url:
            await self.expect()
        async with self._arriving:
            outcome, self.outcome, self._marked_url = self.outcome, None, ""
            self._announced = anyio.Event()
        if isinstance(outcome, LookupFailure):
            raise outcome
        return outcome

    async def intercept(self, session: CDPSession, event: dict[str, Any], *, is_move: bool) -> bool:
        """Whether a paused response is a file. If so it is used up, and must be aborted."""
        headers, status = Message(), event.get("responseStatusCode", 0)
        for header in event.get("responseHeaders", ()):
            headers[header["name"]] = header["value"]
        # A link marked `download` is fetched outside the page, so the page has no id for it.
        is_marked = "networkId" not in event
        url = event["request"]["url"]
        if is_marked and not 300 <= status < 400:
            self._marked_url = url
        if is_marked and (status >= 400 or not status):
            self.outcome = PageError(
                f"The file did not come: the site answered {status or 'nothing'}."
            )
            return True
        kind = headers.get_content_type()
        is_shown = _SHOWN.fullmatch(kind) or (kind == "application/pdf" and not is_move)
        is_file = is_marked or headers.get_content_disposition() == "attachment" or not is_shown
        if not is_file or status not in (200, 201, 203):
            return False
        self._is_named = bool(stated := _stated_name(headers))
        name = stated or unquote(urlsplit(url).path.rpartition("/")[2])
        async with self._arriving:
            try:
                with anyio.fail_after(_SECONDS):
                    body = await _body(session, event["requestId"])
                if len(body) < _promised_length(headers):
                    raise TimeoutError
                self.outcome = TabFile(name, url, headers.get("content-type", ""), body)
            except LimitError as error:
                self.outcome = error
            except (Error, TimeoutError):
                self.outcome = NetworkError("The download did not finish. Try again.")
        return True

    async def recover(self, refused: Download) -> None:
        """A file that a script made never crosses the network."""
        self._announced.set()
        if urldefrag(refused.url).url == self._marked_url:  # the request that we aborted
            if isinstance(self.outcome, TabFile) and not self._is_named:
                self.outcome = replace(self.outcome, name=refused.suggested_filename)
            return
        async with self._arriving:
            data = refused.url if refused.url.startswith("data:") else None
            for frame in refused.page.frames:
                with anyio.move_on_after(_SECONDS), suppress(Error):
                    data = data or await frame.evaluate(
                        _SCRIPTS_FILE, [refused.url, MAX_FILE_BYTES]
                    )
            self.outcome = _from_data_url(str(data), refused.suggested_filename)


async def _body(session: CDPSession, request: str) -> bytes:
    opened = await session.send("Fetch.takeResponseBodyAsStream", {"requestId": request})
    stream, body = {"handle": opened["stream"]}, bytearray()
    try:
        while len(body) <= MAX_FILE_BYTES:
            part = await session.send("IO.read", stream | {"size": _CHUNK_BYTES})
            body += b64decode(part["data"]) if part.get("base64Encoded") else part["data"].encode()
            if part["eof"]:
                return bytes(body)
    finally:
        with anyio.move_on_after(1, shield=True), suppress(Error):
            await session.send("IO.close", stream)
    raise _too_large()


def _stated_name(headers: Message) -> str:
    with suppress(TypeError, ValueError):  # as for "filename*0=a; filename*=b"
        return headers.get_filename("")
    return ""


def _promised_length(headers: Message) -> int:
    length = "" if headers.get("content-encoding") else headers.get("content-length", "")
    return int(length) if length.isdecimal() else 0


def _from_data_url(url: str, name: str) -> TabFile | LookupFailure:
    if url == "large":
        return _too_large()
    if url.startswith("data:"):
        head, _, data = url.removeprefix("data:").partition(",")
        kind, body = head.removesuffix(";base64"), unquote_to_bytes(data)
        with suppress(ValueError):
            return TabFile(name, name, kind, body if kind == head else b64decode(body + b"=="))
    return PageError(f"The page offers the file {name[:80]!r}, which could not be taken from it.")


def _too_large() -> LimitError:
    return LimitError(
        f"The file is over the limit of {MAX_FILE_BYTES >> 20} MB. Ask the user to download it."
    )
