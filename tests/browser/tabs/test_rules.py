"""The network rules in tabs, and the flows that must work in spite of them."""

from concurrent.futures import ThreadPoolExecutor

from browser_lookup.browser.tabs.login_sync import LoginSync
from browser_lookup.browser.tabs.tab import Tab
from browser_lookup.browser.tabs.tab_list import MAX_TABS
from tests.browser.tabs.driving import OTHER, SITE, control_click, outline, ref
from tests.harness.waiting import eventually
from tests.harness.web import Page, article, redirect

EVERY_WAY = """url => Promise.all([
    fetch(url, {mode: 'no-cors'}).catch(() => 0),
    new Promise(end => new WebSocket(url.replace('http', 'ws')).onclose = end),
    new Promise(end => new Worker(URL.createObjectURL(new Blob(
        [`fetch('${url}', {mode: 'no-cors'}).catch(() => 0).then(() => postMessage(0))`]
    ))).onmessage = end),
]).then(() => 'tried')"""


def reaches(driver, tab, host, path):
    driver.evaluate(f"fetch('http://{host}{path}', {{mode: 'no-cors'}}).catch(() => 0)", tab=tab)
    return path in [request.path for request in driver.web.seen(host)]


def test_a_page_loads_only_from_its_site_and_the_reply_says_so(driver):
    driver.web.lookups.clear()
    reply = driver.show(f"<script src=http://{OTHER}/app.js></script><p>Empty shell")
    assert f"blocked {OTHER}" in reply
    assert OTHER not in driver.web.lookups


def test_a_click_cannot_lead_to_a_private_address(driver):
    canary = driver.web.canary
    hits = canary.hits
    driver.web.routes[f"{SITE}/hop"] = redirect(canary.url)
    page = driver.show("<a href=/hop>Here</a> <a href=/hop target=_blank>There</a>")
    for link in ("Here", "There"):
        assert "Refused" in driver.error("browser_click", ref=ref(page, link))
    assert "Refused" in driver.error("browser_open", url=f"http://{SITE}/hop")
    assert canary.hits == hits
    assert len(driver.tabs()) == 1
    assert driver.text("browser_snapshot") == page, "the tab stays on its page"


def test_a_link_opens_a_tab_and_each_tab_keeps_to_its_site(driver):
    driver.web.routes[OTHER] = article("Elsewhere", f"<img src=http://{SITE}/early>")
    driver.web.routes[f"{OTHER}/nothing"] = Page(status=204)
    page = driver.show(f"<a href=http://{OTHER}/ target=_blank>Out</a>")
    first = ref(page, SITE)
    opened = driver.click("Out")
    assert f"new tab. {first} is still open" in opened
    assert "/early" not in [request.path for request in driver.web.seen(SITE)]
    assert reaches(driver, first, SITE, "/own")
    assert not reaches(driver, first, OTHER, "/beside")
    driver.show(f"<iframe sandbox srcdoc='<img src=http://{OTHER}/framed>'></iframe>")
    assert "/framed" not in [request.path for request in driver.web.seen(OTHER)]
    driver.evaluate(f"location = 'http://{OTHER}/nothing'")
    assert not reaches(driver, first, OTHER, "/after")
    driver.go(f"http://{OTHER}/")
    assert not reaches(driver, first, SITE, "/behind")


