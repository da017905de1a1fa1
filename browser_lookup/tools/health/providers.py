"""doctor's trial of each search provider, and the table of what came of it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from urllib.parse import urlsplit

from browser_lookup.app import App
from browser_lookup.errors import ServiceError, SettingsError
from browser_lookup.search import roster
from browser_lookup.search.providers.base import Provider
from browser_lookup.search.providers.searxng import Searxng, SearxngState, searxng_state
from browser_lookup.tools.health.diagnosis import Check, Diagnosis
from browser_lookup.tools.health.searxng import managed_url

WEB = "the web"


@dataclass(frozen=True, slots=True)
class Trial:
    subject: str
    searches: str
    check: Check


def trials(app: App) -> list[Trial]:
    """One for each provider that may be asked, those of the whole web first."""
    kinds: dict[str, type[Provider]] = {}
    for kind in sorted(roster.enabled(app.settings), key=lambda kind: not kind.searches_the_web()):
        # A second trial of one service's pages could use up its allowance.
        if not (kind.is_scarce and any(earlier.is_scarce for earlier in kinds.values())):
            kinds.setdefault(kind.name, kind)
    return [trial for kind in kinds.values() for trial in _trials_of(app, kind)]


def table(diagnoses: Sequence[Diagnosis]) -> list[str]:
    """A heading, then a line for each."""
    rows = [("", "Provider", "Searches", "From this network")]
    rows += [(each.grade, each.subject, each.searches, each.text) for each in diagnoses]
    first, second = (max(len(row[column]) for row in rows) for column in (1, 2))
    return [
        f"{grade:5} {name:{first}}  {what:{second}}  {text}" for grade, name, what, text in rows
    ]


def _trials_of(app: App, kind: type[Provider]) -> Iterator[Trial]:
    if kind is Searxng and app.settings.searxng_url:
        for url in app.settings.searxng_url:
            subject = f"SearXNG {urlsplit(url).netloc.rpartition('@')[2]}"
            yield Trial(subject, WEB, partial(_searxng, app, url))
    else:
        searches = WEB if kind.searches_the_web() else kind.home or "news"
        yield Trial(kind.name, searches, partial(_provider, app, kind))


async def _provider(app: App, kind: type[Provider]) -> str:
    if not kind.is_usable(app.settings):
        raise SettingsError(
            f"listed, but not set up. Set {kind.setting}, or take it out of LOOKUP_PROVIDERS."
        )
    await app.searcher.probe(kind.name)
    return "answers"


async def _searxng(app: App, url: str) -> str:
    state = await searxng_state(app.http, url)
    if state is SearxngState.OK:
        return "answers"
    ours = url == managed_url(app.settings)
    restart = "Run `browser-lookup doctor --fix`." if ours else "Restart it, or check SEARXNG_URL."
    raise ServiceError(
        {
            SearxngState.DOWN: f"down. {restart}",
            SearxngState.EMPTY: f"up, but its engines find nothing; they may be blocked. {restart}",
            SearxngState.JSON_OFF: "JSON is off. Add json to search.formats in its settings.yml.",
        }[state]
    )
