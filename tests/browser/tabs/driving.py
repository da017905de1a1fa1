"""A server with the tab tools on, and short ways to drive it."""

import re

from tests.harness.host import Host
from tests.harness.web import Page

SITE = "www.harbour.org"
OTHER = "www.elsewhere.com"


class Driver(Host):
    def __init__(self, web, **environment):
        super().__init__(web, LOOKUP_BROWSER_ENABLED="true", **environment)
        self.web = web

    def show(self, html, path="/"):
        """Serves this page and loads it in the current tab."""
        self.web.routes[SITE + path] = Page(f"<!doctype html><title>Harbour</title>{html}")
        return self.go(f"http://{SITE}{path}")

    def go(self, url, **arguments):
        return self.text("browser_navigate", url=url, **arguments)

    def click(self, ref, **arguments):
        return self.text("browser_click", ref=ref, **arguments)

    def type(self, ref, text, **arguments):
        return self.text("browser_type", ref=ref, text=text, **arguments)

    def evaluate(self, script, **arguments):
        return content(self.text("browser_evaluate", script=script, **arguments))

    def tabs(self):
        return re.findall(r"^\[(t\d+)\]", self.text("browser_tabs"), re.MULTILINE)

    def close_tabs(self, keep=0):
        for tab in self.tabs()[keep:]:
            self.text("browser_close", tab=tab)


def control_click(url):
    """A button that opens `url` in a window which names no opener."""
    return f"""<a id=a href={url}></a><button onclick="a.dispatchEvent(new MouseEvent('click',
      {{[navigator.platform == 'MacIntel' ? 'metaKey' : 'ctrlKey']: true}}
      ))">Control-click</button>"""


def ref(reply, label):
    """The reference, of an element or a tab, on the first line that mentions `label`."""
    found = re.search(rf"^\[([et]\d+)\].*{re.escape(label)}", reply, re.MULTILINE)
    assert found, f"no {label!r} in {reply!r}"
    return found[1]


def content(reply):
    return reply.split("\n\n")[1]


def outline(reply):
    """The lines of a snapshot, without their references' numbers."""
    return re.sub(r"\[e\d+\]", "[e]", content(reply)).split("\n")
