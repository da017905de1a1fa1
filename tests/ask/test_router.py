import pytest

from browser_lookup.ask.events import UserQuestion
from browser_lookup.ask.router import query_by_rules
from browser_lookup.errors import LookupFailure
from tests.ask.world import ANSWER, FARE, QUESTION, calls_search, listed
from tests.harness.web import as_json


@pytest.mark.parametrize(
    "message",
    [
        "Hello!",
        "  THANK  you. ",
        "Please translate into French: the latest news is good",
        'Rewrite "me and him goes" politely',
        "Write me a short poem about rain",
    ],
)
def test_small_talk_and_work_on_given_text_need_no_search(message):
    assert not query_by_rules(UserQuestion(message))


@pytest.mark.parametrize(
    "message",
    [
        "Hello Kitty creator",
        "Who wrote Dune?",
        "Summarize the French Revolution",
        "Summarize: https://example.org/post",
        'Summarize the book "Dune"',
        "Write a poem about today's election result",
        "서울의 인구는?",
    ],
)
def test_everything_else_is_searched(message):
    assert query_by_rules(UserQuestion(message)) == message


def test_an_answer_without_a_search_is_marked_as_such(start, world):
    world.replies = ["Hello to you."]
    answer = world.ask(start(**world.environment), "Hello")
    assert answer.answer_strategy == "model_only"
    assert "No search was made" in answer.warnings[0]
    assert world.searches == []


@pytest.fixture
def routed(start, world):
    world.models = [listed("small", 4096), listed("large", 8192)]
    names = {"LOOKUP_ROUTER_MODEL": "small", "LM_STUDIO_MODEL": "large"}
    return start(**world.environment, **names, LOOKUP_ROUTER="model")


def test_a_routing_model_words_the_query(routed, world):
    world.replies = ["SEARCH: Skarvik ferry fare"]
    assert world.ask(routed).queries[0] == "Skarvik ferry fare"
    assert [request["model"] for request in world.asked] == ["small", "large"]


def test_a_routing_model_may_skip_the_search(routed, world):
    world.replies = ["**Answer**", "It depends."]
    assert world.ask(routed).answer_strategy == "model_only"


def test_the_rules_take_over_from_a_routing_model_that_makes_no_sense(routed, world):
    world.replies = ["Answer: ferries are nice"]
    answer = world.ask(routed)
    assert answer.answer_strategy == "researched"
    assert "The rules routed" in answer.warnings[0]


def test_a_routing_model_is_never_loaded_in_place_of_the_answering_one(routed, world):
    world.models = [listed("small"), listed("large")]
    assert "small is not loaded" in world.ask(routed).warnings[0]
    assert [request["model"] for request in world.asked] == ["large"]


@pytest.fixture
def calling(start, world):
    return start(**world.environment, LOOKUP_ROUTER="tools", LOOKUP_MAX_SEARCHES="2")


def test_the_model_may_search_by_itself(calling, world):
    world.replies = [calls_search('{"query": "Skarvik ferry fare"}')]
    answer = world.ask(calling)
    assert (answer.answer, answer.queries, answer.warnings) == (ANSWER, ("Skarvik ferry fare",), ())
    result = world.asked[1]["messages"][-1]
    assert result["tool_call_id"] == "call-1"
    assert FARE in result["content"]


def test_its_searches_are_capped_and_then_it_must_answer(calling, world):
    world.replies = [calls_search('{"query": "Skarvik crossing"}'), calls_search('{"query": ')]
    answer = world.ask(calling)
    assert answer.queries == ("Skarvik crossing", QUESTION)
    assert len(world.searches) == 2
    assert ["tools" in request for request in world.asked] == [True, True, False]
    assert answer.answer == ANSWER
    assert len(answer.sources) == len({source.url for source in answer.sources})


def test_the_model_is_not_left_to_guess_after_its_search_failed(calling, world):
    world.publish()
    world.replies = [calls_search('{"query": "Skarvik ferry fare"}'), "It is 12 crowns."]
    with pytest.raises(LookupFailure):
        world.ask(calling)


def test_a_model_without_function_calls_still_answers(calling, world):
    world.replies = [as_json({"error": "This template has no tools"}, 400)]
    answer = world.ask(calling)
    assert answer.answer_strategy == "researched"
    assert "no tools" in answer.warnings[0]
