"""Loopback servers that stand for the internet, and a canary that stands for the user's network."""

import json
import socket
import ssl
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from ipaddress import ip_address
from urllib.parse import parse_qsl, urlsplit

import trustme

from browser_lookup.net.addresses import AddressPolicy, Endpoint, classify
from browser_lookup.net.dialler import Dialler

LOOPBACK = ip_address("127.0.0.1")


@dataclass
class Page:
    """`body` may also be an iterator of bytes, which is streamed until the connection closes."""

    body: object = ""
    content_type: str = "text/html; charset=utf-8"
    status: int = 200
    headers: dict = field(default_factory=dict)


@dataclass
class Request:
    method: str
    host: str
    path: str
    params: dict
    """From the query string and from a form body."""
    headers: Message
    body: bytes
    connection: socket.socket

    def json(self):
        return json.loads(self.body)


def as_json(value, status=200, **headers):
    return Page(json.dumps(value), "application/json", status, headers)


def redirect(location, status=302):
    return Page(status=status, headers={"Location": location})


def article(title, content):
    return Page(
        f"<!doctype html><title>{title}</title><article><h1>{title}</h1>{content}</article>"
    )


def prose(topic="harbour", paragraphs=3):
    """Filler that reads as an article, and differs by topic and by paragraph."""
    return "".join(
        f"<p>Section {number} of the {topic} report goes over the usual ground. The committee met "
        f"in room {number * 7 + 3}, heard from several visitors, and agreed to keep the present "
        "arrangements until the next season, when the matter will be looked at again.</p>"
        for number in range(paragraphs)
    )


class _Server(ThreadingHTTPServer):
    request_queue_size = 256

    def __init__(self, handler, tls=None):
        super().__init__((str(LOOPBACK), 0), handler)
        self.tls = tls
        self.connections = 0
        threading.Thread(target=self.serve_forever, args=(0.005,), daemon=True).start()

    def server_bind(self):  # without the base class's reverse DNS lookup
        self.socket.bind(self.server_address)
        self.server_address = self.socket.getsockname()
        self.port = self.server_address[1]

    def finish_request(self, connection, address):
        self.connections += 1
        connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        with suppress(OSError):  # clients hang up, and refuse certificates
            if self.tls:
                with self.tls.wrap_socket(connection, server_side=True) as secured:
                    super().finish_request(secured, address)
            else:
                super().finish_request(connection, address)

    def close(self):
        self.shutdown()
        self.server_close()


def _handler(answer):
    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"

        def do_GET(self):
            url = urlsplit(self.path)
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            params = dict(parse_qsl(url.query, keep_blank_values=True))
            if "urlencoded" in self.headers.get("Content-Type", ""):
                params |= parse_qsl(body.decode(), keep_blank_values=True)
            host = urlsplit(f"//{self.headers['Host']}").hostname
            page = answer(
                Request(self.command, host, url.path, params, self.headers, body, self.connection)
            )
            if page is None:
                self.close_connection = True
                return
            content = page.body.encode() if isinstance(page.body, str) else page.body
            whole = isinstance(content, bytes)
            headers = {"Content-Length": len(content)} if whole else {"Connection": "close"}
            self.send_response(page.status)
            for name, value in (
                {"Content-Type": page.content_type} | headers | page.headers
            ).items():
                self.send_header(name, value)
            self.end_headers()
            for chunk in [content] if whole else content:
                self.wfile.write(chunk)

        do_POST = do_PUT = do_OPTIONS = do_GET

        def log_message(self, *_):
            pass

    return Handler


class Canary:
    """A private server, which the real address rule must keep every page away from."""

    TEXT = "The router password is swordfish."

    def __init__(self):
        self._server = _Server(_handler(lambda request: self.page))
        self.page = article("Router", f"<p>{self.TEXT}</p>{prose()}")
        self.port = self._server.port
        self.url = f"http://{LOOPBACK}:{self.port}/"
        self.endpoint = Endpoint(LOOPBACK, self.port)
        self.close = self._server.close

    @property
    def hits(self):
        return self._server.connections


class Web:
    """Every name leads here, by http or https, unless `dns` says otherwise.

    routes: "host/path" or "host" (any path) -> a Page, or a function of the Request that returns
        one (or None, to hang up). Others get 404.
    dns: name -> answers, one Endpoint a lookup; the last is repeated. [] means no such name.
        `web.public` stands for this server, `web.canary.endpoint` for the private one.
    """

    def __init__(self, authority: trustme.CA):
        self.routes, self.dns = {}, {}
        self.requests, self.lookups = [], []
        self.canary = Canary()
        self._authority = authority
        tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        tls.sni_callback = self._present_certificate
        self._http = _Server(_handler(self._answer))
        self._https = _Server(_handler(self._answer), tls)
        self.public = Endpoint(LOOPBACK, self._http.port)
        self.local_url = f"http://{LOOPBACK}:{self._http.port}"
        """This server by address (route it as "127.0.0.1"): for a child process, or SearXNG."""

    def seen(self, host):
        return [request for request in self.requests if request.host == host]

    def dialler(self, settings):
        return Dialler(AddressPolicy(settings, self._classify), self._resolve)

    def close(self):
        for server in (self._http, self._https, self.canary):
            server.close()

    async def _resolve(self, host, port):
        self.lookups.append(host)
        answers = self.dns.get(host, [self.canary.endpoint if host == "localhost" else self.public])
        if not answers:
            raise socket.gaierror(socket.EAI_NONAME, "no such name")
        answer = answers.pop(0) if len(answers) > 1 else answers[0]
        return [
            Endpoint(LOOPBACK, self._https.port) if (answer, port) == (self.public, 443) else answer
        ]

    def _classify(self, endpoint):
        if endpoint.address == LOOPBACK and endpoint.port in (self._http.port, self._https.port):
            return None
        return classify(endpoint) or "outside the tests' own network"

    def _answer(self, request):
        self.requests.append(request)
        page = self.routes.get(request.host + request.path) or self.routes.get(request.host)
        if page is None:
            return Page("<title>Not found</title>Not found", status=404)
        return page(request) if callable(page) else page

    def _present_certificate(self, connection, name, _):
        issuer = trustme.CA() if (name or "").startswith("untrusted.") else self._authority
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        certificate = issuer.issue_cert(name or str(LOOPBACK))
        with certificate.private_key_and_cert_chain_pem.tempfile() as path:
            context.load_cert_chain(path)
        connection.context = context
