"""Word F1 and CPU time of main-content extraction, beside trafilatura and plain markdownify.

    python -m benchmarks.extraction DATA_FOLDER

The folder's form is described in docs/extraction.md. Every method gets the page as text and
returns Markdown; the methods take turns on each page, so that load on the machine hits all alike.
"""

import argparse
import re
import time
from collections import Counter, defaultdict
from collections.abc import Callable
from pathlib import Path
from statistics import fmean, median

import trafilatura
from bs4 import BeautifulSoup
from markdownify import MarkdownConverter

from browser_lookup.document.writer import write
from browser_lookup.extract import extract, parse
from training.labels import read_pages, word_f1, words_of

# Labels are plain text, so a fence's language, a link's target and a list's numbers do not count.
_SYNTAX = re.compile(r"^[ \t>]*```+\S*$|\]\([^()\s]*\)|^[ \t>#*]*\d+\\?[.)] ", re.MULTILINE)


def ours(html: str, url: str) -> str:
    return write(extract(parse(html), url).blocks)


def with_trafilatura(html: str, url: str) -> str:
    return trafilatura.extract(html, url=url, output_format="markdown") or ""


def with_markdownify(html: str, url: str) -> str:
    soup = BeautifulSoup(html, "lxml")
    return str(MarkdownConverter(strip=["a", "img"]).convert_soup(soup.body or soup))


METHODS: dict[str, Callable[[str, str], str]] = {
    "browser-lookup": ours,
    f"trafilatura {trafilatura.__version__}": with_trafilatura,
    "markdownify, whole body": with_markdownify,
}


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure main-content extraction.")
    parser.add_argument("folder", type=Path, help="holds truth.jsonl.gz and pages/")
    pages = list(read_pages(parser.parse_args().folder))
    for method in METHODS.values():
        method(pages[0].html, pages[0].url)  # loading is not extraction

    scores: dict[tuple[str, str], list[float]] = defaultdict(list)
    times: dict[str, list[float]] = defaultdict(list)
    for page in pages:
        wanted = Counter(words_of(page.text))
        for name, method in METHODS.items():
            began = time.process_time()
            markdown = method(page.html, page.url)
            times[name].append(1000 * (time.process_time() - began))
            f1 = word_f1(wanted, Counter(words_of(_SYNTAX.sub(" ", markdown))))
            scores[name, "all"].append(f1)
            scores[name, page.kind].append(f1)

    counts = {"all": len(pages)} | dict(sorted(Counter(page.kind for page in pages).items()))
    print_row("", *METHODS)
    print_row(*["---"] * (len(METHODS) + 1))
    for kind, count in counts.items():
        print_row(f"F1, {kind} ({count})", *(f"{fmean(scores[n, kind]):.3f}" for n in METHODS))
    for label, average in (("median", median), ("mean", fmean)):
        print_row(f"CPU ms a page, {label}", *(f"{average(times[n]):.1f}" for n in METHODS))


def print_row(*cells: str) -> None:
    print("| " + " | ".join(cells) + " |")


if __name__ == "__main__":
    main()
