"""Signs in a page's markup that its text is only a part: a next page, frames, placeholders."""

import re
from dataclasses import dataclass
from itertools import islice
from urllib.parse import unquote, urlsplit

from browser_lookup import profiles
from browser_lookup.document.content import Content
from browser_lookup.extract.links import Resolve, resolver_for
from browser_lookup.extract.tree import Element, ancestors, names_of, opening_of
from browser_lookup.extract.visibility import is_aside, is_hidden
from browser_lookup.net.cross_host import is_within
from browser_lookup.net.urls import host_of
from browser_lookup.read.markup.lines import PageLine, lines_of
from browser_lookup.read.markup.shells import TEMPLATE_SLOT, has_scripts, says_loading
from browser_lookup.text.numbers import has_price

_SAMPLE = 200
"""How many links, or lines of text, are looked at."""

_PAGE_LINK = re.compile(r"(?i:pag)|p=|2(?:/|\.html)?$")
_PAGE_NUMBER = re.compile(
    r"[?&/_-](?:page?d?|pg|p|pagina|seite)[=/_-]?(\d{1,4})(?![\w%])"
    r"|[/_-](\d{1,2})(?=(?:\.html?|/)?$)",
    re.IGNORECASE,
)
_NOT_TEXT = re.compile(
    r"(?<![a-z])(?:ads?|adv|advert\w*|banner|sponsor\w*|like|likebox|share|follow|btn|button|social"
    r"|plugins|widgets?|newsletters?|subscribe|sign-?up|login|modal|popup|terms|privacy"
    r"|consent|cookie|pixel|track\w*|chat|search|footer"
    r"|comments?|forms?|scripts?|\w?auth|maps?|audio|podcast|autoplay)"
    r"(?![a-z])|captcha|sidebar|video|player|youtu|vimeo",
    re.IGNORECASE,
)
_SMALLEST_FRAME = 100
_LARGEST_BADGE = 350
"""Pixels. Sign-up boxes and ratings come from elsewhere, in a nameless frame that is fixed."""
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z][a-z])")
_SIDE = re.compile(r"(?<![\w-])(?:width|height)\s*[:=]\s*(\d{1,5})(?:px|(?![\w%.]))")
_UNFILLED = re.compile(
    rf"{TEMPLATE_SLOT.pattern}"
    r"|[$€£¥] ?(?:0[.,]00|--|NaN)(?![\d.,]?\d)|(?<![\d.,])(?:0[.,]00|--) ?[€£$]"
    r"|^[^:]{1,30}(?<!\d): (?:--|\.\.\.|…|undefined|NaN)$"
)
_SIGN_OF_UNFILLED = re.compile(r"\{\{|00|--|NaN|: [.…u]")  # far quicker to rule out
_ZERO = re.compile(r"[$€£+]?(?<![\d.,])0(?:\.0)?(?![.,]?\d)[+%kKM]?")
_COUNTER_END = re.compile(
    r"data-(?:\w+-)?(?:count(?:er|to)?|end|to|target|number|value|stop|final)=0*[1-9][\d.,]*"
)
_SELF_FILLING = (
    "[src]:is(turbo-frame, include-fragment):not(details *),"
    " [hx-get]:is([hx-trigger*=load], [hx-trigger*=revealed], [hx-trigger*=intersect])"
)
_A_LABEL = 40
_PRICES = "span[id], b[id], strong[id], td[id], [class*=price i], [itemprop=price]"
_SLOTS = "[id]:empty:is(span, b, strong, td), output:empty"


@dataclass(frozen=True, slots=True)
class Gaps:
    next_page: str = ""
    frames: tuple[str, ...] = ()
    """Those that may hold content, and whose text is not in the page."""
    placeholder: str = ""
    """The first text that a script would replace."""
    fetches_part: bool = False
    """It has an empty box that asks, in its markup, to be filled from another address."""


def find_gaps(root: Element, url: str, content: Content, *, rendered: bool) -> Gaps:
    resolve = resolver_for(root, url)
    always = _next_page(root, url, resolve), _frames(root, resolve)
    if rendered:
        return Gaps(*always)
    return Gaps(*always, _placeholder(root, content), _fetches_part(root))


def _next_page(root: Element, url: str, resolve: Resolve) -> str:
    """Of this very text or list. `rel=next` also leads to another chapter, or another post."""
    stem, number = _numbered(url)
    for link in root.css("[rel~=next i]")[:5]:
        target = resolve(link.attrs.sget("href"))
        is_by_query = urlsplit(target).query and urlsplit(target)[:3] == urlsplit(url)[:3]
        if target and (is_by_query or _numbered(target)[1] == number + 1):
            return target
    for link in root.css(f"a[href*='{number + 1}']")[-5 * _SAMPLE :]:
        if _PAGE_LINK.search(href := link.attrs.sget("href")):
            target = resolve(href)
            # A number at the end of a path may as well be the next item's.
            is_paged = not _PAGE_NUMBER.search(url) or opening_of(link, 10) == str(number + 1)
            if _numbered(target) == (stem, number + 1) and (is_paged or "pag" in href.lower()):
                return target
    return ""


