"""Mixed calls on faulty local servers, with cancellations and a browser killed now and then.

    python benchmarks/soak.py [--calls 5000]

Exits with 1 on a wrong, crossed or late reply. Memory, sockets and processes are sampled at rest
after each tenth of the run. LOOKUP_EMBEDDINGS may name the model's folder.
"""

import random
import re
import sys
from collections import Counter
from contextlib import suppress
from functools import partial

import anyio
import click
import psutil
from local_files import FILES
from local_site import OURS, code, our_environment, serve
from mcp_peer import start_peer

AT_ONCE = 8
DEADLINE_SECONDS = 45
REST_SECONDS = 11  # the server returns free memory every ten
WEIGHTS = {
    "read": 30,
    "query": 8,
    "summary": 4,
    **dict.fromkeys(FILES, 2),
    "search": 8,
    "calculate": 8,
    "slow": 6,
    "reset": 6,
    "truncated": 6,
    "cancel": 6,
    "render": 3,
    "screenshot": 3,
    "cancel render": 2,
    "cancel file": 2,
    "tab": 2,
}
CODES = re.compile(code(r"\w+"))
IN_BROWSER = ("render", "screenshot", "truncated", "tab")
QUERIES = {"query": "what opens the locker", "summary": "summary"}


def plan(kind, name, site):
    """The tool, its arguments, and what a right reply holds."""
    if kind == "calculate":
        return "calculate", {"expression": f"{name[1:]} % 900 + 0.25"}, f"{int(name[1:]) % 900}.25"
    if kind == "search":
        return "search_and_fetch", {"query": f"locker {name}", "domain": "127.0.0.1"}, code(name)
    path = {
        "slow": f"page/{name}?delay=0.5",
        "cancel": f"page/{name}?delay=2",
        "cancel render": f"app/{name}",
        "cancel file": f"pdf/{name}",
        "render": f"app/{name}",
    }.get(kind, f"{kind}/{name}")
    tool = "screenshot_url" if kind == "screenshot" else "read_url"
    expected = "the connection broke" if kind == "truncated" else code(name)
    query = {"query": QUERIES[kind]} if kind in QUERIES else {}
    return tool, {"url": f"{site.url}/{path}", **query}, expected


async def timely_call(peer, tool, **arguments):
    try:
        with anyio.fail_after(DEADLINE_SECONDS):
            return await peer.call(tool, **arguments)
    except TimeoutError:
        print(f"Late: {tool} {arguments}", file=sys.stderr)
        raise


async def tab_job(call, site, name):
    """Drags and downloads in a tab of its own. Gives the first bad reply, or else the file's."""
    opened = await call("browser_open", url=f"{site.url}/board/{name}")
    if opened.is_error:
        return opened
    tab = re.search(r"\bt\d+\b", opened.text)[0]
    answer = await call("browser_drag", ref="Crate", to="Hold", tab=tab)
    if code(name) in answer.text:
        answer = await call("browser_click", ref="Manifest", tab=tab)
    await call("browser_close", tab=tab)
    return answer


async def one_call(peer, site, number, kills):
    dice = random.Random(number)
    [kind] = dice.choices(list(WEIGHTS), list(WEIGHTS.values()))
    tool, arguments, expected = plan(kind, f"n{number}", site)
    cancels, kills_before = kind.startswith("cancel"), len(kills)
    call = partial(timely_call, peer)
    with suppress(TimeoutError), anyio.move_on_after(dice.uniform(0.005, 0.4) if cancels else None):
        job = tab_job(call, site, f"n{number}") if kind == "tab" else call(tool, **arguments)
        answer = await job
        # A search may also quote its other results, whose names hold its own.
        own = all(re.search(rf"n{number}\D", found) for found in CODES.findall(answer.text))
        if own and (answer.is_error if kind == "reset" else expected in answer.text):
            return "failed, as it should" if answer.is_error else "right"
        if answer.is_error and kind in IN_BROWSER and len(kills) > kills_before:
            return "failed with the killed browser"
        print(f"{kind} {number}: {answer.text[:300]}", file=sys.stderr)
        return "WRONG"
    return "cancelled" if cancels else "LATE"


def kill_browser(server, kills):
    for process in server.children(recursive=True):
        with suppress(psutil.Error):
            command = " ".join(process.cmdline())
            if "--remote-debugging-pipe" in command and "--type=" not in command:
                process.kill()
                kills.append(process.pid)


async def soak(site, calls):
    outcomes, kills, step = Counter(), [], calls // 10
    environment = our_environment(site.url, LOOKUP_BROWSER_ENABLED="true")
    async with start_peer(OURS, environment) as peer:
        [server] = psutil.Process().children()

        async def work(numbers):
            for number in numbers:
                if number % (2 * step) == step // 2:
                    kill_browser(server, kills)
                outcome = await one_call(peer, site, number, kills)
                outcomes[outcome] += 1

        print("| Calls | Server MB | Children MB | Sockets | Threads | Processes |")
        print("|---|---|---|---|---|---|")
        for first in range(0, calls, step):
            numbers = iter(range(first, first + step))
            async with anyio.create_task_group() as workers:
                for _ in range(AT_ONCE):
                    workers.start_soon(work, numbers)
            await anyio.sleep(REST_SECONDS)
            children = server.children(recursive=True)
            print(
                f"| {first + step} | {server.memory_info().rss / 1e6:.0f} "
                f"| {sum(child.memory_full_info().uss for child in children) / 1e6:.0f} "
                f"| {len(server.net_connections())} | {server.num_threads()} | {len(children)} |",
                flush=True,
            )
    print(f"\n{dict(outcomes)}; the browser was killed {len(kills)} times")
    return outcomes["WRONG"] + outcomes["LATE"]


@click.command(help=__doc__)
@click.option("--calls", default=5000)
def main(calls):
    with serve() as site:
        sys.exit(1 if anyio.run(soak, site, calls) else 0)


if __name__ == "__main__":
    main()
