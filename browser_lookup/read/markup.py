"""An HTML page's content, together with what stands in the way of it."""

import re
from contextlib import suppress
from dataclasses import dataclass, replace
from urllib.parse import urldefrag

from browser_lookup.document.content import Content
from browser_lookup.errors import BadInput
from browser_lookup.extract import extract, extract_tree, parse
from browser_lookup.extract.tree import Element
from browser_lookup.net.urls import resolve_url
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


def read_markup(html: str, url: str, *, links: bool = False, refresh: str = "") -> Markup:
    """`refresh` is the header of that name."""
    root = parse(html)
    original = _amp_original(root, url)
    is_hollow = has_empty_main(root)
    markup = Markup(extract_tree(root, url), forward=original)
    if len(markup.content.markdown) < _CLEARLY_CONTENT or is_consent_host(url):
        markup = _examine(markup, parse(html), url, refresh)  # extraction changed the first tree
    elif is_hollow:
        markup = replace(markup, is_shell=is_shell(parse(html), markup.content))
    # Link targets would pad a wall past the sizes that give it away, so they come last.
    return replace(markup, content=extract(html, url, links=True)) if links else markup


def _examine(markup: Markup, root: Element, url: str, refresh: str) -> Markup:
    content = markup.content
    if not content.markdown.strip():
        content = replace(content, blocks=content.margins, margins=())
    text = content.markdown
    is_brief = len(text) < _FORWARDING_NOTICE
    # A page that has something to say, and waits before it moves on, is meant to be read.
    target = _refresh_target(root, url, refresh, _LONGEST_FORWARD_DELAY if is_brief else 0)
    has_more = is_shell(root, content)
    return Markup(
        content,
        wall=find_wall(root, url, content, has_more=has_more),
        is_shell=has_more,
        is_blank=is_placeholder(text),
        forward=target or markup.forward,
        is_notice=bool(target) and is_brief,
    )


def _amp_original(root: Element, url: str) -> str:
    if "amp" in root.attrib or "⚡" in root.attrib:
        for link in root.iter("link"):
            if "canonical" in link.get("rel", "").lower().split():
                return _elsewhere(url, link.get("href", ""))
    return ""


def _refresh_target(root: Element, url: str, header: str, longest_delay: int) -> str:
    in_markup = (
        meta.get("content", "")
        for meta in root.xpath("//meta[@http-equiv][not(ancestor::noscript)]")
        if meta.get("http-equiv").strip().lower() == "refresh"
    )
    for refresh in map(_REFRESH.match, (header, *in_markup)):
        if refresh and int(refresh[1]) <= longest_delay:
            return _elsewhere(url, refresh[2])
    return ""


def _elsewhere(url: str, reference: str) -> str:
    with suppress(BadInput):
        target = resolve_url(url, reference.strip())
        if urldefrag(target).url != urldefrag(url).url:
            return target
    return ""
