import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from browser_lookup.passages.excerpt import excerpt
from browser_lookup.text.budget import Budget

FILLER = "".join(
    f"The committee met in Room {n} and put the matter off. Nobody objected to item {n}.\n\n"
    for n in range(40)
)


def buried(text, query, size=300, **options):
    return excerpt(f"{FILLER}{text}\n\n{FILLER}", query, Budget(size), **options)


def test_nothing_matches():
    assert buried("The fare is 4 crowns.", "volcano") == ""


def test_room_to_spare_is_not_filled_with_unrelated_text():
    found = buried("The ferry fare is 4 crowns.", "ferry fare", 4000)
    assert "The ferry fare is 4 crowns." in found
    assert len(found) < 400


def test_a_title_that_repeats_the_question_does_not_hide_the_answer():
    page = f"# Skarvik ferry fares\n\n{FILLER}The ferry fare to Skarvik is 48 crowns.\n\n{FILLER}"
    question = "What is the ferry fare to Skarvik?"
    assert "48 crowns" in excerpt(page, question, Budget(300), title="Skarvik ferry fares")


def test_the_kind_of_answer_decides_between_like_sentences():
    page = "The bridge opened in the rain.\n\nThe bridge opened in 1932."
    assert excerpt(page, "When did the bridge open?", Budget(40)) == "The bridge opened in 1932."


def test_rows_come_with_their_header_once():
    rows = "".join(f"| Port {n} | {n} |\n" for n in range(50))
    table = f"| Route | Fare |\n| --- | --- |\n| Skarvik day | 48 |\n{rows}| Skarvik night | 60 |"
    found = buried(table, "Skarvik fare", 75)
    assert found == "| Route | Fare |\n|-|-|\n| Skarvik day | 48 |\n| Skarvik night | 60 |"


def test_code_comes_with_its_lead_in_fence_and_indentation():
    section = "To retry a request, write:\n\n```py\nfor _ in range(3):\n    send()\n```"
    assert section.replace("\n\n", "\n") in buried(section, "how to retry a request")


def test_steps_come_whole_and_in_order():
    steps = "1. Unplug it.\n2. Hold the button.\n3. Wait a minute.\n4. Plug it in."
    found = buried(f"## Reset the router\n\n{steps}\n\n## Minutes", "how to reset the router")
    assert f"## Reset the router\n{steps}" in found


def test_a_sentence_that_refers_back_brings_the_one_before():
    found = buried("Ida Lind was hired in May. She designed the lighthouse.", "lighthouse", 70)
    assert found == "Ida Lind was hired in May. She designed the lighthouse."


def test_a_repeat_is_dropped_but_a_contradiction_is_not():
    claim = "The night ferry to the outer islands does carry up to 40 bicycles in winter."
    rivals = [claim.replace("40", "60"), claim.replace("does", "does not")]
    page = "\n\n".join([claim, claim.replace("does", "does also"), claim, *rivals])
    assert excerpt(page, "ferry bicycles", Budget(2000)).count("bicycles") == 3


@pytest.mark.parametrize(
    "rivals", [("Nvidia", "Intel"), ("AMD", "ARM"), ("iPhone", "iPad"), ("three", "four")]
)
def test_a_name_or_number_tells_sentences_apart_however_it_is_written(rivals):
    claim = "The night ferry to the outer islands carries {} chargers for its crew in winter."
    found = excerpt("\n\n".join(map(claim.format, rivals)), "ferry chargers", Budget(2000))
    assert all(rival in found for rival in rivals)


def test_a_gap_is_marked():
    page = f"The ferry is red.\n\n{FILLER}The ferry is slow."
    assert excerpt(page, "ferry", Budget(45)) == "The ferry is red. … The ferry is slow."


def test_the_margins_are_searched_too():
    assert "555 0100" in buried("", "telephone", remainder="Telephone: 555 0100")


def test_the_margins_do_not_pass_for_part_of_a_section():
    found = excerpt("## Pro plan\nAsk for a price.", "price", Budget(99), remainder="Price: $5")
    assert found == "## Pro plan\nAsk for a price.\n## Elsewhere on the page\nPrice: $5"


def test_a_menu_entry_that_echoes_the_query_is_left_out():
    page = "A timeout ends the wait."
    assert excerpt(page, "timeout", Budget(500), remainder="Timeouts\n\nProxies") == page


