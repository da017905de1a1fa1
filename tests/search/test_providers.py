"""Each service's request and reply. The replies are synthetic, in the services' own shapes."""

import json
import time
from datetime import UTC, datetime, timedelta

import pytest

from browser_lookup.search.providers.searxng import SearxngState, searxng_state
from tests.harness.web import Page, as_json, redirect
from tests.search.serving import (
    keenable_reply,
    searxng_reply,
    serve_duckduckgo,
    serve_searxng,
    yahoo_page,
)

KEY = "k3y-that-must-stay-hidden"
URL = "https://tides.example/today"
TIDES = (URL, "Tide tables", "High tide is at noon.")
YESTERDAY = datetime.now(UTC) - timedelta(days=1)
FILTERED = {"query": "tides", "recency": "month", "domain": "tides.example"}
HOSTS = {
    "brave": "api.search.brave.com",
    "exa": "api.exa.ai",
    "tavily": "api.tavily.com",
    "ollama": "ollama.com",
    "keenable": "api.keenable.ai",
}


def with_key(name):
    return {f"{name.upper()}_API_KEY": KEY, "LOOKUP_PROVIDERS": name}


def test_brave(web, start):
    row = {"url": URL, "title": "Tides", "description": "It&#x27;s <strong>high</strong>"}
    row["page_age"] = f"{YESTERDAY:%Y-%m-%d}T00:00:00"
    web.routes["api.search.brave.com/res/v1/web/search"] = as_json({"web": {"results": [row]}})

    text = start(**with_key("brave"), LOOKUP_REGION="JP").text("web_search", **FILTERED)

    assert text.endswith(f"[1] Tides (published {YESTERDAY.date()})\n{URL}\nIt's high")
    [sent] = web.requests
    assert sent.headers["X-Subscription-Token"] == KEY
    assert sent.params == {
        "q": "tides site:tides.example",
        "count": "10",
        "freshness": "pm",
        "country": "JP",
        "search_lang": "jp",
    }


def test_brave_leaves_out_web_when_nothing_matches(web, start):
    web.routes["api.search.brave.com"] = as_json({"type": "search", "query": {"original": "q"}})

    assert "No results." in start(**with_key("brave")).text("web_search", query="tide " * 80)
    assert len(web.requests[0].params["q"].split()) == 50


def test_exa(web, start):
    row = {"url": URL, "title": None, "publishedDate": None, "highlights": ["Tide one.", "Two."]}
    web.routes["api.exa.ai/search"] = as_json({"results": [row]})

    text = start(**with_key("exa")).text("web_search", **FILTERED)

    assert text.endswith(f"[1] tides.example\n{URL}\nTide one. … Two.")
    body = web.requests[0].json()
    assert web.requests[0].headers["x-api-key"] == KEY
    assert (body["includeDomains"], body["contents"]) == (["tides.example"], {"highlights": True})
    assert (datetime.now(UTC) - datetime.fromisoformat(body["startPublishedDate"])).days == 31


@pytest.mark.parametrize(
    ("key", "headers"), [(KEY, (f"Bearer {KEY}", None)), ("", (None, "keyless"))]
)
def test_tavily(web, start, key, headers):
    row = {"url": URL, "title": "Tides", "content": "Noon."}
    web.routes["api.tavily.com/search"] = as_json({"results": [row]})

    assert URL in start(TAVILY_API_KEY=key, LOOKUP_PROVIDERS="tavily").text(
        "web_search", **FILTERED
    )
    [sent] = web.requests
    assert (sent.headers["Authorization"], sent.headers["X-Tavily-Access-Mode"]) == headers
    assert (sent.json()["time_range"], sent.json()["include_domains"]) == (
        "month",
        ["tides.example"],
    )


@pytest.mark.parametrize(("key", "path"), [(KEY, "/v1/search"), ("", "/v1/search/public")])
def test_keenable(web, start, key, path):
    web.routes[f"api.keenable.ai{path}"] = keenable_reply((*TIDES, YESTERDAY))

    text = start(KEENABLE_API_KEY=key, LOOKUP_PROVIDERS="keenable").text("web_search", **FILTERED)

    assert f"Tide tables (published {YESTERDAY.date()})\n{URL}\nHigh tide" in text
    [sent] = web.requests
    assert sent.headers["X-Keenable-Title"] == "browser-lookup"
    assert sent.headers["X-API-Key"] == (key or None)
    assert (sent.json()["published_after"], sent.json()["site"]) == ("1mo", "tides.example")


