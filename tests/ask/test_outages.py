"""SearXNG or the model's server being down, slow or empty."""

import socket
import threading

import pytest

from browser_lookup.errors import LookupFailure
from browser_lookup.search import chain
from browser_lookup.search.query import Recency
from tests.harness.web import Page, as_json


@pytest.fixture
def nobody():
    """The address of a port on which nothing listens."""
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{reserved.getsockname()[1]}"


def failure(start, world, *, freshness=None, **environment):
    with pytest.raises(LookupFailure) as raised:
        world.ask(start(**world.environment | environment), mode="fast", freshness=freshness)
    assert world.asked == []  # the model is not left to guess
    return str(raised.value)


def test_searxng_is_down(start, world, nobody):
    message = failure(start, world, SEARXNG_URL=nobody)
    assert "searxng: no connection" in message
    assert "LM Studio" not in message
    assert "Setting SEARXNG_URL" not in message


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Page("Bad gateway", status=502), "502"),
        (Page("Forbidden", status=403), "search.formats"),
        (as_json({"results": [], "unresponsive_engines": [["bing", "CAPTCHA"]]}), "engines"),
    ],
)
def test_searxng_fails(start, world, reply, cause):
    world.web.routes["127.0.0.1/search"] = reply
    assert cause in failure(start, world)


def test_searxng_is_slow(start, world, monkeypatch):
    monkeypatch.setattr(chain, "CHAIN_SECONDS", 0.3)
    over = threading.Event()
    world.web.routes["127.0.0.1/search"] = lambda _: over.wait(30) and None
    assert "no answer in time" in failure(start, world)
    over.set()


@pytest.mark.parametrize(
    ("freshness", "advice"), [(None, "other words."), (Recency.DAY, "or any time.")]
)
def test_searxng_finds_nothing(start, world, freshness, advice):
    world.publish()
    message = failure(start, world, freshness=freshness)
    assert message.startswith("The search found nothing.")
    assert message.endswith(advice)


def test_a_failure_names_all_that_is_down(start, world, nobody):
    message = failure(start, world, SEARXNG_URL=nobody, LM_STUDIO_BASE_URL=nobody)
    assert "searxng: no connection" in message
    assert "LM Studio does not answer" in message
