from unittest.mock import AsyncMock, Mock
from urllib.parse import quote_plus

import anyio
import pytest
from hypothesis import given
from hypothesis import strategies as st

from browser_lookup.browser.tabs.changes import Seen
from browser_lookup.browser.tabs.finding import matching
from browser_lookup.browser.tabs.guards import GatedGuard, UsersGuard
from browser_lookup.browser.tabs.keys import key_chord
from browser_lookup.browser.tabs.passwords import MASK, Passwords
from browser_lookup.browser.tabs.reports import Events, Scope, SnapshotLine, TabReport, TabSummary
from browser_lookup.browser.tabs.targets import ref_in
from browser_lookup.errors import BadInput
from browser_lookup.text.budget import Budget
from browser_lookup.tools.replies.snapshots import describe, fitting
from browser_lookup.tools.replies.tabs import action_reply, snapshot_reply

texts = st.text(min_size=1, max_size=80).filter(str.strip)
pages = st.lists(st.builds(SnapshotLine, st.just("text"), texts), max_size=40)


@pytest.mark.parametrize(
    ("written", "chord"),
    [
        (" return ", "Enter"),
        ("page down", "PageDown"),
        ("Down Arrow", "ArrowDown"),
        ("ctrl + A", "ControlOrMeta+a"),
        ("shift+TAB", "Shift+Tab"),
        ("Control++", "ControlOrMeta++"),
        ("ctrl-shift-p", "ControlOrMeta+Shift+p"),
        (" ", "Space"),
        ("+", "+"),
        ("-", "-"),
    ],
)
def test_keys_as_models_write_them(written, chord):
    assert key_chord(written) == chord


@pytest.mark.parametrize("written", ["", "hello", "a+b", "Ctrl+V", "cmd+shift+v", "Shift+Insert"])
def test_words_and_pasting_are_refused(written):
    with pytest.raises(BadInput, match="browser_type"):
        key_chord(written)


@pytest.mark.parametrize(
    ("written", "ref"),
    [
        ("E12", "e12"),
        ("[e12]", "e12"),
        ("ref=e12", "e12"),
        ('e12 link "Go"', "e12"),
        ("12", ""),
        ("E3 2026 news", ""),
    ],
)
def test_a_reference_is_told_from_a_name(written, ref):
    assert ref_in(written) == ref


@given(st.text(min_size=4).filter(lambda text: not set(text) & set("<>*~")))
def test_a_password_is_hidden_as_typed_and_in_a_url(password):
    passwords = Passwords()
    passwords.add(password)
    assert passwords.hide(f"<{password}><{quote_plus(password)}>") == f"<{MASK}><{MASK}>"


@given(pages, pages)
def test_every_new_line_is_reported_once(before, after):
    seen = Seen()
    seen.update(before)
    changed, gone = seen.update(after)
    assert set(after) - set(before) <= set(changed)
    assert set(before) - set(after) <= set(gone)
    assert seen.update(after) == ([], [])


@given(pages.filter(bool), st.data())
def test_a_line_is_found_by_its_own_words(lines, data):
    line = data.draw(st.sampled_from(lines))
    assert line in matching(lines, line.name)


def test_words_are_found_across_a_link_and_without_accents():
    lines = [
        SnapshotLine("text", "Sail to"),
        SnapshotLine("link", "Málaga", "e1"),
        SnapshotLine("text", "on Friday"),
    ]
    assert matching(lines, "to malaga on") == tuple(lines)


@given(pages, st.integers(300, 2000))
def test_replies_keep_to_the_budget_and_paging_loses_nothing(lines, limit):
    budget = Budget(limit, in_bytes=True)
    report = TabReport(
        TabSummary("t1", "Title", "https://a.org/"), Scope.PAGE, tuple(lines), Events()
    )
    assert budget.fits(action_reply(report, budget).text)
    assert budget.fits(snapshot_reply(report, "", 0, budget).text)
    parts, offset = [], 0
    while offset < len(lines):
        text, shown = fitting(lines[offset:], budget)
        parts.append(text)
        offset += shown
    assert "\n".join(parts) == "\n".join(map(describe, lines))


@pytest.mark.parametrize("kind", [GatedGuard, UsersGuard])
def test_a_tab_that_closes_during_a_move_is_not_waited_for(kind):
    async def close_during_a_move():
        guard = kind(Mock(judge=AsyncMock(), check=AsyncMock()))
        assert await guard.allows_move("https://example.org/slow")
        assert guard.moving_to
        guard.release()
        assert not guard.moving_to
        assert guard.arrived.is_set()

    anyio.run(close_during_a_move)
