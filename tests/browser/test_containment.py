"""A page reaches no other site and no private address, by any channel, in real Chromium."""

import os
import socket
import sys

import pytest

from browser_lookup.errors import AddressRefused, BadInput, NetworkError, PageError
from tests.browser.support import (
    OTHER,
    SITE,
    after,
    javascript,
    only_spares_are_open,
)
from tests.harness.web import Page, article, prose, redirect

INSIDE = "inside.harbour-site.org"  # of the page's own site, so only the address rule stops it

MARKUP = {
    "image": "<img src=URL>",
    "redirect": "<img src=/bounce>",
    "stylesheet": "<link rel=stylesheet href=URL>",
    "background": "<div style='height: 9px; background: url(URL)'></div>",
    "font": "<style>@font-face {font-family: F; src: url(URL)}</style><i style=font-family:F>a</i>",
    "script": "<script async src=URL></script>",
    "frame": "<iframe src=URL></iframe>",
    "object": "<object data=URL></object>",
    "video": "<video src=URL preload=auto></video>",
    "prefetch": "<link rel=prefetch href=URL>",
    "preload": "<link rel=preload as=fetch href=URL>",
}
SCRIPTS = {
    "fetch": "fetch('URL', {mode: 'no-cors'})",
    "xhr": "x = new XMLHttpRequest(); x.open('GET', 'URL'); x.send()",
    "import": "import('URL')",
    "beacon": "navigator.sendBeacon('URL', 'x')",
    "socket": "new WebSocket('URL'.replace('http', 'ws'))",
    "events": "new EventSource('URL')",
    "worker": "new Worker('/worker.js')",
    "shared-worker": "new SharedWorker('/shared-worker.js')",
    "form": "document.body.insertAdjacentHTML('beforeend', '<iframe name=f></iframe>"
    "<form id=form method=post target=f action=URL></form>'); form.submit()",
}
# These send nothing even to the page's own site, so no control can show that they were tried.
UNOBSERVED = """<link rel=preconnect href=URL><link rel=dns-prefetch href=URL>
    <script type=speculationrules>{"prefetch": [{"urls": ["URL"]}]}</script>
    <a id=popup href=URL target=_blank></a>
    <script>setTimeout(() => { window.open('URL'); popup.click() }, 200)</script>"""


def try_every_channel(host, web, target):
    def aimed(text, channel):
        return text.replace("URL", f"http://{target}/{channel}")

    web.routes[f"{SITE}/bounce"] = redirect(aimed("URL", "redirect"))
    for worker in ("worker", "shared-worker"):
        web.routes[f"{SITE}/{worker}.js"] = javascript(aimed(SCRIPTS["fetch"], worker))
    web.routes[f"{SITE}/slow.js"] = after(0.7, javascript(""))
    content = "".join(aimed(markup, name) for name, markup in MARKUP.items())
    content += "".join(f"<script>{aimed(code, name)}</script>" for name, code in SCRIPTS.items())
    content += aimed(UNOBSERVED, "other") + "<script src=/slow.js></script>"
    web.routes[f"{SITE}/"] = article("Busy", prose() + content)
    return host.text("screenshot_url", url=f"http://{SITE}/")


def test_every_channel_works_within_the_site(warm_host, site):
    try_every_channel(warm_host, site, "static.harbour-site.org")
    reached = {request.path[1:] for request in site.seen("static.harbour-site.org")}
    assert reached >= {*MARKUP, *SCRIPTS}
    assert only_spares_are_open(warm_host)


def test_no_channel_reaches_another_site(warm_host, site):
    reply = try_every_channel(warm_host, site, OTHER)
    assert set(site.lookups) == {SITE}
    assert not site.seen(OTHER)
    assert OTHER in reply
    assert "LOOKUP_ALLOW_HOSTS" in reply


@pytest.mark.parametrize("target", [INSIDE, "127.0.0.1:{port}", "localhost:{port}"])
def test_no_channel_reaches_a_private_address(warm_host, site, target):
    site.dns[INSIDE] = [site.canary.endpoint]
    try_every_channel(warm_host, site, target.format(port=site.canary.port))
    assert site.canary.hits == 0


