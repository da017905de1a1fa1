"""The shape of every reply: header lines, a blank line, the content, perhaps a last [line]."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from browser_lookup.document.imitation import one_line
from browser_lookup.net.cross_host import setting_to_allow
from browser_lookup.text.budget import Budget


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
    sources: tuple[str, ...] = ()
    """The URLs that it numbers, from 1."""


def compose(header_lines: Sequence[str], content: str, last_line: str, budget: Budget) -> str:
    """`last_line` is given without its brackets. Content that does not fit is cut."""
    content = room_for_content(header_lines, last_line, budget).shorten(content)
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


def blocked_hosts_line(hosts: Iterable[str], shown: int = 3) -> str:
    names = [one_line(host, 60) for host in dict.fromkeys(hosts)]
    if not names:
        return ""
    more = f" and {len(names) - shown} more" if len(names) > shown else ""
    return (
        f"Content may be missing: blocked {', '.join(names[:shown])}{more} "
        f"(see {setting_to_allow(names)})."
    )
