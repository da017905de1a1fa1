import pytest

from browser_lookup.passages.question import Question, Wanted
from browser_lookup.text.terms import key_terms, terms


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


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("Wann wurde die Brücke gebaut?", "german"),
        ("Когда построили мост?", "russian"),
        ("Los Angeles ferry", "english"),
    ],
)
def test_language(text, language):
    assert Question.parse(text).language == language


@pytest.mark.parametrize(
    ("text", "wanted"),
    [
        ("When did the bridge open?", Wanted.DATE),
        ("다리는 언제 개통했나?", Wanted.DATE),
        ("How many lanes has it?", Wanted.NUMBER),
        ("Pixel 9 price", Wanted.PRICE),
        ("Who was mayor when it opened?", Wanted.NAME),
        ("how to undo a commit", Wanted.EXPLANATION),
        ("harbour bridge", Wanted.ANYTHING),
    ],
)
def test_kind_of_answer(text, wanted):
    assert Question.parse(text).wanted is wanted
