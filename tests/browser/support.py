import time

import anyio

from browser_lookup.browser.page_pool import MAX_SPARES
from tests.harness.waiting import eventually
from tests.harness.web import Page

SITE = "www.harbour-site.org"
OTHER = "cdn.other-site.com"


def javascript(source):
    return Page(source, "text/javascript")


def after(seconds, page):
    """A route that answers slowly."""
    return lambda request: time.sleep(seconds) or page


def with_deadline(host, seconds, function, *args, **kwargs):
    """Calls as the toolbox does, but with less time."""

    async def call():
        with anyio.fail_after(seconds):
            return await function(*args, **kwargs)

    return host.run(call)


def open_pages(host):
    async def urls():
        async with host.app.chromium.lease() as browser:
            return [page.url for context in browser.contexts for page in context.pages]

    return host.run(urls)


def only_spares_are_open(host):
    return eventually(lambda: open_pages(host) in (["about:blank"], ["about:blank"] * MAX_SPARES))
