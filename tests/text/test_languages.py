import pytest

from browser_lookup.text.languages import (
    detect_language,
    is_latin,
    language_name,
    likely_region,
    main_language,
)

ENGLISH = "The ferry leaves the harbour at noon, and it is back by the evening. "


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Wann wurde die Brücke gebaut?", "de"),
        ("Когда построили мост?", "ru"),
        ("Коли відкрили міст?", "uk"),
        ("När går färjan till ön?", "sv"),
        ("πότε φεύγει το πλοίο", "el"),
        ("docker compose 설치", "ko"),
        ("東京の天気", "ja"),
        ("北京天气", "zh"),
        ("what does привет mean", "en"),
        ("how many µg in a mg", "en"),
        ("β blockers 5 μΩ αβ cells", ""),
        ("Los Angeles ferry", ""),
        ("", ""),
    ],
)
def test_the_language_of_a_query(text, language):
    assert detect_language(text) == language


@pytest.mark.parametrize(
    ("page", "language"),
    [
        ("서울 (Сеул, Σεούλ). " + ENGLISH * 200, "en"),
        (ENGLISH * 12 + "Die Fähre legt um zwölf ab und ist am Abend zurück. " * 200, "de"),
        ("설치하려면 다음 명령을 실행합니다. pip install ferry --upgrade " * 200, "ko"),
        ("渡轮中午离开港口，傍晚返回，全年无休，票价不变，名叫の。" * 200, "zh"),
        ("Trajekt isplovljava svakoga dana točno podne. " * 50 + "Made in the EU 서울", ""),
    ],
    ids=range(5),
)
def test_a_page_is_in_the_language_of_most_of_it(page, language):
    assert detect_language(page) == language


@pytest.mark.parametrize(
    ("query", "region"),
    [("臺灣 天氣", "zh-TW"), ("eleição hoje", "pt-BR"), ("São Paulo floods", ""), ("10 µF", "")],
)
def test_where_a_query_is_likely_from(query, region):
    assert likely_region(query) == region


def test_what_is_known_of_a_language():
    assert language_name(main_language("AT")) == "German"
    assert is_latin("vi")
    assert not is_latin("uk")
