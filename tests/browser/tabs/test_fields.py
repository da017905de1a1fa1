"""Typing reaches the app as a person's would, and the reply says when it did not take."""

import json

from tests.browser.tabs.driving import content, outline, ref

CODE = "def f(x):\n\tif x:  # [a] *b*\n        return ('x', {1: 2})\n\nprint(f(1))"

# As the real ones do, it draws a few lines, keeps its text to itself and indents what is typed.
EDITOR = """<div class=monaco-editor><textarea id=keys aria-label=Source
  style="width:1px;height:1px;opacity:0"></textarea><div id=view></div></div><script>{
  let text = Array.from({length: 90}, (_, n) => 'row ' + n).join('\\n'), all = false;
  const draw = () => view.replaceChildren(...text.split('\\n').slice(0, 3).map(line =>
    Object.assign(document.createElement('div'), {className: 'view-line', textContent: line})));
  const put = more => { text = (all ? '' : text) + more; all = false; draw() };
  keys.onkeydown = e => { if (e.key == 'a') all = true; if (e.key == 'ArrowRight') all = false };
  keys.oninput = () => { put(keys.value.replaceAll('\\n', '\\n    ')); keys.value = '' };
  keys.onpaste = e => { put(e.clipboardData.getData('text/plain')); return false };
  keys.oncopy = e => { if (all) e.clipboardData.setData('text/plain', text); return false };
  draw(); window.saved = () => text }</script>"""


def test_an_editor_is_read_searched_replaced_and_added_to_exactly(driver):
    assert outline(driver.show(EDITOR)) == [
        r'[e] editor "Source" = "row 0\nrow 1\nrow 2" (browser_read its ref for all)'
    ]
    assert "row 77" in driver.text("browser_snapshot", find="row 77")
    assert content(driver.text("browser_read", ref="Source")).endswith("row 88\nrow 89")
    driver.type("Source", CODE)
    driver.type("Source", "\n  # end", append=True)
    assert json.loads(driver.evaluate("[saved()]")) == [f"{CODE}\n  # end"]
    assert f"{CODE}\n  # end" in driver.text("browser_read", ref="Source")


def test_long_text_in_a_textarea_and_in_rich_text(driver):
    long = f"{CODE}\n{'filler words ' * 20}\nThe door code is 4711."
    driver.show("""<textarea aria-label=Plain onkeypress="if (event.key == '(') value += ')'">
      </textarea><div contenteditable aria-label=Rich style=white-space:pre-wrap><p>Old</div>""")
    for name in ("Plain", "Rich"):
        assert "browser_read its ref" in driver.type(name, long)
        assert "Changed" in driver.type(name, " Ring twice.", append=True)
        assert f"{long} Ring twice." in driver.text("browser_read", ref=name)
    assert driver.text("browser_snapshot", find="door code").count("4711") == 2
    assert outline(driver.type("Plain", "f(x")) == ['[e] textbox "Plain" = "f(x"']
    driver.type("Plain", "\n", append=True)
    assert "ends with a line break" in driver.text("browser_read", ref="Plain")
    driver.type("Rich", "")
    assert "is empty" in driver.text("browser_read", ref="Rich")


def test_what_the_app_does_not_take_is_said_and_not_submitted(driver):
    driver.show("""<form onsubmit="this.after('Sent'); return false">
      <input aria-label=Short maxlength=3><input aria-label=Digits
        onkeydown="return event.key.length > 1 || /\\d/.test(event.key)">
      <input aria-label=Phone oninput="value = value.replace(/^(\\d{3})(?=\\d)/, '($1) ')">
      <select aria-label=Stuck onchange="selectedIndex = 0"><option>A<option>B</select>
      <input type=color aria-label=Ink>
      <input aria-label=Swap onkeyup="outerHTML = '<input>'">
      <input type=number aria-label=Count><button>Go</button></form>""")
    cut = driver.type("Short", "abcdef", submit=True)
    assert "holds 'abc', which is not" in cut
    assert "not submitted" in cut
    assert "Sent" not in cut
    assert "is empty" in driver.error("browser_type", ref="Digits", text="seven")
    assert driver.type("Phone", "5551234").startswith("Done.")
    assert "to 'A' instead" in driver.error("browser_type", ref="Stuck", text="B")
    assert '= "#ff0000"' in driver.type("Ink", "#FF0000")
    assert "replaced" in driver.type("Swap", "abc")
    assert "plain number" in driver.error("browser_type", ref="Count", text="a dozen")


