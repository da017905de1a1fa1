"""Every way in which a model's stream can end."""

import time

import pytest

from browser_lookup.ask import lm_studio
from browser_lookup.ask.events import ProgressNote, Restart
from tests.ask.world import ANSWER, FARE, chunk, says, stream
from tests.harness.web import Page, as_json

DONE = b"data: [DONE]\n\n"
BEGUN = chunk(content="The fare is 4")


def cut_off(*chunks):
    """The connection closes inside a body that promised more."""
    return Page(iter(chunks), "text/event-stream", headers={"Content-Length": 10_000})


@pytest.fixture
def host(start, world):
    return start(**world.environment, LM_STUDIO_API_KEY="sesame")


@pytest.mark.parametrize(
    "reply",
    [
        says(ANSWER),
        says(ANSWER, "eos"),
        stream([chunk("stop", content=ANSWER)]),
        cut_off(chunk("stop", content=ANSWER)),
        stream(
            [
                b": keep-alive\r\n\r\n",
                chunk(role="assistant", content=None),
                chunk("stop", content=ANSWER),
                b'data: {"choices": [], "usage": {"total_tokens": 9}}\n\n',
                DONE,
            ]
        ),
    ],
)
def test_a_whole_answer(host, world, reply):
    world.replies = [reply]
    answer = world.ask(host)
    assert (answer.answer, answer.finished, len(world.asked)) == (ANSWER, True, 1)
    assert "cut short" not in " ".join(answer.warnings)


@pytest.mark.parametrize(
    ("finish_reason", "cause"),
    [
        ("length", "ran out of room"),
        ("content_filter", "filter"),
        (None, "without saying"),
        ("abort", "“abort”"),
    ],
)
def test_an_unfinished_answer_says_so_first(host, world, finish_reason, cause):
    world.replies = [says("It is 99", finish_reason)]
    answer = world.ask(host)
    assert (answer.answer, answer.finished) == ("It is 99", False)
    assert "cut short" in answer.warnings[0]
    assert cause in answer.warnings[0]


@pytest.mark.parametrize(
    ("reply", "reason"),
    [
        (as_json({"error": {"message": "No memory for sesame"}}, 500), "No memory for ***"),
        (as_json({"error": "Context exceeded"}, 400), "Context exceeded"),
        (as_json({"error": "no"}, 401), "LM_STUDIO_API_KEY"),
        (Page("<h1>Bad gateway</h1>", status=502), "status 502"),
        (stream([BEGUN, b'data: {"error": "Crashed"}\n\n']), "Crashed"),
        (stream([BEGUN, b'event: error\ndata: {"message": "Unloaded"}\n\n', DONE]), "Unloaded"),
        (stream([BEGUN]), "broke off"),
        (cut_off(BEGUN), "broke off"),
        (None, "broke off"),
        (stream([b"data: nonsense\n\n"]), "OpenAI format"),
    ],
)
def test_a_failing_model_leaves_the_evidence_and_the_reason(host, world, reply, reason):
    world.replies = [reply]
    answer = world.ask(host)
    assert answer.answer_strategy == "evidence"
    assert FARE in answer.answer
    assert reason in answer.warnings[0]
    assert isinstance(world.events[-1], Restart)


@pytest.mark.parametrize("limit", ["FIRST_PIECE_SECONDS", "NEXT_PIECE_SECONDS"])
def test_a_stalled_model_is_reported_and_given_up_on(host, world, monkeypatch, limit):
    monkeypatch.setattr(lm_studio, "REPORT_SECONDS", 0.25)
    monkeypatch.setattr(lm_studio, limit, 1)

    def stalling():
        if limit == "NEXT_PIECE_SECONDS":
            yield BEGUN
        while True:  # signs of life from the server are no progress
            time.sleep(0.05)
            yield b": keep-alive\n\n" + chunk(content="")

    world.replies = [stream(stalling())]
    assert "it sent nothing for 1 s" in world.ask(host).warnings[0]
    assert ProgressNote("small has sent nothing for 0.5 s") in world.events


def test_a_model_that_reasons_is_said_to(host, world, monkeypatch):
    monkeypatch.setattr(lm_studio, "REPORT_SECONDS", 0.25)

    def reasoning():
        while "has been thinking" not in str(world.events):
            time.sleep(0.02)
            yield chunk(reasoning_content="secret")
        yield chunk("stop", content=ANSWER)

    world.replies = [stream(reasoning())]
    assert world.ask(host).answer == ANSWER
