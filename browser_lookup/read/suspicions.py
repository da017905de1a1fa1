"""Pages that may stand in place of the content. Their text is given, with what they may be."""

import re
from collections.abc import Mapping

from browser_lookup.document.content import Content
from browser_lookup.extract.tree import Element, text_of
from browser_lookup.read import wall_words as words
from browser_lookup.read.lines import PageLine, has_more_than, lines_of, size_of
from browser_lookup.read.walls import TYPING_FIELDS, Wall
from browser_lookup.text.dates import find_dates
from browser_lookup.text.languages import detect_language, stop_words
from browser_lookup.text.numbers import has_price
from browser_lookup.text.terms import fold

_A_SCREEN = 700
"""UTF-8 bytes. Bot checks and waiting rooms say no more than this."""
_A_TEASER = 4000
"""Characters."""
_A_PLEA = 300
_A_PHRASE = 25


def _marked(*names: str) -> str:
    attributes = ("id", "class", "src", "action")
    return ", ".join(f"[{attribute}*={name} i]" for attribute in attributes for name in names)


_CHECK_MARKS = _marked("captcha", "turnstile", "challenge-platform") + ", form[action*=challenge i]"
_QUEUE_MARKS = _marked("queue-it", "queueit", "waitingroom", "waiting-room", "waiting_room")
_PAYWALL_MARKS = (
    "[class*=paywall i]:not(html, body, [class*=no-paywall i], [class*=nopaywall i]),"
    " [id*=paywall i]:not(script, style, link), [class*=regwall i],"
    " meta[property$=content_tier][content=locked i],"
    " [itemprop=isAccessibleForFree][content=false i]"
)
_NOT_FREE = re.compile(
    r'"isAccessibleForFree"\s*:\s*"?(?:https?://schema\.org/)?false', re.IGNORECASE
)


def suspect(
    root: Element, content: Content, headers: Mapping[str, str], *, polls: bool
) -> Wall | None:
    """For a page with little main content. `polls` says that it asks to be loaded again."""
    lines = list(lines_of(content.blocks))
    if size_of(lines) < _A_SCREEN:
        title = text_of(element) if (element := root.css_first("title")) else ""
        text = "\n".join([title, *(line.text for line in lines)])
        is_unlisted = root.css_first("meta[content*=noindex i]") is not None
        if root.css_first(_QUEUE_MARKS) or words.QUEUE.search(text):
            return Wall.QUEUE
        if (
            (root.css_first(_CHECK_MARKS) and not root.css_first(TYPING_FIELDS))
            or words.PROVING.search(text)
            or title.endswith(("…", "..."))
        ):
            return Wall.BOT
        if "retry-after" in headers or (polls and (is_unlisted or "set-cookie" in headers)):
            return Wall.QUEUE
    if is_teaser(root, content):
        return Wall.PAYWALL
    return Wall.UNKNOWN if _is_beyond_our_words(lines, content) else None


def _is_beyond_our_words(lines: list[PageLine], content: Content) -> bool:
    """A few sentences and nothing else, with no date or price, in a language other than English.

    No list of phrases covers them all, whereas the reader can tell at a glance.
    """
    if size_of(lines) >= _A_SCREEN or has_more_than(_A_SCREEN, content.margins):
        return False
    said = " ".join(line.text for line in lines if not line.level and "©" not in line.text)
    is_plain = not any(line.is_listed or line.is_code for line in lines)
    if not is_plain or len(said.encode()) < _A_PHRASE or find_dates(said) or has_price(said):
        return False
    if language := detect_language(said):
        return language != "en"
    tokens = fold(said).split()
    return sum(token in stop_words("en") for token in tokens) < len(tokens) / 6


def is_teaser(root: Element, content: Content) -> bool:
    """Many sites mark an article as paid and send all of it, so a long one is taken as whole."""
    if has_more_than(_A_TEASER, content.blocks):
        return False
    data = (script.text() for script in root.css("script[type*='ld+json' i]"))
    if root.css_first(_PAYWALL_MARKS) or any(map(_NOT_FREE.search, data)):
        return True
    # Selection takes the plea for furniture as often as not.
    last = list(lines_of(content.blocks))[-5:]
    pleas = [line.text for line in (*last, *lines_of(content.margins)) if len(line.text) < _A_PLEA]
    prose = [line.text for line in last if len(line.text) > _A_PHRASE and not line.is_listed]
    fades = (
        prose
        and prose[-1].endswith(("…", "..."))
        and not any(line.endswith(("…", "...")) for line in prose[:-1])
    )
    if fades and any(map(words.SUBSCRIBING.search, pleas)):
        return True
    if prose and len(prose[-1]) < _A_PLEA // 2 and words.SUBSCRIBERS.search(prose[-1]):
        return True
    return any(
        has_price(plea) or words.SUBSCRIBING.search(" ".join(pleas[max(at - 1, 0) : at + 2]))
        for at, plea in enumerate(pleas)
        if words.READING_ON.search(plea)
    )
