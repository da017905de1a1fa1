"""Describe each run by about a hundred numbers, for the trees that judge it."""

from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from browser_lookup.extract.metadata import Hints
from browser_lookup.extract.selector.lexicon import Lexicon
from browser_lookup.extract.selector.measures import LANDMARKS, Measures
from browser_lookup.extract.visible import COMMENT

Features: TypeAlias = NDArray[np.float32]
"""One row a feature, one column a run."""
_Rows: TypeAlias = Iterator[Any]  # an array with one value a run, or one value for the page

_TAG_KINDS = {"figcaption": -1, "p": 1, "blockquote": 2, "pre": 3, "tr": 4, "dd": 5, "dt": 5}
_TAG_KINDS |= {"li": 6, "h6": 7, "h5": 7, "h4": 7, "h3": 8, "h2": 9, "h1": 10}
_PAGE_KINDS = {"website": 1, "article": 2, "product": -1, "og:product": -1, "product.group": -2}


def describe(page: Measures, hints: Hints, lexicon: Lexicon) -> Features:
    kinds = page.by_tag(_TAG_KINDS)
    images = np.array([box.images for box in page.boxes])
    rows = [
        _PAGE_KINDS.get(hints.kind, 0),
        *_text(page),
        *_position(page, kinds),
        *_surroundings(page, kinds, images),
        *_names(page, lexicon),
        *_words(page, kinds, lexicon),
        *_cards(page, images),
        *_anchors(page, kinds, hints.description),
    ]
    table = np.empty((len(rows), len(page.runs)), dtype=np.float32)
    for number, row in enumerate(rows):
        table[number] = row
    return table


def _with_neighbours(values: NDArray[Any]) -> _Rows:
    yield values
    yield np.concatenate((values[:1], values[:-1]))
    yield np.concatenate((values[1:], values[-1:]))


def _text(page: Measures) -> _Rows:
    yield np.bincount(page.first)[page.first]
    yield page.first != page.place
    yield [run.links for run in page.runs]
    yield [run.local_links for run in page.runs]
    yield [run.text.endswith(("...", "…", "…]", "...]")) for run in page.runs]
    yield page.in_family(page.is_amount * 1.0) / page.members
    yield from (page.priced, page.priced.mean(), page.in_window(page.priced, -4, 5))
    yield from _with_neighbours(page.size)
    yield from _with_neighbours(page.linked)


def _position(page: Measures, kinds: NDArray[Any]) -> _Rows:
    total = page.prose.sum()
    yield from _with_neighbours(kinds)
    yield page.depth[page.box]
    before = np.cumsum(page.prose) / total
    yield from (page.place / len(page.place), before)
    title = page.title
    yield from (kinds[title], page.place - title, before - before[title])

    comments = page.within(COMMENT)
    yield page.prose[comments].sum() / total
    yield page.prose[title : comments.argmax() or None].sum()
    for landmark in LANDMARKS:
        yield page.within(landmark)
    for landmark in ("main", "article"):
        yield page.prose[page.within(landmark)].sum() / total

    share = page.in_boxes(page.prose) / total
    for most in (0.55, 0.85):
        core = np.flatnonzero(share > most)[-1]  # the smallest box with most of the prose
        yield page.place - page.place.clip(page.start[core], page.end[core] - 1)
        yield page.depth[page.box] - page.depth[core]


def _surroundings(page: Measures, kinds: NDArray[Any], images: NDArray[Any]) -> _Rows:
    total = page.prose.sum()
    yield from (total, page.size.sum() / total)
    link_size = page.size * page.linked
    for reach in (2, 8):
        yield page.in_window(page.prose, -reach, 0)
        yield page.in_window(page.prose, 1, reach + 1)
        around = (-reach, reach + 1)
        yield page.in_window(link_size, *around) / page.in_window(page.size, *around)

    size, prose, links = map(page.in_boxes, (page.size, page.prose, link_size))
    count = page.count
    has_title = page.in_boxes(page.place == page.title)
    per_box = np.array(
        [prose / total, links / size, size / count, count, images / count, has_title]
    )
    for ancestor in page.ancestors:
        yield from per_box[:, ancestor]
    parent = page.ancestors[0]
    yield (page.place - page.start[parent]) / count[parent]

    members = page.members
    yield members
    yield page.in_family(page.prose) / total
    yield page.in_family(page.size) / members
    yield page.in_family(page.linked) / members


def _names(page: Measures, lexicon: Lexicon) -> _Rows:
    weights = lexicon.weigh_boxes(page.samples)[:, page.sample] * ~page.says_little
    own, step, cues = weights[0], weights[1], weights[2:]
    path, fading = page.along_path(step)[page.box], page.fading(own, 0.7)
    yield from (own[page.box], path, fading[page.box])
    yield from (page.along_path(own, extreme)[page.box] for extreme in (np.minimum, np.maximum))
    yield path - path @ page.prose / page.prose.sum()
    yield from (fading[ancestor] for ancestor in page.ancestors[:2])
    cued = page.along_path(cues.T > 0, np.logical_or)[page.box].T
    shares = (cued * page.prose).sum(axis=1) / page.prose.sum()
    # A cue that covers all the prose, such as "has-sidebar", means less than one on a part of it.
    yield from cued * (1.01 - shares[:, None])
    yield from shares[:3]
    yield np.cumsum(page.prose * (1 - cued[2]))


def _words(page: Measures, kinds: NDArray[Any], lexicon: Lexicon) -> _Rows:
    score = lexicon.weigh_runs(page.runs)
    yield from _with_neighbours(score)
    per_box = page.in_boxes(score * page.size) / page.in_boxes(page.size)
    yield from (per_box[ancestor] for ancestor in page.ancestors[:2])
    yield page.in_family(score * page.size) / page.in_family(page.size)
    for lowest in ("h6", "h2"):  # of the heading above
        yield score[np.maximum.accumulate(np.where(kinds >= _TAG_KINDS[lowest], page.place, 0))]
    yield score @ page.prose / page.prose.sum()


def _cards(page: Measures, images: NDArray[Any]) -> _Rows:
    """Listings repeat one template, with a picture and a link in each copy and little prose."""
    count = page.count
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


def _anchors(page: Measures, kinds: NDArray[Any], description: str) -> _Rows:
    """How near a run is to the title, and to the text that the page's description quotes."""
    opening = description[:40] if len(description) >= 40 else "\0"
    quoted = np.array(
        [
            len(run.text) > 40 and (opening in run.text or run.text[:40] in description)
            for run in page.runs
        ]
    )
    yield quoted
    share = page.in_boxes(page.prose) / page.prose.sum()
    for anchor in (page.title, quoted.argmax() if quoted.any() else page.title):
        common = page.nearest((page.start <= anchor) & (anchor < page.end))[page.box]
        yield share[common]
        yield page.depth[page.box[anchor]] - page.depth[common]
        yield page.depth[page.box] - page.depth[common]
    yield page.family == page.family[anchor]
    prices = page.in_boxes(page.priced)
    yield from (prices[ancestor] for ancestor in page.ancestors[:3])
    yield np.cumsum(kinds == _TAG_KINDS["h2"]) - (kinds[: page.title] == _TAG_KINDS["h2"]).sum()
    yield (kinds == _TAG_KINDS["h2"]).sum()
