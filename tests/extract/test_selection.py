import json
import re
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from browser_lookup.document.writer import write
from browser_lookup.extract import extract, parse
from browser_lookup.extract.selector.layout import lay_out
from browser_lookup.extract.selector.measures import Measures
from browser_lookup.extract.selector.selection import choose
from browser_lookup.extract.showing import visible_tree
from browser_lookup.extract.stated import Stated
from tests.extract.pages import (
    URL,
    article,
    content_of,
    main_text,
    paragraphs,
    sentences,
    site,
)


def test_an_article_loses_its_clutter_to_the_margins():
    content = content_of(article(paragraphs("Part", 8)))
    expected = ["# Harbour news", *(sentences(f"Part{number}") for number in range(8))]
    assert write(content.blocks) == "\n\n".join(expected)
    assert "All rights reserved. Our office opens at 08:30." in write(content.margins).split("\n\n")
    assert "Part0" not in write(content.margins)


def test_short_lines_lists_code_and_tables_among_the_text_all_stay():
    details = """<h2>Share</h2><p>No.</p><ul><li><a href=/a>Anchors</a><li>Buoys</ul><pre>x=1</pre>
    <table><tr><th>Port<th>Depth<tr><td><a href=/b>Brest</a><td>7</table>"""
    ending = "<h2>Limits</h2><p>At most 3.</p>"
    text = main_text(article(paragraphs("A", 5) + details + paragraphs("B", 5) + ending))
    assert "## Share\n\nNo.\n\n- Anchors\n- Buoys\n\n```\nx=1\n```\n\n| Port | Depth |" in text
    assert "| Brest | 7 |" in text
    assert text.endswith("## Limits\n\nAt most 3.")


def test_a_thread_keeps_the_question_every_answer_and_who_wrote_them():
    people = ["marlin_9", "Ondine", "skipper-joe", "Tern", "old_salt"]
    posts = "".join(
        f"""<div class="post"><div class="profile"><a class="username" href="/u/{name}">{name}</a>
        <div class="stats">Posts: 12</div></div><div class="post-body">{body}</div>
        <div class="actions"><a href="/reply">Reply</a> <a href="/report">Report</a></div></div>"""
        for number, name in enumerate(people)
        for body in [
            paragraphs(f"Post{number}x", 2) if number != 3 else "<p>Post3x0. It works!</p>"
        ]
    )
    text = main_text(site(f"<h1>When to dredge?</h1><div class=thread>{posts}</div>"))
    expected = [word for number, name in enumerate(people) for word in (name, f"Post{number}x0")]
    assert re.findall("|".join(expected), text) == expected
    assert text.startswith("# When to dredge?")
    assert "Report" not in text


def test_a_listing_keeps_its_items():
    tiles = "".join(
        f"""<div class="product-card"><a href="/p/{n}"><img src="{n}.jpg"><h3>Brass lantern, model
        {n}</h3></a><span class="price">${n}9.00</span></div>"""
        for n in range(1, 61)
    )
    text = main_text(site(f"<h1>Lanterns</h1><div class=grid>{tiles}</div>"))
    assert all(f"model {n}\n\n${n}9.00" in text for n in range(1, 61))
    assert "cookies" not in text


def test_a_page_that_is_only_links_gives_them_all():
    items = "".join(f"<li><a href='r{n}.zip'>release-{n}.zip</a>" for n in range(300))
    text = main_text(f"<h1>Index of /files</h1><ul>{items}</ul>")
    assert text.count("- release-") == 300


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("", ""),
        ("<html><body> </body></html>", ""),
        ("bare text", "bare text"),
        ("<title>Status</title><p>All ferries run.</p>", "All ferries run."),
        ("<title>T</title><main>No body tag</main>", "No body tag"),
        ("<div class=cookie>Open</div><footer>Call 555</footer>", "Open\n\nCall 555"),
        ("<nav><a href=/a>Only a menu</a></nav>", "Only a menu"),
        ("<body>a</body></html><p>after the end", "a\n\nafter the end"),
    ],
)
def test_a_short_page_loses_nothing(html, expected):
    assert main_text(html) == expected


def test_an_article_sent_once_for_each_screen_size_is_read_once():
    body = f"<div class=text>{paragraphs('Part', 8)}</div>"
    assert main_text(article(body + body)).count("Part3") == 1


def test_text_in_another_script_is_found():
    lines = [
        f"港の委員会は火曜日に第{n}回の会合を開き、冬の浚渫計画を決めた。" * 4 for n in range(9)
    ]
    text = main_text(article("".join(f"<p>{line}</p>" for line in lines)))
    assert text == "\n\n".join(["# Harbour news", *lines])


def test_links_honour_base_and_the_others_stay_in_the_margins():
    body = paragraphs("A", 6) + "<p>See the <a href='notes'>notes</a> for every port.</p>"
    page = article(body + paragraphs("B", 2), "<base href='/archive/'>")
    content = content_of(page)
    assert "[notes](https://example.org/archive/notes)" in write(content.blocks, links=True)
    assert " | [Sport](https://example.org/sport)" in write(content.margins, links=True)


@pytest.mark.parametrize(
    "rewrite",
    [
        lambda html: html.replace("\n", "\r\n"),
        lambda html: html.replace("\n", "\r"),
        lambda html: re.sub(r"</?\w+| class=", lambda tag: tag[0].upper(), html),
        lambda html: '<?xml version="1.0" encoding="ISO-8859-1"?>\n' + html,
        lambda html: "\ufeff" + html,
        lambda html: html.replace("<head>", "<head><meta charset=shift_jis>"),
    ],
)
def test_the_form_of_the_source_changes_nothing(rewrite):
    page = article(paragraphs("Café", 8) + "<pre>a\n  b</pre>")
    assert content_of(rewrite(page)) == content_of(page)


