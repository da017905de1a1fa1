"""Which page a model means, when what it wrote is not quite a URL."""

import re
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from browser_lookup.errors import BadInput, PageError

T = TypeVar("T")

_NUMBER = re.compile(r"(?:source|result)?[ #\[(]*(\d{1,2})(?:\.0)?[\]).]*", re.IGNORECASE)
_PAIRS = {")": "(", "]": "[", "}": "{", ">": "<"}
_QUOTES = "\"'`“”‘’«»*"
_NEVER_LAST = "?,;:。，、；：！？）」』…" + _QUOTES
_SELDOM_LAST = ".!"


def listed_source(text: str, sources: Sequence[str]) -> str | None:
    """The URL that "1" or "[2]" stands for. None for anything that is no such number."""
    if not (found := _NUMBER.fullmatch(text.strip())):
        return None
    if 0 < (number := int(found[1])) <= len(sources):
        return sources[number - 1]
    raise BadInput(f"The last search listed no source {number}. Pass the page's URL.")


async def read_as_meant(text: str, read: Callable[[str], Awaitable[T]]) -> tuple[str, T]:
    """The first of its `spellings` that is a page, and that page."""
    *doubtful, last = spellings(text)
    for url in doubtful:
        with suppress(PageError):
            return url, await read(url)
    return last, await read(last)


def spellings(text: str) -> list[str]:
    """Without the punctuation of the sentence that it stood in, likeliest first.

    A last point or mark is tried as written, for `/wiki/Help!` is another page than `/wiki/Help`.
    """
    url = text.strip()
    if "](" not in url:
        url = url.lstrip("(<" + _QUOTES)
    bare = _trimmed(url, _NEVER_LAST + _SELDOM_LAST)
    kept = _trimmed(url, _NEVER_LAST)
    has_path = "/" in bare.partition("//")[2] or ("/" in bare and "//" not in bare)
    is_doubtful = (
        has_path and not kept[len(bare) :].strip(_SELDOM_LAST) and not re.search(r"#|\]\(", bare)
    )
    return list(dict.fromkeys([kept, bare] if is_doubtful else [bare]))


def _trimmed(url: str, marks: str) -> str:
    spare = {close: url.count(close) - url.count(opening) for close, opening in _PAIRS.items()}
    end = len(url)
    while end and ((last := url[end - 1]) in marks or spare.get(last, 0) > 0):
        spare[last] = spare.get(last, 0) - 1
        end -= 1
    return url[:end]
