"""Keeps a page's text from passing for the lines that frame it in a reply."""

import re

# Control characters, direction overrides, and the tag characters that can spell unseen text.
_UNSEEN = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\U000e0000-\U000e007f]")
_SURROGATE = re.compile("[\ud800-\udfff]")
# Joiners and the like, which some scripts need, but which could also disguise an imitation.
_NO_WIDTH = re.compile("[\xad\u034f\u180e\u200b-\u200f\u2060-\u2064\ufe00-\ufe0f\ufeff]")
_SOURCE_HEADING = re.compile(r"\[[te]?\d{1,3}\](?![(:,;])")
_LAST_LINE = re.compile(r"\[[^\W\d_][^\s\]]*+\s++[^\s\]]++\s[^\]]*+\]")


def clean(text: str) -> str:
    """Valid UTF-8 with nothing that a terminal obeys or a person cannot see."""
    if text.isprintable():
        return text
    text = text.replace("\u2028", "\n").replace("\u2029", "\n")
    return _SURROGATE.sub("?", _UNSEEN.sub("", text))


def as_seen(text: str) -> str:
    return _NO_WIDTH.sub("", clean(text))


def imitates(line: str) -> bool:
    """Whether a line could pass for a source's heading or a reply's last line."""
    if "[" not in line:
        return False
    seen = as_seen(line).strip()
    return bool(_SOURCE_HEADING.match(seen) or _LAST_LINE.fullmatch(seen))


def defang(prose: str) -> str:
    """Rounds the brackets of imitations. Text that must stay exact is fenced instead."""
    if "[" not in prose:
        return clean(prose)
    return "\n".join(
        line.replace("[", "(", 1).replace("]", ")", 1) if imitates(line) else line
        for line in clean(prose).split("\n")
    )


def one_line(text: str, limit: int = 200) -> str:
    """Page text, such as a title, made safe for a header line."""
    line = " ".join(clean(" ".join(text.split())).split())
    return defang(line if len(line) <= limit else f"{line[: limit - 1].rstrip()}…")
