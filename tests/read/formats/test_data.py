"""CSV, JSON and notebooks."""

import csv
import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from browser_lookup.document.blocks import plain_text
from browser_lookup.document.writer import write
from browser_lookup.read.formats.delimited import read_delimited
from browser_lookup.read.formats.records import read_json
from tests.harness.web import Page

TABLE = (
    "| Name | Sum |\n| --- | --- |\n| Berg, Anna | 1,5 |\n| Holm, Tom | 3,4 |\n| Moss, Eva | 2,0 |"
)
ROWS = "Name;Sum\nBerg, Anna;1,5\nHolm, Tom;3,4\nMoss, Eva;2,0\n"


@pytest.fixture
def read(host, publish):
    def read(body, content_type, **arguments):
        url = publish(Page(body, content_type))
        return host.text("read_url", url=url, **arguments).partition("\n\n")[2]

    return read


@pytest.mark.parametrize(
    ("body", "content_type", "title"),
    [
        (ROWS, "text/csv", ""),
        (ROWS, "text/plain", ""),
        (ROWS.replace(";", "\t"), "text/tab-separated-values", ""),
        (ROWS.replace(";", "\t").encode("utf-16"), "application/vnd.ms-excel", ""),
        (f"sep=;\r{ROWS}".replace("\n", "\r"), "text/plain", ""),
        (f"Gifts, 2026;\n;\n{ROWS};\n", "text/csv", "Gifts, 2026\n\n"),
        (f"Gifts\n\n{ROWS}", "text/plain", "Gifts\n\n"),
        (ROWS.replace("\n", ";;\n\n"), "text/csv", ""),
    ],
)
def test_a_table_as_people_save_it(read, body, content_type, title):
    assert read(body, content_type) == title + TABLE


@pytest.mark.parametrize(
    "text",
    [
        "a = 1;\nb = 2;\nc = 3;\nd = 4;\ne = 5;",
        "from a import b, c\nfrom d import e, f\nfrom g import h, i\nfrom j import k, l",
        "Roses are red,\nviolets are blue,\nsugar is sweet,\nand so are you,",
        "f(a,b)\ng(c,d)\nh(e,f)\ni(g,h)",
    ],
)
def test_code_and_verse_are_not_taken_for_a_table(read, text):
    assert read(text, "text/plain") == text


def test_the_declared_type_decides(read):
    assert read("[1],[2]\n[3],[4]", "text/csv") == "| [1] | [2] |\n| [3] | [4] |"
    assert '| 5" disk | "a" b |' in read('Item\tNote\n5" disk\t"a" b', "text/tab-separated-values")


@pytest.mark.parametrize("length", [900, 36_000], ids=["as cells", "as lines"])
def test_a_number_finds_its_row_under_the_header(read, length):
    rows = "".join(f"{100_000 + n},Town {n % 7},{n % 90}\n" for n in range(length))
    text = read(f"Ticket,Town,Fare\n{rows}", "text/csv", query="100777")
    assert "Ticket | Town | Fare" in text
    assert "100777 | Town 0 | 57" in text


CELLS = st.text('ab1 ,;"\n|é', min_size=1).map(lambda text: f"x{text}x")


@given(st.lists(st.tuples(CELLS, CELLS, CELLS), min_size=1), st.sampled_from(",;\t"))
def test_any_cells_come_back(rows, delimiter):
    csv.writer(saved := io.StringIO(), delimiter=delimiter).writerows([("A", "B", "C"), *rows])
    (table,) = read_delimited(saved.getvalue())
    expected = [[" ".join(cell.split()) for cell in row] for row in rows]
    assert [[cell.plain for cell in row.cells] for row in table.rows] == expected


def test_a_record_comes_whole_with_its_path_and_its_owner(read):
    def towns(*names):
        return [{"fare": {"child": 1000 + n}, "name": name} for n, name in enumerate(names)]

    others = ["Other"] * 200
    lands = [
        {"land": "Denmark", "towns": towns(*others)},
        {"land": "Norway", "towns": towns(*others, "Skarvik", *others)},
    ]
    text = read(json.dumps({"data": lands}, indent=2), "application/json", query="Skarvik")
    assert 'data[1]: "land": "Norway"\ndata[1].towns\n' in text
    assert '\n{"fare": {"child": 1200}, "name": "Skarvik"}' in text


@pytest.mark.parametrize("stops", [15, 40, 80, 150])
def test_a_long_record_is_not_parted_from_its_name(read, stops):
    def route(number, name):
        return {
            "fare": 1000 + number,
            **{f"link{n}": f"https://ferries.example/routes/{number}/{n}" for n in range(4)},
            "stops": [{"at": n, "pier": "north"} for n in range(stops)],
            "remark": f"Closed by {'frost' if name == 'Skarvik' else 'wind'}",
            "name": name,
        }

    routes = [route(n, "Skarvik" if n == 20 else "Other") for n in range(40)]
    text = read(json.dumps({"routes": routes}), "application/json", query="frost")
    if stops == 15:
        assert json.dumps(routes[20]) in text
    else:
        assert 'routes[20]: "name": "Skarvik", "fare": 1020' in text
        assert all(f'{{"at": {n},' in text for n in range(stops)) == (stops < 150)


