import json
import time

import pytest

from browser_lookup.errors import LimitError
from tests.browser.support import with_deadline
from tests.browser.tabs.driving import SITE, content, outline, ref
from tests.harness.web import Page, article, as_json


def test_tools_are_listed_only_on_request_and_say_whether_they_act(driver, start):
    assert not [name for name in start().tools if name.startswith("browser_")]
    tools = {name[8:]: tool for name, tool in driver.tools.items() if name.startswith("browser_")}
    readers = {name for name, tool in tools.items() if tool.annotations.read_only_hint}
    assert len(tools) == 15
    assert readers == {"tabs", "snapshot", "wait", "read", "screenshot"}
    listed = [
        {"name": tool.name, "description": tool.description, "inputSchema": tool.input_schema}
        for tool in tools.values()
    ]
    assert len(json.dumps(listed, separators=(",", ":"))) <= 4400


def test_a_form_is_filled_and_the_click_answers_with_the_next_page(driver):
    driver.web.routes[f"{SITE}/book"] = article("Booked", "<p>Have a good trip.</p>")
    page = driver.show("""<form method=post action=/book>
      <input aria-label="Passenger name" name=who required><input type=date aria-label=Day name=day>
      <select aria-label=Deck name=deck><option>Lower<option value=up>Upper deck</select>
      <label><input type=checkbox name=bike style=display:none>Bicycle</label>
      <label><input type=checkbox name=ok style=opacity:0;position:absolute;z-index:-1>
        <a href=/terms>These terms suit me</a></label><button>Reserve</button></form>""")
    assert "(invalid: " in driver.click("Reserve")
    assert outline(driver.type("passenger", "Zoë")) == ['[e] textbox "Passenger name" = "Zoë"']
    assert "2026-12-31" in driver.error("browser_type", ref="Day", text="tomorrow")
    driver.type("Day", "2027-01-02")
    assert "Lower | Upper deck" in driver.error("browser_type", ref="Deck", text="Middle")
    chosen = driver.type(f'[{ref(page, "Deck")}] select "Deck"', "upper")
    assert outline(chosen) == ['[e] select "Deck" = "Upper deck"']
    assert "takes no text" in driver.error("browser_type", ref=ref(page, "Reserve"), text="x")
    assert outline(driver.click("Bicycle")) == ['[e] checkbox "Bicycle" (checked)']
    driver.click(ref(page, 'checkbox "These terms').upper())
    assert outline(driver.click('button "Reserve"')) == ["# Booked", "Have a good trip."]
    [sent] = [request.params for request in driver.web.requests if request.method == "POST"]
    assert sent == {"who": "Zoë", "day": "2027-01-02", "deck": "up", "bike": "on", "ok": "on"}
    assert "browser_snapshot" in driver.error("browser_click", ref=ref(page, "Reserve"))


def test_a_reply_waits_for_a_request_and_holds_only_what_changed(driver):
    driver.web.routes[f"{SITE}/fare"] = lambda _: time.sleep(0.4) or as_json("$40")
    driver.show("""<h1>Fares</h1><p>The same as before.<dl><dt>Total<dd id=total>$0</dl>
      <button onclick="fetch('/fare').then(r => r.json()).then(t => total.innerText = t)">
      Add</button>
      <button onclick=this.remove()>Dismiss</button><button>Idle</button>""")
    assert driver.click("Add") == "Done. Changed:\n\nTotal\n$40"
    assert driver.click("Dismiss") == 'Done.\nGone: "Dismiss"'
    assert driver.click("Idle") == "Done. Nothing changed on the page."


def test_a_wrong_name_for_a_field_is_answered_with_the_fields(driver):
    driver.show("<a href=/tips>Search tips</a><p>Books<input name=q><button>Search</button>")
    error = driver.error("browser_type", ref="search", text="tides")
    assert 'textbox "q" after "Books"' in error
    assert "link" not in error


