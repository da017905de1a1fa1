"""An HTML page's content, together with what stands in the way of it."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace

from browser_lookup.document.blocks import plain_text
from browser_lookup.document.content import Content
from browser_lookup.errors import BadInput
from browser_lookup.extract import extract, parse
from browser_lookup.extract.tree import Element, ancestors
from browser_lookup.net.urls import page_address, resolve_url
from browser_lookup.read.lines import has_more_than
from browser_lookup.read.shells import has_empty_main, is_placeholder, is_shell
from browser_lookup.read.walls import Wall, find_wall, is_consent_host

_CLEARLY_CONTENT = 2500
"""A page with this many characters of main content is no wall."""
_REFRESH = re.compile(
    r"""\s*(\d{1,6})[\d.]*\s*[;,]\s*(?:url\s*=\s*)?['"]?([^'"]+)""", re.IGNORECASE
)
_LONGEST_FORWARD_DELAY = 10
_FORWARDING_NOTICE = 400


@dataclass(frozen=True, slots=True)
class Markup:
    content: Content
    wall: Wall | None = None
    is_shell: bool = False
    is_blank: bool = False
    """No text, or only a placeholder such as "Loading…"."""
    forward: str = ""
    """Where the content really is: an AMP page's original, or the target of a refresh."""
    is_notice: bool = False
    """The page does nothing but forward, so it is no fallback for its target."""


def read_markup(html: str, url: str, *, rendered: bool = False, refresh: str = "") -> Markup:
    """`refresh` is the header of that name."""
    root = parse(html)
    content, original = extract(root, url, rendered=rendered), _amp_original(root, url)
    if has_more_than(_CLEARLY_CONTENT, content.blocks) and not is_consent_host(url):
        is_hollow = has_empty_main(root) and is_shell(root, content)
        return Markup(content, is_shell=is_hollow, forward=original)
    if not plain_text(content.blocks).strip():
        content = replace(content, blocks=content.margins, margins=())
    is_brief = not has_more_than(_FORWARDING_NOTICE, content.blocks)
    # A page that has something to say, and waits before it moves on, is meant to be read.
    target = _refresh_target(root, url, refresh, _LONGEST_FORWARD_DELAY if is_brief else 0)
    has_more = is_shell(root, content)
    return Markup(
        content,
        wall=find_wall(root, url, content, has_more=has_more),
        is_shell=has_more,
        is_blank=is_placeholder(content),
        forward=target or original,
        is_notice=bool(target) and is_brief,
    )


def says_nothing(content: Content) -> bool:
    """Whether a page that somebody else has turned into text is a placeholder or a wall."""
    if has_more_than(_CLEARLY_CONTENT, content.blocks):
        return False
    return is_placeholder(content) or find_wall(parse(""), "", content) is not None


def _amp_original(root: Element, url: str) -> str:
    is_amp = "amp" in root.attributes or "⚡" in root.attributes
    link = root.css_first("link[rel~=canonical i]") if is_amp else None
    return _elsewhere(url, link.attrs.sget("href")) if link else ""


def _refresh_target(root: Element, url: str, header: str, longest_delay: int) -> str:
    in_markup = (
        meta.attrs.sget("content")
        for meta in root.css("meta[http-equiv*=refresh i]")[:5]
        if all(box.tag != "noscript" for box in ancestors(meta))
    )
    for refresh in map(_REFRESH.match, (header, *in_markup)):
        if refresh and int(refresh[1]) <= longest_delay:
            return _elsewhere(url, refresh[2])
    return ""


def _elsewhere(url: str, reference: str) -> str:
    with suppress(BadInput):
        target = resolve_url(url, reference.strip())
        if page_address(target) != page_address(url):
            return target
    return ""
