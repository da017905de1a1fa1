"""Who is asked for a query, and in what order. Nobody outside LOOKUP_PROVIDERS ever is."""

from collections.abc import Iterable

from browser_lookup.errors import SettingsError
from browser_lookup.search.providers.base import Provider
from browser_lookup.search.providers.bing_news import BingNews
from browser_lookup.search.providers.brave import Brave
from browser_lookup.search.providers.duckduckgo import (
    DuckDuckGo,
    DuckDuckGoInChromium,
    DuckDuckGoLite,
)
from browser_lookup.search.providers.duckduckgo_news import DuckDuckGoNews
from browser_lookup.search.providers.exa import Exa
from browser_lookup.search.providers.github import GitHub
from browser_lookup.search.providers.google_news import GoogleNews
from browser_lookup.search.providers.ollama import Ollama
from browser_lookup.search.providers.searxng import Searxng
from browser_lookup.search.providers.tavily import Tavily
from browser_lookup.search.providers.wikipedia import Wikipedia
from browser_lookup.search.providers.yahoo import Yahoo
from browser_lookup.search.providers.youtube import YouTube
from browser_lookup.search.query import SearchQuery
from browser_lookup.settings import PROVIDER_NAMES, PROVIDER_SETTINGS, Settings

_WEB = (
    Brave,
    Exa,
    Tavily,
    Ollama,
    DuckDuckGo,
    DuckDuckGoLite,
    DuckDuckGoInChromium,
    Yahoo,
    Wikipedia,
    GitHub,
    YouTube,
)
_NEWS = (Brave, Exa, Tavily, BingNews, DuckDuckGoNews, GoogleNews)
_KEYLESS_NEWS_ORDER = ("bing-news", "duckduckgo", "google-news")


def line_up(query: SearchQuery, settings: Settings, *, news: bool) -> list[Provider]:
    if query.provider in PROVIDER_NAMES:
        _require_enabled(query.provider, settings)
        names = [query.provider]
        return _endpoints(names, settings, news=news) or _endpoints(names, settings, news=not news)
    if news and (providers := _endpoints(_news_order(settings), settings, news=True)):
        return providers
    everyone = _endpoints(settings.providers, settings, news=False)
    providers = [provider for provider in everyone if _is_its_own_site(provider, query)]
    providers += [provider for provider in everyone if _searches_the_web(provider, query)]
    providers = providers or _endpoints(settings.providers, settings, news=True)
    if not providers:
        raise SettingsError(
            "No provider in LOOKUP_PROVIDERS is set up for this search. Add duckduckgo to it."
        )
    return providers


def labels(settings: Settings, name: str | None = None) -> list[str]:
    """Of every endpoint that may be asked, or of one provider's."""
    names = [name] if name else settings.providers
    both = (_endpoints(names, settings, news=news) for news in (False, True))
    return list(dict.fromkeys(provider.label for providers in both for provider in providers))


def _endpoints(names: Iterable[str], settings: Settings, *, news: bool) -> list[Provider]:
    providers: list[Provider] = []
    for name in names:
        if name == Searxng.name:
            providers += [Searxng(settings, url, news=news) for url in settings.searxng_url]
        elif not _missing_setting(name, settings):
            kinds = _NEWS if news else _WEB
            providers += [kind(settings, news=news) for kind in kinds if kind.name == name]
    return providers


def _news_order(settings: Settings) -> list[str]:
    if settings.listed_providers:
        return list(settings.listed_providers)
    configured = [name for name in settings.providers if name in PROVIDER_SETTINGS]
    return [*configured, *_KEYLESS_NEWS_ORDER]


def _missing_setting(name: str, settings: Settings) -> str:
    variable = "" if name == Tavily.name else PROVIDER_SETTINGS.get(name, "")
    return variable if variable and not getattr(settings, variable.lower()) else ""


def _require_enabled(name: str, settings: Settings) -> None:
    steps = []
    if variable := _missing_setting(name, settings):
        steps.append(f"set {variable}")
    if name not in settings.providers and (settings.listed_providers or not steps):
        steps.append("add it to LOOKUP_PROVIDERS")
    if name == Tavily.name and steps and not settings.listed_providers:
        steps = [f"set {PROVIDER_SETTINGS[name]} or add it to LOOKUP_PROVIDERS"]
    if steps:
        raise SettingsError(
            f"The provider {name} is not enabled. Leave provider out; "
            f"to use it, the user must {' and '.join(steps)}."
        )


def _is_its_own_site(provider: Provider, query: SearchQuery) -> bool:
    """With a path, or on a subdomain such as docs.github.com, web search does better."""
    is_edition = provider.name == Wikipedia.name and query.domain.endswith(f".{provider.home}")
    return len(query.sites) == 1 and (query.domain == provider.home or is_edition)


def _searches_the_web(provider: Provider, query: SearchQuery) -> bool:
    return not provider.home or (provider.name == Wikipedia.name and not query.domain)