def test_threads_give_the_same_content():
    pages = [article(paragraphs(f"P{number}x", 7)) for number in range(12)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda page: content_of(page), pages))
    assert together == [content_of(page) for page in pages]


def test_comments_under_a_short_question_are_the_content():
    replies = "".join(f"<div class=comment>{paragraphs(f'Reply{n}x', 1)}</div>" for n in range(12))
    question = "<article><h1>When to dredge?</h1><p>Our berth is silting up.</p></article>"
    text = main_text(site(f"{question}<section id=comments>{replies}</section>"))
    assert text.startswith("# When to dredge?\n\nOur berth is silting up.")
    assert text.count("Reply") == 12


def test_the_parsed_tree_is_left_as_it_was():
    root = parse(article(paragraphs("Part", 8) + "<p hidden>x<math><mi>y</mi></math></p>"))
    before = root.html
    assert extract(root, URL) == extract(root, URL)
    assert root.html == before


INGREDIENTS = ["400 g flour", "2 eggs", "½ tsp salt", "butter, for the tin", "1 lemon"]


@pytest.mark.parametrize(
    "form",
    [
        "<ul class=x><li class=y>{}</li></ul>|</li><li class=y>",
        "<table><tr><td><td>{}</table>|<tr><td><td>",
        "<div class=a><div class=b>{}</div></div>|</div><div class=b>",
    ],
)
def test_a_recipe_keeps_every_ingredient(form):
    outer, between = form.split("|")
    card = f"<h2>Ingredients</h2>{outer.format(between.join(INGREDIENTS))}<h2>Method</h2>"
    text = main_text(article(paragraphs("A", 9) + card + paragraphs("B", 3)))
    assert re.findall("|".join(INGREDIENTS), text) == INGREDIENTS


def test_structured_data_stands_in_only_for_what_the_page_does_not_show():
    steps = [{"itemListElement": [{"text": "Mix it all."}, {"text": "Bake it."}]}]
    recipe = {"@type": "Recipe", "recipeIngredient": INGREDIENTS, "recipeInstructions": steps}
    data = f"<script type=application/ld+json>{json.dumps(recipe)}</script>"
    shown = "".join(f"<div class=widget>{line}</div>" for line in INGREDIENTS)
    text = main_text(article(paragraphs("A", 9), data).replace("<footer>", f"{shown}<footer>"))
    assert re.findall("|".join(INGREDIENTS), text) == INGREDIENTS
    assert text.endswith("Steps (from the page's structured data)\n\n1. Mix it all.\n2. Bake it.")


def test_an_article_that_is_for_sale_is_not_read_from_structured_data():
    def read(**stated):
        story = json.dumps({"@type": "NewsArticle", "articleBody": sentences("Paid"), **stated})
        return main_text(f"<script type=application/ld+json>{story}</script><h1>Harbour</h1>")

    assert sentences("Paid") in read()
    assert read(isAccessibleForFree=False) == "# Harbour"


@pytest.mark.parametrize("price", ["<b>89,90 zł</b>", "<span class=productPrice>89,90</span>"])
def test_a_product_keeps_its_price(price):
    buying = f"<form><div>{price}</div><button>Add to basket</button></form>"
    assert "89,90" in main_text(site(f"<div><h1>Lantern</h1>{buying}</div>{paragraphs('A', 9)}"))


def test_a_list_of_links_that_the_text_introduces_stays():
    links = "".join(f"<li><a href=/{name}>{name}</a>" for name in ("Holm", "Brest", "Cork"))
    ending = (
        f"<p>The ferry calls at these ports:</p><div class=links><ul class=menu>{links}</ul></div>"
    )
    assert main_text(article(paragraphs("A", 8) + ending)).endswith("- Holm\n- Brest\n- Cork")


def test_without_links_the_text_is_the_same_and_no_link_is_marked():
    html = article(paragraphs("A", 4) + "<p>See <a href=/tides>the tide table</a> first.</p>")
    full, lean = content_of(html), content_of(html, links=False)
    assert write(lean.blocks + lean.margins, links=True) == write(full.blocks + full.margins)
    assert "[Sport](https://example.org/sport) | " in write(full.margins, links=True)


def test_the_footnotes_of_the_text_stay_wherever_they_stand():
    text = f"<article>{paragraphs('A', 6)}<p>Mud<sup><a href=#fn1>1</a></sup></p></article>"
    note = "<div class=related><div id=fn1><a href=/a>See</a> <a href=/b>also</a></div></div>"
    assert "Footnote 1: See also" in main_text(site(text + note))


def test_a_manual_keeps_the_entries_that_the_trees_doubt():
    def entries(mark, count):
        return "".join(f"<dt>--{mark}{n}<dd>{sentences(f'{mark}{n}', 1)}" for n in range(count))

    lists = (entries("ebb", 10), entries("flood", 15))
    html = "".join(f"<section class=part><dl class=options>{one}</dl></section>" for one in lists)
    page = Measures(lay_out(visible_tree(parse(html))))
    assert choose(page, np.where(page.place < 20, 0.99, 0.001), Stated()).all()


def test_a_struck_price_in_the_margins_is_not_flattened_with_the_menus():
    tiles = "".join(f"<div><a href=/{n}>Oar {n} <del>$40</del> $30</a></div>" for n in range(4))
    html = article(paragraphs("A", 8)).replace("<h3>Most read</h3>", f"<div>{tiles}</div>")
    assert "Oar 2 ~~$40~~ $30" in write(content_of(html, links=False).margins)
