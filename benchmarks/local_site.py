"""Local pages for the speed and load benchmarks, with a search endpoint in SearXNG's format.

Every page states its own name as `code-NAME-end`, so that a crossed reply shows. Add `?delay=S` for
a slow server, and `?size=N` for N paragraphs.
"""

import json
import mimetypes
import os
import random
import socket
import struct
import sys
import threading
import time
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from local_files import FILES

OURS = [sys.executable, "-m", "browser_lookup"]

FILLER = (
    "the harbour board met to discuss a pier and its lights while several pilots spoke of tides "
    "in winter when ships wait outside for hours before they can enter with cargo from abroad"
)
WORDS = FILLER.split()

BOARD = """<title>Board</title><p draggable=true>Crate</p><p id=hold style="padding: 3em">Hold</p>
<a href="/csv/{name}" download="{name}.csv">Manifest</a>
<script>hold.ondragover = event => event.preventDefault();
hold.ondrop = () => hold.textContent = "Stowed as {code}"</script>"""
SWAGGER_UI = """<!doctype html><title>API</title><link rel=stylesheet href=/assets/swagger-ui.css>
<div id=root></div><script src=/assets/swagger-ui-bundle.js></script>
<script>SwaggerUIBundle({{url: "/openapi/{name}", dom_id: "#root"}})</script>"""


def our_environment(site, **more):
    return {
        "LOOKUP_CACHE_DB": "off",
        "LOOKUP_ALLOW_PRIVATE_URLS": "127.0.0.1",
        "LOOKUP_PROVIDERS": "searxng",
        "SEARXNG_URL": site,
        "LOOKUP_EMBEDDINGS": os.getenv("LOOKUP_EMBEDDINGS", "off"),
        **more,
    }


def code(name):
    return f"code-{name}-end"


def paragraphs(name, count):
    words = random.Random(name)
    filler = (" ".join(words.choices(WORDS, k=55)).capitalize() + "." for _ in range(count))
    return [f"The locker of {name} opens with {code(name)} on weekdays.", *filler]


def api_description(name):
    paths = {f"/{word}": {"get": {"summary": f"List each {word}"}} for word in WORDS}
    return {"openapi": "3.0.0", "info": {"title": code(name), "version": "1"}, "paths": paths}


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_GET(self):
        url = urlsplit(self.path)
        params = dict(parse_qsl(url.query))
        time.sleep(float(params.get("delay", self.server.delay)))
        kind, _, name = url.path[1:].partition("/")
        lines = paragraphs(name, int(params.get("size", 30)))
        body = f"<h1>Report {name}</h1>" + "".join(f"<p>{line}</p>" for line in lines)
        if "/saved/" in self.headers.get("Referer", ""):
            self.send("", status=404)  # the pages were saved without their parts
        elif kind == "search":
            self.send(json.dumps({"results": self.results(params["q"])}), "application/json")
        elif kind == "saved":
            self.send(self.server.saved[int(name)])
        elif kind in FILES:
            write, content_type = FILES[kind]
            self.send(write(lines), content_type)
        elif kind == "board":
            self.send(BOARD.format(name=name, code=code(name)))
        elif kind == "swagger":
            self.send(SWAGGER_UI.format(name=name))
        elif kind == "openapi":
            self.send(json.dumps(api_description(name)), "application/json")
        elif kind == "assets":
            content_type = f"{mimetypes.guess_type(name)[0]}; charset=utf-8"
            self.send((self.server.assets / name).read_bytes(), content_type)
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

    def send(self, body, kind="text/html; charset=utf-8", missing=0, status=200):
        data = body.encode() if isinstance(body, str) else body
        self.send_response(status)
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
    assets = None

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