@pytest.mark.parametrize(
    ("row", "cells"),
    [
        ('"Big" pier,"1,5"', "Big pier | 1,5"),
        ('"Big pier,4', '"Big pier | 4'),
        (f'"{"x" * 140_000}",4', "xxx | 4"),
    ],
    ids=["early", "unclosed", "long"],
)
def test_an_odd_row_spoils_no_other(row, cells):
    text = write(read_delimited(f'Name,Sum\nAlta,2\n{row}\n"Holm,\nTom",3\n'))
    assert text.startswith("| Name | Sum |\n| --- | --- |\n| Alta | 2 |\n")
    assert text.endswith(f"{cells} |\n| Holm, Tom | 3 |")


def test_a_row_of_a_very_long_table_has_all_of_a_long_header(read, monkeypatch):
    monkeypatch.setattr("browser_lookup.read.formats.rows._MOST_CELL_OBJECTS", 100)
    names = [f"Passengers from pier {letter}" for letter in "ABCDEFGHIJ"]
    rows = (",".join(str(10_000 + 10 * row + n) for n in range(10)) for row in range(900))
    body = "\n".join((",".join(names), *rows))
    text = read(body, "text/csv", query="14569")
    assert " | ".join(names) in text
    assert "14568 | 14569" in text


def test_quotes_that_never_close_are_not_tried_again_for_each_row():
    assert read_delimited('a","b\n' * 20_000) is None


@pytest.mark.parametrize("above", [1, 5, 30])
def test_a_remark_beside_a_row_leaves_the_header_in_place(above):
    text = write(read_delimited("Name,Age,,\n" + "Anna,3,,\n" * above + "Tom,4,,new\nEva,5,,\n"))
    assert text.startswith("| Name | Age | |\n| --- | --- | --- |\n| Anna | 3 |")


def test_one_column_of_decimals_is_not_cut_at_its_commas():
    assert plain_text(read_delimited("Sum\n1,5\n-2,25\n3\n")) == "Sum\n1,5\n-2,25\n3"


@pytest.mark.parametrize(
    ("text", "header_rows"),
    [
        ("8.3e-02,2.0e-01\n1.5e-02,4.1e-01\n", 0),
        ("1.0,NaN,0.6\n2.0,36.4,0.7\n", 0),
        ("Read,,,me\nfirst,,please,\nName,Age,Born,Died\nAda,36,1815,1852\n", 3),
    ],
)
def test_the_header_is_the_words_above_the_figures(text, header_rows):
    [table] = read_delimited(text)
    assert len(table.header) == header_rows


JSON_VALUES = st.recursive(
    st.none() | st.integers() | st.text('ab ,:}"\\\né😀'),
    lambda inner: st.lists(inner) | st.dictionaries(st.text('k },"'), inner),
    max_leaves=10,
)


@given(JSON_VALUES, st.sampled_from([None, 2]))
def test_a_record_says_the_same_alone_and_among_many(value, indent):
    record = {"value": value}
    line = json.dumps(record, ensure_ascii=False)
    if len(line) < 400:
        assert plain_text(read_json(json.dumps(record, indent=indent))) == line
        assert plain_text(read_json(json.dumps([record] * 150, indent=indent))).count(line) == 150


def test_a_notebook_keeps_its_prose_code_and_results_and_loses_its_base64(read):
    picture = "iVBORw0K" * 500
    outputs = [
        {"text": ["10%\r", "done\n"]},
        {"data": {"image/png": picture, "text/plain": "<Figure>"}},
        {"data": {"text/html": "<table><tr><th>Town<th>Fare<tr><td>Holm<td>12<tr><td>Alta<td>9"}},
        {"ename": "KeyError", "evalue": "'Moss'", "traceback": ["\x1b[31m..."]},
    ]
    cells = [
        {"cell_type": "markdown", "source": ["# Fares\n", f"![](data:image/png;base64,{picture})"]},
        {"cell_type": "code", "source": "plot(fares)", "outputs": outputs},
    ]
    notebook = {"cells": cells, "metadata": {"language_info": {"name": "python"}}, "nbformat": 4}
    assert read(json.dumps(notebook), "text/plain") == (
        "# Fares\n\n```python\nplot(fares)\n```\n\nOutput:\n```\ndone\n```\n\n(A picture.)\n\n"
        "| Town | Fare |\n| --- | --- |\n| Holm | 12 |\n| Alta | 9 |\n\n```\nKeyError: 'Moss'\n```"
    )
