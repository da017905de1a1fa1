"""Give once the text that a page holds twice, unless its second place gives it a new meaning."""

import re
from collections import defaultdict

import numpy as np
from numpy.typing import NDArray

from browser_lookup.extract.selector.layout import Box, Run
from browser_lookup.extract.selector.measures import Flags, Measures
from browser_lookup.extract.tree import squeeze
from browser_lookup.extract.visible import HEADINGS

_ARTICLE_BYTES = 1500
_ARTICLE_SHARE = 0.1
_MIN_TWIN_BYTES = 40
_MAX_BYTES_BETWEEN_TWINS = 100
_LONG_QUOTATION_BYTES = 200
_OPENING_CHARS = 80
_QUOTE_NAME = re.compile(r" (?:bbcode.|ips)?quote", re.IGNORECASE)  # not "js-selectToQuote"


def second_copies(page: Measures, keep: Flags) -> Flags:
    """Sites send a text once for each size of screen."""
    original = _originals(page, keep)
    is_copy: Flags = original != page.place
    if not is_copy.any():
        return is_copy
    is_needless = _in_long_stretch(page, keep, is_copy) | _beside_twin(page, keep, original)
    copies: Flags = is_copy & is_needless & (_quotations(page) == 0)
    return copies


def shorten_quotations(page: Measures, keep: Flags) -> None:
    """A reply that quotes an earlier post at length keeps enough to tell which post that is."""
    original = _originals(page, keep)
    is_copy = original != page.place
    if page.size[is_copy].sum() <= _LONG_QUOTATION_BYTES:
        return
    quotation = _quotations(page)
    is_quoted = is_copy & (quotation > 0) & (quotation[original] == 0)
    stretches = np.cumsum(~is_quoted | (quotation != np.roll(quotation, 1)))
    is_long = np.bincount(stretches, page.size * is_quoted)[stretches] > _LONG_QUOTATION_BYTES
    runs = defaultdict(list)
    for index in np.flatnonzero(is_quoted & is_long & ~page.tagged({"pre", "tr"})[page.box]):
        runs[stretches[index]].append(page.runs[index])
    for stretch in runs.values():
        _cut_to_opening(stretch)


def _originals(page: Measures, keep: Flags) -> NDArray[np.intp]:
    """For a chosen run, the first chosen run with its text. For any other, itself."""
    earliest = np.full_like(page.place, len(keep))
    np.minimum.at(earliest, page.first[keep], page.place[keep])
    return np.where(keep, earliest[page.first], page.place)


def _in_long_stretch(page: Measures, keep: Flags, is_copy: Flags) -> Flags:
    """Much of the page again. A manual may say as much of two options, but that is a small part."""
    least = max(_ARTICLE_BYTES, _ARTICLE_SHARE * page.size[keep].sum())
    goes_on = is_copy & np.roll(is_copy, 1) & (page.first != np.roll(page.first, 1))
    stretch = np.cumsum(~goes_on)
    is_long = (np.bincount(stretch, page.size) > least) & (np.bincount(stretch) > 1)
    return np.asarray(is_long[stretch])


def _beside_twin(page: Measures, keep: Flags, original: NDArray[np.intp]) -> Flags:
    """What one template repeats, such as the terms of each offer, is said of different things."""
    said_once = np.cumsum(page.size * (keep & (np.bincount(original)[original] == 1)))
    is_heading = page.tagged(HEADINGS)[page.box]
    twins: Flags = (
        (page.family != page.family[original])
        & (said_once - said_once[original] <= _MAX_BYTES_BETWEEN_TWINS)
        & (page.size > _MIN_TWIN_BYTES)
        & (is_heading[original] | ~is_heading)
        & ~page.tagged({"pre", "dt", "dd"})[page.box]
        & ~(page.within("table") | page.tagged({"li"})[page.box])
    )
    return twins


def _quotations(page: Measures) -> NDArray[np.intp]:
    """The box of the quotation that each run is in, or zero."""
    return page.nearest(page.of_boxes(_is_quotation) & ~page.says_little).take(page.box)


def _is_quotation(box: Box) -> bool:
    return box.tag == "blockquote" or _QUOTE_NAME.search(box.names) is not None


def _cut_to_opening(runs: list[Run]) -> None:
    room = _OPENING_CHARS
    for holder, place, _ in (piece for run in runs for piece in run.pieces):
        text = str(holder.children[place])
        words = squeeze(text)
        if room < 0:
            holder.children[place] = ""
        elif len(words) > room:
            opening = words[: room + 1].rsplit(" ", 1)[0]
            holder.children[place] = f"{' ' * text[0].isspace()}{opening} […]"
        room -= len(words)
