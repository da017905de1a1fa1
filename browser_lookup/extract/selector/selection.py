"""Turn each run's chance of being content into a choice.

A dropped line is a wrong answer, and a kept menu line only costs tokens, so each rule only adds.
"""

import re

import numpy as np
from numpy.typing import NDArray

from browser_lookup.extract.selector.copies import second_copies
from browser_lookup.extract.selector.measures import Flags, Floats, Measures
from browser_lookup.extract.selector.wholes import wholes_of
from browser_lookup.extract.stated import Stated, opening
from browser_lookup.extract.visible import COMMENT, FOOTNOTE, HEADINGS, LABEL, LISTS, NOTE

_FAMILY_SAY = 0.3  # how far a run's chance moves towards that of its family
_LEAST_CHANCE_OF_A_LIST = 0.06
_LEAST_CHANCE_OF_A_LINE = 0.2
_LINE_BYTES = 100
_SHORT_PAGE_BYTES = 1500
_QUESTION_BYTES = 600
_MIN_SERIES = 8
_REACH = 30
_MAX_PRICES = 3
_MAX_PROSE_BEFORE_PRICE = 2500
_LISTINGS = LISTS | {"dl", "table"}
_TEXT_TAGS = HEADINGS | {"p", "pre", "li", "dt", "dd", "tr", "blockquote", "summary", "caption"}
_PART_TAGS = _TEXT_TAGS | _LISTINGS | {"thead", "tbody", "tfoot", "details"}
_PRICE_NAME = re.compile("pri[csx]|preis|prec[io]|prezzo|cena")


def choose(page: Measures, chance: Floats, stated: Stated) -> Flags:
    whole = wholes_of(page)
    chance = chance + _FAMILY_SAY * (_mean_by(page.family, chance, page) - chance)
    chance = np.where(whole, _mean_by(whole, chance, page), chance)
    is_listed = page.tagged(_LISTINGS)[whole] & (chance > _LEAST_CHANCE_OF_A_LIST)
    keep = _best_expected_f1(page, chance)
    keep |= _all_of_a_short_page(page) | _stated(page, stated) | _prices(page)
    keep |= is_listed & _amounts(page, whole)
    keep |= _replies(page, keep) | _rest_of_a_series(page, keep)
    is_line = (chance > _LEAST_CHANCE_OF_A_LINE) & (page.size < _LINE_BYTES)
    is_likely = (is_listed | is_line) & (page.linked < 0.5)
    keep |= _amid_content(page, keep) & (is_likely | _is_reference(page, keep))
    keep |= _holes(page, keep) | _rest_of_a_manual(page, keep)
    keep |= _introduced(page, keep) | _notes(page, keep)
    keep |= (whole > 0) & (np.bincount(whole, keep)[whole] > 0)
    keep |= _labels(page, keep)
    keep = _with_headings(page, keep)
    return keep & ~second_copies(page, keep)


def _mean_by(group: NDArray[np.intp], chance: Floats, page: Measures) -> Floats:
    return np.asarray(
        np.bincount(group, chance * page.size)[group] / np.bincount(group, page.size)[group]
    )


def _best_expected_f1(page: Measures, chance: Floats) -> Flags:
    """The cut-off falls when the trees are unsure, so an unusual page gives more, not less."""
    order = np.argsort(-chance)
    found = np.cumsum((chance * page.size)[order])
    f1 = found / (np.cumsum(page.size[order]) + found[-1])
    keep: Flags = chance >= chance[order[f1.argmax()]]
    return keep


def _all_of_a_short_page(page: Measures) -> Flags:
    inner = ~page.frame
    if page.size[inner].sum() < _SHORT_PAGE_BYTES and page.size.sum() < 1.2 * _SHORT_PAGE_BYTES:
        return inner
    return np.zeros_like(inner)


def _stated(page: Measures, stated: Stated) -> Flags:
    """The lines of a recipe, by the page's own structured data."""
    openings = stated.openings()
    return np.array([bool(openings) and opening(run.text) in openings for run in page.runs])


def _prices(page: Measures) -> Flags:
    """Those nearest to the title, which a shop sets among its buttons."""
    distance = (page.place - page.title) * np.where(page.place > page.title, 1, -4)
    prose = np.cumsum(page.prose)
    is_near = (page.place > page.title - 15) & (prose - prose[page.title] < _MAX_PROSE_BEFORE_PRICE)

    def is_price(place: int) -> bool:
        box = page.boxes[(run := page.runs[place]).box]
        names = " ".join([box.names, page.boxes[box.parent].names, *run.names])
        return bool(page.priced[place] or _PRICE_NAME.search(names.lower()))

    near = np.flatnonzero(is_near & page.has_figure & (page.size < _LINE_BYTES) & ~page.frame)
    prices = np.zeros(len(page.runs), dtype=bool)
    prices[sorted(filter(is_price, near.tolist()), key=distance.item)[:_MAX_PRICES]] = True
    return prices


def _amounts(page: Measures, whole: NDArray[np.intp]) -> Flags:
    """A list of quantities, such as ingredients, is no menu."""
    amounts = np.bincount(whole, page.is_amount & (page.linked < 0.7))[whole]
    is_mostly = (amounts >= 3) & (amounts > 0.4 * np.bincount(whole)[whole])
    return np.asarray(is_mostly & ~page.frame & ~page.within(COMMENT))


