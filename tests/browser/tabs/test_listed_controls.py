"""What a person could use gets one reference, and what they cannot see gets none."""

import threading

from tests.browser.tabs.driving import SITE, outline, ref
from tests.harness.web import Page


def test_a_row_with_icons_of_its_own_can_be_opened_without_hitting_one(driver):
    page = driver.show("""<div id=row style="cursor:pointer;position:relative;width:300px">
      <div>Tide</div><div>tables</div>
      <i id=bin class=icon-trash style="position:absolute;inset:0 40%"></i></div><p id=log></p>
      <script>row.addEventListener('click', () => log.append('Opened'));
      bin.addEventListener('click', event => { event.stopPropagation(); log.append('Binned') })
      </script>""")
    assert outline(page) == ['[e] clickable "Tide tables"', '[e] clickable "trash"']
    assert outline(driver.click(ref(page, "Tide tables"))) == ["Opened"]


def test_a_tab_or_menu_item_and_its_link_are_one_control(driver):
    page = driver.show("""<ul><li role=tab aria-selected=true><a href=#a>Fares</a>
      <li role=tab><a href=#b onclick="log.append('Noon')">Times</a>
      <li role=menuitem aria-haspopup=true><button>More</button></ul><p id=log></p>""")
    assert outline(page) == [
        '[e] tab "Fares" (selected)',
        '[e] tab "Times"',
        '[e] menuitem "More" (has a submenu)',
    ]
    assert "Noon" in driver.click("Times")


def test_a_chart_lists_what_is_drawn_and_its_shapes_can_be_hovered(driver):
    page = driver.show("""<svg width=99 height=99><desc>Made with Plotter</desc>
      <defs><rect width=50 height=50 /></defs><circle r=9 transform=scale(0.05) onclick=0 />
      <rect id=bar x=10 y=10 width=20 height=60 fill=teal /></svg><p id=tip></p>
      <script>bar.addEventListener('mouseover', () => tip.append('May: 41 boats'))</script>""")
    assert outline(page) == ['[e] hoverable "teal rectangle" (20×60 at 20,40)']
    assert "May: 41 boats" in driver.click("teal rectangle", how="hover")


def test_pale_colours_and_short_file_names_name_a_control(driver):
    paints = ["#e8f8e8", "#fee", "#e2e8f0", "url(x.png)"]
    page = driver.show(
        "".join(f"<p onclick=0 style=width:20px;height:20px;background:{one}>" for one in paints)
        + "</p><button><img src=/like-hover.png width=9 height=9></button>"
    )
    names = [line.split('"')[1] for line in outline(page)]
    assert names[:2] + names[3:] == ["light green", "light red", "x", "like"]
    assert "blue" not in names[2]


def test_an_icon_is_listed_before_its_file_has_arrived(driver):
    listed = threading.Event()
    driver.web.routes[f"{SITE}/send.png"] = lambda request: listed.wait(30) and Page("")
    driver.show("""<button onclick="icon.style.content = 'url(/send.png)'">Write</button>
      <span id=icon onclick=0></span>""")
    reply = driver.click("Write")
    listed.set()
    assert outline(reply) == ['[e] clickable "send"']


def test_names_are_said_once_and_tables_keep_their_rows(driver):
    page = driver.show("""<style>li {display: table-row} li * {display: table-cell}</style>
      <div aria-hidden=true style=position:absolute;width:1px;height:1px;overflow:hidden>
      <button>Settings</button></div><button>Settings <img alt=Settings></button>
      <ul role=menu><li role=menuitem><i></i><b>Rename</b><b>F2</b><i></i>
      <li role=presentation><i></i><i></i><li tabindex=0 aria-haspopup=true><b>Open with</b></ul>
      <div onclick=0><table><tr><td>a<td>1<tr><td>b<td>2</table></div>
      <svg><slot></slot><select></select></svg>""")
    assert outline(page) == [
        '[e] button "Settings"',
        '[e] menuitem "Rename F2"',
        '[e] menuitem "Open with" (has a submenu)',
        "a | 1",
        "b | 2",
    ]
