"""A part says that it is one, and where the rest is cheap to get, it is got."""

import json
import re

import pytest

from browser_lookup.browser.capture import png_size
from browser_lookup.read.markup.reading import read_markup
from tests.harness.web import Page, article, as_json, prose, redirect

SITE = "https://example.org"
APP = "<script src=/app.js></script>"
CDN = "<script src=https://cdn.jsdelivr.net/npm/{}></script>"
API = {"openapi": "3.1.0", "info": {"title": "Ferries"}, "paths": {"/fares": {"get": {}}}}


def gaps(html, path="/story"):
    return read_markup(f"<body><main>{prose(paragraphs=12)}{html}</main>", SITE + path).gaps


@pytest.mark.parametrize(
    ("path", "html", "following"),
    [
        ("/story", "<link rel=next href=/story/2>", "/story/2"),
        ("/story.html", "<a href=story-2.html>2</a>", "/story-2.html"),
        (
            "/list?q=a&page=3",
            "<a href='?q=a&page=2'>2</a><a href='?q=a&page=4'>›</a>",
            "/list?q=a&page=4",
        ),
        ("/blog/", "<a href=page/2/>Older</a>", "/blog/page/2/"),
        ("/feed", "<a rel=next href=?after=x7>More</a>", "/feed?after=x7"),
        ("/story", "<link rel=next href=/another-story>", ""),
        ("/story", "<a href=/news?page=2>News</a>", ""),
        ("/item/1", "<a href=/item/2>A kettle</a>", ""),
    ],
)
def test_a_next_page_is_one_of_the_same_text(path, html, following):
    assert gaps(html, path).next_page.removeprefix(SITE) == following


@pytest.mark.parametrize(
    ("html", "placeholder"),
    [
        (f"<p>The kettle costs <b>$0.00</b> with delivery.{APP}", "$0.00"),
        (f"<p>Der Kessel kostet heute 0,00 € mit Versand.{APP}", "0,00 €"),
        (f"<p>There are {{{{ seats }}}} seats left on this boat.{APP}", "{{ seats }}"),
        (f"<p>Seats left on this boat: <span id=n></span></p>{APP}", "Seats left on this boat:"),
        (f"<p>A kettle is $59.00, and its delivery is $0.00.{APP}", ""),
        (f"<p>This kettle costs <b id=p>$0.00</b>, and the small one $39.00.{APP}", "$0.00"),
        (f"<p>The movers see to these:<ul><li>Packing<li>Loading<li>Driving</ul>{APP}", ""),
        (f"<p>And this is what the guide told us about the lake: ...{APP}", ""),
        ("<p>The kettle costs <b>$0.00</b> with delivery.", ""),
        (f"<p>The kettle is in your <a href=/basket>basket: $0.00</a> so far.{APP}", ""),
        (f"<p>Chapter 4: The pier<br>Chapter 5: ...{APP}", ""),
        (f"<p>We have <span data-purecounter-end=232>0</span> happy clients.{APP}", "0"),
        (f"<p>They have <b data-duration=9 data-to-value='1,500'> 0+ </b> boats.{APP}", "0"),
        (f"<p>This story has <span data-post-id=232>0</span> replies so far.{APP}", ""),
        (f"<p>This story has <span data-count=0>0</span> replies so far.{APP}", ""),
        (f"<p>A call costs $0.002 at the pier.{APP}", ""),
        (f"<p>Write <code>{{{{ seats }}}}</code> in the template.{APP}", ""),
    ],
)
def test_a_placeholder_is_found_only_where_a_script_could_fill_it(html, placeholder):
    assert gaps(html).placeholder == placeholder


@pytest.mark.parametrize(
    "frame",
    [
        "<iframe src=https://other.net/a width=1 height=1></iframe>",
        "<iframe src=https://other.net/a hidden></iframe>",
        "<div class=ad-slot><iframe src=https://other.net/a></iframe></div>",
        "<div id=NewsletterBox><iframe src=https://other.net/a></iframe></div>",
        "<iframe src=https://other.net/a height=320 scrolling=no></iframe>",
        "<iframe src=https://www.youtube.com/embed/a></iframe>",
    ],
)
def test_frames_without_text_are_not_mentioned(frame):
    assert gaps(frame).frames == ()


