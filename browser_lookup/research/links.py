"""A question that holds a URL is about that page, which is read rather than searched for."""

import re
from dataclasses import dataclass

from browser_lookup.errors import LookupFailure
from browser_lookup.net.cross_host import site_of

MOST_PAGES = 3

_TERMS_OF_A_QUESTION = 3
_REST = r"[^\s<>\"“”，。、？！]*"
_URL = re.compile(
    r"\[[^\[\]]*\]\((?P<target>https?://\S+)\)"
    rf"|(?<![A-Za-z\d:/=])(?P<url>(?i:https?://|www\.(?=\S+\.))[\w\[]{_REST})"
    rf"|(?<![^\s(<\"'])(?P<bare>(?P<host>(?:[a-z\d-]+\.)+[a-z]{{2,}})/{_REST})"
)
_TO_READ = re.compile(r"(?i)\b(?:read|open|fetch|visit|check(?: out)?|look at|go to|says?)\b")


@dataclass(frozen=True, slots=True)
class Linked:
    urls: tuple[str, ...]
    words: str
    """The rest of the question."""
    searchable: str
    """Without what is surely a URL, which may be private. "setup.py/cfg" only looks like one."""

    @property
    def names_no_subject(self) -> bool:
        """It asks only to read the page, or to sum it up."""
        from browser_lookup.passages.overview import asks_for_overview

        return asks_for_overview(f"summary {_TO_READ.sub(' ', self.words)}")

    @property
    def notes(self) -> list[str]:
        return [f"Only the first {MOST_PAGES} URLs were read."] * (len(self.urls) > MOST_PAGES)

    def searched_instead(self, failure: LookupFailure) -> str:
        """The note for that. Raises `failure` unless the rest is a question by itself.

        A URL in a pasted error message, say, is not what the question is about.
        """
        from browser_lookup.text.terms import key_terms

        if len(key_terms(self.searchable)) < _TERMS_OF_A_QUESTION:
            raise failure
        return f"The URL could not be read ({failure.brief}); this is a search instead."


def links_in(question: str) -> Linked:
    found = [link for link in _URL.finditer(question) if not link["host"] or _is_site(link["host"])]
    words = searchable = question
    for link in reversed(found):
        words = f"{words[: link.start()]} {words[link.end() :]}"
        if not link["bare"]:
            searchable = f"{searchable[: link.start()]} {searchable[link.end() :]}"
    urls = dict.fromkeys(link["target"] or link["url"] or link["bare"] for link in found)
    return Linked(tuple(urls), " ".join(words.split()), " ".join(searchable.split()))


def _is_site(host: str) -> bool:
    """Its ending is a public suffix, as that of "next.js" is not."""
    return site_of(f"any.{host}") != f"any.{host}"
