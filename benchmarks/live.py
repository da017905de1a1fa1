"""Asks a running `browser-lookup web` real questions, and judges the answers.

It needs the internet and a model in LM Studio. Start the server with LOOKUP_CACHE_DB=off.

    python benchmarks/live.py --save before.json
    python benchmarks/live.py --baseline before.json

The exit status is 1 if a case fails or, with a baseline, if anything has become worse.
"""

import json
import math
import re
import time
import tomllib
from pathlib import Path
from urllib.parse import urlsplit

import click
import httpx2

FORMAT = 1
NOISE_SECONDS = 0.5


def faults_of(case, reply):
    """Why a reply fails its case's gates."""
    if "error" in reply:
        return [f"error: {reply['error']}"]
    faults = []
    strategy = case.get("strategy", "researched")
    if reply["answer_strategy"] != strategy:
        faults.append(f"answered as {reply['answer_strategy']}, not {strategy}")
    hosts = [urlsplit(citation["url"]).hostname for citation in reply["citations"]]
    least = case.get("min_citations", int(strategy == "researched"))
    if len(hosts) < least:
        faults.append(f"{len(hosts)} citations, not {least}")
    domains = case.get("domains", [])
    if domains and not any(f".{host}".endswith(f".{d}") for host in hosts for d in domains):
        faults.append(f"cites none of {', '.join(domains)}")

    def says(pattern):
        return re.search(pattern, reply["answer"], re.IGNORECASE)

    faults += [f"lacks /{pattern}/" for pattern in case.get("required", []) if not says(pattern)]
    faults += [f"says /{pattern}/" for pattern in case.get("forbidden", []) if says(pattern)]
    return faults


def run_case(client, case):
    request = {name: case[name] for name in ("question", "mode", "freshness") if name in case}
    started = time.monotonic()
    try:
        reply = client.post("/ask", json=request).json()
    except httpx2.ConnectError:
        raise click.ClickException("No server there. Start `browser-lookup web`.") from None
    except (httpx2.HTTPError, ValueError) as error:
        reply = {"error": type(error).__name__}
    seconds = round(time.monotonic() - started, 2)
    return {"seconds": seconds, "faults": faults_of(case, reply), "reply": reply}


def percentiles(results):
    """By nearest rank, over researched answers: the others take next to no time."""
    times = sorted(
        result["seconds"]
        for result in results
        if result["reply"].get("answer_strategy") == "researched"
    )
    return {f"p{p}": times[math.ceil(len(times) * p / 100) - 1] for p in (50, 90, 95) if times}


def regressions(results, baseline, slowdown):
    shared = [name for name in results if name in baseline]
    if not shared:
        return ["the baseline has none of these cases"]
    found = [
        f"{name} passed before"
        for name in shared
        if results[name]["faults"] and not baseline[name]["faults"]
    ]
    before, now = (percentiles(run[name] for name in shared) for run in (baseline, results))
    found += [
        f"{name} rose from {before[name]} s to {now[name]} s"
        for name in now
        if name in before and now[name] > before[name] * slowdown + NOISE_SECONDS
    ]
    return found


def load_baseline(file):
    try:
        saved = json.load(file)
        if saved["format"] == FORMAT:
            return saved["cases"]
    except (ValueError, LookupError, TypeError):
        pass
    raise click.ClickException(f"{file.name} was not written by --save.")


@click.command(help=__doc__)
@click.option("--url", default="http://127.0.0.1:8787", show_default=True)
@click.option("--token", envvar="LOOKUP_WEB_TOKEN", help="Default: LOOKUP_WEB_TOKEN.")
@click.option(
    "--questions", type=click.File("rb"), default=Path(__file__).with_name("live_questions.toml")
)
@click.option("--save", type=click.Path(dir_okay=False, path_type=Path), help="Write the results.")
@click.option("--baseline", type=click.File("rb"), help="Compare with saved results.")
@click.option("--slowdown", default=1.5, show_default=True, help="The rise in latency that fails.")
def main(url, token, questions, save, baseline, slowdown):
    earlier = load_baseline(baseline) if baseline else None
    headers = {"Authorization": f"Bearer {token}"} if token else {}
    results = {}
    with httpx2.Client(base_url=url, headers=headers, timeout=600, trust_env=False) as client:
        for name, case in tomllib.load(questions).items():
            result = results[name] = run_case(client, case)
            verdict = f"FAIL {'; '.join(result['faults'])}" if result["faults"] else "pass"
            click.echo(f"{name:18} {result['seconds']:6.1f} s  {verdict}")

    passed = sum(not result["faults"] for result in results.values())
    latency = (f"{name} {seconds} s" for name, seconds in percentiles(results.values()).items())
    click.echo(", ".join((f"\n{passed} of {len(results)} passed", *latency)))
    if save:
        saved = json.dumps({"format": FORMAT, "cases": results}, ensure_ascii=False, indent=1)
        save.write_text(saved, encoding="utf-8")
    if earlier is None:
        raise SystemExit(int(passed < len(results)))
    worse = regressions(results, earlier, slowdown)
    click.echo("\n".join(f"Regression: {line}" for line in worse) or "No regression.")
    raise SystemExit(int(bool(worse)))


if __name__ == "__main__":
    main()
