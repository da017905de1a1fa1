import threading

import pytest
from playwright.sync_api import expect

from browser_lookup.ask.citations import numbered
from browser_lookup.ask.claims import claims
from browser_lookup.ask.prose import parse_prose
from browser_lookup.document.blocks import Row, Section, Table, paragraph
from browser_lookup.document.inline import Text
from browser_lookup.research.evidence import Source
from tests.ask.world import ANSWER, CITATION_STYLES, FARE, FARES, QUESTION, chunk, stream
from tests.harness.web import article, prose

expect.set_options(timeout=30_000)


def ask(page, client):
    page.goto(str(client.base_url))
    page.get_by_label("Question").fill(QUESTION)
    page.keyboard.press("Enter")


def test_the_answer_streams_and_a_citation_opens_by_keyboard(page, client, world):
    searched, begun = threading.Event(), threading.Event()
    results = world.web.routes["127.0.0.1/search"]
    addresses, complaints = [], []
    page.on("request", lambda request: addresses.append(request.url))
    page.on("console", lambda message: complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(error))

    def slowly():
        yield chunk(content="It costs")
        begun.wait(30)
        yield chunk("stop", content=" **48 crowns** [1], or 99 [9].\n\n- by day\n- by night")

    def search(request):
        if "Skarvik" in request.params["q"]:
            searched.wait(30)
        return results

    world.replies = [stream(slowly())]
    world.web.routes["127.0.0.1/search"] = search
    ask(page, client)
    expect(page.get_by_role("status")).to_have_text("Searching")
    searched.set()
    answer = page.get_by_label("Answer")
    expect(answer).to_have_text("It costs")
    expect(page.locator("#sources li")).to_have_count(2)
    begun.set()

    expect(page.get_by_label("Timings")).to_contain_text("Research")
    expect(answer.locator("strong")).to_have_text("48 crowns")
    expect(answer.get_by_role("listitem")).to_have_count(2)
    expect(page.get_by_label("Warnings")).to_contain_text("cites [9]")
    expect(page.get_by_label("Warnings")).to_contain_text("number 99")

    mark = answer.get_by_role("button")  # the invented citation is none
    for _ in ("depth", "freshness", "ask", "mark"):
        page.keyboard.press("Tab")
    expect(mark).to_be_focused()
    page.keyboard.press("Enter")
    expect(answer.locator("blockquote")).to_contain_text(FARE)
    assert answer.get_by_role("link").get_attribute("href").startswith(f"{FARES}#:~:text=")
    page.keyboard.press("Escape")
    expect(answer.locator("blockquote")).to_have_count(0)
    expect(mark).to_be_focused()
    assert all(address.startswith(str(client.base_url)) for address in addresses)
    assert complaints == []


def test_page_and_model_text_stays_text_and_fits_a_phone(page, client, world):
    markup = "<img src=x onerror=alert(1)>"
    escaped = markup.replace("<", "&lt;")
    world.publish((FARES, f"Fares {escaped}", f"{FARE} {escaped} {'w' * 200}"))
    world.replies = [
        f"{markup} ![a](/x) [b](javascript:alert(1)) {'w' * 200} [1]\n```\n{'w' * 200}\n```\n"
        f"| {'w' * 90} | b |\n|-|-|\n| 1 | 2 |"
    ]
    page.set_viewport_size({"width": 320, "height": 640})
    ask(page, client)
    expect(page.get_by_label("Timings")).to_be_visible()
    page.get_by_label("Answer").get_by_role("button").click()
    expect(page.locator("#answer > p")).to_contain_text(f"{markup} ![a](/x) [b](javascript:")
    expect(page.locator(".citation .title")).to_contain_text(markup)
    expect(page.locator("img, a:not([href^='https://ferries.'])")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_the_page_draws_the_citations_that_the_checker_reads(page, client, world):
    text = "\n".join(f"It sails {style}." for style in CITATION_STYLES)
    world.replies = [stream([chunk("stop", content=text)])]
    ask(page, client)
    cited = [str(number) for claim in claims(parse_prose(text)) for number in claim.cited]
    expect(page.locator("#answer .mark")).to_have_text(cited)


def test_light_and_dark(page, client):
    page.goto(str(client.base_url))
    for scheme, colour in (("light", "rgb(250, 249, 246)"), ("dark", "rgb(23, 25, 24)")):
        page.emulate_media(color_scheme=scheme)
        expect(page.locator("body")).to_have_css("background-color", colour)


def test_without_a_model_the_passages_are_shown(page, client, world):
    world.models = []
    ask(page, client)
    expect(page.get_by_label("Warnings")).to_contain_text("this is the evidence")
    expect(page.get_by_text(FARE)).to_be_visible()


def test_a_failure_is_shown_and_an_answer_can_be_stopped(page, client, world):
    results = world.web.routes["127.0.0.1/search"]
    world.publish()
    ask(page, client)
    expect(page.get_by_role("alert")).to_be_visible()

    world.web.routes["127.0.0.1/search"] = results
    done = threading.Event()

    def unfinished():
        yield chunk(content="It costs")
        done.wait(30)

    world.replies = [stream(unfinished())]
    page.get_by_label("Question").fill("How long is the ferry crossing to Skarvik?")
    page.get_by_role("button", name="Ask").click()
    expect(page.get_by_label("Answer")).to_have_text("It costs")
    expect(page.get_by_role("alert")).to_be_hidden()
    page.get_by_role("button", name="Stop").click()
    expect(page.get_by_role("status")).to_contain_text("unchecked")
    done.set()


def test_the_page_asks_for_the_token(page, serve):
    page.goto(str(serve(LOOKUP_WEB_TOKEN="sesame").base_url))
    for token, shown in (("wrong", "That is not the token."), ("sesame", "small")):
        page.get_by_label("access token").fill(token)
        page.keyboard.press("Enter")
        expect(page.get_by_text(shown, exact=True)).to_be_visible()
    page.keyboard.type(f"{QUESTION}\n")
    expect(page.get_by_label("Answer")).to_contain_text(ANSWER[:20])


@pytest.mark.parametrize(
    ("html", "block"),
    [
        (
            "However,<sup>[3]</sup> the <b>well-known</b> R&amp;D fee rose.<sup>[4]</sup> It is 4.",
            Section(
                Text("Prices"), 2, (paragraph("However, the well-known R&D fee rose. It is 4."),)
            ),
        ),
        (
            "<table><tr><td>Adult return<td>48</table>",
            Table((Row((Text("Adult return"), Text("48"))),)),
        ),
        (
            "運賃は、大人四十八クローネです。",
            paragraph("運賃は、大人四十八クローネです。"),
        ),
    ],
)
def test_a_passage_link_scrolls_to_the_passage(page, web, html, block):
    filler = prose(paragraphs=60)
    content = f"<h2>Prices</h2><p>However</p>{filler}<div id=passage>{html}</div>{filler}"
    web.routes["127.0.0.1/fares"] = article("Fares", content)
    [source] = numbered([Source(f"{web.local_url}/fares#top", "Fares", (block,))])
    page.goto(source.passages[0].link)
    expect(page.locator("#passage")).to_be_in_viewport()
