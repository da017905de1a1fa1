"""Describe each block by about a hundred numbers, for the trees that judge it."""

import re
from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from browser_lookup.read.html.lexicon import CUES, Lexicon, cues_of, name_words, text_words, weigh
from browser_lookup.read.html.measures import LANDMARKS, Measures

Table: TypeAlias = NDArray[np.float32]
"""One row a feature, one column a block."""
_Rows: TypeAlias = Iterator[Any]  # an array with one value a block, or one value for the page

_TAG_KINDS = {"figcaption": -1, "p": 1, "blockquote": 2, "pre": 3, "tr": 4, "dd": 5, "dt": 5}
_TAG_KINDS |= {"li": 6, "h6": 7, "h5": 7, "h4": 7, "h3": 8, "h2": 9, "h1": 10}
_PAGE_KINDS = {"website": 1, "article": 2, "product": -1, "og:product": -1, "product.group": -2}
_NUMBER = re.compile(r"\d+")
PRICE = re.compile(r"[$€£¥₹] ?\d|\d ?[€£]")
_SENTENCE_ENDS = frozenset('.!?。！？:"”)।')
_WHOLE_PAGE = 0.9


def describe(page: Measures, title: str, page_kind: str, lexicon: Lexicon) -> Table:
    """`page_kind` is the page's og:type."""
    kinds = np.array([_TAG_KINDS.get(box.tag, 0) for box in page.boxes])[page.box]
    rows = [
        _PAGE_KINDS.get(page_kind, 0),
        *_text(page, title.lower()),
        *_position(page, kinds),
        *_surroundings(page, kinds),
        *_names(page, lexicon),
        *_words(page, kinds, lexicon),
        *_cards(page),
    ]
    table = np.empty((len(rows), len(page.blocks)), dtype=np.float32)
    for number, row in enumerate(rows):
        table[number] = row
    return table


def says_little(page: Measures, box: int) -> bool:
    """The names of a box that holds nearly the whole page tell no block from another."""
    return page.boxes[box].end - page.boxes[box].start > _WHOLE_PAGE * len(page.blocks)


def _with_neighbours(values: NDArray[Any]) -> _Rows:
    yield values
    yield np.concatenate((values[:1], values[:-1]))
    yield np.concatenate((values[1:], values[-1:]))


def _text(page: Measures, title: str) -> _Rows:
    yield np.bincount(page.first)[page.first]
    yield page.first != page.place
    *own, priced = np.array(
        [
            (
                block.links,
                block.local_links,
                block.text[-1] in _SENTENCE_ENDS,
                block.text.endswith(("...", "…", "…]", "...]")),
                block.text.count(",") + block.text.count(". "),
                len(block.text) > 9 and block.text.lower() in title,
                numbers := len(_NUMBER.findall(block.text, 0, 60)),
                numbers and PRICE.search(block.text, 0, 60) is not None,
            )
            for block in page.blocks
        ]
    ).T
    yield from own
    yield from (priced, priced.mean(), page.in_window(priced, -4, 5))
    yield from _with_neighbours(page.size)
    yield from _with_neighbours(page.linked)


def _position(page: Measures, kinds: NDArray[Any]) -> _Rows:
    total = page.prose.sum()
    yield from _with_neighbours(kinds)
    yield page.depth[page.box]
    before = np.cumsum(page.prose) / total
    yield from (page.place / len(page.place), before)
    title = kinds.argmax()  # the first of the highest headings
    yield from (kinds[title], page.place - title, before - before[title])

    for landmark in LANDMARKS:
        yield page.within(landmark)
    for landmark in ("main", "article"):
        yield page.prose[page.within(landmark)].sum() / total

    share = page.in_boxes(page.prose) / total
    for most in (0.55, 0.85):
        core = np.flatnonzero(share > most)[-1]  # the smallest box with most of the prose
        yield page.place - page.place.clip(page.start[core], page.end[core] - 1)
        yield page.depth[page.box] - page.depth[core]


