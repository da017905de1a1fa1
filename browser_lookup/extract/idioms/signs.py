"""Meaning that is not in the visible words: icons, ticked boxes, struck prices and fractions."""

import re
from collections.abc import Callable
from functools import cache
from itertools import islice

from browser_lookup.extract.formulas import written
from browser_lookup.extract.icons import CROSS, TICK
from browser_lookup.extract.idioms.index import Index
from browser_lookup.extract.tree import squeeze
from browser_lookup.extract.visible import BLOCK_TAGS, HEADINGS, SPOKEN, Child, Visible, is_blank

_CELLS = ("td", "th")
_CELL_ROLES = ("cell", "gridcell")
_NOT_LINES = ("a", "button", "summary", "nav", "pre", "code")
_GROUPS = ("ul", "ol", "table", "fieldset", "form")
_NOT_LETTERS = re.compile(r"[\W_]+")
_MAX_LINE_CHARS = 300
_MAX_ICON_PIXELS = 48
_TEX = re.compile(r"\\[a-zA-Z]{2,20}[{ ]|[_^]\{")
_TEX_SERVICE = re.compile(r"latex|mimetex|mathtex|/render/math|/equation\b")
_SLASHES = ("/", "⁄", "∕")
_WHOLE_PRICE = re.compile(r"[$€£] ?\d[\d,]*\.?$")


def restate_signs(index: Index) -> None:
    for image in index.tagged("img"):
        if _TEX.search(alt := image.get("alt")) or (alt and _TEX_SERVICE.search(image.get("src"))):
            image.tag, image.children = "span", written(alt.strip("$")).children
    _restate_spoken(index)
    _restate_boxes(index)
    for holder in dict.fromkeys(index.parents[raised] for raised in index.tagged("sup")):
        _restate_figures(holder)


def _restate_spoken(index: Index) -> None:
    """Words for screen readers stay where they qualify a line that does not show them."""
    spoken = {part: part.raw_text() for part in index.tagged(SPOKEN)}
    spoken |= {image: squeeze(image.get("alt")) for image in index.tagged("img") if _is_icon(image)}
    for part in spoken:
        part.children = []
    text_of = cache(Visible.text)  # one line may hold thousands of icons
    lines = {p: _line_around(p, words, index, text_of) for p, words in spoken.items() if words}
    has_both = {TICK, CROSS} <= {spoken[part] for part, line in lines.items() if line}
    shown: dict[Visible, str] = {}
    for part, line in lines.items():
        if line is None or (part.tag == "img" and (line.tag != "li" or not _is_plain(line))):
            continue
        words, is_cell = spoken[part], _is_cell(line)
        text = shown.setdefault(line, text_of(line))
        if not (is_cell or has_both) and (words == TICK or (words == CROSS and line.tag != "li")):
            continue  # only a bullet, or a button that closes something
        if twin := _twin_of(part, words, index):
            twin.children = []  # "$19" "99", which the words give as "$19.99"
        elif not (is_cell or text) or len(text) > _MAX_LINE_CHARS or _says(text, words):
            continue
        part.tag = "span"
        _holder_of(part, index).children.insert(0, f" {words} ")
        shown[line] += f" {words}"


def _is_icon(image: Visible) -> bool:
    is_large = image.number("width", 0) > _MAX_ICON_PIXELS
    return image.tag == "img" and 0 < len(image.get("alt")) < 20 and not is_large


def _is_plain(item: Visible) -> bool:
    """In a card, a picture is no sign."""
    return len(item.children) < 6 and not item.has(*HEADINGS, "div", "a")


def _holder_of(part: Visible, index: Index) -> Visible:
    """Words before a paragraph go into it, so that they stay on its line."""
    siblings = index.parents[part].children[:6]
    later = siblings[siblings.index(part) + 1 :] if part in siblings else []
    following = next((child for child in later if not is_blank(child)), "")
    return following if isinstance(following, Visible) and following.tag in ("p", "div") else part


