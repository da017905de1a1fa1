from contextlib import closing

import pytest

from tests.browser.tabs.driving import Driver
from tests.harness.web import Web


@pytest.fixture(scope="package")
def warm_driver(authority):
    with closing(Web(authority)) as web:
        with closing(Driver(web, LOOKUP_ALLOW_PRIVATE_URLS="127.0.0.1")) as driver:
            yield driver


@pytest.fixture
def driver(warm_driver):
    """The shared server, with at most one tab: opening one costs more than most tests do."""
    yield warm_driver
    warm_driver.close_tabs(keep=1)
    warm_driver.web.requests.clear()
    warm_driver.web.routes.clear()
