"""The small ferry company's site that tab_tasks.py drives, served on loopback."""

import json
import threading
from contextlib import contextmanager
from html import escape
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

PORTS = "Arden Brill Corvo Dunmore Eyre Faro Gairloch Holm Inver Jura".split()  # noqa: SIM905
MENU = ("Home", "Routes", "Fares", "Freight", "News", "Contact")
FOOTER = ("About us", "Careers", "Press", "Accessibility", "Privacy", "Terms")


def links(names):
    return " ".join(f'<a href="/{name.lower().replace(" ", "-")}">{name}</a>' for name in names)


def framed(title, content):
    """Every page has a menu and a footer, as real ones do."""
    return f"""<!doctype html><title>{title}</title><header><nav>{links(MENU)}</nav></header>
      <main><h1>{title}</h1>{content}</main><footer>{links(FOOTER)}</footer>"""


def search(given):
    form = """<form><input type=search name=q aria-label="Search the site">
      <button>Search</button></form>"""
    if "q" not in given:
        return framed("Search", form)
    hits = [f"Taking a {escape(given['q'])} to {port}" for port in PORTS[:5]]
    results = "".join(
        f"<li><a href=/help/{n}>{hit}</a><p>It costs {n + 3} euros each way.</p></li>"
        for n, hit in enumerate(hits)
    )
    return framed("Results", f"{form}<ol>{results}</ol>")


def login(given):
    if given == {"user": "zoe", "secret": "tern-4-puffin"}:
        return framed("Your account", "<p>Your balance is 240 points.</p>")
    return framed(
        "Sign in",
        """<form method=post><label>Username <input name=user></label>
        <label>Password <input name=secret type=password></label><button>Enter</button></form>""",
    )


def sailings(given):
    page = int(given.get("page", 1))
    rows = "".join(
        f"<tr><td>Sailing {n}<td>{PORTS[n % 10]}<td>{6 + n // 2:02}:{n % 2 * 30:02}"
        for n in range(page * 10 - 9, page * 10 + 1)
    )
    return framed(
        f"Sailings, page {page}", f'<table>{rows}</table><a href="?page={page + 1}">Next page</a>'
    )


def booking(given):
    if given:
        extra = "with" if "bicycle" in given else "without"
        return framed("Quote", f"<p>Your quote: {escape(given['port'])} {extra} a bicycle.</p>")
    options = "".join(f"<option>{port}" for port in PORTS)
    return framed(
        "Booking",
        f"""<form method=post><label>Destination <select name=port>{options}</select></label>
        <label><input type=checkbox name=bicycle> Bicycle</label>
        <button>Get a price</button></form>""",
    )


def modal(_):
    return framed(
        "Your trip",
        """<p id=state>Booked for Friday.</p><button onclick=ask.showModal()>Cancel trip</button>
        <dialog id=ask><form method=dialog><p>This cannot be undone.</p><button>Keep it</button>
        <button onclick="state.innerText = 'Refunded: 31 euros.'">Yes, cancel</button>
        </form></dialog>""",
    )


def feed(_):
    return framed(
        "Notices",
        """<div id=list></div><div id=end>Loading</div><script>let count = 0;
        new IntersectionObserver(async ([seen]) => {
          if (!seen.isIntersecting) return;
          for (const text of await (await fetch('/notices.json?from=' + count)).json()) {
            list.insertAdjacentHTML('beforeend', `<p style=height:80px>${text}</p>`); count++;
          }
        }).observe(end)</script>""",
    )


def notices(given):
    first = int(given["from"]) + 1
    numbers = range(first, first + 10)
    return json.dumps([f"Notice {n}: pier {n * 7 % 11} is closed." for n in numbers])


def tracker(given):
    if "parcel" in given:
        return f"<p>Parcel {escape(given['parcel'])} is aboard the Petrel.</p>"
    return "<form><label>Parcel number <input name=parcel></label><button>Track</button></form>"


def app(_):
    return framed(
        "Fleet",
        """<div id=view>Loading</div><script>onhashchange = onload = async () => {
          const ship = location.hash.slice(2);
          view.innerHTML = await (await fetch('/fleet.json?ship=' + ship)).json();
        }</script>""",
    )


def fleet(given):
    if ship := given.get("ship"):
        return json.dumps(f"<h2>{escape(ship)}</h2><p>She carries {len(ship) * 14} cars.</p>")
    return json.dumps("".join(f"<p><a href=#/{n}>{n}</a>" for n in ("Petrel", "Skua", "Fulmar")))


def history(_):
    def section(n):
        port = PORTS[n % 10]
        paragraph = (
            f"<p>In {1880 + n} the company added a sailing to <a href=/port/{port}>{port}</a>, "
            "where the council had long asked for one. Traffic grew slowly at first, and the "
            "winter timetable was cut back twice before the route began to pay its way.</p>"
        )
        fact = "<p>The first turbine steamer was the Guillemot.</p>" * (n == 83)
        return f"<h2>The year {1880 + n}</h2>{paragraph * 2}{fact}"

    return framed("Our history", "".join(map(section, range(120))))


PAGES = {
    "/search": search,
    "/login": login,
    "/sailings": sailings,
    "/booking": booking,
    "/trip": modal,
    "/visit": lambda _: framed("Visit", "<a href=/tides target=_blank>Tide table</a>"),
    "/tides": lambda _: framed("Tides", "<p>High water is at 14:52.</p>"),
    "/notices": feed,
    "/notices.json": notices,
    "/parcels": lambda _: framed("Parcels", "<iframe src=/tracker width=600></iframe>"),
    "/tracker": tracker,
    "/fleet": app,
    "/fleet.json": fleet,
    "/history": history,
    "/favicon.ico": lambda _: "",
    "/blank": lambda _: "<title>Blank</title>",
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        url = urlsplit(self.path)
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0))).decode()
        body = PAGES[url.path](dict(parse_qsl(url.query or sent))).encode()
        self.send_response(200)
        self.send_header("Content-Type", "text/html; charset=utf-8")
        self.end_headers()
        self.wfile.write(body)

    do_POST = do_GET

    def log_message(self, *_):
        pass


@contextmanager
def serve():
    """Yields the site's base URL."""
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()
