"""Finds a visible tree's elements by tag and class, after one walk."""

import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import islice

from browser_lookup.extract.visible import LABEL, Visible

_OPENING = frozenset({"aria-controls", "data-target", "data-bs-target"})


class Index:
    """It is not told of changes, so a tag or a parent that it gives may be a former one."""

    def __init__(self, tree: Visible) -> None:
        self.parents: dict[Visible, Visible] = {}
        self.ids: dict[str, Visible] = {}
        self.controls: list[Visible] = []
        """What may open or lead to another element."""
        self._roles: dict[str, list[Visible]] = defaultdict(list)
        self._tags: dict[str, list[Visible]] = defaultdict(list)
        self._classes: dict[str, list[Visible]] = defaultdict(list)
        self._add_children(tree)

    def _add_children(self, parent: Visible) -> None:
        for child in parent.children:
            if not isinstance(child, str):
                self.parents[child] = parent
                self._tags[child.tag].append(child)
                if attributes := child.attributes:
                    if names := attributes.get("class"):
                        self._classes[names].append(child)
                    if name := attributes.get("id"):
                        self.ids.setdefault(name, child)
                    if role := attributes.get("role") or attributes.get("itemprop"):
                        self._roles[role].append(child)
                    if "#" in (attributes.get("href") or "") or not _OPENING.isdisjoint(attributes):
                        self.controls.append(child)
                if child.children:
                    self._add_children(child)

    def tagged(self, *tags: str) -> list[Visible]:
        return [element for tag in tags for element in self._tags.get(tag, ())]

    def tagged_like(self, pattern: re.Pattern[str]) -> list[Visible]:
        return self.tagged(*filter(pattern.search, self._tags))

    def with_role(self, role: str) -> list[Visible]:
        """By `role`, or else by `itemprop`."""
        return self._roles.get(role, [])

    def classed(self, pattern: re.Pattern[str]) -> list[Visible]:
        """The pattern is sought in the whole `class` attribute."""
        return [e for names in filter(pattern.search, self._classes) for e in self._classes[names]]

    def ancestors(self, element: Visible) -> Iterator[Visible]:
        while parent := self.parents.get(element):
            yield (element := parent)

    def make_label(self, box: Visible, title: Visible) -> None:
        """Moves `title` to the head of `box`."""
        label = Visible(LABEL, title.attributes, title.children)
        title.clear()
        box.children.insert(0, label)


def class_pattern(names: str) -> re.Pattern[str]:
    """Finds a whole class that matches."""
    return re.compile(rf"(?<!\S)(?:{names})(?!\S)", re.IGNORECASE)


def opening_elements(box: Visible) -> Iterator[Visible]:
    """Those that start before any of its text does."""
    for part in islice(box.descendants(), 40):
        if not isinstance(part, str):
            yield part
        elif part.strip():
            return
