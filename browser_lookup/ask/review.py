"""A model's answer as its reader gets it: checked, with each citation tied to its passages."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date

from browser_lookup.ask.checker import Checker
from browser_lookup.ask.claims import claims
from browser_lookup.ask.events import Citation, UserQuestion
from browser_lookup.ask.prose import parse_prose
from browser_lookup.ask.references import Reference, find_references
from browser_lookup.ask.rendering import to_html
from browser_lookup.ask.statements import Statements
from browser_lookup.text.terms import key_terms


@dataclass(frozen=True)
class Review:
    html: str
    citations: tuple[Citation, ...]
    warnings: tuple[str, ...]


class Reviewer:
    def __init__(self, question: UserQuestion, sources: Sequence[Citation], today: date) -> None:
        self._sources = sources
        self._checker = Checker(question, sources, today)
        self._passages = {s.id: [Statements(p.text) for p in s.passages] for s in sources}
        self._chosen: dict[tuple[str, int], set[int]] = {}  # a draft repeats the one before

    def review(self, answer: str, *, is_draft: bool = False) -> Review:
        """A draft is not checked, since it may end in the middle of a figure."""
        prose = parse_prose(answer, [source.url for source in self._sources])
        references = find_references(prose.text, self._passages, self._checker.given)
        stated = claims(prose, references)
        doubts = [] if is_draft else self._checker.doubts(stated)

        shown: defaultdict[Reference, dict[int, set[int]]] = defaultdict(dict)
        cited: dict[int, set[int]] = {}
        for claim in stated:
            for reference in claim.references:
                for number in self._passages.keys() & reference.sources:
                    if (key := (claim.text, number)) not in self._chosen:
                        self._chosen[key] = _covering(claim.text, self._passages[number])
                    shown[reference].setdefault(number, set()).update(self._chosen[key])
                    cited.setdefault(number, set()).update(self._chosen[key])
        citations = tuple(
            replace(source, passages=tuple(source.passages[at] for at in sorted(cited[source.id])))
            for source in self._sources
            if source.id in cited
        )
        html = to_html(prose, {r: shown[r] for r in references if r.sources}, doubts)
        return Review(html, citations, tuple(self._checker.warnings(stated, doubts)))


def _covering(claim: str, passages: Sequence[Statements]) -> set[int]:
    """Few passages that between them hold the claim's figures and words. All, if none has any."""
    figures = Statements(claim).definite_figures
    wanted = set(key_terms(claim, "en"))
    held = [
        ({figure for figure in figures if passage.has_figure(figure)}, wanted & passage.terms)
        for passage in passages
    ]
    chosen = set()
    while any(stated or worded for stated, worded in held):
        best = max(range(len(held)), key=lambda at: (len(held[at][0]), len(held[at][1])))
        chosen.add(best)
        held = [(stated - held[best][0], worded - held[best][1]) for stated, worded in held]
    return chosen or set(range(len(passages)))
