"""A page's runs and boxes as arrays, with the sums over them that features and rules share."""

import re
from collections.abc import Callable, Container, Mapping
from functools import cached_property
from itertools import compress
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from browser_lookup.extract.selector.layout import Box, Layout
from browser_lookup.extract.visible import COMMENT
from browser_lookup.text.numbers import has_price

Floats: TypeAlias = NDArray[np.float64]
Flags: TypeAlias = NDArray[np.bool_]

_LANDMARKS = (
    ("main",),
    ("article",),
    ("nav", "navigation"),
    ("footer", "contentinfo"),
    ("header", "banner"),
    ("aside", "complementary"),
    ("form",),
    ("figure",),
    ("li",),
    ("table",),
    ("dl",),
    ("details",),
    (COMMENT,),
)
LANDMARKS = tuple(names[0] for names in _LANDMARKS)
_LANDMARK_BITS = {name: 1 << bit for bit, names in enumerate(_LANDMARKS) for name in names}
_HEADING_RANKS = {"h1": 0.7, "h2": 0.3, "h3": 0.2, "h4": 0.1}
_AMOUNT = re.compile(r"\W{0,3}(?:\d{1,4}(?![\d:-])|[¼-¾⅐-⅞])")
_FIGURE = re.compile(r"[\d¼-¾⅐-⅞]")
_OPENING_CHARS = 60
_WHOLE_PAGE = 0.9


