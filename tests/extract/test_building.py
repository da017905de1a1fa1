import re
from html import escape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from browser_lookup.extract import parse
from tests.extract.pages import markdown

seeded = settings(derandomize=True, max_examples=150, deadline=None, database=None)


TEXT = [
    ("<h2>Tides <a href=#toc>top</a></h2>" * 3, "\n\n".join(["## Tides"] * 3)),
    ("<h2>Using <a href=#oars>oars</a></h2>", "## Using oars"),
    ("<h2>Tides <a href='#t'>¶</a></h2><p>High\n   water</p>", "## Tides\n\nHigh water"),
    ("<h3><b>Bold</b><br>heading</h3>", "### Bold heading"),
    ("<p>snake_case and 2 * 3 [sic]</p>", "snake_case and 2 * 3 [sic]"),
    ("<p># no heading</p><p>``` no fence</p>", "\\# no heading\n\n\\``` no fence"),
    ("<p>a<b> bold </b>b<i></i><b> </b></p>", "a **bold** b"),
    ("<b>one</b><b> run</b>", "**one run**"),
    ("<b><div>one</div><div>two</div></b>", "**one**\n\n**two**"),
    ("<p><b>I</b>f so</p>", "If so"),
    ("one<br>two<br><br>three", "one\ntwo\n\nthree"),
    ("<p>was <del>$9</del> $5</p>", "was ~~$9~~ $5"),
    ("10<sup>6</sup> H<sub>2</sub>O 1<sup>st</sup> e<sup>a+b</sup>", "10^6 H2O 1st e^(a+b)"),
    ("A fact.<sup><a href='#note-1'>[1]</a></sup> More.", "A fact. More."),
    ("<span class=k>Price</span><span class=v>$5</span>", "Price $5"),
    ("<span>20</span><span>24</span> hy&shy;phen<wbr>ate", "2024 hyphenate"),
    ("<a href=a>Home</a><a href=b>About</a>", "Home About"),
    ("<blockquote><p>one</p><p>two</p></blockquote>after", "> one\n>\n> two\n\nafter"),
    ("<dl><dt>Mass<dd>5 kg<dt>Size<dd>2 m</dl>", "Mass\n5 kg\n\nSize\n2 m"),
    ("<p>Hi <img alt='👋' src=w.png><img alt='A harbour' src=h.png></p>", "Hi 👋"),
    ("<code>a</code> <code>b`c</code>", "`a` `` b`c ``"),
    ("<p>Run <code>make\nall</code></p>", "Run `make all`"),
]
LISTS = [
    ("<ul><li>a<ul><li>b<li>c</ul><li>d</ul>", "- a\n  - b\n  - c\n- d"),
    ("<ol start=9><li><p>a</p><li>b<ol><li>c</ol></ol>", "9. a\n10. b\n    1. c"),
    ("<ol reversed><li>a<li>b</ol>", "2. a\n1. b"),
    ("<ol><li>a<li value=7>b<li>c</ol>", "1. a\n7. b\n8. c"),
    ("<ul><li><li>a<li> </ul><b>after</b>", "- a\n\n**after**"),
    (
        "<ol><li>Run:<pre>a\n  b</pre><li>Done</ol>",
        "1. Run:\n\n   ```\n   a\n     b\n   ```\n2. Done",
    ),
    ("<ul><li><h3>Tile</h3><p>$5</p></li></ul>", "### Tile\n\n$5"),
]
CODE = [
    (
        "<div class=fragment><div class=line>if (a)</div>\n<div class=line>  <b>b</b>();</div>\n"
        "<div class=ttc>What b does</div></div>",
        "```\nif (a)\n  b();\n```",
    ),
    ("<div class=fragment><p>A slide's second point</div>", "A slide's second point"),
    ("<blockquote><pre>a\n b</pre></blockquote>", "```\na\n b\n```"),
    ("<code>os.</code><code>path</code>, <code>$</code><code>ls</code>", "`os.path`, `$` `ls`"),
    (
        "<pre><code class='language-python'>if a &lt; b:\n    <b>go</b>()\n</code></pre>",
        "```python\nif a < b:\n    go()\n```",
    ),
    (
        "<div class='highlight-c++'><div class=highlight><pre>\n  x;\n\n\n\ty;</pre></div></div>",
        "```c++\n  x;\n\n\n\ty;\n```",
    ),
    ("<pre data-language=sh><div>a</div><div>  b</div></pre>", "```sh\na\n  b\n```"),
    ("<pre><span class=line>a<br></span><span class=line> b<br></span></pre>", "```\na\n b\n```"),
    ("<pre><button>Copy</button><span class=lineno>1 </span>a</pre>", "```\na\n```"),
    ("<pre>```\nx\n```</pre>", "````\n```\nx\n```\n````"),
    (
        "<table><tr><td class=linenos><pre>1\n2</pre><td><pre>a\n b</pre></table>",
        "```\na\n b\n```",
    ),
    (
        "<table class=highlight><tr><td class=blob-num>1<td>a</tr>\n<tr><td class=blob-num>2"
        "<td>  b</table>",
        "```\na\n  b\n```",
    ),
    ("<div><code>a<br>&nbsp;&nbsp;b</code></div>", "```\na\n  b\n```"),
]
TABLES = [
    (
        "<table><tr><th>Type<br>Names<th>Use<tr><td>DOUBLE<br>DOUBLE PRECISION"
        "<td><p>Sums that<br>are large.<p>Rates<p>5</table>",
        "| Type Names | Use |\n| --- | --- |\n"
        "| DOUBLE; DOUBLE PRECISION | Sums that are large. Rates; 5 |",
    ),
    ("<table><tr><td><p>tz</p><td><p>a time zone</p><td></table>", "tz | a time zone"),
    (
        "<table><tr><td><h2>Functions</h2><tr><td>int<td>open ()<tr><td><td>Opens it.</table>",
        "## Functions\n\nint | open ()\n\nOpens it.",
    ),
    (
        "<table><tr><th>Skiff<th>Yawl<tr><td>5<td>9<tr><td><form>Buy</form><td></table>",
        "| Skiff | Yawl |\n| --- | --- |\n| 5 | 9 |\n| Buy |",
    ),
    (
        "<div class=warning><table><tr><td rowspan=2><img alt=[Warning] src=w.png><th>Warning"
        "<tr><td><p>Hot.</p></table></div>",
        "Warning: Hot.",
    ),
    (
        "<table><caption>Ports</caption><tr><th>Port<th>Range"
        "<tr><td>Brest<td><ul><li>7 m<li>spring</ul><tr><td>a|b<td><p>x</p><p>y</p></table>",
        "Ports\n\n| Port | Range |\n| --- | --- |\n| Brest | 7 m; spring |\n| a\\|b | x y |",
    ),
    (
        "<table><tr><th>A<th>B<th>C<tr><td rowspan=2>x<td colspan=2>y<tr><td>1<td>2</table>",
        "| A | B | C |\n| --- | --- | --- |\n| x | y |\n| x | 1 | 2 |",
    ),
    (
        "<table><tr><th>Plan<th><th>SSO<tr><td>Pro<td><td><img alt=Yes src=y.png></table>",
        "| Plan | SSO |\n| --- | --- |\n| Pro | Yes |",
    ),
    (
        "<table><tr><th>A<th>B<th>C<tr><td>1<td hidden>x<td>3</table>",
        "| A | B | C |\n| --- | --- | --- |\n| 1 | | 3 |",
    ),
    ("<table><tr><td><h1>Title</h1><td>Text<tr><td>a<td>b</table>", "# Title\n\nText\n\na | b"),
    ("<table><tr><td>only<tr><td>column</table>", "only\n\ncolumn"),
    (
        "<table><tr><td><table><tr><td>a<td>b<tr><td>c<td>d</table></table>",
        "| a | b |\n| c | d |",
    ),
]
ANNOTATED = (
    "<math><semantics><mi>x</mi><annotation encoding='application/x-tex'>x^2</annotation>"
    "</semantics></math>"
)
FORMULAS = [
    (f"So <span class=katex><span>{ANNOTATED}</span><span>x2</span></span>.", "So $x^2$."),
    (
        "<span class=mwe-math-element><span style='display:none'>"
        "<math alttext='{\\displaystyle a_1}'><mi>a</mi></math></span><img alt=a_1></span>",
        "$a_1$",
    ),
    (
        "<span class=MathJax_Preview>y</span><span class=MathJax>y</span>"
        "<script type='math/tex; mode=display'>y<1</script>",
        "$$y<1$$",
    ),
    (
        "<math><mfrac><mn>1</mn><msup><mi>x</mi><mn>2</mn></msup></mfrac></math>",
        "$\\frac{1}{x^{2}}$",
    ),
    ("<img class=latex alt='\\pi' src=pi.png>", "$\\pi$"),
]


