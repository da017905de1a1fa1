"""How strongly the words of a block, and the names of the boxes around it, suggest content."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from itertools import repeat

from browser_lookup.read.html.blocks import Block

_NAME_WORD = re.compile(r"[A-Z]?[a-z]{2,}|[A-Z]{2,}")
_TEXT_WORD = re.compile(r"[^\W\d]+|[^\w\s]")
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
_CUE_BITS = {word: 1 << bit for bit, words in enumerate(CUES) for word in words.split()}


@dataclass(frozen=True, slots=True)
class Lexicon:
    """Weights of three linear models. Above zero speaks for content."""

    box: Mapping[str, float]
    """For a box's own names."""
    path: Mapping[str, float]
    """For the names of all the boxes around a block, added up."""
    text: Mapping[str, float]


def name_words(tag: str, names: str) -> list[str]:
    """`div`, "postBody col-2" gives <div>, post, body, col."""
    return [f"<{tag}>", *dict.fromkeys(map(str.lower, _NAME_WORD.findall(names)))]


def text_words(block: Block) -> list[str]:
    words = _TEXT_WORD.findall(block.text[:_OPENING_CHARS].lower())
    if block.names:
        words += ["." + word.lower() for word in _NAME_WORD.findall(block.names)]
    return list(dict.fromkeys(words))


def cues_of(words: Iterable[str]) -> int:
    """One bit for each of `CUES`."""
    return sum(set(map(_CUE_BITS.get, words, repeat(0))))


def weigh(words: Iterable[str], weights: Mapping[str, float]) -> float:
    return sum(map(weights.get, words, repeat(0.0)))
