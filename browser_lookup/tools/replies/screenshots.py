"""A screenshot, with the words that a model needs because it may not see the picture."""

from browser_lookup.browser.visit_results import MAX_PAGE_HEIGHT, Screenshot
from browser_lookup.document.imitation import defang, one_line
from browser_lookup.document.writer import write
from browser_lookup.read.formats.pdf import PdfPage
from browser_lookup.text.budget import Budget
from browser_lookup.tools.replies.layout import (
    Image,
    Reply,
    blocked_hosts_line,
    compose,
    room_for_content,
)

_UNSEEN = "The user sees the screenshot. If you cannot, do not guess how it looks."


def screenshot_reply(screenshot: Screenshot, *, full_page: bool, budget: Budget) -> Reply:
    visit = screenshot.visit
    header = [
        one_line(visit.title),
        one_line(visit.url, 500),
        f"The page answered {visit.status}." if visit.status >= 400 else "",
        "" if visit.settled else "The page was still loading or changing.",
        "The connection broke before the end of the page." if visit.broke_off else "",
        *(f"The page showed a dialog: {one_line(message)}" for message in visit.dialogs),
        blocked_hosts_line(visit.blocked_hosts),
        f"{_UNSEEN} {'Its text follows.' if visit.text else 'It holds no text.'}",
    ]
    text = defang(visit.text)
    last_line = ""
    if screenshot.continues and full_page:
        last_line = f"The picture ends at {MAX_PAGE_HEIGHT} pixels. read_url gives all the text"
    elif screenshot.is_boxed:
        last_line = "The page goes on inside a box that scrolls. read_url gives all its text"
    elif screenshot.continues or not room_for_content(header, "", budget).fits(text):
        last_line = "The page goes on. read_url gives all its text"
    picture = Image(screenshot.png, "image/png")
    return Reply(compose(header, text, last_line, budget), (picture,), visit)


def pdf_page_reply(page: PdfPage, budget: Budget) -> Reply:
    text = write(page.blocks)
    header = [
        one_line(page.title),
        f"{one_line(page.url, 500)} (page {page.number} of {page.page_count})",
        f"{_UNSEEN} {'Its text follows.' if text else 'It holds no text, so it may be a scan.'}",
    ]
    is_whole = room_for_content(header, "", budget).fits(text)
    last_line = "" if is_whole else "The page goes on. read_url gives all its text"
    return Reply(compose(header, text, last_line, budget), (Image(page.png, "image/png"),))
