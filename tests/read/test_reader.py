import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from browser_lookup.document.blocks import plain_text
from browser_lookup.errors import AddressRefused, PageError
from tests.harness.web import Page, article, prose
from tests.read.pdfs import pdf

FERRY = "The last ferry leaves at 23:40."
SHELL = Page(
    "<title>Times</title><div id=root>Loading...</div>"
    f"<script>setTimeout(() => root.innerHTML = '<p>{FERRY}</p>{prose()}', 50)</script>"
)
BOT_CHECK = Page("<title>Just a moment...</title><p>Checking.</p>", status=403)


def refresh(target):
    return Page(f'<meta http-equiv="Refresh" content="0; URL=\'{target}\'"><p>Moved.</p>')


def let_time_pass(database, seconds):
    with closing(sqlite3.connect(database)) as connection, connection:
        connection.execute("UPDATE entries SET expires = expires - ?", (seconds,))


def test_a_static_page_starts_no_browser_and_tells_nobody_else(web, start):
    web.routes["example.org"] = article("Times", f"<p>{FERRY}</p>{prose()}")
    host = start()
    text = host.text("read_url", url="Example.org")
    assert re.match(r"Times\nhttps://example.org/ \(retrieved \d{4}-.*\)\n\n", text)
    assert FERRY in text
    assert "chromium" not in vars(host.app)
    assert set(web.lookups) == {"example.org"}


def test_a_shell_is_rendered_once(host, publish, shared_web):
    url = publish(SHELL)
    with pytest.raises(PageError, match="by script"):
        host.run(host.app.reader.read, url, named=False, may_render=lambda: False)
    assert FERRY in host.text("read_url", url=url)
    requests = len(shared_web.requests)
    assert FERRY in host.text("read_url", url=url, query="ferry")
    assert len(shared_web.requests) == requests


def test_a_fragment_that_picks_the_content_is_another_page(host, publish, shared_web):
    script = "m.innerHTML = `<h2 id=fares>Fares</h2><p>To ${location.hash.slice(1) || 'all'}.</p>`"
    url = publish(Page(f"<main id=m></main><script>{script}</script>"))
    for fragment, place in (("#skarvik", "skarvik"), ("", "all"), ("#holm", "holm")):
        assert f"To {place}." in host.text("read_url", url=url + fragment)
    requests = len(shared_web.requests)
    assert "To skarvik." in host.text("read_url", url=f"{url}#skarvik")
    assert len(shared_web.requests) == requests


@pytest.mark.parametrize("refusal", [Page("No.", status=403), None], ids=["403", "hanging up"])
def test_a_site_that_refuses_plain_clients_is_read_in_the_browser(host, publish, refusal):
    def browsers_only(request):
        return SHELL if "Chrome" in request.headers["User-Agent"] else refusal

    assert FERRY in host.text("read_url", url=publish(browsers_only))


def test_a_wall_that_stays_in_the_browser_is_an_error(host, publish):
    assert "answered 403 with a bot check" in host.error("read_url", url=publish(BOT_CHECK))


def test_a_shell_that_leads_to_a_login_is_not_passed_off_as_the_page(host, publish):
    login = publish(Page("<title>Log in</title><input type=password>"))
    url = publish(Page(f"<p>Your dashboard.</p><script>location = '{login}'</script>"))
    assert "a login wall" in host.error("read_url", url=url)


def test_a_page_left_blank_by_the_cross_host_rule_names_the_host(host, publish):
    page = Page('<div id=root>Loading...</div><script src="https://cdn.other.net/a.js"></script>')
    assert re.search(
        r"cdn\.other\.net.*LOOKUP_ALLOW_HOSTS", host.error("read_url", url=publish(page))
    )


def test_render_replaces_the_static_text_for_later_parts(host, publish):
    script = f"<script>document.querySelector('p').append('{FERRY}')</script>"
    url = publish(article("Times", prose(paragraphs=12) + script))
    assert FERRY not in host.text("read_url", url=url)
    assert FERRY in host.text("read_url", url=url, render=True)
    assert FERRY in host.text("read_url", url=url)


@pytest.mark.parametrize("tool", ["read_url", "screenshot_url"])
def test_a_page_that_breaks_off_says_so(host, publish, tool):
    url = publish(Page(f"<p>{FERRY}</p>", headers={"Content-Length": 999, "Connection": "close"}))
    text = host.text(tool, url=url)
    assert FERRY in text
    assert "connection broke before the end" in text
    assert "changing" not in text


def test_a_page_that_breaks_off_before_any_text_is_not_called_empty(host, publish):
    url = publish(Page("<title>Fares", headers={"Content-Length": 999, "Connection": "close"}))
    assert "empty" not in host.error("read_url", url=url)


def test_render_on_a_pdf_still_reads_it(host, publish):
    url = publish(Page(pdf(FERRY), "application/pdf"))
    assert f"Page 1\n{FERRY}" in host.text("read_url", url=url, render=True)


