import pytest

from tests.browser.support import SITE
from tests.harness.host import Host
from tests.harness.web import Page


@pytest.fixture(scope="module")
def warm_host(shared_web):
    host = Host(shared_web, LOOKUP_CACHE_DB="off")
    yield host
    host.close()


@pytest.fixture
def site(shared_web):
    """The module's web, emptied, for tests that share `warm_host` and its browser."""
    for record in (shared_web.routes, shared_web.dns, shared_web.requests, shared_web.lookups):
        record.clear()
    return shared_web


@pytest.fixture
def render(warm_host, site):
    """Renders a URL, or serves markup at SITE and renders that."""

    def render(target, named=True):
        if not target.startswith("http"):
            site.routes[f"{SITE}/"] = Page(f"<!doctype html>{target}")
            target = f"http://{SITE}/"
        return warm_host.run(lambda: warm_host.app.visitor.render(target, named=named))

    return render
