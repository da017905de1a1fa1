"""Ten everyday tasks on local pages, scripted for our tabs and for @playwright/mcp.

    npm install --prefix /tmp/peer @playwright/mcp
    python benchmarks/tab_tasks.py --peer /tmp/peer/node_modules/.bin/playwright-mcp

A script may act only on an element that a reply has shown, and a task is done when the last reply
holds the answer. The peer runs at its cheapest: no snapshots or code in its replies, a search that
hits at the first try in place of each snapshot, and one call for a whole form. No model is
involved, so this measures what the tools cost, not how well a model uses them.
"""

import re
import sys
import tempfile
from dataclasses import dataclass

import anyio
import click
from mcp_peer import Peer, start_peer
from tab_pages import serve

from browser_lookup.browser.finder import require_browser
from browser_lookup.settings import Settings
from browser_lookup.tools.handlers.tabs import TOOLS, browser_upload

PASSWORD = "tern-4-puffin"


@dataclass
class Run:
    """One task on one server."""

    peer: Peer
    verbose: bool = False
    calls: int = 0
    chars: int = 0
    seconds: float = 0
    reply: str = ""
    replies: str = ""
    done: bool = False

    async def __call__(self, tool, **arguments):
        answer = await self.peer.call(f"browser_{tool}", **arguments)
        self.calls += 1
        self.chars += len(answer.text)
        self.seconds += answer.seconds
        self.reply = answer.text
        self.replies += f"\n{answer.text}"
        if self.verbose:
            print(f"> {tool} {arguments}\n{answer.text}\n")
        if answer.is_error:
            raise LookupError(answer.text)

    def ref(self, name):
        """The newest reference that a reply gave for this name, in either server's format."""
        named = rf'\w+ "{re.escape(name)}"'
        found = re.findall(rf"\[(e\d+)\] {named}|{named}[^\n]*\[ref=(\w+)\]", self.replies)
        return "".join(found[-1])

    async def find(self, text):
        await self("find", text=text, maxResults=1)

    async def find_and_click(self, name):
        await self.find(name)
        await self("click", target=self.ref(name))

    def field(self, name, kind, value):
        return {"name": name, "type": kind, "target": self.ref(name), "value": value}


async def our_search(run):
    await run("type", ref=run.ref("Search the site"), text="canoe", submit=True)


async def their_search(run):
    await run.find("searchbox")
    await run("type", target=run.ref("Search the site"), text="canoe", submit=True)
    await run.find("canoe to Corvo")


async def our_login(run):
    await run("type", ref=run.ref("Username"), text="zoe")
    await run("type", ref=run.ref("Password"), text=PASSWORD, submit=True)


async def their_login(run):
    await run.find("Password")
    await run("type", target=run.ref("Username"), text="zoe")
    await run("type", target=run.ref("Password"), text=PASSWORD, submit=True)
    await run.find("balance")


async def our_pagination(run):
    for _ in range(2):
        await run("click", ref=run.ref("Next page"))


async def their_pagination(run):
    for _ in range(2):
        await run.find_and_click("Next page")
    await run.find("Sailing 27")


async def our_choices(run):
    await run("type", ref=run.ref("Destination"), text="Holm")
    await run("click", ref=run.ref("Bicycle"))
    await run("click", ref=run.ref("Get a price"))


async def their_choices(run):
    await run("find", regex="Destination|Bicycle")
    fields = [
        run.field("Destination", "combobox", "Holm"),
        run.field("Bicycle", "checkbox", "true"),
    ]
    await run("fill_form", fields=fields)
    await run("click", target=run.ref("Get a price"))
    await run.find("Your quote")


async def our_modal(run):
    await run("click", ref=run.ref("Cancel trip"))
    await run("click", ref=run.ref("Yes, cancel"))


async def their_modal(run):
    await run.find_and_click("Cancel trip")
    await run.find_and_click("Yes, cancel")
    await run.find("Refunded")


async def our_new_tab(run):
    await run("click", ref=run.ref("Tide table"))


async def their_new_tab(run):
    await run.find_and_click("Tide table")
    await run("tabs", action="select", index=1)
    await run.find("High water")


async def our_scroll(run):
    for _ in range(2):
        await run("scroll", direction="bottom")


async def their_scroll(run):
    scroll = "await new Promise(end => setTimeout(end, 500, scrollTo(0, 1e6)));"
    await run("evaluate", function=f"async () => {{ {scroll * 3} }}")
    await run.find("Notice 27")


async def our_frame(run):
    await run("type", ref=run.ref("Parcel number"), text="P-77", submit=True)


