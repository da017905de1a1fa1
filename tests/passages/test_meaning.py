"""With the real sentence model, which `browser-lookup embeddings` fetches."""

import os
from pathlib import Path

import pytest

from browser_lookup.extract import extract, parse
from browser_lookup.passages.embeddings import Embedder
from browser_lookup.passages.matching import match_page
from browser_lookup.passages.model_files import NETWORK, SHA256, has_libraries, has_model
from browser_lookup.passages.question import Question
from browser_lookup.passages.ranking import Ranker
from browser_lookup.settings import default_model_folder
from tests.harness.command import run_command
from tests.harness.waiting import eventually
from tests.harness.web import article

# Read on import, before the tests' environment hides the user's own.
MODEL = Path(os.environ.get("LOOKUP_EMBEDDINGS") or default_model_folder())
pytestmark = pytest.mark.skipif(
    not (has_libraries() and has_model(MODEL)), reason="run `browser-lookup embeddings` first"
)

OPTIONS = {f"--berth{n}": f"Moor the boat at berth {n} of the outer harbour." for n in range(30)}
OPTIONS |= {"--purge": "Erase every saved voyage from the boat for good."}
OPTIONS |= {f"--flag{n}": f"Hoist signal flag {n} while the boat is under way." for n in range(30)}
MANUAL = article(
    "boat", "<dl>" + "".join(f"<dt>{name}<dd>{text}" for name, text in OPTIONS.items()) + "</dl>"
)
ASKED = {"url": "https://manual.org/", "query": "permanently delete my trips", "max_chars": 600}


def test_other_words_find_an_option_only_by_meaning(web, start):
    web.routes["manual.org"] = MANUAL
    assert "--purge\nErase" in start(LOOKUP_EMBEDDINGS=str(MODEL)).text("read_url", **ASKED)
    assert "Nothing on the page matches" in start(LOOKUP_EMBEDDINGS="off").text("read_url", **ASKED)


def test_a_damaged_model_leaves_ranking_by_words(web, start, tmp_path):
    (tmp_path / NETWORK).parent.mkdir()
    for name in SHA256:
        (tmp_path / name).write_text("damaged")
    web.routes["manual.org"] = MANUAL
    host = start(LOOKUP_EMBEDDINGS=str(tmp_path))
    assert "--purge" in host.text("read_url", **ASKED | {"query": "erase voyage"})


def test_the_model_goes_when_idle_and_comes_back_the_same():
    embedder = Embedder(MODEL, idle_seconds=0.05)
    near, far = embedder.similarities("a small dog", ["a puppy", "income tax \ud800"])
    assert near > far + 0.3
    eventually(lambda: not embedder.is_loaded)
    assert embedder.similarities("a small dog", ["a puppy"]) == [near]


def rank_options(query, ranker, prepared=False):
    question = Question.parse(query)
    page = match_page(question, extract(parse(MANUAL.body), "https://manual.org/"))
    if prepared:
        ranker.prepare(question, [page])
    return ranker.rank(question, [page], 2000)


def test_the_model_is_not_asked_when_the_words_settle_it():
    embedder = Embedder(MODEL)
    assert rank_options("--purge erase every saved voyage", Ranker(embedder)).likeness is None
    assert not embedder.is_loaded


def test_work_done_in_advance_changes_no_ranking():
    rankings = [rank_options("fly a flag", Ranker(Embedder(MODEL)), early) for early in (0, 1)]
    assert rankings[0].likeness
    assert rankings[0] == rankings[1]


def test_a_slow_machine_embeds_only_what_it_has_time_for():
    assert Embedder(MODEL, patience=0).similarities("a dog", ["a puppy"]) == []


def test_the_command_downloads_nothing_that_is_there():
    done = run_command("embeddings", str(MODEL), HF_HUB_OFFLINE="1")
    assert done.returncode == 0
    assert f"is in {MODEL.resolve()}" in done.stdout


def test_the_runtime_keeps_no_identifier_to_report_under(tmp_path, monkeypatch):
    for name in ("ORT_DISABLE_TELEMETRY", "CI", "GITHUB_ACTIONS", "XDG_CACHE_HOME"):
        monkeypatch.delenv(name, raising=False)
    assert run_command("embeddings", str(MODEL), HOME=str(tmp_path)).returncode == 0
    assert not list(tmp_path.rglob(".onnxruntime"))


def test_the_command_says_what_a_failed_download_means(tmp_path):
    done = run_command("embeddings", str(tmp_path), HF_HUB_OFFLINE="1")
    assert done.returncode
    assert "Downloading Xenova/all-MiniLM-L6-v2" in done.stdout
    assert "ranked by words until" in done.stderr
