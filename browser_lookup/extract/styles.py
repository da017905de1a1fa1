"""What a page's own CSS hides, as far as that can be told without laying the page out."""

import re
from dataclasses import dataclass

_ZERO = r"0(?:\.0+)?(?:px|pt|r?em|%)?\s*+(?:[;!]|$)"
_HIDING = re.compile(
    r"(?<![\w-])(?:display\s*+:\s*+none|visibility\s*+:\s*+(?:hidden|collapse)"
    r"|(?:left|top|text-indent)\s*+:\s*+-\d{4,}+px|clip\s*+:\s*+rect\(\s*+[01](?:px)?[ ,])"
)
# Pages also use these on wrappers, to fade content in or to close gaps between children.
_HIDING_OWN_TEXT = re.compile(
    rf"(?<![\w-])(?:(?:opacity|font-size)\s*+:\s*+{_ZERO}|color\s*+:\s*+transparent)"
)
_STILL_SHOWN = re.compile("trans(?:form|ition)|animation|background-clip|will-change")
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)", re.DOTALL)
_DECLARATION = re.compile(r"(?:display|visibility)\s*+:\s*+([a-z]++)")
_NAME = re.compile(r"[.#][\w-]++")
_SIMPLE_SELECTOR = re.compile(r"(?:div|span|p)?([.#][\w-]++)")


def style_hides(style: str) -> bool:
    """Whether a `style` attribute hides its element and everything in it."""
    return _HIDING.search(style.lower()) is not None


def style_hides_own_text(style: str) -> bool:
    style = style.lower()
    return _HIDING_OWN_TEXT.search(style) is not None and not _STILL_SHOWN.search(style)


@dataclass(frozen=True, slots=True)
class Stylesheet:
    """Classes (`.name`) and ids (`#name`), in lower case."""

    hidden: frozenset[str]
    """Hidden by a rule with no condition."""
    shown: frozenset[str]
    """Shown by some rule, under whatever condition."""


def read_stylesheet(css: str) -> Stylesheet:
    css = _COMMENT.sub("", css.lower())
    hidden: set[str] = set()
    shown: set[str] = set()
    depth = position = 0
    for declaration in _DECLARATION.finditer(css):
        before = css[position : declaration.start()]
        position = declaration.end()
        depth += before.count("{") - before.count("}")
        head, brace, _ = before.rpartition("{")
        if not brace:
            continue
        selectors = head[max(head.rfind("}"), head.rfind("{"), head.rfind(";")) + 1 :].split(",")
        if declaration[1] not in ("none", "hidden"):
            for selector in selectors:
                shown.update(_NAME.findall(selector.rstrip().rpartition(" ")[2]))
        elif depth == 1:
            matches = (_SIMPLE_SELECTOR.fullmatch(selector.strip()) for selector in selectors)
            hidden.update(match[1] for match in matches if match)
    return Stylesheet(frozenset(hidden), frozenset(shown))
