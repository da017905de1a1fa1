"""Turn each run's chance of being content into a choice that leaves no holes in the text."""

import re

import numpy as np

from browser_lookup.extract.copies import second_copies
from browser_lookup.extract.measures import Flags, Floats, Measures
from browser_lookup.extract.visible import HEADINGS, LABEL

_SHORT_PAGE_BYTES = 1500
_THIN_BYTES = 600
_REPLY_BYTES = 400
_MIN_SERIES = 8
_MAX_ITEM_RUNS = 8
_REACH = 30
_FAMILY_SAY = 0.3  # how far a run's chance moves towards that of its family
_TEXT_TAGS = HEADINGS | {"p", "pre", "li", "dt", "dd", "tr", "blockquote", "summary", "caption"}
_PART_TAGS = _TEXT_TAGS | {"ul", "ol", "dl", "table", "thead", "tbody", "tfoot", "details"}
_AUTHOR = re.compile(r"author|user-?_?(?:name|details|link)|creator|hnuser|poster|nickname")
_REPLY = re.compile("comment|reply|replies|answer")
_MAX_AUTHOR_BYTES = 120
_MAX_POST_DEPTH = 6


def choose(page: Measures, chance: Floats) -> Flags:
    of_family = page.in_family(chance * page.size) / page.in_family(page.size)
    chance = _one_chance_a_table(page, chance + _FAMILY_SAY * (of_family - chance))
    keep = _best_expected_f1(page, chance)
    keep |= _more_if_thin(page, chance, keep)
    keep |= _all_of_a_short_page(page)
    keep |= _replies(page, keep)
    keep |= _rest_of_a_series(page, keep)
    keep |= _prices(page, keep)
    keep |= _holes(page, keep)
    keep |= _authors(page, keep)
    keep |= _labels(page, keep)
    keep = _with_headings(page, keep)
    return keep & ~second_copies(page, keep)


def _one_chance_a_table(page: Measures, chance: Floats) -> Floats:
    chance = chance.copy()
    for box in page.boxes:
        if box.is_data_table:
            rows = slice(box.start, box.end)
            chance[rows] = np.average(chance[rows], weights=page.size[rows])
    return chance


def _best_expected_f1(page: Measures, chance: Floats) -> Flags:
    """The cut-off falls when the trees are unsure, so an unusual page gives more, not less."""
    order = np.argsort(-chance)
    found = np.cumsum((chance * page.size)[order])
    f1 = found / (np.cumsum(page.size[order]) + found[-1])
    keep: Flags = chance >= chance[order[f1.argmax()]]
    return keep


def _more_if_thin(page: Measures, chance: Floats, keep: Flags) -> Flags:
    """Little kept from a page full of text: add the likeliest runs, up to half of its prose."""
    prose = np.where(page.frame, 0, page.prose)
    more = np.zeros_like(keep)
    if page.size[keep].sum() < min(_THIN_BYTES, prose.sum() / 5):
        order = np.argsort(-chance, kind="stable")
        more[order] = np.cumsum(prose[order]) - prose[order] < prose.sum() / 2
    return more & ~page.frame


def _all_of_a_short_page(page: Measures) -> Flags:
    inner = ~page.frame
    if page.size[inner].sum() < _SHORT_PAGE_BYTES and page.size.sum() < 1.2 * _SHORT_PAGE_BYTES:
        return inner
    return np.zeros_like(inner)


def _replies(page: Measures, keep: Flags) -> Flags:
    """Comments under an article may be left out. Under a mere question they are the content."""
    prose = page.in_family(page.prose)
    is_prose = (prose > _REPLY_BYTES) & (prose > 0.5 * page.in_family(page.size))
    named = page.of_boxes(lambda box: _REPLY.search(box.names.lower()) is not None)
    replies: Flags = page.along_path(named & ~page.says_little, np.logical_or)[page.box] & is_prose
    if not replies.any() or page.prose[keep & ~replies].sum() >= _THIN_BYTES:
        return np.zeros_like(keep)
    after_title = np.logical_or.accumulate(page.tagged({"h1"})[page.box])
    question = after_title & (page.place < replies.argmax()) & page.tagged({"p"})[page.box]
    thread: Flags = replies | (question & ~page.frame)
    return thread