@pytest.mark.parametrize(("html", "expected"), TEXT + LISTS + CODE + TABLES + FORMULAS)
def test_markup_becomes_lean_markdown(html, expected):
    assert markdown(html) == expected


@pytest.mark.parametrize(
    ("html", "expected"),
    [
        ("<a href='../a b'>x</a>", "[x](https://example.org/a%20b)"),
        ("<a href='//other.org/(a'>x]</a>", "[x\\]](https://other.org/%28a)"),
        ("<a href='https://a.org/'>https://a.org/</a>", "<https://a.org/>"),
        ("<a href='javascript:go()'>x</a> <a href='#top'>y</a> <a href='http://['>z</a>", "x y z"),
        (
            "<a href=c><div>Card</div><div>text</div></a>",
            "[Card](https://example.org/news/c)\n\ntext",
        ),
        ("<img alt=Map src=/m.png>", "![Map](https://example.org/m.png)"),
    ],
)
def test_link_targets_are_absolute_and_only_on_request(html, expected):
    assert markdown(html, links=True) == expected
    assert "](" not in markdown(html)


TAGS = [
    "p",
    "div",
    "b",
    "i",
    "a",
    "ul",
    "ol",
    "li",
    "table",
    "tr",
    "td",
    "th",
    "pre",
    "code",
    "h2",
    "blockquote",
    "dl",
    "dd",
    "br",
    "span",
    "sup",
    "q",
]


@seeded
@given(
    st.lists(
        st.sampled_from(["word", *(f"<{end}{t}>" for t in TAGS for end in ("", "/"))]), max_size=60
    )
)
def test_any_tag_soup_keeps_every_word_once_and_in_order(parts):
    html = "".join(f" w{n}w " if part == "word" else part for n, part in enumerate(parts))
    assert re.findall(r"w\d+w", markdown(html)) == re.findall(r"w\d+w", parse(html).text())


@seeded
@given(st.text(" \t\n`<>&*_#ab", max_size=40))
def test_code_comes_back_exactly(middle):
    code = f"a{middle}b"
    fence, *lines, closing = markdown(f"<pre>{escape(code)}</pre>").split("\n")
    assert "\n".join(lines) == code
    assert fence == closing
    assert fence not in code
