"""Whose way of writing numbers and dates applies. Babel is loaded on first use."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

from browser_lookup.text.languages import main_language

if TYPE_CHECKING:
    from babel import Locale

WIDELY_READ = tuple("en de es fr it pt nl sv da no fi pl cs ro hu tr id ru uk el ar hi th".split())  # noqa: SIM905
"""Their names of months and large numbers are known in any text. The earlier wins a clash."""


@cache
def locale_of(region: str) -> Locale:
    """For "de-CH", "de" or "CH". A pair that CLDR lacks, such as "en-KR", goes by the country."""
    from babel import Locale, localedata

    language, _, country = region.rpartition("-") if not region.islower() else (region, "", "")
    local = main_language(country)
    names = (f"{language}_{country}", f"{local}_{country}", local if country else language, "en")
    return Locale.parse(next(filter(localedata.exists, names)))
