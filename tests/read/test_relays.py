"""The readers' replies here are synthetic, in the shapes that their docs describe."""

import pytest

from tests.harness.web import Page, article, as_json, prose

URL = "https://example.org/story"
STORY = "The pier [reopens](https://example.org/pier) in May."
JINA = Page(f"Title: Story\n\nURL Source: {URL}\n\nMarkdown Content:\n{STORY}", "text/plain")


@pytest.fixture
def start_walled(web, start, tmp_path):
    web.routes["example.org"] = web.routes["ada.medium.com"] = Page("No.", status=403)
    return lambda **settings: start(LOOKUP_BROWSER_PATH=str(tmp_path / "missing"), **settings)


def test_no_reader_is_asked_unless_it_is_named(web, start_walled):
    start_walled(TAVILY_API_KEY="tavily-key", OLLAMA_API_KEY="ollama-key").error(
        "read_url", url=URL
    )
    assert set(web.lookups) == {"example.org"}


@pytest.mark.parametrize(
    ("reader", "name", "route", "reply", "authorization"),
    [
        ("jina", "Jina Reader", f"r.jina.ai/{URL}", JINA, None),
        (
            "tavily",
            "Tavily",
            "api.tavily.com/extract",
            as_json({"results": [{"raw_content": STORY}]}),
            None,
        ),
        (
            "ollama",
            "Ollama",
            "ollama.com/api/web_fetch",
            as_json({"title": None, "content": STORY}),
            "Bearer ollama-key",
        ),
    ],
)
def test_the_reply_says_who_read_the_page(
    web, start_walled, reader, name, route, reply, authorization
):
    web.routes[route] = reply
    text = start_walled(LOOKUP_READERS=reader, OLLAMA_API_KEY="ollama-key").text(
        "read_url", url=URL
    )
    assert f"Read by {name}, a third party" in text
    assert text.endswith("The pier reopens in May.")
    assert web.requests[-1].headers["Authorization"] == authorization


def test_scribe_is_for_medium_only(web, start_walled):
    web.routes["scribe.rip/tides-1a2b"] = article("Tides", prose())
    host = start_walled(LOOKUP_READERS="scribe")
    host.error("read_url", url=URL)
    assert not web.seen("scribe.rip")
    assert "Read by scribe.rip" in host.text("read_url", url="ada.medium.com/tides-1a2b?source=x")


def test_a_reader_that_met_the_wall_too_is_no_success(web, start_walled):
    warning = "Warning: Target URL returned error 403\n\nMarkdown Content:\nNo."
    web.routes["r.jina.ai"] = Page(warning, "text/plain")
    web.routes["api.tavily.com"] = as_json({"results": [{"raw_content": "Verify you are human."}]})
    text = start_walled(LOOKUP_READERS="jina,tavily,ollama").error("read_url", url=URL)
    assert "403" in text
    assert "Jina Reader (it got no content either), Tavily (it got no content either)" in text
    assert "OLLAMA_API_KEY is not set" in text


def test_readers_learn_of_no_private_address_password_or_page_that_we_could_read(web, start_walled):
    web.canary.page = Page("No.", status=403)
    web.routes["example.org/gone"] = Page(status=404)
    web.routes["example.org/fine"] = article("Fine", prose())
    host = start_walled(LOOKUP_READERS="jina", LOOKUP_ALLOW_PRIVATE_URLS="true")
    for url in (web.canary.url, "https://ada:secret@example.org/", "example.org/gone"):
        host.error("read_url", url=url)
    host.text("read_url", url="example.org/fine")
    assert "r.jina.ai" not in web.lookups