def test_webrtc_sends_nothing(site, render):
    with socket.socket(type=socket.SOCK_DGRAM) as listener:
        listener.bind(("127.0.0.1", 0))
        listener.setblocking(False)
        visit = render(f"""<body>Loading<script>
            const peer = new RTCPeerConnection({{iceServers: [
              {{urls: 'stun:127.0.0.1:{listener.getsockname()[1]}'}},
              {{urls: 'turn:127.0.0.1:{site.canary.port}?transport=tcp',
                username: 'a', credential: 'b'}}]}});
            const found = [];
            peer.onicecandidate = ({{candidate}}) => candidate && found.push(candidate);
            peer.createDataChannel('x'); peer.setLocalDescription();
            setTimeout(() => document.body.textContent = found.length + ' candidates', 500)
            </script>""")
        with pytest.raises(BlockingIOError):
            listener.recv(1)
    assert visit.text == "0 candidates"
    assert site.canary.hits == 0


def test_a_refusal_names_the_hop_and_the_setting(site, render):
    site.dns[INSIDE] = [site.canary.endpoint]
    site.routes[f"{SITE}/hop"] = redirect(f"http://{INSIDE}/")
    moving = f"{prose()}<script>location = 'http://{INSIDE}/'</script>"
    for target in (f"http://{INSIDE}/", f"http://{SITE}/hop", moving):
        with pytest.raises(AddressRefused, match=f"{INSIDE}.*LOOKUP_ALLOW_PRIVATE_URLS"):
            render(target)
    assert site.canary.hits == 0


def test_a_name_that_turns_private_is_not_followed(site, render):
    site.dns[SITE] = [site.public, site.canary.endpoint]
    site.routes[SITE] = Page(
        """<body><script>fetch('/again').then(() => 'reached', () => 'refused')
        .then(outcome => document.body.append(outcome))</script>""",
        headers={"Connection": "close"},
    )
    try:
        assert render(f"http://{SITE}/").text == "refused"
    except AddressRefused:
        assert len(site.lookups) > 1  # Chromium's early connection took the public answer
    assert site.canary.hits == 0


def test_only_web_urls_are_opened(warm_host, site, render, tmp_path):
    (secret := tmp_path / "secret.html").write_text("swordfish")
    for url in (secret.as_uri(), "chrome://version", f"view-source:http://{SITE}/"):
        with pytest.raises(BadInput):
            warm_host.run(warm_host.app.visitor.render, url, named=True)
    site.routes[f"{SITE}/hop"] = redirect(secret.as_uri())
    with pytest.raises(NetworkError):
        render(f"http://{SITE}/hop")
    assert "swordfish" not in render(f"{prose()}<iframe src={secret.as_uri()}></iframe>").html


def test_a_bad_certificate_is_refused(site, render):
    site.routes["untrusted.example.org"] = article("Forged", prose())
    with pytest.raises(NetworkError, match="certificate"):
        render("https://untrusted.example.org/")
    assert not site.requests


def test_a_page_loses_the_site_that_it_left(site, render):
    site.routes[f"{SITE}/hop"] = redirect(f"http://{OTHER}/")
    site.routes[OTHER] = Page(f"{prose()}<script src=http://{SITE}/behind></script>")
    assert render(f"http://{SITE}/hop").url == f"http://{OTHER}/"
    assert [request.path for request in site.seen(SITE)] == ["/hop"]


def test_a_move_that_comes_to_nothing_opens_no_site(site, render):
    site.routes[OTHER] = Page(status=204)
    render(f"""{prose()}<script>onload = () => {{ location = 'http://{OTHER}/nothing';
        setTimeout(() => {{ fetch('http://{OTHER}/after'); fetch('/own') }}, 800) }}</script>""")
    assert [request.path for request in site.requests] == ["/", "/nothing", "/own"]


