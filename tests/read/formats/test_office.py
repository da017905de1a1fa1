"""Office files and e-books, written by hand or by the libraries that come with python-pptx."""

import io
from datetime import date, datetime
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from pptx import Presentation
from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE
from xlsxwriter import Workbook

from browser_lookup.document.writer import write
from browser_lookup.errors import LookupFailure
from browser_lookup.read.formats.office.reading import read_office_file
from browser_lookup.read.limits import MAX_PACKAGE_PARTS
from tests.harness.web import Page

ODF = "application/vnd.oasis.opendocument"
ODF_NAMES = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "text", "table", "style", "draw", "presentation")
)
TABLE = "| Town | Fare |\n| --- | --- |\n| Holm | 12 |"


def package(parts):
    with ZipFile(saved := io.BytesIO(), "w", ZIP_DEFLATED) as archive:
        for name, data in parts.items():
            archive.writestr(name, data)
    return saved.getvalue()


def read(body):
    return write(read_office_file(body, "").content.blocks)


def word(body, prologue=""):
    body = f"<w:body>{body}</w:body>"
    main = "application/vnd.openxmlformats-officedocument.wordprocessingml.document.main+xml"
    names = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'
    return package(
        {
            "[Content_Types].xml": f'<Types><Override ContentType="{main}"/></Types>',
            "word/document.xml": f"{prologue}<w:document {names}>{body}</w:document>",
        }
    )


def run(text, properties=""):
    return f"<w:r><w:rPr>{properties}</w:rPr><w:t>{text}</w:t></w:r>"


def open_document(kind, body, styles="", **more):
    content = f"<office:document-content {ODF_NAMES}>{styles}<office:body>{body}</office:body>"
    return package(
        {"mimetype": f"{ODF}.{kind}", "content.xml": f"{content}</office:document-content>", **more}
    )


def book(**more):
    items = '<item id="a" href="text/a%20b.xhtml"/><item id="b" href="b.xhtml"/>'
    spine = '<itemref idref="b"/><itemref idref="a"/>'
    return package(
        {
            "mimetype": "application/epub+zip",
            "META-INF/container.xml": '<container><rootfile full-path="O/book.opf"/></container>',
            "O/book.opf": f"<package><title>Tides</title>{items}{spine}</package>",
            "O/text/a b.xhtml": "<html><body><h1>Ebb</h1><p>It falls.</p></body></html>",
            "O/b.xhtml": "<html><head><title/></head><body><h1>Flood</h1><p>It rises.</p>",
            **more,
        }
    )


def test_word(host, publish):
    def row(*cells):
        return f"<w:tr>{''.join(f'<w:tc><w:p>{run(cell)}</w:p></w:tc>' for cell in cells)}</w:tr>"

    raised = run("6", '<w:vertAlign w:val="superscript"/>')
    body = f'<w:p><w:pPr><w:pStyle w:val="Heading1"/></w:pPr>{run("Fares")}</w:p>'
    body += f"<w:p>{run('Up to 10')}{raised}<w:del>{run('old')}</w:del></w:p>"
    body += f"<w:tbl>{row('Town', 'Fare')}{row('Holm', '12')}</w:tbl>"
    text = host.text("read_url", url=publish(Page(word(body), "application/octet-stream")))
    assert text.endswith(f"\n\n# Fares\n\nUp to 10^6\n\n{TABLE}")


def test_no_entity_is_followed(tmp_path):
    (secret := tmp_path / "secret").write_text("treasure")
    prologue = f'<!DOCTYPE d [<!ENTITY e SYSTEM "{secret.as_uri()}">]>'
    assert read(word(f"<w:p>{run('Map &e;')}</w:p>", prologue)) == "Map"


def test_sheets_keep_their_names_titles_dates_and_groups():
    with Workbook(saved := io.BytesIO(), {"default_date_format": "d.m.yy"}) as workbook:
        sheet = workbook.add_worksheet("Fares")
        sheet.merge_range("B2:D2", "Summer fares")
        sheet.write("B4", "From")
        sheet.merge_range("C4:D4", "Fare")
        sheet.write_row("C5", ["Child", "Adult"])
        sheet.write_row("B6", [date(2026, 6, 1), 0.1 + 0.2, 40])
        sheet.write_row("B7", [datetime.fromisoformat("2026-07-01 08:30"), True])
        sheet.write_formula("D7", "=D6*2", None, 80)
        sheet.write_row("B10", ["Town", "Fare"])
        sheet.write_row("B11", ["Holm", 12])
        (hidden := workbook.add_worksheet("Drafts")).hide()
        hidden.write("A1", "unsure")
    content = read_office_file(saved.getvalue(), "").content
    assert write(content.blocks) == (
        "## Fares\n\nSummer fares\n\n| From | Fare | Fare |\n| | Child | Adult |\n"
        "| --- | --- | --- |\n| 2026-06-01 | 0.3 | 40 |\n"
        f"| 2026-07-01 08:30 | TRUE | 80 |\n\n{TABLE}"
    )
    assert content.metadata.facts == (("Hidden sheets, not read", "Drafts"),)


