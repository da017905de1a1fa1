"""How questions are handled, against their labels: routed, searched afresh, compared or neither.

    python -m benchmarks.intent [FILE]

No service is asked, so a guess that the geocoder would turn down still counts as made.
"""

import argparse
from collections import Counter
from collections.abc import Iterator
from datetime import date
from pathlib import Path

from browser_lookup.research.planning import plan_research
from browser_lookup.search.query import Need, SearchQuery
from browser_lookup.tools.routing import Lookup, route

HELD_OUT = Path(__file__).with_name("intent_questions.txt")
TODAY = date(2027, 1, 1)
SEARCHED = ("fresh", "compare", "plain")


def labelled(path: Path) -> Iterator[tuple[str, str, str]]:
    """Each question, the `[label]` above it, and the place, title or sides after its `=>`."""
    label = ""
    for line in path.read_text("utf-8").splitlines():
        if line.startswith("["):
            label = line.strip("[]")
        elif line and not line.startswith("#"):
            question, _, detail = line.partition(" => ")
            yield question, label, detail


def handling(question: str) -> tuple[str, str]:
    if (found := route(question)) and found.lookup is not Lookup.CALCULATION:
        return found.lookup.value, found.subject
    if found and not found.is_doubtful:
        return "sum", ""
    plan = plan_research(SearchQuery(question), "auto", 4000, TODAY)
    if plan.queries[0].recency:
        return "filtered", ""
    if plan.intent.comparison:
        return "compare", " | ".join(plan.intent.comparison.sides)
    return "fresh" if any(query.need is Need.FRESH for query in plan.queries) else "plain", ""


def main() -> None:
    parser = argparse.ArgumentParser(
        description="Measure the guesses made from a question's words."
    )
    parser.add_argument("file", type=Path, nargs="?", default=HELD_OUT)
    asked, right, narrowed = Counter[str](), Counter[str](), 0
    for question, label, detail in labelled(parser.parse_args().file):
        got = handling(question)
        asked[label] += 1
        right[label] += got == (label, detail)
        narrowed += label in SEARCHED and got[0] not in SEARCHED
        if got != (label, detail):
            print(f"{question!r}: {' '.join(got).strip()}, not {f'{label} {detail}'.strip()}")
    print("\n" + ", ".join(f"{label} {right[label]}/{count}" for label, count in asked.items()))
    print(f"As labelled: {right.total()} of {asked.total()}")
    to_search = sum(asked[label] for label in SEARCHED)
    print(f"Filtered or routed away, of those to be searched: {narrowed} of {to_search}")


if __name__ == "__main__":
    main()