@pytest.mark.parametrize("form", ["{}", "event: message\r\ndata: {}\r\n\r\n"])
def test_parallel(web, start, form):
    row = {"url": URL, "title": "Tides", "publish_date": None, "excerpts": ["Tide one.", "Two."]}
    content = [{"type": "text", "text": json.dumps({"results": [row]})}]
    message = {"jsonrpc": "2.0", "id": 1, "result": {"content": content}}
    web.routes["search.parallel.ai/mcp"] = Page(form.format(json.dumps(message)))

    text = start(LOOKUP_PROVIDERS="parallel").text("web_search", query="tides", recency="day")

    assert text.endswith(f"{URL}\nTide one. … Two.")
    assert "parallel cannot filter by day" in text
    assert web.requests[0].json()["params"] == {
        "name": "web_search",
        "arguments": {"objective": "tides", "search_queries": ["tides"]},
    }


@pytest.mark.parametrize(
    ("message", "cause"),
    [
        ({"error": {"code": -32000, "message": "Rate limit exceeded"}}, "next try in 3 min"),
        ({"result": {"isError": True, "content": [{"text": "Oops"}]}}, "reported an error"),
        ({"result": {"content": [{"text": "Oops"}]}}, "unknown form"),
    ],
)
def test_an_error_inside_parallels_200_is_no_empty_result(web, start, message, cause):
    web.routes["search.parallel.ai"] = as_json(message)

    assert cause in start(LOOKUP_PROVIDERS="parallel").error("web_search", query="tides")


def test_a_searxng_infobox_is_a_result_and_one_silent_engine_no_failure(web, start):
    box = {"infobox": "Tide", "id": None, "content": "The sea rises.", "urls": [{"url": URL}]}
    silent = {"results": [], "unresponsive_engines": [["brave", "Suspended: too many requests"]]}
    host = start(**serve_searxng(web), LOOKUP_PROVIDERS="searxng")

    web.routes["127.0.0.1/search"] = as_json(silent | {"infoboxes": [box]})
    assert host.text("web_search", query="tide").endswith(f"[1] Tide\n{URL}\nThe sea rises.")
    web.routes["127.0.0.1/search"] = as_json(silent)
    text = host.text("web_search", query="qzxv")
    assert "No results." in text
    assert "engines did not answer" in text


def test_yahoos_cookie_is_kept_across_searches_and_restarts(web, start, tmp_path):
    def search(request):
        if request.headers["Cookie"] == "YBV=v1":
            return yahoo_page(TIDES)
        return Page(status=500) if request.params.get("back") else redirect("/_bv/v.gif")

    cookies = {"Set-Cookie": "YBV=v1; Domain=.yahoo.com; Path=/", "set-cookie": "A3=ad; Path=/"}
    web.routes["search.yahoo.com/search"] = search
    web.routes["search.yahoo.com/_bv/v.gif"] = Page(
        status=307, headers=cookies | {"Location": "/search?back=1"}
    )
    environment = {"LOOKUP_PROVIDERS": "yahoo", "LOOKUP_CACHE_DB": str(tmp_path / "cache.db")}

    assert URL in start(**environment).text("web_search", query="tides")  # after an empty 500
    web.requests.clear()
    assert URL in start(**environment).text("web_search", query="tide tables")
    assert len(web.requests) == 1


@pytest.mark.parametrize("contact", ["", "me@example.org"])
def test_wikipedias_refusal_asks_for_a_contact_only_if_there_is_none(web, start, contact):
    web.routes["en.wikipedia.org"] = Page(status=403)

    text = start(LOOKUP_CONTACT=contact).error("web_search", query="tides", provider="wikipedia")

    assert ("LOOKUP_CONTACT" in text) is not bool(contact)
    assert contact in web.requests[0].headers["User-Agent"]


def test_ollama_admits_its_missing_filters_and_whole_pages_become_snippets(web, start):
    page = "The harbour office opens at nine. " * 200 + "Spring tides come with the full moon."
    rows = [
        {"url": "https://other.example/", "title": "Tides elsewhere", "content": None},
        {"url": URL, "title": "Harbour", "content": page},
    ]
    web.routes["ollama.com/api/web_search"] = as_json({"results": rows})

    text = start(**with_key("ollama")).text("web_search", **FILTERED, max_results=20)

    assert "ollama cannot filter by month" in text
    assert "ollama cannot search one site" in text
    assert "Spring tides come with the full moon." in text
    assert "other.example" not in text
    assert web.requests[0].json()["max_results"] == 10


