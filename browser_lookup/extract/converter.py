"""markdownify, set up for lean output from the trees that `SoupBuilder` makes."""

import re
from textwrap import indent
from typing import cast

from bs4 import BeautifulSoup
from bs4.element import NavigableString, Tag
from markdownify import ATX, MarkdownConverter

from browser_lookup.extract.links import write_link

EMPHASIS_SIGNS = {"strong": "**", "em": "*"}
_OPENING_BLANK_LINES = re.compile(r"\A\s*\n")
_BACKTICKS = re.compile("`{3,}")


class Converter(MarkdownConverter):
    def __init__(self) -> None:
        super().__init__(heading_style=ATX)
        self.targets: set[str] = set()

    def write(self, tree: str | Tag) -> str:
        if isinstance(tree, str):
            return tree.strip()
        return self.convert_soup(cast("BeautifulSoup", tree)).strip()  # any tag will do

    def process_text(self, el: NavigableString, parent_tags: set[str] | None = None) -> str:
        return str(el)  # whitespace is settled, and escapes would only cost tokens

    def convert_a(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        target = str(el["href"])
        self.targets.add(target)
        return write_link(text, target)

    def convert_strong(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return emphasise(text, el.name)

    convert_em = convert_strong

    def convert_ul(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        margin = "\n" if "li" in parent_tags else "\n\n"
        return margin + text.strip("\n") + margin

    def convert_li(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        # The inherited method counts an item's elder siblings, in quadratic time.
        return write_item(text, str(el["bullet"])) + "\n"

    def convert_pre(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        fence = "`" + max(_BACKTICKS.findall(text), key=len, default="``")
        code = _OPENING_BLANK_LINES.sub("", text, count=1).rstrip()
        return f"\n\n{fence}{el['language']}\n{code}\n{fence}\n\n"

    def convert_sup(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if text in ("st", "nd", "rd", "th") or not any(map(str.isalnum, text)) or "[" in text:
            return text
        return f"^{text}" if text.lstrip("-−+").isalnum() else f"^({text})"


def write_item(text: str, bullet: str) -> str:
    if "\n" in text:
        text = indent(text.strip(), " " * (len(bullet) + 1))
    return f"\n{bullet} {text.strip()}"


def emphasise(text: str, tag: str) -> str:
    """Signs around a drop capital would split its word, and around punctuation say nothing."""
    sign = EMPHASIS_SIGNS[tag]
    return f"{sign}{text}{sign}" if len(text) > 1 and any(map(str.isalnum, text)) else text
