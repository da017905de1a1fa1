"""Markup whose meaning is not all in its visible words, and how each piece must read."""

STYLE = """<style>.away { position: absolute; clip: rect(0 0 0 0); width: 1px; height: 1px;
overflow: hidden } .was { text-decoration: line-through } .pane + .pane { display: none }</style>"""

SIGNS = [
    ("<ul><li><span class=away>Not included:</span> Towels</ul>", "- Not included: Towels"),
    ("<ul><li><span class=away>Towels</span> Towels too</ul>", "- Towels too"),
    ("<p><a href=/x>Fares<span class=away> (opens a new tab)</span></a>", "Fares"),
    ("<div><h2 class=away>Skip this</h2><p>Fares</div>", "Fares"),
    (
        "<p>Only <span><span class=away>$19.99</span><b aria-hidden=true>$1999</b></span>",
        "Only $19.99",
    ),
    (
        "<ul><li><svg><title>No</title></svg> Pets<li><i title=Yes></i> Bikes</ul>",
        "- No Pets\n- Yes Bikes",
    ),
    ("<ul><li><i class='fa fa-check'></i> Bikes</ul>", "- Bikes"),
    (
        "<ul><li><i class='fa fa-check'></i> Bikes"
        "<li><svg><use href=#icon-cross /></svg> Pets</ul>",
        "- ✓ Bikes\n- ✗ Pets",
    ),
    (
        "<table><tr><td>Pets<td><i class=material-icons>close</i><tr><td>Bikes<td>"
        "<div><svg aria-label=Yes></svg></div></table>",
        "| Pets | ✗ |\n| Bikes | Yes |",
    ),
    (
        "<ul><li><input type=checkbox checked> Oars<li><input type=checkbox> Sail</ul>",
        "- [x] Oars\n- [ ] Sail",
    ),
    ("<ul><li><input type=checkbox> Flour<li><input type=checkbox> Salt</ul>", "- Flour\n- Salt"),
    ("<p>Now <span class=was>€95</span> €74", "Now ~~€95~~ €74"),
    ("<div style='text-decoration:red line-through'><p>€95</div><p>€74", "~~€95~~\n\n€74"),
    ("<p>2<sup>1</sup>&frasl;<sub>4</sub> cups, 10<sub>2</sub>", "2 1/4 cups, 10_2"),
    ("<p><sup>$</sup>19<sup>99</sup> for 10<sup>12</sup>", "$19.99 for 10^12"),
    ("<p>1<span class=frac>1/2</span> cups", "1 1/2 cups"),
    ("<ul><li><img src=n.svg alt='Sold out'> Oars</ul>", "- Sold out Oars"),
    ("<div><div class=away>Sold out:</div><div>Oars</div></div>", "Sold out: Oars"),
    ("<p><span role=checkbox aria-checked=true></span> Pets", "[x] Pets"),
    ("<p>12<sup class=footnote>4</sup> m", "12 (footnote 4) m"),
    ("<p><ruby>港<rp>(</rp><rt>みなと</rt><rp>)</rp></ruby>", "港(みなと)"),
]
TABS = [
    ("<div style='height:0;overflow:hidden;transition:height 1s'>Read more.</div>", "Read more."),
    ("<button class=accordion>Cats?</button><div hidden>Boxed.</div>", "Cats?\n\nBoxed."),
    (
        "<div><ul role=tablist><li role=tab>Linux<li role=tab>Mac</ul><div><div role=tabpanel>apt"
        "</div><div role=tabpanel hidden>brew</div></div></div>",
        "Linux\napt\n\nMac\nbrew",
    ),
    (
        "<div><button role=tab aria-controls=m>Mac</button><button role=tab aria-controls=l>Linux"
        "</button></div><div id=l class=pane>apt</div><div id=m class=pane>brew</div>",
        "Linux\napt\n\nMac\nbrew",
    ),
    (
        "<div><ul class=tabs><li><a href=#a>Linux</a><li><a href=#b>Mac</a></ul><div id=a>apt</div>"
        "<div id=b style=display:none>brew<p hidden>secret</div></div>",
        "Linux\napt\n\nMac\nbrew",
    ),
    (
        "<div><input type=radio checked><label>Linux</label><div class=sd-tab-content>apt</div>"
        "<input type=radio><label>Mac</label><div class=sd-tab-content hidden>brew</div></div>",
        "Linux\napt\n\nMac\nbrew",
    ),
    (
        "<button aria-expanded=false aria-controls=q>Dogs?</button><div id=q hidden>On deck.</div>",
        "Dogs?\nOn deck.",
    ),
    (
        "<h3><button aria-expanded=false aria-controls=q>Dogs?</button></h3>"
        "<div id=q hidden>Yes.</div>",
        "### Dogs?\n\nYes.",
    ),
    (
        "<button aria-haspopup=dialog aria-controls=d aria-expanded=false>Join</button>"
        "<div id=d hidden>secret</div>",
        "Join",
    ),
]
_KATEX_STACK = (
    "<span class='vlist-t {}'><span class=vlist-r><span class=vlist>{}</span></span></span>"
)
FORMULAS = [
    ("<span data-math='d = vt'><span class=katex><span>dvt</span></span></span>", "$d = vt$"),
    (
        "<span class=katex><span aria-hidden=true>x<span class=msupsub>"
        + _KATEX_STACK.format("", "<span>2</span>")
        + "</span>+<span class=mfrac>"
        + _KATEX_STACK.format("vlist-t2", "<span>b</span><span></span><span>a</span>")
        + "</span></span></span>",
        r"$x^{2}+\frac{a}{b}$",
    ),
    (
        "<mjx-container><mjx-msup><mjx-c class=mjx-c1D465></mjx-c><mjx-script>"
        "<mjx-c class=mjx-c32></mjx-c></mjx-script></mjx-msup></mjx-container>",
        "$x^{2}$",
    ),
    (
        "<mjx-container><svg><g data-mml-node=mfrac><path data-c=31 /><path data-c=1D465 /></g>"
        "</svg></mjx-container>",
        r"$\frac{1}{x}$",
    ),
    (
        "<mjx-container><svg><g data-mml-node=msubsup><path data-c=78 /><path data-c=32 />"
        "<path data-c=31 transform='translate(9,-2)' /></g></svg></mjx-container>",
        "$x_{1}^{2}$",
    ),
    ("<p>So <img src=f.png alt='x^{2}'> and <span data-latex=y></span>", "So $x^{2}$ and $y$"),
    ("<div class=math><p><img src=f.png alt='e^x'></p></div>", "$$e^x$$"),
]
MEANINGS = SIGNS + TABS + FORMULAS