def _rest_of_a_series(page: Measures, keep: Flags) -> Flags:
    """A list of results, products or posts is not cut short."""
    members = page.in_family(np.ones_like(page.size))
    mostly_chosen = page.in_family(keep * page.size) > 0.5 * page.in_family(page.size)
    in_series = (members >= _MIN_SERIES) & mostly_chosen
    # Paragraphs with one parent are no series but a text, which may well end in an advertisement.
    is_paragraph = page.tagged({"p"})[page.box]
    parents = page.in_family((page.ancestors[0] != np.roll(page.ancestors[0], 1)).astype(float))
    rest: Flags = in_series & (~is_paragraph | (parents >= _MIN_SERIES))
    return rest


def _prices(page: Measures, keep: Flags) -> Flags:
    """A chosen item of a listing keeps its price."""
    is_item = (page.in_boxes(keep) > 0) & (page.count <= _MAX_ITEM_RUNS)
    in_item = is_item[page.ancestors[0]] | is_item[page.ancestors[1]]
    prices: Flags = page.priced & (page.size < 60) & in_item
    return prices


def _holes(page: Measures, keep: Flags) -> Flags:
    """Plain paragraphs, list items and code among chosen text belong to it, however short."""
    is_text = page.tagged(_TEXT_TAGS)[page.box] & ~page.frame
    is_code = page.tagged({"pre"})[page.box]

    # A box is plain when no element between it and the text around it has a class or an id.
    is_part = page.of_boxes(lambda box: not box.names and box.tag in _PART_TAGS)
    is_part |= page.tagged(HEADINGS) | [box.is_data_table for box in page.boxes]
    holders = page.nearest(~is_part)[page.box]
    kept = np.bincount(holders, keep * page.size)[holders]
    in_text = kept > 0.6 * np.bincount(holders, page.size)[holders]
    between = (page.in_window(keep, -_REACH, 0) > 0) & (page.in_window(keep, 1, _REACH + 1) > 0)
    plain = is_text & in_text & (between | (page.linked < 0.5))
    holes: Flags = plain | (is_code & (page.in_window(keep, -3, 4) > 0))
    return holes


def _authors(page: Measures, keep: Flags) -> Flags:
    """Who wrote each chosen post of a thread."""
    kept = page.in_boxes(keep * page.size)
    sizes = page.in_boxes(page.size)
    # A name beside a remark that was left out would pass for the author of something else.
    remarks = page.in_boxes(page.size * (1 - page.linked) >= _MAX_AUTHOR_BYTES)
    authors = np.zeros_like(keep)
    seen: dict[int, set[str]] = {}
    is_named = page.of_boxes(lambda box: _names_author(box.names))[page.box]
    for index in np.flatnonzero(page.size < _MAX_AUTHOR_BYTES).tolist():
        run = page.runs[index]
        if not (is_named[index] or (run.names and _names_author(" ".join(run.names)))):
            continue
        post = page.ancestors[0][index]
        for _ in range(_MAX_POST_DEPTH):
            if kept[post] <= keep[index] * page.size[index] and not remarks[post]:
                post = page.wider[post]
        names = seen.setdefault(post, set())
        is_post = 0.1 * sizes[post] < kept[post] < 0.95 * kept[0]
        if is_post and len(names) < 2 and not any(name in run.text for name in names):
            names.add(run.text)
            authors[index] = True
    return authors


def _names_author(names: str) -> bool:
    return _AUTHOR.search(names.lower()) is not None


def _labels(page: Measures, keep: Flags) -> Flags:
    """A description comes with its terms, and a panel, note or comment with its label."""
    labels = np.zeros_like(keep)
    has_kept = page.in_boxes(keep) > 0
    described = {page.start[box] for box in np.flatnonzero(page.tagged({"dd"}) & has_kept)}
    for index in np.flatnonzero(page.tagged({"dt", LABEL}))[::-1]:
        box = page.boxes[index]
        if has_kept[box.parent] if box.tag == LABEL else box.end in described:
            labels[box.start : box.end] = True
            described.add(box.start)
    return labels


def _with_headings(page: Measures, keep: Flags) -> Flags:
    """A heading comes with the text under it, and the title with the first of that text."""
    keep = keep.copy()
    frame = page.frame
    is_left_out = page.tagged(HEADINGS) & (page.in_boxes(keep) < page.count)
    for index in np.flatnonzero(is_left_out & ~frame[page.start] & (page.count < 3))[::-1]:
        box = page.boxes[index]
        reach = 8 if box.tag == "h1" and not keep[: box.start].any() else 1
        if keep[box.end : box.end + reach].any():
            keep[box.start : box.end] = True
    return keep
