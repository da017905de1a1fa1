import threading

import pytest

from browser_lookup.ask import lm_studio
from browser_lookup.ask.models import ChatModel
from browser_lookup.errors import LookupFailure
from tests.ask.world import listed
from tests.harness.web import Page, as_json


def chosen(start, world, **environment):
    host = start(**world.environment | environment)
    return host.run(host.app.lm_studio.answering_model)


def test_the_only_loaded_chat_model_answers(start, world):
    assert chosen(start, world) == ChatModel("small", True, 8192)


def test_the_address_may_be_given_as_lm_studio_shows_it(start, world):
    host = start(**world.environment | {"LM_STUDIO_BASE_URL": world.web.local_url})
    assert world.ask(host).model == "small"


def test_a_named_model_is_loaded_on_demand_if_that_displaces_none(start, world):
    world.models = [listed("small"), listed("large")]
    assert chosen(start, world, LM_STUDIO_MODEL="Large") == ChatModel("large", False)


@pytest.mark.parametrize(
    ("models", "name", "reason"),
    [
        (
            [listed("a", 4096), listed("b", 4096)],
            "",
            r"Several .*\(a, b\). Choose .* LM_STUDIO_MODEL",
        ),
        ([listed("a")], "", "No model is loaded"),
        ([listed("a", 4096)], "b", "no such model as b. It has: a"),
        ([listed("a", 4096), listed("b")], "b", "could unload a"),
    ],
)
def test_no_model_is_picked_or_swapped_silently(start, world, models, name, reason):
    world.models = models
    with pytest.raises(LookupFailure, match=reason):
        chosen(start, world, LM_STUDIO_MODEL=name)


@pytest.mark.parametrize(
    ("path", "entries"),
    [
        (
            "/api/v0/models",
            [
                {"id": "a", "type": "vlm", "state": "loaded", "loaded_context_length": 2048},
                {"id": "b", "type": "llm", "state": "not-loaded"},
            ],
        ),
        ("/v1/models", [{"id": "a", "meta": {"n_ctx": 2048}}, {"id": "text-embedding-b"}]),
        ("/v1/models", [{"id": "a", "max_model_len": 2048}]),
    ],
)
def test_older_and_other_servers(start, world, path, entries):
    world.web.routes["127.0.0.1/api/v1/models"] = as_json({"error": "Unexpected endpoint"})
    world.web.routes[f"127.0.0.1{path}"] = as_json({"data": entries})
    assert chosen(start, world) == ChatModel("a", True, 2048)


def test_a_refused_key_names_its_setting(start, world):
    world.web.routes = {"127.0.0.1": as_json({"error": "no"}, 401)}
    with pytest.raises(LookupFailure, match="LM_STUDIO_API_KEY"):
        chosen(start, world, LM_STUDIO_API_KEY="sesame")
    assert world.web.requests[0].headers["Authorization"] == "Bearer sesame"


def test_a_question_may_choose_among_loaded_models(start, world):
    twice = listed("a", 4096)
    twice["loaded_instances"].append({"id": "a:2", "config": {"context_length": 16384}})
    world.models = [twice]
    host = start(**world.environment, LM_STUDIO_MODEL="a")
    assert world.ask(host, model="a:2").model == world.asked[0]["model"] == "a:2"
    assert "LM_STUDIO_MODEL" not in world.ask(host, model="b").warnings[0]


@pytest.mark.parametrize(
    "reply", [Page("<h1>It works</h1>"), as_json([]), as_json({"data": [7]}), as_json({}, 500)]
)
def test_another_kind_of_server_is_named_as_such(start, world, reply):
    world.web.routes = {"127.0.0.1": reply}
    with pytest.raises(LookupFailure, match="no list of models. Check LM_STUDIO_BASE_URL"):
        chosen(start, world)


def test_a_list_that_does_not_come_is_not_waited_for(start, world, monkeypatch):
    monkeypatch.setattr(lm_studio, "LISTING_SECONDS", 0.2)
    over = threading.Event()
    world.web.routes = {"127.0.0.1": lambda _: over.wait(30) and None}
    with pytest.raises(LookupFailure, match="LM Studio does not answer"):
        chosen(start, world)
    over.set()
