"""The one rule for whether a page's markup shows an element.

A browser that has rendered the page puts what it found in the same terms (`scripts/read.js`), and
then nothing is guessed.
"""

import re
from enum import Enum, auto
from functools import cached_property
from itertools import islice

from browser_lookup.extract.folds import Folds
from browser_lookup.extract.styles import Declared, Styles, declarations
from browser_lookup.extract.tree import Element, ancestors, opening_of
from browser_lookup.extract.visible import BLOCK_TAGS, FURNITURE, Visible, word_set

# Linked stylesheets are not fetched, so these stand in for what the common ones say.
_HIDDEN_CLASSES = word_set("hidden hide d-none is-hidden invisible u-hidden tw-hidden aok-hidden")
_SPOKEN_CLASSES = word_set(
    """sr-only visually-hidden visuallyhidden screen-reader-text screen-reader-only show-for-sr
    u-srOnly u-visually-hidden govuk-visually-hidden a-offscreen offscreen element-invisible"""
)
_STRUCK_CLASSES = word_set(
    """line-through text-decoration-line-through strike strikethrough strike-through a-text-strike
    old-price price-old price--old oldPrice was-price price-was compare-at-price price--compare
    price--was price-before"""
)
_SHOWN_ON_WIDE_SCREENS = re.compile(
    r"(?:(?<!print)(?<!dark)(?<!hover):|\bd-(?:sm|md|lg|xl)-)!?(?:block|flex|grid|inline|table)"
)

_UNREAD = "link[rel~=stylesheet i], link[as=style], script:not([type*=json])"
_STREAMED_ID = re.compile(r"S:[0-9a-f]+")  # React sends late parts hidden, then moves them in
_FAR_AWAY = re.compile(r"-\d{4,}px")
_CLIPPED_AWAY = re.compile(r"rect\(\s*[01](?:px)?[ ,]|inset\((?:50|100)%")
_ZERO = re.compile(r"0(?:\.0+)?(?:px|pt|r?em|%)?")
_STILL_SHOWN = re.compile("trans(?:form|ition)|animation|background-clip|will-change")
_NOT_FLAT = re.compile("transition|padding")
_ASIDES = FURNITURE | {"dialog", "noscript"}
_MAX_LEVELS = 30
_LONG_CHARS = 1000


class Sight(Enum):
    SHOWN = auto()
    STRUCK = auto()
    SPOKEN = auto()
    """Out of sight, but a screen reader says it."""
    HIDDEN = auto()


_OUT_OF_SIGHT = (Sight.HIDDEN, Sight.SPOKEN)


def is_hidden(element: Element) -> bool:
    """By its own attributes, or those of an element around it."""
    sights = (_sight(box, declarations(box.attrs.sget("style"))) for box in _outwards(element))
    return any(sight in _OUT_OF_SIGHT for sight in sights)


def is_aside(element: Element) -> bool:
    """In the site's furniture, a dialog or a fallback, rather than in the page's own flow."""
    return any(box.tag in _ASIDES for box in _outwards(element))


def _outwards(element: Element) -> tuple[Element, ...]:
    return (element, *islice(ancestors(element), _MAX_LEVELS))


