import re

import pytest

from browser_lookup.document.blocks import Code, Entry, Verbatim
from browser_lookup.document.content import Content, Metadata
from browser_lookup.document.inline import Text
from browser_lookup.document.writer import write
from browser_lookup.passages.context import with_context
from browser_lookup.passages.excerpt import excerpt
from browser_lookup.passages.pieces import CutPage
from browser_lookup.passages.quoting import quote
from browser_lookup.read.formats.markdown import markdown_blocks
from browser_lookup.text.budget import Budget

FILLER = "".join(
    f"The committee met in Room {n} and put the matter off. Nobody objected to item {n}.\n\n"
    for n in range(40)
)


def blocks(markdown):
    return markdown_blocks(markdown, "https://example.org/")


def quoted(markdown, query, size=300, title="", margins=""):
    content = Content(blocks(markdown), Metadata(title), blocks(margins))
    return excerpt(content, query, Budget(size))


def buried(text, query, size=300, **options):
    return quoted(f"{FILLER}{text}\n\n{FILLER}", query, size, **options)


def test_nothing_matches():
    assert buried("The fare is 4 crowns.", "volcano") == ""


def test_room_to_spare_is_not_filled_with_unrelated_text():
    found = buried("The ferry fare is 4 crowns.", "ferry fare", 4000)
    assert "The ferry fare is 4 crowns." in found
    assert len(found) < 400


def test_a_title_that_repeats_the_question_does_not_hide_the_answer():
    page = f"# Skarvik ferry fares\n\n{FILLER}The ferry fare to Skarvik is 48 crowns.\n\n{FILLER}"
    question = "What is the ferry fare to Skarvik?"
    assert "48 crowns" in quoted(page, question, title="Skarvik ferry fares")


def test_the_kind_of_answer_decides_between_like_sentences():
    page = "The bridge opened in the rain.\n\nThe bridge opened in 1932."
    assert quoted(page, "When did the bridge open?", 40) == "The bridge opened in 1932."


def test_rows_come_with_their_header_once_and_the_rest_are_counted():
    rows = "".join(f"| Port {n} | {n} |\n" for n in range(50))
    table = f"| Route | Fare |\n| --- | --- |\n| Skarvik day | 48 |\n{rows}| Skarvik night | 60 |"
    assert quoted(f"## Fares\n\n{table}", "Skarvik", 170) == (
        "## Fares\n\n| Route | Fare |\n| --- | --- |\n| Skarvik day | 48 |\n| … |\n"
        "| Skarvik night | 60 |\n\n(50 of 52 rows left out; all are at offset=6)"
    )


def test_code_comes_with_its_lead_in_fence_and_indentation():
    section = "To retry a request, write:\n\n```py\nfor _ in range(3):\n    send()\n```"
    assert section in buried(section, "how to retry a request")


def test_steps_come_whole_and_in_order():
    steps = "1. Unplug it.\n2. Hold the button.\n3. Wait a minute.\n4. Plug it in."
    section = f"## Reset the router\n\n{steps}"
    assert section in buried(f"{section}\n\n## Minutes", "how to reset the router")


def test_a_sentence_that_refers_back_brings_the_one_before():
    pair = "Ida Lind was hired by the board in May of that year. She designed the lighthouse."
    aside = "The board met again and again, and each time it put the matter off. " * 3
    assert pair in buried(f"{aside}{pair} {aside}", "lighthouse", 100)


def test_a_repeat_is_dropped_but_a_contradiction_is_not():
    claim = "The night ferry to the outer islands does carry up to 40 bicycles in winter."
    rivals = [claim.replace("40", "60"), claim.replace("does", "does not")]
    page = "\n\n".join([claim, claim.replace("does", "does also"), claim, *rivals])
    assert quoted(page, "ferry bicycles", 2000).count("bicycles") == 3


@pytest.mark.parametrize(
    "rivals", [("Nvidia", "Intel"), ("AMD", "ARM"), ("iPhone", "iPad"), ("three", "four")]
)
def test_a_name_or_number_tells_sentences_apart_however_it_is_written(rivals):
    claim = "The night ferry to the outer islands carries {} chargers for its crew in winter."
    found = quoted("\n\n".join(map(claim.format, rivals)), "ferry chargers", 2000)
    assert all(rival in found for rival in rivals)


def test_a_gap_is_marked():
    page = f"The ferry is red.\n\n{FILLER}The ferry is slow."
    assert quoted(page, "ferry", 50) == "The ferry is red.\n\n…\n\nThe ferry is slow."


