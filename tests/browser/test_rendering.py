"""Late content arrives, pages that never rest still end, and only what is shown is read."""

import threading
import time
from functools import partial

import pytest

from browser_lookup.browser.settle import Patience, settle
from browser_lookup.document.blocks import plain_text
from browser_lookup.errors import LimitError, PageError
from browser_lookup.extract import to_blocks
from tests.browser.support import OTHER, SITE, after, javascript, with_deadline
from tests.harness.web import Page, as_json, prose, redirect

FACT = "The last ferry leaves at 23:40."
# Spelled so that the page's source does not hold the fact.
SHOW = "document.body.append('The last ferry' + ' leaves at 23:40.')"

LATE = {
    "timer": f"setTimeout(() => {SHOW}, 700)",
    "timer given as text": f'setTimeout("{SHOW}", 200)',
    "chain of timers": f"setTimeout(() => setTimeout(() => setTimeout(() => {SHOW}, 90), 90), 90)",
    "watching the clock": f"""const began = new Date(), id = setInterval(() => {{
        if (Date.now() - began >= 1000) {{ clearInterval(id); {SHOW} }} }}, 600)""",
    "fetch": f"fetch('/slow.json').then(reply => reply.json()).then(() => {SHOW})",
    "xhr": f"""x = new XMLHttpRequest(); x.open('GET', '/slow.json');
        x.onload = () => {SHOW}; x.send()""",
    "rewriting": f"onload = () => setTimeout(() => {{ document.write('<p>'); {SHOW} }}, 50)",
    "import": "import('/slow.js')",
    "load event": f"onload = () => requestAnimationFrame(() => {SHOW})",
    "worker": f"new Worker('/worker.js').onmessage = () => {SHOW}",
    "database": f"indexedDB.open('a').onsuccess = () => {SHOW}",
    "rendering in slices": f"""const {{port1, port2}} = new MessageChannel();
        const end = Date.now() + 400;
        port1.onmessage = () => {{
          for (const slice = Date.now() + 5; Date.now() < slice; );
          Date.now() < end ? port2.postMessage(0) : {SHOW} }};
        port2.postMessage(0)""",
    "typing": f"""const letters = [...'{FACT}'.split('').reverse()];
        setInterval(() => document.body.append(letters.pop() ?? ''), 20)""",
    "scrolling into view": f"""const mark = document.createElement('div');
        mark.style.cssText = 'margin-top: 2500px; height: 9px'; document.body.append(mark);
        new IntersectionObserver(([e]) => e.isIntersecting && {SHOW}).observe(mark)""",
}


@pytest.mark.parametrize("how", LATE)
def test_late_content_is_waited_for_on_a_page_that_already_has_text(site, render, how):
    site.routes[f"{SITE}/slow.json"] = after(0.3, as_json({}))
    site.routes[f"{SITE}/slow.js"] = after(0.3, javascript(SHOW))
    site.routes[f"{SITE}/worker.js"] = javascript("postMessage(0)")
    visit = render(f"<body>{prose()}<script>{LATE[how]}</script>")
    assert FACT in visit.text
    assert visit.settled


@pytest.fixture
def endless_patience(monkeypatch):
    """So that a test passes only by skipping, however fast the machine."""
    patient = partial(settle, patience=Patience(timers=(3600, 3600), restless=3600))
    monkeypatch.setattr("browser_lookup.browser.visits.settle", patient)


@pytest.mark.usefixtures("endless_patience")
def test_skipped_time_keeps_the_order_of_timers_and_moves_every_clock(render):
    visit = render(f"""{prose()}<p id=log></p><script>
        const clocks = () => [Date.now(), +new Date(), performance.now()], began = clocks();
        const minutes = () => clocks().map((now, at) => Math.round((now - began[at]) / 60000));
        const say = (word) => log.append(`${{word}} ${{minutes()}}; `);
        setTimeout(say, 300000, 'last');
        const never = setTimeout(say, 240000, 'never');
        const tick = setInterval(say, 120000, 'tick');
        setTimeout(() => {{ say('first'); clearTimeout(never) }}, 60000);
        setTimeout("say('text')", 60000);
        setTimeout(() => clearInterval(tick), 270000);
        say(new Date().constructor === Date && new (class extends Date {{}})(5).getTime())
        </script>""")
    said = "5 0,0,0; first 1,1,1; text 1,1,1; tick 2,2,2; tick 4,4,4; last 5,5,5;"
    assert visit.text.endswith(said)


