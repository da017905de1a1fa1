import pytest

from tests.extract.pages import (
    article,
    main_text,
    paragraphs,
    sentences,
    site,
)


def amid_text(html):
    return main_text(article(paragraphs("A", 4) + html + paragraphs("B", 4)))


def thread(*bodies):
    posts = "".join(
        f"<div class=post><div class='post-body js-selectToQuote'>{body}</div></div>"
        for body in bodies
    )
    return main_text(site(f"<h1>When to dredge?</h1><div class=thread>{posts}</div>"))


def test_a_paragraph_sent_once_for_each_screen_size_is_read_once():
    twins = (f"<div class={size}>{paragraphs('Twin', 1)}</div>" for size in ("wide", "narrow"))
    assert amid_text("".join(twins)).count(sentences("Twin0")) == 1


@pytest.mark.parametrize(
    "form",
    [
        "<h2>Spring</h2><p>{0}</p><h2>Autumn</h2><p>{0}</p>",
        "<p>{0}</p>" + paragraphs("Between", 1) + "<div><p>{0}</p></div>",
        "<p>{0}</p><pre>{0}</pre>",
        "<ul><li>{0}</ul><ol><li>{0}</ol>",
        "<p>{0}</p><h2>{0}</h2>",
    ],
    ids=["one template", "far apart", "code", "lists", "heading"],
)
def test_text_that_is_said_twice_on_purpose_stays(form):
    note = "Boats over twelve metres must wait for the tide, and call the pilot."
    assert amid_text(form.format(note)).count(note) == 2


@pytest.mark.parametrize("stray", ["", "&#1;", "\ufffe"])
def test_a_long_quotation_of_an_earlier_post_is_cut_to_its_opening(stray):
    post = f"<p>Ask <b>them</b> {stray}{sentences('First')}</p>" + paragraphs("More", 2)
    text = thread(post, f"<blockquote>{post}</blockquote>{paragraphs('Reply', 2)}")
    opening = " ".join(sentences("First").split()[:3])
    (quotation,) = (line for line in text.splitlines() if line.startswith(">"))
    assert f"**them** {opening}" in quotation
    assert quotation.endswith(" […]")
    for mark in ("First", "More0", "More1", "Reply0", "Reply1"):
        assert text.count(sentences(mark)) == 1


@pytest.mark.parametrize("quoted", [sentences("Short", 1), sentences("Elsewhere", 5)])
def test_a_short_quotation_and_one_from_another_page_stay_whole(quoted):
    post = f"<p>{sentences('Short', 1)}</p>" + paragraphs("More", 2)
    text = thread(post, f"<blockquote><p>{quoted}</p></blockquote>{paragraphs('Reply', 2)}")
    assert f"> {quoted}" in text.splitlines()


def test_two_options_of_a_manual_may_have_the_same_long_description():
    same = paragraphs("Same", 7)
    entries = f"<dl><dt>--ebb<dd>{same}<dt>--flood<dd>{same}</dl>"
    assert main_text(article(paragraphs("A", 80) + entries)).count("Same3") == 2
