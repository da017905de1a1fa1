import pytest

from browser_lookup.errors import AddressRefused, NetworkError
from browser_lookup.net.trust import Trust
from tests.harness.proxy import Proxy
from tests.harness.web import Page, article


def test_the_proxy_is_asked_for_the_judged_address_not_the_name(web, start):
    web.routes["example.org"] = Page("through")
    with Proxy() as proxy:
        host = start(LOOKUP_PROXY=f"http://me:p%40ss@{proxy.address}")
        assert host.run(host.app.http.get, "https://example.org/").text == "through"
    [head] = proxy.heads
    assert head.startswith("CONNECT 127.0.0.1:")
    assert "example.org" not in head
    assert "Proxy-Authorization: Basic bWU6cEBzcw==" in head


def test_the_browser_uses_the_proxy_too(web, start):
    web.routes["example.org"] = article("Through", "<p>By way of the proxy.</p>")
    with Proxy() as proxy:
        text = start(LOOKUP_PROXY=proxy.address).text("screenshot_url", url="http://example.org/")
    assert "By way of the proxy." in text
    assert proxy.heads


def test_the_proxy_gets_no_private_address(web, start):
    with Proxy() as proxy:
        host = start(LOOKUP_PROXY=proxy.address)
        with pytest.raises(AddressRefused):
            host.run(host.app.http.get, web.canary.url)
        assert host.run(host.app.http.get, web.canary.url, trust=Trust.CONFIGURED).status == 200
    assert not proxy.heads


def test_a_refusing_or_dead_proxy_is_named_and_never_bypassed(web, start):
    with Proxy(status=407) as proxy:
        host = start(LOOKUP_PROXY=proxy.address)
        with pytest.raises(NetworkError, match="answered 407.*LOOKUP_PROXY"):
            host.run(host.app.http.get, "http://example.org/")
    with pytest.raises(NetworkError, match="does not answer.*LOOKUP_PROXY"):
        host.run(host.app.http.get, "http://example.org/")
    assert not web.requests
