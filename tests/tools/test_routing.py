import pytest
from hypothesis import given
from hypothesis import strategies as st

from browser_lookup.facts.reports import Place
from browser_lookup.tools.routing import Lookup, Route, route

WEATHER = {
    "weather in Vancouver tomorrow": "Vancouver",
    "What's the weather in New York tomorrow?": "New York",
    "what is the weather like in Paris, Texas right now": "Paris, Texas",
    "What’s the weather today in São Paulo?": "São Paulo",
    "how's the weather in St. John's": "St. John's",
    "weather in Portland OR": "Portland OR",
    "weather in Friday Harbor": "Friday Harbor",
    "weather in Lyon on Friday": "Lyon",
    "What will the weather be like in Oslo this weekend?": "Oslo",
    "tomorrow's weather for Leeds": "Leeds",
    "weather in Nice": "Nice",
    "weather in nice, france": "nice, france",
    "weather in Bad Homburg": "Bad Homburg",
    "weather in Stoke-on-Trent": "Stoke-on-Trent",
    "weather report for Tokyo": "Tokyo",
    "what is the temperature in Lyon right now": "Lyon",
    "내일 부산에 비 올까": "부산",
    "weather here": "",
    "will it rain tomorrow": "",
    "오늘 날씨": "",
    "Lyon weather": "Lyon",
    "Wetter in Köln heute": "Köln",
    "東京の天気": "東京",
    "weather in Rio de Janeiro": "Rio de Janeiro",
    "tokyo weather": "tokyo",
    "Seattle weather forecast": "Seattle",
    "Lyon weather today": "Lyon",
    "Boulder CO weather": "Boulder CO",
    "weather london": "london",
    "current temperature in Berlin": "Berlin",
    "will it rain in Bergen tomorrow": "Bergen",
    "Please tell me the weather in Nairobi": "Nairobi",
    "서울 날씨": "서울",
    "내일 부산 날씨 어때?": "부산",
    "오늘 춘천의 날씨 알려줘": "춘천",
    "도쿄 내일 날씨": "도쿄",
    "속초 주말 날씨 좀 알려줘": "속초",
}
TIME = {
    "What is today's date?": "",
    "what time is it": "",
    "What day is it today?": "",
    "what year is it": "",
    "current date and time": "",
    "what's the date": "",
    "what time is it in Tokyo": "Tokyo",
    "What time is it in Lyon right now?": "Lyon",
    "current time in New York": "New York",
    "current time in Reno, Nevada": "Reno, Nevada",
    "time in UTC+9": "UTC+9",
    "local time in Asia/Seoul": "Asia/Seoul",
    "London time now": "London",
    "what is the date in New Zealand": "New Zealand",
    "오늘 날짜와 현재 한국 시간 알려줘": "한국",
    "지금 몇 시야?": "",
    "오늘 무슨 요일이야": "",
    "오늘 며칠이야": "",
    "뉴욕은 지금 몇 시야": "뉴욕",
    "런던 현재 시각": "런던",
}
CALCULATIONS = [
    "2+2",
    "144/12",
    "81/9",
    "100÷7",
    "what is 17.5% of 80?",
    "1,250 × 4 + 1",
    "what is 12 x 13",
    "calculate 144/12",
    "100 - 37",
    "12 x 12",
    "2 tons to kg",
    "500 calories in kJ",
    "days until Christmas",
    "square root of 144",
    "100 USD to EUR",
    "what time is it in Tokyo when it is 9am in London",
    "5 km to miles",
    "convert 100 F to C",
    "how many feet in a mile",
    "days between 2026-01-01 and 2026-03-01",
    "how many days until March 3, 2031",
    "5km는 몇 마일이야",
    "80의 15%는 얼마야",
]
TORRENTS = {
    "ubuntu 24.04 torrent": "ubuntu 24.04",
    "linux mint torrent download": "linux mint",
    "magnet link for Big Buck Bunny": "Big Buck Bunny",
    "find a torrent of Sintel": "Sintel",
    "우분투 토렌트 찾아줘": "우분투",
}
SEARCHED = [
    *("how many calories in 2 eggs", "8x7B"),
    *("7B/13B", "euro 2020/21", "Christmas", "time in prison California", "4k to 1080p"),
    *("오븐 몇 도야", "average of life", "add 2 drives to RAID 5", "half of 2020s music"),
    *("Weather Report discography", "sweater weather by The Neighbourhood lyrics"),
    *("weather in Rome in March", "weather in London yesterday", "weather in Paris last summer"),
    *("weather in London 1952", "average weather in Lisbon", "weather in Oslo vs Bergen"),
    *("30 day weather forecast for Oslo", "weather on Mars"),
    *("why is the weather in Seattle so wet", "weather API for Python"),
    *("Nokia forecast", "weather in March", "GDP forecast for India", "roast turkey temperature"),
    *("temperature in a black hole", "weather in Tokyo and what to wear", "under the weather"),
    *("날씨의 아이 줄거리", "작년 서울 날씨", "날씨 앱 추천", "서울 3월 날씨"),
    *("time complexity of quicksort", "Time in a Bottle", "current time in Java", "time in Python"),
    *("what time is the Super Bowl", "New York Times", "time"),
    *("best time to visit Japan", "date"),
    *("date in Paris", "hammer time", "current date in SQL", "what day is Christmas"),
    *("release date today tonight show", "what is time", "flight time London to Tokyo"),
    *("시간 복잡도", "파이썬 현재 시간", "오늘 경기 몇 시야", "서울 부산 시간", "시간"),
    *("1914 - 1918", "+1 555 123 4567"),
    *("(555) 123-4567", "1920 x 1080", "2026-03-01", "July 4, 1776", "1984", "100%", "3.14"),
    *("C++ 20", "2 in 1", "9 to 5", "5G to 4G", "1 + 1 = 3", "28 days later"),
    *("10 things to do in Rome", "exit(0)", "192.168.0.1/24", "how many people in China"),
    *("how does BitTorrent work", "what is a torrent", "a torrent of abuse", "torrent", "5 km run"),
    *("best torrent client", "is it legal to torrent", "how to open a magnet link", "bit torrent"),
    *("magnet link vs torrent", "neodymium magnet", "토렌트 원리", "토렌트가 뭐야", "비트토렌트"),
]


