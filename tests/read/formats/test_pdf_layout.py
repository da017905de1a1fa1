"""The layout of PDFs: drawn by hand, and printed by Chromium."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from playwright.sync_api import sync_playwright

from browser_lookup.document.blocks import plain_text
from browser_lookup.document.writer import write
from browser_lookup.read.formats.pdf.direction import in_reading_order
from browser_lookup.read.formats.pdf.reading import read_pdf
from browser_lookup.read.formats.pdf.strands import Strand
from tests.harness.chromium import launch_offline
from tests.read.pdfs import Drawn, at, pdf

LEFT = (
    "The harbour board met on Monday and",
    "agreed that the north pier, which the",
    "frost had split in many places, should be",
)
RIGHT = (
    "rebuilt in stone before the first of the",
    "autumn storms reaches the coast and",
    "closes the harbour for the winter.",
)
FARES = [("Holm", "12", "40"), ("Bergen", "9", "35"), ("Alta", "110", "420"), ("Moss", "7", "8")]
FARES_TABLE = "| Town | Child | Adult |\n| --- | --- | --- |\n" + "\n".join(
    f"| {' | '.join(row)} |" for row in FARES
)


def read(*pages, **options):
    return written(pdf(*map(Drawn, pages), **options))


def written(file):
    return write(read_pdf(file, "").content.blocks).removeprefix("Page 1\n")


def column(x, lines, top=700):
    return [at(x, top - 12 * number, line) for number, line in enumerate(lines)]


def cells(rows, top=700):
    return [
        [at(60 + 90 * x, top - 14 * y, cell) for x, cell in enumerate(row)]
        for y, row in enumerate(rows)
    ]


def chained(groups):
    return "".join(part for group in groups for part in group)


@pytest.mark.parametrize("order", ["by column", "by row", "backwards"])
@pytest.mark.parametrize("right_top", [700, 694])
def test_columns_are_read_in_order_however_they_were_drawn(order, right_top):
    sides = [column(60, LEFT), column(260, RIGHT, right_top)]
    drawn = {"by column": sides, "by row": zip(*sides, strict=True), "backwards": sides[::-1]}
    page = at(60, 730, "Notice to all who use the harbour", 16) + chained(drawn[order])
    assert read(page) == f"# Notice to all who use the harbour\n\n{' '.join(LEFT + RIGHT)}"


@pytest.mark.parametrize("by_column", [False, True])
@pytest.mark.parametrize("turn", ["", "0 1 -1 0 780 0 cm ", "-1 0 0 -1 612 792 cm "])
def test_a_table_is_rows_under_its_header(by_column, turn):
    rows = cells([("Town", "Child", "Adult"), *FARES])
    assert read(turn + chained(zip(*rows, strict=True) if by_column else rows)) == FARES_TABLE


@given(
    st.permutations([part for row in cells([("Town", "Child", "Adult"), *FARES]) for part in row])
)
def test_cells_drawn_in_any_order_keep_their_rows(drawn):
    assert read("".join(drawn)) == FARES_TABLE


@pytest.mark.parametrize("repeats_header", [False, True])
@pytest.mark.parametrize("cut", [2, 3])
def test_a_table_runs_over_pages(repeats_header, cut):
    header = [("Town", "Child", "Adult")]
    pages = (header + FARES[:cut], header * repeats_header + FARES[cut:])
    text = read(*(chained(cells(rows)) for rows in pages))
    assert text.replace("Page 2\n", "") == FARES_TABLE
    assert f"Page 2\n| {FARES[cut][0]}" in text


def test_a_table_with_a_header_of_its_own_is_another():
    def table(*header):
        bold = "".join(at(60 + 90 * x, 714, name, font="F2") for x, name in enumerate(header))
        return bold + chained(cells([("Holm", "daily"), ("Alta", "never")]))

    assert read(table("Town", "Ferry"), table("Town", "Train")).count("| --- | --- |") == 2


def test_when_time_runs_out_the_pages_so_far_come_with_a_note():
    document = read_pdf(pdf("Cover", "Silt fell."), "", seconds=-1)
    assert document.notes == ("Only the first 1 of 2 pages could be read.",)


def test_the_titles_of_slides_do_not_run_on():
    titles = ("What the harbour board decided in the spring", "What it will cost the town")
    slides = (at(60, 700, title, 20) + "".join(column(60, RIGHT, 600)) for title in titles)
    assert read(*slides).count("# What") == 2


def test_running_heads_go_and_a_paragraph_runs_over_pages():
    bodies = (LEFT, RIGHT, ["Signed by the board."])
    pages = (
        at(60, 760, "Harbour report") + "".join(column(60, body)) + at(280, 30, f"Page {n} of 3")
        for n, body in enumerate(bodies, 1)
    )
    assert read(*pages) == f"{' '.join(LEFT + RIGHT)}\n\nPage 3\nSigned by the board."


@pytest.mark.parametrize(
    ("operators", "expected"),
    [
        ("(holds 10) Tj /F1 7 Tf 4 Ts (6) Tj /F1 10 Tf 0 Ts ( litres) Tj", "holds 10^6 litres"),
        ("(10) Tj /F1 7 Tf 4 Ts (-3) Tj /F1 10 Tf 0 Ts (, or less) Tj", "10^-3, or less"),
        ("(pure H) Tj /F1 7 Tf -2 Ts (2) Tj /F1 10 Tf 0 Ts (O) Tj", "pure H2O"),
        ("(is 101) Tj /F1 7 Tf -2 Ts (2) Tj", "is 101_2"),
        (r"[(Le d)-111(\302)444(epart en ao)-111(\303)444(ut)] TJ", "Le départ en août"),
        (r"[(la )-111(\302)444(ecole na)28(\310)305(\365ve)] TJ", "la école naïve"),
        (r"(2^8 and ~5) Tj", "2^8 and ~5"),
    ],
)
def test_raised_lowered_and_accented_characters(operators, expected):
    assert read(f"BT /F1 10 Tf 60 700 Td {operators} ET") == expected


@pytest.mark.parametrize(
    ("end", "start", "elsewhere", "expected"),
    [
        ("naviga-", "tion", "", "navigation"),
        ("long-", "term", "", "long-term"),
        ("Baden-", "Baden", "", "Baden-Baden"),
        ("1990-", "1995", "", "1990-1995"),
        ("light-", "house", "A lighthouse.", "lighthouse"),
        ("re-", "sign", "They re-sign.", "re-sign"),
    ],
)
def test_only_a_hyphen_that_broke_a_word_goes(end, start, elsewhere, expected):
    lines = (f"The board spent the whole of the day on {end}", f"{start} matters.", elsewhere)
    assert f"on {expected} matters." in read("".join(column(60, lines)))


def test_code_keeps_its_lines_and_lists_their_items():
    code = at(60, 640, "if tide:", font="F3") + at(84, 628, "sail()", font="F3")
    items = column(60, (r"\267 Ropes and chains", r"\267 Sails"), 600)
    text = read("".join((*column(60, LEFT), code, *items)))
    assert text.endswith("```\nif tide:\n    sail()\n```\n\n- Ropes and chains\n- Sails")


def test_a_form_gives_its_values_beside_their_labels():
    fields = (
        "/FT/Tx/V(Margrethe)",
        "/FT/Btn/V/Yes/AS/Yes/AP<</N<</Yes 4 0 R>>>>",
        "/FT/Ch/Ff 131072/V(no)/Opt[[(dk)(Denmark)][(no)(Norway)]]",
        "/FT/Tx/Ff 8192/V(secret)",
    )
    widgets = "".join(
        f"<</Subtype/Widget/T(f{n}){field}/Rect[160 {696 - 30 * n} 360 {712 - 30 * n}]>>"
        for n, field in enumerate(fields)
    )
    labels = "".join(
        at(60, 700 - 30 * n, f"{x}:") for n, x in enumerate(("Ship", "Paid", "Flag", "PIN"))
    )
    text = read(labels, page_keys=f"/Annots[{widgets}]", root_keys="/AcroForm<</Fields[]>>")
    assert text == "| Ship: | Margrethe |\n| Paid: | ☑ |\n| Flag: | Norway |\n\nPIN:"


@pytest.mark.parametrize(
    ("as_it_stands", "as_it_is_read"),
    [
        (".ףוס 12.5% (ןכ) אל", "לא (כן) 12.5% סוף."),
        ("םויה Big Ben לא ונעסנ", "נסענו אל Big Ben היום"),
        ("The word םלוע םולש means hello", "The word שלום עולם means hello"),
    ],
)
def test_right_to_left_text(as_it_stands, as_it_is_read):
    glyphs = [
        Strand([(5 * n, 5 * n + 5, letter)], 5 * n, 5 * n + 5, 0, 10, n)
        for n, letter in enumerate(as_it_stands)
        if letter != " "
    ]
    assert [strand.text for strand in in_reading_order(glyphs, False)] == [as_it_is_read]


PROSE = "".join(column(60, LEFT + RIGHT, 600))


@pytest.mark.parametrize(
    ("operators", "expected"),
    [
        (
            "BT /F1 10 Tf 60 700 Td (I)Tj 3 Tc (np)Tj 0 Tc ET " + at(76.9, 700, "art"),
            "In part",
        ),
        ("BT /F1 10 Tf 3 Tc 60 700 Td (NOTE)Tj ET", "NOTE"),
        (
            at(60, 700, "size") + "78.3 700 3.3 0.4 re f " + at(81.8, 700, "t") + at(300, 700, "x"),
            "size_t x",
        ),
        (at(60, 700, "\\034ve o\\033ers \\020\\014t\\021", font="F4"), "five offers “fit”"),
    ],
)
def test_what_tex_and_postscript_draw_in_their_own_ways(operators, expected):
    assert read(operators) == expected


def test_tokens_of_code_that_stand_a_little_apart_are_not_parted():
    tokens = ((60, "/"), (68, "usr"), (88, "/"), (96, "bin"), (121, "-v"))
    assert "/usr/bin -v" in read(chained([(at(x, 700, t, font="F3") for x, t in tokens)]) + PROSE)


def test_a_font_without_a_name_is_code_by_its_widths():
    page = at(60, 700, "if ready:", font="F4") + at(84, 688, "sail", font="F4") + PROSE
    assert read(page).startswith("```\nif ready:\n    sail\n```")


@pytest.mark.parametrize("font", ["F2", "F3"])
def test_numbered_headings_are_neither_a_table_nor_code(font):
    page = at(60, 660, "8", 15, font) + at(95, 660, "Piers", 15, font)
    page += at(60, 630, "8.1", 13, font) + at(100, 630, "North", 13, font)
    assert read(page + PROSE).startswith("# 8 Piers\n\n## 8.1 North\n\nThe harbour")


def test_a_long_line_does_not_send_the_rest_of_its_column_after_the_next():
    jutting = at(60, 664, "rebuilt in stone, as the board had long wished")
    page = chained([column(60, LEFT), [jutting, at(60, 652, "it.")], column(260, RIGHT)])
    assert "long wished it." in (text := read(page))
    assert text.endswith(RIGHT[-1])


@pytest.mark.parametrize(
    ("ending", "between"), [(":", ""), (";", ""), ("", at(60, 730, "Another slide", 18))]
)
def test_a_paragraph_does_not_run_on_past_a_colon_or_a_title(ending, between):
    first = chained([column(60, (*LEFT[:2], LEFT[2] + ending))])
    assert f"should be{ending}\n" in read(first, between + chained([column(60, RIGHT)]))


def test_the_head_of_a_short_chapter_goes_with_the_others():
    pages = [at(60, 760, "Piers" if number != 5 else "Buoys") + PROSE for number in range(10)]
    assert "Buoys" not in read(*pages)


PLACES = st.lists(st.tuples(st.integers(0, 9), st.integers(0, 14)), min_size=1, unique=True)


@given(PLACES, st.lists(st.tuples(*[st.integers(0, 9)] * 4), max_size=6))
def test_no_layout_loses_a_word(places, boxes):
    words = {f"w{x}x{y}z": (40 + 45 * x, 700 - 11 * y) for x, y in places}
    page = "".join(at(*place, word) for word, place in words.items())
    page += "".join(
        f"{38 + 45 * x} {698 - 11 * y} {45 * w} {-11 * h} re S " for x, y, w, h in boxes
    )
    text = plain_text(read_pdf(pdf(Drawn(page)), "").content.blocks)
    assert [word for word in words if word not in text] == []


@pytest.fixture(scope="module")
def printed():
    with sync_playwright() as playwright:
        page = launch_offline(playwright).new_page()

        def print_and_read(html):
            page.set_content(f"<!doctype html><body style='font: 10pt/1.3 sans-serif'>{html}")
            return written(page.pdf())

        yield print_and_read


@pytest.mark.parametrize("border", ["border: 1px solid", "border-bottom: 1px solid", ""])
@pytest.mark.parametrize("align", ["top", "middle"])
def test_cells_of_several_lines_stay_in_their_row(printed, border, align):
    rows = [
        ("Town", "Remark", "Fare"),
        ("Holm", "Only in summer, and only when the tide allows it", "12"),
        ("Bergen old harbour and fish market", "Daily", "9"),
        ("Alta", "By night boat from the outer quay", "110"),
    ]
    body = "".join(f"<tr><td>{'<td>'.join(row)}" for row in rows)
    style = f"td {{{border}; padding: 4px 8px; vertical-align: {align}}}"
    text = printed(f"<style>{style}</style><table width=330 cellspacing=0>{body}</table>")
    assert [line for line in text.splitlines() if "---" not in line] == [
        f"| {' | '.join(row)} |" for row in rows
    ]


def test_a_heading_covers_the_columns_over_its_rule(printed):
    text = printed(
        """<table cellpadding=5><tr><th><th colspan=2 style='border-bottom: 1px solid'>Fare
        <tr><th>Town<th>Children<th>Adults<tr><td>Holm<td>12<td>40<tr><td>Alta<td>14<td>44"""
    )
    assert text.startswith("| | Fare | Fare |\n| Town | Children | Adults |\n| --- |")


def test_spanning_cells_of_a_ruled_table_are_repeated(printed):
    text = printed(
        """<table border style='border-collapse: collapse' cellpadding=5>
        <tr><th>Route<th colspan=2>Fare<tr><th>Town<th>Child<th>Adult
        <tr><td rowspan=2 valign=top>Holm<td>12<td>40<tr><td>14<td>44</table>"""
    )
    assert text == (
        "| Route | Fare | Fare |\n| Town | Child | Adult |\n| --- | --- | --- |\n"
        "| Holm | 12 | 40 |\n| Holm | 14 | 44 |"
    )
