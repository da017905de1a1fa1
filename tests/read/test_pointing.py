"""read_url goes where it was pointed, and says where to go next."""

import re

import pytest

from browser_lookup.passages.overview import asks_for_overview
from browser_lookup.tools.pointing import spellings
from tests.harness.web import Page, article, prose
from tests.search.serving import serve_searxng

GUIDE = article(
    "Guide",
    "".join(
        f"<h2 id=s{n}>Pier {n}</h2><p>Pier {n} was rebuilt in {1900 + n} by the town.</p>"
        + prose(f"topic{n}", 8)
        for n in range(12)
    ),
)


def body(reply):
    return reply.partition("\n\n")[2]


@pytest.mark.parametrize("fragment", ["s7", "S7", "pier-7", "Pier%207"])
def test_a_fragment_is_where_the_reply_starts(host, publish, fragment):
    assert body(host.text("read_url", url=f"{publish(GUIDE)}#{fragment}")).startswith("## Pier 7")


def test_a_fragment_that_names_nothing_is_owned_up_to(host, publish):
    assert "Found no #gone, so this starts" in host.text("read_url", url=f"{publish(GUIDE)}#gone")


def test_a_page_of_a_document_without_pages_is_its_part(host, publish):
    url = publish(GUIDE)
    offset = re.search(r"offset=(\d+)", host.text("read_url", url=url))[1]
    second = host.text("read_url", url=url, offset=offset)
    assert body(host.text("read_url", url=url, page=2)) == body(second)
    assert "Found no page 99" in host.text("read_url", url=url, page="99")


def test_arguments_by_other_names(host, publish):
    assert "in 1911" in host.text("read_url", page=publish(GUIDE), question="pier 11")


@pytest.mark.parametrize(
    ("written", "tried"),
    [
        ("https://a.org/x).", ["https://a.org/x"]),
        ("(https://a.org/x_(y)),", ["https://a.org/x_(y)"]),
        ("“https://a.org/x”。", ["https://a.org/x"]),
        ("a.org.", ["a.org"]),
        ("https://a.org/Help!", ["https://a.org/Help!", "https://a.org/Help"]),
        ("[A](https://a.org/x).", ["[A](https://a.org/x)"]),
        ("http://[::1]", ["http://[::1]"]),
    ],
)
def test_punctuation_after_a_url(written, tried):
    assert spellings(written) == tried


def test_a_last_point_goes_when_there_is_no_such_page(web, start):
    web.routes["a.org/x"] = GUIDE
    assert "Pier 0" in start().text("read_url", url="https://a.org/x.")


@pytest.mark.parametrize("tool", ["search_and_fetch", "web_search"])
def test_a_number_is_a_source_of_the_last_search(web, start, tool):
    web.routes["a.org"] = GUIDE
    host = start(
        LOOKUP_PROVIDERS="searxng", **serve_searxng(web, ("https://a.org/", "Piers", "Pier"))
    )
    assert "listed no source 1" in host.error("read_url", url="1")
    host.text(tool, query="pier")
    assert "https://a.org/" in host.text("read_url", url=1)
    assert "https://a.org/" in host.text("read_url", url="[1]")
    assert "listed no source 2" in host.error("read_url", url="2")


def test_the_next_best_can_be_read_by_its_offset_even_with_the_query(host, publish):
    asked = {"url": publish(GUIDE), "query": "pier rebuilt", "max_chars": 800}
    name, offset = re.search(r"by offset: (.*?) \((\d+)\)", host.text("read_url", **asked)).groups()
    assert body(host.text("read_url", offset=offset, **asked)).startswith(f"## {name}\n")


def test_excerpts_from_many_equal_matches_say_that_they_may_miss(host, publish):
    quays = "".join(f"<h2>Quay {n}</h2><p>Boat {n} moors here.</p>" for n in range(150))
    url = publish(article("Quays", quays))
    assert "may miss the answer" in host.text("read_url", url=url, query="boat", max_chars=600)
    assert "may miss" not in host.text("read_url", url=url, query="boat 77", max_chars=600)


def test_a_weak_match_says_so_and_gives_the_outline(host, publish):
    reply = host.text("read_url", url=publish(GUIDE), query="town volcano insurance premiums")
    assert "Weak match" in reply
    assert "Outline, with offsets" in reply
    assert "Weak match" not in host.text("read_url", url=publish(GUIDE), query="pier 3 rebuilt")
    assert "in English" not in host.text("read_url", url=publish(GUIDE), query="pier with volcano")


@pytest.mark.parametrize(
    "query", ["부두는 언제 재건되었나", "¿Cuándo se reconstruyó el pier?", "muelle"]
)
def test_a_query_in_another_language_is_told_the_pages(host, publish, query):
    assert "The page is in English." in host.text("read_url", url=publish(GUIDE), query=query)


@pytest.mark.parametrize(
    ("query", "asks"),
    [
        ("Summary", True),
        ("please summarise this PDF", True),
        ("what is this article about?", True),
        ("TL;DR", True),
        ("요약해줘", True),
        ("summary statistics", False),
        ("overview of pricing", False),
    ],
)
def test_what_asks_for_an_overview(query, asks):
    assert asks_for_overview(query) is asks


def test_an_overview_has_each_sections_lead_or_an_even_sample(host, publish):
    url = publish(GUIDE)
    assert (
        len(re.findall(r"## Pier \d+\n\nPier", host.text("read_url", url=url, query="summary")))
        == 12
    )
    small = host.text("read_url", url=url, query="summary", max_chars=500)
    assert all(f"## Pier {n}\n" in small for n in (0, 5, 11))
    assert re.search(r"with \d of its 1\d sections", small)


def test_an_overview_of_text_without_headings_spans_it(host, publish):
    text = "".join(f"On day {n} the ship made good way to the north.\n\n" for n in range(999))
    reply = host.text("read_url", url=publish(Page(text, "text/plain")), query="summary")
    days = list(map(int, re.findall(r"day (\d+)", reply)))
    assert days[0] == 0
    assert days[-1] > 990
    assert any(400 < day < 600 for day in days)
