"""Downloads are read in memory, and only one folder is ever touched."""

import os
import re
from contextlib import closing, suppress

import anyio
import pytest
from hypothesis import given
from hypothesis import strategies as st

from browser_lookup.browser.tabs.downloads import MAX_FILE_BYTES, Inbox
from browser_lookup.browser.tabs.folder import load, safe_name
from browser_lookup.errors import BadInput
from tests.browser.tabs.driving import OTHER, SITE, Driver
from tests.harness.web import Page, redirect

BERTHS = "Berth,Boat\n7,Margrethe\n"


def attachment(body, name, kind="text/csv"):
    return Page(body, kind, headers={"Content-Disposition": f'attachment; filename="{name}"'})


def test_every_kind_of_download_is_read_with_the_tabs_login(driver):
    routes = driver.web.routes
    routes[f"{SITE}/export"] = lambda request: (
        attachment(BERTHS, "berths.csv") if "zoe" in request.headers["Cookie"] else Page(status=401)
    )
    routes[f"{SITE}/latest"] = redirect("/export")
    routes[f"{SITE}/plain"] = Page(BERTHS, "text/plain")
    driver.show(f"""<script>document.cookie = 'user=zoe'; function make() {{
        const href = URL.createObjectURL(new Blob([`{BERTHS}`]));
        Object.assign(document.createElement('a'), {{href, download: 'made.csv'}}).click();
        URL.revokeObjectURL(href) }}</script>
      <a href=/latest>Link</a> <a href=/plain download>Marked</a>
      <button onclick=make()>Made</button>
      <a href=/export target=_blank>Window</a> <a href=/export target=f>Frame</a>
      <a href="data:text/csv,7%2CMargrethe" download=d.csv>Inline</a>
      <form method=post action=/export><button>Posted</button></form><iframe name=f></iframe>""")
    for name in ("Link", "Marked", "Made", "Window", "Frame", "Inline", "Posted"):
        reply = driver.click(name)
        assert "Margrethe" in reply, name
        assert "not saved" in reply
    assert [request.path for request in driver.web.requests].count("/export") == 4
    assert len(driver.tabs()) == 1
    assert "Downloaded made.csv" in driver.text("browser_evaluate", script="make()")
    assert "Margrethe" in driver.go(f"http://{SITE}/export")


@pytest.fixture
def late_driver(web, monkeypatch):
    """Chromium tells of each download only after the page has settled, as on a busy machine."""

    async def recover(inbox, download, at_once=Inbox.recover):
        await anyio.sleep(0.8)
        await at_once(inbox, download)

    monkeypatch.setattr(Inbox, "recover", recover)
    with closing(Driver(web)) as driver:
        yield driver


def test_a_link_names_a_file_that_the_server_does_not(late_driver):
    driver = late_driver
    driver.web.routes[f"{SITE}/bare"] = Page(BERTHS, "application/octet-stream")
    driver.web.routes[f"{SITE}/named"] = attachment(BERTHS, "server.csv")
    driver.web.routes[f"{SITE}/odd"] = Page(
        BERTHS, "text/csv", headers={"Content-Disposition": "attachment; filename*0=a; filename*=b"}
    )
    driver.show("""<a href=/odd>Odd</a><a href=/bare#top download=link.csv>Bare</a>
      <a href=/bare?2 download>Blank</a>
      <a href=/named download=link.csv>Named</a><a href=data:,7 download=d.txt>Made</a>""")
    names = {"Bare": "link.csv", "Blank": "bare", "Named": "server.csv", "Made": "d.txt"}
    for link, name in (names | {"Odd": "odd"}).items():
        assert f"Downloaded {name} " in driver.click(link)


def test_browser_read_continues_a_download_until_the_next_action(driver, monkeypatch):
    rows = "".join(f"Berth {n} holds the boat number {n * 7}.\n\n" for n in range(900))
    driver.web.routes[f"{SITE}/all"] = attachment(rows, "all.txt", "text/plain")
    driver.show("<p>The harbour office.<p><a href=/all>All</a>")
    offset = re.search(r"offset=(\d+) in browser_read", driver.click("All"))[1]
    monkeypatch.setattr(driver.app.files, "read", None)  # it is not parsed again
    assert "holds the boat" in driver.text("browser_read", offset=offset)
    assert "5600" in driver.text("browser_read", query="berth 800")
    monkeypatch.undo()
    driver.text("browser_scroll")
    assert "harbour office" in driver.text("browser_read")


