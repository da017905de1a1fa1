"""Pages that may stand in place of the content. Their text is given, with what they may be."""

import re
from collections.abc import Mapping
from itertools import islice

from browser_lookup.document.content import Content
from browser_lookup.extract.metadata import title_of
from browser_lookup.extract.tree import Element, ancestors, opening_of
from browser_lookup.read.markup import wall_words as words
from browser_lookup.read.markup.lines import PageLine, has_more_than, lines_of, size_of
from browser_lookup.read.markup.walls import TYPING_FIELDS, Wall
from browser_lookup.text.languages import detect_language, stop_words
from browser_lookup.text.numbers import has_price
from browser_lookup.text.terms import fold, key_terms

_A_SCREEN = 700
"""UTF-8 bytes. Bot checks and waiting rooms say no more than this."""
_A_TEASER = 4000
_A_LEAD = 2000
_A_PLEA = 300
_A_PHRASE = 25
"""Characters."""
_A_STEM = 4
_A_MENU = 3
_SAMPLE = 30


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
_POP_UPS = "dialog, [role=dialog], [class*=modal i], [class*=popup i]"
_NOT_FREE = re.compile(
    r'"isAccessibleForFree"\s*:\s*"?(?:https?://schema\.org/)?false', re.IGNORECASE
)


def suspect(
    root: Element, content: Content, headers: Mapping[str, str], *, polls: bool
) -> Wall | None:
    """For a page with little main content. `polls` says that it asks to be loaded again."""
    lines = list(lines_of(content.blocks))
    if size_of(lines) < _A_SCREEN:
        title = title_of(root)
        text = "\n".join([title, *(line.text for line in lines)])
        # A stand-in asks not to be taken for the page, by search engines or by caches.
        is_unlisted = root.css_first("meta[content*=noindex i]") is not None
        sets_cookie = "set-cookie" in headers
        is_passing = is_unlisted or (sets_cookie and "no-store" in headers.get("cache-control", ""))
        if root.css_first(_QUEUE_MARKS) or words.QUEUE.search(text):
            return Wall.QUEUE
        if root.css_first(_CHECK_MARKS) and not root.css_first(TYPING_FIELDS):
            return Wall.BOT
        if "retry-after" in headers or (polls and (is_unlisted or sets_cookie)):
            return Wall.QUEUE
        if is_passing or not _leads_into_site(root):
            if title.endswith(("…", "...")):
                return Wall.BOT
            if _speaks_like_a_check(title, lines, is_passing=is_passing):
                return Wall.CHECK_OR_QUEUE
    return Wall.PAYWALL if is_teaser(root, content) else None


def _leads_into_site(root: Element) -> bool:
    """A gatekeeper's page is a dead end, or links only to its maker."""
    links = (link.attrs.sget("href") for link in root.css("a[href]")[: 5 * _SAMPLE])
    return len({link for link in links if link[:1] != "#" and ":" not in link}) >= _A_MENU


def _speaks_like_a_check(title: str, lines: list[PageLine], *, is_passing: bool) -> bool:
    """Two signs are needed, since any page may touch on one of a check's topics."""
    names = " ".join([title, *(line.text for line in lines if line.level)])
    said = " ".join(line.text for line in lines if not line.level)
    topics = sum(bool(topic.search(f"{names} {said}")) for topic in words.CHECK_TOPICS)
    if not (signs := topics + is_passing):
        return False
    if _is_english(said):
        return signs > 1 and (is_passing or bool(words.YOU_OR_WE.search(said)))
    # We have fewer of another language's words. But a real page speaks of what its title names.
    return signs > 1 or not any(term[:_A_STEM] in fold(said) for term in key_terms(names))


def _is_english(text: str) -> bool:
    tokens = fold(text).split()
    seems_so = sum(token in stop_words("en") for token in tokens) >= len(tokens) / 6
    return (detect_language(text) or ("en" if seems_so else "")) == "en"


def is_teaser(root: Element, content: Content) -> bool:
    """Many sites mark an article as paid and send all of it, so a long one is taken as whole."""
    if has_more_than(_A_TEASER, content.blocks):
        return False
    data = (script.text() for script in root.css("script[type*='ld+json' i]"))
    marks = root.css(_PAYWALL_MARKS)[:_SAMPLE]
    if not all(map(_is_menu_entry, marks)) or any(map(_NOT_FREE.search, data)):
        return True
    lines = list(lines_of(content.blocks))
    last = lines[-5:]
    prose = [line.text for line in last if len(line.text) > _A_PHRASE and not line.is_listed]
    if prose and len(prose[-1]) < _A_PLEA // 2 and words.SUBSCRIBERS.search(prose[-1]):
        return True
    pleas = _pleas(root, [*last, *lines_of(content.margins)])
    cut = [line.text for line in lines if line.is_long and line.text.endswith(("…", "..."))]
    fades = cut and cut == prose[-1:] and not has_more_than(_A_LEAD, content.blocks)
    if fades and any(map(words.SUBSCRIBING.search, pleas)):
        return True
    return any(
        has_price(plea) or words.SUBSCRIBING.search(" ".join(pleas[max(at - 1, 0) : at + 2]))
        for at, plea in enumerate(pleas)
        if words.READING_ON.search(plea)
    )


def _is_menu_entry(mark: Element) -> bool:
    """Such as the link to log in, or a part of it, which a paid site has on its free pages too."""
    return any(
        box.css_first("a") and len(opening_of(box, _A_PHRASE)) < _A_PHRASE
        for box in (mark, *islice(ancestors(mark), 3))
    )


def _pleas(root: Element, lines: list[PageLine]) -> list[str]:
    """A plea in a box that lies over the page hides the text from people, and leaves it to us."""
    boxes = (opening_of(box, _A_SCREEN) for box in root.css(_POP_UPS)[:_SAMPLE])
    on_top = " ".join(text for text in boxes if len(text) < _A_SCREEN)
    return [line.text for line in lines if len(line.text) < _A_PLEA and line.text not in on_top]
