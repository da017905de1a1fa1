"""The few CSS properties that bear on a page's text, as far as they can be told without a layout.

Only the page's own <style> elements and `style` attributes are read, as for a wide screen.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import TypeAlias

from selectolax.lexbor import SelectolaxError

from browser_lookup.extract.tree import Element, ancestors
from browser_lookup.extract.visible import Visible

Declared: TypeAlias = Mapping[str, str]
"""Values by property, in lower case."""

_SCREEN_PIXELS = 1280
_MAX_COMPOUNDS = 300
_MAX_STEPS = 300_000
_STEPS_A_SEARCH = 100
_FEW_PLACES = 5
_MANY_RULES = 50
_MAX_SELECTOR_CHARS = 300
_MAX_RULE_CHARS = 2000

_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
# Each opens with a colon, which is many times quicker to find than any of several names.
_MAY_HIDE = re.compile(
    r":(?:(?<=clip:)|(?<=path:)|(?<=visibility:)\s*+[hc]|(?<=display:)\s*+none|(?<=\s:)"
    r"|(?:(?<=opacity:)|(?<=font-size:)|(?<=height:))\s*+0(?!\.\d*[1-9])"
    r"|(?<=color:)(?<!-color:)\s*+transparent|\s*+-\d{4})"
)
_WIDTH = re.compile(r"(min-width\s*+:|max-width\s*+:|width\s*+[<>]=?)\s*+(\d++)[.\d]*+(r?em)?")
_SELECTOR = re.compile(r"(?:[^,(]++|\((?:[^()]++|\([^()]*+\)?)*+\)?)++")
_COMBINATOR = re.compile(r"\s*+([>+~])\s*+(?!=)|\s++")
_NAME = re.compile(r"[.#](?:[\w-]++|\\.)++")
_BRACKETED = re.compile(r"\((?<!\\.)[^()]*+\)|\[(?<!\\.)[^\[\]]*+\]")
_MAX_COUNTED_ELEMENTS = 5000  # :nth-child counts an element's siblings anew for each


def may_hide(style: str) -> bool:
    """Or strike out. A quick test that spares most styles a closer look."""
    style = style.lower()
    return "line-through" in style or _MAY_HIDE.search(style) is not None


def _may_show(body: str) -> bool:
    return "display" in body or "visibility" in body or "opacity" in body


def declarations(style: str) -> dict[str, str]:
    pairs = (part.partition(":") for part in style.lower().split(";"))
    return {name.strip(): value.strip() for name, _, value in pairs}


@dataclass(frozen=True)
class _Rule:
    selector: str
    body: str
    order: int
    may_hide: bool

    @cached_property
    def pairs(self) -> list[tuple[str, str]]:
        return list(declarations(self.body).items())

    @cached_property
    def steps(self) -> list[str]:
        """Compound selectors, with a combinator between each two."""
        return _COMBINATOR.split(self.selector)

    @property
    def rank(self) -> tuple[int, ...]:
        count = self.selector.count
        return count("#"), count(".") + count("[") + count(":") - count(":not"), self.order


class Styles:
    def __init__(self, root: Element) -> None:
        self._root = root
        self._rules: dict[str, list[_Rule]] = defaultdict(list)
        self._members: dict[str, dict[int, Element]] = {}
        self._steps = _MAX_STEPS
        self.notable: set[str] = set()
        """The classes and ids by which some rule hides or strikes out."""
        self.suspects: set[int] = set()
        """The `mem_id` of each element to which a rule does so without naming either."""
        rules = [
            (selector.strip(), body, hides)
            for selectors, body in _rules_of(_css_of(root))
            if (hides := may_hide(body)) or _may_show(body)
            for selector in _SELECTOR.findall(selectors)
        ]
        # Most rules of a long sheet are for the site's other pages.
        names = _names_on(root) if len(rules) > _MANY_RULES else None
        for order, (selector, body, hides) in enumerate(rules):
            if 0 < len(selector) < _MAX_SELECTOR_CHARS and (
                names is None or names.issuperset(_names_in(_outside_brackets(selector).lower()))
            ):
                self._add(_Rule(selector.replace(", ", ","), body, order, hides))

    def _add(self, rule: _Rule) -> None:
        key = _key_of(rule.selector)
        if key.startswith((".", "#")):
            self._rules[key].append(rule)
            if rule.may_hide:
                self.notable.add(key[1:])
        elif rule.may_hide and "::" not in rule.selector:
            if found := {e.mem_id for e in self._candidates(rule) if self._matches(e, rule.steps)}:
                self._rules[key].append(rule)
                self.suspects |= found
        elif key:
            self._rules[key].append(rule)

    def _candidates(self, rule: _Rule) -> Iterator[Element]:
        """As in `#menu span`, the first part of a selector mostly leaves few places to look in."""
        first, *rest = steps = rule.steps
        if self._steps > 0 and all(map(self._members_of, steps[::2])):
            found: Iterable[Element] = self._members_of(steps[-1]).values()
            tops = self._members_of(first).values()
            if rest and rest[0] not in ("+", "~") and len(tops) <= _FEW_PLACES:
                self._steps -= _STEPS_A_SEARCH * len(tops)
                found = (element for top in tops for element in top.css(steps[-1]))
            yield from islice(found, max(self._steps, 0))

    def of(self, element: Element, shown: Visible) -> Declared:
        """What wins the cascade. It may be empty if nothing there could hide or strike out."""
        style = shown.get("style")
        keys = ["", shown.tag, "#" + shown.get("id"), *map(".".__add__, shown.get("class").split())]
        keyed = [(key, self._rules[key]) for key in keys if key in self._rules]

        def matching(*, hiding: bool) -> list[_Rule]:
            found = []
            for key, rules in keyed:
                for rule in islice(rules, max(self._steps, 0)):
                    self._steps -= 1
                    if rule.may_hide is hiding and (
                        rule.selector == key or self._matches(element, rule.steps)
                    ):
                        found.append(rule)
            return found

        if not ((hiding := matching(hiding=True)) or style):
            return {}
        rules = sorted(hiding + matching(hiding=False), key=lambda rule: rule.rank)
        pairs = [pair for rule in rules for pair in rule.pairs]
        return _winners([*pairs, *declarations(style).items()])

    def _matches(self, element: Element, steps: list[str]) -> bool:
        """The parser's own matching backtracks without limit, so it gets no combinators."""
        self._steps -= 1
        if element.mem_id not in self._members_of(steps[-1]):
            return False
        return len(steps) == 1 or any(
            self._matches(relative, steps[:-2])
            for relative in islice(_relatives(element, steps[-2]), max(self._steps, 0))
        )

    def _is_costly(self, compound: str) -> bool:
        return ":has" in compound or (":nth" in compound and self._is_large)

    @cached_property
    def _is_large(self) -> bool:
        return any(islice(self._root.traverse(), _MAX_COUNTED_ELEMENTS, None))

    def _members_of(self, compound: str) -> dict[int, Element]:
        if compound not in self._members:
            if len(self._members) > _MAX_COMPOUNDS or self._is_costly(compound):
                return {}
            try:
                found = self._root.css(compound)
            except SelectolaxError:  # a pseudo-element, or a state such as :focus-within
                found = []
            self._members[compound] = {element.mem_id: element for element in found}
        return self._members[compound]


