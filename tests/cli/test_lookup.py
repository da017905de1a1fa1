import json

import pytest

from tests.harness.command import run_command
from tests.harness.web import article, prose
from tests.search.serving import serve_searxng


@pytest.fixture
def run(web, home):
    web.routes["127.0.0.1/fares"] = article("Fares", f"<p>The 페리 fare is 5 crowns.</p>{prose()}")
    environment = serve_searxng(web, (f"{web.local_url}/fares", "Fares", "Every fare."))
    environment |= {"LOOKUP_PROVIDERS": "searxng", "LOOKUP_ALLOW_PRIVATE_URLS": "127.0.0.1"}
    environment |= {"PYTHONIOENCODING": "cp1252"}
    return lambda *arguments, **more: run_command(*arguments, cwd=home, **environment | more)


def test_search(run):
    shown = json.loads(run("search", "--json", "--domain", "127.0.0.1", "what", "fare").stdout)
    assert "The 페리 fare is 5 crowns." in shown["text"]
    assert shown["data"]["sources"][0]["title"] == "Fares"


def test_read(run, web):
    assert "# Fares\n\nThe 페리 fare" in run("read", f"{web.local_url}/fares").stdout


def test_json_holds_no_key(run, web):
    shown = run("read", "--json", f"{web.local_url}/fares", EXA_API_KEY="crowns").stdout
    assert "5 ***" in json.dumps(json.loads(shown)["data"])
    assert "crowns" not in shown


def test_a_failure_goes_to_stderr_with_status_1(run, web):
    done = run("read", f"{web.local_url}/nothing")
    assert (done.returncode, done.stdout) == (1, "")
    assert "404" in done.stderr


def test_a_screenshot_replaces_no_file_unasked(run, web, home, installed_browser):
    (home / "screenshot.png").write_text("mine")
    assert "5 crowns" in run("screenshot", f"{web.local_url}/fares").stdout
    assert (home / "screenshot.png").read_text() == "mine"
    assert (home / "screenshot-2.png").read_bytes().startswith(b"\x89PNG")


def test_tools_are_printed_as_openai_functions():
    first = json.loads(run_command("tools").stdout)[0]
    assert (first["type"], first["function"]["name"]) == ("function", "search_and_fetch")
    assert first["function"]["parameters"]["required"] == ["query"]
