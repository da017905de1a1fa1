"""Whose way of writing numbers and dates applies. Babel is loaded on first use."""

from __future__ import annotations

import json
import re
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING, TypedDict

from browser_lookup.text.found import WORD
from browser_lookup.text.languages import detect_language, main_language

if TYPE_CHECKING:
    from babel import Locale


class Names(TypedDict):
    """A language's words, in lower case, with their values."""

    months: dict[str, int]
    short_months: dict[str, int]
    scales: dict[str, int]


@cache
def widely_read() -> dict[str, Names]:
    """By language. These names are known in any text, and the earlier language wins a clash.

    training/locales.py copies them from Unicode's CLDR; Babel takes 90 ms and 28 MB to load them.
    """
    return dict(json.loads((files(__package__) / "locales.json").read_bytes()))


@cache
def names_in(language: str) -> Names:
    return widely_read().get(language) or names_from_babel(language)


def names_from_babel(language: str) -> Names:
    locales = [locale_of(language), *([locale_of("en-GB")] if language == "en" else [])]  # "Sept"
    wide, short = (
        {
            name.lower().rstrip("."): number
            for locale in locales
            for context in locale.months.values()
            for number, name in context[width].items()
        }
        for width in ("wide", "abbreviated")
    )
    scales = {  # from patterns such as "00 Mio." for 10,000,000
        match[2].lower(): int(size) // 10 ** (len(match[1]) - 1)
        for by_plural in locales[0].compact_decimal_formats.values()
        for by_size in by_plural.values()
        for size, form in by_size.items()
        if (match := re.fullmatch(rf"(0+)\s?({WORD})['.]*", form.pattern)) and len(match[2]) > 2
    }
    return Names(months=wide, short_months=short, scales=scales)


def language_of(text: str, region: str) -> str:
    """Its own where it shows, or else the region's."""
    return detect_language(text) or (locale_of(region).language if region else "en")


@cache
def locale_of(region: str) -> Locale:
    """For "de-CH", "de" or "CH". A pair that CLDR lacks, such as "en-KR", goes by the country."""
    from babel import Locale, localedata

    language, _, country = region.rpartition("-") if not region.islower() else (region, "", "")
    local = main_language(country)
    names = (f"{language}_{country}", f"{local}_{country}", local if country else language, "en")
    return Locale.parse(next(filter(localedata.exists, names)))