@pytest.mark.parametrize(
    ("number_format", "expected"),
    [(9, "15%"), ("0.0%;[Red]-0.0%", "15%"), ('0.00"%"', "0.15"), (r"0.00\%", "0.15")],
)
def test_a_percentage_reads_as_one(number_format, expected):
    with Workbook(saved := io.BytesIO()) as workbook:
        workbook.add_worksheet("Empty")
        sheet = workbook.add_worksheet("Tax")
        sheet.write_row("Z3", ["Town", "Rate", "Area"])
        sheet.write_row("Z4", ["Holm", None, 0.15])
        sheet.write("AA4", 0.15, workbook.add_format({"num_format": number_format}))
    assert read(saved.getvalue()).endswith(f"| Holm | {expected} | 0.15 |")


def test_a_code_keeps_its_zeros():
    with Workbook(saved := io.BytesIO()) as workbook:
        workbook.add_worksheet().write("A1", 501, workbook.add_format({"num_format": "00000"}))
    assert read(saved.getvalue()).endswith("\n00501")


def test_where_percentages_cannot_be_told_that_is_said():
    with Workbook(saved := io.BytesIO()) as workbook:
        workbook.add_worksheet().write("A1", 0.15, workbook.add_format({"num_format": 9}))
    with ZipFile(saved) as archive:
        parts = {name: archive.read(name).replace(b' r="A1"', b"") for name in archive.namelist()}
    assert "15%" in dict(read_office_file(package(parts), "").content.metadata.facts)["Percentages"]


def open_sheet(*rows):
    table = "".join(
        f'<table:table-row table:number-rows-repeated="{repeats}">{cells}</table:table-row>'
        for repeats, cells in rows
    )
    body = f'<table:table table:name="Fares">{table}</table:table>'
    return open_document("spreadsheet", body, **{"META-INF/manifest.xml": "<manifest/>"})


def open_cells(repeats, kind=""):
    value = kind and f'office:value-type="{kind}" office:value="0.15"'
    return f'<table:table-cell table:number-columns-repeated="{repeats}" {value}/>'


def test_an_open_document_s_percentages():
    cells = open_cells(2) + open_cells(1, "float") + open_cells(2, "percentage") + open_cells(999)
    file = open_sheet((3, open_cells(9)), (2, cells), (10**6, open_cells(1024)))
    assert read(file).count("| 0.15 | 15% | 15% |") == 2


def test_too_many_cells_are_refused_before_they_are_loaded(monkeypatch):
    monkeypatch.setattr("browser_lookup.read.formats.office.sheets.CalamineWorkbook", None)
    for file in (sparse_sheet(), open_sheet((10**6, open_cells(1000, "float")))):
        with pytest.raises(LookupFailure, match="2,000,000 cells"):
            read(file)


def test_a_chart_keeps_its_percentages():
    slide = (deck := Presentation()).slides.add_slide(deck.slide_layouts[6])
    data = CategoryChartData()
    data.categories = ["Holm"]
    data.add_series("Share", [0.15], "0%")
    data.add_series("Area", [0.15])
    slide.shapes.add_chart(XL_CHART_TYPE.BAR_CLUSTERED, 0, 0, 10**6, 10**6, data)
    deck.save(saved := io.BytesIO())
    assert "| Holm | 15% | 0.15 |" in read(saved.getvalue())


def test_a_template_of_styles_alone_is_empty_and_not_damaged():
    assert not read(package({"mimetype": f"{ODF}.text-template", "styles.xml": "<styles/>"}))


def test_an_open_document_sheet():
    cell = '<table:table-cell office:value-type="{0}" office:{1}="{2}"/>'.format
    rows = (
        cell("string", "string-value", "Town") + cell("string", "string-value", "Fare"),
        cell("string", "string-value", "Holm") + cell("float", "value", "12"),
    )
    assert read(open_sheet(*((1, row) for row in rows))) == f"## Fares\n\n{TABLE}"


