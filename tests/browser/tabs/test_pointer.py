import time

from browser_lookup.browser import watched
from tests.browser.tabs.driving import SITE, outline
from tests.harness.web import Page


def test_hovering_double_and_right_clicks_and_a_prompt(driver):
    driver.show("""<style>li ul {display: none} li:hover ul {display: block}</style>
      <ul style=margin-left:900px><li><a href=/products>Products</a>
      <ul><li><a href=/boats>Boats</a></ul></ul>
      <p ondblclick="this.after('Editing')" oncontextmenu="this.after('Menu'); return false">Item
      </p><button onclick="this.after(prompt('Name?', 'Old') ?? '')">Rename</button>""")
    assert outline(driver.click("Products", how="Hover")) == ['[e] link "Boats"']
    assert "Editing" in driver.click("Item", how="double-click")
    assert "Menu" in driver.click("Item", how="right click")
    assert "double, right or hover" in driver.error("browser_click", ref="Item", how="hard")
    assert "dialog_text" in driver.click("Rename")
    assert outline(driver.click("Rename", dialog_text="Margrethe")) == ["Margrethe"]


def test_dragging_of_both_kinds_and_a_new_order_is_a_change(driver):
    driver.show("""<ul ondragstart="held = event.target" ondragover="return false"
        ondrop="event.target.after(held)"><li draggable=true>Ant<li draggable=true>Bee
      <li draggable=true>Cat</ul><div style="cursor:move;width:50px;user-select:none"
        onpointerdown="from = event.x; window.onpointerup = e => o.innerText =
          e.target.id || Math.round(e.x - from)">Crate</div>
      <p id=o></p><p id=hold style=margin-top:1500px>The hold</p>""")
    moved = driver.text("browser_drag", ref="Ant", to="Cat")
    assert [line[-4:-1] for line in outline(moved)] == ["Bee", "Cat", "Ant"]
    assert "\n40" in driver.text("browser_drag", ref="Crate", to="right 40px, up 2")
    driver.text("browser_drag", ref="Crate", to="The hold")
    assert driver.evaluate("o.innerText") == "hold"


def test_a_drop_lands_on_the_part_of_a_large_canvas_that_shows(driver):
    driver.show("""<p style=cursor:move;user-select:none>Crate</p>
      <div style=width:600px;height:300px;overflow:auto><div style=width:5000px;height:5000px
        onclick=0 onmouseup="o.append('Landed')" title=Canvas></div></div><p id=o>""")
    assert "Landed" in driver.text("browser_drag", ref="Crate", to="Canvas")


def test_an_item_dragged_across_a_grid_takes_the_place_of_its_target(driver):
    tiles = "".join(f"<b style=width:60px;height:40px>{name}</b>" for name in "ABCDEFGHI")
    driver.show(f"""<div id=grid style=display:flex;flex-wrap:wrap;width:180px;user-select:none
      onmousedown="held = event.target" onmouseup="held = null" onmousemove="if (window.held)
        event.target[event.movementX > 0 || event.movementY > 0 ? 'after' : 'before'](held)"
      >{tiles}</div>""")
    driver.text("browser_drag", ref="G", to="E")
    assert driver.evaluate("grid.textContent") == "ABCDGEFHI"


def test_an_icon_is_clicked_though_its_picture_for_the_mouse_comes_late(driver):
    icon = Page("<svg xmlns='http://www.w3.org/2000/svg' width='20' height='20'/>", "image/svg+xml")
    driver.web.routes[f"{SITE}/like.svg"] = icon
    driver.web.routes[f"{SITE}/lit.svg"] = lambda request: time.sleep(0.4) or icon
    driver.show("""<style>i { content: url(/like.svg) } i:hover { content: url(/lit.svg) }</style>
      <i onclick="this.after('Liked')"></i>""")
    assert "Liked" in driver.click("like")


def test_styled_controls_are_clicked_through_their_label_or_their_own_layer(driver):
    driver.web.routes[f"{SITE}/inner"] = Page("<button onclick=this.after('Framed')>Inner</button>")
    driver.show("""<label style=display:flex><span style="position:absolute;width:1px;height:1px;
      overflow:hidden;clip-path:inset(50%)"><input type=checkbox></span>Agree</label>
      <div style=position:relative onclick="this.after('Layer')"><input type=radio aria-label=Tea>
        <i style=position:absolute;inset:0></i></div>
      <iframe src=/inner style="margin-top:2000px;padding:30px;scale:.5"></iframe>""")
    assert outline(driver.click("Agree")) == ['[e] checkbox "Agree" (checked)']
    assert "Layer" in driver.click("Tea")
    assert "Framed" in driver.click("Inner")


def test_a_slow_page_is_not_frozen_hidden_or_moving(driver):
    page = driver.show("""<style>@keyframes sway { to { margin-left: 9px } }</style>
      <button style="animation:sway 1s infinite" onclick="this.after('Started')">Go</button>
      <script>const work = ms => { for (const end = Date.now() + ms; Date.now() < end;); };
      (function draw() { work(150); requestAnimationFrame(draw) })()</script>""")
    clicked = driver.click("Go")
    assert "Started" in clicked
    assert "froze" not in page + clicked


def test_a_handler_that_never_ends_is_stopped(driver, monkeypatch):
    monkeypatch.setattr(watched, "_FROZEN_SECONDS", 0.5)
    driver.show("<button onclick=\"this.after('Began'); for (;;);\">Spin</button>")
    reply = driver.call("browser_click", ref="Spin")
    while "still busy" in reply.text:  # a loaded machine takes longer to give it that much time
        reply = driver.call("browser_wait", seconds=0.1)
    stopped = reply.text
    assert "its script was stopped" in stopped
    assert outline(stopped) == ["Began"]