@pytest.mark.parametrize(
    ("html", "is_missing"),
    [
        ("<div hx-get=/fares hx-trigger='load delay:1s'></div>", True),
        ("<turbo-frame src=/fares><img src=spinner.gif></turbo-frame>", True),
        ("<include-fragment src=/fares>Wait</include-fragment>", True),
        ("<button hx-get=/fares hx-trigger=click>Fares</button>", False),
        ("<turbo-frame id=comment-form src=/reply></turbo-frame>", False),
        ("<nav><turbo-frame src=/basket></turbo-frame></nav>", False),
        (f"<turbo-frame src=/fares>{prose()}</turbo-frame>", False),
    ],
)
def test_a_part_that_the_page_would_fetch_is_said_to_be_missing(html, is_missing):
    markup = read_markup(f"<main>{prose(paragraphs=12)}{html}</main>{APP}", SITE)
    assert any("render=true" in note for note in markup.as_document(SITE).notes) is is_missing


def test_neither_a_form_around_the_page_nor_a_sandbox_hides_a_frame():
    frame = "<iframe src=/times sandbox='allow-forms allow-scripts'></iframe>"
    assert gaps(f"<form><div>{frame}</div></form>").frames == (f"{SITE}/times",)


def test_a_frame_of_the_site_is_read_and_any_other_is_named(web, start):
    frames = ("/times", "/away", "https://other.net/fares")
    html = prose() + "".join(f"<iframe src={frame}></iframe>" for frame in frames)
    web.routes["example.org/"] = article("Ferry", f"{html}<a href=?page=2>2</a>")
    web.routes["example.org/times"] = article("Times", "<p>The last ferry leaves at 23:40.</p>")
    web.routes["example.org/away"] = redirect("https://third.net/")
    text = start().text("read_url", url="example.org")
    assert "23:40" in text
    assert text.endswith(
        f"[Not read, since it is in a frame: {SITE}/away https://other.net/fares. "
        f"There is a next page: {SITE}/?page=2]"
    )
    assert set(web.lookups) == {"example.org"}


@pytest.mark.parametrize(
    "viewer",
    [
        "<div id=swagger-ui></div><script>SwaggerUIBundle({url: 'v1/api.json'})</script>",
        "<div id=swagger-ui></div><script src=swagger-initializer.js></script>",
        "<redoc spec-url=/v1/api.json></redoc>" + CDN.format("redoc"),
        '<rapi-doc spec-url = "/v1/api.json"></rapi-doc>' + CDN.format("rapidoc"),
        "<elements-api apiDescriptionUrl=/v1/api.json></elements-api>" + CDN.format("elements"),
        "<script id=api-reference data-url=/v1/api.json></script>" + CDN.format("scalar"),
        '<div id=a></div><script>Scalar.createApiReference(a, {"url": "/v1/api.json"})</script>',
        '<div id=c></div><script>Redoc.init("/v1/api.json", {}, c)</script>',
        f"<div id=c></div><script>SwaggerUIBundle({{spec: {json.dumps(API)}, x: 1}})</script>",
    ],
)
def test_an_api_viewer_is_read_from_its_description(web, start, viewer):
    web.routes["example.org/docs"] = Page(viewer)
    web.routes["example.org/swagger-initializer.js"] = Page(
        'SwaggerUIBundle({url: "https://petstore.other.net/a.json", "configUrl": "/config"})',
        "text/javascript",
    )
    web.routes["example.org/config"] = as_json({"urls": [{"url": "/v1/api.json"}]})
    web.routes["example.org/v1/api.json"] = as_json(API)
    host = start()
    assert "GET /fares" in host.text("read_url", url="example.org/docs")
    assert set(web.lookups) == {"example.org"}
    assert "chromium" not in vars(host.app)


