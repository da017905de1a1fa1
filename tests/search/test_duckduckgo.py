import shlex
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime
from itertools import pairwise

import pytest

from browser_lookup.browser.finder import find_browser
from browser_lookup.search.providers.duckduckgo import query_text, region_code
from browser_lookup.search.query import SearchQuery
from browser_lookup.settings import Settings
from tests.harness.web import Page
from tests.search.serving import (
    CHALLENGE,
    challenge_duckduckgo,
    duckduckgo_page,
    duckduckgo_row,
    serve_duckduckgo,
)

TIDES = ("https://tides.example/today", "Tide tables", "High tide is at noon.")
LITE_PAGE = """<table>
<tr class="result-sponsored"><td><a class='result-link' href="https://ads.example/">Buy tides</a>
  (<a class="result-link" href="https://duckduckgo.com/help">more info</a>)</td></tr>
<tr class="result-sponsored"><td class='result-snippet'>Cheap tides</td></tr>
<tr><td><a class='result-link' href="https://bare.example/">Tides, no snippet</a></td></tr>
<tr><td><a class='result-link' href="https://full.example/">Tides &amp; more</a></td></tr>
<tr><td class='result-snippet'> The <b>tide</b> turns. </td></tr>
<tr><td><span class='timestamp'>2025-10-15T00:00:00.0000000</span></td></tr>
<tr><td><a class='result-link' href="http://www.google.com/search?q=tides">EOF</a></td></tr>
</table>"""


def test_results_are_unwrapped_once_and_ads_and_repeats_dropped(web, start):
    rows = [
        duckduckgo_row("https://shop.example/", "Tide watches", "Sale", kind="result--ad"),
        duckduckgo_row("https://duckduckgo.com/y.js?ad_domain=a", "Tide soap", "Sale"),
        duckduckgo_row(
            "https://a.example/100%25?q=a%26b",
            "Tides <at> sea",
            "A captcha anomaly in the tide.",
            datetime(2026, 7, 17, tzinfo=UTC),
        ),
        duckduckgo_row("http://www.a.example/100%25/?q=a%26b&utm_source=x", "Tides again", ""),
        duckduckgo_row("javascript:alert(1)", "Tide script", ""),
    ]
    web.routes["html.duckduckgo.com"] = Page("".join(rows))

    text = start(LOOKUP_TIMEZONE="America/Los_Angeles").text("web_search", query="tides")

    header, _, content = text.partition("\n\n")
    assert header.startswith("Searched duckduckgo, ")
    assert content == (
        "[1] Tides <at> sea (published 2026-07-17)\n"
        "https://a.example/100%25?q=a%26b\n"
        "A captcha anomaly in the tide."
    )


def test_filters_and_region_are_sent_in_a_plain_request(web, start):
    serve_duckduckgo(web, TIDES)
    host = start(LOOKUP_REGION="ko-KR")

    host.text("web_search", query="tides", recency="Week", domain="https://www.Tides.example/")

    [sent] = web.requests
    assert (sent.method, sent.headers["Accept"]) == ("GET", "text/html")
    assert sent.headers["User-Agent"].startswith("browser-lookup/")
    assert not [name for name in sent.headers if name.lower().startswith(("sec-", "referer"))]
    assert sent.params == {"q": "tides site:tides.example", "kl": "kr-kr", "df": "w"}


def test_lite_answers_when_html_is_down(web, start):
    web.routes["html.duckduckgo.com"] = Page(status=502)
    web.routes["lite.duckduckgo.com"] = Page(LITE_PAGE)

    text = start(LOOKUP_PROVIDERS="duckduckgo").text("web_search", query="tides")

    assert text.partition("\n\n")[2] == (
        "[1] Tides, no snippet\nhttps://bare.example/\n\n"
        "[2] Tides & more (published 2025-10-15)\nhttps://full.example/\nThe tide turns."
    )


