import pytest
from hypothesis import given
from hypothesis import strategies as st

from browser_lookup.read.freshness import LONGEST_SECONDS, fresh_seconds, may_hold_secret
from tests.harness.web import Page, article, prose, redirect

NOON = "Mon, 04 Jan 2027 12:00:00 GMT"


@pytest.mark.parametrize(
    ("headers", "seconds"),
    [
        ({}, 300),
        ({"cache-control": "public, max-age=86400"}, 3600),
        ({"cache-control": 's-maxage=900, Max-Age="60"'}, 60),
        ({"cache-control": "max-age=600", "age": "590"}, 10),
        ({"cache-control": "max-age=-1"}, 0),
        ({"cache-control": f"max-age={'9' * 400}", "age": "9" * 400}, 0),
        ({"cache-control": "max-age=600, PRIVATE"}, 0),
        ({"cache-control": "no-store"}, 0),
        ({"pragma": "no-cache"}, 0),
        ({"date": NOON, "expires": NOON.replace("12:00", "12:02")}, 120),
        ({"date": NOON, "expires": "0"}, 0),
        ({"date": NOON, "last-modified": NOON.replace("12:00", "11:50")}, 60),
        ({"date": NOON, "last-modified": NOON.replace("Mon, 04", "Fri, 01")}, 3600),
    ],
)
def test_headers_set_the_lifetime(headers, seconds):
    assert fresh_seconds(headers) == seconds


@given(
    st.dictionaries(
        st.sampled_from(["cache-control", "age", "date", "expires", "last-modified"]),
        st.lists(st.sampled_from(["max-age=", "9" * 400, "-", ",", '"', NOON, "²"])).map("".join),
    )
)
def test_any_headers_give_a_lifetime_within_the_limit(headers):
    assert 0 <= fresh_seconds(headers) <= LONGEST_SECONDS


@pytest.mark.parametrize(
    ("rest", "is_secret"),
    [
        ("?access_token=abc", True),
        ("?a=1&apiKey=abc", True),
        ("?X-Amz-Signature=abc", True),
        ("cart;jsessionid=abc", True),
        ("#id_token=abc", True),
        ("d/1BxiMVs0XRA5nFMdKvBdBZjgmUUqptlbs/edit", True),
        ("s/3f2b8c1e-9d4a-4b7e-8f21-6c0d5e7a9b13", True),
        ("?k=xkqjwhzpvmtr", True),
        ("?k=QWHZKPLMXRTVB", True),
        ("?u=7&c=839201746592", True),
        ("?k=a8K%2Bx9/Qz2-w4", True),
        ("?xkqjwhzpvmtr", True),
        ("#k=gHtyKlmnOpqr", True),
        ("share/xkqjwhzpvmtrbnldgfsc", True),
        ("item?id=41234567&page=2&q=ferry+times+to+bergen", False),
        ("watch?v=dQw4w9WgXcQ", False),
        ("?author=ada&keyword=tides", False),
        ("2026/10/top-10-ferries-of-2026-and-why", False),
        ("docs/ConcurrentLinkedQueue.html#token", False),
    ],
)
def test_a_url_may_hold_a_secret(rest, is_secret):
    assert may_hold_secret(f"https://example.org/{rest}") is is_secret


def edition(word, **headers):
    page = article("Status", f"<p>The ferry is {word} today.</p>{prose(word, 12)}")
    page.headers = headers
    return page


@pytest.mark.parametrize(
    ("url", "control", "render"),
    [
        ("http://example.org/", "no-store", False),
        ("http://example.org/", "private, max-age=600", True),
        ("http://example.org/?token=abc", "max-age=600", False),
        ("http://example.org/share", "max-age=600", False),
        ("http://ada:pw@example.org/", "max-age=600", False),
    ],
)
def test_a_private_page_stays_in_memory_and_only_for_its_later_parts(
    web, start, tmp_path, url, control, render
):
    host = start(LOOKUP_CACHE_DB=str(tmp_path / "cache.db"))
    web.routes["example.org/share"] = redirect("/?sig=abc")

    def read(**arguments):
        return host.text("read_url", url=url, render=render, max_chars=1000, **arguments)

    web.routes["example.org"] = edition("running", **{"Cache-Control": control})
    assert "running" in read()
    web.routes["example.org"] = edition("suspended", **{"Cache-Control": control})
    assert "running" in read(offset=800)
    assert "suspended" in read()
    assert not any(b"report" in file.read_bytes() for file in tmp_path.glob("cache.db*"))


@pytest.mark.parametrize("between", ["no cache", "a restart", "a query"])
def test_a_page_that_changed_between_two_parts_says_so(web, start, tmp_path, between):
    setting = "off" if between == "no cache" else str(tmp_path / "cache.db")
    host, part = start(LOOKUP_CACHE_DB=setting), {"url": "example.org", "max_chars": 1000}
    web.routes["example.org"] = edition("running", **{"Cache-Control": "no-cache"})
    host.text("read_url", **part)
    assert "changed" not in host.text("read_url", **part, offset=500)
    web.routes["example.org"] = edition("suspended", **{"Cache-Control": "no-cache"})
    if between == "a restart":
        host = start(LOOKUP_CACHE_DB=setting)
    elif between == "a query":
        host.text("read_url", **part, query="ferry")
    assert "The page changed since the last part" in host.text("read_url", **part, offset=1000)
    assert "changed" not in host.text("read_url", **part, offset=1500)


def test_a_render_that_shows_less_says_so_and_leaves_the_cached_text(web, start):
    script = "<script>document.querySelector('section').remove()</script>"
    web.routes["example.org"] = article(
        "Times", f"{prose()}<section>{prose('fares')}</section>{script}"
    )
    host, url = start(), "http://example.org/"
    host.text("read_url", url=url)
    assert "Leave out render" in host.text("read_url", url=url, render=True)
    assert "fares report" in host.text("read_url", url=url)

    web.routes["example.org/shell"] = Page(
        f"<main></main><section>{prose('fares')}</section><p>Please come again.</p>{script}"
    )
    assert "fares report" in host.text("read_url", url=f"{url}shell")