@pytest.mark.parametrize(
    ("settings", "fragment", "file"),
    [
        ("", "", "docs/README.md"),
        ("", "#/guide/pets?id=dogs", "docs/guide/pets.md"),
        ("", "#/de/", "docs/de/README.md"),
        ("basePath: '/text/', homepage: 'start.md', loadSidebar: true", "#/", "text/start.md"),
    ],
)
def test_docsify_is_read_from_its_markdown(web, start, settings, fragment, file):
    viewer = f"<div id=app></div><script>window.$docsify = {{{settings}}}</script>"
    web.routes["example.org"] = Page(viewer + CDN.format("docsify"))
    web.routes[f"example.org/{file}"] = Page("# Pets\n\nDogs ride on deck.", "text/plain")
    text = start().text("read_url", url=f"example.org/docs/{fragment}")
    assert text.startswith("Pets\n")
    assert ("/text/_sidebar.md]" in text) == ("loadSidebar" in settings)


def test_a_page_that_only_speaks_of_a_viewer_is_not_swapped_for_its_data(host, publish):
    data = publish(as_json({"fares": [48]}))
    script = f"/* swagger-ui */ x = {{url: '{data}'}}; m.innerHTML = '<p>The fare is 48 crowns.'"
    assert "crowns" in host.text(
        "read_url", url=publish(Page(f"<main id=m></main><script>{script}</script>"))
    )


def test_a_script_from_a_shared_cdn_names_the_setting_that_allows_it(host, publish):
    shell = Page("<div id=app></div>" + CDN.format("vue"))
    assert "with LOOKUP_CROSS_HOST=cdn." in host.error("read_url", url=publish(shell))
    page = article("Alerts", prose(paragraphs=20) + CDN.format("alerts"))
    text = host.text("read_url", url=publish(page), render=True)
    assert "blocked cdn.jsdelivr.net (see LOOKUP_CROSS_HOST=cdn)" in text


def recycling(rows, *, in_box):
    """A list whose rows lie between two spacers."""
    box = "style='height:300px;overflow:auto'" * in_box
    return Page(f"""<!doctype html><h1>Berths</h1><main id=box {box}><div id=list></div></main>
      <script>const draw = () => {{
        const first = Math.floor(({"box.scrollTop" if in_box else "scrollY"}) / 50);
        const last = Math.min({rows}, first + 20);
        let html = `<div style="height:${{first * 50}}px"></div>`;
        for (let i = first; i < last; i++)
          html += `<div style="height:50px">Berth ${{i + 1}} is let until spring.</div>`;
        list.innerHTML = `${{html}}<div style="height:${{({rows} - last) * 50}}px"></div>`;
      }}; addEventListener("scroll", draw, true); draw()</script>""")


@pytest.mark.parametrize("in_box", [False, True])
def test_recycled_rows_are_gathered(host, publish, in_box):
    text = host.text("read_url", url=publish(recycling(80, in_box=in_box)))
    assert re.findall(r"Berth (\d+) ", text) == [str(number) for number in range(1, 81)]
    assert "incomplete" not in text