@pytest.mark.skipif(sys.platform == "win32", reason="starts the browser through a shell script")
def test_chromium_answers_when_plain_requests_get_no_result_list(web, start, tmp_path):
    # Chromium keeps its own certificate store, which does not hold the tests' authority.
    browser = shlex.quote(str(find_browser(Settings.from_environment({}))))
    launcher = tmp_path / "chromium"
    launcher.write_text(f'#!/bin/sh\nexec "{browser}" --ignore-certificate-errors "$@"\n')
    launcher.chmod(0o700)
    page, notice = duckduckgo_page(TIDES), Page("<p>Please use a browser.</p>")
    web.routes["html.duckduckgo.com"] = lambda sent: (
        page if "Chrome" in sent.headers["User-Agent"] else notice
    )

    text = start(LOOKUP_BROWSER_PATH=str(launcher)).text("web_search", query="tides", recency="day")

    assert text.startswith("Searched chromium, ")
    assert TIDES[0] in text
    assert web.seen("html.duckduckgo.com")[1].params["df"] == "d"


def test_a_redirect_does_not_take_the_query_elsewhere(web, start):
    web.routes["html.duckduckgo.com"] = Page(
        status=303, headers={"Location": "https://other.example/?q=tides"}
    )

    assert "No results." in start(LOOKUP_PROVIDERS="duckduckgo").text("web_search", query="tides")
    assert not web.seen("other.example")


def test_no_results_is_an_answer(web, start):
    serve_duckduckgo(web)

    assert "No results." in start(LOOKUP_PROVIDERS="duckduckgo").text("web_search", query="qzxv")
    assert not web.seen("lite.duckduckgo.com")


@pytest.mark.parametrize(
    ("page", "cause"),
    [
        (Page(CHALLENGE.body), "bot challenge"),
        (Page("", status=202), "bot challenge"),
        (Page("Forbidden", status=403), "blocked with HTTP 403"),
        (Page("<h1>We have a new look</h1>"), "unknown form"),
    ],
)
def test_a_refusal_or_unknown_page_is_not_an_empty_result(web, start, page, cause):
    web.routes["html.duckduckgo.com"] = page
    web.dns["lite.duckduckgo.com"] = []

    text = start(LOOKUP_PROVIDERS="duckduckgo").error("web_search", query="tides")

    assert cause in text
    assert "No results" not in text


def test_queries_sent_together_are_spaced_out(web, start):
    arrivals = []
    page = duckduckgo_page(TIDES)
    web.routes["html.duckduckgo.com"] = lambda _: arrivals.append(time.monotonic()) or page
    host = start(LOOKUP_PROVIDERS="duckduckgo")

    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda n: host.text("web_search", query=f"tide {n}"), range(3)))

    # The first request also pays for the connection, so only the later gap is exact.
    assert [later - earlier for earlier, later in pairwise(arrivals)][1] > 0.5


def test_queued_queries_are_not_sent_after_a_challenge(web, start):
    challenge_duckduckgo(web)
    host = start(LOOKUP_PROVIDERS="duckduckgo")

    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda n: host.error("web_search", query=f"tide {n}"), range(4)))

    assert [sent.host for sent in web.requests] == ["html.duckduckgo.com"]


def test_no_browser_starts_when_the_host_is_unreachable(web, start):
    web.dns |= {"html.duckduckgo.com": [], "lite.duckduckgo.com": []}
    host = start(LOOKUP_PROVIDERS="duckduckgo,chromium")

    assert "chromium" not in host.error("web_search", query="tides")
    assert not host.app.chromium.running


@pytest.mark.parametrize(
    ("text", "sent"),
    [("css !important", "css '!important'"), ("tides g!", "tides g"), ("\\n sed", "'\\n' sed")],
)
def test_words_that_would_redirect_are_disarmed(text, sent):
    assert query_text(SearchQuery(text)) == sent


def test_a_long_query_keeps_its_site_filter():
    sent = query_text(SearchQuery("tide " * 300, domain="a.example"))

    assert len(sent) <= 499
    assert sent.endswith(" site:a.example")


@pytest.mark.parametrize(
    ("country", "language", "code"),
    [("GB", "en", "uk-en"), ("CA", "fr", "ca-fr"), ("TW", "zh", "tw-tzh"), ("KE", "sw", "wt-wt")],
)
def test_region_codes(country, language, code):
    assert region_code(country, language) == code
