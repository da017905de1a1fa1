"""Whether a page with little text would have more once its scripts had run."""

import re
from itertools import islice

from lxml import etree

from browser_lookup.document.content import Content
from browser_lookup.extract.tree import Element, text_of

_NEXT_TO_NOTHING = 200
_A_FEW_LINES = 1000
"""Sizes of the main text, in UTF-8 bytes."""
_A_LABEL = 60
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
_MOUNT_POINTS = etree.XPath(
    "//*[@id='root' or @id='app' or @id='__next' or @id='__nuxt' or @id='___gatsby'"
    " or @id='react-root' or @id='swagger-ui' or @id='main' or @id='content' or @role='main'"
    " or @ng-view or @ui-view or self::app-root"
    " or self::ytd-app or self::redoc or self::router-view]"
)
_ASIDES = ("noscript", "nav", "footer", "header", "form", "dialog")
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_OVERLAY = re.compile(r"cookie|consent|modal|dialog|popup|menu|nav|tooltip|dropdown", re.IGNORECASE)
_WAITING = re.compile(
    r"(?:loading|fetching|redirecting|please wait|wird geladen|chargement|cargando|загрузка"
    r"|読み込み中|로딩|加载中)(?:[\w ,]{0,30}+(?:\.\.\.|…))?",
    re.IGNORECASE,
)
_NEEDS_SCRIPTS = re.compile(
    r"(?<!not )(?:enable|turn on|activate|requires?|needs?|without) javascript"
    r"|(?:aktivieren sie|active[rz]?|activa|habilit[ae]|attiva|включите|启用) ?javascript"
    r"|javascript ?(?:aktivieren|を有効に|를 활성화)"
    r"|javascript (?:is |must be |to be )?(?:required|disabled|enabled|not available)",
    re.IGNORECASE,
)
_UNFILLED = re.compile(r"\{\{ ?[\w.$]+ ?\}\}")


def is_shell(root: Element, content: Content) -> bool:
    """For a page with little main content, or one whose <main> is empty."""
    scripts = [script for script in root.iter("script") if _may_build_page(script)]
    text = content.markdown
    if not scripts and not root.xpath("//*[self::frame or self::body[@onload]]"):
        return not text and root.find(".//iframe") is not None
    size = len(text.encode())
    if size < _NEXT_TO_NOTHING or has_empty_main(root):
        return True
    if _hidden_prose(root, content) > max(size, len(content.remainder) // 4):
        return True
    lines = text.splitlines()
    if sum(len(line.encode()) for line in lines if len(line) > _A_LABEL) < _A_FEW_LINES and (
        _any_empty(_MOUNT_POINTS(root))
        or any(map(_is_placeholder_line, lines))
        or (_UNFILLED.search(text) and "`" not in text)
    ):
        return True
    # Most shop pages show these signs too, so they count only where there is little else at all.
    return size + len(content.remainder) < _A_FEW_LINES and (
        _any_empty(root.xpath("//*[self::tbody or @aria-busy='true']"))
        or any(_WRITES_PAGE.search(script.text or "") for script in scripts)
    )


def has_empty_main(root: Element) -> bool:
    """Menus and footers alone can look like plenty of content. Quick enough for every page."""
    found = False
    for element in islice(root.iter("main", "article"), 3):
        words = (text for text in element.itertext() if text.strip())
        if not all(map(_is_placeholder_line, words)):
            return False
        found = found or element.tag == "main"
    return found


def is_placeholder(text: str) -> bool:
    """Whether the text says nothing but "Loading…" or "Enable JavaScript", under any heading."""
    lines = [line for line in text.splitlines() if line.strip()]
    waiting = [line for line in lines if _is_placeholder_line(line)]
    others = [line for line in lines if not _is_placeholder_line(line) and line[0] != "#"]
    return not lines or (bool(waiting) and sum(map(len, others)) < 20)


def _is_placeholder_line(line: str) -> bool:
    if len(line) >= 200:
        return False
    rest, waits = _WAITING.subn("", line)
    return bool((waits and not _NOT_LETTERS.sub("", rest)) or _NEEDS_SCRIPTS.search(line))


def _may_build_page(script: Element) -> bool:
    if script.get("type", "").strip().lower() not in _CODE_TYPES:
        return False
    code = script.get("src") or (script.text or "").strip()
    return bool(code) and not (len(code) < 1000 and _COUNTER.search(code))


def _any_empty(elements: list[Element]) -> bool:
    return any(len(element) < 10 and not text_of(element) for element in elements[:_SAMPLE])


def _hidden_prose(root: Element, content: Content) -> int:
    """The size of the paragraphs that are in the markup but not on show, other than overlays."""
    shown = _NOT_LETTERS.sub("", content.markdown + content.remainder[:100_000])
    size = 0
    for paragraph in islice(root.iter("p"), 5 * _SAMPLE):
        text = text_of(paragraph)
        is_hidden = len(text) > _A_LABEL and _NOT_LETTERS.sub("", text[:_A_LABEL]) not in shown
        if is_hidden and not any(map(_is_overlay, islice(paragraph.iterancestors(), _SAMPLE))):
            size += len(text.encode())
    return size


def _is_overlay(box: Element) -> bool:
    names = " ".join(box.get(name, "")[:200] for name in ("id", "class", "role"))
    return box.tag in _ASIDES or (box.tag not in ("html", "body") and bool(_OVERLAY.search(names)))
