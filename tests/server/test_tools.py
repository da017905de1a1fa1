"""What holds for every tool: its listing, its arguments, its limits."""

import json
import threading
from contextlib import suppress

import anyio
import pytest
from hypothesis import given
from hypothesis import strategies as st

from browser_lookup.errors import BadInput
from browser_lookup.tools.tool import Parameter
from tests.harness.web import Page, article, prose
from tests.search.serving import serve_searxng

EVERYTHING = {"LOOKUP_TOOLS": "default,torrent_search,status", "LOOKUP_BROWSER_ENABLED": "true"}
URL = "http://example.org/"


def listed_size(tools):
    shown = [
        {"name": tool.name, "description": tool.description, "inputSchema": tool.input_schema}
        for tool in tools
    ]
    return len(json.dumps(shown, separators=(",", ":"), ensure_ascii=False))


def test_the_tool_list_is_small(start, tmp_path):
    default = start().tools
    everything = start(**EVERYTHING, LOOKUP_BROWSER_FILES=str(tmp_path)).tools
    tabs = [tool for name, tool in everything.items() if name.startswith("browser_")]
    assert (len(default), len(tabs)) == (9, 16)
    assert listed_size(default.values()) <= 3800
    assert listed_size(tabs) <= 4500
    assert all(tool.annotations.read_only_hint for tool in default.values())


def test_schemas_are_flat(start):
    for tool in start(**EVERYTHING).tools.values():
        assert tool.output_schema is None
        assert tool.input_schema.keys() <= {"type", "properties", "required"}
        assert tool.input_schema["properties"]
        for field in tool.input_schema["properties"].values():
            assert field.keys() <= {"type", "description"}
            assert field["type"] in ("string", "integer", "number", "boolean")


def test_tools_can_be_chosen(start):
    assert list(start(LOOKUP_TOOLS="Minimal, calculate").tools) == [
        *("search_and_fetch", "read_url", "screenshot_url", "calculate")
    ]


def test_arguments_as_models_write_them(web, start):
    web.routes["example.org"] = article("Report", prose(paragraphs=20))
    loose = {"URL": " example.org ", "maxChars": "1,000", "offset": 0.0, "query": "null", "x": []}
    text = start().text("read_url", links="False", render="", **loose)
    assert text.startswith("Report\nhttps://example.org/")
    assert 600 < len(text) <= 1000


@given(st.sampled_from([str, int, float, bool]), st.text() | st.floats() | st.lists(st.integers()))
def test_an_argument_is_mended_or_refused_in_words(kind, value):
    with suppress(BadInput):
        assert isinstance(Parameter("name", kind, "", False).coerce(value), kind | None)


@pytest.mark.parametrize(
    ("kind", "written", "meant"),
    [
        (int, "8k", 8000),
        (int, "3 days", 3),
        (int, [5], 5),
        (str, ["a.org", "b.org"], "a.org, b.org"),
    ],
)
def test_sizes_and_lists_are_understood(kind, written, meant):
    assert Parameter("name", kind, "", False).coerce(written) == meant


@pytest.mark.parametrize(
    ("tool", "arguments", "message"),
    [
        ("read_url", {}, "read_url failed. The argument url is missing"),
        ("read_url", {"url": URL, "offset": "next"}, "offset must be a number, not 'next'"),
        ("web_search", {"query": "a" * 30_000}, "query is over 20000 characters"),
        ("browse", {}, "no such tool. Use one of: search_and_fetch"),
    ],
)
def test_bad_calls_say_what_to_do(start, tool, arguments, message):
    assert message in start().error(tool, **arguments)


def test_no_reply_passes_the_ceiling(web, start):
    web.routes["example.org"] = article("Report", prose(paragraphs=400))
    for setting, ceiling in (("", 12_000), ("2000", 2000), ("90000", 45_000)):
        text = start(LOOKUP_MAX_CHARS=setting).text("read_url", url=URL, max_chars=10**9)
        assert 0.8 * ceiling < len(text) <= ceiling


def test_max_chars_bounds_a_failure_too(start):
    host = start(LOOKUP_PROVIDERS="duckduckgo,yahoo,wikipedia")
    assert len(host.error("search_and_fetch", query="ferry", max_chars=200)) == 200


def test_a_key_never_reaches_a_reply(web, start):
    web.routes["example.org"] = Page("The key is hunter22.", "text/plain")
    assert "The key is ***." in start(EXA_API_KEY="hunter22").text("read_url", url=URL)


def test_progress_is_reported(web, start):
    web.routes["example.org"] = article("Ferry fares", prose("ferry"))
    host, steps = start(**serve_searxng(web, (URL, "Ferry fares", "Ferry fares."))), []

    async def note(progress, total, message):
        steps.append(progress)

    host.run(host.client.call_tool, "search_and_fetch", {"query": "ferry"}, progress_callback=note)
    assert steps
    assert steps == sorted(set(steps))


def test_a_cancelled_call_lets_go_of_its_connection(web, start):
    asked, hung_up = threading.Event(), threading.Event()

    def wait_for_hang_up(request):
        asked.set()
        request.connection.recv(1)
        hung_up.set()

    web.routes["example.org"] = wait_for_hang_up
    host = start()
    call = host.portal.start_task_soon(host.client.call_tool, "read_url", {"url": URL})
    assert asked.wait(30)
    call.cancel()
    assert hung_up.wait(10)
    assert "4" in host.text("calculate", expression="2+2")


def test_a_failing_background_task_leaves_the_server_running(start, caplog):
    async def stumble():
        raise KeyError("page text")

    host = start()
    host.run(lambda: host.app.tasks.start_soon(stumble) and None)
    host.run(anyio.wait_all_tasks_blocked)
    assert "4" in host.text("calculate", expression="2+2")
    assert "stumble failed: KeyError" in caplog.text
    assert "page text" not in caplog.text