def test_a_code_is_spread_over_its_boxes_whether_or_not_the_page_moves_on(driver):
    for attributes in ("maxlength=1", "oninput=nextElementSibling.focus()"):
        boxes = "".join(f"<input aria-label=Digit{n} {attributes}>" for n in range(4))
        driver.show(f"{boxes}<button>Check</button>")
        typed = driver.type("Digit0", "4711")
        assert typed.startswith("Done.")
        assert [line[-2] for line in outline(typed)] == list("4711")


def test_sliders_of_either_kind(driver):
    driver.show("""<input type=range aria-label=Price max=5000 step=5 onkeyup="o.innerText = value">
      <div role=slider tabindex=0 aria-label=Size aria-valuemax=2 aria-valuenow=0 aria-valuetext=S
        onkeydown="ariaValueNow = Math.max(0, Math.min(2, +ariaValueNow +
          ({ArrowRight: 1, ArrowLeft: -1}[event.key] ?? 0))); ariaValueText = 'SML'[ariaValueNow]"
        >o</div>
      <div role=slider id=s aria-label=Far aria-valuemax=900 aria-valuenow=0 style=width:20px
        onpointerdown="setPointerCapture(event.pointerId)" onpointermove="if (event.buttons) {
          ariaValueNow = Math.round((event.x - 18) * 3); style.marginLeft = event.x - 18 + 'px' }"
        >o</div><p id=o>""")
    assert outline(driver.type("Price", "$4,215"))[-1] == "4215"
    assert "would not go to 17, and stands at 15" in driver.type("Price", "17")
    assert "from 0 to 5000" in driver.error("browser_type", ref="Price", text="9000")
    assert '"Size" = "L"' in driver.type("Size", "l")
    assert "S | M | L" in driver.error("browser_type", ref="Size", text="XL")
    assert '"Far" = "600"' in driver.type("Far", "600")


def test_a_dropdown_with_a_search_keeps_the_label_of_the_select_that_it_replaces(driver):
    page = driver.show("""<label for=real>Port</label><select id=real hidden></select>
      <span><span role=combobox id=box onclick="pane.hidden = false; q.focus()">None</span></span>
      <div id=pane hidden><input id=q oninput="ports.innerHTML = ['Bergen', 'Berlin', 'Oslo']
        .filter(port => port.includes(value)).map(port => '<li role=option>' + port).join('')">
      <ul id=ports onclick="box.innerText = event.target.innerText; pane.hidden = true"></ul></div>
      <input role=combobox aria-label=Boat oninput="boats.hidden = false"><ul id=boats hidden>
      <li role=option onclick="parentNode.replaceWith('Took the yawl')">Yawl</ul>""")
    assert outline(page)[0] == '[e] combobox "Port" = "None"'
    assert outline(driver.type("Port", "Oslo")) == ['[e] combobox "Port" = "Oslo"']
    assert "nothing is chosen yet" in driver.type("Boat", "Ya")
    assert "Took the yawl" in driver.type("Boat", "yawl")


def test_a_label_that_only_stands_beside_its_field_names_it(driver):
    page = driver.show("""<label>Licence</label><div><input class=search></div>
      <label>Notes</label><input type=hidden><textarea></textarea><input name=other>""")
    names = [line.split('"')[1] for line in outline(page)]
    assert names == ["Licence", "Notes", "other"]


