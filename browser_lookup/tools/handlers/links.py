"""A question that holds a URL is about that page, which is read rather than searched for."""

import re
from dataclasses import dataclass, replace

import anyio

from browser_lookup.errors import LookupFailure
from browser_lookup.net.cross_host import site_of
from browser_lookup.net.urls import host_of
from browser_lookup.text.budget import Budget
from browser_lookup.tools.handlers.reading import read_reply
from browser_lookup.tools.replies.layout import Reply, add_header_lines
from browser_lookup.tools.tool import Call

MOST_PAGES = 3

_TERMS_OF_A_QUESTION = 3
_REST = r"[^\s<>\"“”，。、？！]*"
_URL = re.compile(
    r"\[[^\[\]]*\]\((?P<target>https?://\S+)\)"
    rf"|(?<![A-Za-z\d:/=])(?P<url>(?i:https?://|www\.(?=\S+\.))[\w\[]{_REST})"
    rf"|(?<![^\s(<\"'])(?P<bare>(?P<host>(?:[a-z\d-]+\.)+[a-z]{{2,}})/{_REST})"
)
_TO_READ = re.compile(r"(?i)\b(?:read|open|fetch|visit|check(?: out)?|look at|go to|says?)\b")
_NOT_SEARCHED = "No search was made; for one, leave the URL out."


@dataclass(frozen=True, slots=True)
class Linked:
    urls: tuple[str, ...]
    words: str
    """The rest of the question."""
    searchable: str
    """Without what is surely a URL, which may be private. "setup.py/cfg" only looks like one."""

    @property
    def stands_alone(self) -> bool:
        """It is worth a search even if no page can be read."""
        from browser_lookup.text.terms import key_terms

        return len(key_terms(self.searchable)) >= _TERMS_OF_A_QUESTION


def links_in(question: str) -> Linked:
    found = [link for link in _URL.finditer(question) if not link["host"] or _is_site(link["host"])]
    words = searchable = question
    for link in reversed(found):
        words = f"{words[: link.start()]} {words[link.end() :]}"
        if not link["bare"]:
            searchable = f"{searchable[: link.start()]} {searchable[link.end() :]}"
    urls = dict.fromkeys(link["target"] or link["url"] or link["bare"] for link in found)
    return Linked(tuple(urls), " ".join(words.split()), " ".join(searchable.split()))


async def answer_from_pages(call: Call, linked: Linked, budget: Budget) -> Reply:
    """Raises only if none of them can be read."""
    from browser_lookup.passages.overview import asks_for_overview

    urls = linked.urls[:MOST_PAGES]
    names_no_subject = asks_for_overview(f"summary {_TO_READ.sub(' ', linked.words)}")
    query = "summary" if names_no_subject else linked.words
    notes = [_NOT_SEARCHED] * (not names_no_subject)
    if len(linked.urls) > MOST_PAGES:
        notes.append(f"Only the first {MOST_PAGES} URLs were read.")
    room = budget.less("\n".join([*notes, "\n\n" * len(urls)]))
    share = replace(room, limit=room.limit // len(urls))
    replies: dict[str, Reply] = {}
    failures: list[LookupFailure] = []

    async def read(url: str) -> None:
        points_at_section = names_no_subject and "#" in url
        try:
            replies[url] = await read_reply(call, url, "" if points_at_section else query, share)
        except LookupFailure as failure:
            failures.append(failure)
            replies[url] = Reply(share.cut(f"{host_of(url) or url} could not be read. {failure}"))

    async with anyio.create_task_group() as tasks:
        for url in urls:
            tasks.start_soon(read, url)
    if len(failures) == len(urls):
        raise failures[0]
    parts = [replies[url] for url in urls]
    text = add_header_lines("\n\n".join(part.text for part in parts), notes)
    return replace(parts[0], text=text, images=sum((part.images for part in parts), ()))


def _is_site(host: str) -> bool:
    """Its ending is a public suffix, as that of "next.js" is not."""
    return site_of(f"any.{host}") != f"any.{host}"
