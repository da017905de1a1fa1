import json
import os
import subprocess
import threading

from tests.ask.world import QUESTION, chunk, stream
from tests.harness.command import COMMAND, run_command


def publish(world):
    """A child process has the real address rule, so it reads no page and cites the snippet."""
    world.publish(
        (
            f"{world.web.local_url}/fares",
            "Skarvik ferry fares",
            "The ferry fare to Skarvik is 48 crowns.",
        )
    )


def test_the_answer_streams_and_is_followed_by_sources_and_warnings(world):
    publish(world)
    first_words_seen = threading.Event()

    def slowly():
        yield chunk(content="It is")
        if first_words_seen.wait(30):
            yield chunk("stop", content=" 48 crowns\x1b [1], or free [7].")

    world.replies = [stream(slowly())]
    with subprocess.Popen(
        [*COMMAND, "ask", *QUESTION.split()],
        env=os.environ | world.environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        encoding="utf-8",
    ) as process:
        assert process.stdout.read(5) == "It is"
        first_words_seen.set()
        rest, errors = process.stdout.read(), process.stderr.read()
    assert rest.startswith(" 48 crowns [1], or free [7].\n\n[1] Skarvik ferry fares")
    assert f"{world.web.local_url}/fares" in rest
    assert "Warning: The answer cites [7]" in rest
    assert (process.returncode, errors) == (0, "")


def test_a_missing_model_leaves_the_evidence_and_the_reason(world):
    publish(world)
    done = run_command("ask", QUESTION, "--model", "absent", **world.environment)
    assert "48 crowns" in done.stdout
    assert "no such model" in done.stdout


def test_json(world):
    done = run_command("ask", "--json", "--mode", "FAST", "6 * 7", **world.environment)
    assert "42" in json.loads(done.stdout)["answer"]


def test_an_empty_question_is_refused(world):
    done = run_command("ask", " ", **world.environment)
    assert done.returncode == 1
    assert "Give a question" in done.stderr


def test_with_no_question_it_converses(world):
    publish(world)
    world.replies = ["It is 48 crowns [1].", "Es sind 48 Kronen."]
    done = subprocess.run(
        [*COMMAND, "ask"],
        input=f"{QUESTION}\n\ntranslate that to Schwyzerdütsch\n",
        env=os.environ | world.environment,
        capture_output=True,
        encoding="utf-8",
    )
    assert (done.returncode, done.stderr) == (0, "")
    assert done.stdout.index("48 crowns") < done.stdout.index("48 Kronen")
    assert [message["content"] for message in world.asked[1]["messages"][1:]] == [
        QUESTION,
        "It is 48 crowns.",
        "translate that to Schwyzerdütsch",
    ]
