import gzip
import io
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

from browser_lookup.read.limits import MAX_PDF_PAGES
from tests.harness.web import Page
from tests.read.pdfs import locked_pdf, pdf

WRAPPED = """Methods
The harbour was surveyed in spring and again in autumn, and the depth of the naviga-
tion channel was measured at each of the marks between the outer light and the quay
at low water.
Brest 7.2
Dover 5.9
Index . . . . . . . . . 9"""


def test_a_pdf_is_known_by_its_content_and_read_with_page_numbers(host, publish):
    file = pdf(WRAPPED, "Silt fell by 42 percent.", title="Dredging")
    text = host.text("read_url", url=publish(Page(file, "text/html")))
    assert text.startswith("Dredging\n")
    assert "Page 1\nMethods\n\nThe harbour" in text
    assert "the navigation channel" in text
    assert "the quay at low water.\n\nBrest 7.2\n\nDover 5.9\n\nIndex … 9" in text
    assert text.endswith("Page 2\nSilt fell by 42 percent.")


def test_the_outline_leads_to_chapters_and_a_query_names_the_page(host, publish):
    pages = [WRAPPED] * 40
    pages[30] = "Silt fell by 42 percent."
    file = pdf(*pages, bookmarks=[("Survey", 5), ("Costs", 20), ("Results", 30)])
    url = publish(Page(file, "application/pdf"))
    offset = re.search(r"Results \((\d+)\)", host.text("read_url", url=url))[1]
    assert "## Results\n\nSilt" in host.text("read_url", url=url, offset=offset)
    assert re.search(
        r"Page 31.*42 percent", host.text("read_url", url=url, query="silt"), re.DOTALL
    )


@pytest.mark.parametrize(
    ("file", "reason"),
    [
        (pdf("", ""), "scanned"),
        (locked_pdf(), "locked with a password"),
        (b"%PDF-1.7\nand nothing of use", "damaged"),
        (gzip.compress(pdf(WRAPPED))[:-30], "damaged"),
        (pdf(*["x"] * (MAX_PDF_PAGES + 1)), "the limit is 3,000"),
    ],
    ids=["scanned", "locked", "damaged", "cut short", "long"],
)
def test_an_unreadable_pdf_says_why(host, publish, file, reason):
    assert reason in host.error("read_url", url=publish(Page(file, "application/pdf")))


def test_a_partly_scanned_pdf_says_so(host, publish):
    url = publish(Page(pdf("Cover", "", ""), "application/pdf"))
    assert "2 of 3 pages have no text" in host.text("read_url", url=url)


def test_pdfs_can_be_read_at_once(host, publish):
    urls = [publish(Page(pdf(*[f"Report {n}."] * 30), "application/pdf")) for n in range(4)]
    with ThreadPoolExecutor(4) as pool:
        texts = list(pool.map(lambda url: host.text("read_url", url=url), urls))
    assert [text.count(f"Report {n}.") for n, text in enumerate(texts)] == [30] * 4


def test_a_gzipped_pdf_is_read(host, publish):
    url = publish(Page(gzip.compress(pdf("Silt fell.")), "application/gzip"))
    assert host.text("read_url", url=url).endswith("Silt fell.")


def test_a_page_is_shown_as_a_picture_with_its_text(host, publish):
    url = publish(Page(pdf("Cover", "Silt fell.", ""), "application/pdf"))
    shown = host.call("screenshot_url", url=f"{url}#page=2")
    assert Image.open(io.BytesIO(shown.images[0])).convert("L").getextrema() == (0, 255)
    assert "(page 2 of 3)" in shown.text
    assert shown.text.endswith("Silt fell.")
    assert "may be a scan" in host.text("screenshot_url", url=f"{url}#page=3")
    assert "#page=3" in host.error("screenshot_url", url=f"{url}#page=4")


def test_a_pdf_that_only_the_reply_reveals_is_shown_from_its_first_page(host, publish):
    url = publish(Page(pdf("Cover", "Silt fell."), "application/pdf"))
    assert "(page 1 of 2)" in host.text("screenshot_url", url=url)


def test_a_pdf_is_fetched_once_for_all_its_pictures(host, publish, shared_web):
    url = publish(Page(pdf("Cover", "Silt fell."), "application/pdf"))
    host.text("screenshot_url", url=f"{url}#page=1")
    fetches = len(shared_web.requests)
    assert host.text("screenshot_url", url=f"{url}#page=2").endswith("Silt fell.")
    assert len(shared_web.requests) == fetches


@pytest.mark.parametrize("bullet", ["", "- "])
@pytest.mark.parametrize(("end", "start"), [("should be", "rebuilt"), ("should be re-", "built")])
def test_a_page_starts_at_its_top_even_inside_a_paragraph(host, publish, bullet, end, start):
    first = f"{bullet}The board agreed that the old north pier {end}"
    second = f"{start} in stone, as the south pier was rebuilt."
    url = publish(Page(pdf(first, second), "application/pdf"))
    assert "should be rebuilt in stone" in host.text("read_url", url=url)
    assert f"\n\nPage 2\n{bullet}rebuilt in stone" in host.text("read_url", url=f"{url}#page=2")
