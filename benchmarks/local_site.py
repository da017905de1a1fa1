"""Local pages for the speed and load benchmarks, with a search endpoint in SearXNG's format.

Every page states its own name as `code-NAME-end`, so that a crossed reply shows. Add `?delay=S` for
a slow server, and `?size=N` for N paragraphs.
"""

import json
import random
import socket
import struct
import sys
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

OURS = [sys.executable, "-m", "browser_lookup"]

FILLER = (
    "the harbour board met to discuss a pier and its lights while several pilots spoke of tides "
    "in winter when ships wait outside for hours before they can enter with cargo from abroad"
)
WORDS = FILLER.split()


def our_environment(site, **more):
    return {
        "LOOKUP_CACHE_DB": "off",
        "LOOKUP_ALLOW_PRIVATE_URLS": "127.0.0.1",
        "LOOKUP_PROVIDERS": "searxng",
        "SEARXNG_URL": site,
        **more,
    }


def code(name):
    return f"code-{name}-end"


def content(name, paragraphs):
    words = random.Random(name)
    filler = (" ".join(words.choices(WORDS, k=55)).capitalize() for _ in range(paragraphs))
    fact = f"<h1>Report {name}</h1><p>The locker of {name} opens with {code(name)} on weekdays.</p>"
    return fact + "".join(f"<p>{paragraph}.</p>" for paragraph in filler)


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        url = urlsplit(self.path)
        params = dict(parse_qsl(url.query))
        time.sleep(float(params.get("delay", self.server.delay)))
        kind, _, name = url.path[1:].partition("/")
        body = content(name, int(params.get("size", 30)))
        if kind == "search":
            self.send(json.dumps({"results": self.results(params["q"])}), "application/json")
        elif kind == "saved":
            self.send(self.server.saved[int(name)])
        elif kind == "data":
            self.send(body)
        elif kind == "app":
            script = f"fetch('/data/{name}').then(r => r.text()).then(t => root.innerHTML = t)"
            self.send(f"<title>App</title><div id=root>Loading</div><script>{script}</script>")
        elif kind == "reset":
            self.connection.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
            self.close_connection = True
        elif kind == "truncated":
            self.send(body, missing=500)
            self.close_connection = True
        else:
            self.send(f"<!doctype html><title>Report {name}</title><article>{body}</article>")

    def results(self, query):
        name = next(word for word in query.split() if word[-1].isdigit())
        return [
            {"url": f"http://{self.headers['Host']}{path}", "title": query, "content": query}
            for path in self.server.results(name)
        ]

    def send(self, body, kind="text/html; charset=utf-8", missing=0):
        data = body.encode() if isinstance(body, str) else body
        self.send_response(200)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(data) + missing))
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *_):
        pass


class Site(ThreadingHTTPServer):
    request_queue_size = 256
    delay = 0
    saved = ()

    def results(self, name):
        """Paths that a search for `name` lists."""
        return [f"/page/{name}", *(f"/page/other{name}x{number}" for number in range(4))]

    def finish_request(self, *arguments):
        with suppress(OSError):  # a cancelled call hangs up
            super().finish_request(*arguments)

    @property
    def url(self):
        return f"http://127.0.0.1:{self.server_port}"


@contextmanager
def serve():
    with Site(("127.0.0.1", 0), Handler) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        yield site
        site.shutdown()
