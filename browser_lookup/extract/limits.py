"""Refuse markup that would cost the parser too much, since a parse cannot be interrupted.

HTML5's algorithm is quadratic in three things: the attributes of one tag, the depth of nesting,
and formatting tags left open, which it copies into every later block. By the last, 13 KB of
markup make a tree of 400 MB.
"""

import re
import time
from collections import Counter
from collections.abc import Callable
from itertools import islice

from browser_lookup.errors import LimitError

MAX_ELEMENTS = 150_000
MAX_ATTRIBUTES = 30_000
"""In one tag. It is so high because a script's `a<b` and all that follows can look like one."""

_TAGS_A_STEP = 15_000  # however these nest, they parse in a fraction of a second
_MAX_PARSE_SECONDS = 0.8  # of CPU; the largest honest page needs about a fifth of that
_MAX_COPIED_BYTES = 600_000_000
_ELEMENT_BYTES = 300
_COPIES_OF_ONE_TAG = 3  # the standard's "Noah's Ark" clause
_NEXT_STEP = "Look for a lighter version of the page, or use another source."

# These look ahead from every "<": what seems a comment or a value may hold the real tag.
_FLAGS = re.IGNORECASE | re.ASCII
_SPACE = r"\t\n\f\r "
_ATTRIBUTE = (
    rf"[^{_SPACE}/>][^{_SPACE}/>=]*+"
    rf"""(?:[{_SPACE}]*+=[{_SPACE}]*+(?:"[^"]*+"?|'[^']*+'?|[^{_SPACE}>]*+))?+[{_SPACE}/]*+"""
)
_PLAIN_REST = r"""(?:[ \n\t]++[\w:-]++(?:="[^"]*+"|='[^']*+'|=[\w-]++)?+){0,50}+[ /]*+>"""
_FORMATTING = "a|b|big|code|em|font|i|nobr|s|small|strike|strong|tt|u"
_HARMLESS = f"{_FORMATTING}|span|sub|sup|br|img|svg|path|use|g"
# Any tag but a plain one that is no formatting, or is formatting and is surely closed.
_TAG_TO_WEIGH = re.compile(
    rf"<(?=[a-z])(?!({_FORMATTING}){_PLAIN_REST}"
    rf"(?:[^<]*+</?(?!\1\b)(?:{_HARMLESS})\b{_PLAIN_REST}){{0,20}}+[^<]*+</\1>)"
    rf"(?!(?!(?:{_FORMATTING})\b)[\w-]++{_PLAIN_REST})"
    rf"(?=(?P<tag>(?P<name>[^{_SPACE}/>]++)[{_SPACE}/]*+(?:{_ATTRIBUTE})*+))",
    _FLAGS,
)
_IS_FORMATTING = re.compile(_FORMATTING, _FLAGS)


def check_cost(html: str, parse: Callable[[str], object]) -> None:
    tags = html.count("<")
    if tags > 3 * MAX_ELEMENTS:
        raise too_many_elements()
    if _bytes_left_open(html) * min(tags, _TAGS_A_STEP) > _MAX_COPIED_BYTES:
        raise _refusal("leaves too many formatting tags open")
    if tags > _TAGS_A_STEP:
        # Only the parser can tell how deep a page nests, so try it on ever more of the page.
        for tag in islice(re.finditer("<", html), _TAGS_A_STEP, None, _TAGS_A_STEP):
            began = time.thread_time()
            parse(html[: tag.start()])
            if time.thread_time() - began > _MAX_PARSE_SECONDS:
                raise _refusal("nests its elements too deep")


def too_many_elements() -> LimitError:
    return _refusal(f"has more than {MAX_ELEMENTS:,} elements")


def _bytes_left_open(html: str) -> int:
    """At most this much is copied into a block. It also refuses a crowded tag."""
    to_scan, to_compare = 20 * len(html), MAX_ATTRIBUTES**2
    longest_link = 0  # a link closes the one before it
    others: Counter[str] = Counter()
    for found in _TAG_TO_WEIGH.finditer(html):
        tag, name = found["tag"], found["name"]
        to_scan -= len(tag)
        if len(tag) > 1000:
            to_compare -= len(re.findall(_ATTRIBUTE, tag)) ** 2
        if min(to_scan, to_compare) < 0:
            raise _refusal(f"has an element with more than {MAX_ATTRIBUTES:,} attributes")
        if name in "aA":
            longest_link = max(longest_link, _weight(tag))
        elif _IS_FORMATTING.fullmatch(name):
            others[tag] += 1
    return longest_link + sum(
        _weight(tag) * min(count, _COPIES_OF_ONE_TAG) for tag, count in others.items()
    )


def _weight(tag: str) -> int:
    return len(tag) + _ELEMENT_BYTES * (1 + tag.count("="))


def _refusal(cause: str) -> LimitError:
    return LimitError(f"The page {cause}. {_NEXT_STEP}")
