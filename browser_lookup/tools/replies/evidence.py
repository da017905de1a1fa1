"""Numbered sources and their passages."""

from dataclasses import fields
from datetime import tzinfo

from browser_lookup.document.writer import write
from browser_lookup.research.evidence import Evidence, Source
from browser_lookup.research.listing import write_evidence
from browser_lookup.text.budget import Budget
from browser_lookup.tools.replies.layout import Reply


def evidence_reply(evidence: Evidence, budget: Budget, zone: tzinfo) -> Reply:
    sources = [
        _fields(source) | {"passages": [write((block,)) for block in source.passages]}
        for source in evidence.sources
    ]
    text = budget.cut(write_evidence(evidence, zone))
    urls = tuple(source.url for source in evidence.sources)
    return Reply(text, data=_fields(evidence) | {"sources": sources}, sources=urls)


def _fields(record: Evidence | Source) -> dict[str, object]:
    return {field.name: getattr(record, field.name) for field in fields(record)}
