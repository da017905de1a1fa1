import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from browser_lookup.errors import LimitError
from browser_lookup.extract import parse
from browser_lookup.extract.tree import opening_of
from tests.extract.pages import all_text, content_of, main_text, markdown


@pytest.mark.parametrize(
    ("html", "cause"),
    [
        ("<div>" * 140_000 + "the bottom", "too deep"),
        ("<br>" * 150_001, "150,000 elements"),
        ("<p " + " ".join(f"a{n}='>'" for n in range(31_000)) + ">", "30,000 attributes"),
        ("<p " + "".join(f"a{n}=''" for n in range(31_000)) + ">", "30,000 attributes"),
        ("<a=" * 300_000, "30,000 attributes"),
        ("<p>" + "".join(f"<b a={n}>" for n in range(2000)) + "<p>x" * 2000, "formatting"),
        ("<p>" + "".join(f"<b a={n}><!--</b>-->" for n in range(900)) + "<p>x" * 900, "formatting"),
        (f"<p><a href='{'x' * 500_000}'>" + "<p>x" * 2000, "formatting"),
    ],
    ids=["depth", "elements", "attributes", "no spaces", "overlap", "open", "fake ends", "link"],
)
def test_a_page_past_a_limit_is_refused_by_name(html, cause):
    with pytest.raises(LimitError, match=cause):
        content_of(html)


@pytest.mark.parametrize(
    "opening", ["<div>", "<b><i>", "<blockquote>", "<ul><li>", "<table><tr><td>", "<math><mrow>"]
)
def test_deep_nesting_within_the_limit_loses_nothing(opening):
    html = opening * (4000 // opening.count("<")) + "the bottom"
    assert "the bottom" in main_text(html)


@pytest.mark.parametrize(
    ("opening", "repeated"),
    [
        ("<p>", "<img src=a.png alt=Gull>"),
        ("<div>x<div>", "<b><div class=sr-only>Gull</div></b>"),
        ("<h2><span>", "<a href=#a>top</a> "),
    ],
    ids=["pictures", "spoken words", "links"],
)
def test_thousands_of_signs_on_one_line_do_not_each_have_it_read(opening, repeated):
    assert "the end" in markdown(f"{opening}{repeated * 10_000}</span></h2><p>the end")


def test_a_script_that_looks_like_a_crowded_tag_is_no_reason_to_refuse():
    assert main_text("<script>a<b " + "c " * 3000 + "</script>text") == "text"


def test_spans_cannot_inflate_a_table():
    rows = "<tr><td colspan=9999 rowspan=9999>x<td>y" * 300
    assert len(markdown(f"<table>{rows}</table>")) < 20 * len(rows)


PIECES = [
    *[
        "<html>",
        "</html>",
        "<head>",
        "<body>",
        "<title>",
        "</title>",
        "<p>",
        "<a",
        "href=//[>",
        "</a>",
        "<table>",
        "<tr>",
        "<td>",
        "<pre>",
        "<math>",
        "<mfrac>",
        "<li>",
        "<ol>",
        "<svg>",
        "<frameset>",
        "<noscript>",
        "<template>",
        "<h1>",
        "<o:p>",
        "<dialog>",
        "<x<y>",
        "<q>",
        "<script>",
        "</script>",
        "<style>",
        "<!--",
        "-->",
        "&#1;",
        "&#xD800;",
        "\x00",
        "�",
        "\ufffe",
        "text",
        "{",
        "}",
    ],
    *("<div hidden>", "<img alt='\x01' class=latex>", "<base href=x:>", "\x0c", "\xa0"),
    "<b itemscope itemprop=name>",
    *("<dl>", "<dt class=sig>", "<dd>", "<div class=Bd-indent>", "<div class=memproto>", "<sup>1"),
    *("<div class='comment note' id=comments>", "<b class=author>Al</b>", "<a href=#fn1>1</a>"),
    *("<p id=fn1>", "<b role=tab aria-controls=fn1>", "<div role=tabpanel aria-labelledby=fn1>"),
    *("<i class=sr-only>", "<input type=checkbox checked>", "<span class=katex>", "</div>"),
    *("<details><summary>", "<h4 class=code-header>", "<div role=grid>", "<p role=row>"),
]


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25))
def test_broken_markup_gives_clean_text(pieces):
    text = all_text("".join(pieces))
    assert text == text.strip()
    assert b"\0" not in text.encode()


def test_the_opening_of_an_element_is_not_sought_through_any_number_of_empty_ones():
    def opening(empty):
        root = parse(f"<div>one <b>two</b> {'<i></i>' * empty}three</div>outside")
        return opening_of(root.css_first("div"), 99)

    assert opening(50) == "one two three"
    assert opening(5000) == "one two"


def test_half_a_surrogate_pair_in_json_ld_is_dropped():
    html = r'<script type=application/ld+json>{"author": "Ann \ud83d\ude00 Lee\ud83d"}</script>'
    assert content_of(html).metadata.author == "Ann 😀 Lee"


def test_a_character_reference_of_thousands_of_digits_in_json_ld_is_no_error():
    data = f'{{"@type": "Article", "articleBody": "Tides &#{"9" * 5000}; turn"}}'
    assert "turn" in main_text(f"<script type=application/ld+json>{data}</script>")


SPANS = st.sampled_from(["", *(f"{side}span={n}" for side in ("row", "col") for n in "0239²")])


@settings(derandomize=True, max_examples=150, deadline=None, database=None)
@given(st.lists(st.lists(st.tuples(st.sampled_from(["td", "th"]), SPANS), max_size=4), max_size=5))
def test_no_cell_is_lost_however_the_spans_overlap(rows):
    html = "".join(
        "<tr>" + "".join(f"<{tag} {span}>r{y}c{x}" for x, (tag, span) in enumerate(cells))
        for y, cells in enumerate(rows)
    )
    names = re.compile(r"r\dc\d").findall
    assert set(names(markdown(f"<table>{html}"))) == set(names(html))


CSS = [*"*>+~,()[]{}\\:;' ", ".a", "#b", "p", "/*", "*/", "@media", ":not(", "{display:none}"]


@settings(derandomize=True, max_examples=200, deadline=None, database=None)
@given(st.lists(st.sampled_from(CSS), max_size=20))
def test_broken_style_rules_hide_nothing_outside_an_element(pieces):
    html = f"<style>{''.join(pieces)}</style><div id=b><p class=a>inner</p></div>outer"
    assert "outer" in markdown(html)
