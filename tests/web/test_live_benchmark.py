import re
import subprocess
import sys
import tomllib
from pathlib import Path

from benchmarks import live
from tests.ask.world import QUESTION

CASES = f"""
[fare]
question = "{QUESTION}"
domains = ["example.org"]
required = ["48 CROWNS"]
forbidden = ["free"]
"""


def test_a_run_fails_on_a_regression_and_says_why(client, world, tmp_path):
    (tmp_path / "cases.toml").write_text(CASES)

    def run(*options):
        command = [sys.executable, live.__file__, "--url", str(client.base_url), *options]
        command += ["--questions", "cases.toml"]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    good = run("--save", "before.json")
    assert good.returncode == 0
    assert "1 of 1 passed, p50" in good.stdout
    world.replies = ["It is free."]
    bad = run("--baseline", "before.json")
    assert bad.returncode == 1
    assert (
        "0 citations, not 1; cites none of example.org; lacks /48 CROWNS/; says /free/"
        in bad.stdout
    )
    assert "Regression: fare passed before" in bad.stdout


def test_a_rise_in_latency_is_a_regression():
    def run(seconds):
        return {"a": {"seconds": seconds, "faults": [], "reply": {"answer_strategy": "researched"}}}

    assert live.regressions(run(12), run(10), slowdown=1.5) == []
    assert "p50 rose from 10 s to 20 s" in live.regressions(run(20), run(10), slowdown=1.5)


def test_the_shipped_cases_use_only_known_gates():
    text = Path(live.__file__).with_name("live_questions.toml").read_text("utf-8")
    gates = {"strategy", "min_citations", "domains", "required", "forbidden"}
    for case in tomllib.loads(text).values():
        assert case.keys() <= gates | {"question", "mode", "freshness"}
        assert all(map(re.compile, case.get("required", []) + case.get("forbidden", [])))
