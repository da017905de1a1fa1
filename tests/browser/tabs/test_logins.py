import json
import os
import stat
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import anyio
import pytest

from browser_lookup.browser.tabs.control import TabControl
from browser_lookup.browser.tabs.logins import Logins, State, by_key, logins_file
from browser_lookup.browser.tabs.sign_in import sign_in
from browser_lookup.errors import BrowserError
from tests.browser.tabs.driving import OTHER, SITE, Driver, content
from tests.harness.command import run_command
from tests.harness.waiting import eventually
from tests.harness.web import Page, redirect


def state(**values):
    cookies = [{"name": n, "value": v, "domain": SITE, "path": "/"} for n, v in values.items()]
    return State(by_key(cookies))


def whoami(request):
    return Page(
        f"<p>{request.headers['Cookie']}, <script>document.write(localStorage.token)</script>"
    )


def test_a_login_made_by_hand_reaches_tabs_and_outlives_the_server(web, home):
    web.routes[f"{SITE}/login"] = redirect(f"http://{OTHER}/sso")
    web.routes[f"{OTHER}/sso"] = Page(f"<a href=http://{SITE}/back>Continue</a>")
    web.routes[f"{SITE}/back"] = Page(
        f"<script>localStorage.token = 'T1'</script><img src={web.canary.url}>",
        headers={"Set-Cookie": "user=zoe; HttpOnly"},
    )
    web.routes[f"{SITE}/me"] = whoami

    async def sign_in_as_a_person(app):
        async with app.chromium.lease() as browser, anyio.create_task_group() as tasks:
            known, logins = browser.contexts, Logins(logins_file(app.settings))
            parts = (app.settings, app.chromium, app.gates, app.tasks)
            tasks.start_soon(sign_in, f"http://{SITE}/login", logins, *parts)
            while not (pages := [p for c in browser.contexts if c not in known for p in c.pages]):  # noqa: ASYNC110
                await anyio.sleep(0.02)
            await pages[0].click("a")
            await pages[0].wait_for_url("**/back")
            await pages[0].close()

    with closing(Driver(web, LOOKUP_BROWSER_PROFILE="Work")) as first:
        assert content(first.go(f"http://{SITE}/me")) == "None, undefined"
        first.run(sign_in_as_a_person, first.app)
        assert content(first.go(f"http://{SITE}/me")).startswith("user=zoe, ")
        first.evaluate("localStorage.packed = 'a\\ud800'; document.cookie = 'seat=7'")
        path = logins_file(first.settings)
        assert "seat" in path.read_text(), "saved without waiting for the server to end"
    assert web.canary.hits == 0
    assert json.loads(path.read_text())["version"] == 1
    assert os.name == "nt" or stat.S_IMODE(path.stat().st_mode) == 0o600
    with closing(Driver(web, LOOKUP_BROWSER_PROFILE="work")) as second:
        page = content(second.go(f"http://{SITE}/me"))
        assert page in ("user=zoe; seat=7, T1", "seat=7; user=zoe, T1")
        assert "55296" in second.evaluate("localStorage.packed.charCodeAt(1)")


def test_forgotten_tabs_are_closed(start, web):
    web.routes[SITE] = Page("Spinning")
    host = start()
    app = host.app
    parts = (app.settings, app.chromium, app.gates, app.tasks)
    tabs = host.run(TabControl, *parts, forgotten_seconds=0.3)
    assert host.run(tabs.open, f"http://{SITE}/").lines[0].name == "Spinning"
    eventually(lambda: time.sleep(0.5) or not host.run(tabs.summaries))
    with pytest.raises(BrowserError, match="Reopen it"):
        host.run(tabs.snapshot, "", "")


def test_two_servers_keep_each_others_changes(tmp_path):
    path = tmp_path / "work.json"
    shared = state(old="1", renewed="1")
    Logins(path).record(State(), shared)
    Logins(path).record(shared, state(old="1", renewed="2"))
    Logins(path).record(shared, state())
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda n: Logins(path).record(State(), state(**{n: n})), "abcdefgh"))
    assert Logins(path).load() == state(renewed="2", **{n: n for n in "abcdefgh"})
    assert not list(tmp_path.glob("*.part"))


ODD_COOKIE = {"name": "a", "value": "1", "domain": SITE, "path": "/", "partitionKey": []}


@pytest.mark.parametrize(
    "text",
    [
        "{",
        json.dumps({"version": 2, "cookies": [], "local_storage": {}}),
        json.dumps({"version": 1, "cookies": [ODD_COOKIE], "local_storage": {}}),
    ],
)
def test_a_file_that_cannot_be_understood_is_left_alone(tmp_path, text):
    (path := tmp_path / "work.json").write_text(text)
    with pytest.raises(BrowserError, match="sign in again"):
        Logins(path).record(State(), state(user="zoe"))
    assert path.read_text() == text


def test_login_needs_a_profile(home):
    result = run_command("login", "http://127.0.0.1/")
    assert result.returncode == 1
    assert "--profile" in result.stderr
