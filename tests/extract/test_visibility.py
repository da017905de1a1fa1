import pytest

from tests.extract.pages import all_text, article, main_text, paragraphs

CSS = """<link rel=stylesheet href=site.css><style>
/* { */ .gone, #away { color: red; display: none }
@media print { .screen { display: none } }
.wide { display: none } @media (min-width: 40em) { .wide { display: block } }
.shop .sold, .x:focus-within { display: none } .gone.back { display: flex }
@media screen and (min-width:768px) { .narrow { display: none } }
.flat { max-height: 0; overflow: hidden } [data-state="shut"] { DISPLAY: none }
:is(.x, .plain, .y) b { display: none }
.fade { opacity: 0 } .firm { display: none !important }</style>"""


def read(markup):
    return all_text(article(paragraphs("A", 4) + markup + paragraphs("B", 4), CSS))


@pytest.mark.parametrize(
    "markup",
    [
        "<p hidden>secret</p>",
        "<div STYLE='color:red; DISPLAY : None'><p><a href=/x>secret</a></p></div>",
        "<p style='visibility:hidden'>secret</p>",
        "<p style='font-size:0'>secret</p>",
        "<p style='opacity: 0.0'><b>secret</b></p>",
        "<p style='position:absolute;left:-9999px'>secret</p>",
        "<div class=shop><div><p class=sold>secret</p></div></div>",
        "<p class=narrow>secret</p>",
        "<p class=flat>secret</p>",
        "<p class=plain><b>secret</b></p>",
        "<p data-state=shut>secret</p>",
        "<p popover>secret</p>",
        "<p class=firm style='display:block'>secret</p>",
        "<p class='note sr-only'>secret</p>",
        "<p class=hidden>secret</p>",
        "<p class=gone>secret</p>",
        "<p id=away>secret</p>",
        "<div hidden><h1>secret</h1></div>",
        "<p hidden><math alttext=secret></math></p>",
        "<template><p>secret</p></template>",
        "<dialog>secret</dialog>",
        "<noscript>secret</noscript>",
        "<script>secret</script><!-- secret --><svg><title>secret</title></svg>",
        "<table><tr><th>a<th>b<tr><td>c<td>d<tr hidden><td>secret<td>e</table>",
    ],
)
def test_hidden_text_appears_nowhere(markup):
    text = read(markup + "<p>Shown.</p>")
    assert "secret" not in text
    assert "Shown." in text


@pytest.mark.parametrize(
    "markup",
    [
        "<p><span hidden>x</span>wanted</p>",
        "<p class=screen>wanted</p>",
        "<p aria-hidden=true>wanted</p>",
        "<p class=hidden style='display:block'>wanted</p>",
        "<p class=sold>wanted</p>",
        "<p class=fade>wanted</p>",
        "<p class=plain>wanted</p>",
        "<p class='gone back'>wanted</p>",
        "<p class=wide>wanted</p>",
        "<p class='hidden md:block'>wanted</p>",
        "<p style='opacity:0.9;font-size:0.8em;background-color:transparent'>wanted</p>",
        "<p style='opacity:0;transform:translateY(9px)'>wanted</p>",
        "<details><summary>More</summary><p>wanted</p></details>",
        "<div role=tabpanel hidden><p>wanted</p></div>",
        "<div class=accordion-body style='display:none'><p>wanted</p></div>",
        "<div hidden=until-found><p>wanted</p></div>",
        "<div hidden id='S:1'><p>wanted</p></div>",
        "<p><span class=sr-only>wanted</span><span aria-hidden=true>wanted</span></p>",
        "<div><template shadowrootmode=open><p>wanted</p></template></div>",
    ],
)
def test_text_that_a_reader_can_see_or_unfold_stays_once(markup):
    assert read(markup).count("wanted") == 1


@pytest.mark.parametrize(
    "page",
    [
        "<body style='display:none'>{}</body>",
        "<div aria-hidden=true>{}</div><div role=dialog>Cookies?</div>",
        "<div id=app></div><noscript>{}</noscript>",
        "<header><div class=hidden>Menu</header><h1>Title</h1>{}",
    ],
)
def test_a_page_is_not_lost_to_a_wrapper(page):
    assert main_text(page.format(paragraphs("Part", 8))).count("Part") == 8


def test_what_a_browser_showed_is_not_judged_again():
    html = article(
        paragraphs("A", 4) + "<p class=hidden>Gate code 4711.</p>", "<script src=a></script>"
    )
    assert "4711" not in all_text(html)
    assert "4711" in all_text(html, rendered=True)


@pytest.mark.parametrize("others", [0, 100], ids=["short sheet", "long sheet"])
@pytest.mark.parametrize(
    "rule", ["#Shop span", ".md\\:gone", ".w-\\[0\\]", "span:not(.absent)", "#Shop > *"]
)
def test_a_rule_hides_among_any_number_that_are_for_other_pages(rule, others):
    sheet = "".join(f".other{n} p {{ display: none }}" for n in range(others))
    text = all_text(
        f"<style>{sheet} {rule} {{ display : none }}</style>"
        "<p id=Shop>wanted <span class='md:gone w-[0]'>secret</span></p>"
    )
    assert text == "wanted"


def test_a_class_hides_nothing_on_a_page_whose_styles_are_all_known():
    assert "4711" in all_text("<style>p { color: red }</style><p class=hidden>Gate code 4711.</p>")
