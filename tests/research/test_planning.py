from datetime import date
from itertools import chain, repeat

import pytest
from hypothesis import given
from hypothesis import strategies as st

from browser_lookup.research.comparisons import Comparison, comparison_in
from browser_lookup.research.fusion import fuse
from browser_lookup.research.intent import intent_of
from browser_lookup.research.planning import plan_research
from browser_lookup.search.query import Need, Recency, SearchQuery
from browser_lookup.search.results import SearchResult

TODAY = date(2026, 3, 10)


def plan(text, mode="auto", size=4000):
    return plan_research(SearchQuery(text), mode, size, TODAY)


@pytest.mark.parametrize(
    ("question", "period"),
    [
        ("What happened in Oslo TODAY?", "day"),
        ("Stock Market Today", "day"),
        ("오늘 증시", "day"),
        ("qué pasó hoy en Chile", "day"),
        ("who won last night", "week"),
        ("이번 주 파업", "week"),
        ("layoffs this month", "month"),
        ("Next.js news this week", "week"),
        ("Office 2019 outage today", "day"),
        ("latest Python release", None),
        ("최신 파이썬 버전", None),
        ("my dog ate chocolate today how much is toxic", None),
        ("I started running this week why do shins hurt", None),
        ("Chris Hoy Olympic medals", None),
        ("USA Today founder", None),
        ("what happened this week in 1848", None),
        ("1800s recipes this week", None),
        ("1592년 오늘", None),
    ],
)
def test_a_time_word_adds_a_search_and_never_filters(question, period):
    for mode in (None, "auto"):
        first, *added = plan(question, mode).queries
        assert (first.text, first.recency) == (question, None)
        assert [q.recency for q in added if q.recency] == ([period] if period else [])


def test_the_callers_recency_is_the_only_one():
    made = plan_research(SearchQuery("strikes today", Recency.YEAR), "auto", 4000, TODAY)
    assert {query.recency for query in made.queries} == {"year"}


def test_the_german_was_asks_for_no_outcome():
    assert not intent_of("Was kostet das Ticket 2027?", TODAY).asks_outcome
    assert intent_of("Was the ticket sold in 2027?", TODAY).asks_outcome


def test_ideas_are_not_searched_for_a_price():
    assert [q.text for q in plan("difference between TCP and UDP").queries][1:] == ["TCP", "UDP"]


def test_latest_prefers_new_pages_unless_it_is_history():
    assert intent_of("latest Python release", TODAY).prefers_new
    assert not intent_of("latest Python release in 2015", TODAY).prefers_new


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
    intent = intent_of(question, TODAY)
    assert (intent.asks_outcome, intent.event_day) == (True, day)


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
        "change the font in vs code",
        "how to install vs code on ubuntu",
        "who designed the VS Pink logo",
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
    assert (made.intent.kind, made.mode.name) == (kind, mode)


def test_only_auto_is_held_to_the_pages_that_a_reply_can_use():
    assert plan("RTX 5090 benchmarks").mode.pages == 10
    assert plan("RTX 5090 benchmarks", size=12_000).mode.pages == 24
    assert plan("RTX 5090 benchmarks", "Deep Search").mode.pages == 40


def test_each_side_gets_a_query_even_in_the_fast_mode():
    assert [query.text for query in plan("Redis vs Valkey", "fast").queries] == [
        "Redis vs Valkey",
        "Redis",
        "Valkey",
    ]


def test_only_products_are_searched_for_a_price():
    assert plan("Pixel 9 vs Galaxy S25").queries[1].text == "Pixel 9 price specifications"
    for question in ("Plants vs Zombies release date", "Roe vs Wade", "Alien vs Predator 2"):
        assert not [query for query in plan(question).queries if "price" in query.text]


def test_no_english_is_added_to_another_language():
    assert [query.text for query in plan("Warum ist die Fähre so teuer?").queries] == [
        "Warum ist die Fähre so teuer?",
        "Fähre so teuer",
    ]


WORDS = ["vs", "and", "compare", "of", "the", "today", "May", "31", "0월", "2026", "?", ",", "A"]


@given(st.lists(st.sampled_from(WORDS) | st.text(max_size=4), min_size=1, max_size=9))
def test_any_question_is_searched_first_as_it_was_asked(words):
    text = " ".join(words)
    first = plan(text).queries[0]
    assert (first.text, first.recency, first.need) == (text, None, Need.ASKED)


def fused(question, *rankings):
    needs = chain([Need.ASKED], repeat(Need.VARIANT))
    lists = [[SearchResult(f"https://{url}", "", "") for url in urls] for urls in rankings]
    return [
        result.url.removeprefix("https://")
        for result in fuse(zip(needs, lists, strict=False), plan(question))
    ]


def test_a_page_in_several_rankings_comes_first_and_once():
    order = fused("tides", ["a.org", "b.org/x"], ["c.org", "www.b.org/x/#top"])
    assert order == ["b.org/x", "a.org", "c.org"]


def test_a_variants_pages_do_not_displace_the_questions_own():
    own = [f"own{n}.org" for n in range(6)]
    assert fused("tides", own, ["a.org"], ["b.org"])[:5] == own[:5]


def test_a_third_page_of_one_site_waits_for_other_sites():
    order = fused("tides", ["a.org/1", "a.org/2", "news.a.org/3", "b.org"])
    assert order == ["a.org/1", "a.org/2", "b.org", "news.a.org/3"]


def test_documentation_prefers_the_official_site():
    order = fused("flask config api", ["blog.org", "flask.blog.org", "flask.org"])
    assert order[0] == "flask.org"
