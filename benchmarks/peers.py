"""Our speed and memory beside the peers', through real MCP, on the same local pages, in one run.

    LOOKUP_EMBEDDINGS=MODEL_FOLDER python benchmarks/peers.py FOLDER_OF_SAVED_PAGES

The folder holds real pages as *.html or *.html.gz. The peers and Swagger UI are installed into
--tools on first use, which needs uv and npm. Caches and rate limits are off. Servers take turns.
"""

import gzip
import os
import socket
import subprocess
import tempfile
from contextlib import AsyncExitStack
from itertools import product
from pathlib import Path
from statistics import median

import anyio
import click
import psutil
from local_site import OURS, code, our_environment, serve
from mcp_peer import start_peer

from browser_lookup.browser.finder import require_browser
from browser_lookup.settings import Settings

ROUNDS = 11
COLD_ROUNDS = 5
IDLE_SECONDS = 320
APPS = {"small app": "app", "Swagger UI": "swagger"}
RENDERED_PAGES = 40
BROWSER_TOOLS = {
    "Rendered read": ("read_url", "browser_snapshot"),
    "Screenshot": ("screenshot_url", "browser_take_screenshot"),
}
NETWORK_DELAY = 0.2
TURN_SECONDS = 1
"""A model's turn, in which a server may get ready for the next call."""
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
    for name in ("@playwright/mcp", "swagger-ui-dist"):
        if not (tools / "node_modules" / name).exists():
            install = ["npm", "install", "--ignore-scripts", "--prefix", tools]
            subprocess.run([*install, name], check=True)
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
                if name not in megabytes:
                    await anyio.sleep(2 * TURN_SECONDS)
                    [process] = psutil.Process().children()
                    megabytes[name] = process.memory_info().rss / 1e6
    ours, theirs = map(median, seconds.values())
    row("Spawn to tool list", ours, "mcp-server-fetch", theirs, "0.7")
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
    for (name, theirs), goal in zip(seconds.items(), ("0.3", ""), strict=True):
        row(f"Static read, {len(site.saved)} real pages", ours, name, median(theirs), goal)


async def our_look(us, url, tool="read_url", **options):
    answer = await us.call(tool, url=url, **options)
    assert code(url.rpartition("/")[2]) in answer.text, answer.text
    return answer.seconds


async def their_look(them, url, tool="browser_snapshot"):
    """A snapshot that comes before the text is taken again. A picture cannot be checked."""
    seconds = (await them.call("browser_navigate", url=url)).seconds
    while True:
        answer = await them.call(tool)
        seconds += answer.seconds
        assert not answer.is_error, answer.text
        assert seconds < 30, answer.text
        if tool != "browser_snapshot" or code(url.rpartition("/")[2]) in answer.text:
            return seconds


async def first_renders(site, peers, app, pause):
    ours, theirs = [], []
    for number in range(COLD_ROUNDS):
        url = f"{site.url}/{APPS[app]}/{number}"
        async with start_peer(OURS, our_environment(site.url)) as us:
            await anyio.sleep(pause)
            # Swagger UI would be read from its description, without a browser.
            ours.append(await our_look(us, url, render=app == "Swagger UI"))
        with tempfile.TemporaryDirectory() as folder:
            async with start_peer(peers["playwright"], cwd=folder) as them:
                await anyio.sleep(pause)
                theirs.append(await their_look(them, url))
    label = f"First rendered read, {app}, {pause:g} s after the start"
    row(label, median(ours), "@playwright/mcp", median(theirs), "0.9")


async def browsing(site, peers, app, pause):
    urls = [f"{site.url}/{APPS[app]}/{number}" for number in range(ROUNDS + 2)]
    with tempfile.TemporaryDirectory() as folder:
        async with (
            start_peer(OURS, our_environment(site.url)) as us,
            start_peer(peers["playwright"], cwd=folder) as them,
        ):
            for work, (tool, their_tool) in BROWSER_TOOLS.items():
                ours, theirs = [], []
                for url in urls:
                    ours.append(await our_look(us, url, tool, render=True))
                    await anyio.sleep(pause)
                await anyio.sleep(1)
                for url in urls:
                    theirs.append(await their_look(them, url, their_tool))
                    await anyio.sleep(pause)
                label = f"{work}, {app}, {f'{pause:g} s apart' if pause else 'back to back'}"
                row(label, median(ours[2:]), "@playwright/mcp", median(theirs[2:]), "0.45")


