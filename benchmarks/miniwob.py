"""Replays recorded calls on MiniWoB++, 130 small web tasks that score themselves.

    pip install --no-deps --target /tmp/suite miniwob==1.1.0
    python benchmarks/miniwob.py /tmp/suite/miniwob/html [TASK...]

Each task is one seeded episode without a time limit, and counts only with the suite's full reward.
The calls are in miniwob.toml, which describes their form. No model runs here, so this shows what
the tools can do, not how often a model finds the way.
"""

import re
import threading
import tomllib
from collections import defaultdict
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from functools import partial
from http.server import SimpleHTTPRequestHandler
from pathlib import Path

import anyio
import click
from local_site import OURS, Site, our_environment
from mcp_peer import Peer, start_peer

RECORDING = Path(__file__).with_suffix(".toml")
FIRST_PARAMETERS = {"press": "key", "scroll": "direction", "snapshot": "find", "wait": "text"}
ELEMENT = re.compile(r'\[(e\d+)\] (\w+ ".*?")(?=\s|$)')

# Added to the suite's core.js: one episode that starts at once, and no scoreboard on the page.
ONE_EPISODE = """
(({startEpisode, endEpisode}) => {
  core.countdownTimer = () => {};
  core.startEpisode = () => {
    core.startEpisode = () => {};
    core.EPISODE_MAX_TIME = 36e5;
    startEpisode();
    core.hideDisplay();
    document.getElementById('click-canvas').style.display = 'none';
    Math.seedrandom(location.pathname);
    core.startEpisodeReal();
  };
  core.endEpisode = (...verdict) => {
    endEpisode(...verdict);
    const report = new XMLHttpRequest();
    report.open('POST', `${location.pathname}?${WOB_RAW_REWARD_GLOBAL}`, false);
    report.send();
  };
})(core);
"""


class Handler(SimpleHTTPRequestHandler):
    def guess_type(self, path):
        return f"{super().guess_type(path)}; charset=utf-8"  # the pages do not say so themselves

    def do_GET(self):
        if self.path != "/core/core.js":
            super().do_GET()
            return
        self.send_response(200)
        self.send_header("Content-Type", "text/javascript")
        self.end_headers()
        self.wfile.write(Path(self.translate_path(self.path)).read_bytes() + ONE_EPISODE.encode())

    def do_POST(self):
        page, _, reward = self.path.partition("?")
        self.server.rewards[Path(page).stem] = float(reward)
        self.send_response(204)
        self.end_headers()

    def log_message(self, *_):
        pass


@dataclass
class Episode:
    peer: Peer
    replies: list[str] = field(default_factory=list)
    shown: dict[str, list[str]] = field(default_factory=lambda: defaultdict(list))
    """The references that replies gave for each role and name, in order of appearance."""

    async def call(self, tool, **arguments):
        reply = (await self.peer.call(f"browser_{tool}", **arguments)).text
        self.replies.append(reply)
        for ref, label in ELEMENT.findall(reply):
            if ref not in self.shown[label]:
                self.shown[label].append(ref)

    def ref(self, element):
        label, number = re.fullmatch(r"(.*?)(?: #(\d+))?", element).groups("1")
        if len(self.shown[label]) < int(number):
            raise LookupError(f"no reply showed {element}")
        return self.shown[label][int(number) - 1]

    async def replay(self, recorded):
        (tool, first), *others = recorded.items()
        arguments = {FIRST_PARAMETERS.get(tool, "ref"): first, **dict(others)}
        for name in ("ref", "to"):
            if re.match(r'\w+ "', arguments.get(name, "")):
                arguments[name] = self.ref(arguments[name])
        await self.call(tool, **arguments)


@asynccontextmanager
async def start(folder):
    with Site(("127.0.0.1", 0), partial(Handler, directory=folder)) as site:
        site.rewards = {}
        threading.Thread(target=site.serve_forever, daemon=True).start()
        environment = our_environment(site.url, LOOKUP_BROWSER_ENABLED="true")
        async with start_peer(OURS, environment) as peer:
            yield site, peer
        site.shutdown()


async def measure(folder, tasks, verbose):
    recording = tomllib.loads(RECORDING.read_text(encoding="utf-8"))
    solved = []
    async with start(folder) as (site, peer):
        for task in tasks:
            if task not in recording:
                print(f"{task}: not recorded")
                continue
            episode = Episode(peer)
            await episode.call("open", url=f"{site.url}/miniwob/{task}.html")
            try:
                for recorded in recording[task]:
                    await episode.replay(recorded)
            except LookupError as error:
                print(f"{task}: {error}")
            await peer.call("browser_close")
            if verbose:
                print(*episode.replies, sep="\n\n", end="\n\n")
            if site.rewards.get(task) == 1:
                solved.append(episode)
            else:
                print(f"{task}: reward {site.rewards.get(task)}")
    replies = [reply for episode in solved for reply in episode.replies]
    print(f"Full reward: {len(solved)} of {len(tasks)}")
    print(f"These took {len(replies)} calls and {sum(map(len, replies)):,} characters of replies.")


@click.command(help=__doc__)
@click.argument("folder", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.argument("tasks", nargs=-1)
@click.option("--verbose", is_flag=True, help="Print every reply.")
def main(folder, tasks, verbose):
    tasks = tasks or sorted(page.stem for page in folder.glob("miniwob/*.html"))
    anyio.run(measure, folder, tasks, verbose)


if __name__ == "__main__":
    main()
