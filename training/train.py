"""Train the run selector: python -m training.train FOLDER... [--folds OUTPUT_FOLDER]"""

import argparse
import gc
import json
from pathlib import Path
from typing import Any

import lightgbm
import numpy as np
from threadpoolctl import threadpool_limits

from browser_lookup.extract import selector
from browser_lookup.extract.selector.features import Features, describe
from browser_lookup.extract.selector.forest import DEPTH, FORMAT
from browser_lookup.extract.selector.lexicon import Lexicon
from training.examples import Example, make_up_examples, read_examples
from training.labels import FOLDS
from training.words import WordCounts

TREES = 160
BOOSTING = {
    "objective": "cross_entropy",
    "learning_rate": 0.1,
    "max_depth": DEPTH,
    "num_leaves": 40,
    "min_sum_hessian_in_leaf": 10,
    "feature_fraction": 0.3,
    "lambda_l2": 50,
    "max_bin": 63,
    "use_missing": False,
    "num_threads": 1,
    "force_col_wise": True,
    "deterministic": True,
    "seed": 0,
    "verbose": -1,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+", help="of labelled pages")
    parser.add_argument(
        "--folds", type=Path, help="write weights for each fold, without its sites, here instead"
    )
    arguments = parser.parse_args()
    examples = read_examples(arguments.folders)
    if not arguments.folds:
        save(fit(examples), Path(selector.__file__).with_name("weights.json"))
        return
    arguments.folds.mkdir(parents=True, exist_ok=True)
    for fold in range(FOLDS):
        others = [example for example in examples if example.labelled.fold != fold]
        save(fit(others), arguments.folds / f"{fold}.json")


def save(weights: dict[str, Any], path: Path) -> None:
    text = json.dumps(weights, separators=(",", ":"), ensure_ascii=False)
    path.write_bytes(text.encode() + b"\n")


def fit(real: list[Example]) -> dict[str, Any]:
    counts = WordCounts(real)
    # The trees must learn how far to trust the lexicon on sites that it has never seen.
    folds = np.array([example.labelled.fold for example in real])
    lexicons = {fold: Lexicon(**counts.fit(folds != fold)) for fold in set(folds.tolist())}
    pairs = [
        (example, describe(example.page, example.hints, lexicons[example.labelled.fold]))
        for example in real + make_up_examples(real)
    ]
    return {"format": FORMAT, "lexicon": counts.fit(folds >= 0), "trees": fit_trees(pairs)}


def fit_trees(pairs: list[tuple[Example, Features]]) -> list[Any]:
    rows = np.hstack([table for _, table in pairs]).T
    labels = np.concatenate([example.labels for example, _ in pairs])
    weights = np.concatenate([example.weights for example, _ in pairs])
    weights /= weights.mean()
    # Most runs are menu items of little weight. A sample of them, weighted up, does as well.
    odds = np.minimum(1.5 * weights, 1)
    taken = np.random.default_rng(0).random(len(odds)) < odds
    data = lightgbm.Dataset(rows[taken], labels[taken], weight=weights[taken] / odds[taken])
    booster = lightgbm.train(BOOSTING, data, TREES)
    return [flatten(tree["tree_structure"]) for tree in booster.dump_model()["tree_info"]]


def flatten(root: dict[str, Any]) -> list[list[Any]]:
    """Node numbers (inner nodes first), the inner nodes' features, and every node's value."""
    inner, leaves = [], []
    pending = [(1, root)]
    while pending:
        number, node = pending.pop()
        if "leaf_value" in node:
            leftmost_below = number << (DEPTH + 1 - number.bit_length())
            leaves.append((leftmost_below, round(node["leaf_value"], 3)))
        else:
            inner.append((number, float(f"{node['threshold']:.4g}"), node["split_feature"]))
            pending += [(2 * number, node["left_child"]), (2 * number + 1, node["right_child"])]
    nodes = [*inner, *leaves]
    return [[node[0] for node in nodes], [node[2] for node in inner], [node[1] for node in nodes]]


if __name__ == "__main__":
    gc.disable()  # millions of long-lived objects and no garbage: collecting only costs time
    with threadpool_limits(1):
        main()
