"""Time and memory at the usual size of page, result list and tab count, and at ten times that.

python benchmarks/growth.py
"""

from itertools import count
from statistics import median

import anyio
import psutil
from local_site import OURS, our_environment, serve
from mcp_peer import start_peer

numbers = count()


async def timed(peer, tool, **arguments):
    answer = await peer.call(tool, **arguments)
    assert not answer.is_error, answer.text
    return answer.seconds


async def page(peer, site, size):
    url = f"{site.url}/page/n{next(numbers)}?size={size}"
    return await timed(peer, "read_url", url=url, query="locker")


async def results(peer, site, size):
    site.results = lambda name: [f"/page/{name}x{number}" for number in range(size)]
    return await timed(peer, "research", query=f"locker n{next(numbers)}", domain="127.0.0.1")


async def tabs(peer, site, size):
    urls = [f"{site.url}/page/n{next(numbers)}" for _ in range(size)]
    seconds = sum([await timed(peer, "browser_open", url=url) for url in urls])
    return seconds + sum([await timed(peer, "browser_close") for _ in urls])


async def measure(site):
    print("| Growing | Size | Seconds | Server MB |\n|---|---|---|---|")
    for work, unit, usual in (
        (page, "paragraphs", 300),
        (results, "results", 10),
        (tabs, "tabs", 1),
    ):
        environment = our_environment(site.url, LOOKUP_BROWSER_ENABLED="true")
        async with start_peer(OURS, environment) as peer:
            [server] = psutil.Process().children()
            for size in (usual, 10 * usual):
                seconds = median([await work(peer, site, size) for _ in range(5)])
                megabytes = server.memory_info().rss / 1e6
                print(f"| {unit} | {size} | {seconds:.3f} | {megabytes:.0f} |", flush=True)


if __name__ == "__main__":
    with serve() as site:
        anyio.run(measure, site)
