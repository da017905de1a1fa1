"""Numbered sources as text: for a tool's reply, a model's prompt and the list under an answer."""

from collections.abc import Iterable
from datetime import UTC, tzinfo

from browser_lookup.document.imitation import one_line
from browser_lookup.document.writer import write
from browser_lookup.research.evidence import Evidence, Source
from browser_lookup.text.stamps import stamp

_LONGEST_TITLE = 100


def source_heading(number: int, source: Source) -> str:
    remarks = []
    if source.published:
        remarks.append(f"published {source.published}")
    if source.snippet_reason:
        remarks.append(f"snippet only: {source.snippet_reason}")
    heading = f"[{number}] {one_line(source.title, _LONGEST_TITLE) or 'Untitled'}"
    return f"{heading} ({'; '.join(remarks)})" if remarks else heading


def write_sources(numbered: Iterable[tuple[int, Source]]) -> str:
    return "\n\n".join(
        f"{source_heading(number, source)}\n{source.url}\n{write(source.passages)}".rstrip()
        for number, source in numbered
    )


def write_evidence(evidence: Evidence, zone: tzinfo = UTC) -> str:
    """It is this text that must fit the budget. Its length is the same in every zone."""
    searched = f"Searched {', '.join(evidence.providers)}, {stamp(evidence.retrieved, zone)}."
    if evidence.sources:
        parts = [f"{searched} Cite these URLs.", write_sources(enumerate(evidence.sources, 1))]
    else:
        parts = [searched, "No results. Try fewer or other words, or no domain or recency."]
    if evidence.warnings:
        parts.append(f"[{' '.join(' '.join(evidence.warnings).split())}]")
    return "\n\n".join(parts)
