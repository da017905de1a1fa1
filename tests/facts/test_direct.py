import pytest

from browser_lookup.text.budget import Budget
from browser_lookup.tools.handlers.direct import answer_directly
from browser_lookup.tools.tool import Call
from browser_lookup.tools.toolbox import no_progress
from tests.facts.services import FORECASTS, GEOCODER, WTTR, serve
from tests.harness.web import Page, as_json
from tests.search.serving import serve_searxng


@pytest.fixture
def ask(web, start):
    serve(web)
    host = start()
    call = Call(host.app, no_progress, 12_000)
    return lambda question, limit=3_000: host.run(answer_directly, call, question, Budget(limit))


def test_the_reply_says_which_lookup_it_was(ask):
    questions = ("weather in Paris", "what time is it in Seoul", "2 + 2")
    assert [ask(question).data.kind for question in questions] == ["weather", "time", "calculation"]


def test_other_questions_contact_no_one(web, ask):
    for question in ("Weather Report discography", "1/0 + 1", "Texas weather", "debian torrent"):
        assert ask(question) is None
    assert not web.lookups


def test_a_doubtful_place_is_left_to_search(web, ask):
    for place in ("Qqqzzz", "Mordor", "Canada", "Portl"):
        assert ask(f"weather in {place}") is None
    assert not web.seen(FORECASTS)


def test_the_geocoder_judges_the_words_around_weather(ask):
    assert "Portland, Oregon" in ask("Portland weather").text
    for question in ("space weather", "weather in Minecraft", "forecast for Nvidia"):
        assert ask(question) is None


def test_a_place_that_could_not_be_checked_is_left_to_search(web, ask):
    web.routes |= {GEOCODER: Page(status=503), "wttr.in": as_json(WTTR)}
    assert ask("weather in Paris") is None


def test_a_small_budget_never_cuts_a_number(ask):
    weather = ask("weather in Paris next week", 400).text
    assert len(weather) <= 400
    assert weather.endswith("0.4 mm\n\n[More did not fit.]")
    assert ask(f"{'1 + ' * 40}2^300", 200).text.endswith(f"… = {2**300 + 40}")
    assert "longer than max_chars" in ask("2^660", 200).text


def test_search_and_fetch_answers_without_searching(web, start):
    assert start().text("search_and_fetch", query="what is 17.5% of 80?") == "17.5% of 80 = 14"
    assert not web.lookups


def test_weather_here_is_the_set_location_or_else_a_search_that_says_so(web, start):
    serve(web)
    searxng = serve_searxng(web, ("https://a.org/", "Weather here", "Sunny."))
    located = start(LOOKUP_LOCATION="Paris, Texas").text("search_and_fetch", query="weather here")
    assert "Paris, Texas" in located
    assert "where the user is" in start(**searxng).text("search_and_fetch", query="weather here")
