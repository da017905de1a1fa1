import re

import pytest

from tests.facts.services import FORECASTS, GEOCODER, WTTR, forecast_document, serve
from tests.harness.host import Host
from tests.harness.web import Page, as_json


@pytest.fixture(scope="module")
def host(shared_web):
    serve(shared_web)
    host = Host(shared_web)
    yield host
    host.close()


def test_a_forecast_reads_plainly(host):
    header, content = host.text("weather", location="Paris", days=2).split("\n\n")
    now, today, tomorrow = content.split("\n")
    assert header == (
        "Weather in Paris, Île-de-France, France (from Open-Meteo, times in Europe/Paris)"
    )
    assert now == (
        "Now (Fri 16:30): overcast, -1.4°C (feels like -5°C), humidity 60%, wind 5 km/h from SE"
    )
    facts = "light snow, low -9°C, high 0°C, precipitation 35% / 0.4 mm"
    assert re.fullmatch(rf"\w{{3}} [\d-]{{10}} \(today\): {facts}", today)
    assert "(tomorrow)" in tomorrow


@pytest.mark.parametrize(
    ("location", "place"),
    [
        ("Paris, Texas", "Paris, Texas, United States"),
        ("paris texas", "Paris, Texas, United States"),
        ("Paris, TX, USA", "Paris, Texas, United States"),
        ("Paris, USA", "Paris, Texas, United States"),
        ("Portland OR", "Portland, Oregon"),
        ("Portland ME", "Portland, Maine"),
        ("Portland", "Portland, Oregon"),
        ("Bath", "Bath, England"),
        ("Birmingham UK", "Birmingham, England"),
        ("서울", "Seoul, South Korea"),
        ("한국 서울", "Seoul, South Korea"),
        ("ソウル", "Seoul, South Korea"),
        ("강원도 속초시", "속초시, 강원도"),
        ("48.85, 2.35", "48.85, 2.35"),
    ],
)
def test_the_right_place_is_found(host, location, place):
    assert host.text("weather", location=location).startswith(f"Weather in {place}")


def test_only_a_close_rival_is_named(host):
    assert "Same name: Portland, Maine" in host.text("weather", location="Portland", days=1)
    assert "Texas" not in host.text("weather", location="Paris", days=1)


@pytest.mark.parametrize(
    ("location", "cause"),
    [
        ("Qqqzzz", "No place called 'Qqqzzz'"),
        ("Paris, Germany", "Did you mean: Paris, Île-de-France"),
        ("Texas", "Name a city"),
        ("95, 10", "off the map"),
        ("current location", "location is not known"),
        ("here", "location is not known"),
        (" , ", "name of one place"),
    ],
)
def test_no_other_place_is_passed_off_as_the_one_asked_for(host, location, cause):
    assert cause in host.error("weather", location=location)


def test_a_country_is_said_to_be_its_middle(host):
    assert "middle of the country" in host.text("weather", location="Canada")


@pytest.mark.parametrize(("asked", "given"), [(0, 1), (16, 16), (99, 16)])
def test_days_are_clamped(host, asked, given):
    assert host.text("weather", location="Bath", days=asked).count("light snow") == given


def test_units_follow_the_argument_then_the_region_then_the_place(web, start):
    serve(web)
    anywhere, american = start(), start(LOOKUP_REGION="US")
    assert "5 mph" in anywhere.text("weather", location="Portland")
    assert "°C" in anywhere.text("weather", location="Portland", units="Celsius")
    assert "°F" in american.text("weather", location="Paris")
    assert "°C" in start(LOOKUP_REGION="KR").text("weather", location="Portland")
    assert american.text("weather", location="Birmingham").startswith("Weather in Birmingham, Ala")


def test_places_and_forecasts_are_cached(web, start):
    serve(web)
    host = start()
    for location in ("Paris", "PARIS "):
        host.text("weather", location=location)
    assert (len(web.seen(GEOCODER)), len(web.seen(FORECASTS))) == (1, 1)


def test_null_values_are_left_out(web, start):
    def with_gaps(request):
        document = forecast_document(request)
        document["current"] |= {"apparent_temperature": None, "weather_code": None}
        for name, values in document["daily"].items():
            values[-1] = values[-1] if name == "time" else None
        return as_json(document)

    serve(web)
    web.routes[FORECASTS] = with_gaps
    text = start().text("weather", location="Paris")
    assert "Now (Fri 16:30): -1.4°C, humidity" in text
    assert text.endswith(": no forecast")


@pytest.mark.parametrize(
    ("failure", "document"),
    [(Page(status=503), WTTR), (Page("<h1>Busy</h1>"), {"data": WTTR}), (as_json([]), WTTR)],
)
def test_wttr_stands_in_for_the_place_that_was_found(web, start, failure, document):
    serve(web)
    web.routes |= {FORECASTS: failure, "wttr.in": as_json(document)}
    text = start().text("weather", location="Paris", days=5)
    assert web.seen("wttr.in")[0].path == "/10.0000,20.5000"
    assert "from wttr.in, reported at Clichy, France" in text
    assert "Now (Fri 22:37): overcast, 9°C (feels like 8°C), humidity 58%, wind 8 km/h" in text
    assert "Fri 2026-04-03: light rain, low 0°C, high 11°C, precipitation 89%" in text
    assert "wttr.in has only 1 day" in text


def test_wttr_looks_the_name_up_when_the_geocoder_is_down(web, start):
    web.routes |= {GEOCODER: Page(status=500), "wttr.in": as_json(WTTR)}
    text = start().text("weather", location="@Clichy/../:help")
    assert web.seen("wttr.in")[0].path == "/Clichy%20help"
    assert text.startswith("Weather in Clichy, France")
    assert "Check that this is the place" in text


def test_both_failures_are_named(web, start):
    web.routes |= {GEOCODER: Page(status=429), "wttr.in": Page("Sorry, out of queries")}
    text = start().error("weather", location="Paris")
    assert "Open-Meteo: too many requests; wttr.in: a reply of an unknown form" in text


@pytest.mark.parametrize("value", ["nan", "1e999", 10**400], ids=["nan", "infinite", "huge"])
def test_a_number_that_is_no_measure_is_the_services_failure(web, start, value):
    def forecast(request):
        document = forecast_document(request)
        document["current"]["wind_speed_10m"] = value
        return as_json(document)

    serve(web)
    wttr = {"current_condition": [{"temp_C": value}]}
    web.routes |= {FORECASTS: forecast, "wttr.in": as_json(wttr)}
    host = start()
    assert host.error("weather", location="Paris").count("unknown form") == 2
    web.routes[GEOCODER] = as_json({"results": [{"name": "Bath", "latitude": value}]})
    assert host.error("weather", location="Bath").count("unknown form") == 2


@pytest.mark.parametrize("here", ["here", "my location", ""])
def test_here_is_the_location_that_was_set(web, start, here):
    serve(web)
    text = start(LOOKUP_LOCATION="Paris, Texas").text("weather", location=here)
    assert text.startswith("Weather in Paris, Texas")