def test_without_a_browser_a_short_page_is_read_and_a_shell_says_why_not(web, start, tmp_path):
    web.routes["example.org/short"] = Page(f"<p>{FERRY}</p><script src=/app.js></script>")
    web.routes["example.org/shell"] = SHELL
    web.routes["example.org/wall"] = BOT_CHECK
    host = start(LOOKUP_BROWSER_PATH=str(tmp_path / "missing"))
    text = host.text("read_url", url="example.org/short")
    assert FERRY in text
    assert "may be incomplete" in text
    assert re.search(
        "by script.*LOOKUP_BROWSER_PATH", host.error("read_url", url="example.org/shell")
    )
    assert "403" in host.error("read_url", url="example.org/wall")


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        (Page(prose(), status=404), "404 Not Found"),
        (Page(prose(), status=500), "500 Internal Server Error"),
        (Page("Slow down", status=429), "429 Too Many Requests"),
        (Page("", status=401), "needs a login"),
        (Page("<html><body> </body></html>"), "empty"),
        (Page("", "text/plain"), "empty"),
        (Page("<title>Log in</title><input type=password>"), "a login wall"),
        (Page("<div>" * 140_000 + "Deep."), "nests"),
    ],
)
def test_failures_give_their_reason(host, publish, reply, reason):
    assert reason in host.error("read_url", url=publish(reply))


def test_a_failed_read_is_not_remembered(host, publish):
    pages = iter([Page(status=500), article("Back", prose())])
    url = publish(lambda _: next(pages))
    host.error("read_url", url=url)
    assert host.text("read_url", url=url).startswith("Back\n")


def test_a_page_keeps_its_text_and_time_for_an_hour_across_restarts(web, start, tmp_path):
    database = tmp_path / "cache.db"

    def read(url):
        host = start(LOOKUP_CACHE_DB=str(database))
        return host.run(host.app.reader.read, url, named=True)

    web.routes["example.org"] = old = article("Old", prose())
    old.headers = {"Cache-Control": "max-age=86400"}
    first = read("example.org/")
    web.routes["example.org"] = article("New", prose())
    assert read("example.org/#usage") == first
    let_time_pass(database, 3500)
    assert read("example.org/") == first
    let_time_pass(database, 100)
    assert read("example.org/").content.metadata.title == "New"


def test_a_page_read_after_a_setback_is_soon_tried_again(web, start, tmp_path):
    host, url = start(LOOKUP_CACHE_DB=str(tmp_path / "cache.db")), "arxiv.org/abs/2401.00001"
    web.routes[url] = article("Abstract", prose())
    host.text("read_url", url=url)
    web.routes[url.replace("abs", "html")] = article("Paper", prose())
    assert host.text("read_url", url=url).startswith("Abstract\n")
    let_time_pass(tmp_path / "cache.db", 300)
    assert host.text("read_url", url=url).startswith("Paper\n")


def test_calls_for_one_page_share_a_fetch(web, start):
    web.routes["example.org"] = article("Times", prose())
    host = start()
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda n: host.text("read_url", url="example.org", offset=n), range(6)))
    assert len(web.requests) == 1


def test_a_refresh_is_followed_but_not_for_ever(host, publish, shared_web):
    target = publish(article("Times", prose()))
    assert host.text("read_url", url=publish(refresh(target))).startswith(f"Times\n{target} ")
    shared_web.routes["loop.org"] = lambda request: refresh(f"{request.path}x")
    assert "forwards more than 3 times" in host.error("read_url", url="loop.org")


def test_a_refresh_header_counts_and_a_late_refresh_leaves_a_real_page(host, publish):
    target = publish(article("Times", prose()))
    moved = Page("<p>Moved.</p>", headers={"Refresh": f"2; url={target}"})
    assert host.text("read_url", url=publish(moved)).startswith("Times\n")
    own = article("Own", f'<meta http-equiv=refresh content="5; url={target}">{prose()}')
    assert host.text("read_url", url=publish(own)).startswith("Own\n")


def test_an_allowed_private_page_is_only_for_a_call_that_names_it(web, start):
    host = start(LOOKUP_ALLOW_PRIVATE_URLS="true")
    web.routes["example.org/refresh"] = refresh(web.canary.url)
    web.routes["example.org/amp"] = Page(
        f'<html amp><link rel=canonical href="{web.canary.url}">{prose()}'
    )
    host.error("read_url", url="example.org/refresh")
    assert "harbour report" in host.text("read_url", url="example.org/amp")
    assert web.canary.hits == 0
    assert web.canary.TEXT in host.text("read_url", url=web.canary.url)
    with pytest.raises(AddressRefused):
        host.run(host.app.reader.read, web.canary.url, named=False)


def test_an_open_tab_is_read_even_when_it_shows_a_login(host):
    html = "<title>Log in</title><p>Enter your password.</p><input type=password>"
    document = host.run(host.app.reader.from_html, html, "https://example.org/login")
    assert plain_text(document.content.blocks) == "Enter your password."