def _numbered(url: str) -> tuple[str, int]:
    """The address without its page number, and that number."""
    address = unquote(url.partition("://")[2].partition("#")[0])
    found = _PAGE_NUMBER.search(address)
    stem = address.replace(found[0], "", 1) if found else address
    return re.sub(r"\.html?|\W", "", stem), int(found[1] or found[2]) if found else 1


def _frames(root: Element, resolve: Resolve) -> tuple[str, ...]:
    targets = (
        resolve(frame.attrs.sget("data-src") or frame.attrs.sget("src") or frame.attrs.sget("data"))
        for frame in root.css("iframe, embed[src*='.pdf' i], object[data*='.pdf' i]")[:30]
        if _may_hold_text(frame)
    )
    trackers = profiles.load("chromium")["trackers"]
    web = (target for target in targets if target.startswith(("http://", "https://")))
    return tuple(dict.fromkeys(one for one in web if not is_within(host_of(one), trackers)))


def _may_hold_text(frame: Element) -> bool:
    # "allow-forms" in a sandbox says nothing of what the frame holds.
    pairs = (pair for pair in frame.attributes.items() if pair[0] != "sandbox")
    described = " ".join(f"{name}={(value or '')[:300]}" for name, value in pairs)
    is_badge = frame.attrs.sget("scrolling") == "no" and not frame.attrs.sget("title")
    smallest = _LARGEST_BADGE if is_badge and "//" in described else _SMALLEST_FRAME
    if any(int(side) < smallest for side in _SIDE.findall(described)):
        return False
    around = [box for box in islice(ancestors(frame), 2) if box.tag not in ("body", "html")]
    if not around and list(frame.attributes) == ["src"] and "//" in described:
        return False  # a script's messenger: nobody sized it or gave it a place
    names = (_HUMP.sub(" ", names_of(box)) for box in (frame, *around))
    is_named_otherwise = _NOT_TEXT.search(" ".join([described, *names]))
    return not (is_named_otherwise or is_aside(frame) or is_hidden(frame))


def _placeholder(root: Element, content: Content) -> str:
    lines = [line for line in islice(lines_of(content.blocks), _SAMPLE) if not line.is_code]
    texts = [line.text for line in lines]
    found = next(filter(None, map(_unfilled, lines)), "") or _empty_slot(root, texts)
    if not found and _has_counter(root, texts):
        return "0" * has_scripts(root)
    if not (found and has_scripts(root)):
        return ""
    # An example is meant as it stands, and a basket's total or a control is not the page's text.
    if any(found in opening_of(box, 300) for box in root.css("code, a, button")[: 5 * _SAMPLE]):
        return ""
    # Among real prices a zero is meant, unless it stands where a script could find it.
    if has_price(found) and any(has_price(text.replace(found, "")) for text in texts):
        return found * any(opening_of(slot, 20) == found for slot in root.css(_PRICES)[:_SAMPLE])
    return found


def _unfilled(line: PageLine) -> str:
    if says_loading(line.text):  # a list of a mover's services has "Loading" too
        return "" if line.is_listed and line.text.isalpha() else line.text
    may_be = len(line.text) < 200 and _SIGN_OF_UNFILLED.search(line.text)
    found = _UNFILLED.search(line.text) if may_be else None
    return found[0] if found else ""


def _has_counter(root: Element, lines: list[str]) -> bool:
    """A zero that a script counts up, to the number in one of its attributes."""
    if not any("0" in line and len(line) < 100 and _ZERO.search(line) for line in lines):
        return False
    texts = (node for node in root.traverse(include_text=True) if node.is_text_node)
    zeros = (node.parent for node in texts if _ZERO.fullmatch((node.text_content or "").strip()))
    return any(
        _COUNTER_END.fullmatch(f"{name}={value}") and not is_aside(zero)
        for zero in islice(filter(None, zeros), _SAMPLE)
        for name, value in zero.attributes.items()
    )


def _fetches_part(root: Element) -> bool:
    boxes = (b for b in root.css(_SELF_FILLING)[:30] if len(opening_of(b, _A_LABEL)) < _A_LABEL)
    return any(map(_may_hold_text, boxes)) and has_scripts(root)


def _empty_slot(root: Element, lines: list[str]) -> str:
    """A label in the content, and after it an element that waits for the value."""
    labels = {line for line in lines if line.endswith((":", "：", "$", "€", "£"))}
    for slot in root.css(_SLOTS)[:_SAMPLE] if labels else ():
        label = opening_of(slot.parent, 60) if slot.parent and slot.prev else ""
        if label in labels:
            return label
    return ""
