import threading

import pytest
from playwright.sync_api import expect

from browser_lookup.ask.citations import numbered
from browser_lookup.document.blocks import Row, Section, Table, paragraph
from browser_lookup.document.inline import Text
from browser_lookup.research.evidence import Source
from tests.ask.world import ANSWER, FARE, FARES, QUESTION, chunk, listed, stream
from tests.harness.web import article, prose

expect.set_options(timeout=30_000)


def ask(page, client=None, question=QUESTION):
    if client:
        page.goto(str(client.base_url))
    page.get_by_label("Question").fill(question)
    page.keyboard.press("Enter")


def converse(page, client, world, *messages):
    for turn, (question, replies) in enumerate(messages):
        world.replies = list(replies)
        ask(page, None if turn else client, question)
        expect(page.get_by_label("Timings").nth(turn)).to_contain_text("Total")


def held(text, release, rest=""):
    yield chunk(content=text)
    release.wait(30)
    yield chunk("stop", content=rest)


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
    expect(page.locator(".progress")).to_have_text("Searching")
    searched.set()
    answer = page.get_by_label("Answer")
    expect(answer).to_have_text("It costs")
    expect(page.get_by_label("Sources").locator("li")).to_have_count(2)
    begun.set()

    expect(page.get_by_label("Timings")).to_contain_text("Research")
    expect(answer.locator("strong")).to_have_text("48 crowns")
    expect(answer.get_by_role("listitem")).to_have_count(2)
    expect(page.get_by_label("Warnings")).to_contain_text("cites [9]")
    expect(page.get_by_label("Warnings")).to_contain_text("number 99")

    mark = answer.get_by_role("button")  # the invented citation is none
    expect(answer.locator("mark")).to_have_text("99")
    for _ in ("source 2", "source 1", "mark"):
        page.keyboard.press("Shift+Tab")
    expect(mark).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator("#card")).to_contain_text(FARE)
    page.keyboard.press("Tab")
    assert page.locator("a:focus").get_attribute("href").startswith(f"{FARES}#:~:text=")
    page.keyboard.press("Escape")
    expect(page.locator("#card")).to_be_hidden()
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
    expect(page.locator(".answer > p")).to_contain_text(f"{markup} ![a](/x) [b](javascript:")
    expect(page.locator("#card .title")).to_contain_text(markup)
    expect(page.get_by_label("Answer").locator("img, a")).to_have_count(0)
    assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_a_citation_opens_at_its_claim_and_stays_open_while_the_answer_streams(page, client, world):
    release = threading.Event()
    world.replies = [stream(held(f"{ANSWER} {'It is a long way. ' * 100}", release, "The end."))]
    page.set_viewport_size({"width": 360, "height": 640})
    ask(page, client)
    citation, card = page.get_by_role("button", name="Source 1"), page.locator("#card")
    citation.click()
    expect(card).to_contain_text(FARE)
    release.set()
    expect(page.get_by_label("Timings")).to_be_visible()
    expect(citation).to_have_attribute("aria-expanded", "true")
    expect(card).to_be_in_viewport(ratio=1)
    assert 0 < card.bounding_box()["y"] - citation.bounding_box()["y"] < 50


def test_a_conversation_is_kept_reopened_copied_and_deleted(page, client, world):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    follow_up = ("And for children?", ["SEARCH: Skarvik ferry children", "They pay 24 [1]."])
    converse(page, client, world, (QUESTION, [ANSWER]), follow_up)
    assert world.asked[-1]["messages"][1]["content"] == QUESTION
    page.reload()
    expect(page.locator(".question")).to_have_text([QUESTION, "And for children?"])
    expect(page.get_by_label("Answer")).to_contain_text(["48 crowns", "They pay 24"])

    page.get_by_role("link", name="New").click()
    expect(page.get_by_label("Answer")).to_have_count(0)
    page.get_by_role("link", name=QUESTION).click()
    page.get_by_role("button", name="Source 1").first.click()
    expect(page.locator("#card")).to_contain_text(FARE)
    page.get_by_role("button", name="Copy").click()
    expect(page.locator("#notice")).to_contain_text("Copied")
    copied = page.evaluate("navigator.clipboard.readText()").replace("\r", "")
    assert copied.startswith(
        f"## {QUESTION}\n\n{ANSWER}\n\n- \\[1\\] Skarvik ferry fares <{FARES}>"
    )
    assert "> The number 24 is not in" in copied

    page.get_by_role("button", name="Delete").click()
    assert page.evaluate("localStorage.length") == 0
    page.get_by_role("button", name="Undo").click()
    expect(page.get_by_role("link", name=QUESTION)).to_be_visible()


