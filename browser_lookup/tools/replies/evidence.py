"""Numbered sources and their passages."""

from datetime import tzinfo

from browser_lookup.passages.quoting import join_passages
from browser_lookup.research.evidence import Evidence, Source
from browser_lookup.text.budget import Budget
from browser_lookup.tools.replies.layout import Reply, defang, one_line, stamp

_LONGEST_TITLE = 100


def evidence_reply(evidence: Evidence, budget: Budget, zone: tzinfo) -> Reply:
    return Reply(budget.cut(evidence_text(evidence, zone)), data=evidence)


def evidence_text(evidence: Evidence, zone: tzinfo) -> str:
    searched = f"Searched {', '.join(evidence.providers)}, {stamp(evidence.retrieved, zone)}."
    if evidence.sources:
        parts = [f"{searched} Cite these URLs."]
        parts += (_source(number, source) for number, source in enumerate(evidence.sources, 1))
    else:
        parts = [searched, "No results. Try fewer or other words, or no domain or recency."]
    if evidence.warnings:
        parts.append(f"[{' '.join(' '.join(evidence.warnings).split())}]")
    return "\n\n".join(parts)


def _source(number: int, source: Source) -> str:
    remarks = []
    if source.published:
        remarks.append(f"published {source.published}")
    if source.snippet_reason:
        remarks.append(f"snippet only: {source.snippet_reason}")
    heading = f"[{number}] {one_line(source.title, _LONGEST_TITLE) or 'Untitled'}"
    if remarks:
        heading += f" ({'; '.join(remarks)})"
    # `defang` is lenient inside code. A fence that a page leaves open must not shelter its end.
    body, line_break, end = defang(join_passages(source.passages)).rpartition("\n")
    return f"{heading}\n{source.url}\n{body}{line_break}{defang(end)}".rstrip()