def test_a_name_is_taken_only_when_it_is_unambiguous(driver):
    driver.web.routes[f"{SITE}/2"] = article("Second page", "")
    driver.show("""<p>Tea<button>Add</button><p>Milk<button>Add</button>
      <button>Delete account</button><span id=s>Plain words</span>
      <script>document.addEventListener('click', e => e.target.after(' clicked'))</script>
      <a href=/2>Next</a><a href=/2>Next »</a>""")
    assert 'button "Add" after "Milk"' in driver.error("browser_click", ref="Add")
    assert "Did you mean" in driver.error("browser_click", ref="Delete")
    assert "clicked" in driver.click("plain  words")
    assert "clicked" in driver.click("the Delete Account button")
    assert "Did you mean" in driver.error("browser_click", ref="remove my account")
    assert "Second page" in driver.click("next")


def test_a_bare_number_is_a_ref_unless_the_page_shows_that_number_too(driver):
    page = driver.show("""<button id=b onclick="this.after('Pressed')">Go</button>""")
    number = ref(page, "Go")[1:]
    assert outline(driver.click(number)) == ["Pressed"]
    driver.evaluate(f"""b.insertAdjacentHTML('afterend', `<button onclick="this.after('Day')">
      {number}</button>`)""")
    assert f"Pass e{number} for" in driver.error("browser_click", ref=number)
    assert "Day" in driver.click(f'"{number}"')


def test_widgets_that_a_page_builds_of_plain_elements(driver):
    page = driver.show("""<div id=root><div id=card>Details</div>
      <div role=combobox aria-label=Size id=size onclick="sizes.hidden = false">Any</div>
      <ul id=sizes hidden onclick="size.innerText = event.target.innerText; hidden = true">
        <li role=option>Small<li role=option>Large</ul>
      <input readonly placeholder=Day id=day onclick="days.hidden = false">
      <table id=days hidden onclick="day.value = event.target.innerText"><td>Mon<td>Tue</table>
      <div contenteditable data-placeholder=Notes><p>Old</div></div>
      <script>root.onclick = () => {};  // as React's root has
      card.addEventListener('click', () => card.after('Open'))</script>""")
    assert outline(page)[0] == '[e] clickable "Details"'
    assert outline(driver.click(ref(page, "Details"))) == ["Open"]
    assert outline(driver.type("Size dropdown", "large")) == ['[e] combobox "Size" = "Large"']
    assert "read-only" in driver.error("browser_type", ref="Day", text="Tue")
    assert '"Day" = "Tue"' in driver.click(ref(driver.click("Day"), 'clickable "Tue"'))
    assert outline(driver.type("Notes", "New")) == ['[e] textbox "Notes" = "New"']


def test_a_clock_does_not_hold_up_a_reply_and_a_passing_message_is_seen(driver):
    page = driver.show("""<p id=now></p><button onclick="said.innerText = 'Saved';
      setTimeout(() => said.innerText = '', 6000)">Save</button><p id=said></p>
      <script>setInterval(() => now.innerText = 'The time now is ' + Date.now(), 200)</script>""")
    saved = driver.click("Save")
    assert "Saved" in saved
    assert "still loading" not in page + saved


def test_an_element_that_cannot_be_clicked_says_why(driver):
    driver.show("""<button disabled>Pay</button><button>Under</button><input type=file title=Photo>
      <a href=mailto:zoe@harbour.org>Write</a>      <div style=position:fixed;inset:0></div>""")
    assert "disabled" in driver.error("browser_click", ref="Pay")
    assert "zoe@harbour.org" in driver.error("browser_click", ref="Write")
    assert "covered" in driver.error("browser_click", ref="Under")
    assert "uploads are off" in driver.error("browser_click", ref="Photo")
    driver.show("""<button style=pointer-events:none>Next</button><div style=position:relative>
      <button>Save</button><p style="position:absolute;inset:0;margin:0">Loading</div>""")
    assert "takes no clicks" in driver.error("browser_click", ref="Next")
    assert "covered" in driver.error("browser_click", ref="Save")


def test_a_confirm_dialog_is_cancelled_unless_the_call_accepts_it(driver):
    page = driver.show("""<script>alert('Welcome aboard')</script>
      <button onclick="if (confirm('Delete it?')) this.after('Deleted')">Delete</button>""")
    assert 'Alert: "Welcome aboard"' in page
    cancelled = driver.click("Delete")
    assert "Delete it?" in cancelled
    assert "accept_dialog=true" in cancelled
    assert "Deleted" not in cancelled
    assert outline(driver.click("Delete", accept_dialog=True)) == ["Deleted"]
    assert "Deleted" not in driver.click("Delete")


