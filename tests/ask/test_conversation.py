import pytest

from browser_lookup.ask.events import Turn, UserQuestion
from browser_lookup.ask.references import without_references
from browser_lookup.ask.router import query_by_rules, query_from_verdict
from tests.ask.world import ANSWER, QUESTION, calls_search, listed, says

HISTORY = (Turn(QUESTION, ANSWER),)
FOLLOW_UP = "And how much for children?"
ALONE = "What is the child fare on the Skarvik ferry?"


@pytest.fixture
def host(start, world):
    return start(**world.environment)


def test_the_model_words_a_follow_up_and_sees_the_earlier_turn(host, world):
    world.replies = [f"<think>Hm.</think>SEARCH: {ALONE}"]
    assert world.ask(host, FOLLOW_UP, history=HISTORY).queries[0] == ALONE
    assert QUESTION in world.asked[0]["messages"][-1]["content"]
    _, asked, answered, task = world.asked[1]["messages"]
    assert asked == {"role": "user", "content": QUESTION}
    assert answered == {"role": "assistant", "content": "The fare is 48 crowns."}
    assert task["content"].endswith(FOLLOW_UP)


@pytest.mark.parametrize(
    "verdict",
    [
        "It is half.",
        "ANSWER",
        "SEARCH: children",
        "SEARCH: How old is the Eiffel Tower?",
        says("SEARCH: What is th", "length"),
        None,
    ],
)
def test_without_a_usable_wording_the_earlier_question_is_searched_too(host, world, verdict):
    world.replies = [verdict]
    answer = world.ask(host, FOLLOW_UP, history=HISTORY)
    assert (answer.queries[0], answer.answer) == (f"{QUESTION} {FOLLOW_UP}", ANSWER)


@pytest.mark.parametrize("message", ["Und für Kinder?", "¿Y los niños?", "儿童呢？"])
def test_a_follow_up_that_is_handed_back_gets_its_subject_in_any_language(message):
    question = UserQuestion(message, history=HISTORY)
    assert query_from_verdict(f"SEARCH: {message}", question) == f"{QUESTION} {message}"


def test_so_it_is_without_a_model(host, world):
    world.models = []
    assert "Skarvik" in world.ask(host, FOLLOW_UP, history=HISTORY).queries[0]


def test_a_follow_up_may_become_a_sum(host, world):
    world.replies = ["SEARCH: What is 48 * 3?"]
    assert "144" in world.ask(host, "And for three?", history=HISTORY).answer


def test_a_model_that_searches_by_itself_sees_the_earlier_turn(start, world):
    world.replies = [calls_search("{")]
    answer = world.ask(
        start(**world.environment, LOOKUP_ROUTER="tools"), FOLLOW_UP, history=HISTORY
    )
    assert "Skarvik" in answer.queries[0]
    assert world.asked[0]["messages"][1]["content"] == QUESTION


@pytest.mark.parametrize(
    ("message", "verdicts"), [("translate that", []), ("Übersetze das ins Deutsche", ["ANSWER"])]
)
def test_reworking_an_answer_needs_no_search(host, world, message, verdicts):
    world.replies = [*verdicts, "Es kostet 48 Kronen."]
    answer = world.ask(host, message, history=HISTORY)
    assert (answer.answer, answer.answer_strategy) == ("Es kostet 48 Kronen.", "model_only")
    assert world.searches == []


@pytest.mark.parametrize(
    ("message", "query"),
    [
        ("Now translate that into German, please.", ""),
        ("Can you make it shorter?", ""),
        ("Put your last answer in a table", ""),
        ("tl;dr", ""),
        ("And in French?", ""),
        ("And in March?", "{subject} {message}"),
        ("Thanks!", ""),
        ("Who wrote Dune?", "{message}"),
        ("What is photosynthesis?", "{message}"),
        ("Summarize the French Revolution", "{message}"),
        ("Does it run on Sundays?", "{subject} {message}"),
        ("What about Holm?", "{subject} {message}"),
        ("when does the last one leave", "{subject} {message}"),
        ("Und für Kinder?", "{subject} {message}"),
        ("¿Y hasta Holm?", "{subject} {message}"),
        ("А до Хольма?", "{subject} {message}"),
        ("Wie lange dauert die Überfahrt?", "{subject} {message}"),
        ("Was kostet es für Kinder?", "{subject} {message}"),
        ("Wer war Goethe?", "{message}"),
        ("Wie ist das Klima in Peru?", "{message}"),
        ("Столица Франции?", "{message}"),
        ("Où est né Émile?", "{message}"),
        ("¿Qué es la fotosíntesis?", "{message}"),
        ("光合成とは？", "{message}"),
        ("什么是光合作用？", "{message}"),
        ("子供の料金はいくらですか", "{subject} {message}"),
    ],
)
def test_the_rules_find_the_subject_of_a_conversation(message, query):
    earlier = ("Who built Skarvik Castle?", QUESTION, FOLLOW_UP, "shorter")
    question = UserQuestion(message, history=tuple(Turn(text, "So.") for text in earlier))
    assert query_by_rules(question) == query.format(subject=QUESTION, message=message)


@pytest.mark.parametrize("message", [FOLLOW_UP, "translate that"])
@pytest.mark.parametrize("last", [ANSWER, ANSWER + " 요금" * 20_000], ids=["short", "long"])
def test_earlier_turns_are_trimmed_to_the_context(host, world, message, last):
    world.models = [listed("small", 2048)]
    history = (*(Turn(f"Question {n}?", "Long. " * 20) for n in range(200)), Turn(QUESTION, last))
    answer = world.ask(host, message, history=history)
    for request in world.asked:
        size = sum(len(part["content"].encode()) for part in request["messages"])
        assert size / 2.5 + request["max_tokens"] <= 2048
        assert request["max_tokens"] >= 512
    assert world.asked[-1]["messages"][-2]["content"].startswith("The fare is 48 crowns.")
    was_cut = message == "translate that" and last != ANSWER
    assert ("only the start" in " ".join(answer.warnings)) == was_cut


def test_an_earlier_answer_loses_its_citations_and_keeps_its_code():
    code = "Use `x = [3]` and items[0]:\n```\nb[4] = 1\n```"
    assert without_references(f"- So [1][2], or【5】.\n\n{code}") == f"- So, or.\n\n{code}"
