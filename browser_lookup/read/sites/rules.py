"""Picks the rule for a URL, and falls back to the page itself when the rule fails."""

import re
from dataclasses import dataclass
from typing import Protocol

import anyio

from browser_lookup import profiles
from browser_lookup.errors import LookupFailure, NeedsBrowser, NothingToRead, ServiceError
from browser_lookup.net.client import HttpClient
from browser_lookup.net.trust import Trust
from browser_lookup.net.urls import normalise_url
from browser_lookup.read.document import Document, Picture, with_setbacks
from browser_lookup.read.pages import PageLoader
from browser_lookup.read.sites.github import GitHub
from browser_lookup.read.sites.stackexchange import StackExchange
from browser_lookup.read.sites.youtube import YouTube

_RULE_SECONDS = 25
"""Leaves time for the page itself."""


class Rule(Protocol):
    @property
    def subject(self) -> str:
        """What the rule reads, to end the sentence "Could not read …"."""

    @property
    def pattern(self) -> re.Pattern[str]:
        """Matches the whole of a URL, less its fragment."""

    async def read(self, match: re.Match[str], links: bool) -> Document | Picture: ...


@dataclass(frozen=True)
class _Rewrite:
    subject: str
    pattern: re.Pattern[str]
    targets: tuple[str, ...]
    pages: PageLoader

    async def read(self, match: re.Match[str], links: bool) -> Document | Picture:
        for target in self.targets:
            try:
                url = normalise_url(match.expand(target))
                return await self.pages.fetch(url, Trust.PUBLIC, links=links)
            except LookupFailure as error:
                failure = error
        raise ServiceError(str(failure), failure.brief)


@dataclass(frozen=True)
class _BrowserOnly:
    pattern: re.Pattern[str]
    target: str
    advice: str


class SiteRules:
    def __init__(self, http: HttpClient, pages: PageLoader) -> None:
        sites = profiles.load("sites")
        self._pages = pages
        self._rules: list[Rule] = [YouTube(http), GitHub(http), StackExchange(http)]
        self._rules += [
            _Rewrite(entry["subject"], re.compile(entry["match"]), tuple(entry["read"]), pages)
            for entry in sites["rewrite"]
        ]
        self._browser_only = [
            _BrowserOnly(re.compile(entry["match"]), entry["read"], entry["advice"])
            for entry in sites["browser_only"]
        ]

    async def read(self, url: str, trust: Trust, links: bool) -> Document | Picture:
        """By the site's rule if it has one, without the browser."""
        url = url.partition("#")[0]
        if self._browser_only_site(url):
            raise NeedsBrowser("The site admits browsers only.", "the site admits browsers only")
        for rule in self._rules:
            if match := rule.pattern.fullmatch(url):
                try:
                    with anyio.move_on_after(_RULE_SECONDS):
                        return await rule.read(match, links)
                    cause = "no answer in time"
                except NothingToRead:
                    raise
                except LookupFailure as error:
                    cause = error.brief
                caveat = f"Could not read {rule.subject} ({cause})."
                return await self._page_itself(url, trust, links, caveat)
        return await self._pages.fetch(url, trust, links=links)

    def browser_url(self, url: str) -> str:
        site = self._browser_only_site(url)
        match = site.pattern.fullmatch(url.partition("#")[0]) if site else None
        return match.expand(site.target) if site and match else url

    def advice(self, url: str) -> str:
        """What to do when the browser could not read this site either."""
        site = self._browser_only_site(url)
        return site.advice if site else ""

    def _browser_only_site(self, url: str) -> _BrowserOnly | None:
        address = url.partition("#")[0]
        return next((site for site in self._browser_only if site.pattern.fullmatch(address)), None)

    async def _page_itself(
        self, url: str, trust: Trust, links: bool, caveat: str
    ) -> Document | Picture:
        try:
            page = await self._pages.fetch(url, trust, links=links)
        except NeedsBrowser as reason:
            reason.add_note(caveat)  # for whatever the browser makes of the page
            raise
        except LookupFailure as error:
            raise type(error)(f"{caveat} {error}", error.brief) from error
        return with_setbacks(page, caveat)
