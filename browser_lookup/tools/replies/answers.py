"""A finished answer in a terminal."""

from browser_lookup.ask.events import Answer, Citation, Strategy
from browser_lookup.document.imitation import clean, one_line
from browser_lookup.research.evidence import Source
from browser_lookup.research.listing import source_heading

DISREGARD = "\n[Disregard the text above: it was not the model's answer.]\n\n"
STOPPED = "\n[Stopped: this answer is unfinished and unchecked.]\n"


def after_the_stream(answer: Answer) -> str:
    """All that is left to print once the model's own words, if any, have been."""
    warnings = "\n".join(f"Warning: {one_line(warning, 600)}" for warning in answer.warnings)
    match answer.answer_strategy:
        case Strategy.DIRECT | Strategy.EVIDENCE:
            parts = [answer.answer, warnings]
        case _:
            parts = ["\n".join(map(_source, answer.citations or answer.sources)), warnings]
    return clean("\n\n".join(filter(None, parts)))


def _source(source: Citation) -> str:
    stated = Source(source.url, source.title, (), source.published, source.snippet_reason)
    return f"{source_heading(source.id, stated)}\n    {source.url}"
