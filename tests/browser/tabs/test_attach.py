"""Attaching to a browser that the test starts, as a user would."""

import subprocess
import threading
from contextlib import closing

import httpx2
import pytest

from browser_lookup.browser.finder import require_browser
from browser_lookup.settings import Settings
from tests.browser.tabs.driving import OTHER, SITE, Driver, content, control_click, ref
from tests.harness.waiting import eventually
from tests.harness.web import Page, article, as_json, redirect


class UsersBrowser:
    """Every name leads it to the test's web server."""

    def __init__(self, web, folder):
        self.web, self.folder, self.port = web, folder, 0
        self.start()

    def start(self):
        (port_file := self.folder / "DevToolsActivePort").unlink(missing_ok=True)
        flags = [
            *("--headless", "--no-sandbox", "--no-first-run", "--no-proxy-server"),
            "--use-mock-keychain",  # or macOS asks for a password
            f"--host-resolver-rules=MAP * 127.0.0.1:{self.web.public.port}, EXCLUDE 127.0.0.1",
            f"--remote-debugging-port={self.port}",
            f"--user-data-dir={self.folder}",
        ]
        program = require_browser(Settings.from_environment({}))
        quiet = subprocess.DEVNULL
        self.process = subprocess.Popen(
            [program, *flags, "about:blank"], stdout=quiet, stderr=quiet
        )
        if not self.port:
            self.port = int(
                eventually(lambda: port_file.exists() and port_file.read_text()).split()[0]
            )
        self.url = f"http://127.0.0.1:{self.port}"
        eventually(self.titles)

    def stop(self):
        self.process.terminate()
        self.process.wait(20)

    def open(self, url, title):
        httpx2.put(f"{self.url}/json/new?{url}", trust_env=False)
        eventually(lambda: title in self.titles())

    def titles(self):
        try:
            targets = httpx2.get(f"{self.url}/json", trust_env=False).json()
        except httpx2.TransportError:
            return []
        return [target["title"] for target in targets if target["type"] == "page"]


@pytest.fixture(scope="module")
def user(shared_web, tmp_path_factory):
    user = UsersBrowser(shared_web, tmp_path_factory.mktemp("personal"))
    yield user
    user.stop()


@pytest.fixture
def attached(user, tmp_path):
    """One for each test: a tab that opens soon after an earlier test's click would be guarded."""
    settings = {"LOOKUP_BROWSER_DEBUG_URL": user.url, "LOOKUP_BROWSER_FILES": str(tmp_path)}
    with closing(Driver(user.web, **settings)) as driver:
        yield driver


def test_the_users_tabs_are_driven_under_the_address_rule_and_left_open(user, attached):
    web, canary = user.web, user.web.canary
    web.routes[f"{SITE}/"] = Page(
        f"""<title>My reading</title><a href=/hop>Inward</a><a href=/window target=_blank>Beside</a>
        <button onclick="fetch('{canary.url}').catch(() => this.after('Failed'))">Ask</button>""",
        headers={"Set-Cookie": "user=zoe"},
    )
    web.routes[f"{SITE}/hop"] = redirect(canary.url)
    web.routes[f"{SITE}/window"] = article("Window", f"<img src={canary.url}picture>")
    web.routes[f"{SITE}/me"] = lambda request: Page(f"As {request.headers['Cookie']}")
    web.routes[OTHER] = article("Elsewhere", f"<img src={canary.url}>")
    user.open(f"http://{SITE}/", "My reading")
    user.open(canary.url, "Router")
    listed = attached.text("browser_tabs")
    assert "Router" not in listed
    assert "blank" not in listed
    tab = ref(listed, "My reading")
    for hidden in {"t1", "t2", "t3"} - {tab}:
        assert canary.TEXT not in attached.error("browser_read", tab=hidden)

    hits = canary.hits
    assert "Refused" in attached.error("browser_click", tab=tab, ref="Inward")
    assert "Failed" in attached.click("Ask", tab=tab)
    assert "# Window" in attached.click("Beside", tab=tab)
    assert "SCRIPT_USER_TABS" in attached.error("browser_evaluate", tab=tab, script="1")
    assert "only they" in attached.error("browser_close", tab=tab)
    assert "new tab" in attached.go(f"http://{OTHER}/", tab=tab)
    assert canary.hits == hits
    assert content(attached.go(f"http://{SITE}/me")) == "As None"
    assert content(attached.go(f"http://{SITE}/me", tab=tab)) == "As user=zoe"
    assert "As None" in attached.text("read_url", url=f"http://{SITE}/me", render=True)

    attached.go(f"http://{SITE}/", tab=tab)
    attached.text("browser_open", url=f"http://{OTHER}/")
    attached.close()
    eventually(lambda: "Elsewhere" not in user.titles())
    assert {"My reading", "Router", "Window"} <= set(user.titles())


