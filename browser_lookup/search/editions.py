"""Which language and country a query is meant for."""

from dataclasses import dataclass

from browser_lookup.settings import Settings
from browser_lookup.text.languages import is_latin, likely_region, main_language


@dataclass(frozen=True)
class Edition:
    language: str
    country: str

    @property
    def tag(self) -> str:
        return f"{self.language}-{self.country}"


def news_edition(text: str, settings: Settings) -> Edition:
    return region_edition(settings) or Edition(*(likely_region(text) or "en-US").split("-"))


def query_language(text: str, settings: Settings) -> str:
    """The query's own language where it shows; else the region's, if that could be it."""
    if written_in := likely_region(text):
        return written_in.partition("-")[0]
    region = region_edition(settings)
    return region.language if region and is_latin(region.language) else "en"


def region_edition(settings: Settings) -> Edition | None:
    if not settings.country:
        return None
    return Edition(settings.language or main_language(settings.country), settings.country)
