"""Fits passages/weights.json: how much each signal says about which piece holds the answer.

    python -m training.ranking DATA

benchmarks/recall.py measures the result, with weights that `fit` makes without the pages asked of.
"""

import argparse
import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from benchmarks.questions import NOW, Case, load
from browser_lookup import passages
from browser_lookup.passages.matching import match_page
from browser_lookup.passages.ranking import measure
from browser_lookup.passages.signals import Signals
from browser_lookup.research.planning import plan_research
from browser_lookup.search.query import SearchQuery

_PENALTY = 0.5


@dataclass(frozen=True)
class Example:
    case: Case
    signals: Sequence[Signals]
    answers: Sequence[bool]


def example(case: Case) -> Example:
    question = plan_research(SearchQuery(case.question), None, case.size, NOW.date()).question
    pages = [match_page(question, document.content) for document in case.documents]
    measured = measure(question, pages, case.size)
    answers = [case.answers(pages[one.page].cut, one.piece) for one in measured]
    return Example(case, [one.signals for one in measured], answers)


def fit(examples: Sequence[Example]) -> dict[str, float]:
    """The weights under which a piece drawn by its odds is likeliest to be an answer."""
    usable = [one for one in examples if any(one.answers)]
    names = list(dict.fromkeys(name for one in usable for row in one.signals for name in row))
    table = np.array([[row.get(name, 0) for name in names] for e in usable for row in e.signals])
    is_answer = np.concatenate([one.answers for one in usable])
    sizes = [len(one.answers) for one in usable]
    starts, owner = np.cumsum([0, *sizes[:-1]]), np.repeat(np.arange(len(usable)), sizes)
    # A small set counts for more than its size, and less than a large one.
    counts = Counter(one.case.groups for one in usable)
    weight = np.array([counts[one.case.groups] ** -0.5 for one in usable])
    weight /= weight.mean()

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = table @ weights
        odds = np.exp(scores - np.maximum.reduceat(scores, starts)[owner]) + 1e-300
        total, right = np.add.reduceat(odds, starts), np.add.reduceat(odds * is_answer, starts)
        slopes = weight[owner] * (odds / total[owner] - odds * is_answer / right[owner])
        value = weight @ np.log(total / right) + _PENALTY * weights @ weights
        return value, table.T @ slopes + 2 * _PENALTY * weights

    found = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    return {name: round(float(value), 2) for name, value in zip(names, found, strict=True)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("data", type=Path)
    examples = [example(case) for case in load(parser.parse_args().data)]
    path = Path(passages.__file__).with_name("weights.json")
    path.write_text(json.dumps({"words": fit(examples)}, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
