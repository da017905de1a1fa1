import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from browser_lookup.errors import LimitError
from browser_lookup.extract import extract, fragment_to_markdown, parse, visible
from browser_lookup.extract.tree import opening_of
from tests.extract.pages import URL


@pytest.mark.parametrize(
    ("html", "cause"),
    [
        ("<div>" * 3000 + "the bottom", "2,048 deep"),
        ("<br>" * 150_001, "150,000 elements"),
        ("<p " + " ".join(f"a{n}='>'" for n in range(2000)) + ">", "1,000 attributes"),
        ("<p " + "\n".join(f"a<{n}" for n in range(2000)) + ">", "1,000 attributes"),
        ("<p " + "".join(f"a{n}=''" for n in range(2000)) + ">", "1,000 attributes"),
    ],
    ids=["depth", "elements", "attributes", "odd names", "no spaces"],
)
def test_a_page_past_a_limit_is_refused_by_name(html, cause):
    with pytest.raises(LimitError, match=cause):
        extract(html, URL)


@pytest.mark.parametrize(
    "opening", ["<div>", "<b><i>", "<blockquote>", "<ul><li>", "<table><tr><td>", "<math><mrow>"]
)
def test_deep_nesting_within_the_limit_loses_nothing(opening):
    html = opening * (1900 // opening.count("<")) + "the bottom"
    assert "the bottom" in extract(html, URL).markdown


def test_a_script_that_looks_like_a_crowded_tag_is_no_reason_to_refuse():
    assert extract("<script>a<b " + "c " * 3000 + "</script>text", URL).markdown == "text"


def test_spans_cannot_inflate_a_table():
    rows = "<tr><td colspan=9999 rowspan=9999>x<td>y" * 300
    assert len(fragment_to_markdown(f"<table>{rows}</table>", URL)) < 20 * len(rows)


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
]


@settings(derandomize=True, max_examples=300, deadline=None, database=None)
@given(st.lists(st.sampled_from(PIECES), max_size=25), st.booleans())
def test_broken_markup_gives_clean_text(pieces, links):
    content = extract("".join(pieces), URL, links=links)
    assert content.markdown == content.markdown.strip()
    assert b"\0" not in (content.markdown + content.remainder).encode()


def test_the_opening_of_an_element_is_not_sought_through_any_number_of_empty_ones():
    def opening(empty):
        root = parse(f"<div>one <b>two</b> {'<i></i>' * empty}three</div>outside")
        return opening_of(root.find(".//div"), 99)

    assert opening(50) == "one two three"
    assert opening(5000) == "one two"


def test_nested_noscripts_are_judged_once(monkeypatch):
    judged = []
    monkeypatch.setattr(visible, "_is_long", judged.append)
    assert extract("<p>text</p>" + "<noscript>notice" * 500, URL).markdown == "text"
    assert len(judged) == 1


def test_half_a_surrogate_pair_in_json_ld_is_dropped():
    html = r'<script type=application/ld+json>{"author": "Ann \ud83d\ude00 Lee\ud83d"}</script>'
    assert extract(html, URL).metadata.author == "Ann 😀 Lee"


def test_overlapping_tags_are_not_each_searched_to_their_end():
    html = "<p>Before the mess.</p>" + "<a=" * 300_000  # quadratic work would pass the time limit
    assert extract(html, URL).markdown == "Before the mess."