def test_footnote_marks_go_but_indexes_stay():
    assert quoted("The ferry is red.[12] Use a[1].", "ferry") == "The ferry is red. Use a[1]."


def test_the_margins_are_searched_but_do_not_pass_for_part_of_a_section():
    found = quoted("## Pro plan\nAsk about parking.", "parking", 99, margins="Parking: $5")
    assert found == "## Pro plan\n\nAsk about parking.\n\n# Elsewhere on the page\n\nParking: $5"


def test_a_menu_entry_that_echoes_the_query_is_left_out():
    page = "A timeout ends the wait."
    assert quoted(page, "timeout", 500, margins="Timeouts\n\nProxies") == page


def test_a_description_comes_with_every_name_and_its_opening():
    entry = (
        f"<dt>-n<dt>--no-horn<dd><p>Stay quiet at sea.</p><p>{FILLER[:800]}</p><p>Not in a fog.</p>"
    )
    page = "<dl><dt>--all<dd>Sound everything." + entry.replace("\n", " ") + "</dl>"
    found = buried(page, "fog", 80)
    assert found == "-n\n--no-horn\nStay quiet at sea.\n\n…\n\nNot in a fog."


@pytest.mark.parametrize("kind", [Code, Verbatim])
def test_preformatted_text_keeps_the_line_that_it_is_indented_under(kind):
    filler = "        Nothing of note happens here, as a rule.\n" * 30
    manual = f"  -m, --moor\n{filler}\n  -s, --sail\n{filler}        Lifts the anchor.\n"
    found = excerpt(Content((kind(manual),)), "anchor", Budget(560))
    assert found.index("--sail") < found.index("        Lifts the anchor.")
    assert "--moor" not in found


def test_the_end_of_a_long_row_brings_its_first_cell():
    row = f"| Skarvik | {'Calm seas, ' * 90} no bicycles. |"
    found = quoted(f"| Port | Notes |\n|-|-|\n{row}\n| Holm | Fine |", "bicycles", 900)
    assert re.search(r"\| Skarvik \|.*no bicycles", found)


def test_like_sections_are_told_apart_by_the_heading_above():
    page = "## Day\n\n### Notice\n\nTwo weeks.\n\n## Night\n\n### Notice\n\nThree months."
    assert quoted(f"# Plans\n{page}", "notice", title="Plans: Day and Night") == page


def test_only_the_first_price_in_the_margins_is_the_pages_own():
    margins = "$49.99\n\nMore kettles\n\n$19.99\n\nWas: $80.00"
    found = quoted("A kettle.", "kettle price", 500, title="Kettle", margins=margins)
    assert re.findall(r"\$[\d.]+", found) == ["$49.99"]


def test_korean():
    assert "48크라운" in buried("여객선의 요금은 48크라운이다.", "여객선 요금이 얼마인가요?")


@pytest.mark.parametrize(
    "page",
    [
        "```\nmoor(3)\n```\n\nThis call fails whenever the tide is out, as it often is at noon.",
        "> At low tide, do as follows:\n\n```\nmoor(3)\n```",
        "```\ndef wait_for_tide():\n" + "    moor(3)\n" * 60 + "```",
    ],
)
def test_what_says_nothing_without_some_code_brings_it(page):
    cut = CutPage(Content(blocks(page)))
    [index] = (n for n, piece in enumerate(cut.pieces) if "tide" in piece.text)
    assert any("moor(3)" in cut.pieces[other].text for other in with_context(cut, index))


def test_the_best_paragraph_brings_the_code_that_shows_how():
    text = (
        "A boat can also be tied up when the tide is out, if its keel allows.\n\n```\nmoor(3)\n```"
    )
    assert "moor(3)" in buried(text, "tide", 300)


def test_a_list_of_contents_is_not_quoted_for_the_section_that_it_names():
    page = f"- Fares\n- Night ferries\n\n## Fares\n\n{FILLER}## Night ferries\n\nOne leaves at 2."
    found = quoted(page, "night ferries")
    assert "## Night ferries\n\nOne leaves at 2." in found
    assert "- Night" not in found


def test_a_gap_at_the_end_of_nested_entries_is_marked_once():
    inner = Entry((Text("tide"),), blocks(f"```\nlow\n```\n\n{FILLER}"))
    content = Content((Entry((Text("moor"),), (inner, *blocks(FILLER))),))
    assert write(quote(CutPage(content), [0])).count("…") == 1


def test_a_description_that_is_only_a_sign_is_still_an_answer():
    content = Content((*blocks(FILLER), Entry((Text("Waterproof"),), blocks("✓"))))
    assert "Waterproof\n✓" in excerpt(content, "waterproof", Budget(200))
