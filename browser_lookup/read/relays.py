"""Third parties that read a page for us: a last resort, and only those in LOOKUP_READERS."""

import re
from dataclasses import replace
from urllib.parse import urlsplit

import anyio
from pydantic import BaseModel

from browser_lookup.document.content import Content, Metadata
from browser_lookup.errors import LookupFailure, NetworkError, ServiceError
from browser_lookup.net.client import HttpClient
from browser_lookup.net.cross_host import is_within
from browser_lookup.net.services import checked, parsed
from browser_lookup.net.trust import Trust
from browser_lookup.net.urls import host_of
from browser_lookup.read.document import Document
from browser_lookup.read.formats.markdown import markdown_blocks
from browser_lookup.read.freshness import UNSTATED_SECONDS
from browser_lookup.read.markup.reading import read_markup, says_nothing
from browser_lookup.read.outcomes import Miss
from browser_lookup.settings import Settings

_NAMES = {"jina": "Jina Reader", "tavily": "Tavily", "ollama": "Ollama", "scribe": "scribe.rip"}
_JINA_FIELD = re.compile(r"^(Title|Warning): *(.*)$", re.MULTILINE)
_JINA_FAILURE = re.compile(r"^Warning:.*(?:Target URL returned error|CAPTCHA)", re.MULTILINE)


class _TavilyPage(BaseModel):
    title: str | None = None
    raw_content: str | None = None


class _TavilyReply(BaseModel):
    results: list[_TavilyPage]


class _OllamaReply(BaseModel):
    title: str | None = None
    content: str | None = None


class Relays:
    def __init__(self, settings: Settings, http: HttpClient) -> None:
        self._settings = settings
        self._http = http

    async def read(self, url: str, miss: Miss) -> Document | Miss:
        """`miss` is why we could not read the page, and stands if nobody else can either."""
        names = [name for name in self._settings.readers if name != "scribe" or _is_medium(url)]
        if not names or not await self._may_share(url):
            return miss
        url = url.partition("#")[0]
        tried = []
        for name in names:
            try:
                content = await self._ask(name, url)
            except LookupFailure as error:
                tried.append(f"{_NAMES[name]} ({error.brief})")
            else:
                note = (
                    f"Read by {_NAMES[name]}, a third party, not directly ({miss.failure.brief})."
                )
                return Document(url, content, notes=(note,), fresh_seconds=UNSTATED_SECONDS)
        return replace(miss, failure=miss.failure.amid((), f"Also tried: {', '.join(tried)}."))

    async def _may_share(self, url: str) -> bool:
        """A password or an address on the user's own network is nobody else's business."""
        try:
            await self._http.dialler.check(url, Trust.PUBLIC)
        except NetworkError:
            return False
        return "@" not in urlsplit(url).netloc

    async def _ask(self, name: str, url: str) -> Content:
        if name == "scribe":
            return await self._scribe(url)
        ask = {"jina": self._jina, "tavily": self._tavily, "ollama": self._ollama}[name]
        title, text = await ask(url)
        blocks = await anyio.to_thread.run_sync(markdown_blocks, text, url)
        content = Content(blocks, Metadata(title))
        if says_nothing(content):
            raise _no_content()
        return content

    async def _jina(self, url: str) -> tuple[str, str]:
        reply = checked(
            await self._http.get(f"https://r.jina.ai/{url}", headers={"Accept": "text/plain"})
        )
        head, _, text = reply.text.partition("Markdown Content:")
        if _JINA_FAILURE.search(head):  # a failed target still comes with status 200
            raise _no_content()
        return dict(_JINA_FIELD.findall(head)).get("Title", "").strip(), text

    async def _tavily(self, url: str) -> tuple[str, str]:
        key = self._settings.tavily_api_key
        headers = {"Authorization": f"Bearer {key}"} if key else {"X-Tavily-Access-Mode": "keyless"}
        reply = await self._http.post(
            "https://api.tavily.com/extract", json={"urls": [url]}, headers=headers
        )
        pages = parsed(reply, _TavilyReply.model_validate).results
        return (pages[0].title or "", pages[0].raw_content or "") if pages else ("", "")

    async def _ollama(self, url: str) -> tuple[str, str]:
        if not (key := self._settings.ollama_api_key):
            raise ServiceError("Ollama's reader needs a key.", "OLLAMA_API_KEY is not set")
        headers = {"Authorization": f"Bearer {key}"}
        reply = await self._http.post(
            "https://ollama.com/api/web_fetch", json={"url": url}, headers=headers
        )
        page = parsed(reply, _OllamaReply.model_validate)
        return page.title or "", page.content or ""

    async def _scribe(self, url: str) -> Content:
        reply = checked(await self._http.get(f"https://scribe.rip{urlsplit(url).path}"))
        markup = await anyio.to_thread.run_sync(lambda: read_markup(reply.text, url))
        if markup.wall or markup.is_blank:
            raise _no_content()
        return markup.content


def _is_medium(url: str) -> bool:
    return is_within(host_of(url), ["medium.com"])


def _no_content() -> ServiceError:
    return ServiceError("The reader got no content from the page.", "it got no content either")
