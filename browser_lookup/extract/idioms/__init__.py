"""Restate the many ways in which sites mark up one thing, in the one way that later steps know."""

from browser_lookup.extract.idioms.comments import restate_comments
from browser_lookup.extract.idioms.entries import restate_entries
from browser_lookup.extract.idioms.index import Index
from browser_lookup.extract.idioms.notes import (
    drop_permalinks,
    restate_admonitions,
    restate_footnotes,
)
from browser_lookup.extract.idioms.roles import restate_roles
from browser_lookup.extract.idioms.signs import restate_signs
from browser_lookup.extract.idioms.tables import restate_tables
from browser_lookup.extract.idioms.tabs import restate_tabs
from browser_lookup.extract.visible import Visible


def restate(tree: Visible) -> None:
    index = Index(tree)
    restate_tabs(index)
    restate_signs(index)
    restate_footnotes(index)
    drop_permalinks(index)
    restate_admonitions(index)
    restate_entries(index)
    restate_comments(index)
    restate_tables(index)
    restate_roles(index)
