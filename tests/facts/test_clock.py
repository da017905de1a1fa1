from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from browser_lookup import profiles
from browser_lookup.errors import BadInput
from browser_lookup.facts.zones import clocks_for, iana_zone
from tests.facts.services import GEOCODER, serve
from tests.harness.web import Page

JULY = datetime(2026, 7, 1, 12, tzinfo=UTC)


def times(name):
    return [f"{clock.moment:%H:%M}" for clock in clocks_for(name, JULY)]


@pytest.mark.parametrize(
    ("name", "time"),
    {
        "Asia/Seoul": "21:00",
        " america/new york ": "08:00",
        "US/Pacific": "05:00",
        "Asia/Beijing": "20:00",
        "kathmandu": "17:45",
        "São Paulo": "09:00",
        "Tokyo, Japan": "21:00",
        "Austin, Texas": "07:00",
        "New York, NY": "08:00",
        "Asia/Seoul (KST)": "21:00",
        "서울": "21:00",
        "한국": "21:00",
        "東京": "21:00",
        "Москва": "15:00",
        "카트만두": "17:45",
        "the UK": "13:00",
        "India Standard Time": "17:30",
        "California": "05:00",
        "EST": "08:00",
        "Pacific Time": "05:00",
        "utc": "12:00",
        "UTC+5:30": "17:30",
        "GMT-5": "07:00",
        "+0545": "17:45",
        "UTC +5.5": "17:30",
        "GMT+5.30": "17:30",
        "UTC+5.45": "17:45",
        "UTC+5,75": "17:45",
        "Etc/GMT+5": "07:00",
    }.items(),
)
def test_names_that_need_no_network(name, time):
    assert times(name) == [time]


def test_a_name_for_several_zones_gives_each():
    assert times("IST") == ["17:30", "15:00", "13:00"]
    assert times("Georgia") == ["16:00", "08:00"]
    assert {"08:00", "07:00", "06:00", "05:00"} < set(times("USA"))


@pytest.mark.parametrize(
    "name", ["Paris, Texas", "London, ON", "San Juan", "Victoria", "Center", "../zones"]
)
def test_a_namesake_is_not_taken_for_the_zone(name):
    assert times(name) == []


def test_an_impossible_offset_is_refused():
    with pytest.raises(BadInput, match="no UTC offset"):
        times("UTC+25")


def test_every_listed_zone_exists():
    places = profiles.load("places")
    zones = [
        *places["zones"],
        *(z for region in places["regions"].values() for z in region["zones"]),
    ]
    assert [zone for zone in zones if iana_zone(zone) != zone] == []


def test_the_tool_tells_the_time_offline(web, start):
    host = start(LOOKUP_TIMEZONE="Asia/Seoul")
    before = datetime.now(ZoneInfo("Asia/Seoul"))
    local, named = host.text("current_time"), host.text("current_time", timezone="서울")
    after = datetime.now(ZoneInfo("Asia/Seoul"))
    assert local.startswith("Local time (Asia/Seoul): ")
    assert named.startswith("Time in 서울 (Asia/Seoul): ")
    assert local.endswith("(KST, UTC+09:00)")
    assert any(f"{moment:%Y-%m-%d %H:%M}" in local for moment in (before, after))
    assert "Australia/Perth: " in host.text("current_time", timezone="Australia")
    assert not web.lookups


def test_the_first_word_of_a_small_towns_name_is_doubtful(web, start):
    serve(web)
    assert "may not mean Hot Springs" in start().error("calculate", expression="3pm UTC to hot")


def test_other_towns_go_to_the_geocoder(web, start):
    serve(web)
    host = start()
    text = host.text("current_time", timezone="Portland")
    assert text.startswith("Time in Portland, Oregon, United States (America/Los_Angeles): ")
    assert "Same name: Portland, Maine" in text
    assert "America/Chicago" in host.text("current_time", timezone="Paris, Texas")
    assert "No place called" in host.error("current_time", timezone="Mars/Olympus_Mons")
    web.routes[GEOCODER] = Page(status=503)
    assert "Give an IANA zone" in host.error("current_time", timezone="Bath")
