"""The marks of running text as Markdown, by markdownify. Both libraries are slow to load."""

from bs4 import Tag
from markdownify import MarkdownConverter

from browser_lookup.document.inline import EMPHASES, Mark, Style, Text

_IN_A_TARGET = str.maketrans({" ": "%20", "<": "%3C", ">": "%3E", "|": "%7C", "\n": "%0A"})
_IN_A_LABEL = str.maketrans({"[": r"\[", "]": r"\]"})


class MarkWriter:
    def __init__(self) -> None:
        # Escapes would cost tokens, and a model would copy them into names such as __init__.
        self._converter = MarkdownConverter(escape_asterisks=False, escape_underscores=False)

    def write(self, text: Text) -> str:
        parts: list[Tag | str] = []
        opened: list[tuple[Tag, int]] = []
        position = 0

        def add(part: Tag | str) -> None:
            (opened[-1][0] if opened else parts).append(part)

        def advance(to: int) -> None:
            while opened and opened[-1][1] <= to:
                add_words(opened[-1][1])
                opened.pop()
            add_words(to)

        def add_words(end: int) -> None:
            nonlocal position
            if words := text.plain[position:end]:
                add(_label(words) if any(tag.name == Style.LINK for tag, _ in opened) else words)
                position = end

        for mark in text.marks:
            advance(mark.start)
            if tag := _tag(mark, text.plain[mark.start : mark.end]):
                add(tag)
                opened.append((tag, mark.end))
        advance(len(text.plain))
        convert = self._converter.convert_soup
        return "".join(part if isinstance(part, str) else convert(part) for part in parts)


def _tag(mark: Mark, words: str) -> Tag | None:
    # Signs around a drop capital would split its word, and around punctuation say nothing.
    is_word = len(words) > 1 and any(map(str.isalnum, words))
    if mark.style in EMPHASES and ("*" in words or not is_word):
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
