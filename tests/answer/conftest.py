import pytest

from tests.answer.world import World


@pytest.fixture
def world(web):
    return World(web)