DRAWINGS = {
    "between paddings": """list.style.padding = `${first * 50}px 0 ${(80 - last) * 50}px`;
        list.innerHTML = rows(first, last).map((i) => row(i)).join("")""",
    "at places that shift": """const shift = first > 10 ? 3 : 0;
        list.style.padding = `${(first - shift) * 50}px 0 ${(80 - last + shift) * 50}px`;
        list.innerHTML = rows(first, last).map((i) => row(i)).join("")""",
    "with spare ones parked": """list.style.height = "4000px";
        list.innerHTML = row(0, placed(-200)) +
          rows(first, last).reverse().map((i) => row(i, placed(i))).join("")""",
    "leaving old ones": """list.style.height = "4000px";
        list.innerHTML = [...new Set([0, 1, ...rows(first, last), 79])].map((i) =>
          row(i, placed(i))).join("")""",
    "under a pinned one": """list.style.height = "4000px";
        list.innerHTML = row(0, "position:sticky;top:0") +
          rows(first || 1, last).map((i) => row(i, placed(i))).join("")""",
    "in a share of its parent": """document.body.style.height = "4000px";
        list.style.height = "100%";
        list.innerHTML = rows(first, last).map((i) => row(i, placed(i))).join("")""",
    "in a grid": """list.style.cssText = "display:grid;grid-template-rows:repeat(80, 50px)";
        list.innerHTML = rows(first, last).map((i) => row(i, `grid-row:${i + 1}`)).join("")""",
    "between generated boxes": """const box = n => `{content:"";display:block;height:${n * 50}px}`;
        (window.sheet ??= document.head.appendChild(document.createElement("style"))).textContent =
          `html{overflow-anchor:none} #list::before${box(first)} #list::after${box(80 - last)}`;
        list.innerHTML = rows(first, last).map((i) => row(i)).join("")""",
    "two abreast": """list.style.height = "4000px";
        list.innerHTML = rows(first - first % 2, last).map((i) =>
          row(i, `${placed(i - i % 2)};left:${i % 2 * 400}px`)).join("")""",
}


@pytest.mark.parametrize("how", DRAWINGS)
def test_rows_are_gathered_however_a_list_draws_them(host, publish, how):
    page = Page(f"""<!doctype html><h1>Berths</h1><main id=list style="position:relative"></main>
      <script>const rows = (from, to) => Array.from({{length: to - from}}, (_, i) => from + i);
      const placed = (i) => `position:absolute;top:${{i * 50}}px`;
      const row = (i, style) =>
        `<div style="height:50px;${{style}}">Berth ${{i + 1}} is let.</div>`;
      const draw = () => {{
        const first = Math.floor(scrollY / 50), last = Math.min(80, first + 20);
        {DRAWINGS[how]} }};
      addEventListener("scroll", draw); draw()</script>""")
    text = host.text("read_url", url=publish(page), render=True)
    assert re.findall(r"Berth (\d+) ", text) == [str(number) for number in range(1, 81)]


def test_more_recycled_rows_than_can_be_gathered_are_said_to_be_a_part(host, publish, monkeypatch):
    monkeypatch.setattr("browser_lookup.browser.visits._ROWS_SECONDS", 0.5)
    assert "more rows" in host.text("read_url", url=publish(recycling(50_000, in_box=True)))


@pytest.mark.parametrize(
    ("posts", "trigger"),
    [
        (10**6, "new IntersectionObserver(more).observe(end)"),
        (10**6, "addEventListener('scroll', more)"),
        (24, "onscroll = more"),
    ],
)
def test_a_feed_that_keeps_growing_is_said_to_be_a_part(host, publish, posts, trigger):
    feed = Page(f"""<!doctype html><h1>Feed</h1><main id=list></main><div id=end></div><script>
      let n = 0; function more() {{
        if (n >= {posts} || end.getBoundingClientRect().top > innerHeight + 50) return;
        for (let i = 0; i < 12; i++)
          list.innerHTML += `<p style="height:400px">Post ${{++n}} tells of a day at sea.</p>`;
      }} more(); {trigger}</script>""")
    text = host.text("read_url", url=publish(feed))
    assert "Post 24 " in text
    assert ("more rows" in text) == (posts > 24)


@pytest.mark.parametrize(("height", "is_whole"), [("100vh", True), ("400px", False)])
def test_a_full_picture_of_a_page_that_scrolls_in_a_box(host, publish, height, is_whole):
    box = f"<body style=margin:0><div style='height:{height};overflow:auto'>"
    url = publish(Page(f"<!doctype html>{box}<div style=height:2000px>Top</div>The end.</div>"))
    text = host.text("screenshot_url", url=url, full_page=True)
    assert ("inside a box" not in text) is is_whole
    shot = host.run(host.app.visitor.screenshot, url, width=800, height=600, full_page=True)
    assert (png_size(shot.png)[1] > 2000) is is_whole