def test_what_cannot_be_read_is_left_alone_and_full_storage_is_reported(page, client, world):
    page.goto(str(client.base_url))
    stored = {"conversation:new": '{"format": 2}', "conversation:broken": "{"}
    page.evaluate("stored => Object.assign(localStorage, stored)", stored)
    page.goto(f"{client.base_url}/#new")
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    ask(page)
    expect(page.get_by_label("Answer")).to_contain_text("48 crowns")
    expect(page.locator("#notice")).to_contain_text("could not be saved")
    assert page.evaluate("({...localStorage})") == stored


def test_a_reload_keeps_an_unfinished_answer_as_such(page, client, world):
    world.replies = [stream(held("It costs", release := threading.Event()))]
    ask(page, client)
    expect(page.get_by_label("Answer")).to_have_text("It costs")
    page.reload()
    release.set()
    expect(page.get_by_label("Answer")).to_have_text("It costs")
    expect(page.get_by_role("alert").first).to_contain_text("unfinished")


def test_an_arabic_answer_runs_right_to_left_and_its_code_does_not(page, client, world):
    reply = "Python هي لغة برمجة `a = f(x);` [1].\n\n```\nprint(1);\n```\n\nIn English."
    converse(page, client, world, (QUESTION, [reply]))
    for selector, direction in (("p", "rtl"), ("code", "ltr"), ("pre", "ltr"), ("pre + p", "ltr")):
        expect(page.locator(f".answer {selector}").first).to_have_css("direction", direction)


def test_a_double_click_asks_once(page, client, world):
    page.goto(str(client.base_url))
    page.get_by_label("Question").fill(QUESTION)
    page.get_by_role("button", name="Ask").dblclick()
    expect(page.get_by_label("Timings")).to_contain_text("Total")
    assert len(world.asked) == 1


def test_a_long_question_is_neither_cut_nor_sent(page, client):
    ask(page, client, "😀" * 2010)
    expect(page.get_by_role("alert")).to_contain_text("Remove 10.")
    expect(page.get_by_label("Question")).to_have_value("😀" * 2010)
    expect(page.get_by_label("Answer")).to_have_count(0)


def test_the_header_follows_the_loaded_models_and_offers_a_choice(page, client, world):
    page.goto(str(client.base_url))
    model = page.get_by_label("Model")
    expect(model).to_have_value("small")
    world.models = [listed("a", 4096), listed("b", 4096)]
    page.evaluate("dispatchEvent(new Event('focus'))")
    expect(model).to_contain_text("Choose a model")
    ask(page)
    expect(model).to_be_focused()
    model.select_option("b")
    ask(page)
    expect(page.get_by_label("Timings")).to_contain_text("Modelb")
    world.models = [listed("c", 4096)]
    ask(page, question="Hello")
    expect(model).to_have_value("c")
    expect(page.get_by_label("Timings").last).to_contain_text("Modelc")


def test_a_host_in_a_browser_uses_mcp_only_if_its_origin_is_named(page, serve, web):
    web.routes["127.0.0.1/host"] = article("Host", "")
    page.goto(f"{web.local_url}/host")
    script = """url => fetch(url, {
        method: "POST",
        headers: {"Content-Type": "application/json",
            Accept: "application/json, text/event-stream"},
        body: JSON.stringify({jsonrpc: "2.0", id: 1, method: "initialize", params: {
            protocolVersion: "2025-06-18", capabilities: {},
            clientInfo: {name: "a", version: "1"}}}),
    }).then(reply => reply.headers.has("Mcp-Session-Id"), () => "refused")"""
    assert page.evaluate(script, f"{serve((web.local_url,)).base_url}/mcp") is True
    assert page.evaluate(script, f"{serve().base_url}/mcp") == "refused"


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


def test_a_failure_is_shown_and_an_answer_can_be_stopped(page, serve, world):
    client = serve(LOOKUP_CACHE_DB="off")
    results = world.web.routes["127.0.0.1/search"]
    world.publish()
    ask(page, client)
    expect(page.get_by_role("alert").first).to_contain_text("found nothing")

    world.web.routes["127.0.0.1/search"] = results
    world.replies = [stream(held("It costs", release := threading.Event()))]
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_label("Answer")).to_have_text("It costs")
    expect(page.locator(".problem")).to_be_hidden()
    page.get_by_role("button", name="Stop").click()
    expect(page.locator(".problem")).to_contain_text("unchecked")
    release.set()


def test_the_page_asks_for_the_token(page, serve):
    page.goto(str(serve(LOOKUP_WEB_TOKEN="sesame").base_url))
    page.get_by_label("access token").fill("wrong")
    page.keyboard.press("Enter")
    expect(page.get_by_text("That is not the token.")).to_be_visible()
    page.get_by_label("access token").fill("sesame")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Model")).to_have_value("small")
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
