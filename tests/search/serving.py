"""Makes the harness's `web` answer as a search provider. Every page here is synthetic.

A row is (url, title, snippet), perhaps followed by a datetime.
"""

from email.utils import format_datetime
from html import escape
from urllib.parse import quote

from tests.harness.web import Page, as_json

CHALLENGE = Page(
    '<div class="anomaly-modal__mask"><form id="challenge-form">Pick the ducks</form></div>',
    status=202,
)
NO_RESULTS = (
    '<div class="result results_links web-result result--no-result">'
    '<div class="no-results__container"><h1>No results found for that</h1></div></div>'
)


def serve_duckduckgo(web, *rows):
    """Requests to DuckDuckGo are a second apart; `serve_searxng` suits tests of many searches."""
    web.routes["html.duckduckgo.com"] = duckduckgo_page(*rows)


def serve_searxng(web, *rows):
    """Returns the environment that turns it on: `start(**serve_searxng(web, ...))`."""
    web.routes["127.0.0.1/search"] = searxng_reply(*rows)
    return {"SEARXNG_URL": web.local_url}


def challenge_duckduckgo(web):
    web.routes["html.duckduckgo.com"] = web.routes["lite.duckduckgo.com"] = CHALLENGE


def wrapped(url):
    return f"//duckduckgo.com/l/?uddg={quote(url, safe='')}&rut=0a1b"


def duckduckgo_row(url, title, snippet, published=None, kind="web-result"):
    date = f"<span>&nbsp; {published:%Y-%m-%d}T00:00:00.0000000</span>" if published else ""
    return (
        f'<div class="result results_links {kind}">'
        f'<h2><a class="result__a" href="{escape(wrapped(url))}">{escape(title)}</a></h2>'
        f'<div class="result__extras__url"><span class="result__icon"></span>{date}</div>'
        f'<a class="result__snippet">{escape(snippet)}</a></div>'
    )


def duckduckgo_page(*rows):
    listed = "".join(duckduckgo_row(*row) for row in rows) or NO_RESULTS
    return Page(f'<!doctype html><title>At DuckDuckGo</title><div id="links">{listed}</div>')


def searxng_reply(*rows):
    results = [
        {"url": url, "title": title, "content": snippet}
        | {"publishedDate": published[0].isoformat() if published else None}
        for url, title, snippet, *published in rows
    ]
    return as_json({"results": results, "unresponsive_engines": []})


def keenable_reply(*rows):
    results = [
        {"url": url, "title": title, "snippet": snippet, "description": ""}
        | {"published_at": published[0].isoformat() if published else None}
        for url, title, snippet, *published in rows
    ]
    return as_json({"results": results})


def yahoo_page(*rows):
    listed = "".join(
        f'<li><div class="dd algo algo-sr"><div class="compTitle"><a href="{escape(url)}">'
        f"<span>Site name</span><h3>{escape(title)}</h3></a></div>"
        f'<div class="compText"><p>{escape(snippet)}</p></div></div></li>'
        for url, title, snippet in rows
    )
    return Page(f"<ol>{listed}</ol>" if rows else '<div class="dd zrp">Nothing.</div>')


def feed(items):
    namespace = 'xmlns:News="https://www.bing.com/news/search?q=x&amp;format=rss"'
    return Page(f"<rss {namespace}><channel>{items}</channel></rss>", "application/xml")


def bing_news_feed(*rows):
    return feed(
        "".join(
            f"<item><title>{escape(title)}</title><description>{escape(snippet)}</description>"
            f"<link>http://www.bing.com/news/apiclick.aspx?ref=a&amp;url={quote(url, safe='')}"
            f"</link><pubDate>{format_datetime(published) if published else ''}</pubDate>"
            "<News:Source>Harbour Post</News:Source></item>"
            for url, title, snippet, published in rows
        )
    )
