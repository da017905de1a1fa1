"""Pages that stand in place of the content: bot checks, logins, consent forms and error pages.

An article can mention any of these, so words count only where the page says little else.
"""

import re
from enum import Enum
from typing import NamedTuple
from urllib.parse import urlsplit

from browser_lookup.document.blocks import plain_text
from browser_lookup.document.content import Content
from browser_lookup.extract.metadata import title_of
from browser_lookup.extract.tree import Element, text_of
from browser_lookup.extract.visibility import is_aside, is_hidden
from browser_lookup.read.markup import wall_words as words
from browser_lookup.read.markup.lines import lines_of, size_of


class Wall(Enum):
    BOT = "a bot check"
    LOGIN = "a login wall"
    CONSENT = "a cookie consent wall"
    ERROR = "an error page"
    CHECK_OR_QUEUE = "a bot check or a waiting room"
    QUEUE = "a waiting room"
    PAYWALL = "a teaser above a paywall"


class Verdict(NamedTuple):
    wall: Wall | None = None
    is_sure: bool = False


_A_SENTENCE = 100
_FEW_WORDS = 400
_A_NOTICE = 1500
"""Sizes of text, in UTF-8 bytes."""

_NAME_SEPARATOR = re.compile(r"\s[|·•–—-]\s|:\s|[!|]")
_CHALLENGES = (
    "#challenge-form, #challenge-error-text, #cf-error-details, #px-captcha, #anubis_challenge,"
    " #sec-if-cpt-container, [name=js_challenge], [class^=anomaly-modal],"
    " [data-testid=anomaly-modal], [src*='captcha-delivery.com'],"
    " iframe[src*=_Incapsula_Resource], #turnstile-widget:not(form *)"
)
_CAPTCHAS = "div.g-recaptcha, div.h-captcha, div.cf-turnstile"
TYPING_FIELDS = "input:not([type=hidden], [type=submit]), textarea:not([name*=-response])"


class _Page:
    def __init__(self, root: Element, url: str, content: Content) -> None:
        self.root, self.url, self.lines = root, url, list(lines_of(content.blocks))
        self.text = "\n".join(line.text for line in self.lines)
        self.size = size_of(self.lines)
        self.statements = [line for line in self.lines if line.is_statement]
        self.said = "\n".join(line.text for line in self.statements)
        titles = [title_of(root) or content.metadata.title]
        titles += [line.text for line in self.lines if line.level in (1, 2)][:1]
        heading = root.css_first("h1")
        if heading and (name := text_of(heading)[:300]) in plain_text(content.margins):
            titles.append(name)
        self._names = [
            name.strip(" .…!?") for title in titles for name in _NAME_SEPARATOR.split(title)
        ]

    def has(self, selector: str) -> bool:
        return self.root.css_first(selector) is not None

    def has_challenge(self) -> bool:
        scripts = (script.text() for script in self.root.css("script"))
        return self.has(_CHALLENGES) or any("window._cf_chl_opt" in code for code in scripts)

    def is_named(self, name: re.Pattern[str]) -> bool:
        # A reference page on "404 Not Found" has an example; the error page itself has none.
        return any(map(name.fullmatch, self._names)) and not self.has("pre > code")

    def says_only(self, topic: re.Pattern[str]) -> bool:
        """Whether all that is on another subject is a few headings and labels."""
        others = [line for line in self.lines if not topic.search(line.text)]
        return size_of(others) < _FEW_WORDS and not any(line.is_statement for line in others)