@pytest.mark.parametrize(
    ("name", "status", "error", "cause"),
    [
        ("brave", 422, {"code": "SUBSCRIPTION_TOKEN_INVALID"}, "check BRAVE_API_KEY"),
        ("brave", 429, {"code": "QUOTA_LIMITED"}, "quota is spent, next try in 60 min"),
        ("exa", 401, "", "check EXA_API_KEY"),
        ("exa", 402, "", "out of credit"),
        ("tavily", 401, "", "check TAVILY_API_KEY"),
        ("tavily", 432, "", "plan's limit"),
        ("tavily", 429, {"retry_after_seconds": 420}, "next try in 7 min"),
        ("keenable", 401, "", "check KEENABLE_API_KEY"),
        ("keenable", 402, "", "out of credit"),
        ("ollama", 401, "", "check OLLAMA_API_KEY"),
        ("ollama", 200, "", "unknown form"),
    ],
)
def test_errors_are_named_and_never_show_the_key(web, start, name, status, error, cause):
    web.routes[HOSTS[name]] = as_json({"error": error, "detail": f"about {KEY}"}, status)

    text = start(**with_key(name)).error("web_search", query="tides")

    assert cause in text
    assert KEY not in text


def test_a_wrong_key_is_mentioned_and_a_new_one_works_at_once(web, start, tmp_path):
    serve_duckduckgo(web, TIDES)
    web.routes["api.exa.ai"] = as_json({"error": KEY}, 401)
    cache = {"LOOKUP_CACHE_DB": str(tmp_path / "cache.db")}

    text = start(EXA_API_KEY=KEY, **cache).text("web_search", query="tides")

    assert text.startswith("Searched duckduckgo")
    assert "check EXA_API_KEY" in text
    assert KEY not in str(web.seen("html.duckduckgo.com")[0].headers)
    assert not any(KEY.encode() in path.read_bytes() for path in tmp_path.glob("cache.db*"))
    web.routes["api.exa.ai"] = as_json({"results": [{"url": URL, "title": "Tide"}]})
    assert "Searched exa" in start(EXA_API_KEY="new-key", **cache).text("web_search", query="tide")


def test_a_key_does_not_follow_a_redirect(web, start):
    web.routes["api.search.brave.com"] = redirect("https://elsewhere.example/")

    start(**with_key("brave")).error("web_search", query="tides")

    assert KEY not in str(web.seen("elsewhere.example")[0].headers)


def test_searxng_request(web, start):
    serve_searxng(web, TIDES)

    start(SEARXNG_URL=f"{web.local_url}/search", LOOKUP_REGION="de").text(
        "web_search", query="tides !!g :fr", recency="year"
    )

    assert web.requests[0].params == {
        "q": "tides '!!g' ':fr'",
        "format": "json",
        "categories": "general",
        "time_range": "year",
        "language": "de-DE",
    }


@pytest.mark.parametrize(
    ("page", "cause", "state"),
    [
        (Page("Forbidden", status=403), "search.formats", SearxngState.JSON_OFF),
        (Page("<script src=check.js></script>"), "bot challenge", SearxngState.DOWN),
        (
            as_json({"results": [], "unresponsive_engines": [["brave", "x"], ["bing", "y"]]}),
            "engines are blocked or down",
            SearxngState.EMPTY,
        ),
    ],
)
def test_searxng_faults(web, start, page, cause, state):
    host = start(**serve_searxng(web))
    web.routes["127.0.0.1/search"] = page

    assert cause in host.error("web_search", query="tides", provider="searxng")
    assert host.run(searxng_state, host.app.http, web.local_url) is state


def test_the_second_searxng_instance_stands_in_for_the_first(web, start):
    web.routes["one.example"] = Page(status=429)
    web.routes["two.example/searx/search"] = searxng_reply(TIDES)
    host = start(SEARXNG_URL="https://me:pa55word@one.example, https://two.example/searx/")

    assert URL in host.text("web_search", query="tides", provider="searxng")
    assert list(host.run(host.app.searcher.rests)) == ["searxng at one.example"]
    assert host.run(searxng_state, host.app.http, "https://two.example/searx") is SearxngState.OK


def test_yahoo(web, start):
    day = f"{YESTERDAY:%b} {YESTERDAY.day}, {YESTERDAY.year}"
    web.routes["search.yahoo.com"] = yahoo_page(
        ("https://www.bing.com/aclick?ld=1", "Tide soap", "Sale"),
        ("https://r.search.yahoo.com/_y=1/RU=https%3a%2f%2fa.example%2fx/RK=2/RS=z", "Tides", "Up"),
        (URL, "Tide tables", f"{day} · Noon."),
    )

    text = start().text("web_search", query="tides", recency="year", provider="yahoo")

    assert "yahoo cannot filter by year" in text
    assert text.partition("\n\n")[2] == (
        "[1] Tides\nhttps://a.example/x\nUp\n\n"
        f"[2] Tide tables (published {YESTERDAY.date()})\n{URL}\nNoon."
    )
    assert web.requests[0].params == {"p": "tides"}


