"""Who is asked for a query, and in what order. Nobody outside LOOKUP_PROVIDERS ever is."""

from collections.abc import Sequence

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
from browser_lookup.search.providers.github import GitHubSearch
from browser_lookup.search.providers.google_news import GoogleNews
from browser_lookup.search.providers.keenable import Keenable
from browser_lookup.search.providers.ollama import Ollama
from browser_lookup.search.providers.parallel import Parallel
from browser_lookup.search.providers.searxng import Searxng
from browser_lookup.search.providers.tavily import Tavily
from browser_lookup.search.providers.wikipedia import Wikipedia
from browser_lookup.search.providers.yahoo import Yahoo
from browser_lookup.search.providers.youtube import YouTubeSearch
from browser_lookup.search.query import Need, SearchQuery
from browser_lookup.settings import PROVIDER_NAMES, Settings

KINDS: tuple[type[Provider], ...] = (
    *(Searxng, Brave, Exa),
    *(BingNews, DuckDuckGoNews, GoogleNews),
    *(DuckDuckGo, DuckDuckGoLite, DuckDuckGoInChromium),
    *(Keenable, Parallel, Tavily, Ollama, Yahoo),
    *(Wikipedia, GitHubSearch, YouTubeSearch),
)
"""In the default order, except that those which the user has set up go first."""


def enabled(settings: Settings) -> list[type[Provider]]:
    """Who may receive a query, in order."""
    if listed := settings.listed_providers:
        return [kind for name in listed for kind in KINDS if kind.name == name]
    chosen = [kind for kind in KINDS if kind.is_configured(settings) or kind.is_default(settings)]
    return sorted(chosen, key=lambda kind: not kind.is_configured(settings))


def line_up(query: SearchQuery, settings: Settings, *, news: bool) -> list[Provider]:
    """Empty for a search of our own making that nobody can be spared for."""
    providers = _candidates(query, settings, news)
    if query.need is Need.ASKED:
        return sorted(providers, key=lambda provider: _should_wait(provider, query, settings))
    providers = [p for p in providers if not p.home or p.is_home(query.domain)]
    if query.need is Need.VARIANT:
        return [provider for provider in providers if not provider.is_scarce]
    able = (provider for provider in providers if query.recency in provider.recencies)
    return sorted(able, key=lambda provider: provider.is_scarce)


def _should_wait(provider: Provider, query: SearchQuery, settings: Settings) -> bool:
    """In an order that the user did not choose, one that would ignore a filter goes last."""
    if settings.listed_providers or provider.is_configured(settings) or provider.news:
        return False
    ignores_recency = query.recency not in (None, *provider.recencies)
    ignores_sites = bool(query.sites) and not provider.filters_sites
    return (ignores_recency or ignores_sites) and not provider.is_home(query.domain)


def _candidates(query: SearchQuery, settings: Settings, news: bool) -> list[Provider]:
    kinds = enabled(settings)
    if query.provider in PROVIDER_NAMES:
        kinds = [kind for kind in kinds if kind.name == query.provider]
        providers = _endpoints(kinds, settings, news) or _endpoints(kinds, settings, not news)
        if not providers:
            raise _not_enabled(query.provider, settings)
        return providers
    web = _endpoints(kinds, settings, news=False)
    web = [p for p in web if p.is_home(query.domain)] + [
        p for p in web if not p.home or (p.is_last_resort and not query.domain)
    ]
    headlines = _endpoints(kinds, settings, news=True)
    if providers := (headlines or web) if news else (web or headlines):
        return providers
    raise SettingsError(
        "No provider in LOOKUP_PROVIDERS is set up for this search. Add duckduckgo to it."
    )


def labels(settings: Settings, name: str | None = None) -> list[str]:
    """Of every endpoint that may be asked, or of one provider's."""
    kinds = [kind for kind in enabled(settings) if name in (None, kind.name)]
    both = (_endpoints(kinds, settings, news) for news in (False, True))
    return list(dict.fromkeys(provider.label for providers in both for provider in providers))


def recipients(settings: Settings) -> str:
    """For people: who can receive a query, and how to narrow that."""
    kinds = [kind for kind in enabled(settings) if kind.is_usable(settings)]
    web = dict.fromkeys(k.name for k in kinds if k.searches_the_web() or k.is_last_resort)
    others = dict.fromkeys(kind.name for kind in kinds if kind.name not in web)
    groups = (
        ("Web searches can go to, in order", web),
        ("News and one-site searches also to", others),
    )
    lines = [f"{group}: {', '.join(names)}." for group, names in groups if names]
    if settings.listed_providers:
        return "\n".join([*lines, "LOOKUP_PROVIDERS sets this."])
    return "\n".join(
        [*lines, "To narrow that, list the ones you want: LOOKUP_PROVIDERS=duckduckgo"]
    )


def advice(settings: Settings) -> str:
    """What the user could still do to make web search steadier; empty if nothing."""
    unused = [kind for kind in KINDS if kind.searches_the_web() and kind not in enabled(settings)]
    spare = dict.fromkeys(kind.name for kind in unused if kind.is_usable(settings))
    if spare and settings.listed_providers:
        return f"LOOKUP_PROVIDERS leaves out {', '.join(spare)}."
    # Brave is left out, since its key takes a payment card.
    unset = [kind.setting for kind in (Tavily, Exa, Searxng) if not kind.is_configured(settings)]
    return f"Setting {' or '.join(unset)} makes search steadier." if unset else ""


def _endpoints(kinds: Sequence[type[Provider]], settings: Settings, news: bool) -> list[Provider]:
    return [
        provider
        for kind in kinds
        if (kind.searches_news if news else kind.searches_pages) and kind.is_usable(settings)
        for provider in kind.endpoints(settings, news=news)
    ]


def _not_enabled(name: str, settings: Settings) -> SettingsError:
    kind = next(kind for kind in KINDS if kind.name == name)
    steps = [] if kind.is_usable(settings) else [f"set {kind.setting}"]
    if name not in settings.listed_providers and (settings.listed_providers or not steps):
        steps.append("add it to LOOKUP_PROVIDERS")
    return SettingsError(
        f"The provider {name} is not enabled. Leave provider out; "
        f"to use it, the user must {' and '.join(steps)}."
    )
