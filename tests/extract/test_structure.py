"""The kinds of block that markup becomes, whichever tool wrote it."""

import pytest

from browser_lookup.document.blocks import MAX_NESTING, children, own_text, walk
from browser_lookup.extract import to_blocks
from tests.extract.pages import URL, markdown


def outline(nodes):
    """Such as `Entry:-v(Say more.)`. A paragraph is its text alone."""
    parts = []
    for node in nodes:
        kind, inner = type(node).__name__, outline(children(node))
        name = "" if kind == "Paragraph" else f"{kind}:"
        parts.append(name + own_text(node).replace("\n", "/") + (inner and f"({inner})"))
    return " ".join(parts)


ENTRIES = [
    (
        "<dl><dt>-q<dt>--quiet<dd>Hush.<dd>Truly.<dt>-v<dd>Talk.</dl>",
        "Entry:-q/--quiet(Hush. Truly.) Entry:-v(Talk.)",
    ),
    ("<dl><div><dt>Mass<dd>5 kg</div></dl><dl><dd>Indented</dl>", "Entry:Mass(5 kg) Indented"),
    (
        "<p><b>-q</b><br><b>--quiet</b></p><div class=Bd-indent>Hush.</div><p>The end.</p>",
        "Entry:-q/--quiet(Hush.) The end.",
    ),
    (
        "<p style='margin-left:11%'>-q</p><p style='margin-left:22%'>Hush.</p>"
        "<p style='margin-left:22%'>Truly.</p><p style='margin-left:11%'>The end.</p>",
        "Entry:-q(Hush. Truly.) The end.",
    ),
    (
        "<p><code>moor(boat)</code></p><blockquote>Ties it.</blockquote>",
        "Entry:moor(boat)(Ties it.)",
    ),
    ("<p>The pilot said:</p><blockquote>Wait.</blockquote>", "The pilot said: Quotation:(Wait.)"),
    ("<p>Run it like this:</p><div class=Bd-indent>moor</div>", "Run it like this: moor"),
    ("<dl><dt>-q<dd>Hush.</dl><div class=Bd-indent>Truly.</div>", "Entry:-q(Hush. Truly.)"),
    ("<dl><dt>--merge<dd></dd><dt>--update<dd>Adds.</dl>", "Entry:--merge/--update(Adds.)"),
    ("<dl><dt>Mass<dd></dd><dt>Colour<dd>Red</dl>", "Entry:Mass Entry:Colour(Red)"),
    (
        "<dl><dt class=sig>moor()<dd></dl><p>Ties it.</p><h2>Next</h2>",
        "Entry:moor()(Ties it.) Section:Next",
    ),
    ("<dl><dt>•<dd>Ropes<dt>•<dd>Buoys</dl>", "ItemList:(Item:(Ropes) Item:(Buoys))"),
    (
        "<div><div class=memproto><table><tr><td>int moor<td>(boat,<tr><td><td>berth)</table></div>"
        "<div class=memdoc>Ties it.</div></div>",
        "Entry:int moor (boat, berth)(Ties it.)",
    ),
    (
        "<h3>moor</h3><div class=member-signature>void moor()</div><div>Ties it.</div><h3>sail",
        "Section:moor(Entry:void moor()(Ties it.)) Section:sail",
    ),
    (
        "<details><summary><section><a class=srclink href=s>source</a><h4 class=code-header>"
        "fn moor()</h4></section></summary><div>Ties it.</div></details>",
        "Entry:fn moor()(Ties it.)",
    ),
]
NOTES = [
    (
        "<dl><dt>moor<dd><p>Ties it.<div class=deprecated><p>Gone in 3.</div></dl>",
        "Entry:moor(Ties it. Note:(Gone in 3.))",
    ),
    (
        "<div class='admonition warning'><p class=admonition-title>Mind<p>Ice.</div>",
        "Note:Mind(Ice.)",
    ),
    ("<div class=note><h3>Note</h3><p>Ice.</div><p>After", "Note:Note(Ice.) After"),
    ("<div class=note><h1>Diary</h1><p>Ice.</div>", "Section:Diary(Ice.)"),
    ("<details><summary>More</summary>Ice.</details>", "Panel:More(Ice.)"),
    (
        "<p>12<sup><a href=#footnote-0>[1]</a></sup><ol>"
        "<li id=footnote-0>Low. <a href=#r>↑</a></ol>",
        "12 (footnote 1) Note:1(Low.)",
    ),
    (
        "<p>12<a epub:type=noteref href=#n>*</a><aside epub:type=footnote id=n>Low.</aside>",
        "12 (footnote *) Note:*(Low.)",
    ),
    ("<h2><a role=doc-backlink href=#contents>Tides</a></h2>", "Section:Tides"),
    ("<p>See step <a href=#s>2</a>.<p id=s>Moor.", "See step 2. Moor."),
]
COMMENTS = [
    (
        "<ol id=comments><li class=comment><div class=comment-author><b class=fn>Ann</b></div>"
        "<p>Nice one!"
        "<ol><li class=comment><cite class=fn>Bo</cite><p>Thank you.</ol></ol>",
        "Comment:Ann(Nice one! Comment:Bo(Thank you.))",
    ),
    ("<div id=comments><div class=comment>Nice.</div></div>", "Comment:(Nice.)"),
    ("<div id=comments><div class=comment><b>Bo</b> Nice.</div></div>", "Comment:Bo(Nice.)"),
    (
        "".join(
            f"<div class=answer><p>{text}</p><div>{editor}<div class=by><div class=user-details>"
            f"<a href=/u>{name}</a></div></div></div></div>"
            for text, editor, name in [
                ("Use oars.", "", "Ann"),
                ("Sail.", "<span>edited <span><a class=username>Cy</a></span></span>", "Bo"),
            ]
        ),
        "Comment:Ann(Use oars.) Comment:Bo(Sail. edited Cy)",
    ),
    (
        "<div class=post><h2><a href=/a>Tides</a></h2><b class=author>Ann</b><p>On tides.</div>"
        * 2,
        "Section:Tides(Ann On tides.) Section:Tides(Ann On tides.)",
    ),
    ("<div class=post><a rel=author>Ann</a><p>My own article.</div>", "Ann My own article."),
]


