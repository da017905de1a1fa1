import re
import threading
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from browser_lookup.errors import ServiceError
from browser_lookup.search.results import Rest
from tests.harness.web import Page, as_json
from tests.search.serving import (
    challenge_duckduckgo,
    keenable_reply,
    searxng_reply,
    serve_duckduckgo,
    serve_searxng,
    yahoo_page,
)

TIDES = ("https://tides.example/today", "Tide tables", "High tide is at noon.")
SOUP = ("https://soup.example/", "Leek soup", "Simmer for an hour.")
ARTICLES = as_json({"query": {"search": [{"title": "Tide", "snippet": "The rise of the sea."}]}})


@pytest.fixture
def searxng_then_yahoo(web):
    web.routes["search.yahoo.com"] = yahoo_page(TIDES)
    return serve_searxng(web) | {"LOOKUP_PROVIDERS": "searxng,yahoo"}


def test_a_good_first_answer_is_all_that_is_asked_for(web, start):
    start(**serve_searxng(web, TIDES)).text("web_search", query="tides")

    assert [sent.host for sent in web.requests] == ["127.0.0.1"]


@pytest.mark.parametrize("deadline", ["", "5"])
def test_the_next_provider_starts_while_the_first_is_silent(
    web, start, searxng_then_yahoo, deadline
):
    release = threading.Event()
    web.routes["127.0.0.1/search"] = lambda _: release.wait(60) and searxng_reply(TIDES)

    text = start(**searxng_then_yahoo, LOOKUP_DEADLINE=deadline).text("web_search", query="tides")
    release.set()

    assert text.startswith("Searched yahoo")


def test_a_slow_provider_can_still_win_and_wikipedia_waits_for_it(web, start):
    environment = serve_searxng(web) | {"LOOKUP_PROVIDERS": "searxng,yahoo,wikipedia"}
    overtaken = threading.Event()
    web.routes["127.0.0.1/search"] = lambda _: overtaken.wait(8) and searxng_reply(TIDES)
    web.routes["search.yahoo.com"] = lambda _: overtaken.set() or Page(status=500)

    assert start(**environment).text("web_search", query="tides").startswith("Searched searxng")
    assert not web.seen("en.wikipedia.org")


def test_a_refusing_provider_rests_even_with_the_cache_off(web, start, searxng_then_yahoo):
    web.routes["127.0.0.1/search"] = Page(status=429)
    web.routes["search.yahoo.com"] = yahoo_page(("https://a.example/", "부산 물때표", "만조 시각"))
    host = start(**searxng_then_yahoo, LOOKUP_CACHE_DB="off")

    for query in ("부산 물때", "부산의 만조"):
        assert host.text("web_search", query=query).startswith("Searched yahoo")
    assert len(web.seen("127.0.0.1")) == 1


def test_one_challenge_rests_all_of_duckduckgos_pages(web, start):
    challenge_duckduckgo(web)
    web.routes["api.keenable.ai"] = keenable_reply(TIDES)
    host = start()

    for query in ("tides", "tide tables", "high tide"):
        assert host.text("web_search", query=query).startswith("Searched keenable")
    assert "next try in 10 min" in host.error("web_search", query="tides", provider="chromium")
    assert "next try in" in host.error("news_search", query="tides", provider="duckduckgo")
    assert [sent.host for sent in web.requests if "duck" in sent.host] == ["html.duckduckgo.com"]
    assert not host.app.chromium.running


@pytest.mark.parametrize("cache", ["memory", "off"])
def test_a_rest_doubles_at_each_repeat_until_the_provider_answers(web, start, monkeypatch, cache):
    host = start(LOOKUP_PROVIDERS="searxng", LOOKUP_CACHE_DB=cache, **serve_searxng(web))

    def refused_again(query):
        web.routes["127.0.0.1/search"] = Page(status=429)
        text = host.error("web_search", query=query)
        return int(re.search(r"next try in (\d+) min", text)[1])

    monkeypatch.setattr(Rest, "is_running", False)  # each rest is over as soon as it begins
    assert [refused_again("tides") for _ in range(9)] == [3, 6, 12, 24, 48, 96, 192, 360, 360]
    serve_searxng(web, TIDES)
    host.text("web_search", query="tides")
    assert refused_again("currents") == 3


def test_a_clock_set_back_ends_a_rest():
    soon = datetime.now(UTC) + timedelta(days=30)
    assert not Rest("blocked", soon + timedelta(minutes=3), began=soon).is_running


@pytest.mark.parametrize(
    ("environment", "said", "unsaid"),
    [
        ({}, "TAVILY_API_KEY or EXA_API_KEY or SEARXNG_URL", "LOOKUP_PROVIDERS"),
        ({"TAVILY_API_KEY": "k"}, "Setting EXA_API_KEY", "TAVILY_API_KEY"),
        ({"SEARXNG_URL": "gone.example"}, "Check that SearXNG runs", "or SEARXNG_URL"),
        ({"LOOKUP_PROVIDERS": "yahoo"}, "LOOKUP_PROVIDERS leaves out duckduckgo", "Setting"),
    ],
)
def test_advice_fits_what_is_set(web, start, environment, said, unsaid):
    challenge_duckduckgo(web)
    web.dns["gone.example"] = []

    text = start(**environment).error("web_search", query="tides")

    assert said in text
    assert unsaid not in text


