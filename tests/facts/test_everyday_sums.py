import pytest

from browser_lookup.errors import BadInput
from browser_lookup.facts.calculator.evaluate import is_calculation
from tests.facts.services import GEOCODER, serve
from tests.facts.sums import answer, calculate
from tests.harness.web import Page

BANK = "www.ecb.europa.eu"
DAILY_RATES = """<?xml version="1.0" encoding="UTF-8"?>
<gesmes:Envelope xmlns:gesmes="http://www.gesmes.org/xml/2002-08-01"
  xmlns="http://www.ecb.int/vocabulary/2002-08-01/eurofxref">
<Cube><Cube time='2026-09-11'>
<Cube currency='USD' rate='1.25'/><Cube currency='JPY' rate='160'/>
</Cube></Cube></gesmes:Envelope>"""


@pytest.mark.parametrize(
    ("region", "expression", "result"),
    [
        ("de-DE", "1.500 € * 12", "18000"),
        ("de-DE", "19,99 € * 3", "59.97"),
        ("de-DE", "3.14159 * 2", "6.28318"),
        ("de-DE", "1000 * 1.035^2", "1071.225"),
        ("de-DE", "round(2,675; 2)", "2.68"),
        ("de-DE", "6.022e3 * 2", "12044"),
        ("de-DE", "120 : 4", "30"),
        ("de-DE", "03/04/2026 + 1 day", "Saturday 2026-04-04"),
        ("de-DE", "3. März 2027 + 2 weeks", "Wednesday 2027-03-17"),
        ("de-DE", "12/25/26 - 12/1/26", "24 days (3 weeks and 3 days)"),
        ("de-DE", "8:30 + 1,5 h", "10:00"),
        ("de-DE", "2,5 Mio. € / 4", "625000"),
        ("de-DE", "3 Mrd / 80 Millionen", "37.5"),
        ("de-DE", "19% von 200", "38"),
        ("de-DE", "12,- € * 3", "36"),
        ("de-DE", "14:30 Uhr + 45 min", "15:15"),
        ("pt-BR", "R$ 2 mil * 3", "6000"),
        ("ru-RU", "2 млн / 4", "500000"),
        ("ar-EG", "١٢٫٥ * ٢", "25"),
        ("fr-FR", "20 % de 1 500", "300"),
        ("fr-FR", "100 € en dollars", "≈ 125 USD"),
        ("fr-FR", "1 500,50 * 2", "3001"),
        ("fr-FR", "1,250 * 4", "5"),
        ("US", "03/04/2026 + 1 day", "Thursday 2026-03-05"),
        ("US", "1.500 * 2,5", "3750"),
        ("", "1’250 * 4", "5000"),
        ("", "gcd(48,180)", "12"),
        ("", "round(max(1,2,3), 2)", "3"),
        ("", "1200/12/4", "25"),
        ("", "15 out of 2000", "0.0075"),
        ("", "npr(5,2)", "20"),
        ("CA", "$100 to EUR", "≈ 66.67 EUR"),
        ("CA", "$5 USD to dollars", "≈ 6 CAD"),
    ],
)
def test_signs_are_read_by_the_expression_and_the_region(region, expression, result):
    assert answer(expression, region) == result


@pytest.mark.parametrize(
    ("region", "expression", "note"),
    [
        ("de-DE", "1.500 * 12", "1.500 was read as 1500, not as 1.5."),
        ("", "1.500 * 12", "1.500 was read as 1.5, not as 1500."),
        ("US", "1,5 + 2", "1,5 was read as 1.5."),
        ("US", "1,250 * 3.142", ""),
        ("de-DE", "1,5 + 2", ""),
        ("US", "12/25 - 12/1", "Read as fractions; for dates, add the year."),
        ("", "0xF0 ^ 2", "^ was read as a power, not as XOR."),
    ],
)
def test_only_a_reading_that_may_surprise_is_noted(region, expression, note):
    assert " ".join(calculate(expression, region).notes) == note


