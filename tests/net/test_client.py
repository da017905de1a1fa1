import gzip
import ssl
import threading

import pytest
from httpx2 import Headers

from browser_lookup.errors import (
    AddressRefused,
    BadInput,
    ConnectionBroke,
    LimitError,
    NetworkError,
)
from browser_lookup.net.client import Response
from browser_lookup.net.trust import Trust
from tests.harness.web import Page, redirect

SITE = "www.example.org"


def get(host, url, **options):
    return host.run(host.app.http.get, url, **options)


def test_connections_are_pooled(web, start):
    web.routes[SITE] = Page("hello")
    host = start()
    assert [get(host, f"https://{SITE}/{n}").text for n in range(3)] == ["hello"] * 3
    assert web.lookups == [SITE]


def test_a_private_address_is_refused_by_any_route(web, start):
    web.dns["inside.example.org"] = [web.canary.endpoint]
    web.routes[f"{SITE}/hop"] = redirect(web.canary.url)
    web.routes[f"{SITE}/named-hop"] = redirect("http://inside.example.org/")
    host, port = start(), web.canary.port
    spellings = ("127.0.0.1", "2130706433", "0x7f.1", "[::ffff:127.0.0.1]", f"{SITE}@127.0.0.1")
    urls = [f"http://{spelling}:{port}/" for spelling in spellings]
    for url in [*urls, "http://inside.example.org./", f"{SITE}/hop", f"{SITE}/named-hop"]:
        with pytest.raises(AddressRefused, match="loopback.*LOOKUP_ALLOW_PRIVATE_URLS"):
            get(host, url, trust=Trust.NAMED)
    assert web.canary.hits == 0


def test_a_redirect_cannot_leave_the_web(web, start):
    web.routes[SITE] = redirect("file:///tmp/secret")
    with pytest.raises(BadInput, match="Only http and https"):
        get(start(), SITE)


def test_a_name_that_turns_private_is_not_followed_there(web, start):
    web.dns[SITE] = [web.public, web.canary.endpoint]
    web.routes[SITE] = Page("public", headers={"Connection": "close"})
    host = start()
    assert get(host, SITE).text == "public"
    with pytest.raises(AddressRefused):
        get(host, SITE)
    assert web.canary.hits == 0


def test_an_allowed_address_is_only_for_urls_that_a_call_names(web, start):
    web.routes[SITE] = redirect(web.canary.url)
    host = start(LOOKUP_ALLOW_PRIVATE_URLS="true")
    assert web.canary.TEXT in get(host, web.canary.url, trust=Trust.NAMED).text
    for url, trust in ((SITE, Trust.NAMED), (web.canary.url, Trust.PUBLIC)):
        with pytest.raises(AddressRefused, match="only a URL that a call names"):
            get(host, url, trust=trust)


def test_a_name_cannot_borrow_private_trust_by_changing_address(web, start):
    web.dns[SITE] = [web.canary.endpoint, web.public]
    web.routes[SITE] = redirect(web.canary.url)
    with pytest.raises(AddressRefused, match="changed its address"):
        get(start(LOOKUP_ALLOW_PRIVATE_URLS="true"), f"http://{SITE}/", trust=Trust.NAMED)
    assert web.canary.hits == 0


def test_a_configured_endpoint_is_trusted_but_not_its_redirect(web, start):
    host = start()
    assert get(host, web.canary.url, trust=Trust.CONFIGURED).status == 200
    web.canary.page = redirect("/elsewhere")
    with pytest.raises(AddressRefused):
        get(host, web.canary.url, trust=Trust.CONFIGURED)


def test_keys_do_not_follow_a_redirect_to_another_origin(web, start):
    web.routes[f"{SITE}/a"] = redirect("/b", 307)
    web.routes[f"{SITE}/b"] = redirect("https://other.example.net/", 307)
    host = start()
    host.run(host.app.http.post, f"https://me:pw@{SITE}/a", headers={"X-Key": "k"}, json={"k": 1})
    _, same, other = web.requests
    assert (same.headers["X-Key"], same.json()) == ("k", {"k": 1})
    assert (other.headers["X-Key"], other.headers["Authorization"], other.body) == (None, None, b"")


def test_cookies_last_for_one_chain_of_redirects(web, start):
    bounce = Page(status=302, headers={"Location": "/", "Set-Cookie": "seen=1"})
    web.routes[SITE] = lambda request: Page("in") if request.headers["Cookie"] else bounce
    host = start()
    assert [get(host, SITE).text for _ in range(2)] == ["in", "in"]
    assert [request.headers["Cookie"] for request in web.requests] == [None, "seen=1"] * 2


def test_redirects_are_limited(web, start):
    web.routes[SITE] = redirect("/again")
    with pytest.raises(LimitError, match="redirected more than 10 times"):
        get(start(), SITE)


def test_size_is_counted_after_decompression(web, start):
    web.routes[SITE] = Page(gzip.compress(bytes(30 * 2**20)), headers={"Content-Encoding": "gzip"})
    with pytest.raises(LimitError, match="limit of 10 MB"):
        get(start(), SITE)


