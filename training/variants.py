"""Make up the kinds of page that the labelled set lacks, from the pages that it has.

Its articles are nearly all long, in English and without readers' comments. Trees fitted to those
alone learn that whatever holds most of a page's prose is the content.
"""

import codecs
import random
import zlib

import numpy as np

from browser_lookup.extract.selector.lexicon import box_words
from browser_lookup.extract.selector.measures import Floats, Measures
from browser_lookup.extract.selector.pruning import prune
from browser_lookup.extract.visible import Visible

_MIN_SECTION_BYTES = 500


def copy_of(element: Visible) -> Visible:
    children = [child if isinstance(child, str) else copy_of(child) for child in element.children]
    return Visible(element.tag, element.attributes, list(children))


def reader_comments(page: Measures, labels: Floats) -> Visible | None:
    """A copy of the page's section of comments or reviews, if its label leaves that out."""
    prose, labelled = page.in_boxes(page.prose), page.in_boxes(page.prose * labels)
    for index in np.flatnonzero((prose > _MIN_SECTION_BYTES) & (labelled < 0.1 * prose)):
        box = page.boxes[index]
        if {"COMMENT", "COMMENTS", "REVIEWS"} & set(box_words([box])):
            return copy_of(box.element)
    return None


def end_of_content(page: Measures, labels: Floats, dice: random.Random) -> Visible:
    """An element a little wider than the content, where a site might put its comments."""
    labelled = page.in_boxes(page.size * labels)
    box = np.flatnonzero(labelled >= 0.9 * labelled[0])[-1]
    for _ in range(dice.randint(1, 3)):
        box = page.boxes[box].parent
    return page.boxes[box].element


def shorten(page: Measures, labels: Floats, dice: random.Random) -> None:
    """Cut the middle out of the content, down to the length of a news item."""
    content = labels > 0.5
    so_far = np.cumsum(page.size * content)
    length = dice.uniform(700, 4000)
    middle = (so_far - page.size > 0.8 * length) & (so_far < so_far[-1] - 0.2 * length)
    prune(page, ~middle)


def remove_introduction(page: Measures, labels: Floats) -> None:
    """Leave a listing with its items alone."""
    is_introduction = (
        (labels > 0.5) & (page.in_family(np.ones_like(labels)) < 6) & (page.size > 100)
    )
    if (page.size * labels)[~is_introduction].sum() > _MIN_SECTION_BYTES:
        prune(page, ~is_introduction)


def remove_names(root: Visible) -> None:
    """As on sites whose classes are generated, and mean nothing."""
    for element in (root, *root.descendants()):
        if isinstance(element, Visible):
            names = element.classes()
            made_up = f"x{zlib.crc32(names[0].encode())}x" if names else None
            element.attributes = {**element.attributes, "id": None, "class": made_up}


def in_no_language(text: str) -> str:
    """The text's shape, with no word that the lexicon knows."""
    return codecs.encode(text, "rot13")
