"""The learned weights: a lexicon, and trees that give each block's chance of being content."""

import json
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
from numpy.typing import NDArray

from browser_lookup.extract.features import Table
from browser_lookup.extract.lexicon import Lexicon
from browser_lookup.extract.measures import Floats

FORMAT = 1
DEPTH = 6
_BATCH = 128  # blocks at a time, which keeps the working arrays in the processor's cache


@dataclass(frozen=True, slots=True)
class Model:
    """Every tree is complete and takes 2 * 2**DEPTH slots: node n has children 2n and 2n + 1."""

    lexicon: Lexicon
    features: NDArray[np.intp]
    values: NDArray[np.float32]
    """The threshold of an inner node, or the score of a leaf."""

    @classmethod
    def from_weights(cls, weights: dict[str, Any]) -> "Model":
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

    def chances(self, table: Table) -> Floats:
        batches = range(0, table.shape[1], _BATCH)
        parts = [self._score(table[:, at : at + _BATCH]) for at in batches]
        scores: Floats = np.concatenate(parts)
        return np.asarray(1 / (1 + np.exp(-scores)))

    def _score(self, table: Table) -> Floats:
        """Walk every block down every tree at once."""
        cells = table.T.ravel()
        blocks = np.arange(0, len(cells), len(table))[:, None]
        trees = np.arange(0, len(self.values), 2 << DEPTH)
        nodes = trees + 1
        for _ in range(DEPTH):
            goes_right = cells.take(self.features.take(nodes) + blocks) > self.values.take(nodes)
            nodes = 2 * nodes - trees + goes_right
        scores: Floats = self.values.take(nodes).sum(axis=1, dtype=np.float64)
        return scores


@cache
def shipped_model() -> Model:
    return Model.from_weights(json.loads(files(__package__).joinpath("weights.json").read_bytes()))
