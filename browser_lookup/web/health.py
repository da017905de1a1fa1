"""GET /health: whether a question could be answered now, and what to mend if not."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from importlib.metadata import version

from browser_lookup.app import App
from browser_lookup.ask.models import ASSUMED_CONTEXT, choose_model
from browser_lookup.browser.finder import find_browser
from browser_lookup.errors import LookupFailure, SettingsError
from browser_lookup.net.trust import Trust
from browser_lookup.net.urls import host_of
from browser_lookup.search.providers.searxng import SearxngState, searxng_state
from browser_lookup.search.query import SearchQuery
from browser_lookup.search.roster import line_up
from browser_lookup.settings import APP_NAME, CrossHost, Settings
from browser_lookup.web.schemas import (
    LoadedModels,
    ModelHealth,
    ProviderHealth,
    SearchHealth,
    ServerHealth,
)

_TRIAL_SEARCH_SECONDS = 60  # a monitor that polls must not get SearXNG's engines blocked
_SEARXNG_FAULTS = {
    SearxngState.DOWN: "does not answer. Start it, or correct SEARXNG_URL",
    SearxngState.JSON_OFF: "refuses JSON. Add json to search.formats in its settings.yml",
    SearxngState.EMPTY: "finds nothing. Its engines may be blocked for a while",
}


async def health(app: App, model_name: str = "") -> ServerHealth:
    search, search_warnings = await _search_health(app)
    warnings = [*search_warnings, *_configuration_warnings(app.settings)]
    try:
        chosen = await app.lm_studio.answering_model(model_name)
    except LookupFailure as error:
        model = ModelHealth("unavailable")
        warnings.insert(0, str(error))
    else:
        model = ModelHealth("ok", chosen.name, chosen.context)
        if chosen.context and chosen.context < ASSUMED_CONTEXT:
            warnings.append(
                f"{chosen.name} has a context of only {chosen.context} tokens. "
                "Load it with a longer one, so that it can read more sources."
            )
    well = search.status == model.status == "ok"
    return ServerHealth("ok" if well else "degraded", version(APP_NAME), search, model, warnings)


async def loaded_models(app: App) -> LoadedModels:
    models, default = [], None
    with suppress(LookupFailure):  # /health gives the reason
        models = await app.lm_studio.models()
        default = choose_model(models, app.settings.lm_studio_model, "LM_STUDIO_MODEL").name
    return LoadedModels(tuple(model.name for model in models if model.loaded), default)


async def provider_health(app: App) -> tuple[ProviderHealth, ...]:
    """Those who would be asked for a web search, in order. None is contacted."""
    rests = await app.searcher.rests()
    try:
        providers = line_up(SearchQuery(""), app.settings, news=False)
    except SettingsError:
        return ()
    health: dict[str, ProviderHealth] = {}
    for provider in providers:  # one that has several endpoints rests only when they all do
        if rest := rests.get(provider.label):
            health.setdefault(provider.name, ProviderHealth(provider.name, "resting", rest.reason))
        else:
            health[provider.name] = ProviderHealth(provider.name, "ready")
    return tuple(health.values())


async def _search_health(app: App) -> tuple[SearchHealth, list[str]]:
    providers = {provider.name: provider for provider in await provider_health(app)}
    instances = app.settings.searxng_url if "searxng" in providers else ()
    faults = [
        f"SearXNG at {host_of(url)} {_SEARXNG_FAULTS[state]}."
        for url in instances
        if (state := await _searxng_state(app, url)) is not SearxngState.OK
    ]
    if instances and len(faults) == len(instances):
        providers["searxng"] = ProviderHealth("searxng", "failing", faults[0])
    ready = [provider.status == "ready" for provider in providers.values()]
    if not any(ready):
        faults.append("No search provider can be asked now. `browser-lookup doctor` says why.")
        return SearchHealth("down", tuple(providers.values())), faults
    return SearchHealth("ok" if ready[0] else "degraded", tuple(providers.values())), faults


async def _searxng_state(app: App, url: str) -> SearxngState:
    try:
        await app.http.get(f"{url}/healthz", trust=Trust.CONFIGURED, timeout=3)
    except LookupFailure:
        return SearxngState.DOWN
    trial = partial(searxng_state, app.http, url)
    key = ("searxng state", url)
    return await app.cache.remember(key, SearxngState, _TRIAL_SEARCH_SECONDS, trial)


def _configuration_warnings(settings: Settings) -> Iterator[str]:
    if find_browser(settings) is None:
        yield "No browser was found, so pages that need one cannot be read. Run setup again."
    if settings.allow_private_urls is True:
        yield "LOOKUP_ALLOW_PRIVATE_URLS is true: any MCP client can read your private network."
    if settings.cross_host is CrossHost.PUBLIC:
        yield "LOOKUP_CROSS_HOST is public: a page may load from any public site."
    if settings.router_model and settings.router != "model":
        yield "LOOKUP_ROUTER_MODEL has no effect unless LOOKUP_ROUTER is model."