@pytest.mark.parametrize(
    ("question", "lookup", "subject"),
    [(question, Lookup.WEATHER, place) for question, place in WEATHER.items()]
    + [(question, Lookup.TIME, place) for question, place in TIME.items()]
    + [(question, Lookup.CALCULATION, question.rstrip("?")) for question in CALCULATIONS]
    + [(question, Lookup.TORRENTS, title) for question, title in TORRENTS.items()],
)
def test_a_plain_question_is_routed(question, lookup, subject):
    found = route(question)
    assert found
    assert (found.lookup, found.subject) == (lookup, subject)


@pytest.mark.parametrize("question", SEARCHED)
def test_a_near_miss_is_searched(question):
    assert route(question) is None


@pytest.mark.parametrize(
    ("when", "days"),
    [
        ("tomorrow", 3),
        ("this weekend", 8),
        ("next week", 14),
        ("next 10 days", 10),
        ("in 5 days", 6),
    ],
)
def test_the_forecast_reaches_the_day_that_is_meant(when, days):
    assert route(f"weather in Oslo {when}") == Route(Lookup.WEATHER, "Oslo", days)


@pytest.mark.parametrize(
    "question",
    ["what is 4x4", "9/11", "what is 24/7?", "1914-1918", "120/80", "80/20", "what's 1920x1080"],
)
def test_two_numbers_are_only_perhaps_a_sum(question):
    assert route(question).is_doubtful


@pytest.mark.parametrize(
    ("question", "name", "people", "is_meant"),
    [
        ("Lyon weather", "Lyon", 520_000, True),
        ("weather gdansk", "Gdańsk", 460_000, True),
        ("weather in Hope", "Hope", 6_000, True),
        ("marine weather", "Marine", 1_000, False),
        ("gold forecast today", "Gold Coast", 600_000, False),
    ],
)
def test_a_loose_guess_needs_a_well_known_town_of_that_name(question, name, people, is_meant):
    assert route(question).may_mean(Place(name, 0, 0, population=people)) is is_meant


def test_units_in_the_question_are_kept():
    assert route("weather in Boston in Celsius").units == "celsius"


WORDS = "weather time in what is the it now torrent 날씨 시간 오늘 , / + 5 km to UTC Paris ( ' ?"


@given(st.lists(st.sampled_from(WORDS.split()) | st.text(max_size=4), max_size=8).map(" ".join))
def test_any_text_gets_the_same_route_however_it_is_spaced(question):
    plain, spaced = route(question), route(f"  {question.replace(' ', '  ')} ")
    assert (plain and plain.lookup) == (spaced and spaced.lookup)
