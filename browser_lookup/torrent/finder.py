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
from browser_lookup.errors import AddressRefused, BadInput, LookupFailure, ServiceError
from browser_lookup.net.client import HttpClient, Response
from browser_lookup.net.trust import Trust
from browser_lookup.net.urls import host_of
from browser_lookup.search.query import SearchQuery
from browser_lookup.search.searcher import Searcher
from browser_lookup.settings import Settings
from browser_lookup.torrent import archive
from browser_lookup.torrent.feeds import is_feed, parse_feed
from browser_lookup.torrent.metainfo import parse_metainfo
from browser_lookup.torrent.pages import file_name, is_torrent_file, parse_page
from browser_lookup.torrent.ranking import Wanted, merged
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
        wanted, count = Wanted(query), min(max(max_results, 1), MAX_RESULTS)
        sources = self._sources(wanted)
        offered, failures = await _ask_all(sources)
        if len(failures) == len(sources):
            raise ServiceError(f"No source answered: {'; '.join(failures)}. Try again later.")
        # A few more than asked for, since some will prove broken or the same as another.
        shortlist = await run_sync(lambda: wanted.ordered(merged(offered))[: count + 3])
        checked, _ = await _ask_all([("", partial(self._checked, each)) for each in shortlist])
        torrents = wanted.ordered(merged(map(self._without_keys, checked)))[:count]
        return TorrentSearch(wanted.title, tuple(torrents), tuple(failures), datetime.now(UTC))

    def _sources(self, wanted: Wanted) -> list[tuple[str, _Source]]:
        sources: list[tuple[str, _Source]] = [("web search", partial(self._from_web, wanted))]
        sources += [
            (host_of(url), partial(self._from_torznab, wanted, url))
            for url in self._settings.torznab_urls
        ]
        for url in self._settings.torrent_site_urls:
            ask = partial(self._from_index, wanted, url, Standing.CONFIGURED)
            sources.append((host_of(url), ask))
        sources.append((archive.HOST, partial(self._from_archive, wanted)))
        for index in profiles.load("torrents")["indexes"]:
            url, pattern = index["url"], index.get("hash_in_link", "")
            ask = partial(self._from_index, wanted, url, Standing.OPEN_INDEX, pattern)
            sources.append((host_of(url), ask))
        return sources

    async def _from_web(self, wanted: Wanted) -> list[Torrent]:
        outcome = await self._searcher.search(SearchQuery(f"{wanted.title} torrent"))
        # A publisher's page is read even when the engine put it low.
        urls = sorted(
            (result.url for result in outcome.results),
            key=lambda url: wanted.standing_of(host_of(url)) is Standing.WEB,
        )[:PAGES]
        found, failures = await _ask_all(
            [(host_of(url), partial(self._from_page, wanted, url)) for url in urls]
        )
        if urls and len(failures) == len(urls):
            raise ServiceError("None of the pages could be read.", "no page could be read")
        return found

    async def _from_page(self, wanted: Wanted, url: str) -> list[Torrent]:
        if is_torrent_file(url):
            torrents = _matching(wanted, [Torrent(file_name(url), file_url=url)])
        else:
            response = await self._get(url, timeout=PAGE_SECONDS)
            url, torrents = response.url, await run_sync(_on_page, wanted, response)
        return _credited(torrents, url, wanted.standing_of(host_of(url)))

    async def _from_index(
        self, wanted: Wanted, template: str, standing: Standing, hash_in_link: str = ""
    ) -> list[Torrent]:
        configured = standing is Standing.CONFIGURED
        in_path = "{query}" in template.partition("?")[0]
        words = quote_plus(wanted.title).replace("+", "%20" if in_path else "+")
        trust = Trust.CONFIGURED if configured else Trust.PUBLIC
        response = await self._get(template.replace("{query}", words), trust=trust)

        def read() -> list[Torrent]:
            if is_feed(response.body):
                listed = parse_feed(response.body)
                return _matching(wanted, (t for t in listed if t.magnet or t.file_url))
            return _matching(wanted, parse_page(response.text, response.url, hash_in_link).torrents)

        # The address of the search itself may hold a key under any name.
        found = [
            replace(torrent, page_url="") if torrent.page_url == response.url else torrent
            for torrent in await run_sync(read)
        ]
        return _credited(found, template, standing)

    async def _from_torznab(self, wanted: Wanted, endpoint: str) -> list[Torrent]:
        parts = urlsplit(endpoint)
        path = f"{parts.path.rstrip('/').removesuffix('/api')}/api"
        params = dict(parse_qsl(parts.query)) | {"t": "search", "q": wanted.title}
        url = parts._replace(path=path, query="").geturl()
        response = await self._http.get(
            url, params=params, trust=Trust.CONFIGURED, max_bytes=MAX_BYTES
        )
        if not response.body.lstrip(b"\xef\xbb\xbf \r\n").startswith((b"<?xml", b"<error")):
            _require_success(response)  # else the document says more than the status
        found = await run_sync(lambda: _matching(wanted, parse_feed(response.body)))
        # Its download links hold keys in ways we cannot know, and fetching one counts as a grab.
        return _credited((replace(t, file_url="") for t in found), endpoint, Standing.CONFIGURED)

    async def _from_archive(self, wanted: Wanted) -> list[Torrent]:
        response = await self._get(archive.search_url(wanted.title))
        return _matching(wanted, archive.parse_results(response.body))

    async def _checked(self, torrent: Torrent) -> list[Torrent]:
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
        response = await self._http.get(url, trust=trust, timeout=timeout, max_bytes=MAX_BYTES)
        _require_success(response)
        return response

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

    with anyio.move_on_after(SOURCE_SECONDS):
        async with anyio.create_task_group() as tasks:
            for at, (name, source) in enumerate(sources):
                tasks.start_soon(ask, at, name, source)
    return [torrent for answer in answers for torrent in answer], list(filter(None, failures))


def _on_page(wanted: Wanted, response: Response) -> list[Torrent]:
    """The links that are named like the query; failing that, the few on a page that is."""
    listing = parse_page(response.text, response.url)
    if named := _matching(wanted, listing.torrents):
        return named
    if len(listing.torrents) > 4 or not wanted.share_in(listing.title):
        return []
    return [replace(torrent, name=torrent.name or listing.title) for torrent in listing.torrents]


def _matching(wanted: Wanted, torrents: Iterable[Torrent]) -> list[Torrent]:
    return [torrent for torrent in torrents if wanted.share_in(torrent.name)]


def _credited(torrents: Iterable[Torrent], url: str, standing: Standing) -> list[Torrent]:
    return [replace(torrent, source=host_of(url), standing=standing) for torrent in torrents]


def _require_success(response: Response) -> None:
    if response.status != 200:
        problem = f"answered {response.status}"
        raise ServiceError(f"{host_of(response.url)} {problem}.", problem)