class Visibility:
    def __init__(self, root: Element, *, rendered: bool) -> None:
        self._root, self._rendered, self._styles = root, rendered, Styles(root)
        self._folds = Folds(root)
        self.notable = _HIDDEN_CLASSES | _SPOKEN_CLASSES | _STRUCK_CLASSES | self._styles.notable
        """The classes and ids that may make an element anything but shown."""
        self.suspects = self._styles.suspects

    def of(self, element: Element, shown: Visible) -> Sight:
        declared = self._styles.of(element, shown)
        if "opacity" in declared and "opacity" not in shown.get("style") and self._may_differ:
            declared = {**declared, "opacity": ""}  # a script fades it in
        sight = _sight(element, declared)
        if sight is Sight.SHOWN and not self._rendered:
            sight = _guess_by_class(shown)
            if sight is Sight.HIDDEN and (not self._may_differ or _is_long(element)):
                return Sight.SHOWN  # a mere guess may not cost much
        if sight in _OUT_OF_SIGHT and (
            self._folds.has(element, shown) or self._wraps_page(element)
        ):
            return Sight.SHOWN
        return sight

    def _wraps_page(self, element: Element) -> bool:
        """Pages hide the whole of themselves until they have loaded, or leave a menu unclosed."""
        main, title = self._around_main_and_title
        return element.mem_id in main or (element.mem_id in title and _is_long(element))

    @cached_property
    def _around_main_and_title(self) -> list[set[int]]:
        find = self._root.css_first
        centres = (find("main") or find("body"), find("h1"))
        return [{box.mem_id for box in (c, *ancestors(c))} if c else set() for c in centres]

    @cached_property
    def _may_differ(self) -> bool:
        """Whether styles or scripts that we do not read have a say."""
        return self._root.css_first(_UNREAD) is not None


def holds_page(noscript: Element) -> bool:
    """As on Discourse forums. Most are mere notices."""
    parts = islice(noscript.traverse(), 200)
    return any(part.tag in ("h1", "main", "article") for part in parts) or _is_long(noscript)


def _sight(element: Element, declared: Declared) -> Sight:
    if "popover" in element.attrs or ("hidden" in element.attrs and _attribute_hides(element)):
        return Sight.HIDDEN
    if not declared:
        return Sight.SHOWN
    value = declared.get
    if value("display") == "none" or value("visibility") in ("hidden", "collapse"):
        return Sight.HIDDEN
    is_flat = any(_ZERO.fullmatch(value(name, "")) for name in ("height", "max-height"))
    # With a transition it is about to slide open, and with padding it frames a picture.
    if is_flat and value("overflow") == "hidden" and not _NOT_FLAT.search(" ".join(declared)):
        return Sight.HIDDEN
    if _CLIPPED_AWAY.match(value("clip") or value("clip-path", "")) or any(
        _FAR_AWAY.match(value(side, "")) for side in ("left", "top", "text-indent")
    ):
        return Sight.SPOKEN
    is_blank = _ZERO.fullmatch(value("opacity", "")) or (
        (value("color") == "transparent" or _ZERO.fullmatch(value("font-size", "")))
        and not any(part.is_element_node for part in element.iter())
    )
    # Pages also put these on wrappers, to fade content in or to close gaps between children.
    if is_blank and not _STILL_SHOWN.search(" ".join(declared)) and _is_one_line(element):
        return Sight.HIDDEN
    is_struck = "line-through" in value("text-decoration-line", value("text-decoration", ""))
    return Sight.STRUCK if is_struck else Sight.SHOWN


def _attribute_hides(element: Element) -> bool:
    return not (
        element.attrs.sget("hidden").lower() == "until-found"
        or "display" in declarations(element.attrs.sget("style"))
        or _STREAMED_ID.fullmatch(element.id or "")
    )


def _guess_by_class(shown: Visible) -> Sight:
    classes = shown.get("class").split()
    if not _HIDDEN_CLASSES.isdisjoint(classes) and not (
        "display" in declarations(shown.get("style"))
        or _SHOWN_ON_WIDE_SCREENS.search(shown.get("class"))
    ):
        return Sight.HIDDEN
    if not _SPOKEN_CLASSES.isdisjoint(classes) and ":not-sr-only" not in shown.get("class"):
        return Sight.SPOKEN
    return Sight.SHOWN if _STRUCK_CLASSES.isdisjoint(classes) else Sight.STRUCK


def _is_one_line(element: Element) -> bool:
    """With no part that could set a style of its own."""
    parts = (part for part in element.iter() if part.is_element_node)
    return all(part.tag not in BLOCK_TAGS and not part.attributes for part in parts)


def _is_long(element: Element) -> bool:
    return len(opening_of(element, _LONG_CHARS)) == _LONG_CHARS