def _is_cell(box: Visible) -> bool:
    return box.tag in _CELLS or box.get("role") in _CELL_ROLES


def _line_around(
    part: Visible, words: str, index: Index, text_of: Callable[[Visible], str]
) -> Visible | None:
    """None for the name of a control, and for a paragraph of its own, such as a skip link."""
    was = part.get("was")
    for box in islice(index.ancestors(part), 6):
        if box.tag in _NOT_LINES or (box.tag == "label" and not text_of(box)):
            box.attributes = {"aria-label": words, **box.attributes}
            return None
        if _is_cell(box) or box.tag in ("li", "dd"):
            return box
        if box.tag in BLOCK_TAGS and text_of(box):
            is_paragraph = was in BLOCK_TAGS and (
                was != "div" or len(box.children) > 4 or len(text_of(box)) > 60
            )
            return None if is_paragraph else box
    return None


def _twin_of(part: Visible, words: str, index: Index) -> Visible | None:
    near = index.parents[part].children[:6]
    twins = (e for e in near if isinstance(e, Visible) and e.get("aria-hidden") == "true")
    return next((twin for twin in twins if _letters(twin.text()) == _letters(words) != ""), None)


def _says(text: str, words: str) -> bool:
    if letters := _letters(words):
        return f" {_spaced(words)} " in f" {_spaced(text)} " or letters == _letters(text)
    return words in text


def _letters(text: str) -> str:
    return _NOT_LETTERS.sub("", text.casefold())


def _spaced(text: str) -> str:
    return _NOT_LETTERS.sub(" ", text.casefold()).strip()


def _restate_boxes(index: Index) -> None:
    """Boxes that are all empty, as before a recipe's ingredients, say nothing."""
    groups: dict[Visible, list[Visible]] = {}
    for box in (*index.tagged("input"), *index.with_role("checkbox")):
        around = list(islice(index.ancestors(box), 5))
        group = next((element for element in around if element.tag in _GROUPS), None)
        if group or box.get("type").lower() != "radio":
            groups.setdefault(group or around[:3][-1], []).append(box)
    is_labelled = cache(lambda line: _is_cell(line) or not is_blank(line))
    for boxes in groups.values():
        if any(_is_ticked(box) or "disabled" in box.attributes for box in boxes):
            for box in boxes:
                if is_labelled(next((e for e in index.ancestors(box) if e.tag in BLOCK_TAGS), box)):
                    box.children.insert(0, " [x] " if _is_ticked(box) else " [ ] ")


def _is_ticked(box: Visible) -> bool:
    return "checked" in box.attributes or box.get("aria-checked") == "true"


def _restate_figures(holder: Visible) -> None:
    """2¹/₄ is not 2 to the power of 1, nor $19⁹⁹ to that of 99."""
    children = holder.children
    places = [place for place, child in enumerate(children) if not is_blank(child)]
    for number, place in enumerate(places):
        raised = children[place]
        if isinstance(raised, str) or raised.tag != "sup" or not raised.text().isdecimal():
            continue
        after = [children[later] for later in places[number + 1 : number + 3]]
        if len(after) == 2 and _text_of(after[0]) in _SLASHES and _is_lowered(after[1]):
            raised.tag, raised.attributes = "span", {"class": "numerator"}
            children[places[number + 1]], children[places[number + 2]] = "/", _text_of(after[1])
        elif len(raised.text()) == 2 and _is_whole_price(children[max(place - 3, 0) : place]):
            has_point = _text_of(children[places[number - 1]]).endswith(".")
            children[place] = raised.text() if has_point else f".{raised.text()}"


def _is_whole_price(before: list[Child]) -> bool:
    return _WHOLE_PRICE.search("".join(map(_text_of, before))[-20:]) is not None


def _is_lowered(child: Child) -> bool:
    return isinstance(child, Visible) and child.tag == "sub"


def _text_of(child: Child) -> str:
    return child.strip() if isinstance(child, str) else child.text()
