import gzip
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from browser_lookup.errors import NothingToRead
from browser_lookup.read.formats.sniffing import Format, sniff
from browser_lookup.read.limits import MAX_TEXT_BYTES
from tests.harness.web import Page, article, prose

RSS = """<?xml version="1.0"?><rss version="2.0"><channel><title>Port &amp; Sea</title>
<item><title>Pier closed</title><link>/pier</link><pubDate>Mon, 02 Nov 2026 10:00:00 GMT</pubDate>
<description>&lt;p&gt;Until May.&lt;/p&gt;&lt;script&gt;x()&lt;/script&gt;</description></item>
</channel></rss>"""
ATOM = """<feed xmlns="http://www.w3.org/2005/Atom"><title>Releases</title><entry><title>v2</title>
<link href="https://example.org/v2"/><updated>2026-01-05T00:00:00Z</updated>
<summary>Uses a &lt; b</summary></entry></feed>"""


def content(text):
    return text.partition("\n\n")[2]


@pytest.mark.parametrize(
    ("body", "content_type", "expected"),
    [
        ("  if a < b:\r\n    print('<b>')\r\n", "text/plain", "  if a < b:\n    print('<b>')"),
        ("<html><p>Source</p></html>", "text/plain", "<html><p>Source</p></html>"),
        ("<!DOCTYPE HTML><P>Untyped page.", "application/octet-stream", "Untyped page."),
        ("<!doctype html><p>Not a PDF.", "application/pdf", "Not a PDF."),
        ('{\n "a": 1.10,\n "b":"K\\u00f6ln"}', "text/html", '{"a": 1.10, "b": "Köln"}'),
        ('[{"a":1},{"a":2}]', "application/json", '[{"a": 1}, {"a": 2}]'),
        ('{"a": broken', "application/json", '{"a": broken'),
        ("<tide port='Brest'>7</tide>", "application/xml", "<tide port='Brest'>7</tide>"),
        ('a;b\r\n"x;\ny";1|2\r\n', "Text/CSV", "| a | b |\n| --- | --- |\n| x; y | 1\\|2 |"),
        (
            "Report\nname;price\na;1,5",
            "text/csv",
            "Report\n\n| name | price |\n| --- | --- |\n| a | 1,5 |",
        ),
        ('{"a":"<b>x</b>"}', "text/html", '{"a": "<b>x</b>"}'),
        ("[1999] was wet.<p>So was 2000.", "text/html", "[1999] was wet.\n\nSo was 2000."),
        ("[1.2](http://example.org/) is out", "text/markdown", "1.2 is out"),
        ("<h2>Tides</h2><p>High at six.", "", "## Tides\n\nHigh at six."),
        ("<table ><row id='1'/></table>", "text/xml", "<table ><row id='1'/></table>"),
        ('a,b\n"open,1\n2,3', "text/csv", '| a | b |\n| --- | --- |\n| "open | 1 |\n| 2 | 3 |'),
        (
            RSS,
            "text/html",
            "## Pier closed\n\nhttp://example.org/pier (published 2026-11-02)\n\nUntil May.",
        ),
        (ATOM, "text/xml", "## v2\n\nhttps://example.org/v2 (updated 2026-01-05)\n\nUses a < b"),
    ],
)
def test_formats_go_by_content(host, publish, body, content_type, expected):
    assert content(host.text("read_url", url=publish(Page(body, content_type)))) == expected


