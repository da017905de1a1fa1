"""Picks the rule for a URL."""

import re
from dataclasses import dataclass
from typing import Protocol

import anyio

from browser_lookup import profiles
from browser_lookup.deadline import patience
from browser_lookup.errors import LookupFailure, NothingToRead, PageError, ServiceError
from browser_lookup.net.client import HttpClient
from browser_lookup.net.trust import Trust
from browser_lookup.net.urls import normalise_url
from browser_lookup.read.document import Document, Picture
from browser_lookup.read.outcomes import Miss, Obstacle, Outcome
from browser_lookup.read.plain import PlainLoader
from browser_lookup.read.sites.github import GitHubRule
from browser_lookup.read.sites.stackexchange import StackExchangeRule
from browser_lookup.read.sites.youtube import YouTubeRule

_RULE_SECONDS = 25


class Rule(Protocol):
    @property
    def subject(self) -> str:
        """What the rule reads, to end the sentence "Could not read …"."""

    @property
    def pattern(self) -> re.Pattern[str]:
        """Matches the whole of a URL, less its fragment."""

    async def read(self, match: re.Match[str]) -> Document | Picture:
        """Raises a LookupFailure to fall back to the page itself, or NothingToRead to stop."""


@dataclass(frozen=True)
class _Rewrite:
    subject: str
    pattern: re.Pattern[str]
    targets: tuple[str, ...]
    loader: PlainLoader

    async def read(self, match: re.Match[str]) -> Document | Picture:
        for target in self.targets:
            url = normalise_url(match.expand(target))
            outcome = await self.loader.fetch(url, Trust.PUBLIC)
            if not isinstance(outcome, Miss):
                return outcome
            failure = outcome.failure
        raise ServiceError(str(failure), failure.brief)


@dataclass(frozen=True)
class _BrowserOnly:
    pattern: re.Pattern[str]
    target: str
    advice: str


class SiteRules:
    def __init__(self, http: HttpClient, loader: PlainLoader) -> None:
        sites = profiles.load("sites")
        self._rules: list[Rule] = [YouTubeRule(http), GitHubRule(http), StackExchangeRule(http)]
        self._rules += [
            _Rewrite(entry["subject"], re.compile(entry["match"]), tuple(entry["read"]), loader)
            for entry in sites["rewrite"]
        ]
        self._browser_only = [
            _BrowserOnly(re.compile(entry["match"]), entry["read"], entry["advice"])
            for entry in sites["browser_only"]
        ]

    async def read(self, url: str) -> Outcome | None:
        """None where the site has no rule. A rule that fails is UNAVAILABLE, with a caveat."""
        url = url.partition("#")[0]
        if self._browser_only_site(url):
            failure = PageError("The site admits browsers only.", "the site admits browsers only")
            return Miss(failure, Obstacle.PLAIN_REFUSED)
        for rule in self._rules:
            if match := rule.pattern.fullmatch(url):
                return await _by_rule(rule, match)
        return None

    def covers(self, url: str) -> bool:
        return any(rule.pattern.fullmatch(url.partition("#")[0]) for rule in self._rules)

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


async def _by_rule(rule: Rule, match: re.Match[str]) -> Outcome:
    failure: LookupFailure = ServiceError("The site did not answer in time.", "no answer in time")
    try:
        with anyio.move_on_after(patience(_RULE_SECONDS)):
            return await rule.read(match)
    except NothingToRead as gone:
        return Miss.of(gone)
    except LookupFailure as error:
        failure = error
    caveat = f"Could not read {rule.subject} ({failure.brief})."
    return Miss(failure, Obstacle.UNAVAILABLE, caveats=(caveat,))