LIMITED = {
    "request": "fetch('/slow.json').then(done)",
    "fonts": """(async () => {
        for (let n = 0; n < 30; n++) await new FontFace('F', `url(/${n})`).load().catch(() => {});
        done() })()""",
    "file": """const reader = new FileReader(); reader.onload = done;
        reader.readAsText(new Blob([new Uint8Array(4e7)]))""",
}


@pytest.mark.usefixtures("endless_patience")
@pytest.mark.parametrize("work", LIMITED)
def test_a_timeout_is_not_brought_forward_while_its_work_goes_on(site, render, work):
    site.routes[f"{SITE}/slow.json"] = after(0.5, as_json({}))
    visit = render(f"""{prose()}<script>
        const giveUp = setTimeout(() => document.body.append('Timed out'), 60000);
        const done = () => {{ clearTimeout(giveUp); {SHOW} }};
        onload = () => {{ {LIMITED[work]} }}</script>""")
    assert FACT in visit.text
    assert "Timed out" not in visit.text


@pytest.mark.usefixtures("endless_patience")
def test_a_page_that_polls_its_server_is_not_hurried_further(site, render):
    asked = []
    site.routes[f"{SITE}/job"] = lambda _: asked.append(time.monotonic()) or as_json({})
    poll = "fetch('/job').then(() => setTimeout(() => fetch('/job'), 700))"
    render(f"{prose()}<script>setTimeout(() => {poll}, 60000)</script>")
    assert asked[1] - asked[0] >= 0.69


@pytest.mark.usefixtures("endless_patience")
def test_nor_is_one_that_reloads_itself(site, render):
    asked = []

    def queue(_):
        asked.append(time.monotonic())
        wait = {1: 60000, 2: 700}.get(len(asked))
        return Page(
            prose() + f"<script>setTimeout('location.reload()', {wait})</script>" * bool(wait)
        )

    site.routes[f"{SITE}/queue"] = queue
    render(f"http://{SITE}/queue")
    assert asked[2] - asked[1] >= 0.69


@pytest.mark.parametrize(
    "change",
    [
        "setInterval(() => news.append('More news. '), 2000)",
        "(function draw() { news.textContent = Date.now(); requestAnimationFrame(draw) })()",
    ],
)
def test_a_page_that_keeps_changing_is_not_hurried_to_the_end_of_its_session(render, change):
    visit = render(f"""{prose()}<p>{FACT}<p id=news><script>{change};
        setTimeout(() => document.body.textContent = 'Sign in again.', 20000)</script>""")
    assert FACT in visit.text


@pytest.mark.usefixtures("endless_patience")
@pytest.mark.parametrize("shown", ["['Rain', 'Sun'][ticks++ % 2]", "Date.now()"])
def test_a_carousel_or_a_clock_is_not_taken_for_a_count(render, shown):
    visit = render(f"""{prose()}<p id=news><script>let ticks = 0, runs = 0;
        const began = Date.now();
        setInterval(() => {{
          const isFollowed = ++runs > 20 || (ticks && Date.now() - began > 1e6);
          news.textContent = isFollowed ? 'Followed' : {shown} }}, 30000)</script>""")
    assert "Followed" not in visit.text


def test_a_global_of_the_page_may_be_called_scheduler(render):
    assert render(f"{prose()}<script>var Scheduler = {{}}</script>").settled


BY_THE_CLOCK = """const began = performance.now();
    (function draw(now) {{
      total.textContent = Math.floor(Math.min((now - began) / 2000, 1) * {0});
      if (now - began < 2000) requestAnimationFrame(draw) }})(began)"""
