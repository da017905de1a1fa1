"""Fits passages/weights.json: how much each signal says about which piece holds the answer.

    python -m training.ranking DATA --model FOLDER

benchmarks/recall.py measures the result, each question with weights fitted without its pages.
"""

import argparse
import json
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from scipy.optimize import minimize

from benchmarks.questions import Case, load
from browser_lookup import passages
from browser_lookup.passages.embeddings import Embedder
from browser_lookup.passages.matching import MatchedPage, match_page
from browser_lookup.passages.question import Question
from browser_lookup.passages.ranking import Measured, Ranker, Weights, measure

_PENALTY = 0.5
_OF_FORMULAS = ("price", "own price", "recipe")


@dataclass(frozen=True)
class Example:
    case: Case
    question: Question
    pages: Sequence[MatchedPage]
    measured: Sequence[Measured]
    answers: Sequence[bool]


def example(case: Case) -> Example:
    question = Question.parse(case.question)
    pages = [match_page(question, document.content) for document in case.documents]
    measured = measure(question, pages, case.size)
    answers = [case.answers(pages[one.page].cut, one.piece) for one in measured]
    return Example(case, question, pages, measured, answers)


def fit(examples: Sequence[Example], embedder: Embedder | None) -> dict[str, Weights]:
    weights: dict[str, Weights] = {"words": _fit_in_turn(examples)}
    if embedder:
        ranker = Ranker(embedder, weights)
        found = ((e, ranker.with_meaning(e.question, e.pages, e.measured)) for e in examples)
        deeper = [replace(one, measured=more[0]) for one, more in found if more]
        weights["meaning"] = _fit_in_turn(deeper)
    return weights


def _fit_in_turn(examples: Sequence[Example]) -> Weights:
    """Shops and recipes ask one question over and over, so they set only the signals for it."""
    general = _fit([one for one in examples if not one.case.is_formula], {})
    fixed = {name: weight for name, weight in general.items() if name not in _OF_FORMULAS}
    return _fit([one for one in examples if one.case.is_formula], fixed) | fixed


def _fit(examples: Sequence[Example], fixed: Weights) -> dict[str, float]:
    """The weights under which a piece drawn by its odds is likeliest to be an answer."""
    usable = [one for one in examples if any(one.answers)]
    if not usable:
        return {}
    rows = [piece.signals for one in usable for piece in one.measured]
    names = list(dict.fromkeys(name for row in rows for name in row if name not in fixed))
    known = np.array([sum(fixed.get(name, 0) * row[name] for name in row) for row in rows])
    values = np.array([[row.get(name, 0) for name in names] for row in rows], float)
    is_answer = np.concatenate([one.answers for one in usable])
    sizes = [len(one.answers) for one in usable]
    starts, owner = np.cumsum([0, *sizes[:-1]]), np.repeat(np.arange(len(sizes)), sizes)
    # A small set counts for more than its size, and less than a large one.
    counts = Counter(one.case.groups for one in usable)
    weight = np.array([counts[one.case.groups] ** -0.5 for one in usable])
    weight /= weight.mean()

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        scores = known + values @ weights
        odds = np.exp(scores - np.maximum.reduceat(scores, starts)[owner]) + 1e-300
        total, right = np.add.reduceat(odds, starts), np.add.reduceat(odds * is_answer, starts)
        slopes = weight[owner] * (odds / total[owner] - odds * is_answer / right[owner])
        value = weight @ np.log(total / right) + _PENALTY * weights @ weights
        return value, slopes @ values + 2 * _PENALTY * weights

    found = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B", tol=1e-6).x
    return dict(zip(names, found.round(2).tolist(), strict=True))


def parser_for(description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description.partition("\n")[0])
    parser.add_argument("data", type=Path)
    parser.add_argument("--model", type=Path, required=True, help="the sentence model's folder")
    parser.add_argument("--docs", type=Path, default=Path("/usr/share/doc"))
    return parser


def remembering(folder: Path) -> Embedder:
    """Keeps every vector, since fitting asks for each many times."""
    return Embedder(folder, idle_seconds=3600, kept_vectors=None)


def main() -> None:
    options = parser_for(__doc__).parse_args()
    examples = [example(case) for case in load(options.data, options.docs)]
    weights = fit(examples, remembering(options.model))
    path = Path(passages.__file__).with_name("weights.json")
    path.write_text(json.dumps(weights, indent=2) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
