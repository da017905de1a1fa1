"""A visit sees nothing that an earlier one left, whether its context is wiped or new."""

import json
import sys
from base64 import b64encode
from hashlib import sha256

import pytest
import trustme
from cryptography import x509
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat

from browser_lookup.browser.finder import require_browser
from browser_lookup.browser.page_pool import PagePool
from browser_lookup.browser.settle import settle
from tests.browser.support import OTHER, SITE, javascript
from tests.harness.host import Host
from tests.harness.web import Page, Web, prose, redirect

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="wraps the browser in a script")

HOME, SIBLING, PRIVATE = f"https://{SITE}", "https://shop.harbour-site.org", "nas.home-network.org"

LEAVE = f"""
document.cookie = 'a=1; max-age=999'; localStorage.a = sessionStorage.a = window.name = 'a';
document.cookie = 'partitioned=1; Secure; SameSite=None; Partitioned';
history.pushState(1, '', '/pushed');
onpagehide = () => {{ document.cookie = 'late=1'; localStorage.late = sessionStorage.late = 1 }};
setInterval(() => {{ document.cookie = 'tick=1'; localStorage.tick = 1 }}, 1);
navigator.locks.request('a', () => new Promise(() => {{}}));
await new Promise(done => indexedDB.open('a').onsuccess = done);
await (await caches.open('a')).put('/a', new Response('a'));
await (await navigator.storage.getDirectory()).getFileHandle('a', {{create: true}});
await navigator.storageBuckets?.open('a');
await new Promise(done => document.head.append(Object.assign(
  document.createElement('script'), {{src: '{SIBLING}/cookie.js', onload: done}})));
return 'Left with ' + document.cookie;
"""
LOOK = """
const files = await Array.fromAsync((await navigator.storage.getDirectory()).keys());
return JSON.stringify({
  cookie: document.cookie, name: window.name, referrer: document.referrer,
  local: Object.keys(localStorage), session: Object.keys(sessionStorage),
  history: history.length > 2, entries: navigation.entries().filter(e => /pushed/.test(e.url)),
  databases: await indexedDB.databases(), caches: await caches.keys(),
  files, buckets: await navigator.storageBuckets?.keys(),
  locks: (await navigator.locks.query()).held,
  workers: await navigator.serviceWorker.getRegistrations(),
});
"""


def running(code, **headers):
    script = f"""(async () => {{ {code} }})().catch(String).then(outcome =>
        {{ clearInterval(waiting); document.body.textContent = outcome }})"""
    return Page(
        f"<body>Loading<script src=/cached.js></script>"
        f"<script>const waiting = setInterval(() => {{}}, 20); {script}</script>",
        headers=headers,
    )


@pytest.fixture(scope="module")
def secure(tmp_path_factory):
    """A host whose browser trusts the web's certificates: some state exists only over HTTPS."""
    authority = trustme.CA().create_child_ca()  # a child, so that servers present it
    key = x509.load_pem_x509_certificate(authority.cert_pem.bytes()).public_key()
    pin = sha256(key.public_bytes(Encoding.DER, PublicFormat.SubjectPublicKeyInfo)).digest()
    web, wrapper = Web(authority), tmp_path_factory.mktemp("browser") / "trusting"
    host = Host(web, LOOKUP_ALLOW_PRIVATE_URLS=PRIVATE)
    wrapper.write_text(
        f'#!/bin/sh\nexec "{require_browser(host.settings)}" "$@" '
        f"--ignore-certificate-errors-spki-list={b64encode(pin).decode()}\n"
    )
    wrapper.chmod(0o755)
    host.close()
    host = Host(web, LOOKUP_ALLOW_PRIVATE_URLS=PRIVATE, LOOKUP_BROWSER_PATH=str(wrapper))
    web.dns[PRIVATE] = [web.canary.endpoint]
    web.routes[f"{SITE}/look"] = running(LOOK)
    web.routes[f"{SITE}/cached.js"] = Page(
        "", "text/javascript", headers={"Cache-Control": "max-age=999", "ETag": '"a"'}
    )
    web.routes[OTHER] = Page(prose())
    yield host, web
    host.close()
    web.close()


class Visits:
    """One visit after another on a pool of its own, so that each is offered the last one's page."""

    def __init__(self, host, web):
        self.host, self.web = host, web
        self.pool = host.run(PagePool, host.app.chromium, host.app.gates, host.app.tasks)
        self.pages = []

    def open(self, url):
        return self.host.run(self._open, url)

    def leave(self, page):
        self.web.routes[f"{SITE}/leave"] = page
        return self.open(f"{HOME}/leave")

    def traces(self):
        self.web.requests.clear()
        found = json.loads(self.open(f"{HOME}/look"))
        requests = self.web.requests
        for header in ("Cookie", "Authorization", "If-None-Match", "Sec-CH-UA-Arch"):
            found[header] = [request.path for request in requests if header in request.headers]
        paths = [request.path for request in requests]
        found["requests"] = paths != ["/look", "/cached.js"] and paths
        return {name: trace for name, trace in found.items() if trace}

    @property
    def contexts(self):
        return len(set(self.pages))

    async def _open(self, url):
        app = self.host.app
        for spare in self.pool._spares:  # or the pool would make a second page meanwhile
            await spare.done.wait()
        origin = await app.gates.origin(url, named=True)
        async with app.chromium.lease() as browser, self.pool.lend(browser, origin) as page:
            self.pages.append(page)
            await page.load(url, origin, (1280, 720), pictures=False)
            await settle(page.watched)
            return await page.page.inner_text("body")


