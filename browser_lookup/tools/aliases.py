"""The names that models give our arguments, having learnt them from other tools."""

import re
from collections.abc import Collection, Mapping
from types import MappingProxyType

_ALIASES = MappingProxyType(
    {
        "url": ("link", "href", "uri", "address", "page", "pageurl", "website", "source", "urls"),
        "query": ("question", "q", "search", "searchquery", "keywords", "topic", "prompt"),
        "offset": ("start", "startindex", "cursor"),
        "max_chars": ("maxlength", "maxcharacters"),
        "max_results": ("numresults", "count", "limit"),
        "domain": ("site",),
    }
)
_PAGE_NUMBER = re.compile(r"\s*(\d{1,6})(?:\.0)?\s*")


def by_parameter(given: Mapping[str, object], names: Collection[str]) -> dict[str, object]:
    """What was given for each of `names`, however spelled. The name itself beats an alias."""
    own = {_fold(name): name for name in names}
    spare = {_fold(name): value for name, value in given.items()}
    meant = {name: spare.pop(folded) for folded, name in own.items() if folded in spare}
    page = _PAGE_NUMBER.fullmatch(str(spare.get("page", spare.get("pagenumber"))))
    if page:
        spare.pop("page", None)
    for name in names:
        known = (spare[alias] for alias in _ALIASES.get(name, ()) if spare.get(alias))
        if meant.get(name) in (None, "") and (value := next(known, None)):
            meant[name] = value
    url = meant.get("url")
    # Only a tool that reads or shows a document has pages; the fragment is how it is told of one.
    if page and isinstance(url, str) and {"offset", "full_page"}.intersection(names):
        meant["url"] = f"{url.strip().partition('#')[0]}#page={page[1]}"
    return meant


def _fold(name: str) -> str:
    return re.sub(r"[\W_]", "", name.lower())
