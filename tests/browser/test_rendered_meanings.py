"""A page reads the same from the browser as from its source."""

from browser_lookup.document.writer import write
from browser_lookup.extract import extract, parse, to_blocks
from tests.extract.meanings import MEANINGS, STYLE


def test_signs_tabs_and_formulas_survive_a_render(render):
    pieces = "<p>NEXT</p>".join(
        f"<div>{html}</div>".replace("=q", f"=q{number}")
        for number, (html, _) in enumerate(MEANINGS)
        if "fa-check'></i> Bikes</ul>"
        not in html  # another piece's cross gives that tick a meaning
    )
    rendered = render(STYLE + pieces).html
    assert write(to_blocks(rendered)) == write(to_blocks(STYLE + pieces))


def test_the_browser_alone_decides_what_is_shown(render):
    html = render(
        "<style>.hidden { display: block } .odd { display: none }</style><p class=hidden>Shown.</p>"
        "<div class=odd><p>secret</p></div><p style='opacity:0;position:absolute'>secret</p>"
        "<p><input type=checkbox id=a> Paid</p><script>a.checked = true</script>"
    ).html
    content = extract(parse(html), "http://example.org/", rendered=True)
    assert write(content.blocks + content.margins) == "Shown.\n\n[x] Paid"
    assert "secret" not in parse(html).css_first("body").text()
