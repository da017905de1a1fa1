from datetime import UTC, datetime
from zoneinfo import ZoneInfo

from hypothesis import given
from hypothesis import strategies as st

from browser_lookup.document.imitation import clean, one_line
from browser_lookup.text.budget import Budget
from browser_lookup.text.stamps import stamp
from browser_lookup.tools.replies.layout import compose

budgets = st.builds(Budget, st.integers(0, 120), st.booleans())


@given(st.text(), budgets)
def test_a_cut_is_the_longest_start_that_fits(text, budget):
    start = budget.cut(text)
    assert text.startswith(start)
    assert budget.fits(start)
    assert start == text or not budget.fits(text[: len(start) + 1])


@given(st.text(max_size=200), budgets)
def test_a_reply_fits_and_keeps_its_last_line(content, budget):
    text = compose(["Title"], content, "More at offset=5", budget)
    assert budget.fits(text)
    assert budget.limit < 30 or text.endswith("\n\n[More at offset=5]")


@given(st.text(st.characters()))
def test_clean_text_is_valid_and_inert(text):
    assert b"\x1b" not in clean(text).encode()
    assert len(one_line(text, 20).splitlines()) <= 1


def test_a_stamp_has_its_offset():
    moment = datetime(2026, 12, 31, 13, 5, 59, tzinfo=UTC)
    assert stamp(moment, ZoneInfo("Europe/Berlin")) == "2026-12-31 14:05 +01:00"