async def browsing_saved_pages(site, peers):
    """They name hosts all over the web, so both get a proxy that refuses every connection."""
    seconds = []
    with tempfile.TemporaryDirectory() as folder, socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        proxy = f"http://127.0.0.1:{closed.getsockname()[1]}"
        flags = ["--proxy-server", proxy, "--proxy-bypass", "127.0.0.1"]
        async with (
            start_peer(OURS, our_environment(site.url, LOOKUP_PROXY=proxy)) as us,
            start_peer([*peers["playwright"], *flags], cwd=folder) as them,
        ):
            for number in range(min(len(site.saved), RENDERED_PAGES + 1)):
                url, page = f"{site.url}/saved/{number}", []
                for tool, their_tool in BROWSER_TOOLS.values():
                    page.append((await us.call(tool, url=url, render=True)).seconds)
                    await anyio.sleep(TURN_SECONDS / 2)
                    moved = await them.call("browser_navigate", url=url)
                    page.append(moved.seconds + (await them.call(their_tool)).seconds)
                    await them.call("browser_navigate", url="about:blank")
                seconds.append(page)
    medians = map(median, zip(*seconds[1:], strict=True))
    for work, ours, theirs in zip(BROWSER_TOOLS, medians, medians, strict=True):
        row(f"{work}, {len(seconds) - 1} real pages", ours, "@playwright/mcp", theirs, "0.45")


async def search(us, number):
    name = f"q{number}"
    answer = await us.call("search_and_fetch", query=f"locker {name}", domain="127.0.0.1")
    assert code(name) in answer.text, answer.text
    return answer.seconds


async def searching(site):
    site.delay = NETWORK_DELAY
    waiting = ("the network's waiting", 2 * NETWORK_DELAY)
    numbers = range(len(site.saved) // 4)
    for label, environment in with_and_without_model(site):
        first = {TURN_SECONDS: [], 0: []}
        for number, pause in product(numbers[:: max(1, len(numbers) // COLD_ROUNDS)], first):
            async with start_peer(OURS, environment) as us:
                await anyio.sleep(pause)
                first[pause].append(await search(us, number))
        async with start_peer(OURS, environment) as us:
            seconds = [await search(us, number) for number in numbers]
        row(f"search_and_fetch, {label}", median(seconds[1:]), *waiting, "1.3")
        for pause, firsts in first.items():
            row(f"As a first call, {pause:g} s after the start", median(firsts), *waiting, "1.5")
    site.delay = 0


async def resting(site):
    print("\n| Server MB | Started | After 10 searches | After idling |\n|---|---|---|---|")

    async def watch(label, environment, *, task_status):
        others = set(psutil.Process().children())
        async with start_peer(OURS, environment) as us:
            [server] = set(psutil.Process().children()) - others
            await anyio.sleep(2 * TURN_SECONDS)
            sizes = [server.memory_info().rss]
            for number in range(10):
                await search(us, number)
            task_status.started()
            for seconds in (3, IDLE_SECONDS):
                await anyio.sleep(seconds)
                sizes.append(server.memory_info().rss)
        print(f"| {label} |", *(f"{size / 1e6:.0f} |" for size in sizes))

    async with anyio.create_task_group() as servers:
        for label, environment in with_and_without_model(site):
            await servers.start(watch, label, environment)


def with_and_without_model(site):
    return (
        ("with the model", our_environment(site.url)),
        ("without the model", our_environment(site.url, LOOKUP_EMBEDDINGS="off")),
    )


async def measure(site, peers, only):
    print("| Work | Ours | Against | Theirs | Ratio | Goal |\n|---|---|---|---|---|---|")
    if "start" in only:
        await starting(site, peers)
    if "read" in only:
        await static_reads(site, peers)
    cases = (("small app", TURN_SECONDS), ("small app", 0), ("Swagger UI", TURN_SECONDS))
    for name, work in (("cold", first_renders), ("browser", browsing)):
        for app, pause in cases if name in only else ():
            await work(site, peers, app, pause)
    if "pages" in only:
        await browsing_saved_pages(site, peers)
    if "search" in only:
        await searching(site)
    if "memory" in only:
        await resting(site)


@click.command(help=__doc__)
@click.argument("pages", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--tools", type=Path, default=Path(tempfile.gettempdir(), "browser-lookup-peers"))
@click.option("--only", default="start,read,cold,browser,pages,search,memory", show_default=True)
@click.option("--limit", default=100, show_default=True, help="The most pages to read.")
def main(pages, tools, only, limit):
    if not os.getenv("LOOKUP_EMBEDDINGS"):
        raise click.UsageError("Set LOOKUP_EMBEDDINGS to the model's folder.")
    files = sorted(pages.glob("*.html*"))
    files = files[:: max(1, len(files) // limit)][:limit]
    with serve() as site:
        site.saved = [
            gzip.decompress(file.read_bytes()) if file.suffix == ".gz" else file.read_bytes()
            for file in files
        ]
        site.results = lambda name: [
            f"/page/{name}",
            *(f"/saved/{(4 * int(name[1:]) + n) % len(site.saved)}" for n in range(4)),
        ]
        site.assets = tools / "node_modules" / "swagger-ui-dist"
        anyio.run(measure, site, install_peers(tools), only.split(","))


if __name__ == "__main__":
    main()
