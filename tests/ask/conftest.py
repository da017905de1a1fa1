import pytest

from tests.ask.world import World


@pytest.fixture
def world(web):
    return World(web)