class Measures:
    """Arrays have one value a run, except where the comment says one a box."""

    def __init__(self, layout: Layout, title: str = "") -> None:
        """`title` is the one in the page's head."""
        self._stated_title = title
        self.boxes, self.runs = boxes, runs = layout.boxes, layout.runs
        self.place = np.arange(len(runs))
        self.box = np.array([run.box for run in runs])
        # In bytes, so that a sentence has about the same size in Chinese as in English.
        self.size = np.array([len(run.text.encode()) for run in runs], dtype=float)
        self.linked = np.minimum([run.link_chars / len(run.text) for run in runs], 1)
        self.prose = self.size * (1 - self.linked) * np.minimum(self.size / 100, 1) + 1e-3

        firsts: dict[str, int] = {}  # where each run's text first occurs
        self.first = np.array([firsts.setdefault(run.text, n) for n, run in enumerate(runs)])

        has_figure = [_FIGURE.search(run.text, 0, _OPENING_CHARS) is not None for run in runs]
        self.has_figure = np.array(has_figure)
        with_figure = [run.text[:_OPENING_CHARS] for run in compress(runs, has_figure)]
        self.priced, self.is_amount = np.zeros((2, len(runs)), dtype=bool)
        self.priced[self.has_figure] = list(map(has_price, with_figure))
        self.is_amount[self.has_figure] = [bool(_AMOUNT.match(text)) for text in with_figure]

        # One a box: its runs, and which of the `samples` has the same tag and names.
        self.start = np.array([box.start for box in boxes])
        self.end = np.array([box.end for box in boxes])
        self.count = self.end - self.start
        self.says_little = self.count > _WHOLE_PAGE * len(runs)
        """The names of a box that holds nearly the whole page tell no run from another."""
        alike: dict[tuple[str, str], int] = {}
        twins = [alike.setdefault((box.tag, box.names), n) for n, box in enumerate(boxes)]
        self.samples = [boxes[index] for index in alike.values()]
        self.sample = np.searchsorted(list(alike.values()), twins)
        self._tags: dict[str, int] = {}
        tags = [self._tags.setdefault(box.tag, len(self._tags)) for box in self.samples]
        self._tag = np.array(tags)[self.sample]

        # One a box: its ancestors 1, 2, 4… levels up, and the nearest that holds more text.
        self.parent = np.array([box.parent for box in boxes])
        self._jumps = [self.parent]
        while self._jumps[-1].any():
            self._jumps.append(self._jumps[-1][self._jumps[-1]])
        only_wrapped = self.count[self.parent] == self.count
        self.wider = self.parent[self.nearest(~only_wrapped)]
        self.depth = self.along_path(~only_wrapped * 1)

        # Runs that one template made, such as the paragraphs of every post, share a family.
        looks = list(map(_look_of, self.samples))
        families: dict[tuple[int, str], int] = {}
        family = [0] * len(boxes)
        for index, (box, sample) in enumerate(zip(boxes, self.sample.tolist(), strict=True)):
            family[index] = families.setdefault((family[box.parent], looks[sample]), index + 1)
        self.box_family = np.array(family)
        self.family = self.box_family[self.box]

        self._landmarks = self.along_path(self.of_boxes(_landmarks_of), np.bitwise_or)[self.box]
        self.ancestors = [np.where(self.count[self.box] == 1, self.wider[self.box], self.box)]
        for _ in range(3):
            self.ancestors.append(self.wider[self.ancestors[-1]])

    @cached_property
    def frame(self) -> Flags:
        """What the page itself marks as the site's furniture."""
        content = self.within("main") | self.within("article")
        margins = self.within("header") | self.within("footer") | self.within("aside")
        return self.within("nav") | (margins & ~content & content.any())

    @cached_property
    def title(self) -> int:
        """The run that best repeats the page's <title>, or else its first highest heading."""
        stated = self._stated_title.lower()
        rank = self.by_tag(_HEADING_RANKS)
        share = np.array(
            [
                len(run.text) / len(stated)
                if len(run.text) > 5 and run.text[:300].lower() in stated
                else 0
                for run in self.runs
            ]
        )
        repeats = np.where(share > 0.25, 0.6 + share, 0) * (1 - 0.5 * self.linked)
        return int((rank + repeats * np.where(rank, 1, 0.6)).argmax())

    def of_boxes(self, measure: Callable[[Box], Any]) -> NDArray[Any]:
        """One a box, for a measure that depends on the tag and names alone."""
        return np.asarray(np.array(list(map(measure, self.samples)))[self.sample])

    def tagged(self, tags: Container[str]) -> Flags:
        """One a box."""
        return np.asarray(np.array([tag in tags for tag in self._tags])[self._tag])

    def by_tag(self, values: Mapping[str, float]) -> NDArray[Any]:
        """One a run, by the tag of its box; zero for any other tag."""
        return np.asarray(np.array([values.get(tag, 0) for tag in self._tags])[self._tag[self.box]])

    def along_path(self, values: NDArray[Any], combine: np.ufunc = np.add) -> NDArray[Any]:
        """Each box's value combined with its ancestors'. For a sum, the root's must be zero."""
        for jump in self._jumps:
            values = combine(values, values[jump])
        return values

    def fading(self, values: Floats, rate: float) -> Floats:
        """Like `along_path`, but each level up counts for `rate` times as much."""
        for level, jump in enumerate(self._jumps):
            values = values + rate ** (2**level) * values[jump]
        return values

    def nearest(self, wanted: Flags) -> NDArray[np.intp]:
        """For each box, the first that is wanted on the way up from itself, or else the root."""
        return self.along_path(wanted * np.arange(len(wanted)), np.maximum)

    def under_tag(self, tags: Container[str]) -> Flags:
        return np.asarray(self.along_path(self.tagged(tags), np.logical_or)[self.box])

    def within(self, landmark: str) -> Flags:
        return np.asarray(self._landmarks & _LANDMARK_BITS[landmark], dtype=bool)

    def in_boxes(self, values: Floats | Flags) -> Floats:
        """Each box's sum over its runs."""
        running = _running_sum(values)
        return np.asarray(running[self.end] - running[self.start])

    @cached_property
    def members(self) -> NDArray[np.intp]:
        """How many runs each run's family has."""
        return np.asarray(np.bincount(self.family)[self.family])

    def in_family(self, values: Floats) -> Floats:
        return np.asarray(np.bincount(self.family, values)[self.family])

    def in_window(self, values: Floats | Flags, start: int, end: int) -> Floats:
        """The sum from `start` up to `end`, counted from each run."""
        running = _running_sum(values)
        through: Floats = running.take(self.place + end, mode="clip")
        return through - running.take(self.place + start, mode="clip")


def _running_sum(values: Floats | Flags) -> Floats:
    running = np.zeros(len(values) + 1)
    np.add.accumulate(values, dtype=float, out=running[1:])
    return running


def _look_of(box: Box) -> str:
    first_class = box.names and box.element.get("class").lstrip().partition(" ")[0]
    return f"{box.tag} {first_class.rstrip('0123456789')}"


def _landmarks_of(box: Box) -> int:
    role = box.names and box.element.get("role").lower()
    return _LANDMARK_BITS.get(box.tag, 0) | _LANDMARK_BITS.get(role, 0)
