"""Replies that are not the page: cut off, challenged, stalled, or meant for browsers alone."""

import gzip
import threading
from itertools import product

import pytest

from browser_lookup import profiles
from tests.harness.web import Page, article, prose

PAGE = article("Times", prose())


def plain_requests(web):
    return [request for request in web.requests if "Chrome" not in request.headers["User-Agent"]]


def browsers_only(refusal, page=PAGE):
    return lambda request: page if "Chrome" in request.headers["User-Agent"] else refusal


def test_half_a_compressed_page_says_so_and_a_missing_checksum_does_not(host, publish):
    packed = gzip.compress(f"<html>{prose(paragraphs=60)}</html>".encode())

    half, nearly = (
        publish(Page(body, headers={"Content-Encoding": "gzip"}))
        for body in (packed[: len(packed) // 2], packed[:-8])
    )
    for render in (True, False, True):
        assert "This is incomplete" in host.text("read_url", url=half, render=render)
    unclosed = publish(Page(gzip.compress(prose().encode()), headers={"Content-Encoding": "gzip"}))
    for url, render in product((nearly, unclosed), (True, False)):
        assert "incomplete" not in host.text("read_url", url=url, render=render)


def test_the_browser_is_tried_for_a_missing_intermediate_certificate(web, start, authority):
    web._authority = issuer = authority.create_child_ca()
    issuer.parent_cert = None  # so that trustme leaves it out of the chain
    host = start()
    assert "intermediate certificate is missing" in host.error("read_url", url="example.org")
    assert "chromium" in vars(host.app)


@pytest.mark.parametrize("content", ["0; url=?again", "1"])
def test_a_cookie_is_kept_across_a_refresh(web, start, content):
    door = Page(f"<meta http-equiv=refresh content='{content}'>", headers={"Set-Cookie": "ok=1"})
    web.routes["example.org"] = lambda request: PAGE if request.headers["Cookie"] else door
    assert start().text("read_url", url="example.org").startswith("Times\n")
    assert plain_requests(web) == web.requests


@pytest.mark.parametrize(
    ("status", "header"),
    [(403, {"CF-Mitigated": "challenge"}), (202, {"X-Amzn-Waf-Action": "captcha"})],
)
def test_a_marked_challenge_fails_without_the_browser(web, start, status, header):
    web.routes["example.org"] = Page("<script>spin()</script>", status=status, headers=header)
    host = start()
    assert "a bot check" in host.error("read_url", url="example.org")
    assert "chromium" not in vars(host.app)


def test_a_marked_challenge_is_not_waited_for_in_the_browser(host, publish):
    endless = Page("<p>Hm.</p><script>for (;;);</script>", headers={"CF-Mitigated": "challenge"})
    assert "a bot check" in host.error("read_url", url=publish(endless), render=True)


def test_a_host_that_needs_the_browser_is_remembered_but_its_files_are_still_read(host, shared_web):
    shared_web.routes["strict.org"] = browsers_only(Page(status=505))
    shared_web.routes["strict.org/times.csv"] = Page("boat,time\nHolm,23:40", "text/csv")
    shared_web.requests.clear()
    for path in ("a", "b", "c"):
        assert host.text("read_url", url=f"http://strict.org/{path}").startswith("Times\n")
    assert len(plain_requests(shared_web)) == 1
    assert "23:40" in host.text("read_url", url="http://strict.org/times.csv")


def test_a_host_that_stalls_plain_clients_is_read_in_the_browser(host, shared_web, monkeypatch):
    monkeypatch.setattr("browser_lookup.read.plain._PLAIN_SECONDS", 0.2)
    released = threading.Event()
    shared_web.routes["slow.org"] = lambda request: (
        browsers_only(None)(request) or (released.wait() and None)
    )
    assert host.text("read_url", url="http://slow.org").startswith("Times\n")
    released.set()


@pytest.mark.parametrize("status", [403, 429])
def test_wikipedia_is_readable_without_a_contact(host, shared_web, status, monkeypatch):
    site = f"wiki{status}.org"  # Chromium would insist on https for the real one
    monkeypatch.setitem(profiles.load("sites")["contact"], "hosts", [site])
    shared_web.routes[site] = browsers_only(Page("Set a user agent.", "text/plain", status))
    assert host.text("read_url", url=f"http://{site}/wiki/Tide").startswith("Times\n")


@pytest.mark.parametrize("contact", ["", "ada@example.org"])
def test_the_contact_is_advised_only_while_it_is_not_set(web, start, tmp_path, contact):
    web.routes["en.wikipedia.org"] = Page("No.", "text/plain", 403)
    host = start(LOOKUP_BROWSER_PATH=str(tmp_path / "missing"), LOOKUP_CONTACT=contact)
    assert ("LOOKUP_CONTACT" in host.error("read_url", url="en.wikipedia.org")) == (not contact)


def test_a_page_that_may_be_a_wall_is_given_with_that_as_its_last_line(host, publish):
    page = Page("<title>Skarvik</title><p>Bekräfta att du är en människa.</p>")
    text = host.text("read_url", url=publish(page))
    assert "människa.\n\n[This may be a bot check" in text


def test_a_short_deadline_still_gives_what_the_page_said_without_scripts(web, start):
    released = threading.Event()
    shell = Page("<p>The last ferry leaves at 23:40.</p><script src=/app.js></script>")
    web.routes["example.org"] = lambda request: (
        released.wait() and None if "Chrome" in request.headers["User-Agent"] else shell
    )
    text = start(LOOKUP_DEADLINE="5").text("read_url", url="http://example.org")
    released.set()
    assert "23:40" in text
    assert "may be incomplete" in text
