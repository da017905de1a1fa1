"""A reply says what happened, and names what a page shows without words."""

from tests.browser.tabs.driving import SITE, outline
from tests.harness.web import Page, as_json


def test_a_change_without_words_is_a_change(driver):
    driver.show("""<a href=# onclick="classList.toggle('checked'); return false">Zoe</a>
      <button onclick="lastChild.setAttribute('fill', 'red')">Like<svg width=9 height=9></svg
      ></button><button onclick="document.body.classList.toggle('night')">Theme</button>
      <button onclick="c.getContext('2d').fillRect(0, 0, 99, 99)">Draw</button>
      <canvas id=c></canvas>
      <button onclick="classList.add('has-focus')">Idle</button>""")
    assert outline(driver.click("Zoe")) == ['[e] link "Zoe" (checked)']
    assert outline(driver.click("Like")) == ['[e] button "Like" (looks different now)']
    assert "looks different" in driver.click("Theme")
    assert "looks different" in driver.text("browser_press", key="Enter")
    assert "looks different" in driver.click("Draw")
    assert "Nothing changed" in driver.click("Idle")


def test_a_refusal_is_a_refusal(driver):
    driver.web.routes[f"{SITE}/no"] = as_json({}, 403)
    driver.web.routes[f"{SITE}/yes"] = Page("")
    driver.show("""<button onclick="fetch('/no', {method: 'POST'})">Delete</button>
      <button onclick="fetch('/yes', {method: 'POST'})">Save</button>
      <form onsubmit="return confirm('Sure?')"><input aria-label=Name required><button>Send</button>
      </form>""")
    assert "403" in driver.click("Delete")
    assert "sent a request" in driver.click("Save")
    for _ in range(2):
        assert "The form was not sent." in driver.click("Send")
    assert "accept_dialog=true" in driver.type("Name", "Zoe", submit=True)
    assert "Accepted" in driver.type("Name", "Zoe", submit=True, accept_dialog=True)


def test_grids_and_trees_keep_their_rows_empty_cells_and_order(driver):
    def row(number, *cells):
        cells = "".join(f"<div role=gridcell><div>{cell}</div></div>" for cell in cells)
        return f"<div role=row aria-rowindex={number} style=display:flex>{cells}</div>"

    page = driver.show(f"""<div role=grid aria-rowcount=50><div role=row aria-rowindex=1>
      <div role=columnheader aria-sort=descending>Id</div></div>
      <div>{row(3, "7")}{row(2, "8")}</div><div>{row(3, "", "9")}{row(2, "4", "")}</div></div>
      <table><tr><td><td><p>North</p><td><i class="fa fa-check"></i></table>
      <ul role=tree><li role=treeitem aria-expanded=true>Boats<ul role=group>
        <li role=treeitem>Yawl</ul></ul>""")
    assert outline(page) == [
        '[e] columnheader "Id" (sorted descending)',
        "8 | 4 |",
        "7 | | 9",
        "(3 of 50 rows. Scroll for others.)",
        "| North | (icon: check)",
        '[e] treeitem "Boats" (expanded)',
        '[e] treeitem "Yawl" (level 2)',
    ]


def test_a_run_of_alike_controls_is_folded_and_can_still_be_searched(driver):
    style = "display:inline-block;width:9px;height:9px;cursor:pointer"
    days = "".join(f"<i style={style} title='Day {n}'></i>" for n in range(365))
    assert len(outline(driver.show(f"{days}<p>The end"))) == 4
    assert '"Day 200"' in driver.text("browser_snapshot", find="day 200")


def test_icons_colours_and_shapes_have_names(driver):
    page = driver.show("""<button><i class="fa-solid fa-lg fa-trash-can"></i></button>
      <button><svg width=9 height=9><use href="/all.svg#icon-pencil"/></svg></button>
      <div onclick=0 style="width:20px;height:20px;background:olive"></div>
      <p>Build <span style="display:inline-block;width:9px;height:9px;background:#d11"></span></p>
      <svg width=99 height=99 onclick="this.after(event.target.localName)">
        <circle cx=20 cy=20 r=10 fill=#22f />
        <polygon points="50,50 90,50 70,90" fill=red /></svg>""")
    assert outline(page) == [
        '[e] button "trash can"',
        '[e] button "pencil"',
        '[e] clickable "olive"',
        "Build (colour: red)",
        '[e] clickable "blue circle" (20×20 at 20,20)',
        '[e] clickable "red triangle" (40×40 at 70,70)',
    ]
    assert outline(driver.click("red triangle")) == ["polygon"]
