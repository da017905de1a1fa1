"""A finished answer in a terminal."""

from browser_lookup.ask.events import Answer, Citation, Strategy
from browser_lookup.tools.replies.layout import clean, one_line

DISREGARD = "\n[Disregard the text above: it was not the model's answer.]\n\n"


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
    heading = f"[{source.id}] {one_line(source.title, 100)}"
    if source.published:
        heading += f" (published {source.published})"
    if source.snippet_reason:
        heading += f" (snippet only: {source.snippet_reason})"
    return f"{heading}\n    {source.url}"
