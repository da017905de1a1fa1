"""Text to comparable terms: stems, or character pairs for scripts written without spaces."""

import re
import unicodedata
from collections.abc import Iterable

import Stemmer

from browser_lookup.text.languages import (
    ENGLISH_BASE_FORMS,
    detect_language,
    stop_words,
    without_function_words,
)

# Thai, Lao, Myanmar, Khmer, kana, Han, and Hangul, whose particles attach to the word.
_UNSPACED = (
    r"\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3005\u3041-\u30fa\u30fc"
    r"\u3400-\u9fff\uac00-\ud7a3"
)
_UNSPACED_RUN = re.compile(f"[{_UNSPACED}]+")
# `\w` leaves out combining marks, which would break Arabic and Indic words apart.
_MARKS = r"\u0300-\u036f\u064b-\u0652\u0900-\u0963\u0971-\u0dff"
# Digits part from letters, so "128GB" matches "128 GB"; "S3" and "C++" stay whole.
_WORD = re.compile(
    rf"[a-uw-z]\d+|[cf](?:\+\+|#)|(?:[^\W\d_{_UNSPACED}]+|[{_MARKS}]+)+|\d+(?:,\d\d\d)*(?:\.\d+)?"
)
_ASCII_WORD = re.compile(r"[a-uw-z]\d+|[cf](?:\+\+|#)|[a-z]+|\d+(?:,\d\d\d)*(?:\.\d+)?")
_ACCENTS_AND_COMMAS = re.compile("[\u0300-\u036f,]")
_ACCENTS = re.compile("[\u0300-\u036f]")
_DENIAL = re.compile(r"\b(?:no|not|never|cannot)\b|n['’]t\b")
_PUNCTUATION = re.compile(r"[\s!-/:-@\[-`{-~¡«·»¿،؛؟।\u2010-\u203a←→、。〈-】]+")


def fold(text: str) -> str:
    return text.lower() if text.isascii() else unicodedata.normalize("NFKC", text).casefold()


def fold_loosely(text: str) -> str:
    """Also without accents or punctuation, so that words match as a model retypes them."""
    plain = fold(text)
    if not plain.isascii():
        plain = unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", plain)))
    return _PUNCTUATION.sub(" ", plain).strip() or plain.strip()


def words(folded: str) -> list[str]:
    """The words of scripts that are written with spaces."""
    return (_ASCII_WORD if folded.isascii() else _WORD).findall(folded)


def denials(folded: str) -> list[str]:
    """Its English words for "not", of which one reverses a statement that is otherwise the same."""
    return _DENIAL.findall(folded)


def character_pairs(folded: str) -> list[str]:
    """What stands in for words in the other scripts."""
    runs = _UNSPACED_RUN.findall(folded)
    return [run[start : start + 2] for run in runs for start in range(max(len(run) - 1, 1))]


def stems(folded_words: Iterable[str], language: str) -> list[str]:
    try:
        # A stemmer is cheap to make, and must not be shared between threads.
        stemmer = Stemmer.Stemmer("ru" if language in ("uk", "bg") else language, 0)
    except KeyError:  # what Latin words there are among Korean or Thai are mostly English
        return stems(folded_words, "en")
    if language == "en":
        folded_words = [ENGLISH_BASE_FORMS.get(word, word) for word in folded_words]
    stemmed: list[str] = stemmer.stemWords(folded_words)
    return [
        stem
        if stem.isascii() and "," not in stem
        else _ACCENTS_AND_COMMAS.sub("", unicodedata.normalize("NFD", stem))
        for stem in stemmed
    ]


def terms(text: str, language: str = "en") -> list[str]:
    """Every term of a text. Texts to be compared must be given the same `language`."""
    folded = fold(text)
    return [*filter(None, stems(words(folded), language)), *character_pairs(folded)]


def key_terms(query: str, language: str | None = None) -> list[str]:
    """A query's terms without words such as "what" and "the", unless it has no others."""
    folded = fold(query)
    all_words = words(folded)
    spoken = detect_language(folded) or "en"
    ignored = stop_words(spoken)
    stemmed = stems([word for word in all_words if word not in ignored], language or spoken)
    kept = list(filter(None, stemmed))  # a lone accent has no stem
    kept += character_pairs(without_function_words(folded))
    return kept or terms(query, language or spoken)
