import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from browser_lookup.extract import extract, extract_tree, parse
from tests.extract.pages import URL, article, paragraphs, sentences, site


def test_an_article_loses_its_clutter_to_the_remainder():
    content = extract(article(paragraphs("Part", 8)), URL)
    expected = ["# Harbour news", *(sentences(f"Part{number}") for number in range(8))]
    assert content.markdown == "\n\n".join(expected)
    assert "All rights reserved. Our office opens at 08:30." in content.remainder.split("\n\n")
    assert "Part0" not in content.remainder


def test_short_lines_lists_code_and_tables_among_the_text_all_stay():
    details = """<h2>Share</h2><p>No.</p><ul><li><a href=/a>Anchors</a><li>Buoys</ul><pre>x=1</pre>
    <table><tr><th>Port<th>Depth<tr><td><a href=/b>Brest</a><td>7</table>"""
    ending = "<h2>Limits</h2><p>At most 3.</p>"
    text = extract(
        article(paragraphs("A", 5) + details + paragraphs("B", 5) + ending), URL
    ).markdown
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
    text = extract(site(f"<h1>When to dredge?</h1><div class=thread>{posts}</div>"), URL).markdown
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
    text = extract(site(f"<h1>Lanterns</h1><div class=grid>{tiles}</div>"), URL).markdown
    assert all(f"model {n}\n\n${n}9.00" in text for n in range(1, 61))
    assert "cookies" not in text


def test_a_page_that_is_only_links_gives_them_all():
    items = "".join(f"<li><a href='r{n}.zip'>release-{n}.zip</a>" for n in range(300))
    text = extract(f"<h1>Index of /files</h1><ul>{items}</ul>", URL).markdown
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
    assert extract(html, URL).markdown == expected


def test_an_article_sent_once_for_each_screen_size_is_read_once():
    body = f"<div class=text>{paragraphs('Part', 8)}</div>"
    assert extract(article(body + body), URL).markdown.count("Part3") == 1


def test_text_in_another_script_is_found():
    lines = [
        f"港の委員会は火曜日に第{n}回の会合を開き、冬の浚渫計画を決めた。" * 4 for n in range(9)
    ]
    text = extract(article("".join(f"<p>{line}</p>" for line in lines)), URL).markdown
    assert text == "\n\n".join(["# Harbour news", *lines])


def test_links_honour_base_and_the_others_follow_the_content():
    body = paragraphs("A", 6) + "<p>See the <a href='notes'>notes</a> for every port.</p>"
    page = article(body + paragraphs("B", 2), "<base href='/archive/'>")
    content, others = extract(page, URL, links=True).markdown.split("## Other links on this page")
    assert "[notes](https://example.org/archive/notes)" in content
    assert "- [Sport](https://example.org/sport)" in others
    assert "notes" not in others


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
    assert extract(rewrite(page), URL) == extract(page, URL)


def test_threads_and_a_parsed_tree_give_the_same_content():
    pages = [article(paragraphs(f"P{number}x", 7)) for number in range(12)]
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(lambda page: extract_tree(parse(page), URL), pages))
    assert together == [extract(page, URL) for page in pages]


def test_comments_under_a_short_question_are_the_content():
    replies = "".join(f"<div class=comment>{paragraphs(f'Reply{n}x', 1)}</div>" for n in range(12))
    question = "<article><h1>When to dredge?</h1><p>Our berth is silting up.</p></article>"
    text = extract(site(f"{question}<section id=comments>{replies}</section>"), URL).markdown
    assert text.startswith("# When to dredge?\n\nOur berth is silting up.")
    assert text.count("Reply") == 12
