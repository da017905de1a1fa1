"""Fit the lexicon: three logistic regressions over words."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.linear_model import LogisticRegression

from browser_lookup.extract.selector.lexicon import END, box_words, name_words, opening_words
from browser_lookup.extract.selector.measures import Flags, Floats, Measures
from training.examples import Example

_MIN_HOSTS = 8  # a rarer word says more about one site than about the web
_MIN_WEIGHT = 0.02


class WordCounts:
    def __init__(self, examples: list[Example]) -> None:
        pages = [example.page for example in examples]
        numbers = np.arange(len(pages))
        self._page_of_run = np.repeat(numbers, [len(page.runs) for page in pages])
        self._page_of_box = np.repeat(numbers, [len(page.boxes) for page in pages])
        hosts = np.unique([example.labelled.site for example in examples], return_inverse=True)[1]

        texts = (
            opening + inline
            for page in pages
            for opening, inline in zip(
                _by_text(opening_words(page.runs)),
                _by_text(name_words(" ".join(run.names) for run in page.runs)),
                strict=True,
            )
        )
        self._text, self._text_words = _count(texts, hosts[self._page_of_run])
        names = (
            [] if says_little else words
            for page in pages
            for words, says_little in zip(
                _by_text(box_words(page.boxes)), page.says_little, strict=True
            )
        )
        self._box, self._name_words = _count(names, hosts[self._page_of_box])
        holds = sparse.block_diag([_runs_by_box(page) for page in pages], format="csr")
        self._path = (holds.T @ self._box).tocsr()

        self._labels = np.concatenate([example.labels for example in examples])
        self._weights = np.concatenate([example.weights for example in examples])
        self._box_weights = holds @ self._weights
        self._box_labels = holds @ (self._weights * self._labels) / (self._box_weights + 1e-12)

    def fit(self, pages: Flags) -> dict[str, dict[str, float]]:
        runs, boxes = pages[self._page_of_run], pages[self._page_of_box]
        of_runs = self._labels[runs], self._weights[runs]
        of_boxes = self._box_labels[boxes], self._box_weights[boxes]
        return {
            "box": _regress(self._box[boxes], self._name_words, *of_boxes, freedom=0.3),
            "path": _regress(self._path[runs], self._name_words, *of_runs, freedom=0.03),
            "text": _regress(self._text[runs], self._text_words, *of_runs, freedom=0.3),
        }


def _by_text(words: list[str]) -> Iterator[list[str]]:
    return (text.split() for text in " ".join(words).split(END)[:-1])


def _count(rows: Iterable[list[str]], hosts: Any) -> tuple[Any, list[str]]:
    counter = CountVectorizer(analyzer=list, binary=True, dtype=np.float64)
    counts = counter.fit_transform(rows)
    by_host = sparse.csr_array((np.ones(len(hosts)), (hosts, np.arange(len(hosts))))) @ counts
    common = np.asarray((by_host > 0).sum(axis=0)).ravel() >= _MIN_HOSTS
    return counts[:, common].tocsr(), counter.get_feature_names_out()[common].tolist()


def _runs_by_box(page: Measures) -> Any:
    columns = np.concatenate([np.arange(box.start, box.end) for box in page.boxes])
    row_starts = np.concatenate(([0], np.cumsum(page.end - page.start)))
    return sparse.csr_array((np.ones(len(columns)), columns, row_starts))


def _regress(
    counts: Any, words: list[str], labels: Floats, weights: Floats, *, freedom: float
) -> dict[str, float]:
    weights = np.sqrt(weights)
    regression = LogisticRegression(C=freedom, tol=1e-3)
    regression.fit(counts, labels > 0.5, sample_weight=1e4 * weights / weights.sum())
    pairs = zip(words, regression.coef_[0].tolist(), strict=True)
    return {word: round(weight, 2) for word, weight in pairs if abs(weight) >= _MIN_WEIGHT}
