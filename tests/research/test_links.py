import pytest
from hypothesis import given
from hypothesis import strategies as st

from browser_lookup.research.links import links_in
from tests.harness.web import article, prose
from tests.search.serving import serve_searxng

FARE = "The ferry fare to Skarvik is 48 crowns."


@pytest.fixture
def host(web, start):
    web.routes["a.org/fares"] = article("Fares", f"{prose('quay', 40)}<p>{FARE}</p>{prose()}")
    web.routes["b.org/fares"] = article(
        "Prices", f"{prose('pier', 40)}<p>The fare is 52 crowns.</p>"
    )
    web.routes["help.org"] = article(
        "Help", f"<p>Start the server to fix ECONNREFUSED.</p>{prose()}"
    )
    row = ("https://help.org/", "Fix ECONNREFUSED", "How to fix the connect error.")
    return start(**serve_searxng(web, row), LOOKUP_PROVIDERS="searxng")


@pytest.mark.parametrize(
    ("question", "urls"),
    [
        ("what does https://a.org/x?y=1 say", ["https://a.org/x?y=1"]),
        ("see [the docs](https://a.org/x_(y)) on fares", ["https://a.org/x_(y)"]),
        ("fares on WWW.a.org and docs.b.org/fares", ["WWW.a.org", "docs.b.org/fares"]),
        ("总结https://a.org/x。谢谢", ["https://a.org/x"]),
        ("is booking.com safe", []),
        ("next.js/react routing", []),
        ("http:// vs https:// inurl:a.org/x me@a.org/x", []),
    ],
)
def test_what_counts_as_a_url(question, urls):
    assert list(links_in(question).urls) == urls


@given(
    st.lists(st.sampled_from(["https://a.org/s", "[x](", ")", " ", "b.org/"]) | st.text(max_size=3))
)
def test_every_url_is_taken_from_the_question(parts):
    question = "".join(parts)
    assert all(url in question for url in links_in(question).urls)


@pytest.mark.parametrize("tool", ["search_and_fetch", "research"])
def test_a_url_in_the_question_is_read_and_not_searched(web, host, tool):
    assert FARE in host.text(tool, query="What is the fare to Skarvik on https://a.org/fares?")
    assert not web.seen("127.0.0.1")


def test_a_url_without_a_subject_gives_the_overview(host):
    overview = host.text("read_url", url="https://a.org/fares", query="summary", max_chars=900)
    for question in ("summarize https://a.org/fares", "a.org/fares", "read https://a.org/fares"):
        assert (
            host.text("search_and_fetch", query=question, max_chars=900)[-300:] == overview[-300:]
        )


def test_several_urls_share_the_reply(host):
    question = "fare on https://a.org/fares, https://b.org/fares and https://c.org/fares"
    text = host.text("search_and_fetch", query=question, max_chars=1500)
    assert all(part in text for part in ("48 crowns", "52 crowns", "c.org could not be read"))
    assert len(text) <= 1500


def test_an_unreadable_url_fails_unless_the_rest_is_a_question(web, host):
    assert "404" in host.error("search_and_fetch", query="summarize https://c.org/gone")
    question = f"how to fix connect ECONNREFUSED {web.canary.url}?token=hunter2"
    text = host.text("search_and_fetch", query=question)
    assert "could not be read" in text
    assert "Start the server" in text
    assert [sent.params["q"] for sent in web.seen("127.0.0.1")] == [
        "how to fix connect ECONNREFUSED"
    ]
    assert not web.canary.hits
