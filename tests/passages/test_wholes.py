"""Whatever the page, the query and the budget, nothing is quoted without what governs it."""

import re
from random import Random

import pytest

from browser_lookup.document.blocks import (
    Item,
    ItemList,
    Paragraph,
    Row,
    Table,
    children,
    own_text,
    plain_text,
)
from browser_lookup.document.content import Content
from browser_lookup.passages.excerpt import excerpt
from browser_lookup.text.budget import Budget
from tests.document.trees import WORDS, random_blocks


def marks(text):
    return re.findall(r"w\d+w", text.lower())


def governed(nodes, over=frozenset()):
    """Each text's mark, with the marks that must be wherever it is."""
    group, before = [], None
    for node in nodes:
        own, needs = marks(own_text(node)), set(over)
        if isinstance(node, Row):
            group = own if node.is_group else group
            needs.update(group)
        if isinstance(node, ItemList | Table) and isinstance(before, Paragraph):
            needs.update(marks(own_text(before))[-1:])
        yield from ((mark, needs) for mark in own)
        opening = marks(plain_text(children(node)))[:1] if isinstance(node, Item) else []
        yield from governed(children(node), needs.union(own, opening))
        before = node


@pytest.mark.parametrize("seed", range(60))
def test_what_is_quoted_comes_with_what_governs_it(seed):
    dice = Random(seed)
    blocks = random_blocks(dice)
    needs = dict(governed(blocks))
    for _ in range(5):
        query = " ".join([dice.choice(list(needs)), *dice.sample(WORDS, dice.randint(0, 2))])
        budget = Budget(dice.randint(0, 2500), dice.random() < 0.5)
        text = excerpt(Content(blocks), query, budget)
        shown = set(marks(text))
        assert budget.fits(text)
        assert all(needs[mark] <= shown for mark in shown), (query, text)
    assert marks(excerpt(Content(blocks), dice.choice(list(needs)), Budget(20_000)))