@pytest.mark.parametrize(
    "page",
    [
        None,
        Page(b"half", headers={"Content-Length": 100, "Connection": "close"}),
        Page(b"not gzip", headers={"Content-Encoding": "gzip"}),
    ],
    ids=["hung up", "truncated", "garbled"],
)
def test_a_broken_reply_is_an_error(web, start, page):
    web.routes[SITE] = lambda _: page
    with pytest.raises(ConnectionBroke, match="broke off or garbled"):
        get(start(), SITE)


def test_a_silent_server_times_out(web, start):
    released = threading.Event()
    web.routes[SITE] = lambda _: released.wait() and None
    with pytest.raises(NetworkError, match="did not answer within 0.1 seconds"):
        get(start(), SITE, timeout=0.1)
    released.set()


def test_an_untrusted_certificate_is_refused(web, start):
    with pytest.raises(NetworkError, match="certificate of untrusted.example.org is not trusted"):
        get(start(), "https://untrusted.example.org/")
    assert not web.requests


def test_an_unknown_name_says_so(web, start):
    web.dns[SITE] = []
    with pytest.raises(NetworkError, match="was not found"):
        get(start(), SITE)


def test_proxy_variables_are_ignored(web, start, monkeypatch):
    for name in ("http_proxy", "https_proxy", "all_proxy", "HTTPS_PROXY"):
        monkeypatch.setenv(name, web.canary.url)
    web.routes[SITE] = Page("direct")
    assert get(start(), SITE).text == "direct"
    assert web.canary.hits == 0


@pytest.mark.parametrize(
    ("location", "reached"),
    [
        ("/café".encode().decode("latin-1"), "/caf%C3%A9#top%0A"),
        ("/café", "/caf%E9#top%0A"),
        ("/a b#\x7f", "/a%20b#%7F"),
    ],
    ids=["utf-8", "latin-1", "own fragment"],
)
def test_a_redirect_and_its_cookie_are_passed_on_byte_for_byte(web, start, location, reached):
    web.routes[f"{SITE}/go"] = Page(status=302, headers={"Location": location, "Set-Cookie": "a=é"})
    assert get(start(), f"{SITE}/go#top%0A").url == f"https://{SITE}{reached}"
    assert web.requests[-1].headers["Cookie"] == "a=é"


@pytest.mark.parametrize(
    "location", ["tel:911", "http://[?key=hunter22", "/" + "a" * 9000], ids=len
)
def test_a_broken_redirect_is_blamed_on_the_site(web, start, location):
    web.routes[SITE] = redirect(location)
    with pytest.raises(BadInput, match=f"^{SITE} redirects to something unusable") as caught:
        get(start(), SITE)
    assert "hunter22" not in str(caught.value)


def test_a_redirect_can_be_left_unfollowed(web, start):
    web.routes[SITE] = redirect("/again", 303)
    assert get(start(), SITE, follow_redirects=False).status == 303


@pytest.mark.parametrize("query", ["\ud800", "한" * 19_000], ids=["broken", "long"])
def test_a_query_that_cannot_be_sent_says_so(start, query):
    with pytest.raises(BadInput, match="too long, or holds characters"):
        get(start(), SITE, params={"q": query})


@pytest.mark.parametrize("body", [b"<meta", b"<title>Tides</title><META"])
def test_a_body_that_breaks_off_in_a_meta_tag_is_decoded(body):
    assert Response(f"https://{SITE}/", 200, Headers(), body).text.strip() == body.decode()


def test_json_that_nests_too_deeply_is_invalid_like_any_other():
    with pytest.raises(ValueError, match="nested"):
        Response(f"https://{SITE}/", 200, Headers(), b"[" * 100_000).json()


def test_a_missing_intermediate_certificate_is_named_and_not_fetched(web, start, authority):
    web._authority = issuer = authority.create_child_ca()
    issuer.parent_cert = None  # so that trustme leaves it out of the chain
    with pytest.raises(NetworkError, match="intermediate certificate is missing"):
        get(start(), SITE)
    assert web.lookups == [SITE]


def test_where_openssl_knows_no_store_the_systems_roots_are_given_to_it(
    web, start, authority, monkeypatch
):
    root = ssl.PEM_cert_to_DER_cert(authority.cert_pem.bytes().decode())
    monkeypatch.setattr("wassima.root_der_certificates", lambda: [b"damaged", root])
    monkeypatch.setenv("SSL_CERT_FILE", "missing.pem")
    web.routes[SITE] = Page("hello")
    assert get(start(), SITE).text == "hello"


def test_the_contact_goes_to_wikimedia_alone(web, start):
    web.routes[SITE] = redirect("https://en.wikipedia.org/")
    web.routes["en.wikipedia.org"] = redirect("https://notwikipedia.org/")
    get(start(LOOKUP_CONTACT="ada@example.org"), SITE)
    told = ["(ada@example.org)" in request.headers["User-Agent"] for request in web.requests]
    assert told == [False, True, False]
