"""Reduce a tree to what a reader of the page can see."""

import re
from itertools import islice

from lxml import etree

from browser_lookup.extract.formulas import replace_formulas
from browser_lookup.extract.styles import (
    Stylesheet,
    read_stylesheet,
    style_hides,
    style_hides_own_text,
)
from browser_lookup.extract.tree import (
    BLOCK_TAGS,
    Element,
    blank,
    classes_of,
    opening_of,
    word_set,
)

_NOT_TEXT = word_set(
    """script style title meta link base svg canvas iframe object video audio select datalist
    input textarea noembed noframes rp map"""
)
_HIDDEN_CLASSES = frozenset({"hidden", "d-none", "is-hidden", "invisible", "u-hidden"})
_SCREEN_READER_CLASSES = word_set(
    """sr-only visually-hidden visuallyhidden screen-reader-text screen-reader-only show-for-sr
    u-sronly"""
)
_ORNAMENT_CLASSES = word_set(
    """headerlink mw-editsection material-icons material-icons-outlined
    material-symbols-outlined material-symbols-rounded mathjax_preview"""
)
_LINE_NUMBER_CLASSES = word_set(
    """lineno linenos linenodiv line-number line-numbers linenumber gutter rouge-gutter ln lnt
    blob-num hljs-ln-numbers react-syntax-highlighter-line-number"""
)
_NOTABLE_CLASSES = (
    _HIDDEN_CLASSES | _SCREEN_READER_CLASSES | _ORNAMENT_CLASSES | _LINE_NUMBER_CLASSES
)
_SHOWN_ON_WIDE_SCREENS = re.compile(
    r"(?:(?<!print)(?<!dark)(?<!hover):|\bd-(?:sm|md|lg|xl)-)!?(?:block|flex|grid|inline|table)"
)
_PANEL = re.compile(
    r"accordion|collaps|\bfaq|\btab[-_]*(?:pane|content)|toggle[-_]*content", re.IGNORECASE
)
_STREAMED_ID = re.compile(r"S:[0-9a-f]+")  # React sends late parts hidden, then moves them in
_PERMALINK_SIGNS = frozenset({"#", "¶", "§", "🔗", "↩", "↩\ufe0e"})
_CITATION = re.compile(r"\[\s*\w{1,3}\s*\]")
_LONG_CHARS = 1000


def keep_visible(root: Element) -> None:
    """Blank everything that is hidden or is not text, and write formulas as TeX."""
    css = "".join(
        style.text or ""
        for style in root.iter("style")
        if style.get("media", "all").lower() in ("all", "screen")
        and getattr(style.getparent(), "tag", "") not in ("noscript", "template")
    )
    replace_formulas(root)
    for field in root.iter("textarea"):
        if "readonly" in field.attrib:  # text to copy, not a box to fill in
            field.tag = "pre"
    etree.strip_elements(root, *_NOT_TEXT, with_tail=False)
    for element in _hidden_elements(root, read_stylesheet(css)):
        blank(element)
    for element in [*filter(_is_marker, root.iter("a", "sup"))]:
        blank(element)
    _settle_noscript(root)


def _hidden_elements(root: Element, sheet: Stylesheet) -> list[Element]:
    notable = _NOTABLE_CLASSES | {name[1:] for name in sheet.hidden}
    # Pages hide the whole of themselves until they have loaded, or leave a hidden menu unclosed.
    whole_page = {root, *root.iterchildren("body")}
    for main in islice(root.iter("main"), 1):
        whole_page |= {main, *main.iterancestors()}
    around_title = {box for title in islice(root.iter("h1"), 1) for box in title.iterancestors()}
    hidden = []
    walk = etree.iterwalk(root, events=("start",))
    for _, element in walk:
        for name, value in element.items():
            if name == "class":
                hides = not notable.isdisjoint(value.lower().split()) and _class_hides(
                    element, sheet
                )
            elif name == "style":
                hides = style_hides(value) or (
                    style_hides_own_text(value) and _is_one_line(element)
                )
            elif name == "id":
                hides = value.lower() in notable and _sheet_hides(element, sheet)
            elif name == "hidden":
                hides = value.lower() != "until-found" and not _is_streamed(element)
            elif name == "aria-hidden":
                # An open dialog marks the whole page behind it this way.
                hides = value.lower() == "true" and not (len(element) and _is_long(element))
            else:
                continue
            if hides and not (
                element in whole_page
                or _is_panel(element)
                or (element in around_title and _is_long(element))
            ):
                hidden.append(element)
                walk.skip_subtree()
                break
    hidden += (dialog for dialog in root.iter("dialog") if "open" not in dialog.attrib)
    hidden += (tag for tag in root.iter("template") if "shadowrootmode" not in tag.attrib)
    return hidden


def _class_hides(element: Element, sheet: Stylesheet) -> bool:
    classes = set(classes_of(element))
    if classes & _ORNAMENT_CLASSES:
        return True
    if classes & _LINE_NUMBER_CLASSES and opening_of(element, 99).replace(" ", "").isdigit():
        return True
    if classes & _SCREEN_READER_CLASSES:
        # Beside an `aria-hidden` twin, which is dropped, this is the one copy of a visible text.
        twins = (element.getprevious(), element.getnext())
        return not any(
            twin is not None and twin.get("aria-hidden") == "true" and opening_of(twin, 1)
            for twin in twins
        )
    if _SHOWN_ON_WIDE_SCREENS.search(element.get("class", "")):
        return False
    return bool(classes & _HIDDEN_CLASSES) or _sheet_hides(element, sheet)


def _sheet_hides(element: Element, sheet: Stylesheet) -> bool:
    names = {f".{name}" for name in classes_of(element)} | {"#" + element.get("id", "").lower()}
    overridden = names & sheet.shown or "display" in element.get("style", "")
    return bool(names & sheet.hidden) and not overridden


def _is_streamed(element: Element) -> bool:
    return _STREAMED_ID.fullmatch(element.get("id", "")) is not None


def _is_panel(element: Element) -> bool:
    """Folded away, like the inside of <details>, until its tab or accordion heading is chosen."""
    if element.tag not in ("div", "section", "dd"):
        return False
    role = element.get("role", "").lower()
    return (
        role == "tabpanel"
        or (role in ("", "region") and "aria-labelledby" in element.attrib)
        or _PANEL.search(element.get("class", "")) is not None
    )


def _is_one_line(element: Element) -> bool:
    """With no part that could set a style of its own."""
    return all(child.tag not in BLOCK_TAGS and not child.attrib for child in element)


def _is_long(element: Element) -> bool:
    return len(opening_of(element, _LONG_CHARS)) == _LONG_CHARS


def _is_marker(element: Element) -> bool:
    """A permalink sign, or a citation number that a model would take for one of its sources."""
    if element.tag == "a":
        return (element.text or "").strip() in _PERMALINK_SIGNS and "#" in element.get("href", "")
    return (
        len(element) == 1
        and element[0].get("href", "").startswith("#")
        and _CITATION.fullmatch(opening_of(element, 9)) is not None
    )


def _settle_noscript(root: Element) -> None:
    """Keep a <noscript> that holds the page, as on Discourse forums, and drop mere notices."""
    inner: set[Element] = set()  # these share the fate of the one around them
    for tag in list(root.iter("noscript")):
        if tag in inner:
            continue
        inner.update(tag.iterdescendants("noscript"))
        if not _is_long(tag) and next(tag.iter("h1", "main", "article"), None) is None:
            blank(tag)