@pytest.mark.parametrize(
    ("sentence", "codec", "head", "content_type"),
    [
        ("Café “Zoë” costs €5", "cp1252", '<META CHARSET="ISO-8859-1">', "text/html"),
        ("Grüße aus Köln, schöne Bäume für müde Gäste", "cp1252", "", "text/html"),
        ("Сегодня в городе хорошая погода и светит солнце", "cp1251", "", "text/html"),
        (
            "東京の天気は晴れです①",
            "cp932",
            '<meta charset="utf-8">',
            "text/html; charset=Shift_JIS",
        ),
        ("똠방각하의 서울 날씨", "cp949", "<meta charset=euc-kr>", "text/html"),
        ("Grüße aus Wien", "utf-16", "", "text/html; charset=latin1"),
        ("Grüße aus Graz", "utf-16-le", "", "text/html; charset=UTF-16LE"),
        ("Grüße aus Linz", "utf-8", '<meta charset="utf-16">', "text/html; charset=nonsense"),
    ],
)
def test_other_encodings_and_line_ends_read_as_clean_ones(
    host, publish, sentence, codec, head, content_type
):
    body = f"<title>Note</title>\n<p>{sentence}.</p>\n<pre>a\n  b</pre>"
    saved = (head + body).replace("\n", "\r\n").encode(codec)
    text = content(host.text("read_url", url=publish(Page(saved, content_type))))
    assert text == content(host.text("read_url", url=publish(Page(body))))
    assert sentence in text