def test_no_socket_or_worker_reaches_the_site_of_another_tab(driver):
    def ways(host, mark):
        return f"""Promise.all([fetch('http://{host}/{mark}', {{mode: 'no-cors'}}).catch(() => 0),
          new Promise(end => new WebSocket('ws://{host}/{mark}-socket').onclose = end)])"""

    routes = driver.web.routes
    routes[OTHER] = Page(f"<script>{ways(SITE, 'at-load')}</script>Elsewhere")
    routes[f"{SITE}/w.js"] = Page(
        f"{ways(OTHER, 'worker')}.then(() => postMessage(0))", "text/javascript"
    )
    first = ref(driver.show(f"<iframe></iframe><a href=//{OTHER}/ target=_blank>Out</a>"), SITE)
    assert "Elsewhere" in driver.click("Out")
    driver.go(f"http://{SITE}/")
    driver.evaluate(ways(SITE, "moved"))
    driver.go(f"http://{OTHER}/")
    driver.evaluate(
        f"""await {ways(OTHER, "page")}; await {ways("live.harbour.org", "own")};
        await new Promise(end => new frames[0].WebSocket('ws://{OTHER}/frame').onclose = end);
        await new Promise(end => new Worker('/w.js').onmessage = end)""",
        tab=first,
    )
    assert {request.path for request in driver.web.seen(OTHER)} <= {"/", "/favicon.ico"}
    assert not [request for request in driver.web.seen(SITE) if "at-load" in request.path]
    assert "/moved-socket" in [request.path for request in driver.web.seen(SITE)]
    assert "/own-socket" in [request.path for request in driver.web.seen("live.harbour.org")]
    unguarded = """[window, frames[0], open('')].map(
      one => typeof (one?.SharedWorker ?? one?.RTCPeerConnection)).join()"""
    assert "function" not in driver.evaluate(unguarded, tab=first)


def test_no_request_slips_through_while_a_new_tab_gets_its_guard(driver):
    driver.web.routes[OTHER] = Page(f"""<p>Busy<script>let sent = 0;
      const timer = setInterval(() => {{
        for (let n = 0; n < 5; n++) new Image().src = 'http://{SITE}/slip' + sent++;
        if (sent > 400) clearInterval(timer) }})</script>""")
    driver.show(f"<a href=http://{OTHER}/ target=_blank>Out</a>")
    assert "Busy" in driver.click("Out")
    assert not [request.path for request in driver.web.seen(SITE) if "slip" in request.path]


def test_a_tab_can_return_to_a_site_that_has_a_service_worker(driver):
    routes, secure_context = driver.web.routes, driver.web.local_url
    routes["127.0.0.1/sw.js"] = Page(
        "onfetch = e => e.respondWith(fetch(e.request))", "text/javascript"
    )
    routes["127.0.0.1"] = Page("<p>The app")
    driver.go(secure_context)
    driver.evaluate("""const made = await ServiceWorkerContainer.prototype.register.call(
        navigator.serviceWorker, '/sw.js');
      if (made) await navigator.serviceWorker.ready""")
    driver.show(f"<a href={secure_context}>Back</a>")
    assert outline(driver.click("Back")) == ["The app"]


def test_a_window_that_no_action_opened_is_blocked(driver):
    reply = driver.show(f"""<script>open('http://{OTHER}/ad'); open('')</script>
      <button onclick="window.open('/one'); window.open('/two')">Both</button>""")
    assert "pop-up window was blocked" in reply
    assert not driver.web.seen(OTHER)
    driver.click("Both")
    assert len(driver.tabs()) == 2
    assert "/two" not in [request.path for request in driver.web.requests]


def test_a_window_that_names_no_opener_is_blocked(driver):
    driver.show(control_click("/stray"))
    driver.click("Control-click")
    driver.text("browser_wait", seconds=0.3)
    assert "/stray" not in [request.path for request in driver.web.requests]


def test_a_sign_in_window_hands_back_to_its_opener_and_the_login_holds(driver):
    routes = driver.web.routes
    routes[f"{SITE}/login"] = Page(
        "<button onclick=\"opener.postMessage('Signed in'); window.close()\">Allow</button>",
        headers={"Set-Cookie": "user=zoe"},
    )
    routes[f"{SITE}/me"] = lambda r: article("Me", f"<p>As {r.headers['Cookie']}</p>")
    driver.show("""<button onclick="window.open('/login')">Sign in</button>
      <script>onmessage = event => document.body.append(event.data)</script>""")
    driver.click("Sign in")
    back = driver.click("Allow")
    assert "closed itself" in back
    assert outline(back) == ["Signed in"]
    driver.close_tabs()
    assert "As user=zoe" in driver.text("browser_open", url=f"http://{SITE}/me")
    assert "As None" in driver.text("read_url", url=f"http://{SITE}/me", render=True)


