"""What main-content extraction keeps, and its CPU time, beside trafilatura.

    python -m training.train FOLDER... --folds WEIGHTS
    python -m benchmarks.extraction FOLDER... --folds WEIGHTS

Each page is read with weights that were fitted without its site. Both methods get the page as text
and return Markdown; they take turns on each page, so that load on the machine hits both alike.
"""

import argparse
import json
import re
import time
from collections import Counter, defaultdict
from pathlib import Path
from statistics import fmean, median

import trafilatura

from browser_lookup.document.writer import write
from browser_lookup.extract import extract, parse
from browser_lookup.extract.selector.forest import Forest
from training.facts import facts_kept
from training.labels import FOLDS, LabelledPage, read_pages, word_f1, words_of

_URL = "https://example.org/page"
_FACTS = {
    "recipe": "Recipes with every ingredient",
    "shop": "Shop pages with the price in the first reply",
    "manual": "Manuals' entries with their name",
}
# Labels are plain text, so a fence's language and a list's numbers do not count.
_SYNTAX = re.compile(r"^[ \t>]*```+\S*$|^[ \t>#*]*\d+\\?[.)] ", re.MULTILINE)


def main() -> None:
    parser = argparse.ArgumentParser(description="Measure main-content extraction.")
    parser.add_argument("folders", type=Path, nargs="+", help="of labelled pages")
    parser.add_argument("--folds", type=Path, required=True, help="what training.train wrote")
    arguments = parser.parse_args()
    files = (arguments.folds / f"{fold}.json" for fold in range(FOLDS))
    forests = [Forest.from_weights(json.loads(file.read_bytes())) for file in files]

    def ours(page: LabelledPage) -> str:
        content = extract(parse(page.html), _URL, forest=forests[page.fold])
        header = [value for _, value in content.metadata.facts if page.kind == "shop"]
        return "\n".join([*header, write(content.blocks)])

    def theirs(page: LabelledPage) -> str:
        return trafilatura.extract(page.html, output_format="markdown") or ""

    scores: dict[str, tuple[list[float], list[float]]] = defaultdict(lambda: ([], []))
    times: tuple[list[float], list[float]] = [], []
    for page in (page for folder in arguments.folders for page in read_pages(folder)):
        for column, method in enumerate((ours, theirs)):
            began = time.process_time()
            markdown = method(page)
            if page.text:
                times[column].append(1000 * (time.process_time() - began))
                found = Counter(words_of(_SYNTAX.sub(" ", markdown)))
                for kind in ("all", page.kind):
                    f1 = word_f1(Counter(words_of(page.text)), found)
                    scores[f"Word F1, {kind}"][column].append(f1)
            else:
                scores[_FACTS[page.kind]][column].extend(facts_kept(page, markdown))

    print(f"| | Ours | trafilatura {trafilatura.__version__} |\n|---|---|---|")
    for name, (one, other) in sorted(scores.items()):
        print(f"| {name} ({len(one)}) | {fmean(one):.3f} | {fmean(other):.3f} |")
    for name, average in (("median", median), ("mean", fmean)) if times[0] else ():
        print(f"| CPU ms a page, {name} | {average(times[0]):.0f} | {average(times[1]):.0f} |")


if __name__ == "__main__":
    main()
