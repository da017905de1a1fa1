"""The marks of running text as Markdown, by markdownify. Both libraries are slow to load."""

from bs4 import BeautifulSoup
from bs4.element import NavigableString, Tag
from markdownify import MarkdownConverter

from browser_lookup.document.inline import Mark, Style, Text

_EMPHASES = (Style.STRONG, Style.EMPHASIS)
_IN_A_TARGET = str.maketrans({" ": "%20", "<": "%3C", ">": "%3E", "|": "%7C", "\n": "%0A"})
_IN_A_LABEL = str.maketrans({"[": r"\[", "]": r"\]"})


class MarkWriter:
    def __init__(self, links: bool) -> None:
        self._links = links
        # Escapes would cost tokens, and a model would copy them into names such as __init__.
        self._converter = MarkdownConverter(escape_asterisks=False, escape_underscores=False)
        self._soup = BeautifulSoup("", "html.parser")

    def write(self, text: Text) -> str:
        self._soup.clear()
        opened: list[tuple[Tag, int]] = [(self._soup, len(text.plain))]
        position = 0

        def advance(to: int) -> None:
            nonlocal position
            if words := text.plain[position:to]:
                in_link = any(tag.name == Style.LINK for tag, _ in opened)
                opened[-1][0].append(NavigableString(_label(words) if in_link else words))
                position = to

        for mark in text.marks:
            while len(opened) > 1 and opened[-1][1] <= mark.start:
                advance(opened[-1][1])
                opened.pop()
            advance(mark.start)
            if tag := self._tag(mark, text.plain[mark.start : mark.end]):
                opened[-1][0].append(tag)
                opened.append((tag, mark.end))
        while opened:
            advance(opened[-1][1])
            opened.pop()
        return self._converter.convert_soup(self._soup)

    def _tag(self, mark: Mark, words: str) -> Tag | None:
        # Signs around a drop capital would split its word, and around punctuation say nothing.
        is_word = len(words) > 1 and any(map(str.isalnum, words))
        if mark.style in _EMPHASES and ("*" in words or not is_word):
            return None
        if mark.target and not self._links:
            return None
        tag = Tag(name=mark.style.value)
        if mark.style is Style.LINK:
            tag["href"] = _target(mark.target)
            if not words:
                tag.append(_label(mark.label) or _target(mark.target))
        elif mark.style is Style.IMAGE:
            tag.attrs = {"src": _target(mark.target), "alt": _label(words or mark.label)}
        return tag


def _label(words: str) -> str:
    is_safe = words.count("[") == words.count("]") and "](" not in words
    return words if is_safe else words.translate(_IN_A_LABEL)


def _target(url: str) -> str:
    if url.count("(") != url.count(")"):
        url = url.replace("(", "%28").replace(")", "%29")
    return url.translate(_IN_A_TARGET)