SUMS = {
    "3pm New York to Berlin on 2027-01-15": (
        "Friday 2027-01-15 21:00 (CET, UTC+01:00), 6 hours ahead"
    ),
    "March 20 2027 at 2pm New York in London": (
        "Saturday 2027-03-20 18:00 (GMT, UTC+00:00), 4 hours ahead"
    ),
    "noon UTC+5:30 to GMT -8": "Sunday 2026-06-14 22:30 (UTC-08:00), 13.5 hours behind",
    "2026-07-01T10:00:00-04:00": "Wednesday 2026-07-01 16:00 (CEST, UTC+02:00), 6 hours ahead",
    "2026-03-28 12:00 Berlin + 24 hours": "Sunday 2026-03-29 13:00 (CEST, UTC+02:00)",
    "2026-03-28 12:00 Berlin + 1 day": "Sunday 2026-03-29 12:00 (CEST, UTC+02:00)",
    "9:15 + 7h45m": "17:00",
    "11:30pm + 45 min": "00:15 (1 day later)",
    "90 minutes from now": "Monday 2026-06-15 16:00 (CEST, UTC+02:00)",
    "17:30 - 9:15 - 0:30": "7.75 hours (7:45)",
    "10 km * 5:30/km": "55 minutes",
    "$2 m * 3": "6000000",
    "1:30:00 to minutes": "90 minutes",
    "9:00 to 5:30": "8.5 hours (8 hours and 30 minutes)",
    "22:00 to 6:00": "8 hours",
    "9am - 5pm": "8 hours",
    "minutes until 5pm": "150 minutes",
    "1700000000 unix": "Tuesday 2023-11-14 22:13:20 (UTC+00:00)",
    "epoch 1700000000000 in Tokyo": "Wednesday 2023-11-15 07:13:20 (JST, UTC+09:00)",
    "2026-01-01 to unix time": "1767225600",
    "255 in binary": "11111111",
    "ff hex to decimal": "255",
    "0b1010 + 6 to base 7": "22",
    "9.11 > 9.9": "false, since 9.11 < 9.9",
    "is 5 km more than 3 miles?": "true, since 5 kilometers > 4.828032 kilometers",
    "0.1 + 0.2 = 0.3": "true, since 0.3 = 0.3",
    "which is bigger, 9.11 or 9.9?": "9.9",
    "100 USD to EUR today": "≈ 80 EUR",
    "convert 50 pounds to dollars": "≈ 78.13 USD",
    "$1.5m in japanese yen": "≈ 192000000 JPY",
    "£20 + €5": "≈ 24 GBP",
    "1000원을 달러로": "≈ 0.78125 USD",
    "$3 per pound * 5 pounds": "15 USD",
    "$5x3": "15",
    "$100 / 4 hours": "25 USD per hour",
    "100 W * 10 h * €0.30/kWh": "0.3 EUR",
}


@pytest.mark.parametrize(("expression", "result"), SUMS.items())
def test_results(expression, result):
    assert answer(expression) == result


@pytest.mark.parametrize(
    ("expression", "cause"),
    [
        ("$5 + 3 km", "do not match"),
        ("3 Mrd / 2", "Write billion"),
        ("20% of 80 bill", "not a number"),
        ("24/12/10", "spaces around the signs"),
        ("12/25/26-12/1/26", "sum of dates"),
        ("today + 10 business days", "sum of dates"),
        ("2026-03-29 02:30 Berlin to UTC", "clocks change"),
        ("3. März2027 + 2 weeks", "sum of dates"),
        ("5 USD to EUR and GBP", "one currency"),
        ("5 ft 10 1/2 in", "two readings"),
        ("1010 to decimal", "Name the base"),
        ("2.5 to binary", "whole number"),
        ("1 btc to usd", "no rate for BTC"),
        ("100 USD * 0.92 EUR/USD", "rate of your own"),
        ("100 + 5 USD to EUR", "do not match"),
    ],
)
def test_refusals(expression, cause):
    with pytest.raises(BadInput, match=cause):
        calculate(expression)


def test_where_the_year_comes_first_a_short_date_is_not_guessed():
    with pytest.raises(BadInput, match="more than one reading"):
        calculate("26/12/25 - 26/12/01", "ja-JP")


def test_which_queries_are_sums():
    sums = ("100 USD to EUR", "3pm EST to Berlin", "255 in binary", "9.11 > 9.9", "9am + 8 hours")
    sums += ("EUR 20 * 3", "rs 500/4", "120 euros / 4")
    others = ("9am flights to Paris", "John 3:16", "timestamp", "top 10", "text to binary", "now")
    others += (
        "Midnight in Paris",
        "unix time",
        "Unix 7",
        "won 3 - 1",
        "2 - 0 Real",
        "euro 96/97",
        "Real 3 + 1",
        "top 10 - 2026",
    )
    assert [query for query in (*sums, *others) if is_calculation(query)] == list(sums)


def test_rates_are_fetched_once_and_only_when_needed(web, start):
    web.routes[BANK] = Page(DAILY_RATES, "text/xml")
    host = start(LOOKUP_REGION="de-DE")
    assert host.text("calculate", expression="19,99 € * 3") == "19.99 * 3 = 59.97"
    assert not web.lookups
    assert host.text("calculate", expression="100 $ in €") == (
        "100 USD in EUR ≈ 80 EUR\n\n"
        "[At the European Central Bank's reference rate of 2026-09-11: 1 USD = 0.8 EUR.]"
    )
    assert "≈ 128 JPY" in host.text("calculate", expression="usd to jpy")
    assert len(web.seen(BANK)) == 1


@pytest.mark.parametrize(
    "reply",
    [
        Page(status=503),
        Page("<h1>Busy"),
        *(Page(DAILY_RATES.replace("1.25", x)) for x in ("0", "NaN")),
    ],
)
def test_without_rates_there_is_no_figure(web, start, reply):
    web.routes[BANK] = reply
    assert "No exchange rates" in start().error("calculate", expression="100 USD to EUR")


def test_a_time_in_a_town_that_is_looked_up(web, start):
    serve(web)
    host = start()
    assert "09:00 (CST" in host.text("calculate", expression="2027-01-15 3pm Bath to Paris, Texas")
    assert "Portland, Maine" in host.error("calculate", expression="3pm UTC to Portland")
    assert "Asia/Kolkata" in host.error("calculate", expression="3pm UTC to IST")
    web.routes[GEOCODER] = Page(status=503)
    assert "Give an IANA zone" in host.error("calculate", expression="3pm UTC to Bathinda")
