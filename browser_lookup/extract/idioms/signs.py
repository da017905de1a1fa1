"""Meaning that is not in the visible words: icons, ticked boxes, struck prices and fractions."""

import re
from functools import cache
from itertools import islice

from browser_lookup.extract.icons import CROSS, TICK
from browser_lookup.extract.idioms.index import Index
from browser_lookup.extract.tree import squeeze
from browser_lookup.extract.visible import BLOCK_TAGS, SPOKEN, Child, Visible, is_blank

_CELLS = ("td", "th")
_CELL_ROLES = ("cell", "gridcell")
_GROUPS = ("ul", "ol", "table", "fieldset", "form")
_NOT_LETTERS = re.compile(r"[\W_]+")
_MAX_LINE_CHARS = 300
_MAX_ICON_PIXELS = 32
_SLASHES = ("/", "⁄", "∕")
_WHOLE_PRICE = re.compile(r"[$€£] ?\d[\d,]*\.?$")


def restate_signs(index: Index) -> None:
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
    lines = {part: _line_around(part, words, index) for part, words in spoken.items() if words}
    has_crosses = any(spoken[part] == CROSS for part, line in lines.items() if line)
    shown: dict[Visible, str] = {}
    for part, line in lines.items():
        if line is None or (part.tag == "img" and line.tag != "li"):
            continue
        words, is_cell = spoken[part], _is_cell(line)
        text = shown[line] if line in shown else shown.setdefault(line, line.text())
        if words == TICK and not (is_cell or has_crosses):
            continue  # only a bullet
        if twin := _twin_of(part, words, index):
            twin.children = []  # "$19" "99", which the words give as "$19.99"
        elif not (is_cell or text) or len(text) > _MAX_LINE_CHARS or _says(text, words):
            continue
        part.tag, part.children = "span", [f" {words} "]
        shown[line] += f" {words}"


def _is_icon(image: Visible) -> bool:
    width = image.get("width")
    is_small = width.isdecimal() and len(width) < 4 and int(width) <= _MAX_ICON_PIXELS
    return 0 < len(image.get("alt")) < 20 and (is_small or "icon" in image.get("class"))


def _is_cell(box: Visible) -> bool:
    return box.tag in _CELLS or box.get("role") in _CELL_ROLES


def _line_around(part: Visible, words: str, index: Index) -> Visible | None:
    """None for the name of a control, and for a paragraph of its own, such as a skip link."""
    is_paragraph = part.get("was") in BLOCK_TAGS
    for box in islice(index.ancestors(part), 6):
        if box.tag in ("a", "button", "summary", "label", "nav"):
            box.attributes = {"aria-label": words, **box.attributes}
            return None
        if _is_cell(box) or box.tag in ("li", "dd"):
            return box
        if box.tag in BLOCK_TAGS and not is_blank(box):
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
    for box in index.tagged("input"):
        around = list(islice(index.ancestors(box), 5))
        group = next((element for element in around if element.tag in _GROUPS), None)
        if group or box.get("type").lower() == "checkbox":
            groups.setdefault(group or around[:3][-1], []).append(box)
    is_labelled = cache(lambda line: _is_cell(line) or not is_blank(line))
    for boxes in groups.values():
        if any("checked" in box.attributes or "disabled" in box.attributes for box in boxes):
            for box in boxes:
                if is_labelled(next((e for e in index.ancestors(box) if e.tag in BLOCK_TAGS), box)):
                    box.children = ["[x] " if "checked" in box.attributes else "[ ] "]


def _restate_figures(holder: Visible) -> None:
    """2¹/₄ is not 2 to the power of 1, nor $19⁹⁹ to that of 99."""
    children = holder.children
    places = [place for place, child in enumerate(children) if not is_blank(child)]
    for number, place in enumerate(places):
        raised = children[place]
        if isinstance(raised, str) or raised.tag != "sup" or not raised.text().isdecimal():
            continue
        last = _text_of(children[places[number - 1]]) if number else ""
        after = [children[later] for later in places[number + 1 : number + 3]]
        if len(after) == 2 and _text_of(after[0]) in _SLASHES and _is_lowered(after[1]):
            raised.tag, raised.children = "span", [" " * last[-1:].isdigit() + raised.text()]
            children[places[number + 1]], children[places[number + 2]] = "/", _text_of(after[1])
        elif len(raised.text()) == 2 and _is_whole_price(children[max(place - 3, 0) : place]):
            children[place] = "." * (last[-1] != ".") + raised.text()


def _is_whole_price(before: list[Child]) -> bool:
    return _WHOLE_PRICE.search("".join(map(_text_of, before))[-20:]) is not None


def _is_lowered(child: Child) -> bool:
    return isinstance(child, Visible) and child.tag == "sub"


def _text_of(child: Child) -> str:
    return child.strip() if isinstance(child, str) else child.text()
