from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from browser_lookup.errors import BadInput
from browser_lookup.net.urls import host_of, normalise_url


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
