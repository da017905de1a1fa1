"""A search engine, two pages and a scripted model server, all on loopback."""

import json

from browser_lookup.ask.events import UserQuestion
from browser_lookup.tools.answering import answer_question
from tests.harness.web import Page, article, as_json, prose

QUESTION = "What is the ferry fare to Skarvik?"
ANSWER = "The fare is 48 crowns [1]."
FARES = "https://ferries.example.org/fares"
FARE = "The ferry fare to Skarvik is 48 crowns for adults, and bicycles travel free."
TIMETABLE = "https://island.example.net/visit"
CROSSING = "The ferry crossing to Skarvik takes 35 minutes in calm weather."
CITATION_STYLES = {
    **dict.fromkeys(("[1]", "[^1]", "[ 1 ]", "\\[1\\]", "【1】", "［1］", "【1†L3-L5】"), (1,)),
    **dict.fromkeys(("(source 1)", "(Source: 1)", "[SOURCE 1]", "[출처 1]", "（来源1）"), (1,)),
    **dict.fromkeys(("[1, 2]", "[1][2]", "[1‑2]", "[1、2]", "[1 and 2]", "(sources 1, 2)"), (1, 2)),
    "as Source 2 says": (2,),
    "according to sources 1 and 2": (1, 2),
    "as Open Source 2 does": (),
    "on one energy source 2 times": (),
}


def chunk(finish_reason=None, **delta):
    choice = {"delta": delta, "finish_reason": finish_reason}
    return f"data: {json.dumps({'choices': [choice]})}\n\n".encode()


def stream(chunks):
    return Page(iter(chunks), "text/event-stream")


def says(text, finish_reason="stop"):
    """In pieces that cut through words and markers."""
    pieces = [chunk(content=text[start : start + 3]) for start in range(0, len(text), 3)]
    return stream([*pieces, chunk(finish_reason), b"data: [DONE]\n\n"])


def calls_search(arguments):
    opening = {"index": 0, "id": "call-1", "function": {"name": "search", "arguments": ""}}
    pieces = [{"index": 0, "function": {"arguments": letter}} for letter in arguments]
    return stream([*(chunk(tool_calls=[p]) for p in (opening, *pieces)), chunk("tool_calls")])


def listed(name, context=None, kind="llm"):
    instances = [{"id": name, "config": {"context_length": context}}] if context else []
    return {"type": kind, "key": name, "loaded_instances": instances}


class World:
    """`replies` are given in turn, then ANSWER. `asked` holds the requests that the model got."""

    def __init__(self, web):
        self.web = web
        self.replies, self.asked, self.events = [], [], []
        self.models = [listed("small", 8192), listed("large"), listed("vectors", 512, "embedding")]
        self.environment = {
            "SEARXNG_URL": web.local_url,
            "LOOKUP_PROVIDERS": "searxng",
            "LM_STUDIO_BASE_URL": f"{web.local_url}/v1",
            "LOOKUP_CACHE_DB": "memory",
        }
        web.routes["127.0.0.1/api/v1/models"] = lambda _: as_json({"models": self.models})
        web.routes["127.0.0.1/v1/chat/completions"] = self._complete
        self.publish(
            (FARES, "Skarvik ferry fares", FARE), (TIMETABLE, "Visit the island", CROSSING)
        )

    def publish(self, *pages):
        for url, title, text in pages:
            page = article(title, f"{prose(url[8:13], 2)}<p>{text}</p>{prose(url[-5:], 2)}")
            self.web.routes[url.partition("//")[2]] = page
        results = [{"url": url, "title": title, "content": text[:80]} for url, title, text in pages]
        self.web.routes["127.0.0.1/search"] = as_json({"results": results})

    def ask(self, host, text=QUESTION, **options):
        async def listen(event):
            self.events.append(event)

        return host.run(answer_question, host.app, UserQuestion(text, **options), listen)

    @property
    def searches(self):
        return [request.params for request in self.web.requests if request.path == "/search"]

    def _complete(self, request):
        self.asked.append(request.json())
        reply = self.replies.pop(0) if self.replies else ANSWER
        reply = reply() if callable(reply) else reply
        return says(reply) if isinstance(reply, str) else reply
