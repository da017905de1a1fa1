"""Keeps what password fields hold out of replies, wherever a page repeats it."""

import html
import json
import re
from collections.abc import Iterable
from urllib.parse import quote, quote_plus

MASK = "(hidden)"
_SHORTEST = 4  # hiding every "1" would ruin a page, and would give the password away
_LONGEST = 200
_LONGEST_WORD = 12
_FIELDS_KEPT = 20  # a page can make up fields without end


class Passwords:
    def __init__(self) -> None:
        self._typed: set[str] = set()
        self._fields: dict[tuple[str, str], None] = {}
        self._ordinary: set[str] = set()
        self._words: re.Pattern[str] | None = None
        self._spellings: list[str] = []
        self._in_query: re.Pattern[str] | None = None

    def add(self, password: str, shown: Iterable[str] = ()) -> None:
        """One that a call typed. A word that the page has `shown` anyway is not hidden.

        Blanking "admin" all over an admin site would ruin the page, and give the password away.
        """
        word = re.compile(_whole_word(password), re.IGNORECASE)
        if _is_word(password) and password not in self._typed and any(map(word.search, shown)):
            self._ordinary.add(password)
        self._typed.add(password)
        self._prepare()

    def notice(self, fields: list[tuple[str, str]]) -> None:
        """The names and values of a page's password fields, which the browser may have filled."""
        new = {(name[:_LONGEST], value[:_LONGEST]): None for name, value in fields[:_FIELDS_KEPT]}
        if new.keys() - self._fields.keys():
            self._fields = dict.fromkeys([*self._fields, *new][-_FIELDS_KEPT:])
            self._prepare()

    def hide(self, text: str) -> str:
        if self._in_query:
            text = self._in_query.sub(rf"\1{MASK}", text)
        if self._words:
            text = MASK.join(self._words.sub(MASK, part) for part in text.split(MASK))
        for spelling in self._spellings:
            if spelling in text:
                text = MASK.join(part.replace(spelling, MASK) for part in text.split(MASK))
            if text.endswith("…"):
                text = _without_cut_end(text, spelling)
        return text

    def _prepare(self) -> None:
        # Old pages prompt with the word itself as the field's value.
        values = self._typed | {value for _, value in self._fields if value.lower() != "password"}
        values = {value for value in values - self._ordinary if len(value) >= _SHORTEST}
        words = set(filter(_is_word, values))
        self._words = re.compile("|".join(map(_whole_word, words))) if words else None
        spellings = {one for value in values - words for one in _spelt(value)}
        self._spellings = sorted(spellings, key=len, reverse=True)
        # By its field's name, a form sent by GET gives away not even a short or unseen one.
        if names := "|".join(re.escape(_in_form(name)) for name, _ in self._fields if name):
            self._in_query = re.compile(rf"([?&](?:{names})=)[^&#\s\"<>]+")


def _is_word(password: str) -> bool:
    """It could by chance be part of a longer word or number."""
    is_plain = password.isascii() and (password.isalpha() or password.isdigit())
    return is_plain and len(password) <= _LONGEST_WORD


def _whole_word(word: str) -> str:
    same = r"\d" if word.isdigit() else r"[^\W\d_]"
    return rf"(?:(?<!{same})|(?<=%[0-9A-F]{{2}})){re.escape(word)}(?!{same})"


def _spelt(password: str) -> set[str]:
    return {
        password,
        " ".join(password.split()) or password,
        quote(password.encode(errors="replace"), safe="!'()*"),  # encodeURIComponent
        _in_form(password),
        html.escape(password, quote=False),
        json.dumps(password, ensure_ascii=False)[1:-1],
    }


def _in_form(text: str) -> str:
    return quote_plus(text.encode(errors="replace"), safe="*").replace("~", "%7E")


def _without_cut_end(text: str, password: str) -> str:
    """For a text that was shortened in the middle of the password."""
    at = text.find(password[:_SHORTEST], -len(password))
    return f"{text[:at]}{MASK}…" if at >= 0 and password.startswith(text[at:-1]) else text
