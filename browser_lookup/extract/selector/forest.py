"""The learned weights: a lexicon, and trees that give each run's chance of being content."""

import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
from numpy.typing import NDArray

from browser_lookup.extract.selector.features import Features
from browser_lookup.extract.selector.lexicon import Lexicon
from browser_lookup.extract.selector.measures import Floats

FORMAT = 1
DEPTH = 6
_BATCH = 128  # runs at a time, which keeps the working arrays in the processor's cache


@dataclass(frozen=True, slots=True)
class Forest:
    """Of T complete trees, the roots are T up to 2T, and node n has the children 2n and 2n + 1."""

    lexicon: Lexicon
    features: NDArray[np.intp]
    values: NDArray[np.float32]
    """The threshold of an inner node, or the score of a leaf."""

    @classmethod
    def from_weights(cls, weights: dict[str, Any]) -> "Forest":
        if weights["format"] != FORMAT:
            raise ValueError(f"weights.json has format {weights['format']}, not {FORMAT}")
        trees = weights["trees"]
        features = np.zeros(len(trees) << DEPTH, dtype=np.intp)
        values = np.zeros(2 * len(features), dtype=np.float32)
        values[: len(features)] = np.inf  # below an early leaf, always go left
        for root, (numbers, node_features, node_values) in enumerate(trees, len(trees)):
            # The file numbers each tree's nodes from a root of 1.
            nodes = numbers + (root - 1 << np.log2(numbers).astype(int))
            features[nodes[: len(node_features)]] = node_features
            values[nodes] = node_values
        return cls(Lexicon(**weights["lexicon"]), features, values)

    def chances(self, table: Features) -> Floats:
        batches = range(0, table.shape[1], _BATCH)
        parts = [self._score(table[:, at : at + _BATCH]) for at in batches]
        scores: Floats = np.concatenate(parts)
        return np.asarray(1 / (1 + np.exp(-scores)))

    def _score(self, table: Features) -> Floats:
        """Walk every run down every tree at once."""
        cells, trees = table.T.ravel(), len(self.features) >> DEPTH
        runs = np.arange(0, len(cells), len(table))[:, None]
        nodes = np.arange(trees, 2 * trees)
        for _ in range(DEPTH):
            # Clipping never happens, but is quicker than the check that it replaces.
            measured = cells.take(self.features.take(nodes, mode="clip") + runs, mode="clip")
            nodes = 2 * nodes + (measured > self.values.take(nodes, mode="clip"))
        scores: Floats = self.values.take(nodes).sum(axis=1, dtype=np.float64)
        return scores


@cache
def shipped_forest() -> Forest:
    return Forest.from_weights(json.loads(files(__package__).joinpath("weights.json").read_bytes()))
