"""The questions that ranking is fitted and measured on. docs/benchmarks.md credits their sources.

DATA has these folders, of which any may be missing:

    evidence  news and encyclopedia questions in nine languages, with five pages each
    manuals   questions about an option or a function, each with its manual
    recipes   pages, which are asked for their title and "recipe"
    shops     pages, which are asked for their title and "price"

guides.jsonl adds model-labelled questions on Debian 12's documentation packages for Python, Django,
Requests, PostgreSQL, SQLite, Apache, Node.js and Git, which are read from --docs.
"""

import gzip
import json
import re
import unicodedata
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import UTC, datetime
from functools import lru_cache, partial
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

from browser_lookup.document.blocks import Entry, Section, own_text, paragraph, plain_text, walk
from browser_lookup.document.content import Content, Metadata
from browser_lookup.document.inline import Text
from browser_lookup.document.nesting import nest_sections
from browser_lookup.extract import extract, parse
from browser_lookup.passages.pieces import CutPage
from browser_lookup.passages.recipes import find_recipe
from browser_lookup.read.document import Document

NOW = datetime.now(UTC)
Row = dict[str, Any]
_recipe_of = lru_cache(1)(find_recipe)


@dataclass(frozen=True)
class Case:
    groups: tuple[str, ...]
    """The rows of the table that it counts in."""
    subject: str
    """Cases that share a page or a site share this, and so a fold."""
    question: str
    documents: tuple[Document, ...]
    is_answered: Callable[[str], bool]
    """By this reply."""
    answers: Callable[[CutPage, int], bool]
    """Whether this piece is one to quote."""
    tool: str = "search_and_fetch"
    size: int = 2000

    @property
    def is_formula(self) -> bool:
        """The question is only a page's title, and "recipe" or "price"."""
        return self.groups[0].startswith(("recipes", "prices"))


def load(folder: Path, docs: Path) -> list[Case]:
    sets = {"evidence": _evidence, "manuals": _manuals, "recipes": _recipes, "shops": _shops}
    present = (read(folder / name) for name, read in sets.items() if (folder / name).is_dir())
    return [case for cases in (*present, _guides(docs)) for case in cases]


def _rows(path: Path) -> list[Row]:
    with gzip.open(path) if path.suffix == ".gz" else path.open("rb") as lines:
        return [json.loads(line) for line in lines]


def _page(row: Row) -> Document:
    url = f"https://www.example-0.org/{row['id']}"
    if "html" in row:
        return Document(url, extract(parse(row["html"]), url), NOW)
    blocks = (
        Section(Text(text.lstrip("# ")), 2) if text[:1] == "#" else paragraph(text)
        for text in row["paragraphs"]
    )
    return Document(url, Content(nest_sections(blocks), Metadata(row["title"])), NOW)


def _fold(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).casefold().split())


def _squeeze(text: str) -> str:
    return re.sub(r"[\W_]+", "", _fold(text))


def _in_piece(holds: Callable[[str], bool], page: CutPage, index: int) -> bool:
    return holds(page.pieces[index].text)


def _evidence(folder: Path) -> Iterator[Case]:
    pages = {row["id"]: _page(row) for row in _rows(folder / "documents.jsonl.gz")}
    for row in _rows(folder / "questions.jsonl"):
        groups = ("news and encyclopedia", *["natural"] * row["natural"])
        holds = partial(_has_any, [_fold(answer) for answer in row["answers"]])
        documents = tuple(pages[key] for key in row["documents"])
        subject = row.get("gold") or row["documents"][0]
        yield Case(groups, subject, row["question"], documents, holds, partial(_in_piece, holds))


def _has_any(answers: list[str], text: str) -> bool:
    folded = _fold(text)
    return any(answer in folded for answer in answers)


def _manuals(folder: Path) -> Iterator[Case]:
    pages = {row["id"]: _page(row) for row in _rows(folder / "pages.jsonl.gz")}
    for row in _rows(folder / "questions.jsonl"):
        group = "options" if row["answer"].startswith("-") else "functions"
        if row["lang"] == "en":
            checks = partial(_has_entry, row), partial(_in_entry, row)
            page = (pages[row["page"]],)
            yield Case((group,), row["page"], row["question"], page, *checks, tool="read_url")


def _has_entry(row: Row, text: str) -> bool:
    named = re.search(rf"(?<![\w-]){re.escape(row['answer'])}(?![\w-])", text)
    return bool(named) and _squeeze(row["opening"])[:24] in _squeeze(text)


def _in_entry(row: Row, page: CutPage, index: int) -> bool:
    positions = page.positions
    above = positions.above(page.pieces[index].node)
    entry = next((n for n in above if isinstance(positions.nodes[n], Entry)), None)
    return entry is not None and _has_entry(row, " ".join(positions.texts[entry : entry + 3]))


def _guides(docs: Path) -> Iterator[Case]:
    """Model-labelled. Unlike the manuals', their answers also stand in prose, rows and code."""
    rows = _rows(Path(__file__).with_name("guides.jsonl"))
    for path, questions in groupby(rows, key=itemgetter("page")):
        if not (docs / path).is_file():
            continue
        page = _page({"id": Path(path).stem, "html": (docs / path).read_text(errors="replace")})
        for row in questions:
            if "text" in row:
                holds = partial(_has_squeezed, _squeeze(row["text"]))
                group, checks = "guides: facts", (holds, partial(_in_piece, holds))
            else:
                known = {"answer": row["entry"], "opening": _opening(page, row["entry"])}
                group = "guides: functions"
                checks = partial(_has_entry, known), partial(_in_entry, known)
            yield Case((group,), path, row["question"], (page,), *checks, tool="read_url")


def _has_squeezed(answer: str, text: str) -> bool:
    return answer in _squeeze(text)


def _opening(page: Document, name: str) -> str:
    named = re.compile(rf"(?m)^[^(\n]*(?<![\w-]){re.escape(name)}(?:\(|¶?$)")
    entries = (node for node in walk(page.content.blocks) if isinstance(node, Entry))
    return next((plain_text(e.blocks) for e in entries if named.search(own_text(e))), "(missing)")


def _recipes(folder: Path) -> Iterator[Case]:
    for row in _rows(folder / "pages.jsonl.gz"):
        question, page = f"{row['title']} recipe", (_page(row),)
        for kind in ("ingredients", "steps"):
            lines = list(filter(None, map(_letters, row[kind])))
            checks = partial(_has_all, lines), _starts_recipe
            yield Case((f"recipes: {kind}",), row["id"], question, page, *checks, size=3000)


def _letters(text: str) -> str:
    return re.sub(r"\d+", "", _squeeze(text))


def _has_all(lines: list[str], text: str) -> bool:
    letters = _letters(text)
    return all(line in letters for line in lines)


def _starts_recipe(page: CutPage, index: int) -> bool:
    """A recipe is offered whole, for the sake of its first line."""
    return (recipe := _recipe_of(page)) is not None and index == recipe.ingredients.start


def _shops(folder: Path) -> Iterator[Case]:
    for row in _rows(folder / "pages.jsonl.gz"):
        page, holds = _page(row), partial(_has_price, row["prices"])
        question = " ".join([*page.content.metadata.title.split()[:5], "price"])
        yield Case(("prices",), row["host"], question, (page,), holds, partial(_in_piece, holds))


def _has_price(prices: list[str], text: str) -> bool:
    joined = re.sub(r"(?<=\d)[.,'\s](?=\d)", "", text)
    digits = (re.sub(r"\.0+$|\.", "", price) for price in prices)
    return any(re.search(rf"(?<!\d){price}0{{0,2}}(?!\d)", joined) for price in digits)