def test_keys_move_the_focus_and_typing_wakes_suggestions(driver):
    driver.show("""<input aria-label=Port onkeyup="hint.innerText = value + 'en?'"><p id=hint></p>
      <button>Go</button>""")
    assert "Bergen?" in driver.type("Port", "Berg")
    assert 'button "Go"' in driver.text("browser_press", key="tab").partition("Focus:")[2]


def test_waiting_for_text_a_url_or_a_selector(driver):
    driver.show("<p id=p>Working")
    driver.evaluate("""let turns = 0; const timer = setInterval(() => { if (++turns == 8) {
      p.outerHTML = '<b>All <i>done</i></b>'; location.hash = 'end';
      clearInterval(timer) }}, 100)""")
    assert "All done" in driver.text("browser_wait", text="all done", url="#end", selector="b > i")
    assert "did not appear" in driver.error("browser_wait", text="Never", seconds=0.2)
    assert "not a CSS selector" in driver.error("browser_wait", selector="b >")


def test_a_short_deadline_still_gets_an_answer(driver):
    driver.web.routes[f"{SITE}/restless"] = Page(
        "<body><script>setInterval(() => document.body.append('more words '), 50)</script>"
    )
    driver.show("")
    tabs = driver.app.tabs_of("")
    report = with_deadline(driver, 5, tabs.navigate, f"http://{SITE}/restless", "")
    assert report.events.unsettled
    with pytest.raises(LimitError, match="did not appear"):
        with_deadline(driver, 2, tabs.wait, "", "Never", "", "", 30)


def test_history(driver):
    driver.show("First", "/1")
    driver.show("Second", "/2")
    assert outline(driver.text("browser_history", action="Back")) == ["First"]
    assert outline(driver.text("browser_history", action="forward")) == ["Second"]
    assert "no page to go forward" in driver.error("browser_history", action="forward")
    driver.web.routes[f"{SITE}/2"] = Page("Gone fishing", status=503)
    reloaded = driver.text("browser_history", action="refresh")
    assert "answered 503" in reloaded
    assert outline(reloaded) == ["Gone fishing"]


def test_scripts_as_models_write_them(driver):
    driver.web.routes[f"{SITE}/strict"] = Page(
        "<title>Strict</title><p>One<p>Two",
        headers={"Content-Security-Policy": "script-src 'none'"},
    )
    driver.go(f"http://{SITE}/strict")
    for script, result in {
        "6 * 7;": "42",
        "() => document.title": "Strict",
        "window.runs = (window.runs || 0) + 1; runs": "1",
        "const n = await Promise.resolve(2); return {n}": '{"n":2}',
        "document.querySelectorAll('p')": '["One","Two"]',
    }.items():
        assert driver.evaluate(script) == result
    assert "/strict#end" in driver.text("browser_evaluate", script="location.hash = 'end'")
    assert "ReferenceError" in driver.error("browser_evaluate", script="missing()")
    assert "SyntaxError" in driver.error("browser_evaluate", script="1 +* 2")
    long = driver.text("browser_evaluate", script="'x'.repeat(5e6)")
    assert len(long) <= 4000
    assert "of 5000000 characters" in long


def test_an_endless_script_is_stopped_and_the_tab_still_works(driver):
    driver.show("<p>Still here")
    assert "stopped" in driver.error("browser_evaluate", script="await 0; while (true);")
    assert content(driver.text("browser_snapshot")) == "Still here"


@pytest.mark.parametrize(
    ("tool", "arguments", "advice"),
    [
        ("browser_click", {"ref": "e999999"}, "browser_snapshot"),
        ("browser_scroll", {"direction": "inward"}, "down, up"),
        ("browser_history", {"action": "sideways"}, "back, forward"),
        ("browser_snapshot", {"tab": "the red one"}, "such as t1"),
        ("browser_navigate", {"url": "file:///etc/hostname"}, "http"),
    ],
)
def test_bad_input_says_what_to_do(driver, tool, arguments, advice):
    if not driver.tabs():
        driver.show("")
    assert advice in driver.error(tool, **arguments)
