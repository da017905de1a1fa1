"""Character references such as `&#233;`. Parsers raise on those that name no character."""

import html
import re

_NUMERIC = re.compile(r"&#(?:[xX](?P<hex>[0-9a-fA-F]+)|(?P<decimal>[0-9]+));?")
_MOST_DIGITS = 16
_REPLACEMENT = "&#65533;"


def mend_references(markup: str) -> str:
    """Replaces those past Unicode's end, and halves of an emoji written as two surrogates."""
    return _NUMERIC.sub(lambda found: found[0] if _is_character(found) else _REPLACEMENT, markup)


def unescape(text: str) -> str:
    return html.unescape(mend_references(text))


def _is_character(reference: re.Match[str]) -> bool:
    digits = reference["hex"] or reference["decimal"]
    if len(digits) > _MOST_DIGITS:
        return False
    code = int(digits, 16 if reference["hex"] else 10)
    return code < 0xD800 or 0xDFFF < code <= 0x10FFFF
