"""A tiny site on loopback, with a search endpoint in SearXNG's format, for trying the product."""

import json
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer

_FILLER = (
    "<p>The harbour office posts its notices on the board by the east gate every week, and "
    "visitors are welcome to leave comments on berths, moorings and opening hours.</p>"
)
PAGES = {
    "/timetable": (
        f"<title>Ferry timetable</title><h1>Ferry timetable</h1>{_FILLER * 3}"
        "<h2>Evening sailings</h2><p>The last ferry to the island leaves at 23:40.</p>"
    ),
    "/departures": (
        "<title>Live departures</title><div id=root>Loading…</div><script>setTimeout(() => {"
        "root.innerHTML = '<h1>Live departures</h1><p>Next ferry: pier ' + 2 * 2 + '.</p>'"
        "}, 100)</script>"
    ),
}


class _Handler(BaseHTTPRequestHandler):
    def do_GET(self) -> None:
        if self.path.startswith("/search"):
            url = f"http://{self.headers['Host']}/timetable"
            result = {"url": url, "title": "Ferry timetable", "content": "When each ferry leaves."}
            kind, body = "application/json", json.dumps({"results": [result]}).encode()
        else:
            kind, body = "text/html; charset=utf-8", PAGES.get(self.path, "").encode()
        self.send_response(200 if body else 404)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_: object, **__: object) -> None:
        """Silent, so that only the replies show."""


@contextmanager
def demo_site() -> Iterator[str]:
    # Not HTTPServer, which first asks DNS for its own name: that can take half a minute on macOS.
    with ThreadingTCPServer(("127.0.0.1", 0), _Handler) as server:
        server.daemon_threads = True
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_address[1]}"
        finally:
            server.shutdown()
