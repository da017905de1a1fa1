"""A visit sees nothing that an earlier one left, whether its context is wiped or new."""

import json

import pytest

from browser_lookup.browser.booth import Booth
from browser_lookup.browser.booths import MAX_SPARES
from browser_lookup.net.gate import Origin
from tests.browser.support import OTHER, SITE, javascript
from tests.harness.web import Page, prose, redirect

# A *.localhost page is a secure context without a certificate, and so has every kind of storage.
SECURE = "app.localhost"

LEAVE = """
document.cookie = 'a=1; max-age=999'; localStorage.a = sessionStorage.a = window.name = 'a';
history.pushState(1, '', '/pushed');
onpagehide = () => { document.cookie = 'late=1'; localStorage.late = sessionStorage.late = 1 };
setInterval(() => { document.cookie = 'tick=1'; localStorage.tick = 1 }, 1);
navigator.locks.request('a', () => new Promise(() => {}));
await new Promise(done => indexedDB.open('a').onsuccess = done);
await (await caches.open('a')).put('/a', new Response('a'));
await (await navigator.storage.getDirectory()).getFileHandle('a', {create: true});
await navigator.storageBuckets?.open('a');
await fetch('/cached.js');
return 'Everything was left behind';
"""
LOOK = """
const files = await Array.fromAsync((await navigator.storage.getDirectory()).keys());
return JSON.stringify({
  cookie: document.cookie, name: window.name, referrer: document.referrer,
  local: Object.keys(localStorage), session: Object.keys(sessionStorage),
  history: history.length > 2, databases: await indexedDB.databases(), caches: await caches.keys(),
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


@pytest.fixture
def traces(site, render):
    """What a new visit to SECURE can find out about earlier ones."""
    site.routes[f"{SECURE}/look"] = running(LOOK)
    site.routes[f"{SECURE}/cached.js"] = Page(
        "", "text/javascript", headers={"Cache-Control": "max-age=999", "ETag": '"a"'}
    )

    def look():
        site.requests.clear()
        found = json.loads(render(f"http://{SECURE}/look").text)
        for header in ("Cookie", "Authorization", "If-None-Match", "Sec-CH-UA-Arch"):
            found[header] = [r.path for r in site.requests if header in r.headers]
        found["cache"] = "/cached.js" not in [request.path for request in site.requests]
        return {name: trace for name, trace in found.items() if trace}

    # Spare contexts take turns, so this many visits meet all of them.
    return lambda: {name: trace for _ in range(MAX_SPARES) for name, trace in look().items()}


def test_a_wiped_context_holds_nothing(site, render, traces):
    site.routes[f"{SECURE}/leave"] = running(LEAVE, **{"Set-Cookie": "b=1; HttpOnly"})
    assert render(f"http://{SECURE}/leave").text == "Everything was left behind"
    assert traces() == {}


def test_the_context_of_a_plain_visit_is_used_again(warm_host, site):
    site.routes[SECURE] = running(LEAVE)
    site.routes[f"{SECURE}/cached.js"] = javascript("")

    async def is_wiped():
        app, url = warm_host.app, f"http://{SECURE}/"
        async with app.chromium.lease() as browser:
            booth = await Booth.open(browser, app.gates)
            try:
                await booth.load(url, Origin(SECURE), (800, 600), pictures=False)
                await booth.settler.wait()
                booth.seal()
                return await booth.wipe()
            finally:
                await booth.close()

    assert warm_host.run(is_wiped)


def test_a_cookie_from_a_redirect_is_wiped(site, render, traces):
    site.routes[f"{SECURE}/hop"] = redirect(f"http://{SITE}/")
    site.routes[f"{SECURE}/hop"].headers["Set-Cookie"] = "a=1"
    site.routes[SITE] = Page(prose())
    render(f"http://{SECURE}/hop")
    assert traces() == {}


BEYOND_THE_WIPE = {
    "another origin": running(
        f"sessionStorage.a = localStorage.a = 1; location = 'http://{OTHER}/'"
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
def test_what_a_wipe_may_miss_ends_the_context(site, render, traces, what):
    site.routes[f"{SECURE}/leave"] = BEYOND_THE_WIPE[what]
    site.routes[f"{SECURE}/worker.js"] = javascript("setInterval(() => caches.open('a'), 1)")
    site.routes[f"{SECURE}/secret"] = lambda request: (
        Page("The password was taken")
        if "Authorization" in request.headers
        else Page("No", status=401, headers={"WWW-Authenticate": "Basic"})
    )
    site.routes[OTHER] = Page(prose())
    assert "Error" not in render(f"http://{SECURE}/leave").text
    assert traces() == {}
