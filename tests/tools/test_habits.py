from string import ascii_lowercase

import pytest

from tests.harness.web import Page, article, prose
from tests.search.serving import searxng_reply, serve_searxng


@pytest.fixture
def searching(web, start):
    environment = serve_searxng(web) | {"LOOKUP_PROVIDERS": "searxng"}
    web.routes["127.0.0.1/search"] = lambda request: searxng_reply(
        ("http://example.org/", request.params["q"], "A page.")
    )
    web.routes["example.org"] = article("Ferry fares", prose("ferry fare", 40))
    return lambda **more: start(**environment | more)


def test_a_repeat_is_answered_from_the_cache_and_marked(web, searching):
    host = searching()
    first = host.text("search_and_fetch", query="ferry fare", max_chars=700)
    asked = len(web.requests)
    again = host.text("search_and_fetch", query="ferry fare", max_chars=700)
    assert "repeat" not in first
    assert "repeat" in again.partition("\n\n")[0]
    assert "http://example.org/" in again
    assert len(again) <= 700
    assert len(web.requests) == asked


def test_trying_again_after_a_failure_is_no_repeat(web, start):
    host = start()
    host.error("read_url", url="http://example.net/")
    web.routes["example.net"] = article("Back", prose())
    assert "repeat" not in host.text("read_url", url="http://example.net/")


def test_a_run_of_similar_searches_gets_advice_and_then_a_refusal(searching):
    host = searching()
    wordings = ("ferry fare to the island", "Island ferries: fares?", "island ferry fare 2027")
    replies = [host.text("web_search", query=wordings[n % 3] + "?" * n) for n in range(19)]
    assert ["Answer now" in reply for reply in replies] == [False] * 3 + [True] * 16
    assert "Stop searching" in host.error("search_and_fetch", query="island ferry fare")
    assert "Answer now" not in host.text("web_search", query="lighthouse opening hours")


@pytest.mark.parametrize(
    "arguments",
    [
        lambda word: {"query": f"current prime minister of {word}"},
        lambda word: {"query": f"{word} population census results 2026"},
        lambda word: {"query": "ferry timetable", "domain": f"{word}.org"},
    ],
)
def test_different_questions_of_one_pattern_are_no_loop(searching, arguments):
    host = searching()
    replies = [host.text("web_search", **arguments(f"{letter}land")) for letter in ascii_lowercase]
    assert not [reply for reply in replies if "Answer now" in reply]


def test_retries_after_failures_are_no_loop(web, searching):
    host = searching()
    working, web.routes["127.0.0.1/search"] = web.routes["127.0.0.1/search"], Page(status=500)
    assert all("HTTP 500" in host.error("web_search", query="ferry fare") for _ in range(21))
    web.routes["127.0.0.1/search"] = working
    assert "nswer now" not in host.text("web_search", query="ferry fare")


def test_guidance_counts_the_calls(searching):
    host = searching(LOOKUP_GUIDANCE="true")
    assert "Searches so far: 1. Reads: 0. Next: read_url" in host.text("web_search", query="ferry")
    assert "Searches so far: 1. Reads: 1." in host.text("read_url", url="http://example.org/")
