"""Whether a page with little text would have more once its scripts had run."""

import re
from itertools import islice

from browser_lookup.document.blocks import plain_text
from browser_lookup.document.content import Content
from browser_lookup.extract.tree import Element, ancestors, letters_of, names_of, text_of
from browser_lookup.extract.visibility import is_aside
from browser_lookup.read.markup.lines import PageLine, lines_of, size_of

_NEXT_TO_NOTHING = 200
_A_FEW_LINES = 1000
"""Sizes of the main text, in UTF-8 bytes."""
_SAMPLE = 30
"""How many elements of a kind are looked into. Nested ones would take quadratic time."""

_CODE_TYPES = ("", "module", "text/javascript", "application/javascript", "text/babel")
_COUNTER = re.compile(
    r"analytics|googletagmanager|gtag\(|dataLayer|plausible|matomo|piwik|cloudflareinsights"
    r"|adsbygoogle|goatcounter|statcounter|/cdn-cgi/"
)
_WRITES_PAGE = re.compile(
    r"document\.write|\.innerHTML\s*\+?=|insertAdjacentHTML|\.(?:textContent|innerText)\s*=[^=]"
    r"|\blocation(?:(?:\.href)?\s*=[^=]|\.replace\(|\.assign\()"
)
_MOUNT_POINTS = (
    "#root, #app, #__next, #__nuxt, #___gatsby, #react-root, #swagger-ui, #main, #content,"
    " [role=main], [ng-view], [ui-view], app-root, ytd-app, redoc, router-view"
)
_OVERLAY = re.compile(r"cookie|consent|modal|dialog|popup|menu|nav|tooltip|dropdown", re.IGNORECASE)
_WAITING = re.compile(
    r"(?:[\W\d_]*+(?:loading|fetching|redirecting|please wait|wird geladen|chargement|cargando"
    r"|загрузка|読み込み中|로딩|加载中)(?:[\w ,]{0,30}+(?:\.\.\.|…))?)++[\W\d_]*+",
    re.IGNORECASE,
)
_NEEDS_SCRIPTS = re.compile(
    r"(?<!not )(?:enable|turn on|activate|requires?|needs?|without) javascript"
    r"|(?:aktivieren sie|active[rz]?|activa|habilit[ae]|attiva|включите|启用) ?javascript"
    r"|javascript ?(?:aktivieren|を有効に|를 활성화)"
    r"|javascript (?:is |must be |to be )?(?:required|disabled|enabled|not available)",
    re.IGNORECASE,
)
TEMPLATE_SLOT = re.compile(r"\{\{ ?[\w.$]+(?: ?\|[^{}]{1,30})? ?\}\}")


def is_shell(root: Element, content: Content) -> bool:
    """For a page with little main content, or one whose <main> is empty."""
    scripts = [script for script in root.css("script") if _may_build_page(script)]
    lines = list(lines_of(content.blocks))
    if not scripts and not root.css_first("frame, body[onload]"):
        return not lines and root.css_first("iframe") is not None
    size, margins = size_of(lines), plain_text(content.margins)
    if size < _NEXT_TO_NOTHING or has_empty_main(root):
        return True
    if _hidden_prose(root, lines, margins) > max(size, len(margins) // 4):
        return True
    if size_of([line for line in lines if line.is_long]) < _A_FEW_LINES and (
        _any_empty(root.css(_MOUNT_POINTS))
        or any(_is_placeholder_line(line.text) for line in lines)
        or (
            any(TEMPLATE_SLOT.search(line.text) for line in lines)
            and not root.css_first("code, pre")
        )
    ):
        return True
    # Most shop pages show these signs too, so they count only where there is little else at all.
    return size + len(margins) < _A_FEW_LINES and (
        _any_empty(root.css("tbody, [aria-busy=true]"))
        or any(_WRITES_PAGE.search(script.text()) for script in scripts)
    )


def has_empty_main(root: Element) -> bool:
    """Menus and footers alone can look like plenty of content. Quick enough for every page."""
    boxes = root.css("main, article")[:3]
    texts = (
        node.text_content or ""
        for box in boxes
        for node in box.traverse(include_text=True)
        if node.is_text_node and node.parent and node.parent.tag not in ("script", "style")
    )
    has_main = any(box.tag == "main" for box in boxes)
    return has_main and all(_is_placeholder_line(text) for text in texts if text.strip())


def is_placeholder(content: Content) -> bool:
    """Whether the text says nothing but "Loading…" or "Enable JavaScript", under any heading."""
    lines = list(islice(lines_of(content.blocks), _SAMPLE))
    others = [line for line in lines if not _is_placeholder_line(line.text)]
    is_waiting = len(others) < len(lines)
    return not lines or (is_waiting and sum(len(o.text) for o in others if not o.level) < 20)


def says_loading(line: str) -> bool:
    return len(line) < 200 and _WAITING.fullmatch(line) is not None


def has_scripts(root: Element) -> bool:
    return any(map(_may_build_page, root.css("script")))


def _is_placeholder_line(line: str) -> bool:
    return says_loading(line) or (len(line) < 200 and bool(_NEEDS_SCRIPTS.search(line)))


def _may_build_page(script: Element) -> bool:
    if script.attrs.sget("type").strip().lower() not in _CODE_TYPES:
        return False
    code = script.attrs.sget("src") or script.text().strip()
    return bool(code) and not (len(code) < 1000 and _COUNTER.search(code))


def _any_empty(elements: list[Element]) -> bool:
    return any(
        len(list(islice(element.iter(), 10))) < 10 and not text_of(element)
        for element in elements[:_SAMPLE]
    )


def _hidden_prose(root: Element, lines: list[PageLine], margins: str) -> int:
    """The size of the paragraphs that are in the markup but not on show, other than overlays."""
    shown = letters_of("".join(line.text for line in lines) + margins[:100_000])
    size = 0
    for paragraph in root.css("p")[: 5 * _SAMPLE]:
        text = text_of(paragraph)
        is_hidden = PageLine(text).is_long and letters_of(text[:60]) not in shown
        if is_hidden and not (is_aside(paragraph) or _is_in_overlay(paragraph)):
            size += len(text.encode())
    return size


def _is_in_overlay(paragraph: Element) -> bool:
    return any(
        box.tag == "form" or (box.tag not in ("html", "body") and _OVERLAY.search(names_of(box)))
        for box in islice(ancestors(paragraph), _SAMPLE)
    )
