import pytest

from tests.extract.meanings import MEANINGS, STYLE
from tests.extract.pages import markdown


@pytest.mark.parametrize(("html", "expected"), MEANINGS)
def test_what_a_page_shows_without_words_is_said(html, expected):
    assert markdown(STYLE + html) == expected
