import pytest
from hypothesis import given
from hypothesis import strategies as st

from browser_lookup.text.sentences import (
    clauses,
    cut_point,
    ends_sentence,
    sentences,
    whole_sentences,
)

PROSE = st.text("aB3 .,!?”。\n", max_size=80)


def test_abbreviations_and_names_end_no_sentence():
    text = "Dr. Holm left Yahoo! in 2020. He sails."
    assert list(whole_sentences(text)) == ["Dr. Holm left Yahoo! in 2020. ", "He sails."]


@pytest.mark.parametrize(
    ("text", "ends"),
    [
        ("It sails.", True),
        ("“It sails!” ", True),
        ("出航。", True),
        ("Ask Dr.", False),
        ("", False),
    ],
)
def test_whether_a_line_ends_a_sentence(text, ends):
    assert ends_sentence(text) is ends


@pytest.mark.parametrize(
    ("text", "kept"),
    [
        ("It sails at noon. Then, it rests a while.", "It sails at noon. "),
        ("It sails at noon, and then rests a while.", "It sails at noon, "),
        ("The ticket there costs 3.50 crowns", "The ticket there costs "),
    ],
)
def test_the_best_place_to_cut(text, kept):
    assert text[: cut_point(text, 25)] == kept


def test_clauses():
    assert clauses("At 3.50, it sails; later.") == ["At 3.50", "it sails", "later"]


@given(PROSE, st.integers(1, 60))
def test_nothing_is_lost_and_a_cut_keeps_to_its_limit(text, limit):
    assert "".join(sentences(text * 9)) == text * 9
    assert bool(text) <= cut_point(text, limit) <= limit
