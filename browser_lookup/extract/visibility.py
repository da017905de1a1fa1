"""The one rule for what a page's markup shows, and the tree of all that it shows."""

import re
from itertools import islice

from browser_lookup.extract.formulas import FORMULA_CLASSES, FORMULA_TAGS, formula_of
from browser_lookup.extract.styles import Declared, Styles, declarations
from browser_lookup.extract.tree import Element, ancestors, opening_of
from browser_lookup.extract.visible import BLOCK_TAGS, Visible, word_set

# Sloppy pages leave wrappers open by the thousand. Past these depths, as in a browser, what an
# element holds follows it instead.
_MAX_WRAPPER_DEPTH = 90
_MAX_DEPTH = 120
_WRAPPERS = word_set("div span font center section article")

_CODE_TAGS = ("pre", "code")

_NOT_TEXT = word_set(
    """-comment head style title meta link base svg canvas iframe object video audio select
    datalist input noembed noframes rp map"""
)
_CONDITIONAL_TAGS = word_set("textarea dialog template noscript script")

# Linked stylesheets are not fetched, so these stand in for what the common ones say.
_HIDDEN_CLASSES = word_set("hidden d-none is-hidden invisible u-hidden")
_SCREEN_READER_CLASSES = word_set(
    """sr-only visually-hidden visuallyhidden screen-reader-text screen-reader-only show-for-sr
    u-srOnly"""
)
_SHOWN_ON_WIDE_SCREENS = re.compile(
    r"(?:(?<!print)(?<!dark)(?<!hover):|\bd-(?:sm|md|lg|xl)-)!?(?:block|flex|grid|inline|table)"
)

_ORNAMENT_CLASSES = word_set(
    """headerlink mw-editsection material-icons material-icons-outlined
    material-symbols-outlined material-symbols-rounded MathJax_Preview srclink"""
)
_LINE_NUMBER_CLASSES = word_set(
    """lineno linenos linenodiv line-number line-numbers linenumber gutter rouge-gutter ln lnt
    blob-num hljs-ln-numbers react-syntax-highlighter-line-number"""
)
_NOTABLE_CLASSES = (
    _HIDDEN_CLASSES | _SCREEN_READER_CLASSES | _ORNAMENT_CLASSES | _LINE_NUMBER_CLASSES
) | FORMULA_CLASSES
_NOTABLE_TAGS = _CONDITIONAL_TAGS | FORMULA_TAGS

_PANEL = re.compile(
    r"accordion|collaps|\bfaq|\btab(?:bed)?[-_]*(?:pane|content|block)|toggle[-_]*content",
    re.IGNORECASE,
)
_STREAMED_ID = re.compile(r"S:[0-9a-f]+")  # React sends late parts hidden, then moves them in
_MAY_HIDE = re.compile(
    r"none|hidden|collapse|clip|-\d{4}|transparent|(?:opacity|size)\s*:\s*0", re.IGNORECASE
)
_FAR_AWAY = re.compile(r"-\d{4,}px")
_CLIPPED_AWAY = re.compile(r"rect\(\s*[01](?:px)?[ ,]")
_ZERO = re.compile(r"0(?:\.0+)?(?:px|pt|r?em|%)?")
_STILL_SHOWN = re.compile("trans(?:form|ition)|animation|background-clip|will-change")
_LONG_CHARS = 1000


def is_hidden(element: Element) -> bool:
    """By its own attributes alone."""
    return _hides(element, declarations(element.attrs.sget("style")))


def visible_tree(root: Element, *, rendered: bool = False) -> Visible:
    """In a `rendered` page the browser has left out what is hidden, and its word is final."""
    judge = _Judge(root, rendered)
    notable, suspects = judge.notable, judge.suspects
    top = holder = Visible("html", root.attributes)
    waiting: list[tuple[Element, Visible, Visible, int]] = []
    node, depth, code_depth = root.first_child, 0, 0
    # Every node passes through this loop, so it calls as little as it can.
    while node is not None or waiting:
        if node is None:
            inner = holder
            node, holder, shown, depth = waiting.pop()
            code_depth -= shown.tag in _CODE_TAGS
            if inner is holder and shown.tag in BLOCK_TAGS:
                holder.children.append(Visible("div"))
        elif (text := node.text_content) is not None:
            # Half of a page's nodes are the spaces between its blocks.
            if code_depth or not (text.isspace() and _is_between_blocks(holder)):
                holder.children.append(text)
        elif (tag := node.tag) and tag not in _NOT_TEXT:
            attributes = node.attributes
            holder.children.append(shown := Visible(tag, attributes, []))
            first = node.first_child
            if (
                tag in _NOTABLE_TAGS
                or (suspects and node.mem_id in suspects)
                or ((names := attributes.get("class")) and not notable.isdisjoint(names.split()))
                or ((style := attributes.get("style")) and _MAY_HIDE.search(style))
                or "hidden" in attributes
                or attributes.get("id") in notable
            ):
                first = judge.settle(node, shown)
            if first is not None:
                waiting.append((node, holder, shown, depth))
                code_depth += shown.tag in _CODE_TAGS
                if depth < (_MAX_WRAPPER_DEPTH if tag in _WRAPPERS else _MAX_DEPTH):
                    holder, depth = shown, depth + 1
                node = first
                continue
        node = node.next
    return top


