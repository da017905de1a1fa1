"""Asks every source of torrents at once, then checks, merges and orders what they offer."""

import re
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from functools import partial
from urllib.parse import parse_qsl, quote_plus, unquote, urlsplit

import anyio
from anyio.to_thread import run_sync

from browser_lookup import profiles
from browser_lookup.deadline import patience
from browser_lookup.errors import AddressRefused, BadInput, LookupFailure, ServiceError
from browser_lookup.net.client import HttpClient, Response
from browser_lookup.net.services import checked, parsed
from browser_lookup.net.trust import Trust
from browser_lookup.net.urls import host_of
from browser_lookup.search.query import SearchQuery
from browser_lookup.search.searcher import Searcher
from browser_lookup.settings import Settings
from browser_lookup.torrent import archive
from browser_lookup.torrent.feeds import is_feed, torrents_in_feed
from browser_lookup.torrent.metainfo import parse_metainfo
from browser_lookup.torrent.pages import file_name, is_torrent_file, parse_page
from browser_lookup.torrent.ranking import SoughtTitle, merged
from browser_lookup.torrent.results import (
    DEFAULT_RESULTS,
    MAX_RESULTS,
    Standing,
    Torrent,
    TorrentSearch,
)

MAX_QUERY_CHARS = 200
PAGES = 5
SOURCE_SECONDS = 16
PAGE_SECONDS = 6
MAX_BYTES = 5 * 2**20
MAX_URL_CHARS = 400

_Source = Callable[[], Awaitable[list[Torrent]]]
_KEY_IN_URL = re.compile(r"(?i)[?&;][\w.-]{0,30}(?:key|token|pass|auth)[\w.-]{0,30}=|//[^/]*@")


