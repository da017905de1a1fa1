"""An HTML page's content, together with what stands in the way of it."""

import math
import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace

from browser_lookup.document.blocks import plain_text
from browser_lookup.document.content import Content
from browser_lookup.errors import BadInput
from browser_lookup.extract import extract, parse
from browser_lookup.extract.tree import Element, ancestors
from browser_lookup.net.urls import page_address, resolve_url
from browser_lookup.read.document import Document, Means
from browser_lookup.read.markup.gaps import Gaps, find_gaps
from browser_lookup.read.markup.lines import has_more_than
from browser_lookup.read.markup.shells import has_empty_main, is_placeholder, is_shell
from browser_lookup.read.markup.suspicions import is_teaser, suspect
from browser_lookup.read.markup.viewers import Viewer, find_viewer, inline_description
from browser_lookup.read.markup.walls import Wall, find_wall, is_consent_host

_CLEARLY_CONTENT = 2500
"""A page with this many characters of main content is no wall."""
_REFRESH = re.compile(
    r"""\s*(\d{1,6})[\d.]*\s*(?:[;,]\s*(?:url\s*=\s*)?['"]?([^'"]+))?""", re.IGNORECASE
)
_LONGEST_FORWARD_DELAY = 10
_FORWARDING_NOTICE = 400
_SUSPICION = "This may be {} rather than the content. If so, try another source"


@dataclass(frozen=True, slots=True)
class Markup:
    content: Content
    gaps: Gaps
    wall: Wall | None = None
    suspected: Wall | None = None
    """What the page may be, where the signs are too few to refuse it."""
    is_shell: bool = False
    is_blank: bool = False
    """No text, or only a placeholder such as "Loading…"."""
    viewer: Viewer = field(default_factory=Viewer)
    forward: str = ""
    """Where the content really is: an AMP page's original, or the target of a refresh."""
    is_notice: bool = False
    """The page does nothing but forward, so it is no fallback for its target."""
    reloads: bool = False
    """It says next to nothing, and asks to be loaded again at once."""

    def as_document(self, url: str) -> Document:
        gaps = self.gaps
        unfilled = (
            gaps.placeholder
            and f"The page shows “{gaps.placeholder[:60]}” where a script may put a value."
        ) or "A script fetches a part of this page, which is missing here." * gaps.fetches_part
        more = f" and {len(gaps.frames) - 2} more" if len(gaps.frames) > 2 else ""
        endnotes = (
            self.suspected and _SUSPICION.format(self.suspected.value),
            gaps.frames and f"Not read, since it is in a frame: {' '.join(gaps.frames[:2])}{more}",
            gaps.next_page and f"There is a next page: {gaps.next_page}",
        )
        return Document(
            url,
            self.content,
            notes=(f"{unfilled} read_url with render=true runs its scripts.",) if unfilled else (),
            endnotes=tuple(note for note in endnotes if note),
            is_provisional=self.suspected is not None,
            means=Means.MARKUP,
        )


def read_markup(
    html: str,
    url: str,
    *,
    rendered: bool = False,
    links: bool = True,
    headers: Mapping[str, str] | None = None,
) -> Markup:
    root, headers = parse(html), headers or {}
    content = extract(root, url, rendered=rendered, links=links)
    original = _amp_original(root, url)
    gaps = find_gaps(root, url, content, rendered=rendered)
    if has_more_than(_CLEARLY_CONTENT, content.blocks) and not is_consent_host(url):
        is_hollow = has_empty_main(root) and is_shell(root, content)
        suspected = Wall.PAYWALL if is_teaser(root, content) else None
        return Markup(content, gaps, suspected=suspected, is_shell=is_hollow, forward=original)
    if not plain_text(content.blocks).strip():
        content = replace(content, blocks=content.margins, margins=())
    is_brief = not has_more_than(_FORWARDING_NOTICE, content.blocks)
    delay, target = _refresh(root, url, headers.get("refresh", ""))
    # A page that has something to say, and waits before it moves on, is meant to be read.
    moves_on = delay <= (_LONGEST_FORWARD_DELAY if is_brief else 0)
    has_more = is_shell(root, content)
    if has_more and (description := inline_description(root, url)):
        return Markup(description, Gaps())
    wall, is_sure = find_wall(root, url, content, has_more=has_more)
    polls = delay < math.inf and not target
    return Markup(
        content,
        gaps,
        wall=wall if is_sure else None,
        suspected=None if is_sure else wall or suspect(root, content, headers, polls=polls),
        is_shell=has_more,
        is_blank=is_placeholder(content),
        viewer=find_viewer(root, url) if has_more else Viewer(),
        forward=(target if moves_on else "") or original,
        is_notice=moves_on and bool(target) and is_brief,
        reloads=moves_on and not target and is_brief,
    )


def says_nothing(content: Content) -> bool:
    """Whether a page that somebody else has turned into text is a placeholder or a wall."""
    if has_more_than(_CLEARLY_CONTENT, content.blocks):
        return False
    return is_placeholder(content) or find_wall(parse(""), "", content).is_sure


def _amp_original(root: Element, url: str) -> str:
    is_amp = "amp" in root.attributes or "⚡" in root.attributes
    link = root.css_first("link[rel~=canonical i]") if is_amp else None
    return _elsewhere(url, link.attrs.sget("href")) if link else ""


def _refresh(root: Element, url: str, header: str) -> tuple[float, str]:
    """After how many seconds the page moves on, and where to unless it only reloads."""
    in_markup = (
        meta.attrs.sget("content")
        for meta in root.css("meta[http-equiv*=refresh i]")[:5]
        if all(box.tag != "noscript" for box in ancestors(meta))
    )
    for refresh in map(_REFRESH.match, (header, *in_markup)):
        if refresh:
            return int(refresh[1]), _elsewhere(url, refresh[2] or "")
    return math.inf, ""


def _elsewhere(url: str, reference: str) -> str:
    with suppress(BadInput):
        target = resolve_url(url, reference.strip())
        if page_address(target) != page_address(url):
            return target
    return ""
