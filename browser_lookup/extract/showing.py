"""The walk from the parser's tree to the tree of what the page shows."""

from browser_lookup.extract.formulas import (
    FORMULA_CLASSES,
    FORMULA_TAGS,
    formula_in,
    formula_of,
    source_in,
    written,
)
from browser_lookup.extract.icons import ICON_FONT_CLASSES, icon_of
from browser_lookup.extract.styles import may_hide
from browser_lookup.extract.tree import Element, classes_of, opening_of
from browser_lookup.extract.visibility import Sight, Visibility, holds_page
from browser_lookup.extract.visible import BLOCK_TAGS, SPOKEN, STRUCK, Visible, word_set

# Sloppy pages leave wrappers open by the thousand. Past these depths, as in a browser, what an
# element holds follows it instead.
_MAX_DEPTH = 120
_MAX_DEPTHS = dict.fromkeys(word_set("div span font center section article"), 90) | {"template": 0}

_NOT_TEXT = word_set(
    """-comment head style title meta link base canvas iframe object video audio select datalist
    noembed noframes rp map source script"""
)
_CONDITIONAL_TAGS = word_set("textarea dialog template noscript input svg")
_NOTABLE_TAGS = _CONDITIONAL_TAGS | FORMULA_TAGS
_CODE_TAGS = ("pre", "code")
_COUNT_WHEN_EMPTY = word_set("a img br td th dd input")
_ROLES_THAT_COUNT = word_set("cell gridcell columnheader checkbox")
_ORNAMENT_CLASSES = word_set("headerlink mw-editsection MathJax_Preview srclink ttc")
_LISTING_CLASSES = word_set("fragment cm-content ace_text-layer")
"""Doxygen and editors set code as a <div> a line, inside one of these."""
_LINE_NUMBER_CLASSES = word_set(
    """lineno linenos linenodiv line-number line-numbers linenumber gutter rouge-gutter ln lnt
    blob-num hljs-ln-numbers react-syntax-highlighter-line-number source-line-no"""
)
_NOTABLE_CLASSES = _ORNAMENT_CLASSES.union(
    _LINE_NUMBER_CLASSES, _LISTING_CLASSES, FORMULA_CLASSES, ICON_FONT_CLASSES
)
_MAX_SPOKEN_CHARS = 100


def visible_tree(root: Element, *, rendered: bool = False) -> Visible:
    visibility = Visibility(root, rendered=rendered)
    notable, suspects = visibility.notable | _NOTABLE_CLASSES, visibility.suspects
    top = holder = Visible("html", root.attributes)
    waiting: list[tuple[Element, Visible, Visible, int]] = []
    node, depth, code_depth = root.first_child, 0, 0
    # Every node passes through this loop, so it calls as little as it can.
    while node is not None or waiting:
        if node is None:
            inner = holder
            node, holder, shown, depth = waiting.pop()
            code_depth -= shown.tag in _CODE_TAGS
            if inner is holder:
                holder.children += [Visible("div")] * (shown.tag in BLOCK_TAGS)
            elif not shown.children and not code_depth:
                _settle_empty(holder, shown)
        elif (text := node.text_content) is not None:
            # Half of a page's nodes are the spaces between its blocks.
            children = holder.children
            last = children[-1] if children else holder
            if isinstance(last, str) or last.tag not in BLOCK_TAGS or code_depth or text.strip():
                children.append(text)
        elif (tag := node.tag) and tag not in _NOT_TEXT:
            attributes = node.attributes
            holder.children.append(shown := Visible(tag, attributes, []))
            first = node.first_child
            if (
                tag in _NOTABLE_TAGS
                or (suspects and node.mem_id in suspects)
                or ((names := attributes.get("class")) and not notable.isdisjoint(names.split()))
                or ((style := attributes.get("style")) and may_hide(style))
                or "hidden" in attributes
                or "popover" in attributes
                or attributes.get("id") in notable
            ):
                first = _settle(node, shown, visibility)
            if first is not None:
                waiting.append((node, holder, shown, depth))
                code_depth += shown.tag in _CODE_TAGS
                if depth < _MAX_DEPTHS.get(tag, _MAX_DEPTH):
                    holder, depth = shown, depth + 1
                node = first
                continue
            if not shown.children and not code_depth:
                _settle_empty(holder, shown)
        elif tag == "script" and (formula := formula_in(node)):
            holder.children.append(formula)
        node = node.next
    return top


