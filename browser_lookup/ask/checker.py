"""Holds an answer against its sources. It compares figures and wording, not meaning."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date, time

from browser_lookup.ask.claims import Claim
from browser_lookup.ask.events import Citation, UserQuestion
from browser_lookup.ask.statements import Statements
from browser_lookup.text.dates import Day

MAX_WARNINGS = 12

_QUOTATION = re.compile(
    r'(?<![0-9A-Za-z])"(?!\s)[^"]{2,600}"(?![0-9A-Za-z])|„[^“”]{2,600}[“”]|“[^”]{2,600}”'
    r"|«[^»]{2,600}»|「[^」]{2,600}」|『[^』]{2,600}』"
    # In single quotes, an apostrophe is one that has a letter on both sides.
    r"|(?<!\w)[‘'][^\W\d](?:[^‘’'\n]|(?<=\w)[’'](?=\w)){2,600}[’'](?!\w)"
)
_SPEAKER = re.compile(r"(?:^|\s)(?:[—–]|--?) ?[A-Z].{0,80}\Z")
_URL = re.compile(r"https?://[!#-&(-;=?-Z^-~]*[\w/=]", re.ASCII)
_KINDS = {Day: "date", time: "time"}


@dataclass(frozen=True)
class Doubt:
    """A place in the prose that its sources do not bear out."""

    start: int
    end: int
    warning: str


class Checker:
    """An uncited statement is held against all sources, and against the earlier answers."""

    def __init__(self, question: UserQuestion, sources: Sequence[Citation], today: date) -> None:
        self._sources = {source.id: Statements(_whole_text(source)) for source in sources}
        turns = question.history
        self._asked = Statements("\n".join((*(turn.question for turn in turns), question.text)))
        self._earlier = [Statements(turn.answer) for turn in turns]
        self._today = Day(today.year, today.month, today.day)
        texts = (source.text for source in (self._asked, *self._sources.values()))
        self.given = "\n".join((*texts, *(source.url for source in sources)))
        """All that the model was given to read for this question."""

    def doubts(self, claims: Sequence[Claim]) -> list[Doubt]:
        doubts = [doubt for claim in claims for doubt in self._figures(claim)]
        if self._sources:  # without them, quotation marks hold a translation or a suggestion
            doubts += (*self._quotations(claims), *self._addresses(claims))
        return sorted(doubts, key=lambda doubt: doubt.start)

    def warnings(self, claims: Sequence[Claim], doubts: Iterable[Doubt]) -> list[str]:
        cited = dict.fromkeys(number for claim in claims for number in claim.cited)
        warnings = []
        if invented := [number for number in cited if number not in self._sources]:
            warnings.append(f"The answer cites {_marks(invented)}, but there is no such source.")
        if self._sources and not cited:
            warnings.append("The answer cites no source.")
        warnings += dict.fromkeys(doubt.warning for doubt in doubts)
        if len(warnings) > MAX_WARNINGS:
            more = len(warnings) - MAX_WARNINGS + 1
            warnings[MAX_WARNINGS - 1 :] = [
                f"{more} more details could not be found in the sources."
            ]
        return warnings

    def _held_against(self, claim: Claim) -> tuple[list[Statements], str]:
        if cited := [number for number in claim.cited if number in self._sources]:
            return [self._sources[n] for n in cited], f"the passages cited from {_marks(cited)}"
        place = "any source" if self._sources else "the earlier answers"
        return [*self._sources.values(), *self._earlier], place

    def _figures(self, claim: Claim) -> Iterator[Doubt]:
        against, place = self._held_against(claim)
        said = Statements(_URL.sub(lambda url: " " * len(url[0]), claim.text))
        for figure in said.definite_figures if against else ():
            if self._today in figure.readings or self._asked.has_figure(figure):
                continue
            span = claim.start + figure.start, claim.start + figure.end
            holding = [source for source in against if source.has_figure(figure)]
            if not holding:
                kind = _KINDS.get(type(figure.readings[0]), "number")
                yield Doubt(*span, f"The {kind} {_shortened(figure.text)} is not in {place}.")
            elif all(source.counts_something_else(figure, said) for source in holding):
                yield Doubt(*span, f"The number {figure.text} counts something else in {place}.")
            elif all(source.has_another_for(figure, said) for source in holding):
                yield Doubt(*span, f"{figure.text} seems to belong to something else in {place}.")

    def _quotations(self, claims: Sequence[Claim]) -> Iterator[Doubt]:
        """One may run over several claims. The citation of the last then stands for it."""
        text = ""
        for claim in claims:
            text += " " * (claim.start - len(text)) + claim.text
        marked = [(found.start() + 1, found.end() - 1) for found in _QUOTATION.finditer(text)]
        for claim in claims:
            claim_end = claim.start + len(claim.text)
            spans = [(start, end) for start, end in marked if claim.start <= end < claim_end]
            is_marked = any(start < claim_end and end >= claim.start for start, end in marked)
            if claim.is_quoted and not is_marked:
                spans = [(claim.start, claim.start + len(_SPEAKER.sub("", claim.text).rstrip()))]
            against, place = self._held_against(claim)
            for start, end in spans:
                quotation = text[start:end]
                if not any(each.has_quotation(quotation) for each in (*against, self._asked)):
                    warning = f"The quotation “{_shortened(quotation)}” is not in {place}."
                    yield Doubt(start, end, warning)

    def _addresses(self, claims: Sequence[Claim]) -> Iterator[Doubt]:
        given = self.given.lower()
        for claim in claims:
            for url in _URL.finditer(claim.text):
                if url[0].partition("#")[0].rstrip("/").lower() not in given:
                    warning = f"The address {_shortened(url[0])} is not in any source."
                    yield Doubt(claim.start + url.start(), claim.start + url.end(), warning)


def _whole_text(source: Citation) -> str:
    passages = (passage.text for passage in source.passages)
    return "\n".join((source.title, *passages, str(source.published or "")))


def _marks(numbers: Iterable[int]) -> str:
    return ", ".join(f"[{number}]" for number in list(numbers)[:MAX_WARNINGS])


def _shortened(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= 80 else f"{text[:79]}…"