def _surroundings(page: Measures, kinds: NDArray[Any]) -> _Rows:
    total = page.prose.sum()
    yield from (total, page.size.sum() / total)
    link_size = page.size * page.linked
    for reach in (2, 8):
        yield page.in_window(page.prose, -reach, 0)
        yield page.in_window(page.prose, 1, reach + 1)
        around = (-reach, reach + 1)
        yield page.in_window(link_size, *around) / page.in_window(page.size, *around)

    size, prose, links = map(page.in_boxes, (page.size, page.prose, link_size))
    count = page.end - page.start
    images = np.array([box.images for box in page.boxes])
    has_title = page.in_boxes(page.place == kinds.argmax())
    per_box = np.array(
        [prose / total, links / size, size / count, count, images / count, has_title]
    )
    for ancestor in page.ancestors:
        yield from per_box[:, ancestor]
    parent = page.ancestors[0]
    yield (page.place - page.start[parent]) / count[parent]

    members = page.in_family(np.ones_like(page.size))
    yield members
    yield page.in_family(page.prose) / total
    yield page.in_family(page.size) / members
    yield page.in_family(page.linked) / members


def _names(page: Measures, lexicon: Lexicon) -> _Rows:
    known: dict[tuple[str, str], tuple[float, float, int]] = {}
    rows: list[tuple[float, float, float, float, float, int]] = []
    for index, box in enumerate(page.boxes):
        if says_little(page, index):
            rows.append((0, 0, 0, 0, 0, 0))
            continue
        if (key := (box.tag, box.names)) not in known:
            words = name_words(*key)
            known[key] = weigh(words, lexicon.box), weigh(words, lexicon.path), cues_of(words)
        own, step, cue = known[key]
        _, path, worst, best, fading, cues = rows[box.parent]
        rows.append(
            (own, path + step, min(worst, own), max(best, own), 0.7 * fading + own, cues | cue)
        )
    per_box = np.array(rows).T
    *scores, cue_bits = per_box[:, page.box]
    yield from scores
    yield scores[1] - np.average(scores[1], weights=page.prose)
    yield from (per_box[4, ancestor] for ancestor in page.ancestors[:2])
    cued = (cue_bits.astype(int) >> np.arange(len(CUES))[:, None]) & 1
    shares = (cued * page.prose).sum(axis=1) / page.prose.sum()
    # A cue that covers all the prose, such as "has-sidebar", means less than one on a part of it.
    yield from cued * (1.01 - shares[:, None])
    yield from shares[:3]
    yield np.cumsum(page.prose * (1 - cued[2]))


def _words(page: Measures, kinds: NDArray[Any], lexicon: Lexicon) -> _Rows:
    score = np.array([weigh(text_words(block), lexicon.text) for block in page.blocks])
    yield from _with_neighbours(score)
    per_box = page.in_boxes(score * page.size) / page.in_boxes(page.size)
    yield from (per_box[ancestor] for ancestor in page.ancestors[:2])
    yield page.in_family(score * page.size) / page.in_family(page.size)
    for lowest in ("h6", "h2"):  # of the heading above
        yield score[np.maximum.accumulate(np.where(kinds >= _TAG_KINDS[lowest], page.place, 0))]
    yield np.average(score, weights=page.prose)


def _cards(page: Measures) -> _Rows:
    """Listings repeat one template, with a picture and a link in each copy and little prose."""
    count = page.end - page.start
    images = np.array([box.images for box in page.boxes])
    outside_menus = page.size * ~(
        page.within("nav") | page.within("header") | page.within("footer")
    )
    siblings = np.bincount(page.box_family)[page.box_family]
    is_card = (siblings >= 4) & (count >= 2) & (count <= 25) & (images > 0)
    card = np.zeros_like(page.box)
    for ancestor in page.ancestors:
        card = np.where(is_card[ancestor], ancestor, card)
    in_card = card > 0
    grid = page.box_family[card]
    grid_size = np.bincount(grid, outside_menus * in_card)[grid]
    yield in_card * siblings[card]
    yield grid_size / (outside_menus.sum() + 1)
    yield grid_size / (grid_size.max() + 1)
    yield grid_size.max() / (page.prose[~in_card].sum() + 1)
    yield page.in_family(outside_menus) / (outside_menus.sum() + 1)
    yield page.in_boxes(outside_menus)[page.ancestors[2]] / (outside_menus.sum() + 1)