def test_long_and_many_options_are_told_apart_and_searched(driver):
    labels = [f"Authentication and Authorization | user | Can do thing {n}" for n in range(200)]
    options = "".join(f"<option>{label}" for label in labels)
    page = driver.show(f"<select aria-label=Rights multiple>{options}</select>")
    assert f'"{labels[0]}" | "{labels[1]}"' in page
    assert labels[177] in driver.text("browser_snapshot", find="thing 177")
    assert "several options" in driver.error("browser_type", ref="Rights", text="can do thing")
    driver.type("Rights", "thing 177")
    driver.type("Rights", "thing 3", append=True)
    assert f"Chosen: {labels[3]}, {labels[177]}" in driver.text("browser_read", ref="Rights")


def test_options_of_one_name_are_told_apart_by_their_group(driver):
    driver.show("""<select aria-label=Town><optgroup label=Norway><option>Bergen
      <optgroup label=Holland><option>Bergen</select>""")
    assert "several" in driver.error("browser_type", ref="Town", text="Bergen")
    assert '= "Holland: Bergen"' in driver.type("Town", "Holland: Bergen")


def test_a_password_that_is_an_ordinary_word_does_not_spoil_the_page(driver):
    page = """<h1>{}</h1><input type=password aria-label=Key id=key>
      <button onclick="this.after('Site administration by ' + key.value)">Go</button>"""
    driver.show(page.format("Django admin"))
    driver.type("Key", "admin")
    assert outline(driver.click("Go")) == ["Site administration by admin"]
    field = ref(driver.show(page.format("Welcome")), "Key")
    driver.type(field, "ration")
    assert outline(driver.click("Go")) == ["Site administration by (hidden)"]
    assert "never shown" in driver.error("browser_read", ref=field)


def test_a_search_leaves_the_focus_alone_unless_only_an_editor_can_answer(driver):
    driver.show(f"""{EDITOR}<button onclick="menu.hidden = false" onblur="menu.hidden = true"
      >File</button><a href=/ id=menu hidden>Rename</a>""")
    driver.click("File")
    for _ in range(2):
        assert 'link "Rename"' in driver.text("browser_snapshot", find="rename")


def test_editors_that_keep_their_text_in_ways_of_their_own(driver):
    page = driver.show(r"""<div class=cm-editor><div class=cm-content id=c contenteditable>
      <div class=cm-line>one</div></div></div><div class=ace_editor id=a><textarea></textarea></div>
      <div contenteditable class=mce-content-body aria-label=Letter><p>Dear<br>Zoe<p>Hello</div>
      <script>c.cmTile = {root: {view: {state: {doc: 'one\ntwo'}}}};
      a.env = {editor: {getValue: () => 'three'}}</script>""")
    assert [line.split('"')[3] for line in outline(page)] == [
        r"one\ntwo",
        "three",
        r"Dear\nZoe\n\nHello",
    ]
    assert driver.text("browser_read", ref="Letter").startswith('textbox "Letter"\n')


def test_an_editor_that_takes_a_paste_late_gets_the_text_once(driver):
    driver.show("""<div contenteditable aria-label=Letter onpaste="append(new Text());
      const text = event.clipboardData.getData('text/plain');
      setTimeout(() => prepend(text), 100)"></div>""")
    assert outline(driver.type("Letter", "Hello")) == ['[e] textbox "Letter" = "Hello"']


def test_a_sign_is_part_of_a_name(driver):
    driver.show("""<select aria-label=Blood><option>A<option>A+<option>A-<option>B-</select>
      <select aria-label=Empty></select><button onclick="this.after('Plain')">C</button>""")
    assert '= "A+"' in driver.type("Blood", "a+")
    assert "no option 'B+'" in driver.error("browser_type", ref="Blood", text="B+")
    assert "no options yet" in driver.error("browser_type", ref="Empty", text="A")
    assert "No element" in driver.error("browser_click", ref="C#")


def test_a_slider_takes_numbers_as_people_write_them(driver):
    driver.show("<input type=range aria-label=Tilt min=-10 max=10 step=.5>")
    for written, value in {"0,5": "0.5", ".5": "0.5", "−1.5°": "-1.5", "1.500": "1.5"}.items():
        driver.type("Tilt", written)
        assert driver.evaluate("document.querySelector('input').value") == value
