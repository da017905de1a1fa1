"""Our speed and memory beside the peers', through real MCP, on the same local pages, in one run.

    python benchmarks/peers.py FOLDER_OF_SAVED_PAGES

The folder holds real pages as *.html or *.html.gz. The peers are installed into --tools on first
use, which needs uv and npm. Caches and rate limits are off. Servers take turns, call by call.
"""

import gzip
import os
import subprocess
import tempfile
from contextlib import AsyncExitStack
from pathlib import Path
from statistics import median

import anyio
import click
import psutil
from local_site import OURS, code, our_environment, serve
from mcp_peer import start_peer

from browser_lookup.browser.finder import require_browser
from browser_lookup.settings import Settings

ROUNDS = 15
NETWORK_DELAY = 0.2
DUCKDUCKGO_SETTINGS = {
    "DDG_ALLOW_PRIVATE_URLS": "1",
    "DDG_CACHE_TTL": "0",
    "DDG_FETCH_RPM": "100000",
}


def install_peers(tools):
    commands = {}
    for name in ("mcp-server-fetch", "duckduckgo-mcp-server"):
        commands[name] = [str(tools / name / "bin" / name)]
        if not (tools / name).exists():
            subprocess.run(["uv", "venv", "-q", tools / name], check=True)
            install = ["uv", "pip", "install", "-q", "--compile-bytecode", "--python", tools / name]
            subprocess.run([*install, name], check=True)
    playwright = tools / "node_modules" / ".bin" / "playwright-mcp"
    if not playwright.exists():
        subprocess.run(["npm", "install", "--prefix", tools, "@playwright/mcp"], check=True)
    browser = require_browser(Settings.from_environment(os.environ))
    flags = ["--headless", "--isolated", "--executable-path", str(browser)]
    flags += ["--no-sandbox"] if os.geteuid() == 0 else []
    commands["mcp-server-fetch"] += ["--allow-private-ips", "--ignore-robots-txt"]
    return commands | {"playwright": [str(playwright), *flags]}


def row(work, ours, against, theirs, goal, unit="ms"):
    scale = 1000 if unit == "ms" else 1
    print(
        f"| {work} | {ours * scale:.0f} {unit} | {against} | {theirs * scale:.0f} {unit} "
        f"| {ours / theirs:.2f} | {goal} |",
        flush=True,
    )


async def starting(site, peers):
    seconds, megabytes = {"ours": [], "theirs": []}, {}
    for _ in range(ROUNDS):
        for name, command in (("ours", OURS), ("theirs", peers["mcp-server-fetch"])):
            async with start_peer(command, our_environment(site.url)) as peer:
                seconds[name].append(peer.startup_seconds)
                [process] = psutil.Process().children()
                megabytes[name] = process.memory_info().rss / 1e6
    ours, theirs = map(median, seconds.values())
    row("Spawn to tool list", ours, "mcp-server-fetch", theirs, "0.9")
    row("Idle memory", megabytes["ours"], "mcp-server-fetch", megabytes["theirs"], "90 MB", "MB")


async def static_reads(site, peers):
    servers = {
        "ours": (OURS, our_environment(site.url), "read_url"),
        "duckduckgo-mcp-server": (
            peers["duckduckgo-mcp-server"],
            DUCKDUCKGO_SETTINGS,
            "fetch_content",
        ),
        "mcp-server-fetch": (peers["mcp-server-fetch"], {"PATH": ""}, "fetch"),  # without node
    }
    seconds = {name: [] for name in servers}
    async with AsyncExitStack() as stack:
        running = {
            name: (await stack.enter_async_context(start_peer(command, environment)), tool)
            for name, (command, environment, tool) in servers.items()
        }
        for number in range(len(site.saved)):
            for name, (peer, tool) in running.items():
                answer = await peer.call(tool, url=f"{site.url}/saved/{number}")
                seconds[name].append(answer.seconds)
    ours = median(seconds.pop("ours"))
    for (name, theirs), goal in zip(seconds.items(), ("0.5", ""), strict=True):
        row(f"Static read, {len(site.saved)} real pages", ours, name, median(theirs), goal)


async def browsing(site, peers, pause):
    """`pause` stands for a model's turn, in which a server may get ready for the next call."""
    jobs = (
        ("Rendered read", "read_url", {"render": True}, "browser_snapshot"),
        ("Screenshot", "screenshot_url", {}, "browser_take_screenshot"),
    )
    with tempfile.TemporaryDirectory() as folder:
        async with (
            start_peer(OURS, our_environment(site.url)) as us,
            start_peer(peers["playwright"], cwd=folder) as them,
        ):
            for work, tool, options, their_tool in jobs:
                ours, theirs = [], []
                for number in range(ROUNDS + 2):
                    answer = await us.call(tool, url=f"{site.url}/app/{number}", **options)
                    assert code(number) in answer.text, answer.text
                    ours.append(answer.seconds)
                    await anyio.sleep(pause)
                await anyio.sleep(1)
                for number in range(ROUNDS + 2):
                    moved = await them.call("browser_navigate", url=f"{site.url}/app/{number}")
                    looked = await them.call(their_tool)
                    assert not looked.is_error, looked.text
                    theirs.append(moved.seconds + looked.seconds)
                    await anyio.sleep(pause)
                label = f"{work}, warm, {f'{pause:g} s apart' if pause else 'back to back'}"
                row(label, median(ours[2:]), "@playwright/mcp", median(theirs[2:]), "1.0")


async def searching(site):
    def real_pages(name):
        first = 4 * int(name[1:])
        return [f"/page/{name}", *(f"/saved/{(first + n) % len(site.saved)}" for n in range(4))]

    site.delay = NETWORK_DELAY
    waiting = ("the network's waiting", 2 * NETWORK_DELAY)
    for pages, results in (("plain", site.results), ("real", real_pages)):
        site.results, seconds = results, []
        async with start_peer(OURS, our_environment(site.url)) as us:
            for name in (f"q{number}" for number in range(len(site.saved) // 4 + 1)):
                query = f"locker {name}"
                answer = await us.call("search_and_fetch", query=query, domain="127.0.0.1")
                assert code(name) in answer.text, answer.text
                seconds.append(answer.seconds)
        row(f"search_and_fetch, {pages} pages 200 ms away", median(seconds[1:]), *waiting, "1.3")
        row("The same, as a server's first call", seconds[0], *waiting, "")
    site.delay = 0


async def measure(site, peers, only):
    print("| Work | Ours | Against | Theirs | Ratio | Goal |\n|---|---|---|---|---|---|")
    if "start" in only:
        await starting(site, peers)
    if "read" in only:
        await static_reads(site, peers)
    if "browser" in only:
        for pause in (1, 0):
            await browsing(site, peers, pause)
    if "search" in only:
        await searching(site)


@click.command(help=__doc__)
@click.argument("pages", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--tools", type=Path, default=Path(tempfile.gettempdir(), "browser-lookup-peers"))
@click.option("--only", default="start,read,browser,search", show_default=True)
@click.option("--limit", default=100, show_default=True, help="The most pages to read.")
def main(pages, tools, only, limit):
    files = sorted(pages.glob("*.html*"))
    files = files[:: max(1, len(files) // limit)][:limit]
    with serve() as site:
        site.saved = [
            gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes()
            for file in files
        ]
        anyio.run(measure, site, install_peers(tools), only.split(","))


if __name__ == "__main__":
    main()