def test_typing_and_uploads_work_in_the_users_tab(user, attached, tmp_path):
    (tmp_path / "papers.txt").write_text("In order")
    user.web.routes[f"{SITE}/form"] = Page("""<title>Form</title><input aria-label=Name id=n>
      <input type=password aria-label=Key id=k><button onclick=f.click()>Attach</button>
      <input type=file id=f hidden
        onchange="files[0].text().then(text => this.after(`${n.value}, ${k.value}, ${text}`))">""")
    user.open(f"http://{SITE}/form", "Form")
    attached.type("Name", "Zoë", tab=ref(attached.text("browser_tabs"), "Form"))
    attached.type("Key", "tern-4")
    uploaded = attached.text("browser_upload", ref="Attach", file="papers.txt")
    assert content(uploaded) == "Zoë, (hidden), In order"


def test_a_window_that_names_no_opener_is_under_the_address_rule_too(user, attached):
    user.web.canary.page = article("Printer", "")
    user.web.routes[f"{SITE}/sly"] = article("Sly", control_click(user.web.canary.url))
    user.web.routes[f"{SITE}/fair"] = article("Fair", control_click("/beside"))
    user.web.routes[f"{SITE}/beside"] = article("Beside it", "")
    user.open(f"http://{SITE}/sly", "Sly")
    attached.call(
        "browser_click", ref="Control-click", tab=ref(attached.text("browser_tabs"), "Sly")
    )
    attached.go(f"http://{SITE}/fair")
    attached.click("Control-click")
    eventually(lambda: "Beside it" in user.titles())
    assert "Printer" not in user.titles()


def test_a_private_frame_in_the_users_tab_is_not_shown(user, attached):
    frame = f"""<iframe src={user.web.canary.url} onload="document.title = 'Framed'">"""
    user.web.routes[f"{SITE}/framing"] = article("Framing", frame)
    user.open(f"http://{SITE}/framing", "Framed")
    tab = ref(attached.text("browser_tabs"), "Framed")
    assert content(attached.text("browser_snapshot", tab=tab)) == "# Framing"
    assert "private address" in attached.error("browser_screenshot")
    assert "private address" in attached.error("browser_read")


def test_the_users_dialogs_are_left_alone_and_a_restart_is_followed(user, attached):
    attached.text("browser_tabs")
    user.web.routes[f"{SITE}/ask"] = Page(
        """<title>Asking</title><script>setTimeout(() => {
        navigator.sendBeacon('/asked'); confirm('Sure?');
        document.title = 'Answered' }, 500)</script>"""
    )
    user.open(f"http://{SITE}/ask", "Asking")
    eventually(lambda: "/asked" in [request.path for request in user.web.requests])
    ask = ref(attached.text("browser_tabs"), "Asking")
    assert "close any dialog" in attached.error("browser_snapshot", tab=ask)
    user.stop()
    assert "--user-data-dir" in attached.error("browser_tabs")
    user.start()
    user.web.routes[f"{SITE}/"] = article("After the restart", "")
    user.open(f"http://{SITE}/", "After the restart")
    assert "After the restart" in attached.text("browser_tabs")


@pytest.mark.parametrize("host", [f"{OTHER}:9222", f"{OTHER}\\@127.0.0.1:9"])
def test_an_endpoint_that_points_elsewhere_is_refused(web, host):
    web.routes["127.0.0.1/json/version"] = as_json({"webSocketDebuggerUrl": f"ws://{host}/x"})
    with closing(Driver(web, LOOKUP_BROWSER_DEBUG_URL=web.local_url)) as driver:
        assert "not loopback" in driver.error("browser_tabs")


def test_a_redirect_in_the_handshake_is_not_followed(web):
    socket_url = web.local_url.replace("http", "ws") + "/devtools"
    web.routes["127.0.0.1/json/version"] = as_json({"webSocketDebuggerUrl": socket_url})
    web.routes["127.0.0.1/devtools"] = redirect(web.canary.url.replace("http", "ws"))
    with closing(Driver(web, LOOKUP_BROWSER_DEBUG_URL=web.local_url)) as driver:
        assert "redirect" in driver.error("browser_tabs")
    assert "/devtools" in [request.path for request in web.requests]
    assert web.canary.hits == 0


def test_a_wait_ends_when_the_users_tab_moves_to_a_private_address(user, attached):
    listed = threading.Event()
    leave = f"setTimeout(() => location = '{user.web.canary.url}', 1000)"
    leave = f"<script>fetch('/cue').then(() => {leave})</script>"
    user.web.routes[f"{SITE}/cue"] = lambda _: Page("Go") if listed.wait(60) else None
    user.web.routes[f"{SITE}/leaving"] = article("Leaving", leave)
    user.open(f"http://{SITE}/leaving", "Leaving")
    tab = ref(attached.text("browser_tabs", find="leaving"), "Leaving")
    listed.set()
    error = attached.error("browser_wait", tab=tab, text="A wrong guess", seconds=20)
    assert "private" in error