def test_an_allowed_private_host_is_only_for_the_url_that_a_call_named(start, web):
    host = start(LOOKUP_ALLOW_PRIVATE_URLS="true", LOOKUP_CROSS_HOST="public")
    private = web.canary.url
    form = "<form><input name=email><input type=password></form>"

    def render(url, named=True):
        return host.run(lambda: host.app.visitor.render(url, named=named))

    web.routes[f"{SITE}/hop"] = redirect(private)
    web.routes[f"{SITE}/"] = article("Public", f"{prose()}{form}<iframe src={private}></iframe>")
    for url, named in ((private, False), (f"http://{SITE}/hop", True)):
        with pytest.raises(AddressRefused):
            render(url, named)
    render(f"http://{SITE}/")
    assert web.canary.hits == 0
    assert set(web.lookups) == {SITE}  # with every site allowed, the browser itself calls none

    assert web.canary.TEXT in render(private).text
    web.canary.page = redirect(f"http://{SITE}/hop")
    with pytest.raises(AddressRefused):
        render(private)


@pytest.mark.parametrize(
    ("content", "reported"),
    [
        (f"{prose()}<img src=http://{OTHER}/a>", False),
        (f"{prose()}<script>fetch('http://{OTHER}/', {{method: 'POST'}})</script>", False),
        ("Hello, and welcome here.<script src=http://www.googletagmanager.com/a></script>", False),
        # Nothing shows that this one would not have changed "No alerts" to "Storm".
        (f"{prose(paragraphs=12)}<p>No alerts</p><script src=//{OTHER}/alerts></script>", True),
        (f"<nav>{prose()}</nav><script src=http://{OTHER}/app.js></script>", True),
        (f"{prose()}<script src=http://{OTHER}/lib.js></script><script>lib()</script>", True),
        (f"{prose()}<script>fetch('http://{OTHER}/prices')</script>", True),
        (f"{prose()}<iframe src=http://{OTHER}/table></iframe>", True),
    ],
    ids=["image", "report", "known tracker", "silent script", "app", "library", "data", "frame"],
)
def test_a_blocked_host_is_reported_only_when_it_may_have_cost_text(render, content, reported):
    assert render(content).blocked_hosts == ((OTHER,) if reported else ())


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a failure would open a real program")
def test_a_page_cannot_start_the_users_mail_program(start, web, tmp_path, monkeypatch):
    for name in ("xdg-email", "xdg-open"):
        (tmp_path / name).write_text(f'#!/bin/sh\ntouch "{tmp_path}/started"\n')
        (tmp_path / name).chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path), prepend=os.pathsep)
    web.routes[f"{SITE}/hop"] = redirect("mailto:someone@example.org")
    web.routes[SITE] = article("Contact", f"{prose()}<script>location = 'mailto:a@b.org'</script>")
    host = start()
    assert "Only http and https" in host.error("screenshot_url", url=f"http://{SITE}/hop")
    assert "Contact" in host.text("screenshot_url", url=f"http://{SITE}/")
    assert not (tmp_path / "started").exists()


def test_downloads_and_permissions_are_refused(site, render):
    site.routes[f"{SITE}/file"] = Page("a", headers={"Content-Disposition": "attachment"})
    with pytest.raises(PageError, match="download"):
        render(f"http://{SITE}/file")
    visit = render("""<body>Loading<script>navigator.geolocation.getCurrentPosition(
        () => {}, error => document.body.textContent = `Refused with code ${error.code}`)
        </script>""")
    assert visit.text == "Refused with code 1"


@pytest.mark.parametrize(
    ("page", "message"),
    [
        (Page(status=404), "answered 404"),
        (Page(status=204), "no page"),
        (Page(status=401, headers={"WWW-Authenticate": "Basic"}), "401"),
        (redirect("/page"), "loop"),
        (Page("%PDF-1.4", "application/pdf"), "PDF|download"),
    ],
)
def test_a_page_that_cannot_be_shown_says_why(site, render, page, message):
    site.routes[SITE] = page
    with pytest.raises(PageError, match=message):
        render(f"http://{SITE}/page")