def test_slides():
    slides = (deck := Presentation()).slides
    slide = slides.add_slide(deck.slide_layouts[1])
    slide.shapes.title.text = "Fares <2026>"
    slide.placeholders[1].text = "Ferries\nBy night"
    slide.placeholders[1].text_frame.paragraphs[1].level = 1
    table = slide.shapes.add_table(2, 2, 0, 5_000_000, 10**6, 10**6).table
    for cell, text in zip(table.iter_cells(), ("Town", "Fare", "Holm", "12"), strict=True):
        cell.text = text
    slide.notes_slide.notes_text_frame.text = "Speak up."
    deck.save(saved := io.BytesIO())
    assert read(saved.getvalue()) == (
        f"## Slide 1: Fares <2026>\n\n- Ferries\n  - By night\n\n{TABLE}\n\n"
        "Speaker's notes:\n\nSpeak up."
    )


def test_open_document_text_and_slides():
    def row(*cells):
        inside = "".join(
            f"<table:table-cell><text:p>{c}</text:p></table:table-cell>" for c in cells
        )
        return f"<table:table-row>{inside}</table:table-row>"

    raised = '<style:style style:name="T"><style:p style:text-position="super 58%"/></style:style>'
    body = f"""<text:h text:outline-level="2">Fares</text:h><text:p>Up to<text:s/>10<text:span
    text:style-name="T">6</text:span><office:annotation>Sure?</office:annotation></text:p>
    <table:table>{row("Town", "Fare")}{row("Holm", "12")}</table:table>"""
    assert read(open_document("text", body, raised)) == f"## Fares\n\nUp to 10^6\n\n{TABLE}"
    slide = """<draw:page><draw:frame><text:p>Daily</text:p></draw:frame>
    <draw:frame presentation:class="title"><text:p>Ferries</text:p></draw:frame></draw:page>"""
    assert read(open_document("presentation", slide)) == "## Slide 1: Ferries\n\nDaily"


def test_repeats_inside_repeats_do_not_multiply():
    opening = f'<table:table-cell table:number-columns-repeated="{"9" * 5000}">'
    cells = opening * 3 + "<text:p>Holm</text:p>" + "</table:table-cell>" * 3
    assert read(open_document("text", cells)).count("Holm") == 50


def test_a_book_is_read_in_the_order_of_its_spine():
    content = read_office_file(book(), "").content
    assert write(content.blocks) == "# Flood\n\nIt rises.\n\n# Ebb\n\nIt falls."
    assert content.metadata.title == "Tides"


def sparse_sheet():
    with Workbook(saved := io.BytesIO()) as workbook:
        sheet = workbook.add_worksheet()
        sheet.write(0, 0, 1)
        sheet.write(2100, 1000, 1)
    return saved.getvalue()


@pytest.mark.parametrize(
    ("make", "reason"),
    [
        (lambda: word("<w:p>"), "Word file is damaged"),
        (lambda: word("")[:-40], "damaged"),
        (lambda: open_document("text", "<text:p>Cut <"), "damaged"),
        (
            lambda: open_document(
                "text", "", **{"META-INF/manifest.xml": "<m><encryption-data/></m>"}
            ),
            "locked",
        ),
        (
            lambda: book(
                **{"META-INF/encryption.xml": '<e><CipherReference URI="O/b.xhtml"/></e>'}
            ),
            "locked",
        ),
        (lambda: book(**{str(n): "" for n in range(MAX_PACKAGE_PARTS)}), "10,000 parts"),
        (lambda: package({"notes.txt": "Tides"}), "application/zip"),
    ],
)
def test_a_file_that_cannot_be_read_says_why(make, reason):
    with pytest.raises(LookupFailure, match=reason):
        read(make())


def test_a_package_that_unpacks_too_far_is_refused_unread(monkeypatch):
    monkeypatch.setattr("browser_lookup.read.formats.office.package.MAX_UNPACKED_BYTES", 2**20)
    with pytest.raises(LookupFailure, match="1 MB when unpacked"):
        read(book(padding=bytes(2**20)))


@pytest.mark.parametrize(
    ("stream", "reason"), [("EncryptedPackage", "locked"), ("WordDocument", r"\.doc")]
)
def test_office_s_older_container_says_what_it_holds(stream, reason):
    with pytest.raises(LookupFailure, match=reason):
        read_office_file(b"\xd0\xcf\x11\xe0" + f"{stream}\0".encode("utf-16-le"), "")
