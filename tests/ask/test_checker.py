from datetime import date

import pytest
from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from browser_lookup.ask.checker import MAX_WARNINGS
from browser_lookup.ask.citations import numbered
from browser_lookup.ask.events import Turn, UserQuestion
from browser_lookup.ask.review import Reviewer
from browser_lookup.document.blocks import Section, paragraph
from browser_lookup.document.inline import Text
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


def review(answer, sources=SOURCES, question="What about the ferry?", history=()):
    asked = UserQuestion(question, history=history)
    return Reviewer(asked, sources, date(2026, 8, 17)).review(answer)


def check(*arguments, **options):
    return list(review(*arguments, **options).warnings)


def saying(*passages):
    return numbered([Source("https://example.org/", "", tuple(map(paragraph, passages)))])


def shown(answer, *arguments):
    return BeautifulSoup(review(answer, *arguments).html, "html.parser")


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
        "It costs 48.50 [1](https://example.org/ferry) at 3.11.7 [[2]](https://example.net/app).",
        "As of 17 August 2026 it costs 48.50 [1].",
        'He said "it\'s never been calmer.\nWe sail all year" [1].',
        "> It's never been calmer.\n> We sail all year.\n> — The captain [1]",
        "Fares [1]:\n\n| # | Fare\n|-|-\n| 1 | 48.50\n| 2. | 48.50\n| **3** | 48.50",
        "It costs 48.50[1] and runs 3.11.7[2].",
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
        ("It is free[42].", "The answer cites [42], but there is no such source."),
        ("It is, according to source 9.", "The answer cites [9], but there is no such source."),
        ("It costs 48.50.\n\nSource: [2]", "number 48.50 is not in the passages cited from [2]."),
        ("a|b [1]\n-|-\n1|48.50\n5|48.50", "The number 5 is not in any source."),
        ('"We never\nsail" [1]', "“We never sail” is not in the passages cited from [1]."),
        (
            "“We sail.\n\nNot now.” [1]",
            "“We sail. Not now.” is not in the passages cited from [1].",
        ),
        ("> We never sail [1]", "“We never sail” is not in the passages cited from [1]."),
        ("See https://example.org/x9 [1].", "https://example.org/x9 is not in any source."),
    ],
)
def test_what_the_cited_passages_lack_is_a_warning(answer, warning):
    [found] = check(answer, SOURCES)
    assert found.endswith(warning)


@pytest.mark.parametrize(("style", "numbers"), CITATION_STYLES.items())
def test_citations_as_models_write_them(style, numbers):
    answer = f"It sails {style}."
    assert tuple(citation.id for citation in review(answer).citations) == numbers
    assert tuple(int(button.text) for button in shown(answer).select("button")) == numbers


def test_an_answer_without_sources_can_only_invent_citations():
    assert check("Roses are red, 2 times", ()) == []
    assert check("Roses are red [1]", ()) == ["The answer cites [1], but there is no such source."]


def test_warnings_are_counted_once_there_are_many():
    warnings = check(" and ".join(map(str, range(5000, 5040))) + " [1]", SOURCES)
    assert len(warnings) == MAX_WARNINGS
    assert warnings[-1].startswith("29 more")


TIMETABLE = (
    "A ticket costs 48 crowns, and children under 12 pay half. The crossing takes 35 minutes.",
    "The last ferry leaves at 23:40, and the one before it at 21:15, from 3 May to 14 September.",
    "A cabin is $90, which is 20% off. Bicycles go for 15 crowns and dogs for 10.",
)


@pytest.mark.parametrize(
    ("right", "wrong", "marked"),
    [
        ("at 11:40 PM", "at 21:40", "21:40"),
        ("at 9:15 pm", "at 9:15 am", "9:15 am"),
        ("48 crowns", "9 crowns", "9"),
        ("48 kronor", "48k crowns", "48k"),
        ("from May 3rd", "from 14 May", "14 May"),
        ("48.00 crowns", "1 crown", "1"),
        ("forty-eight crowns, for two reasons", "forty-nine crowns", "forty-nine"),
        ("35 min", "35 crowns", "35"),
        ("10 crowns", "12 crowns", "12"),
        ("90 dollars", "€90", "90"),
        ("USD 90", "$48", "48"),
        ("20 per cent", "35%", "35"),
        ("for those under 12 years", "20 crowns", "20"),
    ],
)
def test_a_figure_is_compared_whole_and_marked_where_it_stands(right, wrong, marked):
    sources = saying(*TIMETABLE)
    assert check(f"It is {right} [1].", sources) == []
    assert len(check(f"It is {wrong} [1].", sources)) == 1
    assert [mark.text for mark in shown(f"- It is **{wrong}** [1].", sources)("mark")] == [marked]


def test_a_figure_may_stand_in_any_heading_above_the_passage():
    fares = Section(Text("Season 2031"), 2, (Section(Text("Adults"), 3, (paragraph("48"),)),))
    assert check("In 2031 it is 48 [1].", numbered([Source("https://a.org/", "", (fares,))])) == []


def test_a_translated_unit_is_no_other_unit():
    assert check("Каюта стоит 90 долларов, а путь занимает 35 минут [1].", saying(*TIMETABLE)) == []


