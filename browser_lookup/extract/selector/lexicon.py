"""How strongly the words of a run, and the names of the boxes around it, suggest content."""

import re
from collections.abc import Iterable, Mapping
from itertools import repeat
from string import ascii_letters, digits, punctuation

import numpy as np

from browser_lookup.extract.selector.layout import Box, Run
from browser_lookup.extract.selector.measures import Floats

# All of a page's texts are split at once, which is several times quicker than one by one.
END = "\0"
"""The word that ends each text. No page's text has it."""
_CAPITALISED = re.compile("([A-Z][a-z]+)")
_NAME_LETTERS = bytes(byte if chr(byte) in ascii_letters + END else 32 for byte in range(256))
_SIGNS = punctuation.replace("$", "").replace("?", "")
_TEXT_LETTERS = bytes.maketrans((digits + _SIGNS).encode(), b"0" * 10 + b" " * len(_SIGNS))
_OPENING_CHARS = 120

# Kinds of box, by the words that sites name them with. The trees learn what each kind is worth,
# and so know words that are too rare in the training pages to have a weight of their own.
CUES = (
    "thread topic forum message answer answers question reply replies postbit discussion",
    "product products pdp plp collection catalog tile",
    "comment comments review reviews testimonial testimonials disqus yotpo okendo jdgm bv ugc",
    "description details specs specifications features overview prose markdown rte richtext "
    "docs documentation entry cooked wysiwyg",
    "related recommended recommendations recommendation similar upsell upsells crosssell "
    "recently trending popular outbrain taboola",
    "cookie cookies consent gdpr onetrust modal popup dialog drawer overlay minicart newsletter "
    "subscribe signup login",
    "nav navbar navigation menu megamenu breadcrumb breadcrumbs toc pagination pager sidebar "
    "toolbar footer filter filters facet facets",
    "share sharing social signature promo advert advertisement ad ads sponsored feedback "
    "caption credit bio",
)


class Lexicon:
    """Weights of three linear models. Above zero speaks for content.

    `box` is for a box's own names, and `path` for those of all the boxes around a run, added up.
    """

    def __init__(
        self, box: Mapping[str, float], path: Mapping[str, float], text: Mapping[str, float]
    ) -> None:
        self._names = _Weights(box, path, *(dict.fromkeys(cue.upper().split(), 1) for cue in CUES))
        self._text = _Weights(text)

    def weigh_boxes(self, boxes: list[Box]) -> Floats:
        """One column a box: its weight, its step along a path, and its count of each of `CUES`."""
        return self._names.sums(box_words(boxes))

    def weigh_runs(self, runs: list[Run]) -> Floats:
        places: dict[str, int] = {}  # most runs share the names of their inline elements
        names = [places.setdefault(" ".join(run.names), len(places)) for run in runs]
        scores = self._text.sums(opening_words(runs) + name_words(places))[0]
        return np.asarray(scores[: len(runs)] + scores[len(runs) :][names])


def box_words(boxes: list[Box]) -> list[str]:
    return name_words(f"tag{box.tag} {box.names}" for box in boxes)


def opening_words(runs: list[Run]) -> list[str]:
    text = _joined(run.text[:_OPENING_CHARS] for run in runs).lower()
    return text.encode().translate(_TEXT_LETTERS).decode().split()


def name_words(names: Iterable[str]) -> list[str]:
    """ "postBody col-2" gives POST, BODY, COL, in capitals to tell them from words of the text."""
    parted = " ".join(_CAPITALISED.split(_joined(names)))
    return parted.encode().translate(_NAME_LETTERS).upper().decode().split()


def _joined(texts: Iterable[str]) -> str:
    return f" {END} ".join([*texts, ""])


class _Weights:
    def __init__(self, *models: Mapping[str, float]) -> None:
        words = [END, "", *sorted({word for model in models for word in model})]
        self._numbers = {word: number for number, word in enumerate(words)}
        self._table = np.array([[model.get(word, 0.0) for word in words] for model in models])

    def sums(self, words: list[str]) -> Floats:
        """One row a model, one column a text. A word counts once in a text."""
        numbers = np.fromiter(map(self._numbers.get, words, repeat(1)), np.intp, len(words))
        ends = numbers == 0
        pairs = np.sort((np.cumsum(ends) - ends) * len(self._numbers) + numbers)
        numbers = pairs[np.diff(pairs, prepend=-1) > 0] % len(self._numbers)
        starts = np.flatnonzero(numbers == 0)  # sorting has put each END before its text
        return np.asarray(np.add.reduceat(self._table.take(numbers, axis=1), starts, axis=1))
