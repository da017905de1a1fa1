import pytest

from browser_lookup.text.terms import fold_loosely, key_terms, terms


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("Running Cafés", "run cafe"),
        ("ＧＰＵ 128GB", "gpu 128 GB"),
        ("1,000 won", "1000 wins"),
        ("max_results", "max results"),
        ("v3.12", "v 3.12"),
    ],
)
def test_spellings_give_the_same_terms(one, other):
    assert terms(one) == terms(other)


def test_short_technical_names_stay_apart():
    assert terms("C C++ C# S3") == ["c", "c++", "c#", "s3"]


def test_scripts_without_spaces_give_pairs():
    assert terms("東京都 서울은") == ["東京", "京都", "서울", "울은"]


def test_a_lone_accent_is_no_term():
    assert terms("tide ´ table") == key_terms("tide ´ table") == terms("tide table")


def test_marks_do_not_split_a_word():
    assert len(terms("हिन्दी भाषा")) == 2


def test_question_words_are_left_out_unless_there_is_nothing_else():
    assert key_terms("What is the fare?") == ["fare"]
    assert key_terms("수도는 어디인가요") == ["수도", "도는"]
    assert key_terms("The Who") == ["the", "who"]


def test_loose_folding_keeps_only_the_words():
    assert fold_loosely(" “São_Paulo” — ＣＡＦÉ! 서울。") == "sao paulo cafe 서울"
    assert fold_loosely(" → ") == "→"