@pytest.mark.parametrize(
    "words",
    [
        "It is the first of items[0] in the list",
        "Read argv[1] and grid[2][3]",
        "Row 3 has option 5, and __init__.py has 12*7*12",
        "It runs on the Source 2 engine",
        "Valve's Source 1 came before Source 7",
        "It is not 99 crowns, nor “gratis”",
    ],
)
def test_look_alikes_and_what_the_question_said_raise_no_alarm_and_lose_no_words(words):
    answer = f"It sails [1]. {words}."
    reviewed = review(answer, question="Is it 99 crowns, or gratis?")
    assert reviewed.warnings == ()
    assert [citation.id for citation in reviewed.citations] == [1]
    assert f"{words}." in reviewed.html


def test_a_worded_citation_keeps_its_words():
    assert shown("As Source 2 says, according to sources 1 and 2.").text.split() == (
        ["As", "Source", "2", "says,", "according", "to", "sources", "1", "and", "2."]
    )


def test_a_reworked_answer_is_held_against_the_earlier_one():
    history = (Turn("What does it cost?", "It costs 48 crowns."),)
    assert check("Es kostet „nur“ 48 Kronen.", (), history=history) == []
    assert check("Es kostet 84 Kronen.", (), history=history) == [
        "The number 84 is not in the earlier answers."
    ]


def test_a_citation_holds_the_passage_for_every_fact_of_its_sentence():
    sources = saying(*TIMETABLE)
    answer = "It costs 48 crowns, runs until 11:40 PM [1]. Children pay half, and dogs too [1]."
    buttons = shown(answer, sources)("button")
    assert [button["data-passages"] for button in buttons] == ["0 1", "0 2"]
    [citation] = review("The captain says they sail all year [1].").citations
    assert [passage.text for passage in citation.passages] == [
        "The captain said: “It’s never been calmer. We sail all year.”"
    ]


def test_markdown_keeps_its_structure():
    page = shown(
        "1. Adults\n    - by day [1]\n\n> We sail all year\n\nThen\n---\n"
        "| a | b |\n|--|--:|\n| `x \\| y` | c \\| d<br> |"
    )
    assert page.select_one("ol > li > ul > li button")
    assert page.blockquote.text.strip() == "We sail all year"
    assert page.hr
    assert [cell.text for cell in page("td")] == ["x | y", "c | d\n"]
    assert not page.select("[style]")


def test_bold_needs_no_spaces_in_eastern_scripts():
    page = shown("票价是**48克朗。**很便宜，叫**“渡轮”**。**船**很快，**48%**입니다")
    assert [bold.text for bold in page("strong")] == ["48克朗。", "“渡轮”", "船", "48%"]


def test_only_a_source_is_linked():
    page = shown("[Fares](https://example.org/ferry) [a](https://example.org/?q=1) ![b](/c) <i>")
    assert [link["href"] for link in page("a")] == ["https://example.org/ferry"]
    assert "[a](https://example.org/?q=1) ![b](/c) <i>" in page.text


@given(st.text("0123456789,. '%-kmx²٣만천조년十", max_size=40))
def test_figures_copied_from_a_passage_always_pass(figures):
    sources = numbered(
        [Source("https://example.org/", "", (paragraph(f"It was x{figures}x then."),))]
    )
    assert check(f"It was x{figures}x then [1].", sources) == []


PARTS = [*'[]【】()0129-–,. "“”`>…\n|*<&x', "[1]", "Source 2", "<img src=x>", "\n-|-\n", "http://a"]


@given(st.lists(st.sampled_from(PARTS), max_size=40).map("".join))
def test_any_text_is_checked_cites_only_what_exists_and_stays_text(answer):
    reviewed = review(answer)
    assert len(reviewed.warnings) <= MAX_WARNINGS
    assert {citation.id for citation in reviewed.citations} <= {1, 2}
    assert "<img" not in reviewed.html


@pytest.mark.parametrize(
    ("source", "right", "wrong"),
    [
        ("Adults pay 48 crowns, children 24 crowns.", "Children pay 24", "Children pay 48 crowns"),
        ("He was born in 1879 and died in 1955.", "His death came in 1955", "He died in 1879"),
        ("First boat: 06:10. Last boat: 23:40.", "It starts at 06:10", "The last boat is at 06:10"),
        ("Basic | $5\nPremium | $12", "Premium is $12, not $5", "Premium costs $5"),
        ("Die Miete ist 90 €, die Kaution 180 €.", "Sie zahlen 90 €", "Die Kaution ist 90 €"),
        ("成人票价48元，儿童票价24元。", "儿童票价是24元", "儿童票价是48元"),
        ("It is 5 km long.", "It is 5 kilometres", "It is 5 miles"),
        ("The disk has 16 GB.", "It has 16 gigabytes", "It has 16TB"),
        ("Allow 35 minutes.", "Allow 35 mins", "Allow 35 hours"),
    ],
)
def test_a_right_figure_in_the_wrong_place(source, right, wrong):
    assert check(f"{right} [1].", saying(source)) == []
    [warning] = check(f"{wrong} [1].", saying(source))
    assert "something else" in warning


def test_a_long_table_of_figures_is_checked_to_its_end():
    rows = [f"{year}: {year * 3} km on {year % 28 + 1} May" for year in range(1500, 2000)]
    answer = "Lengths" + " [1] " * 500 + ":\n- " + "\n- ".join([*rows, "7 km"])
    [warning] = check(answer, saying(*rows))
    assert warning.startswith("The number 7 ")
