"""Make up the kinds of page that the labelled set lacks, from the pages that it has.

Its articles are nearly all long, in English and without readers' comments. Trees fitted to those
alone learn that whatever holds most of a page's prose is the content.
"""

import codecs
import random
from copy import deepcopy

import numpy as np

from browser_lookup.read.html.lexicon import name_words
from browser_lookup.read.html.measures import Floats, Measures
from browser_lookup.read.html.page import prune
from browser_lookup.read.html.tree import Element

_MIN_THREAD_BYTES = 500


def reader_comments(page: Measures, labels: Floats) -> Element | None:
    """A copy of the page's section of comments or reviews, if its label leaves that out."""
    prose, labelled = page.in_boxes(page.prose), page.in_boxes(page.prose * labels)
    for index in np.flatnonzero((prose > _MIN_THREAD_BYTES) & (labelled < 0.1 * prose)):
        box = page.boxes[index]
        if {"comment", "comments", "reviews"} & set(name_words(box.tag, box.names)):
            return deepcopy(box.element)
    return None


def add_after_content(page: Measures, labels: Floats, section: Element, dice: random.Random) -> None:
    labelled = page.in_boxes(page.size * labels)
    anchor = np.flatnonzero(labelled >= 0.9 * labelled[0])[-1]
    for _ in range(dice.randrange(3)):
        anchor = page.boxes[anchor].parent
    element = page.boxes[anchor].element
    if element.tag in ("html", "body"):
        element.append(deepcopy(section))
    else:
        element.addnext(deepcopy(section))


def shorten(page: Measures, labels: Floats, dice: random.Random) -> None:
    """Cut the middle out of the content, down to the length of a news item."""
    content = labels > 0.5
    so_far = np.cumsum(page.size * content)
    length = dice.uniform(700, 4000)
    middle = (so_far - page.size > 0.8 * length) & (so_far < so_far[-1] - 0.2 * length)
    prune(page, ~middle)


def make_foreign(page: Measures) -> None:
    """Keep the text's shape, but leave no word that the lexicon knows."""
    for block in page.blocks:
        block.text = codecs.encode(block.text, "rot13")