def _is_between_blocks(holder: Visible) -> bool:
    last = holder.children[-1] if holder.children else holder
    return not isinstance(last, str) and last.tag in BLOCK_TAGS


class _Judge:
    def __init__(self, root: Element, rendered: bool) -> None:
        self._styles = None if rendered else Styles(root)
        self.notable = _NOTABLE_CLASSES.union(self._styles.notable if self._styles else ())
        """Classes and ids that call for a closer look."""
        self.suspects = self._styles.suspects if self._styles else set()
        self._around_main = _with_ancestors(root.css_first("main") or root.css_first("body"))
        self._around_title = _with_ancestors(root.css_first("h1"))

    def settle(self, element: Element, shown: Visible) -> Element | None:
        """Makes `shown` what the element shows. Returns the first node that belongs in it."""
        tag = shown.tag
        if not self._is_hidden(element, shown) and not _is_ornament(element):
            if formula := formula_of(element):
                shown.tag, shown.children = formula.tag, formula.children
                return None
            if tag == "template" and "shadowrootmode" in shown.attributes:
                return element.template_fragments()[0].first_child
            if tag == "textarea" and "readonly" in shown.attributes:
                shown.tag = "pre"  # text to copy, not a box to fill in
                return element.first_child
            if (
                tag not in _CONDITIONAL_TAGS
                or (tag == "dialog" and "open" in shown.attributes)
                or (tag == "noscript" and _holds_page(element))
            ):
                return element.first_child
        shown.clear()
        return None

    def _is_hidden(self, element: Element, shown: Visible) -> bool:
        if self._styles is None or shown.tag == "script":
            return False
        keys = [
            "",
            shown.tag,
            "#" + shown.get("id"),
            *(f".{n}" for n in shown.get("class").split()),
        ]
        declared = self._styles.of(element, keys, shown.get("style"))
        if not (_hides(element, declared) or _class_hides(shown)):
            return False
        # Pages hide the whole of themselves until they have loaded, or leave a hidden menu open.
        return not (
            element.mem_id in self._around_main
            or (element.mem_id in self._around_title and _is_long(element))
            or _is_panel(shown)
        )


def _with_ancestors(element: Element | None) -> set[int]:
    return {box.mem_id for box in (element, *ancestors(element))} if element else set()


def _hides(element: Element, declared: Declared) -> bool:
    value = declared.get
    if "hidden" in element.attrs and "display" not in declarations(element.attrs.sget("style")):
        return element.attrs.sget("hidden").lower() != "until-found" and not _is_streamed(element)
    if (
        value("display") == "none"
        or value("visibility") in ("hidden", "collapse")
        or _CLIPPED_AWAY.match(value("clip", ""))
        or any(_FAR_AWAY.match(value(side, "")) for side in ("left", "top", "text-indent"))
    ):
        return True
    # Pages also put these on wrappers, to fade content in or to close gaps between children.
    is_blank = value("color") == "transparent" or any(
        _ZERO.fullmatch(value(name, "")) for name in ("opacity", "font-size")
    )
    return is_blank and not _STILL_SHOWN.search(" ".join(declared)) and _is_one_line(element)


def _class_hides(shown: Visible) -> bool:
    classes = shown.get("class").split()
    return not _SCREEN_READER_CLASSES.isdisjoint(classes) or (
        not _HIDDEN_CLASSES.isdisjoint(classes)
        and "display" not in declarations(shown.get("style"))
        and not _SHOWN_ON_WIDE_SCREENS.search(shown.get("class"))
    )


def _is_ornament(element: Element) -> bool:
    classes = element.attrs.sget("class").split()
    return not _ORNAMENT_CLASSES.isdisjoint(classes) or (
        not _LINE_NUMBER_CLASSES.isdisjoint(classes)
        and opening_of(element, 99).replace(" ", "").isdigit()
    )


def _is_streamed(element: Element) -> bool:
    return _STREAMED_ID.fullmatch(element.id or "") is not None


def _is_panel(shown: Visible) -> bool:
    """Folded away, like the inside of <details>, until its tab or accordion heading is chosen."""
    if shown.tag not in ("div", "section", "dd"):
        return False
    role = shown.get("role").lower()
    return (
        role == "tabpanel"
        or (role in ("", "region") and "aria-labelledby" in shown.attributes)
        or _PANEL.search(shown.get("class")) is not None
    )


def _is_one_line(element: Element) -> bool:
    """With no part that could set a style of its own."""
    parts = (part for part in element.iter() if part.is_element_node)
    return all(part.tag not in BLOCK_TAGS and not part.attributes for part in parts)


def _is_long(element: Element) -> bool:
    return len(opening_of(element, _LONG_CHARS)) == _LONG_CHARS


def _holds_page(noscript: Element) -> bool:
    """As on Discourse forums. Most are mere notices."""
    parts = islice(noscript.traverse(), 200)
    return any(part.tag in ("h1", "main", "article") for part in parts) or _is_long(noscript)
