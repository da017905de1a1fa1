"""The text and language of a code block, whichever highlighter marked it up."""

import re
from itertools import islice

from lxml import etree

from browser_lookup.extract.tree import BLOCK_TAGS, Element, classes_of, raw_text

_LANGUAGE_CLASS = re.compile(
    r"(?:^|\s)(?:language-|lang-|highlight-source-|highlight-|brush:\s*|sourcecode\s+)([\w+#]+)"
)
_LANGUAGE = re.compile(r"[\w+#-]{1,20}")
_NO_LANGUAGE = frozenset({"default", "none", "plain", "plaintext", "text", "txt", "undefined"})
_LINE_CLASSES = frozenset({"line", "token-line", "code-line"})
_LINE_TAGS = BLOCK_TAGS - {"td"}


def is_code_block(element: Element) -> bool:
    """For <code> and <table> elements that are styled to act as a <pre>."""
    if element.tag == "table":
        return "highlight" in classes_of(element) and element.find(".//pre") is None
    parent = element.getparent()
    if parent is None or element.getprevious() is not None or element.getnext() is not None:
        return False
    if (parent.text or "").strip() or (element.tail or "").strip():
        return False
    return element.find("br") is not None or (
        parent.tag != "code" and "\n" in raw_text(element).strip()
    )


def code_of(block: Element) -> str:
    parts = ["\n"]
    in_rows = block.tag == "table"
    walk = etree.iterwalk(block, events=("start", "end"))
    for event, element in walk:
        tag = element.tag
        if event == "start":
            starts_line = tag in _LINE_TAGS or not _LINE_CLASSES.isdisjoint(classes_of(element))
            if tag == "br" or (starts_line and not parts[-1].endswith("\n")):
                parts.append("\n")
            if tag == "button":
                walk.skip_subtree()
                continue
            text = element.text if not in_rows or tag not in ("table", "tbody", "tr") else None
        elif element is block or (in_rows and tag in _LINE_TAGS | {"td"}):
            continue
        else:
            text = element.tail
            if (
                tag in _LINE_TAGS
                and len(parts) > 1
                and "\n" not in (parts[-1][-1], (text or " ")[0])
            ):
                parts.append("\n")
        if text:
            parts.append(text)
    return "".join(parts).replace("\xa0", " ")


def language_of(block: Element) -> str:
    for element in (*islice(block.iter("code"), 1), block, *islice(block.iterancestors(), 2)):
        named = _LANGUAGE_CLASS.search(element.get("class", "").lower())
        language = element.get("data-language") or element.get("data-lang") or (named and named[1])
        if language and _LANGUAGE.fullmatch(language):
            return "" if language.lower() in _NO_LANGUAGE else language.lower()
    return ""
