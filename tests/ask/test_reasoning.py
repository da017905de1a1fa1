import pytest
from hypothesis import given
from hypothesis import strategies as st

from browser_lookup.ask.reasoning import ReasoningFilter

REPLIES = {
    "<think>secret</think>\n\nFive [1].": "Five [1].",
    "\n<THINK>secret</THINK>Five.": "Five.",
    "<thought>secret</thought>Five.": "Five.",
    "[THINK]secret[/THINK]Five [1]": "Five [1]",
    "<|channel|>analysis<|message|>secret<|end|><|channel|>final<|message|>Five.": "Five.",
    "<|channel>thought\nsecret<channel|>Five.": "Five.",
    "Five. <think>secret</think>Or six.": "Five. Or six.",
    "Okay, the secret is five.\n</think>\nFive.": "Five.",
    "<think>secret, without end": "",
    "Okay, it is five.": "Okay, it is five.",
    "It wraps them in `<think>` and `</think>`.": "It wraps them in `<think>` and `</think>`.",
    "1 < 2, so a <": "1 < 2, so a <",
    "O": "O",
    "<think>A <think> and a </think> tag; `</think>`, secret.</think>Five.": "Five.",
    "<think> okay, secret </think>\nFive.": "Five.",
    "Five [1]\n<think>secret</think>Six.": "Five [1]\nSix.",
    "<think>secret</think>Five. Some use <think> tags.": "Five. Some use <think> tags.",
} | {
    mention: mention
    for mention in (
        "Some models use <think> tags, but the fare stands.",
        "It stands between <think> and </think>, and is hidden.",
        "It writes <think>like this</think> first.",
        "It ends with </think> and then answers.",
        "<think> is a tag.",
        "Тег </think> закрывает рассуждение.",
        "模型用</think>结束思考。",
        "Tags differ. [THINK] Mistral has this one.",
        "For example:\n<think>\nHm.\n</think>\nFive.",
        "Like this.\n```\n<think>\nHm.\n</think>\n```",
    )
}


def states(pieces):
    reasoning = ReasoningFilter()
    for piece in pieces:
        reasoning.feed(piece)
        yield reasoning.answer
    reasoning.finish()
    yield reasoning.answer


@pytest.mark.parametrize(("reply", "answer"), REPLIES.items())
@pytest.mark.parametrize("size", [1, 1000])
def test_no_reasoning_is_ever_shown(reply, answer, size):
    shown = list(states(reply[at : at + size] for at in range(0, len(reply), size)))
    assert shown[-1] == answer
    assert all(answer.startswith(state) for state in shown)


def test_a_lone_closing_marker_takes_back_what_came_before():
    assert list(states(["The fare seems low.", "</think>", "Five."]))[1:3] == [
        "The fare seems low.",
        "Five.",
    ]


@given(
    st.lists(
        st.sampled_from(["<think>", "</think>", "<", "think", ">", "`", "[", "a", " ", ".", "\n"])
    )
)
def test_the_result_does_not_depend_on_how_the_stream_is_cut(parts):
    reply = "".join(parts)
    assert list(states(reply))[-1] == list(states([reply]))[-1]
