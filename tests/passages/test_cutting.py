import pytest
from hypothesis import given
from hypothesis import strategies as st

from browser_lookup.passages.cutting import cut
from browser_lookup.text.sentences import LONGEST, sentences


def texts(markdown):
    return [piece.text.strip() for piece in cut(markdown)]


@pytest.mark.parametrize(
    "expected",
    [
        ["Dr. Ames met J. K. Lind in the U.S. Senate.", "It cost 3.5 crowns."],
        ["“Is it far?” she asked.", "“No.”", "They left."],
        ["Seit dem 1. Januar ist die Hauptstr. 12 zu.", "Sie öffnet im Mai."],
        ["1. Open the valve."],
        ["橋は長い。", "駅は近い。"],
        ["다리가 길다.", "역은 가깝다."],
    ],
)
def test_sentences(expected):
    assert texts(" ".join(expected)) == expected


@given(st.text("aB .!?。,”\u0e01", max_size=40), st.integers(1, 40))
def test_sentences_lose_nothing_and_are_bounded(text, times):
    parts = list(sentences(text * times))
    assert "".join(parts) == text * times
    assert all(len(part) <= LONGEST for part in parts)


def test_wrapped_lines_are_one_sentence_but_list_items_are_not():
    assert texts("The fare is\npaid on board.\n- cash\n- card") == [
        "The fare is paid on board.",
        "- cash",
        "- card",
    ]


def test_footnote_marks_go_but_indexes_stay():
    assert texts("It opened in 1932.[4][5] Use `rows[0]`.") == [
        "It opened in 1932.",
        "Use `rows[0]`.",
    ]


def test_pieces_know_their_headings():
    pieces = cut("# Ferries\n## North\nOne.\n## South\n### Night\nTwo.")
    assert [piece.headings for piece in pieces] == [
        ("# Ferries", "## North"),
        ("# Ferries", "## South", "### Night"),
    ]


def test_a_heading_with_nothing_under_it_is_kept():
    assert texts("## Strike ends\n\n## Fares rise") == ["## Strike ends", "## Fares rise"]


def test_code_is_not_read_as_markdown():
    [piece] = cut("````md\n# not a heading\n```\n\n    | nor a row |\n````")
    assert piece.text == "# not a heading\n```\n\n    | nor a row |\n"
    assert (piece.opening, piece.closing, piece.headings) == ("````md", "````", ())


def test_long_code_is_divided_without_loss():
    code = "".join(f"def step_{n}():\n    return {n}\n\n" for n in range(100))
    pieces = cut(f"```py\n{code}```")
    assert len(pieces) > 3
    assert "".join(piece.text for piece in pieces) == code
