from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from browser_lookup.research.comparisons import Comparison, comparison_in
from browser_lookup.research.fusion import fuse
from browser_lookup.research.planning import plan_research
from browser_lookup.research.time_words import timing_of
from browser_lookup.search.query import SearchQuery
from browser_lookup.search.results import SearchResult

TODAY = date(2026, 3, 10)


def plan(text, mode="auto", size=4000):
    return plan_research(SearchQuery(text), mode, size, TODAY)


@pytest.mark.parametrize(
    ("question", "recency"),
    [
        ("What happened in Oslo TODAY?", "day"),
        ("오늘 증시", "day"),
        ("who won last night", "week"),
        ("ferry strikes this week", "week"),
        ("이번 주 파업", "week"),
        ("layoffs this month", "month"),
        ("latest Python release", None),
        ("최신 파이썬 버전", None),
        ("Next.js news this week", "week"),
        ("how to watch the match today", "day"),
        ("how to get today's date in python", None),
        ("Excel TODAY function", None),
        ("Yesterday Beatles chords", None),
        ("today in history", None),
        ("Is Latin still spoken today?", None),
        ("오늘날의 민주주의", None),
        ("USA Today founder", None),
        ("what happened this week in 1969", None),
        ("what happened this week in 1848", None),
        ("the year 1789 today", None),
        ("1800s recipes this week", None),
        ("1592년 오늘", None),
        ("Nokia 1600 recall today", "day"),
        ("ryzen 1700 deals this week", "week"),
        ("upcoming launches this week", None),
        ("이번 주 경기 일정", None),
    ],
)
def test_date_filter(question, recency):
    assert timing_of(question, TODAY).recency == recency


def test_the_german_was_asks_for_no_outcome():
    assert not timing_of("Was kostet das Ticket 2027?", TODAY).asks_outcome
    assert timing_of("Was the ticket sold in 2027?", TODAY).asks_outcome


def test_ideas_are_not_searched_for_a_price():
    assert [q.text for q in plan("difference between TCP and UDP").queries][1:] == ["TCP", "UDP"]


def test_latest_prefers_new_pages_unless_it_is_history():
    assert timing_of("latest Python release", TODAY).prefers_new
    assert not timing_of("latest Python release in 2015", TODAY).prefers_new


@pytest.mark.parametrize(
    ("question", "day"),
    [
        ("Did it launch yesterday?", date(2026, 3, 9)),
        ("Did it launch on March 4?", date(2026, 3, 4)),
        ("Did it launch on 30 December?", date(2025, 12, 30)),
        ("Did it launch on 2025-11-02?", date(2025, 11, 2)),
        ("3월 4일에 발사했나?", date(2026, 3, 4)),
        ("Who won the 2026 cup?", date(2026, 1, 1)),
        ("Did it launch on February 31?", None),
        ("Has Cyberpunk 2077 shipped?", None),
        ("Did Cyberpunk 2077 get a patch on 4 March?", date(2026, 3, 4)),
        ("Has the GTX 1660 sold out?", None),
        ("Has the Nokia 1600 sold out?", None),
        ("Did he take office on March 4, 1861?", date(1861, 3, 4)),
        ("Did 1920x1080 screens get cheaper?", None),
    ],
)
def test_day_of_the_event(question, day):
    timing = timing_of(question, TODAY)
    assert (timing.asks_outcome, timing.event_day) == (True, day)


@pytest.mark.parametrize(
    ("question", "sides", "aspect"),
    [
        ("iPhone 16 vs. Pixel 9 battery life", ("iPhone 16", "Pixel 9"), "battery life"),
        ("Compare Redis, Valkey and Memcached", ("Redis", "Valkey", "Memcached"), ""),
        ("Compare the prices of Figma and Sketch", ("Figma", "Sketch"), "prices"),
        ("What is the difference between TCP and UDP?", ("TCP", "UDP"), ""),
        ("Which is better, Rust or Go for servers?", ("Rust", "Go"), "servers"),
        ("Unterschied zwischen Miete und Pacht", ("Miete", "Pacht"), ""),
        ("Arsenal vs Chelsea score", ("Arsenal", "Chelsea"), "score"),
        ("compare Vue with React", ("Vue", "React"), ""),
        ("갤럭시 S25와 아이폰 16 비교", ("갤럭시 S25", "아이폰 16"), ""),
    ],
)
def test_sides(question, sides, aspect):
    assert comparison_in(question) == Comparison(sides, aspect)


@pytest.mark.parametrize(
    "question",
    [
        "Compare the ferry fares",
        "salt and pepper",
        "how to compare dates in Java and Go",
        "time difference between London and Tokyo",
        "best VS Code themes",
        "how to compare two strings in Java",
    ],
)
def test_not_a_comparison(question):
    assert comparison_in(question) is None


@pytest.mark.parametrize(
    ("question", "kind", "mode"),
    [
        ("asyncio.gather return_exceptions", "documentation", "fast"),
        ("current mayor of Oslo", "current", "fast"),
        ("Redis vs Valkey", "comparison", "balanced"),
        ("RTX 5090 benchmarks", "benchmark", "deep"),
        ("why do tides differ", "general", "balanced"),
    ],
)
def test_auto_picks_the_breadth(question, kind, mode):
    made = plan(question)
    assert (made.kind, made.mode.name) == (kind, mode)


def test_only_auto_is_held_to_the_pages_that_a_reply_can_use():
    assert plan("RTX 5090 benchmarks").mode.pages == 10
    assert plan("RTX 5090 benchmarks", size=12_000).mode.pages == 24
    assert plan("RTX 5090 benchmarks", "Deep Search").mode.pages == 40


def test_each_side_gets_a_query_even_in_the_fast_mode():
    assert [query.text for query in plan("Redis vs Valkey", "fast").queries] == [
        "Redis vs Valkey",
        "Redis price specifications",
        "Valkey price specifications",
    ]


def test_no_english_is_added_to_another_language():
    assert [query.text for query in plan("Warum ist die Fähre so teuer?").queries] == [
        "Warum ist die Fähre so teuer?",
        "Fähre so teuer",
    ]


WORDS = ["vs", "and", "compare", "of", "the", "today", "May", "31", "0월", "2026", "?", ",", "A"]


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=4), min_size=1, max_size=9))
def test_any_question_is_searched_first_as_it_was_asked(words):
    text = " ".join(words)
    assert plan(text).queries[0].text == text


def fused(question, *rankings):
    lists = [[SearchResult(f"https://{url}", "", "") for url in urls] for urls in rankings]
    return [result.url.removeprefix("https://") for result in fuse(lists, plan(question))]


def test_a_page_in_several_rankings_comes_first_and_once():
    order = fused("tides", ["a.org", "b.org/x"], ["c.org", "www.b.org/x/#top"])
    assert order == ["b.org/x", "a.org", "c.org"]


def test_a_third_page_of_one_site_waits_for_other_sites():
    order = fused("tides", ["a.org/1", "a.org/2", "news.a.org/3", "b.org"])
    assert order == ["a.org/1", "a.org/2", "b.org", "news.a.org/3"]


def test_documentation_prefers_the_official_site():
    order = fused("flask config api", ["blog.org", "flask.blog.org", "flask.org"])
    assert order[0] == "flask.org"
