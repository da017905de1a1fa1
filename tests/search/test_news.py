import re
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime

import pytest

from browser_lookup.search.editions import news_edition, query_language
from browser_lookup.search.results import SearchResult
from browser_lookup.search.stories import newest_first_once
from browser_lookup.settings import Settings
from tests.harness.web import Page, as_json
from tests.search.serving import bing_news_feed, feed, serve_searxng, yahoo_page

NOW = datetime.now(UTC).replace(second=30)


def story(title, hours):
    published = None if hours is None else NOW - timedelta(hours=hours)
    return (f"https://news.example/{hours}?a=1&b=2", title, "Boats are in port.", published)


def headlines(text):
    return re.findall(r"^\[\d+\] (.*) \(", text, re.MULTILINE)


def test_news_is_dated_newest_first_and_filtered_on_our_side(web, start):
    web.routes["www.bing.com/news/search"] = bing_news_feed(
        story("Ferry strike begins", 90),
        story("Ferry strike looms", 400),
        story("Ferry strike ends", 2),
        story("Ferry Strike Ends!", 3),
        story("Ferry strike explained", None),
    )
    host = start(LOOKUP_TIMEZONE="Asia/Seoul")

    text = host.text("news_search", query="ferry strike", recency="7d")

    assert headlines(text) == ["Ferry strike ends", "Ferry strike begins"]
    assert web.requests[0].params["qft"] == 'interval="8"'
    local = NOW + timedelta(hours=9 - 2)
    assert (
        f"(Harbour Post, published {local:%Y-%m-%d %H:%M})\nhttps://news.example/2?a=1&b=2" in text
    )
    assert "[4] Ferry strike explained (Harbour Post, undated)" in host.text(
        "news_search", query="ferry strike"
    )


def test_a_newer_stray_does_not_lead_the_list(web, start):
    titles = ["Soup of the week", "Ferry strike ends", "Ferry fares rise", "New ferry named"]
    web.routes["www.bing.com"] = bing_news_feed(*map(story, titles, range(4)))

    assert headlines(start().text("news_search", query="ferry")) == titles[1:]


def test_only_old_news_is_said_to_be_so(web, start):
    web.routes["www.bing.com"] = bing_news_feed(story("Ferry strike looms", 400))

    text = start().text("news_search", query="ferry strike", recency="day", provider="bing-news")

    assert "from before the past day are left out" in text
    assert "No results." in text


def test_google_news_is_the_fallback_and_names_the_publisher(web, start):
    def item(publisher, site):
        return (
            f"<item><title>여객선 파업 {publisher[0]} - {publisher}</title>"
            f"<link>https://news.google.com/rss/articles/{site[:2]}</link>"
            f"<pubDate>{format_datetime(NOW)}</pubDate>"
            f'<source url="https://www.{site}">{publisher}</source></item>'
        )

    web.routes["www.bing.com"] = Page("<!doctype html><title>Bing</title><p>Not a feed")
    web.routes["news.google.com"] = feed(
        item("항구일보", "port.example") + item("딴곳", "b.example")
    )

    text = start().text("news_search", query="여객선 파업", recency="week", domain="port.example")

    assert text.startswith("Searched google-news")
    assert "[1] 여객선 파업 항 (항구일보, published" in text
    assert "cite the publisher" in text
    assert "[2]" not in text
    assert web.seen("www.bing.com")[0].params["setmkt"] == "ko-KR"
    assert web.seen("news.google.com")[0].params == {
        "q": "여객선 파업 site:port.example when:7d",
        "hl": "ko",
        "gl": "KR",
        "ceid": "KR:ko",
    }


