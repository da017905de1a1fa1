"""Small pages of several kinds, written for these tests."""

from browser_lookup.document.writer import write
from browser_lookup.extract import extract, parse, to_blocks

URL = "https://example.org/news/tides"

MENU = "".join(
    f"<li><a href='/{name.lower()}'>{name}</a></li>"
    for name in ("Home", "World", "Business", "Sport", "Culture", "Travel", "Contact")
)
_SENTENCES = (
    "The harbour board met on Tuesday to settle the dredging plan for the coming winter.",
    "Silt has narrowed the channel, and larger boats now wait for the tide before they enter.",
    "Engineers expect the work to take six weeks, provided that the weather stays calm.",
    "Fishing crews welcomed the decision, although some doubt that the money will be enough.",
    "A similar effort, twenty years ago, kept the approach clear for more than a decade.",
)


def sentences(mark, count=3):
    start = sum(map(ord, mark))
    return f"{mark}. " + " ".join(_SENTENCES[(start + n) % 5] for n in range(count))


def paragraphs(mark, count):
    return "".join(f"<p>{sentences(f'{mark}{number}')}</p>" for number in range(count))


def site(content, head=""):
    return f"""<!doctype html><html><head><title>Harbour news</title>{head}</head><body>
    <header class="site-header"><nav><ul class="menu">{MENU}</ul></nav></header>
    <div class="cookie-banner"><p>We use cookies to improve your experience. By continuing you
    accept our privacy policy.</p><button>Accept all</button></div>
    <main>{content}</main>
    <aside class="sidebar"><h3>Most read</h3><ul><li><a href="/ferry">Ferry fares rise again</a>
    <li><a href="/gulls">Gulls take over the pier</a></ul></aside>
    <footer><p>All rights reserved. Our office opens at 08:30.</p></footer></body></html>"""


def article(content, head=""):
    return site(f"<article><h1>Harbour news</h1>{content}</article>", head)


def content_of(html, **options):
    return extract(parse(html), URL, **options)


def main_text(html, **options):
    return write(content_of(html, **options).blocks)


def all_text(html, **options):
    content = content_of(html, **options)
    return write(content.blocks + content.margins, links=True)


def markdown(html, **options):
    return write(to_blocks(html, URL), **options)
