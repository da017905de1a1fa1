"""Labelled pages as the selector sees them, with a label and a weight for each block."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import urlsplit

import numpy as np

from browser_lookup.read.html.blocks import cut_into_blocks
from browser_lookup.read.html.measures import Floats, Measures
from browser_lookup.read.html.metadata import page_kind, read_metadata
from browser_lookup.read.html.tree import parse
from browser_lookup.read.html.visible import keep_visible
from training.labels import label_blocks, read_pages

_SMALLEST_CONTENT_BYTES = 900


@dataclass(frozen=True, slots=True)
class Example:
    host: str
    kind: str
    text: str
    page: Measures
    title: str
    declared_kind: str
    labels: Floats
    weights: Floats


def read_examples(folder: Path) -> list[Example]:
    pages = list(read_pages(folder))
    kinds = Counter(page.kind for page in pages)
    examples = []
    for labelled in pages:
        root = parse(labelled.html)
        title, declared_kind = read_metadata(root).title, page_kind(root)
        keep_visible(root)
        layout = cut_into_blocks(root)
        if not layout.blocks:
            continue
        page = Measures(layout)
        labels = label_blocks(page, labelled.text)
        # A block weighs what it would cost its page's F1, and rare kinds of page count for more.
        weights = (page.size + 12) / max(page.size @ labels, _SMALLEST_CONTENT_BYTES)
        weights /= np.sqrt(kinds[labelled.kind])
        if labelled.kind == "forum":
            # Many labels stop after a thread's first posts. The later ones are not clutter.
            weights[(labels < 0.5) & (page.in_family(labels * page.size) > 200)] = 0
        host = urlsplit(labelled.url).hostname or ""
        examples.append(
            Example(host, labelled.kind, labelled.text, page, title, declared_kind, labels, weights)
        )
    return examples
