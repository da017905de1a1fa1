"""Which language and country a query is meant for."""

import re
from dataclasses import dataclass

from browser_lookup.settings import Settings
from browser_lookup.text.languages import language_of
from browser_lookup.text.terms import fold, words

# Letters that give a language away, the more telling first: kana before Han, "ї" before Cyrillic.
_TELLING_LETTERS = (
    ("ko-KR", "[\uac00-\ud7a3]"),
    ("ja-JP", "[\u3041-\u30ff円県駅沢済経気発対歳戦総]"),
    ("zh-TW", "[臺灣們這麼國學對發經體與萬價會氣戰總]"),
    ("zh-CN", "[\u4e00-\u9fff]"),
    ("th-TH", "[\u0e00-\u0e7f]"),
    ("hi-IN", "[\u0900-\u097f]"),
    ("bn-BD", "[\u0980-\u09ff]"),
    ("ta-IN", "[\u0b80-\u0bff]"),
    ("he-IL", "[\u05d0-\u05ea]"),
    ("ar-EG", "[\u0621-\u064a]"),
    ("el-GR", "[ά-ώ]{3}"),
    ("uk-UA", "[іїєґ]"),
    ("ru-RU", "[а-я]"),
    ("vi-VN", "[ơư\u1ea1-\u1ef9]"),
)
# These also turn up in names inside English queries ("Erdoğan", "São Paulo"), so they count
# only in words that the writer left in lower case.
_TELLING_ACCENTS = (
    ("tr-TR", "[ğış]"),
    ("pl-PL", "[łąęśźżń]"),
    ("cs-CZ", "[řěů]"),
    ("hu-HU", "[őű]"),
    ("ro-RO", "[șță]"),
    ("pt-BR", "[ãõ]"),
    ("es-ES", "[ñ¿¡]|ión"),
    ("sv-SE", "å"),
    ("de-DE", "[ßäöü]"),
    ("fr-FR", "[èêçœ]|^é"),
)
_BY_FUNCTION_WORDS = (
    ("de-DE", "german"),
    ("es-ES", "spanish"),
    ("fr-FR", "french"),
    ("it-IT", "italian"),
    ("pt-BR", "portuguese"),
    ("nl-NL", "dutch"),
)


@dataclass(frozen=True)
class Edition:
    language: str
    country: str

    @property
    def tag(self) -> str:
        return f"{self.language}-{self.country}"


def news_edition(text: str, settings: Settings) -> Edition:
    return region_edition(settings) or _written_in(text) or Edition("en", "US")


def query_language(text: str, settings: Settings) -> str:
    """The query's own language where it shows; else the region's, if that could be it."""
    if edition := _written_in(text):
        return edition.language
    region = region_edition(settings)
    other_scripts = {tag[:2] for tag, _ in _TELLING_LETTERS}
    return region.language if region and region.language not in other_scripts else "en"


def region_edition(settings: Settings) -> Edition | None:
    if not settings.country:
        return None
    return Edition(settings.language or _main_language(settings.country), settings.country)


def _main_language(country: str) -> str:
    from babel.core import get_global

    return str(get_global("likely_subtags").get(f"und_{country}", "en")).partition("_")[0]


def _written_in(text: str) -> Edition | None:
    folded = fold(text)
    spoken = language_of(words(folded))
    common = [word for word in text.split() if word.islower()]
    tags = [
        *(tag for tag, letters in _TELLING_LETTERS if re.search(letters, folded)),
        *(tag for tag, name in _BY_FUNCTION_WORDS if name == spoken),
        *(tag for tag, marks in _TELLING_ACCENTS if any(re.search(marks, w) for w in common)),
    ]
    return Edition(*tags[0].split("-")) if tags else None
