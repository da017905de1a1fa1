"""A failure is named for what happened, whatever words its URL holds."""

import pytest
from playwright.async_api import Error
from playwright.async_api import TimeoutError as PlaywrightTimeout

from browser_lookup.browser.failures import translate
from browser_lookup.errors import AddressRefused
from tests.browser.support import SITE


@pytest.mark.parametrize("path", ["plane-crashed", "net::ERR_FAILED", "Timeout", "roads-closed"])
@pytest.mark.parametrize(
    ("kind", "said", "told"),
    [
        (PlaywrightTimeout, "Timeout 20000ms exceeded.", "did not load in time"),
        (Error, 'Navigation to "{url}" is interrupted by another navigation', "is interrupted"),
    ],
)
def test_words_in_the_url_do_not_choose_the_failure(path, kind, said, told):
    url = f"https://example.org/{path}"
    message = f'Page.goto: {said.format(url=url)}\nCall log:\n  - navigating to "{url}"'
    assert told in str(translate(kind(message), url, {}))


def test_a_refusal_is_no_crash_when_the_url_tells_of_one(site, render):
    site.dns[SITE] = [site.canary.endpoint]
    with pytest.raises(AddressRefused):
        render(f"http://{SITE}/plane-crashed")
