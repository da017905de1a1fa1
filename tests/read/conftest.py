from itertools import count

import pytest

from tests.harness.host import Host

_numbers = count()


@pytest.fixture(scope="module")
def host(shared_web):
    host = Host(shared_web)
    yield host
    host.close()


@pytest.fixture
def publish(shared_web):
    """Puts a page at a URL of its own, which no cache has seen. Chromium needs it to be http."""

    def publish(page):
        address = f"example.org/{next(_numbers)}"
        shared_web.routes[address] = page
        return f"http://{address}"

    return publish