def _winners(pairs: list[tuple[str, str]]) -> Declared:
    pairs.sort(key=lambda pair: "!" in pair[1])
    return {name: value.partition("!")[0].strip() for name, value in pairs}


def _relatives(element: Element, combinator: str | None) -> Iterator[Element]:
    found = _elder_siblings(element) if combinator in ("+", "~") else ancestors(element)
    return islice(found, 1) if combinator in ("+", ">") else found


def _elder_siblings(element: Element) -> Iterator[Element]:
    sibling = element.prev
    while sibling is not None:
        if sibling.is_element_node:
            yield sibling
        sibling = sibling.prev


def _outside_brackets(selector: str) -> str:
    count = 1
    while count and ("(" in selector or "[" in selector):
        selector, count = _BRACKETED.subn("", selector)
    return selector


def _names_on(page: Element) -> set[str]:
    """Its classes and ids, in lower case and as a selector writes them."""
    classes = " ".join([element.attrs.sget("class") for element in page.css("[class]")])
    ids = (f"#{element.id}".lower() for element in page.css("[id]"))
    return {*ids, *map(".".__add__, set(classes.lower().split()))}


def _names_in(selector: str) -> list[str]:
    names = _NAME.findall(selector)
    return [name.replace("\\", "") for name in names] if "\\" in selector else names


def _key_of(selector: str) -> str:
    """A name that the selected element must have."""
    last = _COMBINATOR.split(_outside_brackets(selector))[-1]
    names = _names_in(last)
    return names[-1] if names else last.partition(":")[0].lower().strip("*")


def _css_of(root: Element) -> str:
    sheets = (
        sheet.text()
        for sheet in root.css("style:not(noscript > style)")
        if _applies(sheet.attrs.sget("media").lower())
    )
    return _COMMENT.sub("", "\n".join(sheets))


def _rules_of(css: str) -> Iterator[tuple[str, str]]:
    """Selectors and declarations. A full CSS parser would cost more than all of extraction."""
    applying = [True]  # one for each at-rule that is open
    for piece in css.split("}"):
        if "{" not in piece:
            del applying[max(len(applying) - 1, 1) :]
            continue
        *outer, selectors, body = piece.split("{")
        for prelude in outer:
            kind, _, condition = prelude.rpartition("@")[2].lower().partition("media")
            is_met = kind.startswith(("layer", "supports (")) or (not kind and _applies(condition))
            applying.append(applying[-1] and is_met)
        if applying[-1]:
            yield selectors.rpartition(";")[2], body[:_MAX_RULE_CHARS].lower()


def _applies(media: str) -> bool:
    return any(map(_is_met, media.split(",")))


def _is_met(query: str) -> bool:
    widths = _WIDTH.findall(query)
    rest = set(re.findall("[a-z-]+", _WIDTH.sub("", query)))
    return rest <= {"only", "screen", "all", "and", "px"} and all(
        (int(size[:6]) * (16 if in_ems else 1) <= _SCREEN_PIXELS) == ("min" in test or ">" in test)
        for test, size, in_ems in widths
    )
