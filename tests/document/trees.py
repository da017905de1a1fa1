"""Random documents in which every text is unique, so that it can be looked for in a reply."""

from itertools import count

from browser_lookup.document.blocks import (
    Code,
    Comment,
    Entry,
    Item,
    ItemList,
    Note,
    Panel,
    Quotation,
    Row,
    Section,
    Table,
    Verbatim,
    paragraph,
)
from browser_lookup.document.inline import Text
from browser_lookup.document.nesting import nest_sections

WORDS = ("ferry", "fare", "winter", "harbour", "ticket", "night", "요금", "the", "is", "of")


def random_blocks(dice):
    serial = count()

    def words(most=6):
        return " ".join([f"w{next(serial)}w", *dice.choices(WORDS, k=dice.randint(0, most))])

    def row(**options):
        return Row((Text(words(2)), Text(words())), **options)

    def block(depth):
        def inner():
            return tuple(block(depth + 1) for _ in range(dice.randint(1, 3)))

        leaves = [
            lambda: paragraph(words() + dice.choice(".:")),
            lambda: paragraph(
                ". ".join(words(12).replace("w", "W", 1) for _ in range(dice.randint(1, 9)))
            ),
            lambda: dice.choice([Code, Verbatim])(
                "\n".join(" " * dice.randint(0, 3) + words() for _ in range(dice.randint(1, 30)))
            ),
        ]
        holders = [
            lambda: ItemList(tuple(Item(inner()) for _ in range(dice.randint(1, 4)))),
            lambda: Table(
                tuple(row(is_group=dice.random() < 0.2) for _ in range(dice.randint(1, 12))),
                (row(), row())[: dice.randint(0, 2)],
                Text(words()),
            ),
            lambda: Entry((Text(words(2)), Text(words(2))), inner()),
            lambda: dice.choice([Panel, Note, Comment])(Text(words(2)), inner()),
            lambda: Quotation(inner()),
        ]
        return dice.choice(leaves + holders * (depth < 2))()

    return nest_sections(
        Section(Text(words(3)), dice.randint(2, 4)) if dice.random() < 0.3 else block(0)
        for _ in range(dice.randint(1, 10))
    )
