"""What is known so far about one question: its sources, its warnings and what they cost."""

import time
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import astuple, replace
from datetime import date

from browser_lookup.ask import citations
from browser_lookup.ask.chat import Completion
from browser_lookup.ask.events import Answer, Citation, Strategy, UserQuestion
from browser_lookup.ask.review import Reviewer
from browser_lookup.research.evidence import Effort, Evidence, Source
from browser_lookup.research.listing import write_sources


class Dossier:
    def __init__(self, clean: Callable[[str], str]) -> None:
        self._clean = clean
        self.sources: list[Source] = []
        self.warnings: list[str] = []
        self._evidence: list[Evidence] = []
        self._started = time.monotonic()
        self._milliseconds: Counter[str] = Counter()

    def add(self, evidence: Evidence) -> dict[int, Source]:
        """Returns the passages that are new, by source number. A page keeps its first number."""
        self._evidence.append(evidence)
        new = {}
        for found in evidence.sources:
            numbers = {source.url: number for number, source in enumerate(self.sources, 1)}
            if found.url not in numbers:
                self.sources.append(replace(found, passages=()))
            number = numbers.get(found.url, len(self.sources))
            known = self.sources[number - 1]
            if passages := tuple(p for p in found.passages if p not in known.passages):
                new[number] = replace(known, passages=passages)
                self.sources[number - 1] = replace(known, passages=known.passages + passages)
        return new

    def listing(self, numbered: Mapping[int, Source] | None = None) -> str:
        """For the model: all the sources, unless some are given."""
        chosen = enumerate(self.sources, 1) if numbered is None else numbered.items()
        return self._clean(write_sources(chosen))

    def citable(self) -> tuple[Citation, ...]:
        return citations.numbered(self.sources, self._clean)

    @contextmanager
    def timing(self, stage: str) -> Iterator[None]:
        started = time.monotonic()
        try:
            yield
        finally:
            self._milliseconds[stage] += _milliseconds_since(started)

    def as_direct_answer(self, text: str) -> Answer:
        return Answer(text, Strategy.DIRECT, timings_ms=self._timings())

    def as_evidence(self) -> Answer:
        answer = self._answer(self.listing(), Strategy.EVIDENCE)
        return replace(answer, citations=answer.sources)

    def as_written(
        self, question: UserQuestion, completion: Completion, model: str, today: date
    ) -> Answer:
        strategy = Strategy.RESEARCHED if self.sources else Strategy.MODEL_ONLY
        answer = self._answer(self._clean(completion.text), strategy)
        review = Reviewer(question, answer.sources, today).review(answer.answer)
        why = completion.why_unfinished
        warnings = [self._clean(f"The answer is cut short: {why}")] if why else []
        if not self.sources:
            warnings.append("No search was made: this is the model's own, unchecked answer.")
        return replace(
            answer,
            citations=review.citations,
            warnings=(*warnings, *review.warnings, *answer.warnings),
            finished=not why,
            html=review.html,
            model=model,
        )

    def _answer(self, text: str, strategy: Strategy) -> Answer:
        found = self._evidence
        caveats = (warning for evidence in found for warning in evidence.warnings)
        return Answer(
            answer=text,
            answer_strategy=strategy,
            sources=self.citable(),
            warnings=tuple(dict.fromkeys(map(self._clean, (*self.warnings, *caveats)))),
            mode=found[-1].mode if found else None,
            queries=tuple(self._clean(query) for e in found for query in e.queries),
            providers=tuple(dict.fromkeys(name for e in found for name in e.providers)),
            cache=Effort(*map(sum, zip(*(astuple(e.effort) for e in found), strict=True))),
            timings_ms=self._timings(),
        )

    def _timings(self) -> dict[str, int]:
        return {**self._milliseconds, "total": _milliseconds_since(self._started)}


def _milliseconds_since(moment: float) -> int:
    return round((time.monotonic() - moment) * 1000)
