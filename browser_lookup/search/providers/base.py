"""What a provider is: it builds a request and parses the reply."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from importlib.metadata import version
from typing import Any

from browser_lookup.errors import ServiceError, ServiceRefused
from browser_lookup.net.client import Response
from browser_lookup.net.trust import Trust
from browser_lookup.search.domains import site_operator
from browser_lookup.search.providers.parsing import date_in, json_in, rows_at
from browser_lookup.search.query import Recency, SearchQuery
from browser_lookup.search.results import SearchResult
from browser_lookup.settings import PROVIDER_SETTINGS, Settings

PROGRAM_AGENT = f"browser-lookup/{version('browser-lookup')}"
CHALLENGE_REST_SECONDS = 600
QUOTA_REST_SECONDS = 3_600


@dataclass(frozen=True)
class Request:
    """A GET, unless it has a form or a JSON body."""

    url: str
    params: Mapping[str, str] = field(default_factory=dict)
    form: Mapping[str, str] | None = None
    json: Mapping[str, object] | None = None
    headers: Mapping[str, str] = field(default_factory=dict, repr=False)
    trust: Trust = Trust.PUBLIC
    follow_redirects: bool = True


@dataclass(frozen=True)
class FollowUp:
    """A reply that only says what to ask next."""

    request: Callable[[SearchQuery], Request]


class SetupFault(ServiceRefused):
    """A refusal that the user has to mend, such as a wrong key."""


class Provider(ABC):
    name: str
    """As LOOKUP_PROVIDERS spells it."""
    recencies: Collection[Recency] = tuple(Recency)
    """The date filters that it applies."""
    filters_sites = True
    home = ""
    """The one site that it covers, if it is not a search of the whole web."""
    rendered = False
    """Its page is loaded in Chromium."""
    pause = 0.0
    """Above zero, requests go one at a time, and start at least this many seconds apart."""

    def __init__(self, settings: Settings, *, news: bool = False) -> None:
        self.settings = settings
        self.news = news

    @property
    def label(self) -> str:
        """Tells this endpoint from the provider's others. Each label rests by itself."""
        return self.name

    @property
    def service(self) -> str:
        """Endpoints of one service are paced together, and asked one after another."""
        return self.label

    @abstractmethod
    def request(self, query: SearchQuery) -> Request: ...

    @abstractmethod
    def parse(self, response: Response) -> Sequence[SearchResult] | FollowUp:
        """Empty only when the service itself says that nothing matches."""

    @property
    def key(self) -> str:
        variable = PROVIDER_SETTINGS.get(self.name, "")
        return getattr(self.settings, variable.lower()) if variable.endswith("_KEY") else ""

    def rows_in(self, response: Response, *path: str) -> list[dict[str, Any]]:
        """The list at that path of a JSON reply."""
        rows = rows_at(json_in(response), *path)
        if rows is None:
            raise self.unknown_reply()
        return rows

    def check_status(self, response: Response) -> None:
        status, wait = response.status, retry_after(response)
        if status == 401 and self.key:
            raise self.wrong_key()
        if status == 429:
            raise self.refusal("too many requests", wait)
        if status in (401, 403, 418) or (wait is not None and status >= 400):
            raise self.refusal(f"blocked with HTTP {status}", wait)
        if status >= 300:
            raise self.failure(f"HTTP {status}")

    def failure(self, cause: str) -> ServiceError:
        return ServiceError(f"{self.label}: {cause}", cause)

    def unknown_reply(self) -> ServiceError:
        return self.failure("a reply that is not a result list")

    def refusal(self, cause: str, seconds: float | None = None) -> ServiceRefused:
        return ServiceRefused(f"{self.label}: {cause}", seconds, cause)

    def challenge(self) -> ServiceRefused:
        return self.refusal("blocked by a bot challenge", CHALLENGE_REST_SECONDS)

    def setup_fault(self, cause_and_remedy: str) -> SetupFault:
        return SetupFault(f"{self.label}: {cause_and_remedy}", None, cause_and_remedy)

    def wrong_key(self) -> SetupFault:
        return self.setup_fault(f"the key was refused; check {PROVIDER_SETTINGS[self.name]}")


def retry_after(response: Response) -> float | None:
    """Retry-After holds either seconds or a date (RFC 9110, section 10.2.3)."""
    value = response.headers.get("retry-after", "").strip()
    if value.replace(".", "", 1).isdecimal():
        return float(value)
    moment = date_in(value)
    return max((moment - datetime.now(UTC)).total_seconds(), 0) if moment else None


def with_sites(text: str, sites: Sequence[str], max_chars: int = 400, max_words: int = 50) -> str:
    """The query and its `site:` filter. What is over a service's limits is cut from the words."""
    operator = site_operator(sites)
    kept = " ".join(text.split()[: max_words - len(operator.split())])
    return f"{kept[: max(max_chars - len(operator) - 1, 1)]} {operator}".strip()


def quote_commands(text: str, marks: str) -> str:
    """Quotes words that an engine would obey, such as `!g`, which sends the query elsewhere."""
    return " ".join(f"'{word}'" if word[0] in marks else word for word in text.split())
