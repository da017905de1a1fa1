"""Pages that stand in place of the content: bot checks, logins, consent forms and error pages.

An article can mention any of these, so words count only where the page says little else.
"""

import re
from enum import Enum
from itertools import islice
from urllib.parse import urlsplit

from lxml import etree

from browser_lookup.document.content import Content
from browser_lookup.extract.styles import style_hides
from browser_lookup.extract.tree import Element, raw_text, text_of
from browser_lookup.read import wall_words as words


class Wall(Enum):
    BOT = "a bot check"
    LOGIN = "a login wall"
    CONSENT = "a cookie consent wall"
    ERROR = "an error page"


_FEW_WORDS = 400
_A_NOTICE = 1500
"""Sizes of text, in UTF-8 bytes."""

_NAME_SEPARATOR = re.compile(r"\s[|·•–—-]\s|:\s|[!|]")
_HEADING = re.compile(r"^#{1,2} (.+)", re.MULTILINE)
# Not a heading or a label, but a long line, a sentence, a price, or a row with a figure.
_STATEMENT = re.compile(r"(?!#|.*©)(?:.{61}|.*[.。]\s*$|[-|] .*\d|.*(?:[$€£¥₩] ?\d|\d ?€))")
_CHALLENGES = etree.XPath(
    "//*[@id='challenge-form' or @id='challenge-error-text' or @id='cf-error-details'"
    " or @id='px-captcha' or @id='anubis_challenge' or @id='sec-if-cpt-container'"
    " or @name='js_challenge' or starts-with(@class, 'anomaly-modal')"
    " or @data-testid='anomaly-modal' or contains(@src, 'captcha-delivery.com')"
    " or (self::script and contains(., 'window._cf_chl_opt'))"
    " or (self::iframe and contains(@src, '_Incapsula_Resource'))"
    " or (@id='turnstile-widget' and not(ancestor::form))]"
)
_CAPTCHAS = etree.XPath(
    "//div[@class='g-recaptcha' or @class='h-captcha' or @class='cf-turnstile']"
)
_NOINDEX = etree.XPath("//meta[contains(@content, 'noindex')]")
_TYPING_FIELDS = etree.XPath(
    "//input[not(@type='hidden' or @type='submit')] | //textarea[not(contains(@name, '-response'))]"
)


class _Page:
    def __init__(self, root: Element, url: str, content: Content) -> None:
        self.root, self.url, self.text = root, url, content.markdown
        self.size = _size(self.text)
        self.statements = list(filter(_STATEMENT.match, self.text.splitlines()))
        self.said = "\n".join(self.statements)
        titles = [" ".join((root.findtext(".//title") or "")[:300].split())]
        titles += _HEADING.findall(self.text)[:1]
        heading = root.find(".//h1")
        if heading is not None and (name := text_of(heading)[:300]) in content.remainder:
            titles.append(name)
        self._names = [
            name.strip(" .…!?") for title in titles for name in _NAME_SEPARATOR.split(title)
        ]

    def is_named(self, name: re.Pattern[str]) -> bool:
        # A reference page on "404 Not Found" has an example; the error page itself has none.
        return any(map(name.fullmatch, self._names)) and self.root.find(".//pre/code") is None

    def says_only(self, topic: re.Pattern[str]) -> bool:
        """Whether all that is on another subject is a few headings and labels."""
        others = [line for line in self.text.splitlines() if not topic.search(line)]
        return _size("".join(others)) < _FEW_WORDS and not any(map(_STATEMENT.match, others))


def find_wall(root: Element, url: str, content: Content, *, has_more: bool = False) -> Wall | None:
    """For a page with little main content. `has_more` says that scripts may add to it."""
    page = _Page(root, url, content)
    if _is_bot_check(page):
        return Wall.BOT
    if _is_error(page):
        return Wall.ERROR
    if _is_login(page, has_more):
        return Wall.LOGIN
    return Wall.CONSENT if _is_consent_form(page) else None


def is_consent_host(url: str) -> bool:
    """The forms on such a host can be as long as an article."""
    return bool(words.CONSENT_HOST.match(urlsplit(url).netloc))


def is_wall_text(content: Content) -> bool:
    """For a page that somebody else has already turned into text."""
    if _size(content.markdown) >= _A_NOTICE:
        return False
    root = etree.Element("html")
    etree.SubElement(root, "title").text = "".join(filter(str.isprintable, content.metadata.title))
    return find_wall(root, "", content) is not None


def _is_bot_check(page: _Page) -> bool:
    is_named = page.size < _A_NOTICE and page.is_named(words.BOT_NAME)
    # A captcha that guards no form guards the page, in whatever language.
    is_guarded = page.size < _A_NOTICE and _CAPTCHAS(page.root) and not _TYPING_FIELDS(page.root)
    if words.BOT_DEMAND.search(page.text):
        return bool(page.size < _FEW_WORDS or is_named or is_guarded or _CHALLENGES(page.root))
    if page.size >= _A_NOTICE:
        return False
    if _CHALLENGES(page.root) or (is_named and _NOINDEX(page.root)):
        return True
    if page.size >= _FEW_WORDS:
        return False
    is_on_topic = "." not in page.said or words.BOT_TOPIC.search(page.said)
    return bool(is_guarded or (is_named and is_on_topic))


def _is_error(page: _Page) -> bool:
    lines = (line.lstrip("# ") for line in page.text.splitlines() if not line.startswith("- "))
    apologises = any(map(words.ERROR_DEMAND.search, lines))
    if page.size < _A_NOTICE and page.is_named(words.ERROR_NAME):
        return apologises or _size(page.said) < _FEW_WORDS
    return apologises and page.size < _FEW_WORDS and len(page.statements) <= 2


def _is_login(page: _Page, has_more: bool) -> bool:
    is_named = words.LOGIN_PATH.search(urlsplit(page.url).path) or (
        page.is_named(words.LOGIN_NAME) and _size(page.said) < 2 * _FEW_WORDS
    )
    demands = words.LOGIN_DEMAND.search(page.text)
    fields = _login_fields(page.root)
    if is_named and "password" in fields:
        return True
    if demands and page.says_only(words.LOGIN_DEMAND) and _size(page.said) < _FEW_WORDS // 2:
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
        words.ACCEPT.search(f"{control.get('value', '')} {raw_text(control)[:100]}")
        for control in islice(page.root.iter("button", "input", "a"), 200)
    )


def _login_fields(root: Element) -> set[str]:
    """Their types. Many sites keep a login form on every page, hidden or off to the side."""
    typed = ((field.get("type", "").lower(), field) for field in root.iter("input"))
    fields = islice((pair for pair in typed if pair[0] in ("password", "email")), 10)
    return {kind for kind, field in fields if not any(map(_is_aside, field.iterancestors()))}


def _is_aside(box: Element) -> bool:
    return (
        box.tag in ("header", "footer", "nav", "aside", "dialog", "template")
        or "hidden" in box.attrib
        or style_hides(box.get("style", ""))
    )


def _size(text: str) -> int:
    return len(text.encode())