def test_a_window_that_closes_itself_during_its_report_hands_back_too(driver, monkeypatch):
    async def close_first(tab, scope, report=Tab.report):
        if await tab.page.evaluate("window.isDone"):
            await tab.page.evaluate("opener.document.body.append('Welcome '); setTimeout(close)")
            while not await tab.watched.is_gone():
                pass
        return await report(tab, scope)

    monkeypatch.setattr(Tab, "report", close_first)
    driver.web.routes[f"{SITE}/ask"] = Page("<button onclick='isDone = true'>Allow</button>")
    driver.web.routes[f"{SITE}/known"] = Page("Hello<script>isDone = true</script>")
    driver.show("""<button onclick="window.open('/ask')">Ask</button>
      <button onclick="window.open('/known')">Known</button>""")
    assert outline(driver.click("Known")) == ["Welcome"]
    driver.click("Ask")
    assert "closed itself" in driver.click("Allow")


def test_an_allowed_private_tab_opens_nothing_to_public_tabs(driver):
    canary = driver.web.canary
    canary.page = Page(f"<title>Router</title><a href=http://{OTHER}/>Vendor</a>")
    public = ref(driver.show(f"<a href={canary.url}>Router</a>"), SITE)
    private = driver.go(canary.url)
    assert "new tab" in private
    assert "browser_open" in driver.error("browser_click", ref="Vendor")
    assert not driver.web.seen(OTHER)
    hits = canary.hits
    assert driver.evaluate(f"({EVERY_WAY})('{canary.url}')", tab=public) == "tried"
    assert "Refused" in driver.error("browser_click", ref="Router", tab=public)
    assert canary.hits == hits


def test_a_ref_finds_its_own_tab_and_calls_on_a_tab_take_turns(driver):
    page = driver.show("<button onclick=\"this.after('First tab')\">Go</button>")
    driver.text("browser_open", url=f"http://{SITE}/")
    driver.click(ref(page, "Go"))
    assert "(current)" in driver.text("browser_tabs").split("\n")[2]
    script = """(window.log ??= []).push('in'); await new Promise(end => setTimeout(end, 100));
      log.push('out')"""
    with ThreadPoolExecutor() as pool:
        list(pool.map(driver.evaluate, [script] * 3))
    assert driver.evaluate("log.join(' ')") == "in out in out in out"


def test_the_number_of_tabs_is_bounded(driver):
    driver.show("<a href=/ target=_blank>Again</a>")
    for _ in range(MAX_TABS - 1):
        driver.click("Again")
    assert "browser_close" in driver.error("browser_click", ref="Again")
    assert "browser_close" in driver.error("browser_open", url=f"http://{SITE}/")
    assert len(driver.tabs()) == MAX_TABS


def test_a_lost_tab_says_how_to_reopen_it(driver):
    page = driver.show("<button>Go</button>", "/basket")
    driver.run(driver.app.chromium.stop)
    eventually(lambda: not driver.tabs())
    lost = driver.error("browser_click", ref=ref(page, "Go"))
    assert f"browser_open: http://{SITE}/basket" in lost
    assert outline(driver.text("browser_open", url=f"http://{SITE}/basket")) == outline(page)


def test_a_tab_opens_though_the_browser_dies_just_then(driver, monkeypatch):
    async def die_first(*arguments, **options):
        monkeypatch.undo()
        await driver.app.chromium.stop()
        return await LoginSync.open(*arguments, **options)

    driver.close_tabs()
    driver.web.routes["127.0.0.1"] = Page("<p>Alive")
    monkeypatch.setattr(LoginSync, "open", die_first)
    assert outline(driver.text("browser_open", url=driver.web.local_url)) == ["Alive"]
