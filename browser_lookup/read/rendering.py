"""One URL, loaded in the browser."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

import anyio

from browser_lookup.browser.visit_results import Visit
from browser_lookup.cache.recent import Recent
from browser_lookup.deadline import patience
from browser_lookup.document.blocks import plain_text
from browser_lookup.errors import ConnectionBroke, LookupFailure, PageError, Stalled
from browser_lookup.net.cross_host import setting_to_allow
from browser_lookup.net.trust import Trust
from browser_lookup.net.urls import host_of
from browser_lookup.read.document import Document, Means, with_setbacks
from browser_lookup.read.formats.reader import FileReader
from browser_lookup.read.formats.sniffing import check_text_size
from browser_lookup.read.freshness import UNSTATED_SECONDS, fresh_seconds
from browser_lookup.read.markup.reading import Markup, read_markup
from browser_lookup.read.markup.walls import Wall
from browser_lookup.read.outcomes import BROKE_OFF, Miss, blank_page, miss_by_status, walled
from browser_lookup.read.plain import PlainLoader
from browser_lookup.text.terms import words

if TYPE_CHECKING:
    from browser_lookup.browser.visits import Visitor

_UNSETTLED = "This may be incomplete: the page was still changing when it was read."
_MORE_ON_SCROLLING = "This is incomplete: a list on the page shows more rows as it is scrolled."


class Renderer:
    def __init__(
        self, files: FileReader, loader: PlainLoader, visitor: Callable[[], "Visitor"]
    ) -> None:
        self._loader = loader
        self._files = files
        self._visitor = visitor
        self._rendered_hosts = Recent[str, bool](most=1000, seconds=86_400)

    def expect(self, url: str) -> None:
        """Where a host's pages have needed the browser, it starts beside the plain request."""
        if self._rendered_hosts.get(host_of(url)):
            self._visitor().get_ready()

    async def render(self, url: str, trust: Trust, seconds: float) -> Document | Miss:
        try:
            with anyio.move_on_after(patience(seconds, 0.9)):  # an earlier step may have text
                visitor = self._visitor()
                with self._loader.preloader.while_waiting():
                    visit = await visitor.render(url, named=trust is Trust.NAMED)
                self._rendered_hosts.put(host_of(url), True)
                markup = await self.examine(visit.html, visit.url, visit.headers)
                if visit.may_be_cut and await self._loader.is_cut_off(url, trust):
                    visit = replace(visit, broke_off=True)
                return _miss(visit, markup) or _document(visit, markup)
        except LookupFailure as failure:
            return Miss.of(failure)
        return Miss.of(Stalled(f"{host_of(url)} did not load in time. Try another source."))

    async def examine(
        self, html: str, url: str, headers: Mapping[str, str] | None = None
    ) -> Markup:
        check_text_size(len(html))
        read = partial(read_markup, html, url, rendered=True, headers=headers)
        return await self._files.parse(len(html), read)


async def words_lost_and_gained(before: Document, after: Document) -> tuple[int, int]:
    def compare() -> tuple[int, int]:
        old, new = (Counter(words(plain_text(page.content.blocks))) for page in (before, after))
        return (old - new).total(), (new - old).total()

    return await anyio.to_thread.run_sync(compare, abandon_on_cancel=True)


def _miss(visit: Visit, markup: Markup) -> Miss | None:
    wall = markup.wall or (markup.suspected if visit.status >= 400 else None)
    if wall in (Wall.BOT, Wall.LOGIN) and visit.status not in (404, 410):
        return walled(wall, visit.url, visit.status)
    if miss := miss_by_status(visit.url, visit.status, visit.headers):
        return miss
    if wall:
        return walled(wall, visit.url)
    if not markup.is_blank:
        return None
    if visit.broke_off:
        message = f"{host_of(visit.url)} sent no text before the connection broke. Try again."
        return Miss.of(ConnectionBroke(message))
    if hosts := visit.blocked_hosts:
        message = (
            f"The page shows no text. It was blocked from loading {', '.join(hosts[:5])}; the user "
            f"can allow that with {setting_to_allow(hosts)}. Try another source."
        )
        return Miss.of(PageError(message, "the page needs other sites"))
    return blank_page()


def _document(visit: Visit, markup: Markup) -> Document:
    document = replace(
        markup.as_document(visit.url),
        notes=tuple(f"The page showed a dialog: {message}" for message in visit.dialogs[:2]),
        blocked_hosts=visit.blocked_hosts,
        means=Means.BROWSER,
        # The headers speak for the markup, not for the data that its scripts fetched.
        fresh_seconds=min(fresh_seconds(visit.headers), UNSTATED_SECONDS),
    )
    setbacks = {_UNSETTLED: not visit.settled, BROKE_OFF: visit.broke_off}
    setbacks[_MORE_ON_SCROLLING] = visit.has_more_rows
    return with_setbacks(document, *(note for note, applies in setbacks.items() if applies))