def test_a_rest_outlasts_a_restart_until_it_is_cleared(web, start, tmp_path):
    environment = serve_searxng(web) | {
        "LOOKUP_PROVIDERS": "searxng",
        "LOOKUP_CACHE_DB": str(tmp_path / "cache.db"),
    }
    web.routes["127.0.0.1/search"] = Page(status=429)
    first = start(**environment)
    first.error("web_search", query="tides")
    serve_searxng(web, TIDES)
    host = start(**environment)

    assert "too many requests, next try in 3 min" in host.error("web_search", query="tides")
    [rest] = host.run(host.app.searcher.rests).values()
    assert rest.reason == "too many requests"
    host.run(host.app.searcher.clear_rests, "yahoo")
    assert host.run(host.app.searcher.rests)
    host.run(host.app.searcher.clear_rests, "searxng")
    assert TIDES[0] in first.text("web_search", query="tides")


@pytest.mark.parametrize(
    ("status", "header", "wait"),
    [(429, "1200", "20 min"), (503, "in an hour", "60 min"), (429, "9" * 400, "1440 min")],
)
def test_retry_after_sets_the_rest(web, start, status, header, wait):
    if header == "in an hour":
        header = format_datetime(datetime.now(UTC) + timedelta(hours=1))
    web.routes["search.yahoo.com"] = Page(status=status, headers={"Retry-After": header})

    assert f"next try in {wait}" in start().error("web_search", query="tides", provider="yahoo")


def test_a_provider_is_asked_again_once_its_rest_is_over(web, start):
    host = start(**serve_searxng(web), LOOKUP_PROVIDERS="searxng")
    web.routes["127.0.0.1/search"] = Page(status=429, headers={"Retry-After": "0"})
    host.error("web_search", query="tides")
    serve_searxng(web, TIDES)

    assert TIDES[0] in host.text("web_search", query="tides")


def test_unrelated_results_send_us_on(web, start, searxng_then_yahoo):
    serve_searxng(web, SOUP)

    text = start(**searxng_then_yahoo).text("web_search", query="tide tables")

    assert TIDES[0] in text
    assert "unrelated" not in text


def test_unrelated_results_are_flagged_if_nothing_better_comes(web, start, searxng_then_yahoo):
    serve_searxng(web, SOUP)
    web.routes["search.yahoo.com"] = yahoo_page()

    text = start(**searxng_then_yahoo).text("web_search", query="tide tables")

    assert SOUP[0] in text
    assert "may be unrelated" in text


def test_an_empty_answer_says_who_could_not_be_asked(web, start, searxng_then_yahoo):
    web.routes["search.yahoo.com"] = Page(status=500)

    text = start(**searxng_then_yahoo).text("web_search", query="tides")

    assert "No results." in text
    assert "yahoo: HTTP 500" in text


def test_wikipedia_is_the_last_resort_and_says_so(web, start):
    web.routes["search.yahoo.com"] = Page(status=403)
    web.routes["en.wikipedia.org"] = ARTICLES

    text = start(LOOKUP_PROVIDERS="yahoo,wikipedia").text("web_search", query="tides")

    assert "https://en.wikipedia.org/wiki/Tide" in text
    assert "Web search failed (yahoo: blocked" in text


def test_an_empty_wikipedia_does_not_hide_a_block(web, start):
    web.routes["search.yahoo.com"] = Page(status=403)
    web.routes["en.wikipedia.org"] = as_json({"query": {"search": []}})

    assert "blocked" in start(LOOKUP_PROVIDERS="yahoo,wikipedia").error("web_search", query="tides")


def test_a_named_provider_is_the_only_one_asked(web, start):
    serve_duckduckgo(web, TIDES)

    assert "Leave provider out" in start().error("web_search", query="tides", provider="Yahoo")
    assert [sent.host for sent in web.requests] == ["search.yahoo.com"]


def test_an_unknown_provider_counts_as_auto(web, start):
    serve_duckduckgo(web, TIDES)

    assert TIDES[0] in start().text("web_search", query="tides", provider="altavista")


def test_a_provider_that_is_not_enabled_names_its_setting(web, start):
    default, narrowed = start(), start(LOOKUP_PROVIDERS="duckduckgo", EXA_API_KEY="k3y")

    assert "set BRAVE_API_KEY." in default.error("web_search", query="a", provider="brave")
    private = start(SEARXNG_URL="searx.example")
    assert "add it" in private.error("web_search", query="a", provider="tavily")
    assert "must add it to LOOKUP_PROVIDERS" in narrowed.error(
        "web_search", query="a", provider="exa"
    )
    assert not web.lookups


def test_nobody_outside_the_list_receives_a_query(web, start):
    host = start(**serve_searxng(web), LOOKUP_PROVIDERS="searxng")

    host.text("news_search", query="tides")
    for domain in ("", "github.com", "youtube.com", "wikipedia.org"):
        host.text("web_search", query="tides", domain=domain)

    assert {sent.host for sent in web.requests} == {"127.0.0.1"}


def test_searches_that_differ_only_in_size_share_the_cache(web, start):
    host = start(**serve_searxng(web, TIDES, ("https://b.example/", "Tide clock", "")))

    assert "[2]" not in host.text("web_search", query="tides", max_results=1)
    assert "[2]" in host.text("web_search", query="tides", max_results=2)
    assert len(web.requests) == 1


def test_a_refused_address_keeps_its_advice(web, start):
    web.dns["search.yahoo.com"] = [web.canary.endpoint]

    assert "LOOKUP_" in start(LOOKUP_PROVIDERS="yahoo").error("web_search", query="tides")
    assert not web.canary.hits


def test_a_probe_goes_past_the_cache(web, start):
    host = start(**serve_searxng(web, TIDES))
    host.run(host.app.searcher.probe, "searxng")
    serve_searxng(web)

    with pytest.raises(ServiceError, match="no results"):
        host.run(host.app.searcher.probe, "searxng")
    web.routes["127.0.0.1/search"] = Page(status=404)
    with pytest.raises(ServiceError, match="^HTTP 404$"):
        host.run(host.app.searcher.probe, "searxng")
