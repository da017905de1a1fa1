from browser_lookup.document.blocks import Row, Table
from browser_lookup.document.inline import Text
from browser_lookup.document.paging import part_from
from browser_lookup.document.positions import Positions
from browser_lookup.text.budget import Budget


def test_paging_ends_when_not_even_the_last_character_fits():
    positions = Positions((Table((Row((*[Text()] * 30, Text("x"))),)),))
    part = part_from(positions, positions.length - 1, Budget(20))
    assert part.markdown.endswith("| x |")
    assert part.end > positions.length
