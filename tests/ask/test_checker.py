from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from browser_lookup.ask import checker
from browser_lookup.ask.checker import MAX_WARNINGS
from browser_lookup.ask.citations import cited_in, numbered
from browser_lookup.ask.claims import claims
from browser_lookup.ask.prose import parse_prose
from browser_lookup.document.blocks import paragraph
from browser_lookup.research.evidence import Source
from tests.ask.world import CITATION_STYLES

SOURCES = numbered(
    [
        Source(
            "https://example.org/ferry",
            "Line 7",
            (
                paragraph("A ticket costs 48.50 crowns."),
                paragraph("The ferry carried 1,200,000 people on twelve boats."),
                paragraph("The captain said: “It’s never been calmer. We sail all year.”"),
            ),
            published=date(2025, 3, 9),
        ),
        Source(
            "https://example.net/app",
            "App",
            (paragraph("Version 3.11.7 came out on 14 May 2024."),),
        ),
    ]
)


def stated(answer):
    return claims(parse_prose(answer))


def check(answer, sources):
    return checker.check(stated(answer), sources)


@pytest.mark.parametrize(
    "answer",
    [
        "A ticket on line 7 costs 48.5 crowns [1].",
        "It costs 48,50 kr.[1] The app is at 3.11.7.[2]",
        "It costs 48.50 crowns. [1] The app is at 3.11.7. [2]",
        "It carried 1.2 million, or 1 200 000, or 1.200.000, or 120万 people [1].",
        "It has 12 boats, as of March 2025 [1].",
        "票价是４８.５克朗。【1】",
        "It came out on 2024-05-14, that is 14.05.2024 [Source 2].",
        "It costs 48.50 and runs 3.11.7 [1, 2].",
        "It costs 48.50 and runs 3.11.7 [1-2].",
        "According to [1], it costs 48.50, while [2] names 3.11.7.",
        "9. It costs 48.50 [1]\n10. Run `sleep 99; a[5]`\n```\nb[77] = 100\n```",
        'He said "it\'s never been calmer. We sail all year" [1].',
        "He said “It's never … all year.” [1]",
        'He said "we sail `all` year" [1].',
        "Source 2 says so, at https://example.net/app [2].",
        'It has a 12" and a 7" screen [1].',
        "**91.** It sails [1]\n- 92. It sails [1]\n### Step 93: sail [1]\n94、出航 [1]",
        "It has: (4) boats, 5) sails and (6) a captain [1].",
        "He said ‘it’s never been calmer’, and the boys' and girls' boats aren't late [1].",
        "The app, says [2]:\n- 3.11.7\n\nThe fare:\n- 48.50",
        "Run this [1]:\n\n~~~\nb[77] = 100\n~~~\n\nor ``a`[5]``.",
        "It carried **1.2** million [1].",
        "See https://Example.net/app#news [2].",
    ],
)
def test_a_faithful_answer_has_no_warnings(answer):
    assert check(answer, SOURCES) == []


@pytest.mark.parametrize(
    ("answer", "warning"),
    [
        ("It is free [42].", "The answer cites [42], but there is no such source."),
        ("It is free [1][0].", "The answer cites [0], but there is no such source."),
        ("It is free [2-3].", "The answer cites [3], but there is no such source."),
        ("It is free.", "The answer cites no source."),
        ("It costs 48 crowns [1].", "The number 48 is not in the passages cited from [1]."),
        ("It costs 4850 crowns [1].", "The number 4850 is not in the passages cited from [1]."),
        ("It costs 48.50 [2].", "The number 48.50 is not in the passages cited from [2]."),
        ("It is at 3.11.8 [2].", "The number 3.11.8 is not in the passages cited from [2]."),
        ("It carried 1.2 billion [1].", "1.2 billion is not in the passages cited from [1]."),
        ("It has 12 million [1].", "12 million is not in the passages cited from [1]."),
        ("It sails [1]. It costs 60.", "The number 60 is not in any source."),
        ('He said "we never sail" [1].', "“we never sail” is not in the passages cited from [1]."),
        ("「毎日運航」です[1]。", "“毎日運航” is not in the passages cited from [1]."),
        ("He said ‘we never sail’ [1].", "“we never sail” is not in the passages cited from [1]."),
        ('"All year … we sail" [1]', "“All year … we sail” is not in the passages cited from [1]."),
        ("It costs 48.50.\n[2]", "The number 48.50 is not in the passages cited from [2]."),
        ("From [2]:\n\n- 48.50", "The number 48.50 is not in the passages cited from [2]."),
        ("It costs 48.50.\n\n[2]", "The number 48.50 is not in the passages cited from [2]."),
        ("a|b\n-|-\n48.50|[2]", "The number 48.50 is not in the passages cited from [2]."),
        ("> We never sail [1]", "“We never sail” is not in the passages cited from [1]."),
        ("See https://example.org/x9 [1].", "https://example.org/x9 is not in any source."),
    ],
)
def test_what_the_cited_passages_lack_is_a_warning(answer, warning):
    [found] = check(answer, SOURCES)
    assert found.endswith(warning)


@pytest.mark.parametrize(("style", "numbers"), CITATION_STYLES.items())
def test_citations_as_models_write_them(style, numbers):
    [claim] = stated(f"It sails {style}.")
    assert claim.cited == numbers


def test_an_answer_without_sources_can_only_invent_citations():
    assert check("Roses are red, 2 times", ()) == []
    assert check("Roses are red [1]", ()) == ["The answer cites [1], but there is no such source."]


def test_warnings_are_counted_once_there_are_many():
    warnings = check(" and ".join(map(str, range(5000, 5040))) + " [1]", SOURCES)
    assert len(warnings) == MAX_WARNINGS
    assert warnings[-1].startswith("29 more")


def test_a_citation_holds_the_passage_that_it_is_cited_for():
    [citation] = cited_in(stated("The captain says they sail all year [1]."), SOURCES)
    assert [passage.text for passage in citation.passages] == [
        "The captain said: “It’s never been calmer. We sail all year.”"
    ]


@given(st.text("0123456789,. '%-kmx²٣만천조년十", max_size=40))
def test_figures_copied_from_a_passage_always_pass(figures):
    sources = numbered(
        [Source("https://example.org/", "", (paragraph(f"It was x{figures}x then."),))]
    )
    assert check(f"It was x{figures}x then [1].", sources) == []


@given(st.text('[]【】0123456789-–,. "“”`>…\n', max_size=60))
def test_any_text_is_checked_and_cites_only_what_exists(answer):
    assert len(check(answer, SOURCES)) <= MAX_WARNINGS
    assert {citation.id for citation in cited_in(stated(answer), SOURCES)} <= {1, 2}
