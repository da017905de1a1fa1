"""The shape of every reply: header lines, a blank line, the content, perhaps a last [line]."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, tzinfo
from itertools import pairwise

from browser_lookup.text.budget import Budget

# Control characters, direction overrides, and the tag characters that can spell unseen text.
_UNSEEN = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\U000e0000-\U000e007f]")
_SURROGATE = re.compile("[\ud800-\udfff]")
# Joiners and the like, which some scripts need, but which could also disguise an imitation.
_NO_WIDTH = re.compile("[\xad\u034f\u180e\u200b-\u200f\u2060-\u2064\ufe00-\ufe0f\ufeff]")
_SOURCE_HEADING = re.compile(r"\[[te]?\d{1,3}\](?![(:,;])")
_LAST_LINE = re.compile(r"\[[^\W\d_][^\s\]]*+\s++[^\s\]]++\s[^\]]*+\]")


@dataclass(frozen=True, slots=True)
class Image:
    data: bytes
    media_type: str


@dataclass(frozen=True, slots=True)
class Reply:
    text: str
    images: tuple[Image, ...] = ()
    data: object = None
    """The facts behind the text, for `--json`."""
    is_error: bool = False


def compose(header_lines: Sequence[str], content: str, last_line: str, budget: Budget) -> str:
    """`last_line` is given without its brackets. Content that does not fit is cut."""
    room = room_for_content(header_lines, last_line, budget)
    if not room.fits(content):
        content = f"{room.less('…').cut(content)}…" if room.fits("…") else ""
    return budget.cut("\n\n".join(filter(None, _parts(header_lines, content, last_line))))


def room_for_content(header_lines: Sequence[str], last_line: str, budget: Budget) -> Budget:
    return budget.less("".join(f"{p}\n\n" for p in _parts(header_lines, "", last_line) if p))


def add_header_lines(text: str, lines: Sequence[str]) -> str:
    header, blank, rest = text.partition("\n\n")
    return "\n".join([header, *lines]) + blank + rest


def _parts(header_lines: Sequence[str], content: str, last_line: str) -> list[str]:
    if last_line and not last_line.startswith("["):
        last_line = f"[{last_line}]"
    return ["\n".join(filter(None, header_lines)), content.strip("\n"), last_line]


def clean(text: str) -> str:
    """Valid UTF-8 with nothing that a terminal obeys or a person cannot see."""
    text = text.replace("\u2028", "\n").replace("\u2029", "\n")
    return _SURROGATE.sub("?", _UNSEEN.sub("", text))


def defang(page_text: str) -> str:
    """Rounds the brackets of lines that could pass for a source heading or a reply's last line."""
    lines = clean(page_text).split("\n")
    visible = (_NO_WIDTH.sub("", line).strip() for line in lines)
    filled = [(number, line) for number, line in enumerate(visible) if line]
    in_code = False
    for (number, line), (_, following) in pairwise([*filled, (0, "")]):
        in_code ^= line.startswith("```")
        # Code has such lines too (R prints "[1] 42"); there, only a full imitation is changed.
        if _SOURCE_HEADING.match(line):
            forged = not in_code or following.lower().startswith("http") or "offset=" in line
        else:
            forged = bool(_LAST_LINE.fullmatch(line)) and (
                not in_code or not following or "offset=" in line
            )
        if forged:
            lines[number] = lines[number].replace("[", "(", 1).replace("]", ")", 1)
    return "\n".join(lines)


def one_line(text: str, limit: int = 200) -> str:
    """Page text, such as a title, made safe for a header line."""
    line = " ".join(clean(" ".join(text.split())).split())
    return defang(line if len(line) <= limit else f"{line[: limit - 1].rstrip()}…")


def stamp(moment: datetime, zone: tzinfo) -> str:
    local = moment.astimezone(zone).isoformat(" ", "minutes")
    return f"{local[:16]} {local[16:]}"


def blocked_hosts_line(hosts: Iterable[str], shown: int = 3) -> str:
    names = [one_line(host, 60) for host in dict.fromkeys(hosts)]
    if not names:
        return ""
    more = f" and {len(names) - shown} more" if len(names) > shown else ""
    return (
        f"Content may be missing: blocked {', '.join(names[:shown])}{more} "
        "(see LOOKUP_ALLOW_HOSTS, LOOKUP_CROSS_HOST)."
    )