def _settle_empty(holder: Visible, empty: Visible) -> None:
    """It stays only as an icon, a formula, an anchor, or to part the text on either side."""
    children = holder.children
    if empty.tag in _COUNT_WHEN_EMPTY or empty.get("role") in _ROLES_THAT_COUNT:
        if empty.tag == "td" and (icon := icon_of(empty)):
            empty.children = [icon]
    elif empty.attributes and (tex := source_in(empty.attributes)):
        children[-1] = written(tex)
    elif empty.attributes and (icon := icon_of(empty)):
        children[-1] = icon
    elif "id" not in empty.attributes:
        last = children[-2] if len(children) > 1 else holder
        if empty.tag not in BLOCK_TAGS or getattr(last, "tag", "") in BLOCK_TAGS:
            children.pop()


def _settle(element: Element, shown: Visible, visibility: Visibility) -> Element | None:
    """Makes `shown` what the element shows. Returns the first node that belongs in it."""
    tag, classes = shown.tag, shown.get("class").split()
    stand_in = None
    if tag == "svg" or not ICON_FONT_CLASSES.isdisjoint(classes):
        if (icon := icon_of(shown, element)) and visibility.of(element, shown) is not Sight.HIDDEN:
            stand_in = icon
    elif _is_ornament(element, classes) or (sight := visibility.of(element, shown)) is Sight.HIDDEN:
        pass
    elif formula := formula_of(element, classes):
        stand_in = formula
    elif sight is Sight.SPOKEN:
        words = opening_of(element, _MAX_SPOKEN_CHARS)
        if len(words) < _MAX_SPOKEN_CHARS and tag not in _CONDITIONAL_TAGS:
            stand_in = Visible(SPOKEN, {"was": tag}, [words])
    elif (content := _content_of(element, shown)) is not None:
        if sight is Sight.STRUCK:
            shown.attributes = {**shown.attributes, STRUCK: None}
        return content.first_child
    if stand_in and tag in ("td", "th"):
        shown.children = [stand_in]
    elif stand_in:
        shown.tag, shown.children = stand_in.tag, stand_in.children
        shown.attributes = stand_in.attributes
    else:
        shown.clear()
    return None


def _content_of(element: Element, shown: Visible) -> Element | None:
    attributes = shown.attributes
    match shown.tag:
        case "template" if "shadowrootmode" in attributes or "data-unshown" in attributes:
            shown.tag = "span"
            return element.template_fragments()[0]
        case "textarea" if "readonly" in attributes:
            shown.tag = "pre"  # text to copy, not a box to fill in
        case "div" if _is_listing(element):
            shown.tag = "pre"
        case "input" if shown.get("type").lower() in ("checkbox", "radio"):
            pass
        case "dialog" if "open" in attributes:
            pass
        case "noscript" if holds_page(element):
            pass
        case tag if tag in _CONDITIONAL_TAGS:
            return None
    return element


def _is_listing(box: Element) -> bool:
    if _LISTING_CLASSES.isdisjoint(classes_of(box)):
        return False
    first = next((part for part in box.iter() if part.is_element_node), None)
    return first is not None and any(name.endswith("line") for name in classes_of(first))


def _is_ornament(element: Element, classes: list[str]) -> bool:
    return not _ORNAMENT_CLASSES.isdisjoint(classes) or (
        not _LINE_NUMBER_CLASSES.isdisjoint(classes)
        and opening_of(element, 99).replace(" ", "").isdigit()
    )
