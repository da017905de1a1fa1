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
    """Every tree is complete and takes 2 * 2**DEPTH slots: node n has children 2n and 2n + 1."""

    lexicon: Lexicon
    features: NDArray[np.intp]
    values: NDArray[np.float32]
    """The threshold of an inner node, or the score of a leaf."""

    @classmethod
    def from_weights(cls, weights: dict[str, Any]) -> "Forest":
        if weights["format"] != FORMAT:
            raise ValueError(f"weights.json has format {weights['format']}, not {FORMAT}")
        trees = weights["trees"]
        features = np.zeros((len(trees), 2 << DEPTH), dtype=np.intp)
        values = np.zeros(features.shape, dtype=np.float32)
        for number, (nodes, node_features, node_values) in enumerate(trees):
            values[number, : 1 << DEPTH] = np.inf  # below an early leaf, always go left
            features[number, nodes[: len(node_features)]] = node_features
            values[number, nodes] = node_values
        return cls(Lexicon(**weights["lexicon"]), features.ravel(), values.ravel())

    def chances(self, table: Features) -> Floats:
        batches = range(0, table.shape[1], _BATCH)
        parts = [self._score(table[:, at : at + _BATCH]) for at in batches]
        scores: Floats = np.concatenate(parts)
        return np.asarray(1 / (1 + np.exp(-scores)))

    def _score(self, table: Features) -> Floats:
        """Walk every run down every tree at once."""
        cells = table.T.ravel()
        runs = np.arange(0, len(cells), len(table))[:, None]
        trees = np.arange(0, len(self.values), 2 << DEPTH)
        nodes = trees + 1
        for _ in range(DEPTH):
            goes_right = cells.take(self.features.take(nodes) + runs) > self.values.take(nodes)
            nodes = 2 * nodes - trees + goes_right
        scores: Floats = self.values.take(nodes).sum(axis=1, dtype=np.float64)
        return scores


@cache
def shipped_forest() -> Forest:
    return Forest.from_weights(json.loads(files(__package__).joinpath("weights.json").read_bytes()))
