"""The facts that a reading must not lose: ingredients, a price, the names of entries."""

import re
import unicodedata

import numpy as np

from browser_lookup.extract.selector.measures import Flags, Floats, Measures
from browser_lookup.extract.visible import COMMENT
from training.labels import LabelledPage, label_runs

FIRST_REPLY_CHARS = 11_500  # the default reply, less its header and last line


def facts_kept(labelled: LabelledPage, text: str) -> list[bool]:
    """One verdict for a recipe or a shop's page, and one for each entry of a manual."""
    if labelled.kind == "shop":
        return [_has_price(text[:FIRST_REPLY_CHARS], labelled.prices)]
    if labelled.kind == "recipe":
        letters = _letters(text)
        return [all(_letters(line) in letters for line in labelled.ingredients)]
    found = _squeezed(text)
    return [
        bool(re.search(f"{_squeezed(name)}.{{0,400}}{_squeezed(opening)[:24]}", found))
        for name, opening in labelled.entries
    ]


def label_facts(page: Measures, labelled: LabelledPage) -> tuple[Floats, Flags]:
    """Each run's label, and whether it is known: of most runs these pages' labels say nothing."""
    is_clutter = page.frame | page.within(COMMENT)
    title = page.title
    if labelled.kind == "recipe":
        wanted = label_runs(page, "\n".join(labelled.ingredients + labelled.steps)) > 0.7
        wanted &= page.size > 8
    elif labelled.kind == "shop":
        priced = [n for n, run in enumerate(page.runs) if _has_price(run.text, labelled.prices)]
        nearest = sorted(priced, key=lambda place: abs(place - title))[:1]
        wanted = np.isin(page.place, nearest)
    else:
        in_entry = page.within("dl") & ~is_clutter
        wanted = np.logical_or.accumulate(in_entry) & np.logical_or.accumulate(in_entry[::-1])[::-1]
    wanted[title] = True
    return wanted * 1.0, wanted | is_clutter


def _has_price(text: str, prices: tuple[str, ...]) -> bool:
    """By its digits, whatever parts them, and with or without the zeros that end it."""
    text = re.sub(r"(?<=\d)[.,'\s](?=\d)", "", text)
    figures = (re.sub(r"\.0+$|\.", "", price) for price in prices)
    return any(re.search(rf"(?<!\d){digits}0{{0,2}}(?!\d)", text) for digits in figures)


def _squeezed(text: str) -> str:
    return re.sub(r"[\W_]+", "", unicodedata.normalize("NFKC", text).casefold())


def _letters(text: str) -> str:
    """Pages write "½" where labels have "0.5"."""
    return re.sub(r"\d+", "", _squeezed(text))
