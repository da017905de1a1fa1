"""How often a reply holds the answer, cross-validated by page, with and without the sentence model.

    python -m benchmarks.recall DATA --model FOLDER

questions.py describes the data. Replies are written by the tools' own code, header and URLs
included, from pages that are already extracted: the network is not measured.
"""

import asyncio
import zlib
from collections import defaultdict
from datetime import UTC
from statistics import fmean

from benchmarks.questions import NOW, Case, load
from browser_lookup.document.writer import write
from browser_lookup.passages.ranking import Ranker
from browser_lookup.research.choosing import choose
from browser_lookup.research.evidence import Evidence
from browser_lookup.research.findings import from_document
from browser_lookup.research.listing import write_evidence
from browser_lookup.research.planning import plan_research
from browser_lookup.search.query import SearchQuery
from browser_lookup.search.results import SearchResult
from browser_lookup.text.budget import Budget
from browser_lookup.tools.replies.documents import document_reply
from training.ranking import example, fit, parser_for, remembering

FOLDS = 5
TOP, WORDS, MEANING = "Top of the first page", "By words", "With embeddings"


def fold_of(case: Case) -> int:
    return zlib.crc32(case.subject.encode()) % FOLDS


def reply(case: Case, ranker: Ranker) -> str:
    budget = Budget(case.size)
    if case.tool == "read_url":
        options = {"offset": 0, "budget": budget, "zone": UTC, "ranker": lambda: ranker}
        return asyncio.run(document_reply(case.documents[0], query=case.question, **options)).text
    plan = plan_research(SearchQuery(case.question), None, case.size, NOW.date())
    findings = [
        from_document(plan.question, SearchResult(page.url, "", ""), page)
        for page in case.documents
    ]
    return write_evidence(choose(plan, findings, Evidence((), ("searxng",), NOW), budget, ranker))


def main() -> None:
    options = parser_for(__doc__).parse_args()
    cases, embedder = load(options.data, options.docs), remembering(options.model)
    examples = [example(case) for case in cases]
    hits = defaultdict(lambda: defaultdict(list))
    for fold in range(FOLDS):
        weights = fit([one for one in examples if fold_of(one.case) != fold], embedder)
        for case in (case for case in cases if fold_of(case) == fold):
            replies = {
                TOP: write(case.documents[0].content.blocks)[: case.size],
                WORDS: reply(case, Ranker(None, weights)),
                MEANING: reply(case, Ranker(embedder, weights)),
            }
            for method, text in replies.items():
                assert len(text) <= case.size
                for group in case.groups:
                    hits[group][method].append(case.is_answered(text))
    print(f"| Questions | n | {TOP} | {WORDS} | {MEANING} |\n|---|---|---|---|---|")
    for group, methods in hits.items():
        shares = " | ".join(f"{fmean(found):.1%}" for found in methods.values())
        print(f"| {group} | {len(methods[TOP])} | {shares} |")


if __name__ == "__main__":
    main()
