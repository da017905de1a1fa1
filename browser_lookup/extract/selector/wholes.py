"""The parts of a page that stay or go as one: a list, a table, a set of entries, a card."""

import numpy as np
from numpy.typing import NDArray

from browser_lookup.extract.selector.measures import Flags, Measures
from browser_lookup.extract.visible import FOOTNOTE, LISTS, NOTE

_ALWAYS = {"dl", "blockquote", NOTE, FOOTNOTE}
_MAX_RUNS_AN_ITEM = 3
_MAX_RUNS_A_CARD = 8
_MIN_CARDS = 3


def wholes_of(page: Measures) -> NDArray[np.intp]:
    """For each run, the box of the widest whole that holds it, or else zero."""
    items = page.tagged({"li"})
    items_before = np.cumsum(np.bincount(page.start[items], minlength=len(page.runs)))
    item_count = items_before[page.end - 1] - items_before[page.start] + 1
    # A list whose items are whole posts or sections is a layout.
    is_list = page.tagged(LISTS) & (page.count <= _MAX_RUNS_AN_ITEM * item_count)
    is_table = np.array([box.is_data_table for box in page.boxes])
    is_strict = is_list | is_table | page.tagged(_ALWAYS)
    is_whole = is_strict | _cards(page)
    is_whole[0] = False
    boxes = np.where(is_whole, np.arange(len(is_whole)), len(is_whole))
    whole = page.along_path(boxes, np.minimum)[page.box] % len(is_whole)
    return np.where(_controls(page) & ~is_strict[whole], 0, whole)


def _controls(page: Measures) -> Flags:
    """What each card repeats as a link or a button, such as "Reply", says nothing about it."""
    is_button = [bool(run.names) and run.names[0].startswith("button") for run in page.runs]
    is_repeated = np.bincount(page.first)[page.first] >= _MIN_CARDS
    return np.asarray(is_repeated & ((page.linked > 0.8) | is_button) & ~page.priced)


def _cards(page: Measures) -> Flags:
    """Small boxes that one template makes side by side, such as a product's name and price."""
    kin = page.box_family * len(page.boxes) + page.parent
    _, set_of, sizes = np.unique(kin, return_inverse=True, return_counts=True)
    is_small = (page.count > 1) & (page.count <= _MAX_RUNS_A_CARD)
    is_alike = np.bincount(set_of, is_small)[set_of] > 0.7 * sizes[set_of]
    return np.asarray(is_small & is_alike & (sizes[set_of] >= _MIN_CARDS))
