"""A page's blocks and boxes as arrays, with the sums over them that features and rules share."""

from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from browser_lookup.read.html.blocks import Layout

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
)
LANDMARKS = tuple(names[0] for names in _LANDMARKS)
_LANDMARK_BITS = {name: 1 << bit for bit, names in enumerate(_LANDMARKS) for name in names}


class Measures:
    """Arrays have one value a block, except where the comment says one a box."""

    def __init__(self, layout: Layout) -> None:
        self.boxes, self.blocks = boxes, blocks = layout.boxes, layout.blocks
        self.place = np.arange(len(blocks))
        self.box = np.array([block.box for block in blocks])
        # In bytes, so that a sentence has about the same size in Chinese as in English.
        self.size = np.array([len(block.text.encode()) for block in blocks], dtype=float)
        self.linked = np.minimum([block.link_chars / len(block.text) for block in blocks], 1)
        self.prose = self.size * (1 - self.linked) * np.minimum(self.size / 100, 1) + 1e-3

        firsts: dict[str, int] = {}  # where each block's text first occurs
        self.first = np.array([firsts.setdefault(block.text, n) for n, block in enumerate(blocks)])

        wider, depth, family, landmarks = ([0] * len(boxes) for _ in range(4))
        families: dict[tuple[int, str, str], int] = {}
        for index, box in enumerate(boxes):
            parent = boxes[box.parent]
            only_wraps = parent.end - parent.start == box.end - box.start
            wider[index] = wider[box.parent] if only_wraps else box.parent
            depth[index] = depth[box.parent] + (not only_wraps)
            style = box.element.get("class", "").lstrip().partition(" ")[0].rstrip("0123456789")
            family[index] = families.setdefault((family[box.parent], box.tag, style), index + 1)
            role = box.element.get("role", "") if box.names else ""
            own = _LANDMARK_BITS.get(box.tag, 0) | _LANDMARK_BITS.get(role.lower(), 0)
            landmarks[index] = landmarks[box.parent] | own

        # One a box: its blocks, and its nearest ancestor that holds more text than it does.
        self.start = np.array([box.start for box in boxes])
        self.end = np.array([box.end for box in boxes])
        self.wider = np.array(wider)
        self.depth = np.array(depth)
        self.box_family = np.array(family)

        # Blocks that one template made, such as the paragraphs of every post, share a family.
        self.family = self.box_family[self.box]
        self._landmarks = np.array(landmarks)[self.box]
        alone = (self.end - self.start)[self.box] == 1
        self.ancestors = [np.where(alone, self.wider[self.box], self.box)]
        for _ in range(3):
            self.ancestors.append(self.wider[self.ancestors[-1]])

    def within(self, landmark: str) -> Flags:
        return np.asarray(self._landmarks & _LANDMARK_BITS[landmark], dtype=bool)

    def in_boxes(self, values: Floats | Flags) -> Floats:
        """Each box's sum over its blocks."""
        running: Floats = np.concatenate(([0.0], np.cumsum(values)))
        return np.asarray(running[self.end] - running[self.start])

    def in_family(self, values: Floats) -> Floats:
        return np.asarray(np.bincount(self.family, values)[self.family])

    def in_window(self, values: Floats | Flags, start: int, end: int) -> Floats:
        """The sum from `start` up to `end`, counted from each block."""
        running: Floats = np.concatenate(([0.0], np.cumsum(values)))
        through: Floats = running.take(self.place + end, mode="clip")
        return through - running.take(self.place + start, mode="clip")
