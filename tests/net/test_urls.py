from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from browser_lookup.errors import BadInput
from browser_lookup.net.urls import host_of, normalise_url, page_address, page_key


@pytest.mark.parametrize(
    ("written", "url"),
    [
        ("example.org", "https://example.org/"),
        (" HTTPS://Example.ORG:443/a/../B \n", "https://example.org/B"),
        ("example.org:8443/a b", "https://example.org:8443/a%20b"),
        ("//example.org/x", "https://example.org/x"),
        ("<https://example.org/x>", "https://example.org/x"),
        ("[docs](https://example.org/a_(b))", "https://example.org/a_(b)"),
        ("https://bücher.example/ü", "https://xn--bcher-kva.example/%C3%BC"),
        ("localhost:3000", "http://localhost:3000/"),
        ("http://2130706435/", "http://127.0.0.3/"),
        ("http://0x7f.3", "http://127.0.0.3/"),
        ("http://example.org\\@10.0.0.1/", "http://example.org/@10.0.0.1/"),
    ],
)
def test_urls_as_people_write_them(written, url):
    assert normalise_url(written) == url


@pytest.mark.parametrize(
    "written",
    [
        "file:///tmp/a",
        "chrome://version",
        "JavaScript:alert(1)",
        "view-source:http://a.org",
        "c:\\a",
    ],
)
def test_other_schemes_are_refused(written):
    with pytest.raises(BadInput, match="Only http and https"):
        normalise_url(written)


@pytest.mark.parametrize("written", ["", "ferry times", "https://", "a:99999", ".a.org", "a..org"])
def test_what_is_no_url_says_so(written):
    with pytest.raises(BadInput, match="is not a URL"):
        normalise_url(written)


@given(st.lists(st.sampled_from(["http:", "file:", *"/\\@:[]%#. \t\x00\ud800ü1a"])).map("".join))
def test_a_normal_url_is_web_only_and_stays_as_it_is(text):
    with suppress(BadInput):
        url = normalise_url(text)
        assert url.startswith(("http://", "https://"))
        assert host_of(url)
        assert normalise_url(url) == url


@pytest.mark.parametrize("fragment", ["usage", "page=6", "Input/output", ":~:text=a", "o--x=1", ""])
def test_a_place_in_a_page_is_the_same_page(fragment):
    assert page_address(f"https://example.org/a#{fragment}") == "https://example.org/a"


@pytest.mark.parametrize("route", ["/inbox", "!/inbox", "id=7", "?tab=2"])
def test_a_route_is_another_page(route):
    assert page_key(f"https://example.org/#{route}") != page_key("https://example.org/")


def test_a_page_is_listed_once_however_it_is_spelled():
    assert page_key("http://www.example.org/caf%C3%A9/#top") == page_key("https://example.org/café")
    assert page_key("https://example.org/?p=1") != page_key("https://example.org/?p=2")
