"""How often a reply of a given size holds the answer: chosen passages beside the tops of pages.

    python benchmarks/recall.py DATA [--plot docs/recall.svg]

DATA is a folder with questions.jsonl (id, question, answers, lang, natural, documents, and at times
gold) and documents.jsonl.gz (id, title, paragraphs). docs/research.md says where ours came from.
Replies are written as search_and_fetch writes them, header and URLs included, but from text that
is already extracted: neither the network nor HTML is measured.
"""

import argparse
import gzip
import json
import time
import unicodedata
import zlib
from collections import defaultdict
from datetime import UTC, datetime
from pathlib import Path
from statistics import fmean, median, quantiles

from browser_lookup.document.blocks import Section, paragraph, plain_text
from browser_lookup.document.content import Content, Metadata
from browser_lookup.document.inline import Text
from browser_lookup.document.nesting import nest_sections
from browser_lookup.read.document import Document
from browser_lookup.research.choosing import choose
from browser_lookup.research.evidence import Evidence, Source
from browser_lookup.research.findings import from_document
from browser_lookup.research.listing import write_evidence
from browser_lookup.research.planning import plan_research
from browser_lookup.search.query import SearchQuery
from browser_lookup.search.results import SearchResult
from browser_lookup.text.budget import Budget

SIZES = (500, 1000, 2000, 3000, 4000, 8000)
HEADLINE_SIZE = 2000
NOW = datetime.now(UTC)
NO_SOURCES = Evidence((), ("searxng",), NOW)
PASSAGES, TOPS, FIRST = "Chosen passages", "Tops of all five pages", "Top of the first page"


def load(folder):
    with gzip.open(folder / "documents.jsonl.gz") as lines:
        pages = {row["id"]: as_document(row) for row in map(json.loads, lines)}
    with (folder / "questions.jsonl").open("rb") as lines:
        return [(row, [pages[key] for key in row["documents"]]) for row in map(json.loads, lines)]


def as_document(row):
    blocks = (
        Section(Text(text.lstrip("# ")), 2) if text[:1] == "#" else paragraph(text)
        for text in row["paragraphs"]
    )
    content = Content(nest_sections(blocks), Metadata(row["title"]))
    return Document(f"https://www.example-0.org/{row['id']}", content, NOW)


def groups_of(question):
    # Questions about one article fall in the same half, so that the halves share no article.
    tuned = zlib.crc32((question.get("gold") or question["id"]).encode()) % 2 == 0
    half = "tuning half" if tuned else "other half"
    natural = ["natural", f"{half}, natural"] if question["natural"] else []
    return ["all", half, *natural, f"language {question['lang']}"]


def passage_replies(question, documents, sizes):
    """Each size's reply, and the CPU seconds that a reply takes, from Markdown to its text."""
    began = time.process_time()
    plan = plan_research(SearchQuery(question), None, HEADLINE_SIZE, NOW.date())
    findings = [from_document(plan.question, SearchResult(d.url, "", ""), d) for d in documents]

    def reply(size):
        return write_evidence(choose(plan, findings, NO_SOURCES, Budget(size)))

    headline = reply(HEADLINE_SIZE)
    seconds = time.process_time() - began
    return {size: headline if size == HEADLINE_SIZE else reply(size) for size in sizes}, seconds


def tops_reply(documents, size):
    def reply(share):
        sources = (
            Source(
                d.url, d.content.metadata.title, (paragraph(plain_text(d.content.blocks)[:share]),)
            )
            for d in documents
        )
        return write_evidence(Evidence(tuple(sources), NO_SOURCES.providers, NOW))

    return reply(max(size - len(reply(0)), 0) // len(documents))[:size]


def holds_answer(reply, answers):
    def fold(text):
        return " ".join(unicodedata.normalize("NFKC", text).casefold().split())

    folded = fold(reply)
    return any(fold(answer) in folded for answer in answers)


def measure(cases, sizes):
    hits, lengths, seconds = defaultdict(list), defaultdict(list), []
    for question, documents in cases:
        replies, spent = passage_replies(question["question"], documents, sizes)
        seconds.append(spent)
        for size, reply in replies.items():
            assert len(reply) <= size
            lengths[size].append(len(reply))
            tops, first = tops_reply(documents, size), tops_reply(documents[:1], size)
            for method, text in {PASSAGES: reply, TOPS: tops, FIRST: first}.items():
                hit = holds_answer(text, question["answers"])
                for group in groups_of(question):
                    hits[method, group, size].append(hit)
    return hits, lengths, seconds


def print_table(hits, lengths, seconds):
    sizes = list(lengths)
    print(f"| Method | Questions | n | {' | '.join(f'{size:,}' for size in sizes)} |")
    print("|---" * (3 + len(sizes)) + "|")
    for method, group in sorted({key[:2] for key in hits}):
        if method == PASSAGES or group in ("all", "natural"):
            cells = " | ".join(f"{fmean(hits[method, group, size]):.1%}" for size in sizes)
            print(f"| {method} | {group} | {len(hits[method, group, sizes[0]])} | {cells} |")
    print("\nMean length of a reply:", ", ".join(f"{fmean(lengths[size]):,.0f}" for size in sizes))
    print(
        f"CPU a question, in ms: mean {1000 * fmean(seconds):.0f}, median "
        f"{1000 * median(seconds):.0f}, 95th percentile {1000 * quantiles(seconds, n=20)[-1]:.0f}"
    )


def plot(hits, sizes, path):
    from matplotlib import rcParams
    from matplotlib.figure import Figure

    rcParams.update({"svg.fonttype": "none", "svg.hashsalt": "recall"})
    figure = Figure(figsize=(9, 3.8), layout="constrained")
    panels = figure.subplots(1, 2, sharey=True)
    styles = {PASSAGES: ("#0b62a4", "o-"), FIRST: ("#c1651b", "s--"), TOPS: ("#666666", "^:")}
    for panel, group in zip(panels, ("all", "natural"), strict=True):
        for method, (colour, line) in styles.items():
            recall = [100 * fmean(hits[method, group, size]) for size in sizes]
            panel.plot(sizes, recall, line, color=colour, label=method)
        count = len(hits[PASSAGES, group, sizes[0]])
        panel.set(title=f"{group.capitalize()} questions ({count})", xscale="log", ylim=(0, 100))
        panel.set_xlabel("Reply size in characters")
        panel.set_xticks(sizes, [f"{size:,}" for size in sizes])
        panel.tick_params(labelsize=8)
        panel.minorticks_off()
        panel.grid(alpha=0.25)
        panel.spines[["top", "right"]].set_visible(False)
    panels[0].set_ylabel("Replies that hold the answer (%)")
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=3)
    figure.savefig(path, metadata={"Date": None})


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--sizes", type=int, nargs="+", default=SIZES)
    parser.add_argument("--plot", type=Path, help="where to save the plot")
    options = parser.parse_args()
    hits, lengths, seconds = measure(load(options.data), options.sizes)
    print_table(hits, lengths, seconds)
    if options.plot:
        plot(hits, options.sizes, options.plot)


if __name__ == "__main__":
    main()