COUNTS = {
    "quickly, by the clock": (BY_THE_CLOCK.format(734), 734),
    "slowly, by the clock": (BY_THE_CLOCK.format(2), 2),
    "by a transition": (
        """total.innerHTML = '1<br>2<br>3'; total.style.transition = 'color 2s'; total.offsetTop;
        total.style.color = 'red'; total.ontransitionend = () => total.textContent = 3000""",
        3000,
    ),
    "by ticks": ("id = setInterval(() => ++total.textContent > 99 && clearInterval(id), 30)", 100),
}


@pytest.mark.parametrize("how", COUNTS)
def test_a_number_that_counts_up_is_read_at_its_end(render, how):
    count, end = COUNTS[how]
    visit = render(f"{prose()}<p>Ships: <b id=total>0</b><script>{count}</script>")
    assert visit.text.endswith(f"Ships: {end}")


def test_a_visit_that_a_change_of_network_interrupted_is_made_again(site, render, monkeypatch):
    # Changing an address needs root, so a failure that a server can cause stands in for it.
    monkeypatch.setattr("browser_lookup.browser.watched._INTERRUPTED", "TOO_MANY_REDIRECTS")

    def code(_):
        visits = sum(request.path == "/" for request in site.requests)
        return javascript(SHOW) if visits > 1 else redirect("/app.js")

    site.routes[f"{SITE}/app.js"] = code
    assert FACT in render(f"<body>{prose()}<script src=/app.js></script>").text


def test_a_page_that_says_it_is_loading_gets_longer(render):
    assert FACT in render(f"<body>Loading…<script>setTimeout(() => {SHOW}, 2800)</script>").text


@pytest.mark.parametrize(
    "move",
    [
        f"<script>setTimeout(() => location = 'http://{OTHER}/next', 100)</script>",
        f"<meta http-equiv=refresh content='0; url=http://{OTHER}/next'>",
    ],
)
def test_a_page_that_moves_on_is_followed(site, render, move):
    site.routes[f"{OTHER}/next"] = Page("<body><script src=/app.js></script>", status=203)
    site.routes[f"{OTHER}/app.js"] = javascript(SHOW)
    visit = render(f"{move}{prose()}")
    assert (visit.url, visit.status, visit.text) == (f"http://{OTHER}/next", 203, FACT)


def test_a_page_that_animates_ticks_and_polls_forever_settles(site, render):
    site.routes[f"{SITE}/poll"] = as_json({})
    visit = render(f"""{prose()}<b id=clock></b><i id=news></i><script>
        (function draw() {{ requestAnimationFrame(draw) }})();
        setInterval(() => clock.textContent = Date.now(), 50);
        let n = 0; setInterval(() => news.textContent = ['Rain', 'Sun'][n++ % 2], 70);
        (function poll() {{ fetch('/poll').then(() => setTimeout(poll, 200)) }})()</script>""")
    assert visit.settled


@pytest.mark.parametrize(
    "forever",
    [
        "while (true);",
        "setInterval(() => { while (true); })",
        "while (true) alert('Again')",
        "setInterval(() => document.body.append('more '), 10)",
    ],
)
def test_a_page_that_never_ends_gives_what_it_has(warm_host, site, render, forever):
    site.routes[SITE] = Page(f"<p>{FACT}</p><script>{forever}</script>")
    render("<p>The browser is warm.")
    visit = with_deadline(
        warm_host, 5, warm_host.app.visitor.render, f"http://{SITE}/a", named=True
    )
    assert FACT in visit.text
    assert not visit.settled
    assert render("<p>Next</p>").text == "Next"


def test_a_page_that_shows_nothing_in_time_fails(warm_host, site, render):
    site.routes[f"{SITE}/a"] = Page("<script src=/never.js></script><p>Too late")
    site.routes[f"{SITE}/never.js"] = lambda request: threading.Event().wait(6) or None
    render("<p>The browser is warm.")
    with pytest.raises(PageError, match="showed nothing in time"):
        with_deadline(warm_host, 4, warm_host.app.visitor.render, f"http://{SITE}/a", named=True)


def test_dialogs_are_dismissed_and_reported(render):
    visit = render("""<body><script>alert('Welcome'); alert('Welcome');
        document.body.append(String(confirm('Sure? \\ud800')))</script>""")
    assert visit.dialogs in (("Welcome", "Sure? ?"), ("Welcome", "Sure? \ufffd"))
    assert visit.text == "false"