@pytest.mark.parametrize(("html", "expected"), ENTRIES + NOTES + COMMENTS)
def test_what_belongs_together_is_one_block(html, expected):
    assert outline(to_blocks(html, URL)) == expected


def test_a_table_knows_its_title_header_and_groups():
    (table,) = to_blocks(
        "<table><tr><th colspan=3>Fares<tr><th rowspan=2>Boat<th colspan=2>Price<tr><th>Day<th>Week"
        "<tr><td colspan=3>Summer<tr><td>Skiff<td>5<td>20</table>"
    )
    assert table.caption.plain == "Fares"
    assert list(map(own_text, table.header)) == ["Boat | Price | Price", "Boat | Day | Week"]
    rows = [(own_text(row), row.is_group) for row in table.rows]
    assert rows == [("Summer", True), ("Skiff | 5 | 20", False)]


def test_a_grid_of_divs_is_a_table():
    def row(number, role, *cells):
        inside = "".join(f"<div role={role}>{cell}</div>" for cell in cells)
        return f"<div role=row aria-rowindex={number}>{inside}</div>"

    rows = row(1, "columnheader", "Boat", "Day", "Week") + row(3, "gridcell", "Yawl", "", 90)
    assert markdown(
        f"<div role=grid><div>{rows}{row(2, 'gridcell', 'Skiff', 5, 20)}</div></div>"
    ) == ("| Boat | Day | Week |\n| --- | --- | --- |\n| Skiff | 5 | 20 |\n| Yawl | | 90 |")


def test_each_id_lies_on_the_block_that_it_names():
    blocks = to_blocks(
        "<section id=a><span id=b></span><h2>Tides<a name=c></a></h2><p>High <b id=d>water</b>"
        "<dl><dt id=e>Ebb<dd>Out</dl><table><tr><td>1<td>2<tr id=f><td>3<td>4</table>"
    )
    anchored = {own_text(node): node.anchors for node in walk(blocks) if node.anchors}
    assert anchored == {"Tides": tuple("abc"), "High water": ("d",), "Ebb": ("e",), "3 | 4": ("f",)}


@pytest.mark.parametrize("opening", ["<ul><li>", "<blockquote><h1>a</h1><h2>b</h2><h3>c</h3>"])
def test_blocks_nest_no_deeper_than_a_document_may(opening):
    def depth(nodes):
        return max((1 + depth(children(node)) for node in nodes), default=0)

    assert depth(to_blocks(opening * 100 + "the bottom")) <= MAX_NESTING
    assert "the bottom" in markdown(opening * 100 + "the bottom")
