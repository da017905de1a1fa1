"""Time and memory at the usual size of page, file, result list and tab count, and at ten times it.

python benchmarks/growth.py
"""

from functools import partial
from itertools import count
from statistics import median

import anyio
import psutil
from local_files import FILES
from local_site import OURS, code, our_environment, serve
from mcp_peer import start_peer

numbers = count()


async def timed(peer, tool, **arguments):
    answer = await peer.call(tool, **arguments)
    assert not answer.is_error, answer.text
    return answer.seconds


async def reading(kind, query, peer, site, size):
    name = f"n{next(numbers)}"
    answer = await peer.call("read_url", url=f"{site.url}/{kind}/{name}?size={size}", query=query)
    assert code(name) in answer.text, answer.text
    return answer.seconds


async def results(peer, site, size):
    site.results = lambda name: [f"/page/{name}x{number}" for number in range(size)]
    return await timed(peer, "research", query=f"locker n{next(numbers)}", domain="127.0.0.1")


async def tabs(peer, site, size):
    seconds = 0
    for _ in range(size):
        seconds += await timed(peer, "browser_open", url=f"{site.url}/board/n{next(numbers)}")
        seconds += await timed(peer, "browser_drag", ref="Crate", to="Hold")
        seconds += await timed(peer, "browser_click", ref="Manifest")
    return seconds + sum([await timed(peer, "browser_close") for _ in range(size)])


async def measure(site):
    print("| Growing | Size | Seconds | Server MB |\n|---|---|---|---|")
    for work, unit, usual in (
        (partial(reading, "page", "locker"), "paragraphs of a page, with a query", 300),
        (partial(reading, "page", "summary"), "paragraphs of a page, summarised", 300),
        *((partial(reading, kind, "locker"), f"lines of a .{kind}", 300) for kind in FILES),
        (results, "results", 10),
        (tabs, "tabs, each with a drag and a download", 1),
    ):
        environment = our_environment(site.url, LOOKUP_BROWSER_ENABLED="true")
        async with start_peer(OURS, environment) as peer:
            [server] = psutil.Process().children()
            for size in (usual, 10 * usual):
                seconds = median([await work(peer, site, size) for _ in range(3)])
                megabytes = server.memory_info().rss / 1e6
                print(f"| {unit} | {size} | {seconds:.3f} | {megabytes:.0f} |", flush=True)


if __name__ == "__main__":
    with serve() as site:
        anyio.run(measure, site)