def test_shadow_roots_and_frames_of_the_site_are_read_in_place(site, render):
    site.routes["docs.harbour-site.org/inner/"] = Page(
        "<a href=more>three</a>"
        "<script>setTimeout(() => document.body.append(' four'), 200)</script>"
    )
    visit = render("""<div><template shadowrootmode=open><p>one</p><slot name=a></slot></template>
        <p slot=a>two</p><p>unslotted</p></div>
        <iframe src="http://docs.harbour-site.org/inner/"></iframe>
        <iframe srcdoc="<p>five" sandbox></iframe><iframe srcdoc=unseen hidden></iframe><p>six""")
    assert visit.text.split() == ["one", "two", "three", "four", "five", "six"]
    assert '<a href="http://docs.harbour-site.org/inner/more">three</a> four' in visit.html
    assert "<p>one</p>" in visit.html


def test_text_hidden_by_a_style_sheet_is_left_out(render):
    hiding = [
        "display: none",
        "visibility: hidden",
        "content-visibility: hidden",
        "opacity: 0",
        "font-size: 0",
        "position: absolute; left: -9999px",
        "text-indent: -9999px",
        "height: 0; overflow: hidden",
        "position: absolute; width: 1px; height: 1px; overflow: hidden",
    ]
    showing = ["opacity: 0; transition: opacity 1s", "display: contents", "overflow: hidden"]
    parts = [(style, "unseen") for style in hiding] + [(style, "shown") for style in showing]
    visit = render(
        "".join(f"<style>.c{n} {{{s}}}</style><p class=c{n}>{t}" for n, (s, t) in enumerate(parts))
        + "<p hidden style='display: block'>shown</p>"
        + "<details><summary>shown</summary>shown</details>"
    )
    assert plain_text(to_blocks(visit.html)).split() == visit.text.split() == ["shown"] * 6


def test_metadata_code_and_formulas_survive(render):
    visit = render("""<html lang=en><title>Tides &amp; \u263e</title>
        <meta name=date content=2024-03-09>
        <script type=application/ld+json>{"a": "<b>"}</script>
        <pre>if a &lt; b:\n    pass</pre>
        <form><input name=childNodes><input name=localName>Form</form>
        <span style="display: none"><math alttext="x^2"><mi>x</mi></math></span>""")
    assert visit.title == "Tides & \u263e"
    for part in (
        '<html lang="en">',
        '<meta name="date" content="2024-03-09">',
        '<script type="application/ld+json">{"a": "<b>"}</script>',
        "<pre>if a &lt; b:\n    pass</pre>",
        "Form</form>",
        '<math alttext="x^2">',
    ):
        assert part in visit.html


def test_broken_unicode_is_mended(render):
    visit = render("<body><script>document.body.append(document.title = 'a\\ud800b')</script>")
    assert all(len(text.encode()) for text in (visit.title, visit.text, visit.html))


def test_a_page_whose_scripts_are_forbidden_is_read(site, render):
    site.routes[SITE] = Page(FACT, "text/plain", headers={"Content-Security-Policy": "sandbox"})
    assert render(f"http://{SITE}/raw").text == FACT


def test_a_page_past_the_size_limit_is_refused(render):
    with pytest.raises(LimitError, match="10,000,000 characters"):
        render(f"{prose()}<script>document.body.append('a' + ' '.repeat(11e6))</script>")


def test_text_needs_no_images_or_fonts(site, render):
    visit = render(f"""<style>@font-face {{ font-family: F; src: url(/font.woff2) }}</style>
        <body style="font-family: F">{prose()}<img src=/photo.png onload="{SHOW}">""")
    assert FACT in visit.text
    assert [request.path for request in site.requests] == ["/"]


def test_read_url_renders_an_empty_shell(warm_host, site):
    site.routes[f"{SITE}/app"] = Page(
        "<title>App</title><div id=root></div><script src=/a.js></script>"
    )
    site.routes[f"{SITE}/a.js"] = javascript(f"root.innerHTML = '<p>{FACT}</p>{prose()}'")
    assert FACT in warm_host.text("read_url", url=f"http://{SITE}/app")