def test_an_option_is_found_with_its_definition():
    page = "You can amend it later.\n\n`--all`\n\nStage files.\n\n`--amend`\n\nReplace the tip."
    assert excerpt(page, "--amend", Budget(34)) == "`--amend`\nReplace the tip."


@pytest.mark.parametrize("form", ["`--{}`", "`--{}=`*<when>*", "**{}**", "--{}", "boat.{}(*when*)"])
def test_a_sentence_stays_under_the_name_that_it_defines(form):
    moor, sail = form.format("moor"), form.format("sail")
    page = f"{moor}\n\nDrops anchor.\n\n{sail}\n\nLeaves port.\n\n{FILLER}Also lifts the anchor."
    found = excerpt(page, "anchor", Budget(90))
    assert found.startswith(f"{moor}\nDrops anchor.\n{sail}")
    assert found.endswith("Also lifts the anchor.")


def test_a_sentence_whose_name_does_not_fit_stands_alone():
    page = f"`-m`\n\nDrops anchor.\n\nsail({'knots, ' * 20})\n\nLifts the anchor."
    assert excerpt(page, "lifts anchor", Budget(60)) == "Lifts the anchor."


def test_every_name_of_an_option_comes_with_its_definition():
    found = buried("`-n`\n\n`--no-horn`\n\nStay silent in fog.\n\n## End", "fog", 45)
    assert found == "`-n`\n`--no-horn`\nStay silent in fog."


def test_a_preformatted_manual_keeps_its_option_names():
    filler = "        Nothing of note happens here, as a rule.\n" * 30
    manual = f"```\n  -m, --moor\n{filler}\n  -s, --sail\n{filler}        Lifts the anchor.\n```"
    found = excerpt(manual, "anchor", Budget(500))
    assert found.index("--sail") < found.index("Lifts the anchor.")
    assert "--moor" not in found


def test_the_end_of_a_list_item_brings_its_start_and_the_line_leading_in():
    page = "Not allowed:\n\n- Dogs. They bark.\n\n- Stoves. Ask first. Even small gas burners."
    found = excerpt(page, "gas burners", Budget(65))
    assert found.startswith("Not allowed:\n- Stoves.")
    assert found.endswith("Even small gas burners.")


def test_the_end_of_a_long_row_brings_its_first_cell():
    row = f"| Skarvik | {'Calm seas, ' * 90} no bicycles. |"
    assert "| Skarvik |" in excerpt(f"| Port | Notes |\n|-|-|\n{row}", "bicycles", Budget(800))


def test_like_sections_are_told_apart_by_the_heading_above():
    page = "# Plans\n## Day\n### Notice\nTwo weeks.\n## Night\n### Notice\nThree months."
    found = excerpt(page, "notice", Budget(200), title="Plans: Day and Night")
    assert found == page.removeprefix("# Plans\n")


@pytest.mark.parametrize(("first", "rest"), [("> ", "> "), ("1. ", "   ")])
def test_code_in_a_quotation_or_a_list_keeps_its_fence(first, rest):
    page = (
        f"{first}```sh\n{rest}ferry {{\n{rest}  sail\n{rest}}}\n{rest}```\n\n## Ferry\nIt is red."
    )
    found = excerpt(page, "ferry", Budget(200))
    assert found == "```sh\nferry {\n  sail\n}\n```\n## Ferry\nIt is red."


def test_only_the_first_price_in_the_margins_is_the_pages_own():
    margins = "$49.99\nMore kettles\n$19.99\nWas: $80.00"
    found = excerpt("A kettle.", "kettle price", Budget(500), title="Kettle", remainder=margins)
    assert re.findall(r"\$[\d.]+", found) == ["$49.99"]


def test_korean():
    assert "48크라운" in buried("여객선의 요금은 48크라운이다.", "여객선 요금이 얼마인가요?")


FRAGMENTS = ["ferry", "요금", " ", ". ", ":", "\n", "\n\n", "## ", "| a ", "|", "|-|", "```", "It "]
FRAGMENTS += ["> ", "- ", "`-a`", "$5", "?"]


@given(st.lists(st.sampled_from(FRAGMENTS), max_size=120), st.integers(0, 200), st.booleans())
def test_any_page_fits_any_budget(fragments, limit, in_bytes):
    budget = Budget(limit, in_bytes)
    assert budget.fits(excerpt("".join(fragments), "ferry 요금", budget))
