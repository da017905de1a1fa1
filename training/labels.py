"""Labelled pages, and which of a page's runs its label covers."""

import gzip
import json
import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import numpy as np

from browser_lookup.extract.selector.measures import Floats, Measures
from browser_lookup.net.cross_host import site_of

FOLDS = 4

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"  # scripts in which one character counts as one word
_WORD = re.compile(rf"[{_UNSPACED}]|[^\W_{_UNSPACED}]+")
_SHINGLE = 4  # this many words in a row, found in the label, are no accident
_CONTEXT = 12


@dataclass(frozen=True, slots=True)
class LabelledPage:
    site: str
    kind: str
    html: str
    text: str = ""
    """The main content, as plain text. Recipes, shops and manuals have only the fields below."""
    ingredients: tuple[str, ...] = ()
    steps: tuple[str, ...] = ()
    prices: tuple[str, ...] = ()
    entries: tuple[tuple[str, str], ...] = ()
    """Each a name and the opening of its description."""

    @property
    def fold(self) -> int:
        return zlib.crc32(self.site.encode()) % FOLDS


def read_pages(folder: Path) -> Iterator[LabelledPage]:
    """A folder has one of these forms, with one JSON object a line.

    Main content: truth.jsonl.gz (id, url, page_type, text), and pages/ID.html.gz in UTF-8.
    Recipes: pages.jsonl.gz (id, which is the host; html, ingredients, steps).
    Shops: pages.jsonl.gz (host, html, prices).
    Manuals: pages.jsonl.gz (id, html), and questions.jsonl (page; answer, which is an entry's
    name; opening).
    """
    if (folder / "truth.jsonl.gz").exists():
        for row in _rows(folder / "truth.jsonl.gz"):
            data = gzip.decompress((folder / "pages" / f"{row['id']}.html.gz").read_bytes())
            site = _site(urlsplit(row["url"]).hostname or "")
            yield LabelledPage(site, row["page_type"], data.decode(errors="replace"), row["text"])
        return
    entries = defaultdict(list)
    if (folder / "questions.jsonl").exists():
        for row in map(json.loads, (folder / "questions.jsonl").read_bytes().splitlines()):
            entries[row["page"]].append((row["answer"], row["opening"]))
    for row in _rows(folder / "pages.jsonl.gz"):
        if "ingredients" in row:
            ingredients, steps = tuple(row["ingredients"]), tuple(row["steps"])
            yield LabelledPage(_site(row["id"]), "recipe", row["html"], "", ingredients, steps)
        elif "prices" in row:
            yield LabelledPage(_site(row["host"]), "shop", row["html"], prices=tuple(row["prices"]))
        else:
            # Manuals that one tool wrote are as alike as the pages of one site.
            tool = " ".join(re.findall(r'class="(\w+)', row["html"])[:1])
            named = tuple(dict.fromkeys(entries[row["id"]]))
            yield LabelledPage(tool, "manual", row["html"], entries=named)


def _rows(path: Path) -> Iterator[Any]:
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def _site(host: str) -> str:
    """amazon.de and amazon.co.uk share their templates."""
    return site_of(host).partition(".")[0]


def words_of(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def word_f1(wanted: Counter[str], found: Counter[str]) -> float:
    return 2 * (wanted & found).total() / max(wanted.total() + found.total(), 1)


def label_runs(page: Measures, text: str) -> Floats:
    """The share of each run's words that the labelled text has."""
    wanted = words_of(text)
    shingles = set(_shingles(wanted))
    lines = Counter(" ".join(words_of(line)) for line in text.splitlines())
    runs = [words_of(run.text) for run in page.runs]
    on_page = [word for run in runs for word in run]
    covered = np.zeros(len(on_page), dtype=bool)
    for start, shingle in enumerate(_shingles(on_page)):
        if shingle in shingles:
            covered[start : start + _SHINGLE] = True

    labels = np.zeros(len(runs))
    copies: dict[str, list[tuple[float, int]]] = defaultdict(list)
    end = 0
    for index, run in enumerate(runs):
        start, end = end, end + len(run)
        if run:
            line = " ".join(run)
            labels[index] = 1 if line in lines else covered[start:end].mean()
            if labels[index] > 0.5:
                context = covered[max(start - _CONTEXT, 0) : end + _CONTEXT].mean()
                copies[line].append((-round(context, 1), index))

    # A page may repeat a line more often than the label does. Those amid labelled text count.
    joined = f" {' '.join(wanted)} "
    for line, found in copies.items():
        if len(found) > 1:
            allowed = lines[line] if line in lines and len(line) < 30 else joined.count(f" {line} ")
            labels[[index for _, index in sorted(found)[max(allowed, 1) :]]] = 0
    return labels


def _shingles(words: list[str]) -> Iterator[tuple[str, ...]]:
    return zip(*(words[offset:] for offset in range(_SHINGLE)), strict=False)