def test_duckduckgo_news_uses_the_main_pages_token(web, start):
    row = {"title": "Ferry strike", "url": "https://news.example/", "excerpt": "<b>Ferry</b> off"}
    web.routes["duckduckgo.com/"] = Page('<script>vqd="4-123456"</script>')
    web.routes["duckduckgo.com/news.js"] = as_json(
        {"results": [row | {"source": "Post", "date": int(NOW.timestamp())}]}
    )

    text = start(LOOKUP_PROVIDERS="duckduckgo").text("news_search", query="ferry", recency="day")

    assert "Ferry strike (Post, published" in text
    assert {"vqd": "4-123456", "df": "d", "l": "us-en"}.items() <= web.requests[1].params.items()


def test_configured_providers_are_asked_first_in_their_news_mode(web, start):
    searxng = serve_searxng(web)
    row = {"url": "https://news.example/", "title": "Ferry strike"}
    web.routes["api.search.brave.com/res/v1/news/search"] = as_json({"results": []})
    web.routes["api.exa.ai"] = as_json({"results": []})
    web.routes["api.tavily.com"] = as_json(
        {"results": [row | {"published_date": format_datetime(NOW, usegmt=True)}]}
    )
    keys = dict.fromkeys(("BRAVE_API_KEY", "EXA_API_KEY", "TAVILY_API_KEY"), "some-key")

    text = start(**searxng, **keys).text("news_search", query="ferry", recency="day")

    assert text.startswith("Searched tavily")
    to_searxng, to_brave, to_exa, to_tavily = web.requests
    assert to_searxng.params["categories"] == "news"
    assert to_brave.path == "/res/v1/news/search"
    assert to_exa.json()["category"] == to_tavily.json()["topic"] == "news"


def test_a_provider_without_news_says_so(web, start):
    web.routes["search.yahoo.com"] = yahoo_page(("https://a.example/", "Ferry", "2 days ago · Off"))

    text = start(LOOKUP_PROVIDERS="yahoo").text("news_search", query="ferry")

    assert "yahoo has no news search" in text
    assert "published" in text


@pytest.mark.parametrize(
    ("newer", "older", "hours", "is_same"),
    [
        (
            "Council approves new harbour bridge",
            "Council Approves the New Harbour Bridge",
            30,
            True,
        ),
        (
            "Council approves new harbour bridge plan",
            "Council approves harbour bridge plan",
            2,
            True,
        ),
        ("Council approves harbour bridge | Post", "Council approves harbour bridge", 2, True),
        ("Council approves new harbour bridge", "Council rejects new harbour bridge", 2, False),
        ("Council will not build harbour bridge", "Council will build harbour bridge", 2, False),
        ("Council can't build harbour bridge", "Council can build harbour bridge", 2, False),
        ("Harbour fire: 3 hurt", "Harbour fire: 12 hurt", 2, False),
    ],
)
def test_the_same_story_appears_once(newer, older, hours, is_same):
    items = [SearchResult(*story(older, hours)), SearchResult(*story(newer, 0))]

    titles = [item.title for item in newest_first_once(items)]

    assert titles == ([newer] if is_same else [newer, older])


@pytest.mark.parametrize(
    ("query", "region", "edition", "language"),
    [
        ("ferry strike", "", "en-US", "en"),
        ("Erdoğan visits São Paulo", "", "en-US", "en"),
        ("東京のニュース", "", "ja-JP", "ja"),
        ("北京新闻", "", "zh-CN", "zh"),
        ("台灣新聞", "", "zh-TW", "zh"),
        ("новини Києва", "", "uk-UA", "uk"),
        ("wer hat die Wahl gewonnen", "", "de-DE", "de"),
        ("grève des trains", "", "fr-FR", "fr"),
        ("여객선 파업", "GB", "en-GB", "ko"),
        ("ferry strike", "KR", "ko-KR", "en"),
        ("Bundestag", "AT", "de-AT", "de"),
    ],
)
def test_editions(query, region, edition, language):
    settings = Settings.from_environment({"LOOKUP_REGION": region})

    assert news_edition(query, settings).tag == edition
    assert query_language(query, settings) == language
