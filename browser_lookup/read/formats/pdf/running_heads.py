"""The lines that a document repeats at the head and foot of its pages."""

import re
from collections import defaultdict
from collections.abc import Iterator

from browser_lookup.read.formats.pdf.strands import Line, Strand, lines_of

_NUMBER = re.compile(r"(?<![\d.,])\d{1,4}(?![.,]?\d)")
_ROMAN = re.compile(r"[ivxl]{1,6}")
_WITHIN_PAGES = 4
_MOST_LINES = 3


def take_running_heads(pages: list[list[Strand]], body_size: float) -> list[str]:
    """Takes them out of the pages, and gives the words of those that are always the same.

    They stand apart at one height on pages close together, and say the same or count the pages.
    """
    seen: defaultdict[tuple[object, object], dict[int, Line]] = defaultdict(dict)
    at_place: defaultdict[object, list[Line]] = defaultdict(list)
    found: list[Line] = []
    for number, strands in enumerate(pages, 1):
        lines = lines_of(strands)
        for is_foot in (False, True):
            for line in _outermost(lines[::-1] if is_foot else lines, body_size):
                text = " ".join(strand.text for strand in line)
                place = (is_foot, round(line[0].base / 4))
                at_place[place].append(line)
                for mark in (text, *(figure - number for figure in _page_numbers(line))):
                    seen[place, mark][number] = line
                if text == str(number) or _ROMAN.fullmatch(text):
                    found.append(line)
    needed = 2 if len(pages) <= 4 else 3
    constant = []
    for (_, mark), by_page in seen.items():
        numbers = list(by_page)
        if any(
            b - a <= _WITHIN_PAGES for a, b in zip(numbers, numbers[needed - 1 :], strict=False)
        ):
            found += by_page.values()
            constant += [mark] if isinstance(mark, str) else []
    taken = {strand for line in found for strand in line}
    for lines in at_place.values():  # the head of a short chapter stands where the others do
        if 2 * sum(line[0] in taken for line in lines) > len(lines) > 2 * _WITHIN_PAGES:
            taken.update(*lines)
    for strands in pages:
        strands[:] = [strand for strand in strands if strand not in taken]
    return list(dict.fromkeys(constant))


def _page_numbers(line: Line) -> Iterator[int]:
    """A number in a long line could be anything, unless it stands at one end."""
    for strand in line:
        words = strand.words if len(strand.words) <= 6 else (strand.words[0], *strand.words[-3:])
        yield from (int(figure) for word in words for figure in _NUMBER.findall(word[2]))


def _outermost(lines: list[Line], body_size: float) -> list[Line]:
    """The first few lines, if a gap parts them from the rest."""
    for count in range(1, min(_MOST_LINES + 1, len(lines))):
        last, following = lines[count - 1], lines[count]
        if last[0].size > 1.25 * body_size:
            break
        gap = abs(following[0].base - last[0].base)
        if gap > 1.7 * last[0].size and not _is_table_row(last, following, gap):
            more = _outermost(lines[count:], body_size) if count == 1 and len(lines) > 8 else []
            return lines[:count] + [line for line in more[:1] if line[0].size < 0.95 * body_size]
    return []


def _is_table_row(line: Line, following: Line, gap: float) -> bool:
    """A table's header is repeated too."""
    return len(line) > 3 or (1 < len(line) <= len(following) and gap < 3 * line[0].size)
