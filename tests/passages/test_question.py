import pytest

from browser_lookup.passages.question import Question, Wanted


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