class TorrentFinder:
    def __init__(self, settings: Settings, http: HttpClient, searcher: Searcher) -> None:
        self._settings = settings
        self._http = http
        self._searcher = searcher
        # A key may also stand in a path, or under a name that the settings do not know.
        configured = map(urlsplit, (*settings.torznab_urls, *settings.torrent_site_urls))
        tails = " ".join(f"{url.path} {url.query}" for url in configured)
        self._keys = (*settings.secrets, *re.findall("[A-Za-z0-9]{16,}", tails))

    async def find(self, query: str, max_results: int = DEFAULT_RESULTS) -> TorrentSearch:
        if len(query) > MAX_QUERY_CHARS or not re.search(r"[^\W_]", query):
            raise BadInput("Give the title to look for, in a few words.")
        sought, count = SoughtTitle(query), min(max(max_results, 1), MAX_RESULTS)
        sources = self._sources(sought)
        offered, failures = await _ask_all(sources)
        if len(failures) == len(sources):
            raise ServiceError(f"No source answered: {'; '.join(failures)}. Try again later.")
        # A few more than asked for, since some will prove broken or the same as another.
        shortlist = await run_sync(lambda: sought.ordered(merged(offered))[: count + 3])
        verified, _ = await _ask_all([("", partial(self._verified, each)) for each in shortlist])
        torrents = sought.ordered(merged(map(self._without_keys, verified)))[:count]
        return TorrentSearch(sought.title, tuple(torrents), tuple(failures), datetime.now(UTC))

    def _sources(self, sought: SoughtTitle) -> list[tuple[str, _Source]]:
        sources: list[tuple[str, _Source]] = [("web search", partial(self._from_web, sought))]
        sources += [
            (host_of(url), partial(self._from_torznab, sought, url))
            for url in self._settings.torznab_urls
        ]
        for url in self._settings.torrent_site_urls:
            ask = partial(self._from_index, sought, url, Standing.CONFIGURED)
            sources.append((host_of(url), ask))
        sources.append((archive.HOST, partial(self._from_archive, sought)))
        for index in profiles.load("torrents")["indexes"]:
            url, pattern = index["url"], index.get("hash_in_link", "")
            ask = partial(self._from_index, sought, url, Standing.OPEN_INDEX, pattern)
            sources.append((host_of(url), ask))
        return sources

    async def _from_web(self, sought: SoughtTitle) -> list[Torrent]:
        outcome = await self._searcher.search(SearchQuery(f"{sought.title} torrent"))
        # A publisher's page is read even when the engine put it low.
        urls = sorted(
            (result.url for result in outcome.results),
            key=lambda url: sought.standing_of(host_of(url)) is Standing.WEB,
        )[:PAGES]
        found, failures = await _ask_all(
            [(host_of(url), partial(self._from_page, sought, url)) for url in urls]
        )
        if urls and len(failures) == len(urls):
            raise ServiceError("None of the pages could be read.", "no page could be read")
        return found

    async def _from_page(self, sought: SoughtTitle, url: str) -> list[Torrent]:
        if is_torrent_file(url):
            torrents = _matching(sought, [Torrent(file_name(url), file_url=url)])
        else:
            response = await self._get(url, timeout=PAGE_SECONDS)
            url, torrents = response.url, await run_sync(_on_page, sought, response)
        return _credited(torrents, url, sought.standing_of(host_of(url)))

    async def _from_index(
        self, sought: SoughtTitle, template: str, standing: Standing, hash_in_link: str = ""
    ) -> list[Torrent]:
        configured = standing is Standing.CONFIGURED
        in_path = "{query}" in template.partition("?")[0]
        words = quote_plus(sought.title).replace("+", "%20" if in_path else "+")
        trust = Trust.CONFIGURED if configured else Trust.PUBLIC
        response = await self._get(template.replace("{query}", words), trust=trust)

        def read() -> list[Torrent]:
            if is_feed(response.body):
                listed = torrents_in_feed(response.body)
                return _matching(sought, (t for t in listed if t.magnet or t.file_url))
            return _matching(sought, parse_page(response.text, response.url, hash_in_link).torrents)

        # The address of the search itself may hold a key under any name.
        found = [
            replace(torrent, page_url="") if torrent.page_url == response.url else torrent
            for torrent in await run_sync(read)
        ]
        return _credited(found, template, standing)

    async def _from_torznab(self, sought: SoughtTitle, endpoint: str) -> list[Torrent]:
        parts = urlsplit(endpoint)
        path = f"{parts.path.rstrip('/').removesuffix('/api')}/api"
        params = dict(parse_qsl(parts.query)) | {"t": "search", "q": sought.title}
        url = parts._replace(path=path, query="").geturl()
        response = await self._http.get(
            url, params=params, trust=Trust.CONFIGURED, max_bytes=MAX_BYTES
        )
        if not response.body.lstrip(b"\xef\xbb\xbf \r\n").startswith((b"<?xml", b"<error")):
            checked(response)  # else the document says more than the status
        found = await run_sync(lambda: _matching(sought, torrents_in_feed(response.body)))
        # Its download links hold keys in ways we cannot know, and fetching one counts as a grab.
        return _credited((replace(t, file_url="") for t in found), endpoint, Standing.CONFIGURED)

    async def _from_archive(self, sought: SoughtTitle) -> list[Torrent]:
        response = await self._get(archive.search_url(sought.title))
        return _matching(sought, parsed(response, archive.torrents_in))

    async def _verified(self, torrent: Torrent) -> list[Torrent]:
        """With the hash and size from its file; nothing if the file is gone or is no torrent."""
        if torrent.magnet or not torrent.file_url or self._holds_key(torrent.file_url):
            return [torrent]
        try:
            response = await self._http.get(
                torrent.file_url, timeout=PAGE_SECONDS, max_bytes=MAX_BYTES
            )
        except AddressRefused:
            # A link to the user's network is not passed on, unless their own source gave it.
            return [torrent] if torrent.standing is Standing.CONFIGURED else []
        except LookupFailure:
            return [torrent]
        if response.status != 200:
            return [] if response.status in (404, 410) else [torrent]
        metainfo = await run_sync(parse_metainfo, response.body)
        if not metainfo:
            return []
        keeps_title = torrent.standing is Standing.ARCHIVE  # its files go by an identifier
        name = torrent.name if keeps_title else metainfo.magnet.name
        return [replace(torrent, name=name, magnet=metainfo.magnet, size=metainfo.size)]

    async def _get(
        self, url: str, *, trust: Trust = Trust.PUBLIC, timeout: float = SOURCE_SECONDS / 2
    ) -> Response:
        return checked(await self._http.get(url, trust=trust, timeout=timeout, max_bytes=MAX_BYTES))

    def _without_keys(self, torrent: Torrent) -> Torrent:
        def shown(url: str) -> str:
            is_plain = len(url) <= MAX_URL_CHARS and not re.search(r"\s", url)
            return url if is_plain and not self._holds_key(url) else ""

        name, magnet = torrent.name, torrent.magnet
        for secret in self._keys:
            name = name.replace(secret, "")
        if magnet:
            trackers = tuple(filter(shown, magnet.trackers))
            magnet = replace(magnet, name=name, trackers=trackers)
        file_url, page_url = shown(torrent.file_url), shown(torrent.page_url)
        return replace(torrent, name=name, magnet=magnet, file_url=file_url, page_url=page_url)

    def _holds_key(self, url: str) -> bool:
        plain = unquote(unquote(url))
        return bool(_KEY_IN_URL.search(plain)) or any(
            secret.lower() in plain.lower() for secret in self._keys
        )


async def _ask_all(sources: Sequence[tuple[str, _Source]]) -> tuple[list[Torrent], list[str]]:
    """What the sources offer, in their own order, and a few words on each that failed."""
    answers: list[list[Torrent]] = [[] for _ in sources]
    failures = [f"{name} (no answer)" for name, _ in sources]

    async def ask(at: int, name: str, source: _Source) -> None:
        try:
            answers[at], failures[at] = await source(), ""
        except LookupFailure as error:
            failures[at] = f"{name} ({error.brief})"

    with anyio.move_on_after(patience(SOURCE_SECONDS, 0.6)):
        async with anyio.create_task_group() as tasks:
            for at, (name, source) in enumerate(sources):
                tasks.start_soon(ask, at, name, source)
    return [torrent for answer in answers for torrent in answer], list(filter(None, failures))


def _on_page(sought: SoughtTitle, response: Response) -> list[Torrent]:
    """The links that are named like the query; failing that, the few on a page that is."""
    page = parse_page(response.text, response.url)
    if named := _matching(sought, page.torrents):
        return named
    if len(page.torrents) > 4 or not sought.share_in(page.title):
        return []
    return [replace(torrent, name=torrent.name or page.title) for torrent in page.torrents]


def _matching(sought: SoughtTitle, torrents: Iterable[Torrent]) -> list[Torrent]:
    return [torrent for torrent in torrents if sought.share_in(torrent.name)]


def _credited(torrents: Iterable[Torrent], url: str, standing: Standing) -> list[Torrent]:
    return [replace(torrent, source=host_of(url), standing=standing) for torrent in torrents]
