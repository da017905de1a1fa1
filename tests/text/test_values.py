from datetime import UTC, date, datetime, time
from decimal import Decimal

import pytest
from hypothesis import given
from hypothesis import strategies as st

from browser_lookup.text.dates import Day, find_dates, find_times, has_date, parse_day, parse_moment
from browser_lookup.text.numbers import find_numbers, has_price
from browser_lookup.text.values import StatedValues, find_values


@pytest.mark.parametrize(
    ("text", "region", "values"),
    [
        ("1.500", "", "1.5 1500"),
        ("1.500", "de-DE", "1500"),
        ("1.500", "US", "1.5"),
        ("1.500", "fr-FR", "1.5 1500"),
        ("1,500", "fr-FR", "1.5"),
        ("1,500", "en-KR", "1500"),
        ("1,500.25", "de-DE", "1500.25"),
        ("0,500", "US", "0.5"),
        ("1’250.500", "", "1250.5"),
        ("12,34,567", "", "1234567"),
        ("٣٫٥", "", "3.5"),
        ("２，０００", "JP", "2000"),
        ("48k", "", "48000"),
        ("5 m", "", "5000000 5"),
        ("3 billion", "", "3e9"),
        ("2 Billionen", "", "2e12"),
        ("7 миллионов", "", "7e6"),
        ("two hundred and twenty-one thousand", "", "221000"),
        ("三千五百", "", "3500"),
    ],
)
def test_a_number_is_read_by_its_signs_and_then_by_the_region(text, region, values):
    [found] = find_numbers(f"({text})", region, spelled=True)
    assert (found.text, found.readings) == (text, tuple(map(Decimal, values.split())))


@pytest.mark.parametrize(
    ("text", "region", "days"),
    [
        ("2024-05-14", "", [(2024, 5, 14)]),
        ("5/6/24", "", [(2024, 5, 6), (2024, 6, 5)]),
        ("5/6/24", "GB", [(2024, 6, 5)]),
        ("5/6/2024", "ja-JP", [(2024, 5, 6), (2024, 6, 5)]),
        ("12/25/26", "de-DE", [(2026, 12, 25)]),
        ("05.06.2024", "US", [(2024, 6, 5)]),
        ("May 14th", "", [(None, 5, 14)]),
        ("Sept. 3, 1999", "", [(1999, 9, 3)]),
        ("14. März 2024", "", [(2024, 3, 14)]),
        ("1er août", "", [(None, 8, 1)]),
        ("3 de mayo de 2020", "", [(2020, 5, 3)]),
        ("9 сентября", "", [(None, 9, 9)]),
        ("March 2025", "", [(2025, 3, None)]),
        ("2024年5月14日", "", [(2024, 5, 14)]),
    ],
)
def test_dates(text, region, days):
    [found] = find_dates(f"({text})", region)
    assert (found.text, found.readings) == (text, tuple(Day(*day) for day in days))


@pytest.mark.parametrize(
    "text", ["3.11.12", "12 may be late", "3 out of 2000", "30 February", "2024"]
)
def test_what_is_no_date(text):
    assert find_dates(text) == []


@pytest.mark.parametrize(
    ("text", "times"),
    [
        ("11:40 PM", "23:40"),
        ("12 a.m.", "00:00"),
        ("9:15", "09:15 21:15"),
        ("09:15", "09:15"),
        ("21.15 Uhr", "21:15"),
        ("14:30 Uhr", "14:30"),
        ("15h30", "15:30"),
        ("오후 3시 반", "15:30"),
    ],
)
def test_times(text, times):
    [found] = find_times(f"({text})")
    assert (found.text, found.readings) == (text, tuple(map(time.fromisoformat, times.split())))


@pytest.mark.parametrize(
    ("source", "same", "different"),
    [
        ("48 crowns at 23:40 and 21:15", "48, 11:40 PM, 9:15, 23.40", "21:40; 21.40; 9; 48k; 23"),
        ("1,250", "1.25k, 1 250 or 1250", "1.25 million"),
        ("0.5%", ".5%", "5%"),
        ("938만 6000명", "9,386,000, 938만 or 938만 6천", "938억"),
        ("1조 2천억 원", "1.2 trillion or 1조 2000억", "2조"),
        ("3万亿", "3 trillion", "3亿"),
        ("二〇二四年，三十五分钟，十二人", "2024, 35 and 12", "53"),
        ("人口，12345 万", "123,450,000", "12345亿"),
        ("2024년, Article 5", "2024 조사, 제5조", "2025 조사; 제6조"),
        ("2,5 Millionen, 4 Mrd.", "2.5 million and 4 billion", "2,5 Milliarden"),
        ("1.5 lakh", "150,000", "15,000"),
        ("2019–20", "2020", "2021"),
        ("Sep 14, 2021", "2021-09-14, the 14th, September 2021, 2021", "2021-10-14; 14; 9"),
        ("In 2021: 3–5 May, June 7-9", "May 3, 2021 and 9 June", "3 May 2020; 4 June"),
        ("Python 3.13.1", "3.13", "3.12; 3.13.2"),
        ("à 23 h 40 et 21 h 15", "23h40, 21:15", "21 h 40"),
        ("9–11 pm, 10 to 2 pm", "9 pm, 10 am, 21:00", "9 am; 10 pm"),
        ("$1.2 to $1.5 billion", "1.2 billion", "1.2 million"),
        ("2 million, at most 3 million", "2-3 million", "2 billion"),
        ("from 900 to 2 million", "900", "900 million"),
        ("sizes 10,20,30", "20", "40"),
        ("in 12 500-page books", "12 of 500", "125"),
    ],
)
def test_values_are_compared_whole(source, same, different):
    stated = StatedValues(find_values(source, spelled=True))
    assert all(claimed in stated for claimed in find_values(same))
    wrong = [claimed.text for claimed in find_values(different) if claimed not in stated]
    assert len(wrong) == different.count(";") + 1


PIECES = [*"0123456789,.:/-' k²٣４만천조년월十İſ", "May", " pm", "2024", "ſix", "fırst", "ten"]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_values_keep_their_places_and_a_text_states_its_own(text):
    values, end = find_values(text, spelled=True), 0
    for found in values:
        assert end <= found.start < found.end
        assert text[found.start : (end := found.end)] == found.text
        assert found in StatedValues(values)


@pytest.mark.parametrize(
    ("field", "day"),
    [
        ("2024-03-04T23:00:00-05:00", date(2024, 3, 4)),
        ("20240304", date(2024, 3, 4)),
        ("Mon, 04 Mar 2024 10:00:00 GMT", date(2024, 3, 4)),
        ("Mon Mar 04 10:00:00 UTC 2024", date(2024, 3, 4)),
        ("03/04/2024", None),
        ("March 2024", None),
        ("1970-01-01", None),
    ],
)
def test_a_field_names_one_day_or_none(field, day):
    assert parse_day(field) == day


@pytest.mark.parametrize("value", [1709546400, "2024-03-04T10:00", "Mon, 04 Mar 2024 11:00 +0100"])
def test_a_moment_as_services_give_it(value):
    assert parse_moment(value) == datetime(2024, 3, 4, 10, tzinfo=UTC)


def test_the_quick_signs():
    assert [has_date(text) for text in ("in 1999", "in May", "1,999 may")] == [True, True, False]
    assert [has_price(text) for text in ("$5", "5 €", "5 m")] == [True, True, False]