def test_yahoos_consent_wall_is_a_refusal(web, start):
    web.routes["search.yahoo.com"] = redirect("https://consent.yahoo.com/v2/collectConsent")
    web.routes["consent.yahoo.com"] = Page("<h1>Your privacy</h1>")

    assert "consent page" in start().error("web_search", query="tides", provider="yahoo")


def test_github_gives_a_repositorys_facts(web, start):
    repository = {
        "html_url": "https://github.com/sea/moon",
        "full_name": "sea/moon",
        "description": "Predicts the water",
        "stargazers_count": 12345,
        "language": "Rust",
        "pushed_at": "2026-03-01T10:00:00Z",
    }
    web.routes["api.github.com/search/repositories"] = as_json({"items": [repository]})

    text = start().text("web_search", query="tides site:github.com")

    assert text.startswith("Searched github")
    assert text.endswith("12,345 stars, Rust, last push 2026-03-01. Predicts the water")
    assert [sent.params["q"] for sent in web.requests] == ["tides"]


def test_a_sites_own_search_falls_back_to_the_web(web, start):
    limits = {"x-ratelimit-remaining": "0", "x-ratelimit-reset": str(int(time.time()) + 900)}
    web.routes["api.github.com"] = as_json({}, 403, **limits)
    serve_duckduckgo(web, ("https://github.com/sea/tides", "Tides", ""), TIDES)
    host = start()

    text = host.text("web_search", query="tides", domain="GitHub")

    assert "github.com/sea/tides" in text
    assert URL not in text
    rest = host.run(host.app.searcher.rests)["github"]
    assert rest.until - datetime.now(UTC) > timedelta(minutes=13)


def test_youtube_gives_a_videos_facts(web, start):
    video = {
        "videoId": "abcDEF12345",
        "title": {"runs": [{"text": "Why "}, {"text": "tides};"}]},
        "ownerText": {"runs": [{"text": "Sea School"}]},
        "lengthText": {"simpleText": "12:05"},
        "viewCountText": {"simpleText": "900 views"},
    }
    rows = [{"adSlotRenderer": {}}, {"videoRenderer": video}]
    sections = {"sectionListRenderer": {"contents": [{"itemSectionRenderer": {"contents": rows}}]}}
    data = {"contents": {"twoColumnSearchResultsRenderer": {"primaryContents": sections}}}
    script = f"<script>var ytInitialData = {json.dumps(data)};</script>"
    web.routes["www.youtube.com/results"] = Page(script)

    assert (
        start()
        .text("web_search", query="tides", domain="www.youtube.com")
        .endswith(
            "[1] Why tides};\nhttps://www.youtube.com/watch?v=abcDEF12345\n"
            "Channel Sea School, length 12:05, 900 views"
        )
    )


@pytest.mark.parametrize(
    ("query", "domain", "edition"),
    [("조석", "wikipedia.org", "ko"), ("tides", "de.wikipedia.org", "de")],
)
def test_wikipedia_is_asked_in_the_right_language(web, start, query, domain, edition):
    row = {"title": "Tide? (sea)", "snippet": '<span class="searchmatch">Tide</span> &amp; moon'}
    row["timestamp"] = "2026-01-01T10:00:00Z"
    web.routes[f"{edition}.wikipedia.org/w/api.php"] = as_json({"query": {"search": [row]}})

    assert (
        start()
        .text("web_search", query=query, domain=domain)
        .endswith(
            f"[1] Tide? (sea)\nhttps://{edition}.wikipedia.org/wiki/Tide%3F_(sea)\nTide & moon"
        )
    )


def test_a_subreddit_is_searched_through_the_web(web, start):
    serve_duckduckgo(
        web,
        ("https://www.reddit.com/r/Sailing/comments/1/tides/", "Tides", "Use the app."),
        ("https://www.reddit.com/r/sailingmemes/comments/2/", "Tides, ha", ""),
    )

    text = start().text("web_search", query="tides", domain="r/sailing")

    assert "Use the app." in text
    assert "sailingmemes" not in text
    assert [sent.params["q"] for sent in web.requests] == ["tides site:reddit.com/r/sailing"]