def find_wall(root: Element, url: str, content: Content, *, has_more: bool = False) -> Verdict:
    """For a page with little main content. `has_more` says that scripts may add to it."""
    page = _Page(root, url, content)
    for wall, is_it in (
        (Wall.BOT, _is_bot_check),
        (Wall.ERROR, _is_error),
        (Wall.LOGIN, lambda page: _is_login(page, has_more)),
        (Wall.CONSENT, _is_consent_form),
    ):
        if is_it(page):
            return Verdict(wall, is_sure=True)
    if page.size < _FEW_WORDS and page.is_named(words.REFUSAL_NAME):
        return Verdict(Wall.BOT if words.BOT_TOPIC.search(page.said) else None)
    is_named = page.is_named(words.MISSING_NAME) or page.is_named(words.FAULT_NAME)
    return Verdict(Wall.ERROR if is_named and size_of(page.statements) < _FEW_WORDS else None)


def is_consent_host(url: str) -> bool:
    """The forms on such a host can be as long as an article."""
    return bool(words.CONSENT_HOST.match(urlsplit(url).netloc))


def _is_bot_check(page: _Page) -> bool:
    is_check = page.is_named(words.BOT_NAME)
    is_named = page.size < _A_NOTICE and (is_check or page.is_named(words.REFUSAL_NAME))
    # A captcha that guards no form guards the page, in whatever language.
    is_guarded = page.size < _A_NOTICE and page.has(_CAPTCHAS) and not page.has(TYPING_FIELDS)
    if words.BOT_DEMAND.search(page.text):
        return bool(page.size < _FEW_WORDS or is_named or is_guarded or page.has_challenge())
    if page.size >= _A_NOTICE:
        return False
    if page.has_challenge() or (is_named and page.has("meta[content*=noindex]")):
        return True
    if page.size >= _FEW_WORDS:
        return False
    is_on_topic = "." not in page.said or (is_check and words.BOT_TOPIC.search(page.said))
    return bool(is_guarded or (is_named and is_on_topic))


def _is_error(page: _Page) -> bool:
    apologises = any(
        words.ERROR_DEMAND.search(line.text) for line in page.lines if not line.is_listed
    )
    if page.size < _A_NOTICE and page.is_named(words.MISSING_NAME):
        return apologises or size_of(page.statements) < _A_SENTENCE
    if page.size < _A_NOTICE and page.is_named(words.FAULT_NAME):
        return apologises or not page.statements
    return apologises and page.size < _FEW_WORDS and len(page.statements) <= 2


def _is_login(page: _Page, has_more: bool) -> bool:
    is_named = words.LOGIN_PATH.search(urlsplit(page.url).path) or (
        page.is_named(words.LOGIN_NAME) and size_of(page.statements) < 2 * _FEW_WORDS
    )
    demands = words.LOGIN_DEMAND.search(page.text)
    fields = _login_fields(page.root)
    if is_named and "password" in fields:
        return True
    if (
        demands
        and page.says_only(words.LOGIN_DEMAND)
        and size_of(page.statements) < _FEW_WORDS // 2
    ):
        return True
    if page.size >= _FEW_WORDS:
        return False
    if is_named:
        return bool(demands) or "email" in fields
    is_undecided = has_more and not page.statements
    return "password" in fields and not is_undecided and page.says_only(words.LOGIN_TOPIC)


def _is_consent_form(page: _Page) -> bool:
    is_all_about_it = (
        page.size < _A_NOTICE
        and words.CONSENT_DEMAND.search(page.said)
        and page.says_only(words.CONSENT_TOPIC)
    )
    if page.is_named(words.POLICY_NAME):
        return False
    if not (is_consent_host(page.url) or page.is_named(words.CONSENT_NAME) or is_all_about_it):
        return False
    return any(
        words.ACCEPT.search(f"{control.attrs.sget('value')} {text_of(control)[:100]}")
        for control in page.root.css("button, input, a")[:200]
    )


def _login_fields(root: Element) -> set[str]:
    """Their types. Many sites keep a login form on every page, hidden or off to the side."""
    fields = root.css("input[type=password i], input[type=email i]")[:10]
    shown = (field for field in fields if not (is_aside(field) or is_hidden(field)))
    return {field.attrs.sget("type").lower() for field in shown}
