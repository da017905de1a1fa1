"""What a query gets from one page: the passages about it, or an overview."""

from dataclasses import replace

from browser_lookup.document.imitation import one_line
from browser_lookup.passages.excerpt import Excerpt, PageSearch
from browser_lookup.passages.overview import asks_for_overview, overview
from browser_lookup.passages.ranking import Ranker
from browser_lookup.text.budget import Budget
from browser_lookup.text.languages import language_name
from browser_lookup.tools.replies.layout import Reply, room_for_content
from browser_lookup.tools.replies.outline import outline_line
from browser_lookup.tools.replies.pages import Reading, View
from browser_lookup.tools.replies.parts import part_reply

_MOST_GUIDANCE = 260
_WHOLE_PAGE = "Leave out query to read the whole page"
_FAIR_CHANCE = 0.5


def query_reply(view: View, query: str, offset: int, ranker: Ranker) -> Reply:
    if asks_for_overview(query):
        return _overview_reply(view, offset)
    search = PageSearch(view.document.content, query, view.budget.limit, ranker)
    if language := search.foreign_language:
        name = language_name(language)
        view = view.noting(f"The page is in {name}. If query is not, ask again in {name}.")
    if not search.matches:
        miss = "Nothing on the page matches the query, so this is the page itself."
        return part_reply(view.noting(miss), offset)
    if search.is_weak:
        view = view.noting("Weak match: the page may not answer this.")
    guidance = replace(view.budget, limit=min(view.budget.limit // 12 + 10, _MOST_GUIDANCE))
    longest = "." * guidance.limit
    header = view.header(longest)
    if search.is_weak:
        header.append(outline_line(view.positions, view.budget))
    found = search.excerpt(room_for_content(header, longest, view.budget), links=view.links)
    if offset and offset in found.offsets:  # a model that follows our offset often keeps its query
        return part_reply(view, offset)
    if not found.markdown:
        return part_reply(view.noting("From the best match on."), search.best_offset)
    return view.reply(header, found.markdown, _where_next(found, view.repeat, guidance))


def _where_next(found: Excerpt, repeat: str, room: Budget) -> str:
    pointers = [f"{one_line(name[:200], 36)} ({offset})" for name, offset in found.next_best]
    lines = [
        f"Next best, by offset{repeat}: {'; '.join(pointers[:count])}"
        for count in range(len(pointers), 0, -1)
    ]
    lead = "Excerpts only" if found.chance >= _FAIR_CHANCE else "Excerpts may miss the answer"
    return next(filter(room.fits, (f"{lead}. {line}" for line in (*lines, _WHOLE_PAGE))), lead)


def _overview_reply(view: View, offset: int) -> Reply:
    if offset:
        return part_reply(view, offset)
    if view.positions.length <= view.budget.limit:
        whole = part_reply(view, 0)
        if isinstance(whole.data, Reading) and whole.data.next_offset is None:
            return whole
    longest = _overview_line(view.positions.length, view.positions.length + 1)
    header = view.header(longest)
    room = room_for_content(header, longest, view.budget)
    found = overview(view.document.content, room, links=view.links)
    if not found.markdown:
        return part_reply(view, 0)
    return view.reply(header, found.markdown, _overview_line(found.sections_shown, found.sections))


def _overview_line(shown: int, sections: int) -> str:
    sample = f", with {shown} of its {sections} sections" if shown < sections else ""
    return f"An overview of the whole document{sample}. For more, give a subject as query"