async def their_frame(run):
    await run.find("Parcel number")
    await run("type", target=run.ref("Parcel number"), text="P-77", submit=True)
    await run.find("aboard")


async def our_app(run):
    await run("click", ref=run.ref("Fulmar"))


async def their_app(run):
    await run.find_and_click("Fulmar")
    await run.find("cars")


async def our_article(run):
    await run("snapshot", find="turbine steamer")


async def their_article(run):
    await run.find("turbine steamer")


TASKS = {
    "search form": ("/search", "It costs 5 euros", our_search, their_search),
    "login": ("/login", "240 points", our_login, their_login),
    "pagination": ("/sailings", "19:30", our_pagination, their_pagination),
    "select and checkbox": ("/booking", "Holm with a bicycle", our_choices, their_choices),
    "modal": ("/trip", "31 euros", our_modal, their_modal),
    "new tab": ("/visit", "14:52", our_new_tab, their_new_tab),
    "infinite scroll": ("/notices", "Notice 27: pier 2", our_scroll, their_scroll),
    "frame": ("/parcels", "aboard the Petrel", our_frame, their_frame),
    "single-page app": ("/fleet", "84 cars", our_app, their_app),
    "long article": ("/history", "Guillemot", our_article, their_article),
}


async def run_tasks(peer, site, is_ours, verbose):
    """Each task starts in a blank tab of a running browser; getting there is not counted."""
    runs = []
    for path, answer, ours, theirs in TASKS.values():
        await peer.call("browser_open" if is_ours else "browser_navigate", url=f"{site}/blank")
        run = Run(peer, verbose)
        try:
            await run("navigate", url=site + path)
            await (ours if is_ours else theirs)(run)
            run.done = answer in run.reply
        except LookupError as error:
            print(f"{path}: {error}", file=sys.stderr)
        runs.append(run)
        if is_ours:
            for tab in re.findall(r"\[(t\d+)\]", (await peer.call("browser_tabs")).text)[1:]:
                await peer.call("browser_close", tab=tab)
        elif theirs is their_new_tab:
            await peer.call("browser_tabs", action="close")
    return peer.tool_list_chars, runs


async def measure(peer_program, verbose):
    ours = {
        "LOOKUP_BROWSER_ENABLED": "true",
        "LOOKUP_TOOLS": ",".join(tool.name for tool in TOOLS if tool is not browser_upload),
        "LOOKUP_ALLOW_PRIVATE_URLS": "127.0.0.1",
    }
    browser = require_browser(Settings.from_environment({}))
    flags = ["--headless", "--isolated", "--no-sandbox", "--executable-path", str(browser)]
    flags += ["--snapshot-mode", "none", "--codegen", "none"]
    results = {}
    with serve() as site, tempfile.TemporaryDirectory() as folder:
        async with start_peer([sys.executable, "-m", "browser_lookup"], ours) as peer:
            results["ours"] = await run_tasks(peer, site, True, verbose)
        if peer_program:
            async with start_peer([peer_program, *flags], cwd=folder) as peer:
                results["peer"] = await run_tasks(peer, site, False, verbose)
    return results


def print_table(results):
    def row(label, cells):
        print(f"| {label} | {' | '.join(cells)} |")

    def cells(runs):
        failed = "" if all(run.done for run in runs) else " (failed)"
        calls, chars = sum(run.calls for run in runs), sum(run.chars for run in runs)
        return [f"{calls}{failed}", f"{chars:,}", f"{sum(run.seconds for run in runs):.1f}"]

    row("Task", [f"{name}: {unit}" for name in results for unit in ("calls", "chars", "seconds")])
    row("---", ["---"] * 3 * len(results))
    for at, task in enumerate(TASKS):
        row(task, [cell for _, runs in results.values() for cell in cells(runs[at : at + 1])])
    row("All ten", [cell for _, runs in results.values() for cell in cells(runs)])
    row("Tool list", [cell for size, _ in results.values() for cell in ("", f"{size:,}", "")])
    if "peer" in results:
        print()
        for label, lists in (("in each task", len(TASKS)), ("once", 1), ("left out", 0)):
            ours, theirs = (
                lists * size + sum(run.chars for run in runs) for size, runs in results.values()
            )
            print(f"Characters, tool list {label}: {ours:,} of {theirs:,} ({ours / theirs:.0%})")


@click.command(help=__doc__)
@click.option("--peer", metavar="PROGRAM", help="The playwright-mcp executable.")
@click.option("--verbose", is_flag=True, help="Print every call and reply.")
def main(peer, verbose):
    print_table(anyio.run(measure, peer, verbose))


if __name__ == "__main__":
    main()
