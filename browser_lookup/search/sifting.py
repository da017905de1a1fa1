"""From a provider's rows to results worth showing: usable, inside the filters, each once."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta

from browser_lookup.errors import BadInput
from browser_lookup.net.services import unknown_reply
from browser_lookup.net.urls import host_of, normalise_url, page_key
from browser_lookup.search.domains import host_in, is_within
from browser_lookup.search.providers.base import Provider
from browser_lookup.search.query import Recency, SearchQuery
from browser_lookup.search.relatedness import are_related, without_strays
from browser_lookup.search.results import SearchResult
from browser_lookup.search.stories import newest_first_once
from browser_lookup.text.budget import Budget

MAX_ROWS = 100
MAX_TITLE_CHARS = 300
MAX_SNIPPET_CHARS = 500
MAX_EXCERPTED_CHARS = 20_000

_TRACKING = re.compile(r"(?:utm_\w+|fbclid|gclid|msclkid|srsltid|ocid)=")


@dataclass(frozen=True)
class Listing:
    """One provider's answer, sifted."""

    results: tuple[SearchResult, ...]
    notes: tuple[str, ...]
    is_related: bool


def sift(rows: Sequence[SearchResult], query: SearchQuery, provider: Provider) -> Listing:
    usable = list(_usable(rows[:MAX_ROWS]))
    if rows and not usable:
        raise unknown_reply(provider.label)
    on_site = [row for row in usable if _is_on_site(row, query)]
    kept = [row for row in on_site if _is_recent(row, query, provider)]
    notes = list(provider.notes)
    if query.sites and not provider.filters_sites:
        notes.append(f"{provider.name} cannot search one site; other sites' results are left out.")
    elif usable and not on_site:
        notes.append("Results from other sites are left out.")
    if query.recency and on_site and not kept:
        notes.append(f"Results from before the past {query.recency} are left out.")
    elif _ignored_recency(query, provider) and not all(row.published for row in kept):
        notes.append(f"{provider.name} cannot filter by {query.recency}; results may be older.")
    if provider.news:
        # Sorting by date would lift a passing mention above the stories that were asked for.
        kept = newest_first_once(without_strays(kept, query.text))
    # A site's own search matches on text that its rows do not show, such as a repository's topics.
    is_related = bool(provider.home) or are_related(kept, query.text)
    shortened = tuple(replace(row, snippet=_shortened(row.snippet, query.text)) for row in kept)
    return Listing(shortened, tuple(notes), is_related)


def _usable(rows: Sequence[SearchResult]) -> Iterator[SearchResult]:
    seen = set()
    latest = datetime.now(UTC) + timedelta(days=1)
    for row in rows:
        url = _clean_url(row.url)
        if url and (page := page_key(url)) not in seen:
            seen.add(page)
            yield replace(
                row,
                url=url,
                title=row.title[:MAX_TITLE_CHARS] or host_of(url),
                published=row.published if row.published and row.published < latest else None,
            )


def _clean_url(url: str) -> str:
    if not url.lower().startswith(("http://", "https://")):
        return ""
    try:
        address, hash_sign, fragment = normalise_url(url).partition("#")
    except BadInput:
        return ""
    path, _, query = address.partition("?")
    query = "&".join(pair for pair in query.split("&") if not _TRACKING.match(pair))
    return f"{path}{'?' if query else ''}{query}{hash_sign}{fragment}"


def _is_on_site(row: SearchResult, query: SearchQuery) -> bool:
    if row.publisher_url:  # only its host is known
        hosts = [host_in(site) for site in query.sites]
        return not hosts or any(is_within(row.publisher_url, host) for host in hosts)
    return not query.sites or any(is_within(row.url, site) for site in query.sites)


def _is_recent(row: SearchResult, query: SearchQuery, provider: Provider) -> bool:
    if not query.recency:
        return True
    if not row.published:
        return not provider.news
    return row.published >= _earliest(query.recency, is_bare_date=not row.has_time)


def _earliest(recency: Recency, *, is_bare_date: bool) -> datetime:
    return datetime.now(UTC) - recency.span - timedelta(days=1 if is_bare_date else 0)


def _ignored_recency(query: SearchQuery, provider: Provider) -> bool:
    return query.recency is not None and query.recency not in provider.recencies


def _shortened(snippet: str, query_text: str) -> str:
    """Some providers send whole pages; the part about the query is what a snippet is for."""
    if len(snippet) <= MAX_SNIPPET_CHARS:
        return snippet
    from browser_lookup.document.blocks import paragraph
    from browser_lookup.document.content import Content
    from browser_lookup.passages.excerpt import excerpt

    content = Content((paragraph(snippet[:MAX_EXCERPTED_CHARS]),))
    about = excerpt(content, query_text, Budget(MAX_SNIPPET_CHARS))
    return " ".join(about.split()) or f"{snippet[: MAX_SNIPPET_CHARS - 1]}…"
