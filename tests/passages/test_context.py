"""Pages on which a passage alone would say the opposite of what the page means."""

import re

import pytest

from browser_lookup.document.content import Content, Metadata
from browser_lookup.extract import to_blocks
from browser_lookup.passages.excerpt import excerpt
from browser_lookup.passages.pieces import CutPage
from browser_lookup.passages.recipes import find_recipe
from browser_lookup.text.budget import Budget
from tests.harness.web import prose

TOWNS = [f"Port {letter * 3}" for letter in "ABCDEFGHIJKLMNOPQRST"]
STEPS = [f"Turn valve {n} by a quarter, and wait until its gauge has settled." for n in range(8)]
LISTED = "<h2>Draining</h2><p>To drain the boiler:</p><ol><li>" + "<li>".join(STEPS) + "</ol>"


def quoted(html, query, size=700):
    page = f"{prose('a', 12)}{html}<h2>Minutes</h2>{prose('b', 12)}"
    return excerpt(Content(to_blocks(page, "https://example.org/")), query, Budget(size))


def rows(cells):
    return "".join(f"<tr><td>{town}<td>{cells}" for town in TOWNS)


@pytest.mark.parametrize(
    ("html", "query", "in_order"),
    [
        (
            "<p>Keep these off the ferry.</p><ul><li>Petrol<li>Fireworks</ul>"
            "<p>You may bring these.</p><ul><li>Bicycles</ul>",
            "may I bring fireworks",
            ["Keep these off", "Fireworks"],
        ),
        (
            f"<h2>Ports</h2><ul><li>Closed in winter<ul>"
            f"<li>{'<li>'.join(TOWNS)}<li>Skarvik</ul></ul>",
            "Skarvik",
            ["Closed in winter", "Skarvik"],
        ),
        (
            "<p>Tap water in Holm turns hair green.</p><p>Verdict: made up</p>",
            "does tap water turn hair green",
            ["hair green", "made up"],
        ),
        (
            "<p>Claim</p><p>Tap water in Holm turns hair green.</p><p>Rating</p><p>Untrue</p>",
            "does tap water turn hair green",
            ["Claim", "hair green", "Rating", "Untrue"],
        ),
        (
            "<p>Opposition leader</p><p>The tunnel will flood within a year.</p>",
            "will the tunnel flood",
            ["Opposition leader", "will flood"],
        ),
        (
            f"<p>MAYOR LIND: Good evening to all of you who came here. {' '.join(STEPS)} "
            "The tunnel is safe.</p>",
            "is the tunnel safe",
            ["MAYOR LIND", "is safe"],
        ),
        (
            "<p>A forged letter went round.</p><blockquote>The pier is sold.</blockquote>",
            "is the pier sold",
            ["forged", "> The pier is sold."],
        ),
        (
            '<pre>kiln wipe --all</pre><div class="admonition warning">'
            '<p class="admonition-title">Warning</p><p>There is no way back.</p></div>',
            "kiln wipe",
            ["kiln wipe --all", "Warning: There is no way back."],
        ),
        (
            f"<dl><dt>unpack(path)<dd><p>Unpacks an archive.<p>{'<p>'.join(STEPS)}"
            '<div class="admonition warning"><p class="admonition-title">Warning</p>'
            "<p>It may overwrite any file.</p></div></dl>",
            "unpack an archive",
            ["unpack(path)", "Warning: It may overwrite"],
        ),
        (
            '<h2>Jars</h2><div class="admonition warning"><p class="admonition-title">Warning</p>'
            "<p>Trust no stranger's.</p></div><h3>Opening</h3><p>Twist the lid to the left.</p>",
            "twist the lid",
            ["Warning: Trust no", "Twist the lid"],
        ),
        (
            "<pre>kiln wipe (1)</pre><ol><li>Never on a shared one.</ol>",
            "kiln wipe",
            ["kiln wipe", "Never on a shared one."],
        ),
        (
            "<details><summary>Before 2019</summary><p>The toll is 9 crowns.</p></details>",
            "toll",
            ["Before 2019", "9 crowns"],
        ),
        (
            f"<table><caption>In knots</caption><tr><th>Port<th>Limit<tr><th colspan=2>By day"
            f"{rows(9)}<tr><th colspan=2>By night{rows(5)}<tr><td>Skarvik<td>3</table>",
            "Skarvik",
            ["In knots", "Limit", "By night", "| Skarvik | 3 |"],
        ),
    ],
)
def test_a_passage_comes_with_what_gives_it_its_meaning(html, query, in_order):
    assert re.search(".*".join(map(re.escape, in_order)), quoted(html, query, 330), re.DOTALL)


def test_a_recipe_comes_with_every_ingredient_and_its_steps():
    dough, top = ["300 g flour", "2 eggs", "½ cup milk", "Salt"], ["3 tbsp sugar", "Cinnamon"]
    story = "".join(
        f"<p>Harbour buns are the best buns for a day like {town}'s.</p>" for town in TOWNS
    )
    lists = "".join(
        f"<h3>{name}</h3><ul><li>{'<li>'.join(lines)}</ul>"
        for name, lines in (("For the dough", dough), ("To finish", top))
    )
    blocks = to_blocks(
        f"{story}{lists}<h3>Method</h3><ol><li>Knead.<li>Bake.</ol>", "https://a.org/"
    )
    content = Content(blocks, Metadata("Harbour buns"))
    for query in ("harbour buns recipe", "how to make harbour buns"):
        found = excerpt(content, query, Budget(400))
        assert all(line in found for line in (*dough, *top, "To finish", "2. Bake."))


def test_a_list_that_is_asked_for_comes_whole():
    found = quoted(LISTED, "how to drain the boiler")
    assert all(step in found for step in STEPS)
    assert "left out" not in found


def test_a_list_that_does_not_fit_starts_at_its_top_and_says_what_is_missing():
    found = quoted(LISTED, "how to drain the boiler", 330)
    shown = sum(step in found for step in STEPS)
    assert f"1. {STEPS[0]}" in found
    assert re.search(rf"- …\n\n\({8 - shown} of 8 items left out; all are at offset=\d+\)", found)


def test_a_shops_sizes_and_ratings_are_no_recipe():
    lines = [
        "4/5",
        "2 in stock",
        "Weight 500 g",
        "1 year",
        "3 colours",
        "5/5",
        "30 days",
        "12 left",
    ]
    blocks = to_blocks("<p>" + "<p>".join(lines * 3), "https://a.org/")
    assert find_recipe(CutPage(Content(blocks))) is None
