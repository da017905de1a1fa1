"""Whether a page with little text would have more once its scripts had run."""

import re

from lxml import etree

from browser_lookup.read.document import Content
from browser_lookup.read.html.tree import Element, text_of

_NEXT_TO_NOTHING = 200
_A_FEW_LINES = 1000
"""Sizes of the main text, in UTF-8 bytes."""

_CODE_TYPES = ("", "module", "text/javascript", "application/javascript", "text/babel")
_COUNTER = re.compile(
    r"analytics|googletagmanager|gtag\(|dataLayer|plausible|matomo|piwik|cloudflareinsights"
    r"|adsbygoogle|goatcounter|statcounter|/cdn-cgi/"
)
_WRITES_PAGE = re.compile(
    r"document\.write|\.innerHTML\s*\+?=|insertAdjacentHTML|\.(?:textContent|innerText)\s*=[^=]"
)
_MOUNT_POINTS = etree.XPath(
    "//*[@id='root' or @id='app' or @id='__next' or @id='__nuxt' or @id='___gatsby'"
    " or @id='react-root' or @id='swagger-ui' or @id='main' or @id='content' or @role='main'"
    " or @aria-busy='true' or @ng-view or @ui-view or self::main or self::app-root"
    " or self::ytd-app or self::redoc or self::router-view or self::tbody]"
)
_PARAGRAPHS = etree.XPath(
    "(//p[string-length() > 60][not(ancestor::noscript or ancestor::nav or ancestor::footer"
    " or ancestor::header or ancestor::form or ancestor::dialog)])[position() <= 100]"
)
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_OVERLAY = re.compile(r"cookie|consent|modal|dialog|popup|menu|nav|tooltip|dropdown", re.IGNORECASE)
_WAITING = re.compile(
    r"\W*(?:(?:loading|fetching|redirecting|please wait|wird geladen|chargement|cargando|загрузка"
    r"|読み込み中|로딩|加载中)(?:[\w ,]{0,30}(?:\.\.\.|…))?\W*)+",
    re.IGNORECASE,
)
_NEEDS_SCRIPTS = re.compile(
    r"(?:enable|turn on|activate|requires?|needs?|without) javascript"
    r"|javascript (?:is |must be |to be )?(?:required|disabled|enabled|not available)",
    re.IGNORECASE,
)
_UNFILLED = re.compile(r"\{\{ ?[\w.$]+ ?\}\}")


def is_shell(root: Element, content: Content) -> bool:
    """For a page with little main content."""
    scripts = [script for script in root.iter("script") if _may_build_page(script)]
    if not scripts and not root.xpath("//body/@onload | //frame"):
        return False
    text = content.markdown
    size = len(text.encode())
    if size < _NEXT_TO_NOTHING or _hidden_prose(root, content) > max(size, _NEXT_TO_NOTHING):
        return True
    return size < _A_FEW_LINES and (
        any(_is_empty(element) for element in _MOUNT_POINTS(root))
        or any(map(_is_placeholder_line, text.splitlines()))
        or any(_WRITES_PAGE.search(code.text or "") for code in scripts)
        or (bool(_UNFILLED.search(text)) and "`" not in text)
    )


def is_placeholder(text: str) -> bool:
    """Whether the text says nothing but "Loading…" or "Enable JavaScript", under any heading."""
    lines = [line for line in text.splitlines() if line.strip()]
    waiting = [line for line in lines if _is_placeholder_line(line)]
    others = [line for line in lines if not _is_placeholder_line(line) and line[0] != "#"]
    return not lines or (bool(waiting) and sum(map(len, others)) < 20)


def _is_placeholder_line(line: str) -> bool:
    return len(line) < 200 and bool(_WAITING.fullmatch(line) or _NEEDS_SCRIPTS.search(line))


def _may_build_page(script: Element) -> bool:
    if script.get("type", "").strip().lower() not in _CODE_TYPES:
        return False
    code = script.get("src") or (script.text or "").strip()
    return bool(code) and not (len(code) < 1000 and _COUNTER.search(code))


def _is_empty(element: Element) -> bool:
    return len(element) < 10 and not text_of(element)


def _hidden_prose(root: Element, content: Content) -> int:
    """The size of the paragraphs that are in the markup but not on show, other than overlays."""
    shown = _NOT_LETTERS.sub("", content.markdown + content.remainder[:100_000])
    size = 0
    for paragraph in _PARAGRAPHS(root):
        text = text_of(paragraph)
        if _NOT_LETTERS.sub("", text[:60]) not in shown and not _is_in_overlay(paragraph):
            size += len(text.encode())
    return size


def _is_in_overlay(paragraph: Element) -> bool:
    return any(
        _OVERLAY.search(box.get(name, ""))
        for box in paragraph.iterancestors("div", "section", "aside", "template")
        for name in ("id", "class", "role")
    )
