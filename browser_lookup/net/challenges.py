"""Bot checks that say in a header what they are. We solve none, so none is worth a wait."""

from collections.abc import Mapping

_MARKS = {
    "cf-mitigated": ("challenge",),
    "x-vercel-mitigated": ("challenge",),
    "x-amzn-waf-action": ("challenge", "captcha"),
}


def is_marked_challenge(headers: Mapping[str, str]) -> bool:
    return any(headers.get(name, "").strip().lower() in marks for name, marks in _MARKS.items())
