"""The text that a page states in its structured data: evidence of its content, and a fallback."""

from collections.abc import Iterator
from dataclasses import dataclass

from browser_lookup.document.blocks import (
    Blocks,
    Item,
    ItemList,
    Section,
    paragraph,
    plain_text,
)
from browser_lookup.document.inline import Text
from browser_lookup.extract.structured import Entity, kind_of, listed, value_of
from browser_lookup.extract.tree import letters_of

_MAX_LINES = 100
_MAX_LINE_CHARS = 3000
_MAX_BODY_CHARS = 100_000
_COMPARED_LETTERS = 30
_THIN_CHARS = 500


@dataclass(frozen=True, slots=True)
class Stated:
    ingredients: tuple[str, ...] = ()
    steps: tuple[str, ...] = ()
    body: str = ""
    """An article's text or a product's description."""

    def openings(self) -> set[str]:
        """By which to know a recipe's lines on the page."""
        return set(map(opening, self.ingredients + self.steps)) - {""}


def stated_by(subjects: list[Entity]) -> Stated:
    for subject in subjects:
        if kind_of(subject) == "recipe":
            ingredients = _lines(subject.get("recipeIngredient") or subject.get("ingredients"))
            steps = _lines(subject.get("recipeInstructions"))
            return Stated(tuple(ingredients)[:_MAX_LINES], tuple(steps)[:_MAX_LINES])
        key = "description" if kind_of(subject) in ("product", "jobposting") else "articleBody"
        is_for_sale = str(subject.get("isAccessibleForFree")).lower() == "false"
        if not is_for_sale and (body := value_of(subject, key, chars=_MAX_BODY_CHARS)):
            return Stated(body=body)
    return Stated()


def unshown(stated: Stated, blocks: Blocks, margins: Blocks) -> Blocks:
    """What the data states and the page does not show, as when a script was to fill it in."""
    if stated == Stated() or (stated.body and len(plain_text(blocks)) > _THIN_CHARS):
        return ()
    shown = letters_of(plain_text(blocks + margins))

    def is_missing(lines: tuple[str, ...]) -> bool:
        return 2 * sum(opening(line) not in shown for line in lines) > len(lines)

    sections = []
    if stated.body and is_missing((stated.body,)):
        sections.append(_section("Text", (paragraph(stated.body),)))
    for name, lines in (("Ingredients", stated.ingredients), ("Steps", stated.steps)):
        if is_missing(lines):
            numbered = enumerate(map(paragraph, lines), 1)
            items = (
                Item((line,), number if name == "Steps" else None) for number, line in numbered
            )
            sections.append(_section(name, (ItemList(tuple(items)),)))
    return tuple(sections)


def _section(name: str, blocks: Blocks) -> Section:
    return Section(Text(f"{name} (from the page's structured data)"), 2, blocks)


def opening(line: str) -> str:
    return letters_of(line[: 4 * _COMPARED_LETTERS])[:_COMPARED_LETTERS]


def _lines(value: object, depth: int = 0) -> Iterator[str]:
    for part in listed(value):
        if isinstance(part, dict) and "itemListElement" in part and not depth:
            yield from _lines(part["itemListElement"], 1)
        elif line := value_of(part, "text", chars=_MAX_LINE_CHARS) or value_of(
            part, chars=_MAX_LINE_CHARS
        ):
            yield line
