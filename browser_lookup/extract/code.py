"""The text and language of a code block, whichever highlighter marked it up."""

import re
from itertools import islice

from browser_lookup.extract.phrases import UNSEEN
from browser_lookup.extract.visible import BLOCK_TAGS, Visible

_LANGUAGE_CLASS = re.compile(
    r"(?:^|\s)(?:language-|lang-|highlight-source-|highlight-|brush:\s*|sourcecode\s+)([\w+#]+)"
)
_LANGUAGE = re.compile(r"[\w+#-]{1,20}")
_NO_LANGUAGE = frozenset({"default", "none", "plain", "plaintext", "text", "txt", "undefined"})
_LINE_CLASSES = frozenset({"line", "token-line", "code-line"})
_LINE_TAGS = BLOCK_TAGS - {"td"}
_ROW_HOLDERS = ("table", "tbody", "tr")
_OPENING_BLANK_LINES = re.compile(r"\A\s*\n")


def is_code_block(box: Visible) -> bool:
    """A <pre>, or what is styled to act as one."""
    if box.tag == "table":
        return "highlight" in box.classes() and not box.has("pre")
    code = box.children[0] if box.children and box.tag in ("div", "figure") else ""
    if not isinstance(code, str) and code.tag == "code" and len(box.parts()) == 1:
        return code.has("br") or "\n" in code.raw_text().strip()
    return box.tag == "pre"


def code_of(block: Visible) -> str:
    parts = ["\n"]
    _collect(block, parts)
    source = UNSEEN.sub("", "".join(parts).replace("\xa0", " "))
    return _OPENING_BLANK_LINES.sub("", source, count=1).rstrip()


def _collect(element: Visible, parts: list[str]) -> None:
    ends_line = False
    for child in element.children:
        if isinstance(child, str):
            if child and element.tag not in _ROW_HOLDERS:
                parts.append("\n" + child if ends_line and child[0] != "\n" else child)
                ends_line = False
        elif child.tag == "br":
            parts.append("\n")
        elif child.tag != "button":
            is_line = child.tag in _LINE_TAGS
            starts_line = is_line or ends_line or not _LINE_CLASSES.isdisjoint(child.classes())
            if starts_line and not parts[-1].endswith("\n"):
                parts.append("\n")
            _collect(child, parts)
            ends_line = is_line and not parts[-1].endswith("\n")


def language_of(block: Visible, around: list[Visible]) -> str:
    for element in (*islice(block.find("code"), 1), block, *reversed(around)):
        named = _LANGUAGE_CLASS.search(element.get("class").lower())
        language = element.get("data-language") or element.get("data-lang") or (named and named[1])
        if language and _LANGUAGE.fullmatch(language):
            return "" if language.lower() in _NO_LANGUAGE else language.lower()
    return ""
