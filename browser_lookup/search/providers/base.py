"""What a provider is: it builds a request and parses the reply."""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Self

from browser_lookup.errors import ServiceRefused
from browser_lookup.net.client import Response
from browser_lookup.net.services import checked, service_refusal, unknown_reply
from browser_lookup.net.trust import Trust
from browser_lookup.search.domains import site_operator
from browser_lookup.search.providers.parsing import json_in, rows_at
from browser_lookup.search.query import Recency, SearchQuery
from browser_lookup.search.results import SearchResult
from browser_lookup.settings import Settings

if TYPE_CHECKING:
    from browser_lookup.read.formats.feeds import FeedEntry

QUOTA_REST_SECONDS = 3_600


@dataclass(frozen=True)
class Request:
    """A GET, unless it has a JSON body."""

    url: str
    params: Mapping[str, str] = field(default_factory=dict)
    json: Mapping[str, object] | None = None
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    trust: Trust = Trust.PUBLIC
    follow_redirects: bool = True


@dataclass(frozen=True)
class FollowUp:
    """A reply that only says what to ask next."""

    request: Callable[[SearchQuery], Request]


class Challenge(ServiceRefused):
    """A page that asks for a person. We never solve one."""


class SetupFault(ServiceRefused):
    """A refusal that the user has to mend, such as a wrong key."""


class Provider(ABC):
    """One endpoint of a search service. Its class says all that others need to know of it."""

    name: str
    """As LOOKUP_PROVIDERS spells it."""
    setting = ""
    """The variable that holds its key or address."""
    needs_setting = False
    searches_pages = True
    searches_news = False
    recencies: Collection[Recency] = tuple(Recency)
    """The date filters that it applies."""
    filters_sites = True
    home = ""
    """The one site that it covers, if it is not a search of the whole web."""
    is_last_resort = False
    """It has a home, yet is asked about anything once all web search has failed."""
    is_scarce = False
    """It blocks an address after a few queries, so those are kept for questions as asked."""
    cookie = ""
    """The name of the one cookie that it must get back."""
    rendered = False
    """Its page is loaded in Chromium."""
    pause = 0.0
    """Above zero, requests go one at a time, and start at least this many seconds apart."""

    def __init__(self, settings: Settings, *, news: bool = False) -> None:
        self.settings = settings
        self.news = news
        self.notes: tuple[str, ...] = ()
        """What a reader should know of its reply. An instance serves one search."""

    @classmethod
    def endpoints(cls, settings: Settings, *, news: bool) -> Sequence[Self]:
        return [cls(settings, news=news)]

    @classmethod
    def is_configured(cls, settings: Settings) -> bool:
        return bool(cls.setting and getattr(settings, cls.setting.lower()))

    @classmethod
    def is_usable(cls, settings: Settings) -> bool:
        return not cls.needs_setting or cls.is_configured(settings)

    @classmethod
    def is_default(cls, settings: Settings) -> bool:
        """Whether it gets queries from a user who has neither listed it nor set it up."""
        return not cls.needs_setting

    @classmethod
    def searches_the_web(cls) -> bool:
        return cls.searches_pages and not cls.home

    def is_home(self, domain: str) -> bool:
        """With a path, or on a subdomain such as docs.github.com, web search does better."""
        return bool(domain) and domain == self.home

    @property
    def label(self) -> str:
        """Endpoints with one label are one service: asked in turn, paced and rested together."""
        return self.name

    @abstractmethod
    def request(self, query: SearchQuery) -> Request: ...

    @abstractmethod
    def parse(self, response: Response) -> Sequence[SearchResult] | FollowUp:
        """Empty only when the service itself says that nothing matches.

        Otherwise raise `challenge` or `unknown_reply`. No error may quote the reply, which may
        repeat a key.
        """

    @property
    def key(self) -> str:
        return getattr(self.settings, self.setting.lower()) if self.setting.endswith("_KEY") else ""

    def rows_in(self, response: Response, *path: str) -> list[dict[str, Any]]:
        """The list at that path of a JSON reply."""
        rows = rows_at(json_in(response), *path)
        if rows is None:
            raise unknown_reply(self.label)
        return rows

    def entries_in(self, response: Response) -> Sequence[FeedEntry]:
        from browser_lookup.read.formats.feeds import parse_feed

        feed = parse_feed(response.body)
        if feed is None:
            raise unknown_reply(self.label)
        return feed.entries

    def check_status(self, response: Response) -> None:
        if response.status == 401 and self.key:
            raise self.wrong_key()
        checked(response, self.label)

    def refusal(self, cause: str, seconds: float | None = None) -> ServiceRefused:
        return service_refusal(self.label, cause, seconds)

    def challenge(self, kind: str = "bot challenge") -> Challenge:
        return Challenge(f"{self.label}: blocked by a {kind}.", None, f"blocked by a {kind}")

    def setup_fault(self, cause_and_remedy: str) -> SetupFault:
        return SetupFault(f"{self.label}: {cause_and_remedy}", None, cause_and_remedy)

    def wrong_key(self) -> SetupFault:
        return self.setup_fault(f"the key was refused; check {self.setting}")


class InvitingProvider(Provider):
    """A search API that invites programs without a key."""

    @classmethod
    def is_default(cls, settings: Settings) -> bool:
        # People run SearXNG to keep their queries from such companies.
        return not settings.searxng_url

    @property
    def label(self) -> str:
        # A spent keyless quota must not outlast the user's getting a key.
        return f"{self.name} keyless" if self.setting and not self.key else self.name


def with_sites(text: str, sites: Sequence[str], max_chars: int = 400, max_words: int = 50) -> str:
    """The query and its `site:` filter. What is over a service's limits is cut from the words."""
    operator = site_operator(sites)
    kept = " ".join(text.split()[: max_words - len(operator.split())])
    return f"{kept[: max(max_chars - len(operator) - 1, 1)]} {operator}".strip()


def quote_commands(text: str, marks: str) -> str:
    """Quotes words that an engine would obey, such as `!g`, which sends the query elsewhere."""
    return " ".join(f"'{word}'" if word[0] in marks else word for word in text.split())
