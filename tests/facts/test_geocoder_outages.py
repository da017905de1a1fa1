import threading

import pytest

from browser_lookup.facts import fetching
from tests.facts.services import FORECASTS, GEOCODER, WTTR, serve
from tests.harness.web import Page, as_json


@pytest.fixture(params=["down", "slow", "not json", "an error document"])
def failing_geocoder(request, web, monkeypatch):
    waits = iter([0.1] * (request.param == "slow"))  # only the geocoder, which is asked first
    monkeypatch.setattr(fetching, "patience", lambda _: next(waits, 60))
    over = threading.Event()
    serve(web)
    web.routes[GEOCODER] = {
        "down": Page(status=503),
        "slow": lambda _: over.wait(60) and Page(),
        "not json": Page(""),
        "an error document": as_json({"error": True, "reason": "busy"}),
    }[request.param]
    yield
    over.set()


def test_the_weather_comes_from_the_fallback_and_the_failure_is_not_kept(
    web, start, failing_geocoder
):
    web.routes["wttr.in"] = as_json(WTTR)
    host = start()
    text = host.text("weather", location="Paris")
    assert "from wttr.in" in text
    assert "Check that this is the place meant" in text
    serve(web)
    assert "Paris, Île-de-France" in host.text("weather", location="Paris")


def test_a_sum_with_a_town_says_what_to_give_instead(start, failing_geocoder):
    text = start().error("calculate", expression="3pm UTC to Bath")
    assert "the place lookup failed" in text
    assert "Give an IANA zone" in text


@pytest.mark.parametrize("reply", [{"generationtime_ms": 1}, {"results": []}])
def test_an_empty_answer_is_no_outage_and_brings_no_other_place(web, start, reply):
    serve(web)
    web.routes |= {GEOCODER: as_json(reply), "wttr.in": as_json(WTTR)}
    assert "No place called 'Paris'" in start().error("weather", location="Paris")
    assert not web.seen(FORECASTS) + web.seen("wttr.in")
