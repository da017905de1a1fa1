"""Lists of search results and headlines."""

from collections.abc import Sequence
from datetime import tzinfo

from browser_lookup.document.imitation import one_line
from browser_lookup.search.query import SearchQuery
from browser_lookup.search.results import SearchOutcome, SearchResult
from browser_lookup.text.budget import Budget
from browser_lookup.text.stamps import stamp
from browser_lookup.tools.replies.layout import Reply, compose, room_for_content

_TITLE_CHARS = 140
_SNIPPET_CHARS = 320
_HEADLINE_SNIPPET_CHARS = 200
_LEAST_SNIPPET = 80


def results_reply(
    outcome: SearchOutcome, query: SearchQuery, budget: Budget, zone: tzinfo, *, news: bool = False
) -> Reply:
    searched = f"Searched {outcome.provider}, {stamp(outcome.retrieved, zone)}."
    if not outcome.results:
        text = compose([searched, *outcome.warnings], _nothing_found(query), "", budget)
        return Reply(text, data=outcome)
    header = [f"{searched} {_next_step(outcome, news=news)}", *outcome.warnings]
    headings = [
        f"[{number}] {one_line(row.title, _TITLE_CHARS)}{_source(row, zone, news=news)}\n{row.url}"
        for number, row in enumerate(outcome.results, 1)
    ]
    longest = _HEADLINE_SNIPPET_CHARS if news else _SNIPPET_CHARS
    snippets = [one_line(row.snippet, longest) for row in outcome.results]
    entries = _fit(headings, snippets, room_for_content(header, "", budget))
    last_line = ""
    if len(entries) < len(headings):
        room = room_for_content(header, _left_out(len(headings)), budget)
        entries = _fit(headings, snippets, room)
        last_line = _left_out(len(headings) - len(entries))
    text = compose(header, "\n\n".join(entries), last_line, budget)
    return Reply(text, data=outcome, sources=tuple(row.url for row in outcome.results))


def _next_step(outcome: SearchOutcome, *, news: bool) -> str:
    if outcome.results[0].publisher_url:  # the links lead to an aggregator, not to the articles
        return "Headlines only; cite the publisher, and search for a headline to read more."
    return f"{'Headlines' if news else 'Snippets'} only; read_url gives a page's text."


def _nothing_found(query: SearchQuery) -> str:
    given = [name for name in ("recency", "domain") if getattr(query, name)]
    wider = f"leave out {' or '.join(given)}, or " if given else ""
    return f"No results. To find some, {wider}use fewer or other words."


def _left_out(count: int) -> str:
    return f"{count} more did not fit"


def _source(row: SearchResult, zone: tzinfo, *, news: bool) -> str:
    facts = [one_line(row.publisher, 50)] if row.publisher else []
    if row.published and row.has_time:
        when = row.published.astimezone(zone)
        facts.append(f"published {when:%Y-%m-%d %H:%M}" if news else f"published {when.date()}")
    elif row.published:  # moving a bare date into another zone would change the day
        facts.append(f"published {row.published.date()}")
    elif news:
        facts.append("undated")
    return f" ({', '.join(facts)})" if facts else ""


def _fit(headings: Sequence[str], snippets: Sequence[str], room: Budget) -> list[str]:
    """As many results as leave each a useful snippet; the snippets share what room is left."""
    kept: list[tuple[str, str]] = []
    spare = left = room.limit + len("\n\n")  # the last entry needs no blank line
    for heading, snippet in zip(headings, snippets, strict=True):
        fixed = room.cost(f"{heading}\n\n\n")
        least = fixed + min(room.cost(snippet), _LEAST_SNIPPET)
        if least > left:
            break
        kept.append((heading, snippet))
        left -= least
        spare -= fixed
    each = Budget(_equal_share([room.cost(snippet) for _, snippet in kept], spare), room.in_bytes)
    return [f"{heading}\n{_cut(snippet, each)}".rstrip() for heading, snippet in kept]


def _equal_share(costs: Sequence[int], total: int) -> int:
    """The largest size to which all can be cut so that they sum to at most `total`."""
    for position, cost in enumerate(sorted(costs)):
        share = total // (len(costs) - position)
        if cost > share:
            return share
        total -= cost
    return max(costs, default=0)


def _cut(snippet: str, room: Budget) -> str:
    if room.fits(snippet):
        return snippet
    start = room.shorten(snippet)[:-1]
    whole_words = start.rpartition(" ")[0]
    return f"{whole_words if len(start) - len(whole_words) < 20 else start}…"