def test_what_cannot_be_downloaded_or_uploaded_is_explained(driver):
    routes = driver.web.routes
    routes[f"{SITE}/a.bin"] = Page(bytes(range(256)), "application/octet-stream")
    routes[f"{SITE}/cut"] = Page(iter([b"a,b"]), "text/csv", headers={"Content-Length": 99})
    driver.show(f"""<a href=/a.bin>Binary</a> <a href=/gone download>Gone</a> <a href=/cut>Cut</a>
      <input type=file id=f hidden><button onclick=f.click()>Attach</button>
      <a download onclick="href = window.URL.createObjectURL(
        new Blob([new ArrayBuffer({MAX_FILE_BYTES + 1})]))"
      href=#>Huge</a>""")
    for name, cause in {
        "Binary": "LOOKUP_BROWSER_FILES",
        "Gone": "404",
        "Cut": "did not finish",
        "Huge": "over the limit",
        "Attach": "LOOKUP_BROWSER_FILES",
    }.items():
        assert cause in driver.call("browser_click", ref=name).text
    assert "browser_upload" not in driver.tools


def test_a_download_is_under_the_network_rules(driver):
    canary, hits = driver.web.canary, driver.web.canary.hits
    driver.web.routes[f"{SITE}/hop"] = redirect(canary.url)
    driver.web.routes[OTHER] = attachment(BERTHS, "berths.csv")
    driver.show(f"""<a href=/hop download>Marked</a> <a href=/hop target=f>Framed</a>
      <a href=http://{OTHER}/ target=f>Foreign</a><iframe name=f></iframe>""")
    for name in ("Marked", "Framed", "Foreign"):
        assert "Downloaded" not in driver.call("browser_click", ref=name).text
    assert canary.hits == hits
    assert not driver.web.seen(OTHER)


def test_with_a_folder_files_are_saved_and_uploaded(web, tmp_path):
    (folder := tmp_path / "shared").mkdir()
    (folder / "berths.csv").write_text("the user's own")
    web.routes[f"{SITE}/export"] = attachment(BERTHS, "../berths.csv")
    with closing(Driver(web, LOOKUP_BROWSER_FILES=str(folder))) as driver:
        driver.show("""<a href=/export>Export</a><button onclick=f.click()>Attach</button>
          <label>Papers<input type=file id=f hidden
            onchange="files[0].text().then(text => o.innerText = text)"></label><p id=o>""")
        assert "saved as berths (2).csv" in driver.click("Export")
        assert "browser_upload" in driver.error("browser_click", ref="Attach")
        assert "the user's own" in driver.text("browser_upload", ref="Attach", file="berths.csv")
        assert "Margrethe" in driver.text("browser_upload", ref="Papers", file="berths (2).csv")
    assert sorted(path.name for path in tmp_path.rglob("berths*")) == [
        "berths (2).csv",
        "berths.csv",
    ]


def test_no_path_or_link_reaches_past_the_folder(tmp_path):
    (folder := tmp_path / "shared").mkdir()
    (folder / "a, b.txt").write_text("shared")
    (secret := tmp_path / "shared-not.txt").write_text("private")
    os.link(secret, folder / "hard.txt")
    with suppress(OSError):  # Windows lets few users make these
        (folder / "soft.txt").symlink_to(secret)
        (folder / "up").symlink_to(tmp_path)
    outside = ["../shared-not.txt", str(secret), "hard.txt", "soft.txt", "up/shared-not.txt"]
    for name in [*outside, "", ".", "a\0b"]:
        with pytest.raises(BadInput, match=r"It holds: a, b\.txt$"):
            load(folder, name)
    assert [file.body for file in load(folder, str(folder / "a, b.txt"))] == [b"shared"]


@given(st.text() | st.sampled_from(["..", "C:\\x\\NUL.txt", ".bashrc", "a:b", "-rf", "x" * 999]))
def test_a_saved_name_is_plain(name):
    safe = safe_name(name)
    assert re.fullmatch(r"[^./\\:\x00- -][^/\\:\x00-\x1f]*(?<![. ])", safe)
    assert len(safe.encode()) < 240
    assert not safe.upper().startswith("NUL.")
