"""Which tabs there are, which one is current, and what became of those that are gone."""

import re
from collections.abc import Iterator
from itertools import count

from playwright.async_api import Page

from browser_lookup.browser.tabs.own_tab import OwnTab
from browser_lookup.browser.tabs.tab import Tab
from browser_lookup.errors import BadInput, BrowserError, LimitError

MAX_TABS = 10
"""Of our own. An attached browser's tabs do not count."""

_REMEMBERED = 50


class TabList:
    def __init__(self) -> None:
        self.current = ""
        self._tabs: dict[str, Tab] = {}
        self._used: dict[str, None] = {}  # the most recently used is last
        self._lost: dict[str, str] = {}
        self._numbers = count(1)

    def __iter__(self) -> Iterator[Tab]:
        return iter(list(self._tabs.values()))

    @property
    def own(self) -> list[OwnTab]:
        return [tab for tab in self if isinstance(tab, OwnTab)]

    @property
    def has_room(self) -> bool:
        return len(self.own) < MAX_TABS

    def has_room_beside(self, opener: Tab) -> bool:
        return self.has_room or opener not in self.own

    def shows(self, page: Page) -> bool:
        return any(tab.page is page for tab in self)

    def new_id(self) -> str:
        return f"t{next(self._numbers)}"

    def add(self, tab: Tab) -> None:
        self._tabs[tab.id] = tab

    def use(self, tab: Tab) -> None:
        self.current = tab.id
        self._used.pop(tab.id, None)
        self._used[tab.id] = None

    def lose(self, tab: Tab) -> None:
        """It stays current, so that the next call fails and does not act on another tab."""
        if self._tabs.pop(tab.id, None):
            self._used.pop(tab.id, None)
            self._lost[tab.id] = tab.url_to_reopen
            if len(self._lost) > _REMEMBERED:
                del self._lost[next(iter(self._lost))]

    def fall_back(self) -> Tab | None:
        """When the current tab is gone, makes the one that was used before it current."""
        if self.current not in self._tabs:
            self.current = next(reversed(self._used), "")
        return self._tabs.get(self.current)

    def lookup(self, name: str, ref: str = "") -> Tab | None:
        """The tab that is named, else the one that `ref` belongs to, else the current one."""
        if name:
            return self._tabs.get(_tab_id(name))
        owners = (tab for tab in self if ref and tab.outliner.knows(ref))
        return next(owners, self._tabs.get(self.current))

    def find(self, name: str, ref: str = "") -> Tab:
        if tab := self.lookup(name, ref):
            return tab
        raise self.missing(_tab_id(name) if name else self.current)

    def missing(self, name: str) -> BadInput | BrowserError:
        others = ", or pass a tab from browser_tabs" if self._tabs else ""
        if (url := self._lost.get(name, "")).startswith("http"):
            return BrowserError(f"Tab {name} is gone. Reopen it with browser_open: {url[:500]}")
        if name:
            return BadInput(f"Tab {name} is gone. Open the page again with browser_open{others}.")
        return BadInput(f"No tab is in use. Open the page with browser_open{others}.")

    def full(self) -> LimitError:
        return LimitError(
            f"{MAX_TABS} tabs are open, which is the limit. Close one with browser_close, or "
            "reuse one with browser_navigate."
        )


def _tab_id(name: str) -> str:
    if found := re.match(r"\W{0,3}(?:t|tab ?)?(\d{1,9})(?:\W{0,3}$|\])", name.strip().lower()):
        return f"t{found[1]}"
    raise BadInput(f"{name[:30]!r} is not a tab. Pass one such as t1, or leave tab out.")
