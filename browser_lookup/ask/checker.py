"""Holds an answer against its sources. It compares figures and wording, not meaning."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from browser_lookup.ask.claims import Claim
from browser_lookup.ask.events import Citation
from browser_lookup.text.found import Found
from browser_lookup.text.terms import fold_loosely
from browser_lookup.text.values import Value, find_values, states

MAX_WARNINGS = 12

_QUOTATION = re.compile(
    r'(?<!\d)"[^"]{2,600}"|„[^“”]{2,600}[“”]|“[^”]{2,600}”|«[^»]{2,600}»|「[^」]{2,600}」'
    r"|『[^』]{2,600}』"
    # In single quotes, an apostrophe is one that has a letter on both sides.
    r"|(?<!\w)[‘'][^\W\d](?:[^‘’']|(?<=\w)[’'](?=\w)){2,600}[’'](?!\w)"
)
_OMISSION = re.compile(r"…|\.\.\.|\[[^\[\]]*\]")
_URL = re.compile(r"https?://[!#-&(-;=?-~]+")


@dataclass(frozen=True)
class _Contents:
    values: list[Found[Value]]
    letters: str


def check(statements: Sequence[Claim], sources: Sequence[Citation]) -> list[str]:
    """Warnings, as whole sentences. An uncited statement is held against all sources."""
    contents = {source.id: _contents(source) for source in sources}
    cited = dict.fromkeys(number for claim in statements for number in claim.cited)
    warnings = []
    if invented := [number for number in cited if number not in contents]:
        warnings.append(f"The answer cites {_marks(invented)}, but there is no such source.")
    if not sources:
        return warnings
    if not cited:
        warnings.append("The answer cites no source.")
    for claim in statements:
        warnings += _unsupported(claim, contents)
        warnings += _unknown_addresses(claim, sources)
    warnings = list(dict.fromkeys(warnings))
    if len(warnings) > MAX_WARNINGS:
        more = len(warnings) - MAX_WARNINGS + 1
        warnings[MAX_WARNINGS - 1 :] = [f"{more} more details could not be found in the sources."]
    return warnings


def _contents(source: Citation) -> _Contents:
    text = "\n".join((source.title, *(passage.text for passage in source.passages)))
    return _Contents(find_values(f"{text}\n{source.published or ''}", spelled=True), _letters(text))


def _unsupported(claim: Claim, contents: dict[int, _Contents]) -> Iterator[str]:
    cited = [number for number in claim.cited if number in contents]
    against = [contents[number] for number in cited or contents]
    place = f"the passages cited from {_marks(cited)}" if cited else "any source"
    text = _URL.sub(" ", claim.text)

    for figure in find_values(text):
        if not any(states(source.values, figure) for source in against):
            yield f"The number {figure.text} is not in {place}."

    quotations = [quoted[1:-1] for quoted in _QUOTATION.findall(text)]
    if not quotations and claim.is_quoted:
        quotations = [text]
    for quotation in quotations:
        if not any(_is_quoted_from(source, quotation) for source in against):
            yield f"The quotation “{_shortened(quotation)}” is not in {place}."


def _is_quoted_from(source: _Contents, quotation: str) -> bool:
    """What stands around an omission must keep its order."""
    rest = source.letters
    for part in filter(None, map(_letters, _OMISSION.split(quotation))):
        _, found, rest = rest.partition(part)
        if not found:
            return False
    return True


def _unknown_addresses(claim: Claim, sources: Sequence[Citation]) -> Iterator[str]:
    for url in _URL.findall(claim.text):
        url = url.partition("](")[0].partition("#")[0].rstrip(".,;:!?)]*/")
        texts = (text for s in sources for text in (s.url, *(p.text for p in s.passages)))
        if not any(url.lower() in text.lower() for text in texts):
            yield f"The address {_shortened(url)} is not in any source."


def _letters(text: str) -> str:
    """Case, spacing and punctuation do not make a quotation wrong."""
    return "".join(filter(str.isalnum, fold_loosely(text)))


def _marks(numbers: Iterable[int]) -> str:
    return ", ".join(f"[{number}]" for number in list(numbers)[:MAX_WARNINGS])


def _shortened(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= 80 else f"{text[:79]}…"