@pytest.fixture
def visits(secure):
    visits = Visits(*secure)
    yield visits
    for spare in visits.pool._spares:
        visits.host.run(visits.pool._discard, spare)


def test_a_wiped_context_holds_nothing(visits):
    routes = visits.web.routes
    routes["shop.harbour-site.org"] = javascript("")
    routes["shop.harbour-site.org"].headers["Set-Cookie"] = "sibling=1; Domain=harbour-site.org"
    left = visits.leave(running(LEAVE, **{"Set-Cookie": "b=1; HttpOnly"}))
    assert all(f"{name}=1" in left for name in ("a", "partitioned", "sibling"))
    assert visits.traces() == {}

    visits.leave(Page(status=302, headers={"Location": f"https://{OTHER}/", "Set-Cookie": "a=1"}))
    assert visits.traces() == {}

    visits.leave(running(LEAVE))
    routes[f"{OTHER}/look"], routes[f"{OTHER}/cached.js"] = running(LOOK), javascript("")
    assert not any(json.loads(visits.open(f"https://{OTHER}/look")).values())
    assert visits.contexts == 1


def test_strict_transport_security_is_forgotten(visits):
    visits.web.routes[f"{SITE}/scheme"] = running("return 'The scheme is ' + location.protocol")
    pinning = redirect(f"http://{SITE}/scheme")
    pinning.headers["Strict-Transport-Security"] = "max-age=999"
    assert visits.leave(pinning) == "The scheme is https:"
    assert visits.open(f"http://{SITE}/scheme") == "The scheme is http:"
    assert visits.contexts == 1


BEYOND_THE_WIPE = {
    "another origin": running(
        f"sessionStorage.a = localStorage.a = 1; location = 'https://{OTHER}/'"
    ),
    "client hints": running(
        "return 'The page has asked for hints'", **{"Accept-CH": "Sec-CH-UA-Arch"}
    ),
    "a password": running("""const x = new XMLHttpRequest();
        x.open('GET', '/secret', false, 'user', 'word'); x.send(); return x.responseText"""),
    "a worker": running("new Worker('/worker.js'); return 'A worker is writing'"),
    "a shared worker": running("new SharedWorker('/worker.js'); return 'A worker is writing'"),
    "a service worker": running("""await ServiceWorkerContainer.prototype.register
        .call(navigator.serviceWorker, '/worker.js'); return 'A worker is writing'"""),
    "a page that will not leave": running("""navigation.onnavigate = e => e.preventDefault();
        setInterval(() => localStorage.a = 1, 1); return 'The page is here to stay'"""),
}


@pytest.mark.parametrize("what", BEYOND_THE_WIPE)
def test_what_a_wipe_may_miss_is_not_seen_either(visits, what):
    routes = visits.web.routes
    routes[f"{SITE}/worker.js"] = javascript("setInterval(() => caches.open('a'), 1)")
    routes[f"{SITE}/secret"] = lambda request: (
        Page("The password was taken")
        if "Authorization" in request.headers
        else Page("No", status=401, headers={"WWW-Authenticate": "Basic"})
    )
    left = visits.leave(BEYOND_THE_WIPE[what])
    assert "Error" not in left
    assert visits.traces() == {}


# Requests that outlive their page, and so many that some still wait when the next visit begins.
PARTING = {
    "on leaving": """onpagehide = () => { for (let n = 0; n < 120; n++) {
        navigator.sendBeacon('URL'); fetch('URL' + n, {keepalive: true, mode: 'no-cors'}) }
        for (const end = Date.now() + 100; Date.now() < end; ); }""",
    "deferred": "for (let n = 0; n < 200; n++) window.fetchLater?.('URL' + n, {mode: 'no-cors'})",
    "under way": "for (let n = 0; n < 40; n++) navigator.sendBeacon('/held')",
}


@pytest.mark.parametrize("how", PARTING)
def test_a_parting_request_is_not_sent_during_the_next_visit(visits, how):
    visits.web.routes[f"{SITE}/held"] = lambda request: request.connection.recv(1) or None
    visits.leave(Page(f"{prose()}<script>{PARTING[how].replace('URL', '/parting')}</script>"))
    assert visits.traces() == {}


def test_a_private_host_shares_no_context_with_another_host(visits):
    asked = []
    private = f"http://{PRIVATE}/"
    visits.web.canary.page = Page(prose())
    visits.web.routes[f"{SITE}/leave"] = Page(
        f"{prose()}<script>{PARTING['on leaving'].replace('URL', private)}</script>"
    )
    for url in (f"http://{SITE}/leave", private, private, f"http://{OTHER}/"):
        visits.open(url)
        asked.append(visits.contexts)
    assert asked == [1, 2, 2, 3]
    assert visits.web.canary.hits <= 4  # a visit's connection, and Chromium's early one


def test_a_public_page_reached_from_a_private_host_leaves_it_no_context(visits):
    visits.web.canary.page = redirect(f"http://{OTHER}/")
    for _ in range(2):
        visits.open(f"http://{PRIVATE}/")
    assert visits.contexts == 2
