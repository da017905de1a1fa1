import json
import socket
import threading
from concurrent.futures import ThreadPoolExecutor

import jsonschema
import mcp
import pytest
from httpx2 import EventSource

from browser_lookup.web.ask import MAX_QUESTIONS_AT_ONCE
from tests.ask.world import ANSWER, FARES, QUESTION, chunk, listed, stream
from tests.harness.waiting import eventually
from tests.harness.web import Page

ASK = {"question": QUESTION}
STREAM = {"Accept": "text/event-stream"}


def events(client, body):
    with client.stream("POST", "/ask", json=body, headers=STREAM) as response:
        return [(event.event, event.json()) for event in EventSource(response)]


def conforms(client, value, name):
    schema = client.get("/openapi.json").json() | {"$ref": f"#/components/schemas/{name}"}
    jsonschema.validate(value, schema)
    return value.keys() == schema["components"]["schemas"][name]["properties"].keys()


def test_an_answer(client):
    response = client.post("/ask", json=ASK | {"mode": " Fast", "freshness": "YEAR", "other": 1})
    reply = response.json()
    assert (reply["answer"], reply["answer_strategy"]) == (ANSWER, "researched")
    assert reply["mode"] == "fast"
    assert [(cited["id"], cited["url"]) for cited in reply["citations"]] == [(1, FARES)]
    assert reply["provider_health"] == [{"name": "searxng", "status": "ready", "reason": ""}]
    assert reply["cache"]["pages"] == 2
    assert reply["timings_ms"].keys() == {"research", "writing", "total"}
    assert reply["request_id"] == response.headers["X-Request-Id"]
    assert conforms(client, reply, "AskReply")


def test_a_stream(client):
    sent = events(client, ASK)
    assert list(dict.fromkeys(name for name, _ in sent)) == [
        "progress",
        "sources",
        "delta",
        "answer",
    ]
    assert "".join(data["text"] for name, data in sent if name == "delta") == ANSWER
    assert sent[-1][1]["answer"] == ANSWER


def test_a_follow_up_to_a_chosen_model(client, world):
    world.models = [listed("a", 4096), listed("b", 4096)]
    assert client.get("/models").json() == {"loaded": ["a", "b"], "default": None}
    history = [{"question": QUESTION, "answer": ANSWER}] * 2000
    body = {"question": "And for children?", "history": history, "model": "b"}
    reply = client.post("/ask", json=body).json()
    assert reply["model"] == "b"
    assert "Skarvik" in reply["queries"][0]


def test_a_failed_search_is_an_error_either_way(client, world):
    world.web.routes["127.0.0.1/search"] = Page("Forbidden", status=403)
    response = client.post("/ask", json=ASK)
    assert response.status_code == 502
    assert "json" in response.json()["error"].lower()
    assert conforms(client, response.json(), "Failure")
    assert events(client, ASK)[-1][0] == "error"


def test_a_reader_who_leaves_stops_the_model(client, world):
    stopped = threading.Event()

    def endless():
        try:
            while not stopped.wait(0.01):
                yield chunk(content="more ")
        finally:
            stopped.set()

    world.replies = [lambda: stream(endless())]
    with client.stream("POST", "/ask", json=ASK, headers=STREAM) as response:
        next(event for event in EventSource(response) if event.event == "delta")
    assert stopped.wait(30)


def test_a_request_that_breaks_off_is_no_server_error(client):
    with socket.create_connection((client.base_url.host, client.base_url.port)) as connection:
        connection.sendall(b"POST /ask HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n{")
        client.get("/")
    assert eventually(lambda: len(client.log) == 2)
    assert {json.loads(line)["status"] for line in client.log} == {200, 400}


def test_too_many_questions_at_once_are_turned_away(client, world):
    arrived, release = threading.Semaphore(0), threading.Event()

    def held():
        arrived.release()
        release.wait(30)
        return "Hello."

    world.replies = [held] * MAX_QUESTIONS_AT_ONCE
    with ThreadPoolExecutor(MAX_QUESTIONS_AT_ONCE) as pool:
        for _ in range(MAX_QUESTIONS_AT_ONCE):
            pool.submit(client.post, "/ask", json={"question": "Hello"})
            assert arrived.acquire(timeout=30)
        assert client.post("/ask", json=ASK).status_code == 429
        release.set()
    assert client.post("/ask", json=ASK).status_code == 200


def test_bad_requests_name_their_fault(client):
    for body, fault in (
        (b"", "body: Invalid JSON"),
        (b"[" * 50_000, "body: Invalid JSON"),
        (b'{"question": " "}', "question: "),
        (b'{"question": "\\u0000"}', "Give a question"),
        (json.dumps({"question": "x" * 2001}), "at most 2000"),
        (b'{"question": "x", "mode": "quick"}', "'fast', 'balanced'"),
        (b'{"question": "x", "freshness": []}', "'day', 'week'"),
        (b'{"question": "x", "history": [{"question": "y"}]}', "history.0.answer: "),
    ):
        response = client.post("/ask", content=body)
        assert response.status_code == 422
        assert fault in response.json()["error"]


def test_one_log_line_a_request_and_none_holds_the_question(client):
    reply = client.post("/ask?q=Skarvik", json=ASK).json()
    client.get("/health", headers={"Host": "other.example.org"})
    client.get("/ask/Skarvik")
    client.get("/")  # by the time of its reply, the earlier lines are written
    asked, refused, *_ = map(json.loads, client.log)
    assert (asked["request_id"], asked["outcome"]) == (reply["request_id"], "researched")
    assert (refused["path"], refused["status"]) == ("/health", 421)
    assert "skarvik" not in "".join(client.log).lower()


def test_health(client, world, installed_browser):
    health = client.get("/health").json()
    assert health["status"] == health["search_backend"]["status"] == "ok"
    assert health["model"] == {"status": "ok", "name": "small", "context": 8192}
    assert health["warnings"] == []
    assert conforms(client, health, "ServerHealth")
    client.get("/health")
    assert len(world.searches) == 1


@pytest.mark.parametrize(
    ("providers", "status"), [("searxng", "down"), ("searxng,duckduckgo", "degraded")]
)
def test_health_says_what_to_mend(serve, world, providers, status):
    world.web.routes["127.0.0.1/search"] = Page("Forbidden", status=403)
    world.models = [listed("a", 4096), listed("b", 4096)]
    health = serve(LOOKUP_PROVIDERS=providers, LOOKUP_CROSS_HOST="public").get("/health").json()
    assert (health["status"], health["search_backend"]["status"]) == ("degraded", status)
    for setting in ("LM_STUDIO_MODEL", "search.formats", "LOOKUP_CROSS_HOST"):
        assert setting in " ".join(health["warnings"])


def test_mcp_over_http(client):
    async def search():
        async with mcp.Client(str(client.base_url.join("/mcp"))) as session:
            return await session.call_tool("search_and_fetch", {"query": QUESTION})

    assert "48 crowns" in client.host.run(search).content[0].text


def test_mcp_answers_lm_studio_in_its_own_protocol_version(client):
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}}
    params = hello | {"clientInfo": {"name": "test", "version": "1"}}
    message = {"jsonrpc": "2.0", "id": 1, "method": "initialize", "params": params}
    headers = {"Accept": "application/json, text/event-stream"}
    assert (
        '"protocolVersion":"2025-06-18"' in client.post("/mcp", json=message, headers=headers).text
    )
