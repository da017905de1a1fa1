"""Admonitions, footnotes, and the marks that lead to a footnote or a heading."""

import re
from collections import defaultdict
from functools import cache
from itertools import islice
from urllib.parse import unquote

from browser_lookup.extract.idioms.index import Index, class_pattern, opening_elements
from browser_lookup.extract.visible import FOOTNOTE, HEADINGS, LABEL, NOTE, Visible, is_blank

_ADMONITION = class_pattern(
    r"(?:theme-)?admonition(?:block)?|(?:markdown-)?alert|callout|notecard|note|warning|caution"
    r"|tip|important|danger|attention|version(?:added|changed|removed)|deprecated|stab"
    r"|deprecation-block|custom-block|starlight-aside"
)
_NOTE_TAGS = ("div", "aside", "section", "blockquote", "p", "dl")
_TITLE_TAGS = HEADINGS | {"dt", "th"}
_TITLE = re.compile("title|heading|label", re.IGNORECASE)
_MAX_TITLE_CHARS = 80

_FOOTNOTE_ID = re.compile(r"(?:^|[-_])(?:fn|ftn|footnote|endnote)(?:def)?(?:[-_:.]|\d)(?!.*ref)")
_FOOTNOTE_KIND = re.compile(r"\b(?:foot|end|rear)note\b(?!-)")
_NAMES_NOTE = re.compile("footnote|noteref")
_FOOTNOTE_TAGS = ("li", "aside", "div", "p")
_MARK = re.compile(r"[\[(]?\s*(\d{1,3}|[a-z]|[*†‡]{1,3})\s*[\])]?")
_MIN_PERMALINKS = 3
_SIGNS = frozenset({"#", "¶", "§", "🔗", "◆", "↩", "↩\ufe0e", "↑", "^"})


def restate_admonitions(index: Index) -> None:
    found = [box for box in index.classed(_ADMONITION) if box.tag in _NOTE_TAGS]
    for box in found:
        if box.has("h1", "h2"):  # a whole post, on a site that calls them notes
            continue
        title = next(filter(_is_title, opening_elements(box)), None)
        if title and len(title.text()) < min(_MAX_TITLE_CHARS, len(box.text())):
            index.make_label(box, title)
        box.tag = NOTE


def _is_title(element: Visible) -> bool:
    is_named = element.tag in _TITLE_TAGS or _TITLE.search(element.get("class"))
    return bool(is_named) and not is_blank(element)


def restate_footnotes(index: Index) -> None:
    """A bare mark would run into a number, and `[3]` would pass for one of a model's sources."""
    raised = set(index.tagged("sup"))
    for link in index.controls:
        _, is_local, name = link.get("href").partition("#")
        if not is_local or len(link.children) > 4:
            continue
        text = link.text()
        if text in _SIGNS or (link.get("role") == "doc-backlink" and _MARK.fullmatch(text)):
            _drop_return_link(link, index)
        elif mark := _MARK.fullmatch(text):
            is_raised = index.parents[link] in raised or link.has("sup")
            _restate_reference(link, mark[1], index.ids.get(unquote(name)), is_raised, index)
    for sup in raised:
        if (
            sup.tag == "sup"
            and _NAMES_NOTE.search(_kinds(sup))
            and (mark := _MARK.fullmatch(sup.text()))
        ):
            sup.tag, sup.children = "span", [f" (footnote {mark[1]})"]


def drop_permalinks(index: Index) -> None:
    """A link within the page that ends one heading after another, such as "top"."""
    alike, text_of = defaultdict(list), cache(Visible.text)
    for link in index.controls:
        heading = next((e for e in islice(index.ancestors(link), 2) if e.tag in HEADINGS), None)
        if heading and link.get("href").startswith("#"):
            label, title = link.text(), text_of(heading)
            if label != title and title.endswith(label):
                alike[label].append(link)
    for label, links in alike.items():
        if len(links) >= _MIN_PERMALINKS and not any(map(str.isdigit, label)):
            for link in links:
                link.children = []


def _drop_return_link(link: Visible, index: Index) -> None:
    holder = index.parents[link]
    (holder if "label" in holder.classes() else link).children = []


def _restate_reference(
    link: Visible, mark: str, target: Visible | None, is_raised: bool, index: Index
) -> None:
    holder = index.parents[link]
    raised = holder if holder.tag == "sup" and _MARK.fullmatch(holder.text()) else link
    is_footnote = target is not None and _is_footnote(target, index)
    if not (is_footnote or is_raised or _NAMES_NOTE.search(_kinds(link))):
        return
    is_citation = not is_footnote and "[" in raised.text()
    raised.tag, raised.attributes = "span", {}
    raised.children = [] if is_citation else [f" (footnote {mark})"]
    if holder.tag == "sup":
        holder.tag = "span"
    if target and is_footnote and target.tag != FOOTNOTE:
        target.tag = FOOTNOTE
        target.children.insert(0, Visible(LABEL, {}, [mark]))


def _kinds(element: Visible) -> str:
    return " ".join(map(element.get, ("role", "epub:type", "class")))


def _is_footnote(box: Visible, index: Index) -> bool:
    is_listed = box.tag == "li" and any(
        "footnotes" in _kinds(e) for e in islice(index.ancestors(box), 2)
    )
    return box.tag == FOOTNOTE or (
        box.tag in _FOOTNOTE_TAGS
        and bool(
            is_listed or _FOOTNOTE_KIND.search(_kinds(box)) or _FOOTNOTE_ID.search(box.get("id"))
        )
    )