def _replies(page: Measures, keep: Flags) -> Flags:
    """Comments under an article may be left out. Under a mere question they are the content."""
    comments = page.within(COMMENT)
    if not comments.any() or page.prose[keep & ~comments].sum() >= _QUESTION_BYTES:
        return np.zeros_like(keep)
    is_before = (page.place > page.title) & (page.place < comments.argmax())
    is_said = page.in_family(page.prose) > 0.3 * page.in_family(page.size)
    question = is_before & page.tagged({"p"})[page.box] & ~page.frame
    return np.asarray((comments & is_said) | question)


def _rest_of_a_series(page: Measures, keep: Flags) -> Flags:
    """A list of results, products or posts is not cut short."""
    mostly_chosen = page.in_family(keep * page.size) > 0.5 * page.in_family(page.size)
    in_series = (page.members >= _MIN_SERIES) & mostly_chosen
    # Paragraphs with one parent are no series but a text, which may well end in an advertisement.
    is_paragraph = page.tagged({"p"})[page.box]
    parents = page.in_family((page.ancestors[0] != np.roll(page.ancestors[0], 1)).astype(float))
    rest: Flags = in_series & (~is_paragraph | (parents >= _MIN_SERIES))
    return rest


def _between_chosen(page: Measures, keep: Flags) -> Flags:
    return (page.in_window(keep, -_REACH, 0) > 0) & (page.in_window(keep, 1, _REACH + 1) > 0)


def _amid_content(page: Measures, keep: Flags) -> Flags:
    kept = page.in_boxes(keep * page.size)
    core = np.flatnonzero(kept >= 0.8 * kept[0])[-1]
    is_inside = (page.start[core] <= page.place) & (page.place < page.end[core])
    return np.asarray(is_inside & _between_chosen(page, keep) & ~page.frame)


def _is_reference(page: Measures, keep: Flags) -> bool:
    """In a manual, what looks like a menu is a table of functions, and a lone link is a name."""
    is_technical = page.tagged({"pre", "dt"})[page.box] & keep
    return bool(is_technical.sum() >= 3 and page.size[keep].sum() > 0.75 * page.size.sum())


def _rest_of_a_manual(page: Measures, keep: Flags) -> Flags:
    """Where many entries are chosen, those of the same make differ only in where they stand."""
    is_entry = page.within("dl") & ~page.frame
    is_term = is_entry & page.tagged({"dt"})[page.box]
    is_manual = (is_term & keep).sum() >= max(_MIN_SERIES, is_term.sum() / 3)
    is_alike = page.in_family(keep * page.size) > 0
    return np.asarray(is_entry & is_alike & is_manual)


def _holes(page: Measures, keep: Flags) -> Flags:
    """Plain paragraphs, list items and code among chosen text belong to it, however unlikely."""
    is_text = page.tagged(_TEXT_TAGS)[page.box] & ~page.frame
    is_code = page.tagged({"pre"})[page.box]

    # A box is plain when no element between it and the text around it has a class or an id.
    is_part = page.of_boxes(lambda box: not box.names and box.tag in _PART_TAGS)
    is_part |= page.tagged(HEADINGS) | [box.is_data_table for box in page.boxes]
    holders = page.nearest(~is_part)[page.box]
    in_text = _mean_by(holders, keep.astype(float), page) > 0.6
    plain = is_text & in_text & (_between_chosen(page, keep) | (page.linked < 0.5))
    holes: Flags = plain | (is_code & (page.in_window(keep, -3, 4) > 0))
    return holes


def _introduced(page: Measures, keep: Flags) -> Flags:
    """What follows a chosen line that ends in a colon."""
    introduces = keep & (page.size > 15) & [run.text[-1] in ":：" for run in page.runs]
    return np.asarray(np.concatenate(([False], introduces[:-1])) & ~page.frame)


def _notes(page: Measures, keep: Flags) -> Flags:
    """A warning that follows chosen text, and footnotes, unless they are a footer's small print."""
    is_warning = page.under_tag({NOTE}) & (page.in_window(keep, -1, 0) > 0) & ~page.frame
    return np.asarray(is_warning | (page.under_tag({FOOTNOTE}) & ~page.within("footer")))


def _labels(page: Measures, keep: Flags) -> Flags:
    """A panel or a comment comes with its label."""
    is_label = page.tagged({LABEL}) & (page.in_boxes(keep) > 0)[page.parent]
    return np.asarray(page.along_path(is_label, np.logical_or)[page.box])


def _with_headings(page: Measures, keep: Flags) -> Flags:
    """A heading comes with the text under it, and the title with the first of that text."""
    keep = keep.copy()
    is_left_out = page.tagged(HEADINGS) & (page.in_boxes(keep) < page.count)
    for index in np.flatnonzero(is_left_out & ~page.frame[page.start] & (page.count < 3))[::-1]:
        box = page.boxes[index]
        reach = 8 if box.start == page.title and not keep[: box.start].any() else 1
        if keep[box.end : box.end + reach].any():
            keep[box.start : box.end] = True
    return keep
