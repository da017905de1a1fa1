import pytest

from tests.browser.tabs.driving import Driver


@pytest.fixture(scope="module")
def warm_driver(shared_web):
    driver = Driver(shared_web, LOOKUP_ALLOW_PRIVATE_URLS="127.0.0.1")
    yield driver
    driver.close()


@pytest.fixture
def driver(warm_driver):
    """The module's server, with at most one tab: opening one costs more than most tests do."""
    yield warm_driver
    warm_driver.close_tabs(keep=1)
    warm_driver.web.requests.clear()
    warm_driver.web.routes.clear()