@pytest.mark.parametrize("codec", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_that_mentions_a_charset_is_not_decoded_by_it(host, publish, codec):
    text = "Write <meta charset=koi8-r> für müde Gäste in Köln."
    url = publish(Page(text.encode(codec), "text/plain"))
    assert content(host.text("read_url", url=url)) == text


def test_xml_names_its_own_encoding(host, publish):
    text = '<?xml version="1.0" encoding="iso-8859-15"?><fare>5 €</fare>'
    url = publish(Page(text.encode("iso-8859-15"), "application/xml"))
    assert content(host.text("read_url", url=url)) == text


def test_a_site_that_offers_markdown_is_asked_for_it(host, publish):
    markdown = '---\ntitle: "Tides"\ndate: 2026-03-01\n---\n![logo](a.png)See [the table](t.html).'

    def negotiate(request):
        if request.headers["Accept"].startswith("text/markdown"):
            return Page(markdown, "text/markdown")
        return article("Tides", f'<p>In HTML, see <a href="t.html">the table</a>.</p>{prose()}')

    url = publish(negotiate)
    text = host.text("read_url", url=url)
    assert text.startswith(f"Tides\n{url} (published 2026-03-01, retrieved ")
    assert content(text) == "See the table."
    assert "[the table](http://example.org/t.html)" in host.text("read_url", url=url, links=True)


def test_markdown_made_from_a_shell_is_not_taken_for_the_page(host, publish):
    def negotiate(request):
        if request.headers["Accept"].startswith("text/markdown"):
            return Page("# Tides\n\nLoading...", "text/markdown")
        return article("Tides", prose())

    assert "harbour report" in host.text("read_url", url=publish(negotiate))


def test_markdown_loses_its_clutter_and_keeps_its_code(host, publish):
    code = "```html\n<p>[a](b)</p>\n\n\n<!-- kept -->\n```"
    text = f'<p><img src="c.svg"></p><!-- x -->\n\n[Docs][d] `[a](b)`\n\n{code}\n\n[d]: d_(1).md'
    url = publish(Page(text, "text/markdown"))
    assert content(host.text("read_url", url=url)) == f"Docs `[a](b)`\n\n{code}"
    assert "[Docs](http://example.org/d_" in host.text("read_url", url=url, links=True)


@pytest.mark.parametrize(
    ("body", "content_type", "named"),
    [
        (b"PK\x03\x04" + bytes(range(256)) * 9, "application/octet-stream", "application/zip"),
        (gzip.compress(bytes(range(256))), "text/html", "application/gzip"),
        (b"\0\0\0\x18ftypmp42" + bytes(99), "video/mp4", "video/mp4"),
    ],
    ids=["zip", "gzip", "video"],
)
def test_other_files_are_refused_by_type(host, publish, body, content_type, named):
    assert named in host.error("read_url", url=publish(Page(body, content_type)))


def test_a_download_too_large_to_fetch_is_still_refused_by_its_type(host, publish):
    film = Page(iter([bytes(4096)]), "video/mp4", headers={"Content-Length": 10**10})
    assert "video/mp4" in host.error("read_url", url=publish(film))


def test_markdown_too_long_to_parse_is_given_as_it_stands(host, publish):
    url = publish(Page("See [the table](t.html).\n\n" * 50_000, "text/markdown"))
    assert content(host.text("read_url", url=url)).startswith("See [the table](t.html).")


def test_text_past_the_limit_is_refused(host, publish):
    url = publish(Page(b"a" * (MAX_TEXT_BYTES + 1), "text/plain"))
    assert "16 MB" in host.error("read_url", url=url)


def image(kind, size, mode="RGB"):
    output = io.BytesIO()
    Image.new(mode, size).save(output, kind)
    return output.getvalue()


def test_a_small_image_is_passed_on_as_it_is_also_from_the_cache(host, publish):
    png = image("PNG", (30, 20))
    url = publish(Page(png, "application/octet-stream"))
    for _ in range(2):
        result = host.call("read_url", url=url)
        assert result.images == [png]
        assert "30×20" in result.text


def test_other_images_become_a_jpeg_that_fits(host, publish):
    result = host.call(
        "read_url", url=publish(Page(image("WEBP", (3840, 96), "RGBA"), "image/webp"))
    )
    shown = Image.open(io.BytesIO(result.images[0]))
    assert (shown.format, shown.size, shown.getpixel((0, 0))) == ("JPEG", (1920, 48), (255,) * 3)


def test_a_shrunk_photograph_is_upright_and_whole(host, publish):
    photograph, exif = Image.new("RGB", (4000, 1000), "red"), Image.Exif()
    photograph.paste("blue", (0, 500, 4000, 1000))
    exif[0x0112] = 6  # to be turned clockwise
    photograph.save(saved := io.BytesIO(), "JPEG", exif=exif)
    result = host.call("read_url", url=publish(Page(saved.getvalue(), "image/jpeg")))
    shown = Image.open(io.BytesIO(result.images[0]))
    assert shown.size == (480, 1920)
    assert shown.getpixel((0, 0))[2] > 240 < shown.getpixel((479, 1919))[0]


@pytest.mark.parametrize("mode", ["RGB", "RGBA"])
def test_a_png_that_is_read_in_strips_looks_as_it_does_whole(host, publish, mode):
    fractal = Image.effect_mandelbrot((2400, 300), (-2, -1, 1, 1), 30).convert(mode)
    shown = []
    for kind in ("PNG", "TIFF"):
        fractal.save(saved := io.BytesIO(), kind)
        shown += host.call("read_url", url=publish(Page(saved.getvalue(), "image/x"))).images
    assert shown[0] == shown[1]
    cut_short = image("PNG", (2400, 3000), mode)[:4000]
    assert "damaged" in host.error("read_url", url=publish(Page(cut_short, "image/png")))


def test_bad_images_are_refused(host, publish):
    huge, cut_short = image("PNG", (8000, 8000), "1"), image("JPEG", (99, 99))[:200]
    assert "pixels" in host.error("read_url", url=publish(Page(huge, "image/png")))
    assert "damaged" in host.error("read_url", url=publish(Page(cut_short, "image/jpeg")))


def test_a_damaged_avif_image_is_refused(host, publish):
    header, mark, pixels = image("AVIF", (9, 7)).partition(b"mdat")
    damaged = header + mark + bytes(len(pixels))
    assert "damaged" in host.error("read_url", url=publish(Page(damaged, "image/avif")))


@given(st.binary(), st.sampled_from(["", "text/html", "image/png", "text/plain; charset=utf-16"]))
def test_any_bytes_get_a_format_or_a_refusal(body, content_type):
    try:
        outcome = sniff(body, content_type)
    except NothingToRead as refusal:
        outcome = refusal.brief
    assert isinstance(outcome, Format) or outcome.startswith("a file of type")
