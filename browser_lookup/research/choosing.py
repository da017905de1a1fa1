"""From the pages that were read to the evidence that fits a reply."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from browser_lookup.passages.packing import pack
from browser_lookup.passages.quoting import quote
from browser_lookup.passages.ranking import Candidate, Ranker
from browser_lookup.research.caveats import caveats
from browser_lookup.research.evidence import Evidence
from browser_lookup.research.favour import favour_of, fresh_lead
from browser_lookup.research.findings import Finding
from browser_lookup.research.listing import write_evidence
from browser_lookup.research.planning import Plan
from browser_lookup.text.budget import Budget


def choose(
    plan: Plan, findings: Sequence[Finding], empty: Evidence, budget: Budget, ranker: Ranker
) -> Evidence:
    """`empty`, with the sources and warnings that these findings give."""
    pages = [finding.page for finding in findings]
    favour = [favour_of(plan, finding) for finding in findings]
    rankings: list[Sequence[Candidate]] = [fresh_lead(plan, findings, ranker)]
    rankings += [
        ranker.rank(question, pages, budget.limit, favour).candidates
        for question in (plan.question, *plan.sides.values())
    ]

    def cost(*shown: Finding) -> int:
        return budget.cost(write_evidence(replace(empty, sources=tuple(f.source for f in shown))))

    # A heading costs what a second copy of it adds, as the first also brings the reply's frame.
    headings = [cost(finding, finding) - cost(finding) + 1 for finding in findings]
    frame = cost(findings[0]) - headings[0]
    room = budget.less(frame)
    unread = [number for number, finding in enumerate(findings) if not finding.retrieved]
    while True:
        evidence = _evidence(plan, findings, pack(rankings, pages, room, headings, unread), empty)
        excess = budget.cost(write_evidence(evidence)) - budget.limit
        if excess <= 0 or not room.limit:
            break
        room = room.less(max(excess, room.limit // 50))  # for a warning, or for escaped text
    # With no room or no text to quote, a link is still worth more than nothing.
    return evidence if evidence.sources else replace(empty, sources=(findings[0].source,))


def _evidence(
    plan: Plan, findings: Sequence[Finding], chosen: Mapping[int, set[int]], empty: Evidence
) -> Evidence:
    quoted = [findings[number] for number in chosen]
    sources = tuple(
        replace(finding.source, passages=quote(finding.page.cut, indexes))
        for finding, indexes in zip(quoted, chosen.values(), strict=True)
    )
    return replace(
        empty,
        sources=sources,
        retrieved=min([empty.retrieved, *(f.retrieved for f in quoted if f.retrieved)]),
        warnings=(*caveats(plan, findings, quoted), *empty.warnings),
    )
