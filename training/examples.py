"""Labelled pages as the selector sees them, with a label and a weight for each run."""

import random
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

from browser_lookup.extract.idioms import restate
from browser_lookup.extract.metadata import Hints, read_metadata
from browser_lookup.extract.selector.layout import lay_out
from browser_lookup.extract.selector.measures import Flags, Floats, Measures
from browser_lookup.extract.showing import visible_tree
from browser_lookup.extract.tree import parse
from browser_lookup.extract.visible import Visible
from training import variants
from training.facts import label_facts
from training.labels import LabelledPage, label_runs, read_pages

_SMALLEST_CONTENT_BYTES = 900
_IMPORTANCE_OF_FACTS = 0.4
_WORTH_OF_A_PRICE = 15
_SHARE_WITH_COMMENTS = {"article": 0.35, "product": 0.8}
_SHARE_NAMELESS = 0.15
_SHARE_FOREIGN = 0.3


@dataclass(frozen=True, slots=True)
class Example:
    labelled: LabelledPage
    hints: Hints
    page: Measures
    labels: Floats
    is_known: Flags
    importance: float
    is_made_up: bool = False

    @property
    def weights(self) -> Floats:
        """About what a wrong choice of each run would cost its page's F1."""
        page, labels, kind = self.page, self.labels, self.labelled.kind
        content = page.size @ labels if self.labelled.text else max(page.size @ labels, 3000)
        weights = (page.size + 12) / max(content, _SMALLEST_CONTENT_BYTES)
        if kind == "forum":
            # Many labels stop after a thread's first posts. The later ones are not clutter.
            weights[(labels < 0.5) & (page.in_family(labels * page.size) > 200)] = 0
        if kind == "shop":
            weights[labels > 0.5] *= _WORTH_OF_A_PRICE
        return self.importance * weights * self.is_known


def read_examples(folders: list[Path]) -> list[Example]:
    pages = [page for folder in folders for page in read_pages(folder)]
    kinds = Counter(page.kind for page in pages)
    examples = []
    for labelled in pages:
        root = parse(labelled.html)
        _, hints = read_metadata(root)
        restate(tree := visible_tree(root))
        if (layout := lay_out(tree)).runs:
            page = Measures(layout, hints.title)
            if labelled.text:
                labels, is_known = label_runs(page, labelled.text), page.place >= 0
            else:
                labels, is_known = label_facts(page, labelled)
            importance = kinds[labelled.kind] ** -0.5  # rare kinds count for more
            importance *= 1 if labelled.text else _IMPORTANCE_OF_FACTS
            examples.append(Example(labelled, hints, page, labels, is_known, importance))
    return examples


def make_up_examples(examples: list[Example]) -> list[Example]:
    """One variant of each article, and two of each page of the rarer kinds."""
    dice = random.Random(0)
    examples = [example for example in examples if example.labelled.text]
    others = (example for example in examples if example.labelled.kind != "forum")
    found = (variants.reader_comments(example.page, example.labels) for example in others)
    comments = [section for section in found if section is not None]
    return [
        _vary(example, comments, dice)
        for example in examples
        if example.labels.max() > 0.5
        for _ in range(1 if example.labelled.kind in ("article", "service") else 2)
    ]


def _vary(example: Example, comments: list[Visible], dice: random.Random) -> Example:
    root = variants.copy_of(example.page.boxes[0].element)
    page = Measures(lay_out(root))
    if comments and dice.random() < _SHARE_WITH_COMMENTS.get(example.labelled.kind, 0):
        anchor = variants.end_of_content(page, example.labels, dice)
        anchor.children.append(variants.copy_of(dice.choice(comments)))
    if example.labelled.kind in ("article", "forum", "documentation"):
        variants.shorten(page, example.labels, dice)
    elif example.labelled.kind in ("listing", "collection") and dice.random() < 0.5:
        variants.remove_introduction(page, example.labels)
    if dice.random() < _SHARE_NAMELESS:
        variants.remove_names(root)
    page = Measures(lay_out(root), example.hints.title)
    labels, hints = label_runs(page, example.labelled.text), example.hints
    if dice.random() < _SHARE_FOREIGN:
        title, description = map(variants.in_no_language, (hints.title, hints.description))
        hints = replace(hints, title=title, description=description)
        for run in page.runs:
            run.text = variants.in_no_language(run.text)
    importance = example.importance / 2
    return replace(
        example,
        page=page,
        labels=labels,
        is_known=page.place >= 0,
        hints=hints,
        importance=importance,
        is_made_up=True,
    )
