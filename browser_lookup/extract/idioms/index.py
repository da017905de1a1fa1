"""Finds a visible tree's elements by tag and class, after one walk."""

import re
from bisect import bisect
from collections import defaultdict
from collections.abc import Iterator
from itertools import accumulate, islice

from browser_lookup.extract.visible import LABEL, Visible, word_set

_OPENING = word_set("aria-controls data-target data-bs-target")


class Index:
    """It is not told of changes, so a tag or a parent that it gives may be a former one."""

    def __init__(self, tree: Visible) -> None:
        self.parents: dict[Visible, Visible] = {}
        self.ids: dict[str, Visible] = {}
        self.controls: list[Visible] = []
        """What may open or lead to another element."""
        self.indented: list[Visible] = []
        """Perhaps, by a style of their own."""
        self._roles: dict[str, list[Visible]] = defaultdict(list)
        self._tags: dict[str, list[Visible]] = defaultdict(list)
        self._classes: dict[str, list[Visible]] = defaultdict(list)
        self._add_children(tree)
        # Searching all classes as one text, in one letter case, is many times quicker.
        lines = list(map(class_line, self._classes))
        self._all_classes, self._ends = "".join(lines), list(accumulate(map(len, lines)))
        self._by_line = list(self._classes.values())

    def _add_children(self, parent: Visible) -> None:
        parents, tags = self.parents, self._tags
        for child in parent.children:
            if isinstance(child, str):
                continue
            parents[child] = parent
            tags[child.tag].append(child)
            attributes = child.attributes
            if names := attributes.get("class"):
                self._classes[names].append(child)
            if len(attributes) > bool(names):
                self._add_others(child)
            if child.children:
                self._add_children(child)

    def _add_others(self, element: Visible) -> None:
        value = element.attributes.get
        if name := value("id"):
            self.ids.setdefault(name, element)
        if role := value("role"):
            self._roles[role].append(element)
        if meaning := value("itemprop"):
            self._roles[meaning].append(element)
        if "#" in (value("href") or "") or not _OPENING.isdisjoint(element.attributes):
            self.controls.append(element)
        if "-left" in (value("style") or ""):
            self.indented.append(element)

    def tagged(self, *tags: str) -> list[Visible]:
        return [element for tag in tags for element in self._tags.get(tag, ())]

    def tagged_like(self, pattern: re.Pattern[str]) -> list[Visible]:
        return self.tagged(*filter(pattern.search, self._tags))

    def with_role(self, role: str) -> list[Visible]:
        """By `role` or by `itemprop`."""
        return self._roles.get(role, [])

    def classed(self, pattern: re.Pattern[str]) -> list[Visible]:
        """Those in whose `class_line` the pattern is found."""
        lines = (bisect(self._ends, found.start()) for found in pattern.finditer(self._all_classes))
        return [element for line in dict.fromkeys(lines) for element in self._by_line[line]]

    def ancestors(self, element: Visible) -> Iterator[Visible]:
        while parent := self.parents.get(element):
            yield (element := parent)

    def make_label(self, box: Visible, title: Visible) -> None:
        """Moves `title` to the head of `box`."""
        label = Visible(LABEL, title.attributes, title.children)
        title.clear()
        box.children.insert(0, label)


def class_line(names: str) -> str:
    """A `class` attribute in lower case, with a space on either side of each class."""
    return f" {' '.join(names.lower().split())} \n"


def class_pattern(names: str) -> re.Pattern[str]:
    """Finds a whole class that matches, in a `class_line`."""
    return re.compile(f" (?:{names})(?= )")


def opening_elements(box: Visible) -> Iterator[Visible]:
    """Those that start before any of its text does."""
    for part in islice(box.descendants(), 40):
        if not isinstance(part, str):
            yield part
        elif part.strip():
            return
