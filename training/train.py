"""Train the run selector: python -m training.train DATA_FOLDER [--cross-validate]"""

import argparse
import gc
import json
import zlib
from collections import Counter, defaultdict
from pathlib import Path
from statistics import fmean
from typing import Any

import lightgbm
import numpy as np
from threadpoolctl import threadpool_limits

from browser_lookup import extract
from browser_lookup.extract.features import Features, describe
from browser_lookup.extract.forest import DEPTH, FORMAT, Forest
from browser_lookup.extract.lexicon import Lexicon
from browser_lookup.extract.selection import choose
from training.examples import Example, make_up_examples, read_examples
from training.labels import word_f1, words_of
from training.words import WordCounts

FOLDS = 4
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
    parser.add_argument("folder", type=Path, help="holds truth.jsonl.gz and pages/")
    parser.add_argument("--cross-validate", action="store_true", help="print F1, write nothing")
    parser.add_argument(
        "--output", type=Path, default=Path(extract.__file__).with_name("weights.json")
    )
    arguments = parser.parse_args()

    examples = read_examples(arguments.folder)
    counts = WordCounts(examples)
    real = len(examples)
    examples += make_up_examples(examples)
    # The trees must learn how far to trust the lexicon on sites that it has never seen.
    folds = np.array([zlib.crc32(example.host.encode()) % FOLDS for example in examples])
    lexicons = [Lexicon(**counts.fit(folds[:real] != fold)) for fold in range(FOLDS)]
    tables = [
        describe(example.page, example.hints, lexicons[fold])
        for example, fold in zip(examples, folds, strict=True)
    ]
    pairs = list(zip(examples, tables, strict=True))
    if arguments.cross_validate:
        cross_validate(pairs, folds.tolist())
        return
    lexicon = counts.fit(np.ones(real, dtype=bool))
    weights = {"format": FORMAT, "lexicon": lexicon, "trees": fit_trees(pairs)}
    text = json.dumps(weights, separators=(",", ":"), ensure_ascii=False)
    arguments.output.write_bytes(text.encode() + b"\n")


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


def cross_validate(pairs: list[tuple[Example, Features]], folds: list[int]) -> None:
    scores = defaultdict(list)
    for fold in range(FOLDS):
        trees = fit_trees([pair for pair, own in zip(pairs, folds, strict=True) if own != fold])
        no_words: dict[str, Any] = {"box": {}, "path": {}, "text": {}}  # already in the tables
        model = Forest.from_weights({"format": FORMAT, "lexicon": no_words, "trees": trees})
        for (example, table), own in zip(pairs, folds, strict=True):
            if own == fold and not example.is_made_up:
                keep = np.flatnonzero(choose(example.page, model.chances(table)))
                text = " ".join(example.page.runs[index].text for index in keep)
                f1 = word_f1(Counter(words_of(example.text)), Counter(words_of(text)))
                scores[example.kind].append(f1)
                scores["all"].append(f1)
    for kind, values in sorted(scores.items()):
        print(f"{kind:14} {len(values):4} pages  F1 {fmean(values):.3f}")


if __name__ == "__main__":
    gc.disable()  # millions of long-lived objects and no garbage: collecting only costs time
    with threadpool_limits(1):
        main()
